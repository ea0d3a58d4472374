% library(aggregate).

:- use_module(library(aggregate)).

sale(pear, north, 5).
sale(fig, south, 2).
sale(pear, south, 7).
sale(fig, north, 2).
sale(kiwi, north, 7).

case(count, aggregate_all(count, sale(_, _, _), N), true(N == 5)).
case(count_nested, aggregate_all(sum(N), (between(1, 3, I), aggregate_all(count, between(1, I, _), N)), S),
     true(S == 6)).
case(count_given, aggregate_all(count, sale(_, _, _), 4), fail).
case(sum, aggregate_all(sum(N * 0.5), sale(_, _, N), S), true(S == 11.5)).
case(sum_grows_big, aggregate_all(sum(2 ** N), between(0, 99, N), S), true(S =:= 2 ** 100 - 1)).
case(max, aggregate_all(max(N + 1), sale(_, _, N), M), true(M == 8)).
case(min, aggregate_all(min(N), sale(_, _, N), M), true(M == 2)).
case(max_not_a_number, aggregate_all(max(F), sale(F, _, _), _), error(type_error(evaluable, pear/0))).
case(max_witness, aggregate_all(max(N, F), sale(F, _, N), M), true(M == max(7, pear))).
case(min_witness, aggregate_all(min(N, R), sale(_, R, N), M), true(M == min(2, south))).
case(bag, aggregate_all(bag(N), sale(_, _, N), B), true(B == [5, 2, 7, 2, 7])).
case(set, aggregate_all(set(N), F^sale(F, _, N), S), true(S == [2, 5, 7])).
case(no_solutions,
     (member(T, [count, sum(X), max(X), min(X), max(X, a), min(X, a), bag(X), set(X), r(count), r(max(X))]),
      aggregate_all(T, fail, R)),
     all(R, [0, 0, [], [], r(0)])).
case(compound,
     aggregate_all(r(count, max(N), min(N), max(N, F), min(N, R), set(F)), sale(F, R, N), A),
     true(A == r(5, 7, 2, max(7, pear), min(2, south), [fig, kiwi, pear]))).
case(bad_template, aggregate_all(foo, true, _), error(domain_error(aggregate_template, foo))).
case(unbound_template, aggregate_all(_, true, _), error(instantiation_error)).
case(all_discriminated, aggregate_all(sum(N), F, sale(F, _, N), S), true(S == 21)).
case(grouped, aggregate(sum(N), F^sale(F, R, N), S), all(R-S, [north-14, south-9])).
case(grouped_nothing, aggregate(count, fail, _), fail).
case(grouped_discriminated, aggregate(count, N, R^sale(F, R, N), C), all(F-C, [fig-1, kiwi-1, pear-2])).
case(foreach_shares, foreach(member(X, [1, 2]), member(X, [1, Y])), true((Y == 2, var(X)))).
case(foreach_backtracks, foreach(member(_, [1, 2]), member(Y, [a, b])), all(Y, [a, b])).
case(foreach_conflict, foreach(member(X, [1, 2]), _ = X), fail).
case(foreach_constrains, (foreach(member(X, [1, 2]), dif(X, Y)), member(Y, [1, 2, 3])), all(Y, [3])).
case(free_variables, free_variables(Y^f(X, Y, Z, T, Z), T, [K], L), true(L == [X, Z, K])).
case(free_variables_negation, free_variables((\+ f(_), g(Y)), a, [], L), true(L == [Y])).
