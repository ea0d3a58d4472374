% Limits on time, inferences and depth, and other ways to call a goal.

loop :- loop.
down(0) :- !.
down(N) :- M is N - 1, down(M).
nat(0).
nat(s(N)) :- nat(N).

case(time_exceeded, call_with_time_limit(0.02, loop), throws(time_limit_exceeded)).
case(time_while_backtracking, call_with_time_limit(0.02, (repeat, fail)), throws(time_limit_exceeded)).
case(time_while_asleep, call_with_time_limit(0.02, sleep(1000)), throws(time_limit_exceeded)).
case(time_is_once, call_with_time_limit(1000, member(X, [1, 2])), all(X, [1])).
case(time_failure, call_with_time_limit(1000, fail), fail).
case(time_zero, call_with_time_limit(0, true), throws(time_limit_exceeded)).
case(outer_time_limit, call_with_time_limit(0.02, call_with_time_limit(1000, loop)), throws(time_limit_exceeded)).
case(inner_time_limit,
     call_with_time_limit(1000, (catch(call_with_time_limit(0.02, loop), Ball, true), down(5000))),
     true(Ball == time_limit_exceeded)).
case(time_runs_cleanup, catch(call_with_time_limit(0.2, call_cleanup(loop, write(done))), _, true), output(done)).
case(inferences_exceeded, call_with_inference_limit(loop, 1000, R), true(R == inference_limit_exceeded)).
case(inferences_enough, call_with_inference_limit(down(10), 1000, R), true(R == !)).
case(inferences_are_the_goals_own, (down(1), member(N, [10, 11]), call_with_inference_limit(down(10), N, R)),
     all(R, [inference_limit_exceeded, !])).
case(inferences_each_solution, call_with_inference_limit((X = 1 ; X = 2), 1000, R), all(X-R, [1-true, 2-(!)])).
case(inferences_failure, call_with_inference_limit(fail, 1000, _), fail).
case(inferences_error, call_with_inference_limit(throw(x), 1000, _), throws(x)).
case(inferences_lifted, (call_with_inference_limit(true, 10, _), down(1000)), true).
case(inner_inference_limit, call_with_inference_limit(call_with_inference_limit(loop, 100, I), 100000, O),
     true((I == inference_limit_exceeded, O \== I))).
case(outer_inference_limit, call_with_inference_limit(call_with_inference_limit(loop, 100000, _), 1000, O),
     true(O == inference_limit_exceeded)).
case(inferences_before_a_library_loads, call_with_inference_limit(sum_list([1, 2], S), 100, _), true(S == 3)).
case(depth_of_true, call_with_depth_limit(true, 10, D), true(D == 1)).
case(depth_exceeded, call_with_depth_limit(loop, 10, D), true(D == depth_limit_exceeded)).
case(depth_solutions, (call_with_depth_limit(nat(N), 3, D), integer(D)), all(N, [0, s(0), s(s(0))])).
case(depth_failure, call_with_depth_limit(fail, 10, _), fail).
case(cleanup_catcher, call_cleanup(true, Why, write(Why)), output(exit)).
case(apply, apply(atom_length, [abc, N]), true(N == 3)).
case(backtrace, catch_with_backtrace(throw(x), Ball, true), true(Ball == x)).
case(deterministic, $(X = 1), true(X == 1)).
case(not_deterministic, $(member(_, [1, 2])), error(determinism_error(_, det, nondet, _))).
case(deterministic_fails, $(fail), error(determinism_error(_, det, fail, _))).
