% Rules written with =>.

size([], N) => N = 0.
size([_|T], N) => size(T, M), N is M + 1.

same(X, X, R) => R = yes.
same(_, _, R) => R = no.

sign(X, S), X < 0 => S = negative.
sign(0, S) => S = zero.
sign(_, S) => ( S = positive ; S = large ).

shape(T, R), T = f(X) => R = X.
shape(_, R) => R = other.

literal("s", 1.5, f(g(a))) => true.

case(recursion, size([a, b], N), true(N == 2)).
case(does_not_bind, size(_, _), error(existence_error(matching_rule, size(_, _)))).
case(no_rule, size(a, _), error(existence_error(matching_rule, size(a, _)))).
case(repeated_variable, (same(A, A, R), same(A, _, S)), true(R-S == yes-no)).
case(guard, sign(-1, S), all(S, [negative])).
case(commits, sign(0, positive), fail).
case(body_backtracks, sign(1, S), all(S, [positive, large])).
case(guard_unification_matches, (shape(f(1), A), shape(V, B)), true((A-B == 1-other, var(V)))).
case(literals, literal("s", 1.5, f(g(a))), true).
case(wakes_nothing, (freeze(X, throw(woken)), same(X, a, R)), true(R == no)).

other:far(a) => true.
case(qualified_head, (other:far(a), other:far(b)), error(existence_error(matching_rule, other:far(b)))).
case(asserted, (assertz((late(b, R) => R = 2)), asserta((late(X, R), X == a => R = 1)), assertz((late(c, R) => R = 3)),
                member(K, [a, b, c]), late(K, V)),
     all(V, [1, 2, 3])).
case(asserted_does_not_bind, late(_, _), error(existence_error(matching_rule, _))).
case(asserted_reference, (assertz((late(d, _) => true), R), late(d, _), erase(R), late(d, _)),
     error(existence_error(matching_rule, _))).
case(asserted_bad_body, (catch(assertz((late(e, _) => 1)), error(type_error(_, _), _), true), late(e, _)),
     error(existence_error(matching_rule, _))).
case(static_stays_whole, (catch(assertz((size(a, _) => true)), error(permission_error(_, _, _), _), true), size(a, _)),
     error(existence_error(matching_rule, _))).
