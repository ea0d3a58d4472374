% Control constructs, calls, exceptions, cleanup handlers and continuations.

digit(1). digit(2). digit(3).
cut_in_branch(X) :- digit(X), ( X >= 2 -> ! ; true ).
cut_in_branch(9).
cut_in_condition(X) :- ( digit(X), !, X > 1 -> true ; X = else ).
cut_in_condition(9).
cut_in_module(X) :- digit(X), user:(true, !).
cut_in_module(9).
down(0) :- !.
down(N) :- M is N - 1, down(M).
sink(0) :- throw(bottom).
sink(N) :- M is N - 1, sink(M), digit(_).
det(Goal) :- call_cleanup(Goal, Done = true), Done == true.
yield_all([]).
yield_all([X|Xs]) :- shift(X), yield_all(Xs).
collect(Goal, Items) :- reset(Goal, Item, Rest), ( Rest == 0 -> Items = [] ; Items = [Item|More], collect(Rest, More) ).
paused_then_cut(X) :- shift(pause), digit(X), !.
nested(0, Goal, Goal) :- !.
nested(N, Goal, (fail -> true ; true, Inner, true)) :- M is N - 1, nested(M, Goal, Inner).

case(cut_in_branch, cut_in_branch(X), all(X, [1, 2])).
case(cut_in_condition_is_local, cut_in_condition(X), all(X, [else, 9])).
case(cut_through_module, cut_in_module(X), all(X, [1])).
case(cut_in_call_is_local, (digit(X), call(!)), all(X, [1, 2, 3])).
case(cut_in_called_body, call((digit(X), X > 1, !)), all(X, [2])).
case(soft_cut, ( digit(X) *-> true ; X = none ), all(X, [1, 2, 3])).
case(soft_cut_else, ( fail *-> true ; X = none ), all(X, [none])).
case(negation_binds_nothing, \+ \+ X = 1, all(X, [_])).
case(call_with_arguments, call(call, atom_length(abc), N), true(N == 3)).
case(call_builds_a_construct, call(;, X = 1, X = 2), all(X, [1, 2])).
case(call_checks_first, call((write(never), 1)), error(type_error(callable, (write(never), 1)))).
case(call_unbound, call(_, a), error(instantiation_error)).
case(call_cyclic_body, (Body = (true, Body), call(Body)), error(representation_error(acyclic_term))).
case(unknown, absent(1), error(existence_error(procedure, absent/1))).
case(long_loop, down(30000), true).
case(deeply_nested_body, (nested(100, (digit(X), X > 1, !), Body), assertz((deep(X) :- Body)), deep(Y)), all(Y, [2])).
case(catch_undoes, catch((X = 1, throw(oops)), oops, true), all(X, [_])).
case(catch_skips, catch(catch(throw(b), a, R = inner), b, R = outer), true(R == outer)).
case(catch_is_transparent, catch(digit(X), _, true), all(X, [1, 2, 3])).
case(catch_leaves_no_choice, det(catch(true, _, true)), true).
case(exited_catch_is_inactive, catch((catch(digit(_), _, R = inner), throw(x)), x, R = outer), true(R == outer)).
case(catch_is_active_again_on_redo, catch((digit(X), ( X == 2 -> throw(two) ; true )), two, X = c), all(X, [1, c])).
case(throw_from_depth, sink(2000), throws(bottom)).
case(ball_keeps_attributes, (catch((dif(X, a), throw(X)), Y, true), Y = a), fail).
case(bag_survives_inner_throw, findall(X, (digit(X), catch(findall(_, throw(e), _), e, true)), L),
     true(L == [1, 2, 3])).
case(cleanup_on_exit, setup_call_catcher_cleanup(true, true, Why, write(Why)), output(exit)).
case(cleanup_on_failure, \+ setup_call_catcher_cleanup(true, fail, Why, write(Why)), output(fail)).
case(cleanup_on_cut, (once(setup_call_catcher_cleanup(true, digit(_), Why, write(Why))), write(after)),
     output('!after')).
case(cleanup_on_throw, catch(setup_call_catcher_cleanup(true, throw(x), W, write(W)), x, true), output('exception(x)')).
case(cleanup_on_later_throw, catch((catch(call_cleanup(digit(_), write(c)), _, write(wrong)), throw(x)), x, write(x)),
     output(cx)).
case(cleanups_run_newest_first, (call_cleanup(digit(_), write(a)), call_cleanup(digit(_), write(b)), !), output(ba)).
case(cleanup_error_spares_the_rest,
     catch((call_cleanup(digit(_), write(a)), call_cleanup(digit(_), throw(b)), !), E, write(E)),
     output(ab)).
case(reset_without_shift, reset(true, _, Rest), true(Rest == 0)).
case(generator, collect(yield_all([a, b, c]), L), true(L == [a, b, c])).
case(shift_finds_its_reset, reset(reset(shift(outer), inner, _), Ball, _), true(Ball == outer)).
case(shift_without_reset, shift(lost), error(existence_error(_, lost))).
case(continuation_runs_twice, (reset((shift(X), write(X)), _, K), \+ \+ (X = 1, K), X = 2, K), output('12')).
case(continuation_cut_is_local, (reset(paused_then_cut(X), _, K), digit(Y), call(K)), all(X-Y, [1-1, 1-2, 1-3])).
case(continuation_keeps_catch, (reset(catch((shift(s), throw(x)), x, R = caught), _, K), call(K)), true(R == caught)).
case(continuation_cannot_be_forged, call_continuation(['$frame'(12345)]), error(type_error(continuation, _))).
case(continuation_outlives_its_clause,
     ( assertz((gone(R) :- shift(s), R = kept("text", a))), reset(gone(R), _, K), retractall(gone(_)), garbage_collect,
      K ),
     true(R == kept("text", a))).

barred(X) :- ( X = 1 | X = 2 ).
barred(X) :- ( fail -> X = 3 | X = 4 ).

case(bar_is_disjunction, barred(X), all(X, [1, 2, 4])).
case(bar_is_called, (Goal = (X = 1, ! | X = 2), call(Goal)), all(X, [1])).
case(abort, abort, throws('$aborted')).
case(halt_needs_a_status, halt(a), error(type_error(integer, a))).

overwrite_code :- forall(between(1, 200, I), ( assertz((junk(I) :- digit(_), atom(I), digit(_))), \+ junk(I) )).

case(continuation_outlives_its_holder,
     ( \+ \+ ( assertz((source(R) :- shift(s), R = resumed, digit(1))), reset(source(R), _, K),
               retractall(source(_)),
               assertz((holder(R) :- retractall(holder(_)), garbage_collect_atoms, overwrite_code, K)) ),
       holder(Result) ),
     true(Result == resumed)).

left_by_shift(L) :- findall(X, ( digit(X), shift(a) ), L).
soft(X) :- ( shift(a) *-> call_cleanup(digit(X), true) ; X = none ).

case(shift_leaves_a_bag_behind, findall(Y, ( digit(Y), once(reset(left_by_shift(_), a, _)) ), L), true(L == [1, 2, 3])).
case(shift_leaves_a_bag_open, findall(K, ( reset(left_by_shift(_), a, K), K \== 0 ), L), true(length(L, 3))).
case(continuation_fills_its_bag, ( reset(left_by_shift(L), a, K), ( K == 0 -> true ; call(K) ) ), true(L == [1, 2, 3])).
case(continuation_spares_other_cleanups,
     ( once(reset(call_cleanup(shift(a), write(own)), a, K)), call_cleanup((K, write(middle)), write(last)) ),
     output(ownmiddlelast)).
case(continuation_soft_cut_is_local, ( once(reset(soft(X), a, K)), findall(X, K, L) ), true(L == [1, 2, 3])).
case(shift_cannot_carry_off_an_exception,
     catch(( reset(setup_call_cleanup(true, throw(x), shift(a)), a, K), ( call(K) ; true ) ), Ball, true),
     true(Ball == x)).

hand(left).
hand(right).
marked(X, first) :- $, hand(X).
marked(_, second).
case(mark_cuts, marked(right, W), all(W, [first])).
case(mark_refuses_choice, marked(_, _), error(determinism_error(_, det, nondet, _))).
case(mark_refuses_failure, marked(up, _), error(determinism_error(_, det, fail, _))).
case(continuation_is_copied,
     (reset((shift_for_copy(s), Z = 3), _, K), findall(K-Z, true, [C-Y]), C), true(Y-Z =@= 3-_)).
case(later_exception, catch((setup_call_catcher_cleanup(true, hand(_), C, print(C)), throw(u)), u, true),
     output('external_exception(u)')).
