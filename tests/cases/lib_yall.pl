% library(yall).

:- use_module(library(yall)).

call_with(Closure, Arguments) :- Goal =.. [call, Closure|Arguments], call(Goal).
count_to(N, List) :- findall(I, between(1, N, I), List).

got([]).
got([A], A).
got([A, B], A, B).
got([A, B, C], A, B, C).
got([A, B, C, D], A, B, C, D).
got([A, B, C, D, E], A, B, C, D, E).
got([A, B, C, D, E, F], A, B, C, D, E, F).
got([A, B, C, D, E, F, G], A, B, C, D, E, F, G).

case(every_arity,
     (between(0, 7, N), count_to(N, As), length(Ps, N), call_with({L}/Ps>>(L = Ps), As), L == As),
     all(N, [0, 1, 2, 3, 4, 5, 6, 7])).
case(every_arity_passed_on,
     (between(0, 7, N), count_to(N, As), call_with({L}/[]>>got(L), As), L == As),
     all(N, [0, 1, 2, 3, 4, 5, 6, 7])).
case(every_arity_of_slash,
     (between(0, 7, N), count_to(N, As), call_with({L}/got(L), As), L == As),
     all(N, [0, 1, 2, 3, 4, 5, 6, 7])).
case(copied, maplist([X]>>(X = Y), [1, 2]), true(var(Y))).
case(slash_copies, {Y}/(Y-Z = 1-2), true((Y == 1, var(Z)))).
case(free_shared, maplist({Y}/[X]>>(X = Y), [1, 2]), fail).
case(no_free_variables, call({}/[X]>>(X = 1), Y), true(Y == 1)).
case(pattern_mismatch, call([a]>>true, b), fail).
case(some_arguments_passed_on, call([X]>>plus(X), 1, 2, Z), true(Z == 3)).
case(backtracks, call([X]>>member(X, [a, b]), Y), all(Y, [a, b])).
case(cut_is_local, (member(X, [1, 2]), call([_]>>!, X)), all(X, [1, 2])).
case(too_many_parameters, call([_, _]>>true, 1), error(domain_error(lambda_parameters, _))).
case(parameters_not_a_list, call(foo>>true, 1), error(type_error(list, foo))).
case(parameters_partial, call([_|_]>>true, 1), error(instantiation_error)).
case(bad_free, call(a/[_]>>true, 1), error(type_error(lambda_free, a))).
case(is_lambda, forall(member(L, [[X]>>p(X), {X}/[_]>>p, {X}/p]), is_lambda(L)), true).
case(is_not_lambda, (member(L, [_, a>>p, [X]>>X, []>>1, p]), is_lambda(L)), fail).
case(lambda_calls, lambda_calls('>>'([X], p(X), a, b), G), true(G == p(a, b))).
case(lambda_calls_list, lambda_calls([X]>>p(X), [a, b], G), true(G == p(a, b))).
case(lambda_calls_count, lambda_calls({X}/p(X), 1, G), all(X-G, [V-p(V, _)])).
