% Goals that a clause runs as instructions or closures must mean what they do when they are called.

nth(N, Term, X) :- arg(N, Term, X).
pairs(Term, N-Y) :- arg(N, Term, X), Y = got(X).
second_is_b(Term) :- arg(2, Term, b).
order(A, B, Result) :- compare(Order, A, B), Result = Order.

case(arg_of_list, nth(2, [a|b], X), true(X == b)).
case(arg_beyond, ( nth(3, f(a, b), _) ; nth(0, f(a), _) ), fail).
case(arg_negative, nth(-1, f(a), _), error(domain_error(not_less_than_zero, -1))).
case(arg_enumerates, pairs(f(a, b), P), all(P, [1-got(a), 2-got(b)])).
case(arg_of_atom, nth(1, a, _), error(type_error(compound, a))).
case(arg_bad_number, nth(x, f(a), _), error(type_error(integer, x))).
case(arg_unifies, ( second_is_b(f(_, X)), \+ second_is_b(f(b, c)) ), true(X == b)).
case(arg_wakes, ( freeze(N, Seen = N), pairs(f(a), N-_) ), true(Seen == 1)).
case(compare, maplist(order, [1, b, 2.0, f(x)], [2, a, 2, f(x)], Os), true(Os == [<, >, <, =])).

negated(X, Y) :- Y is -X.
absolute(X, Y) :- Y is abs(X).
floored(X, Y, Z) :- Z is X div Y.
flipped(X, Y, Z) :- Z is X xor Y.
quotient(X, Y, Z) :- Z is X // Y.
three(X, Y, Sum-Difference-Product) :- Sum is X + Y, Difference is X - Y, Product is X * Y.
evaluated(X, Y, Sum-Difference-Product) :- maplist(is, [Sum, Difference, Product], [X + Y, X - Y, X * Y]).
edge(N) :-
    member(Bits, [0, 59, 60, 63, 64, 127, 128, 192]), member(Near, [-1, 0, 1]), member(Sign, [1, -1]),
    N is Sign * (2^Bits + Near).

case(negate, maplist(negated, [3, 0.0, -1152921504606846976, 1r2, 1+1], Ys),
     true(Ys == [-3, -0.0, 1152921504606846976, -1r2, -2])).
case(abs, maplist(absolute, [-3, -0.0, -2.5, -1152921504606846976, -1.0e300], Ys),
     true(Ys == [3, 0.0, 2.5, 1152921504606846976, 1.0e300])).
case(div, maplist(floored, [7, -7, 7, -7, -6], [2, 2, -2, -2, 2], Zs), true(Zs == [3, -4, -4, 3, -3])).
case(xor, maplist(flipped, [5, -1], [3, 1], Zs), true(Zs == [6, -2])).
case(zero_divisor, quotient(1, 0, _), error(evaluation_error(zero_divisor))).
case(big_in_place, ( edge(X), edge(Y), three(X, Y, A), evaluated(X, Y, B), A \== B ), fail).

guarded(Goal, Result) :- catch(Goal, Ball, Result = caught(Ball)), ( var(Result) -> Result = fine ; true ).
each(X) :- catch(member(X, [1, 2, 3]), _, X = caught), ( X == 2 -> throw(outside) ; true ).
redo(X) :- catch(( member(X, [1, 2]), ( X == 2 -> throw(inside) ; true ) ), inside, X = caught).
local_cuts(X) :- ( X = 1 ; X = 2 ), catch(( member(_, [a, b]), ! ), _, true), catch(throw(a), a, !).
builtin_guarded(E) :- catch(atom_length(_, _), error(E, _), true).
not_a_goal(E) :- catch(( fail, 1 ), error(E, _), true).
passes_on :- catch(catch(throw(b), a, fail), b, true).
undone(X) :- catch(( X = bound, throw(a) ), a, true).
shifting(R) :- catch(( shift(x), throw(late) ), late, R = caught).
:- if(has_part(tabling)).
:- table committed/1.
:- endif.
committed(1).
committed(2) :- catch(committed(_), never, true), !.

case(catch_variable, ( guarded(throw(a), A), guarded(true, B) ), true(A-B == caught(a)-fine)).
case(catch_is_over, findall(X, each(X), _), throws(outside)).
case(catch_on_redo, redo(X), all(X, [1, caught])).
case(catch_cuts, local_cuts(X), all(X, [1, 2])).
case(catch_builtin, builtin_guarded(E), true(E == instantiation_error)).
case(catch_not_a_goal, not_a_goal(E), true(E = type_error(callable, _))).
case(catch_nested, passes_on, true).
case(catch_undoes, undone(X), true(var(X))).
case(catch_resumed, ( reset(shifting(R), x, Rest), call(Rest) ), true(R == caught)).
:- if(has_part(tabling)).
case(catch_does_not_hide_a_cut, committed(_), error(permission_error(_, incomplete_table, _))).
:- endif.

scaled(K, Xs, Ys) :- maplist([X, Y]>>(Y = K*X), Xs, Ys).
all_same(S, Xs) :- maplist({S}/[X]>>(X = S), Xs).
reused(Xs, Zs, X) :- maplist([X, Y]>>(Y is X + 1), Xs, Ys), include([X]>>(X > 2), Ys, Zs).
nested(Rows, Sums) :- maplist([Row, Sum]>>foldl([X, S0, S]>>(S is S0 + X), Row, 0, Sum), Rows, Sums).
keys(Pairs, Keys) :- maplist([K-_, K]>>true, Pairs, Keys).
leftover(Xs, Ys) :- maplist([X]>>succ(X), Xs, Ys).
first_only(Ys) :- maplist([_, Y]>>(member(Y, [a, b]), !), [1, 2], Ys).
also_in_the_list(X) :- maplist([Y]>>(Y = 1, var(X)), [X]).
evens(N, Count) :- aggregate_all(count, ( between(1, N, X), X mod 2 =:= 0 ), Count).
groups(K, Vs) :- setof(V, W^( member(K-V-W, [a-2-x, b-1-y, a-1-z]), V > 0 ), Vs).
own:(maplist(Goal, _) :- Goal = (_>>_)).
own:(gets_the_term :- maplist([_]>>fail, [1])).

case(lambda_ground_global, scaled(2, [a, b], Ys), true(Ys == [2*a, 2*b])).
case(lambda_copies_an_open_global, scaled(K, [a, b], [A*_, B*_]), true(( A \== B, A \== K ))).
case(lambda_free, all_same(S, [A, 1]), true(S-A == 1-1)).
case(lambda_leaves_parameters, reused([1, 2, 3], Zs, X), true(( Zs == [3, 4], var(X) ))).
case(lambda_bound_parameter, reused([1, 2], _, 1), fail).
case(lambda_nested, nested([[1, 2], [3]], Sums), true(Sums == [3, 3])).
case(lambda_patterns, keys([a-1, b-2], Keys), true(Keys == [a, b])).
case(lambda_extra_arguments, leftover([1, 2], Ys), true(Ys == [2, 3])).
case(lambda_cut, first_only(Ys), true(Ys == [a, a])).
case(lambda_variable_in_the_list, also_in_the_list(X), true(X == 1)).
case(closure_of_a_conjunction, evens(10, N), true(N == 5)).
case(closure_keeps_free_variables, groups(K, Vs), all(K-Vs, [a-[1, 2], b-[1]])).
case(own_maplist, own:gets_the_term, true).
case(clause_is_as_written, clause(keys(_, _), Body), true(Body = maplist(_>>_, _, _))).

late(catch, G, X) :- catch(( member(X, [1, 2]), G ), _, true).
late(findall, G, X) :- findall(Y, ( member(Y, [1, 2]), G ), Ys), member(X, Ys).
late(setof, G, X) :- setof(Y, ( member(Y, [1, 2]), G ), Ys), member(X, Ys).
late(lambda, G, X) :- maplist([Y]>>( member(Y, [1, 2]), G ), [X]).
otherwise(G) :- once(( G ; true )).

case(cut_bound_before_the_call, late(How, !, X), all(How-X, [catch-1, findall-1, setof-1, lambda-1])).
case(if_then_bound_before_the_call, otherwise(( true -> fail )), fail).
