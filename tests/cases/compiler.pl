% Clause selection, guards, variables across branches, and clauses too large to compile piece by piece.

det(Goal) :- call_cleanup(Goal, Done = true), Done == true.
colour(red, 1). colour(green, 2). colour(blue, 3).
shape(box(square), 4). shape(box(triangle), 3). shape(ring, 0).
kind(a, atom). kind(1, integer). kind(1.0, float). kind("a", string). kind([_|_], list). kind(f(_), f). kind(_, any).
side(X, Y, low) :- X =< Y.
side(X, Y, high) :- Y < X.
fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
aliased(X, 1) :- X > 0, !.
aliased(_, other).
typed(X, f(X)) :- atom(X), !.
typed(_, other).
first(1, one) :- !.
first(_, other).
output([X]) :- !, X = 1.
output(other).
one_branch(A, R) :- ( A == 1 -> Y = one ; true ), R = f(Y, Y).
both_branches(A, R) :- ( A > 0 -> Y is A * 2 ; Y = A ), R = Y.
either(X, Y) :- ( X > 0 ; Y > 0 ).
rotate(0, A, B, C, D, E, F, G, H, I, [A, B, C, D, E, F, G, H, I]) :- !.
rotate(N, A, B, C, D, E, F, G, H, I, R) :- M is N - 1, rotate(M, B, C, D, E, F, G, H, I, A, R).
loop(X) :- X = f(X).
after_binding(X, Y, Z) :- X = 1, Z is Y + 1.
woken_twice(X, Y, R) :- X = go, R = r(Y, "text"), atom_length(abc, _).
links(0, X, X, true) :- !.
links(N, X, Z, (succ(X, Y), Rest)) :- M is N - 1, links(M, Y, Z, Rest).
doubled(0, T, T) :- !.
doubled(N, T, R) :- M is N - 1, doubled(M, f(T, T), R).

case(first_argument, det(colour(green, N)), true(N == 2)).
case(second_argument, det(colour(C, 2)), true(C == green)).
case(inside_a_structure, det(shape(box(square), N)), true(N == 4)).
case(keys_keep_their_types, (member(X, [a, 1, 1.0, "a", [b], f(c), g]), once(kind(X, K))), all(K, [atom, integer, float, string, list, f, any])).
case(open_clause_is_kept, kind(1, K), all(K, [integer, any])).
case(opposite_guards, det(side(1, 2, S)), true(S == low)).
case(guards_on_expressions, side(1 + 2, 2.5, S), all(S, [high])).
case(guard_on_unbound, side(_, 1, _), error(instantiation_error)).
case(guard_waits_for_the_head, side(foo, 1, neither), fail).
case(constant_refutes_guard, det(fib(10, F)), true(F == 55)).
case(head_unifies_before_the_cut, larger(3, 1, 1), true).
case(head_binds_the_guard, aliased(X, X), all(X, [1])).
case(head_binds_the_type_test, typed(X, f(a)), all(X, [a])).
case(frozen_input, (freeze(X, fail), first(X, R)), true(R == other)).
case(frozen_output, (freeze(X, X == other), output(X)), all(X, [other])).
case(cut_removes_woken_choices, (freeze(X, member(Y, [a, b])), first(X, _)), all(Y, [a])).
case(wake_before_arithmetic, (freeze(X, Y = 2), after_binding(X, Y, Z)), true(Z == 3)).
case(wake_with_choices, (freeze(X, member(Y, [1, 2])), woken_twice(X, Y, R)), all(R, [r(1, "text"), r(2, "text")])).
case(variable_from_one_branch, one_branch(2, R), all(R, [f(V, V)])).
case(variable_from_both_branches, (both_branches(2, A), both_branches(-2, B)), true(A-B == 4-(-2))).
case(disjunction_of_tests, either(1, 1), all(x, [x, x])).
case(arguments_change_places, rotate(10, a, b, c, d, e, f, g, h, i, R), true(R == [b, c, d, e, f, g, h, i, a])).
case(cycle_in_a_clause, loop(X), true(cyclic_term(X))).
case(long_body, (links(3000, A, B, Body), assertz((long(A, B) :- Body)), long(0, N)), true(N == 3000)).
case(large_term_shares_variables,
     (length(L, 500), L = [A|_], last(L, Z), assertz((ends(A, Z, T) :- T = L)), ends(a, z, R), last(R, Last)),
     true((R = [First|_], First-Last == a-z))).
case(heavily_shared_clause,
     (doubled(60, X, T), assertz((shared(X, Y) :- Y = T)), shared(leaf, R), doubled(60, leaf, S)),
     true(R == S)).
case(too_many_arguments, (functor(Head, wide, 1025), assertz(Head)), error(representation_error(max_procedure_arity))).
case(disassembles, with_output_to(string(S), disassemble(colour/2)), true(sub_string(S, _, _, _, "select s(0)"))).

constant(X, Which) :- ( X == a -> Which = a ; X == 1 -> Which = 1 ; X == 1.0 -> Which = 1.0 ; Which = none ).
constant_after_binding(X, Y) :- X = go, Y == a.

case(identical_to_a_constant, (freeze(F, true), maplist(constant, [a, 1, 1.0, "a", a(_), _, F], L)),
     true(L == [a, 1, 1.0, none, none, none, none])).
case(wake_before_identity, (freeze(X, Y = a), constant_after_binding(X, Y)), true).

type_class(X, Kind) :-
    (   var(X) -> Kind = var
    ;   atom(X) -> Kind = atom
    ;   integer(X) -> Kind = integer
    ;   float(X) -> Kind = float
    ;   number(X) -> Kind = fraction
    ;   atomic(X) -> Kind = atomic
    ;   compound(X) -> Kind = compound
    ).

case(type_of_each_representation,
     (   freeze(F, true), current_output(S), Big is 2 ** 70, Ratio is Big rdiv 3,
         maplist(type_class, [_, F, a, -7, Big, 0.5, 1.0e300, 1r3, 2r7, Ratio, "s", S, f(x), [x]], L)
     ),
     true(L == [var, var, atom, integer, integer, float, float, fraction, fraction, fraction, atomic, atomic, compound,
                compound])).

unifies(A, B, Answer) :- ( A = B -> Answer = yes ; Answer = no ).

case(structures_decided_early,
     (   Big is 2 ** 70, Same is 2 ** 70, freeze(F, fail),
         maplist(unifies, [a-1, a-1, a-1, _-1, f(a), f(), Big-1, "s"-1, F-1],
                          [a-_, b-1, a-2, b-1, g(a), f(), Same-1, "s"-1, a-1], L)
     ),
     true(L == [yes, no, no, yes, no, yes, yes, yes, no])).
