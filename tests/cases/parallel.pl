% concurrent/3 and its like, alone and with other features.
% Needs: TABLING CONSTRAINTS PARALLEL

:- use_module(library(thread)).
:- use_module(library(clpfd)).
:- dynamic seen/1.
:- dynamic cost/2 as incremental.
:- table (total/1) as incremental.
total(Sum) :- concurrent_maplist(cost, [a, b], Costs), sum_list(Costs, Sum).
:- table odd/0.
odd :- tnot(odd).

:- table ever/1.
ever(X) :- seen(X).
memory_with(_, _, Used) :- statistics(memory_used, Used).
double(X, Y) :- Y is 2 * X.
loop :- loop.
deeper :- concurrent(1, [deeper], []).
note(X, Seen) :- assertz(seen(X)), findall(Y, seen(Y), Seen).
rolls(Workers, Rolls) :-
    set_prolog_flag(cpu_count, Workers), set_random(seed(3)), length(Rolls, 5), concurrent_maplist(random_between(1, 1000), Rolls).

case(in_order, (numlist(1, 700, L), concurrent_maplist(double, L, A), maplist(double, L, B)), true(A == B)).
case(length_from_the_last, concurrent_maplist(=, L, [1, 2]), true(L == [1, 2])).
case(no_length, concurrent_maplist(=, _, _), error(instantiation_error)).
case(not_a_list, concurrent_maplist(atom, foo), error(type_error(list, foo))).
case(fails, concurrent_maplist(atom, [a, 1]), fail).
case(first_error_in_order, concurrent_maplist(double, [1, p, q], _), error(type_error(evaluable, p/0))).
case(failure_ends_the_others, concurrent(2, [loop, fail], []), fail).
case(bad_count, concurrent(0, [true], []), error(type_error(positive_integer, 0))).
case(shared_variable_must_agree, concurrent(2, [X = 1, X = 2], []), fail).
case(changes_are_its_own, (concurrent_maplist(note, [1, 2, 3], L), \+ seen(_)), true(L == [[1], [2], [3]])).
case(globals_are_its_own, (nb_setval(v, 1), concurrent(1, [(nb_getval(v, A), nb_setval(v, 2))], []), nb_getval(v, B)),
     true(A-B == 1-1)).
case(jobs_leave_no_trace,
     ( nb_setval(n, f(0)), b_setval(b, 1), G = [N-B-C-Q]>>(
           nb_getval(n, F), arg(1, F, N), nb_setarg(1, F, 9), b_getval(b, B), flag(c, C, C + 1),
           current_prolog_flag(double_quotes, Q), set_prolog_flag(double_quotes, atom), nb_setval(b, 2) ),
       length(L, 6), concurrent_maplist(G, L), sort(L, Distinct) ),
     true(Distinct == [0-1-0-string])).
case(tables_do_not_pass_changes_on, concurrent(1, [(assertz(seen(eve)), ever(eve)), \+ ever(eve)], []), true).
case(output_is_restored, with_output_to(atom(A), concurrent(1, [(open_null_stream(S), set_output(S)), write(b)], [])),
     true(A == b)).
case(goals_share_no_bindings, (length(L, 1000), maplist(=(X), L), concurrent_maplist([Y]>>(var(Y), Y = 1), L)), true(X == 1)).
case(closure_is_stored_once,
     ( numlist(1, 20000, Big), numlist(1, 300, Keys), statistics(memory_used, Before),
       concurrent_maplist(memory_with(Big), Keys, Used), max_list(Used, Most) ),
     true(Most < Before + 20000000)).
case(constraints_do_not_multiply,
     (freeze(X, write(a)), Y #= Z + 1, concurrent(2, [nonvar(X-Y), var(X)], []), copy_term(X-Y-Z, _, Goals), length(Goals, N)),
     true(N == 2)).
case(streams_do_not_alias, (concurrent(1, [open_string("a", S)], []), open_string("b", T), close(T)), true(S \== T)).
case(race_past_a_sleeper, first_solution(X, [sleep(100), X = 1], []), true(X == 1)).
case(sees_an_open_transaction, snapshot((assertz(seen(s)), concurrent(2, [seen(X), true], []))), true(X == s)).
case(constraints_go_in, (X in 1..3, concurrent(1, [X = 7], [])), fail).
case(constraints_come_out, (concurrent(2, [dif(X, a), Y #> 4], []), \+ X = a, fd_inf(Y, N)), true(N == 5)).
case(cyclic_result, (concurrent(1, [X = f(X)], []), cyclic_term(X)), true).
case(stays_undefined, call_delays(concurrent(1, [odd], []), Delays), true(Delays \== true)).
case(table_follows_facts,
     (assertz(cost(a, 1)), assertz(cost(b, 2)), total(A), retract(cost(b, 2)), assertz(cost(b, 5)), total(B)),
     true(A-B == 3-6)).
case(output_follows_the_caller, with_output_to(atom(A), concurrent(1, [write('é'), write(b)], [])), true(A == 'éb')).
case(random_numbers_ignore_the_workers, (rolls(1, A), rolls(3, B), sort(A, Distinct)), true((A == B, Distinct = [_, _|_]))).
case(forall_stops_an_endless_generator, concurrent_forall(between(1, inf, X), X < 20, [threads(2)]), fail).
case(race, first_solution(X, [(loop, X = slow), X = quick], []), true(X == quick)).
case(race_binds_only_the_template, first_solution(X, [X-Y = 1-2], []), true((X == 1, var(Y)))).
case(race_error, first_solution(_, [loop, throw(error(lost, _))], []), error(lost)).
case(race_passes_over_errors, first_solution(X, [throw(e), (sleep(0.01), X = 1)], [on_error(continue)]), true(X == 1)).
case(race_of_none, first_solution(_, [], []), fail).
case(race_option, first_solution(_, [true], [on_fail(maybe)]), error(type_error(_, maybe))).
case(time_limit, catch(call_with_time_limit(0.05, concurrent(2, [loop, sleep(100)], [])), B, true),
     true(B == time_limit_exceeded)).
case(inference_limit, call_with_inference_limit(concurrent(2, [loop, loop], []), 100000, R),
     true(R == inference_limit_exceeded)).
case(endless_nesting, deeper, error(resource_error(nested_workers))).
