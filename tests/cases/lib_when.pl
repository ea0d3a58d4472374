% library(when)

:- use_module(library(when)).

case(at_once, when(nonvar(a), write(now)), output(now)).
case(nonvar, (when(nonvar(X), write(b)), X = Y, write(a), Y = f(_)), output(ab)).
case(ground, (when(ground(X + Y), write(b)), X = f(Z), Y = 1, write(a), Z = 2), output(ab)).
case(either_runs_once, (when((nonvar(X) ; nonvar(Y)), write(once)), X = 1, Y = 2), output(once)).
case(either_at_the_same_time, (when((nonvar(X) ; nonvar(Y)), write(once)), X-Y = 1-2), output(once)).
case(both, (when((nonvar(X), nonvar(Y)), write(b)), Y = 1, write(a), X = 2), output(ab)).
case(nested, (when((nonvar(X), (ground(Y) ; nonvar(_))), write(b)), X = 1, Y = f(Z), write(a), Z = 1), output(ab)).
case(decided_equal, (when(?=(X, Y), write(yes)), X = Y), output(yes)).
case(decided_different, (when(?=(X, Y), write(b)), X = f(_), write(a), Y = g(_)), output(ab)).
case(in_order, (when(nonvar(X), write(1)), when(ground(X), write(2)), X = a), output('12')).
case(goal_fails, (when(nonvar(X), X > 1), member(X, [1, 2])), all(X, [2])).
case(goal_backtracks, (when(nonvar(X), member(Y, [a, b])), X = 1), all(Y, [a, b])).
case(residual, (when((nonvar(X) ; ground(Y)), true), copy_term(X-Y, A-B, Goals)),
     true(Goals == [when((nonvar(A) ; ground(B)), user:true)])).
case(no_residual_once_run, (when((nonvar(X) ; nonvar(Y)), true), X = 1, copy_term(Y, _, Goals)), true(Goals == [])).
case(unbound_condition, when((nonvar(_), _), true), error(instantiation_error)).
case(unknown_condition, when(atom(_), true), error(domain_error(when_condition, atom(_)))).
case(decided_by_aliasing, (when(?=(f(X, Y), f(1, 2)), write(a)), X = Y, write(b)), output(ab)).
case(residual_unmet_parts, (when((ground(X + Y), nonvar(Z), ?=(Y, a)), true), X-Z = 1-2, frozen(Y, G)),
     true(G == when((ground(1 + Y), ?=(Y, a)), user:true))).
case(question_withdrawn, (when((?=(X, Y) ; nonvar(Z)), true), Z = 1, term_attvars(X-Y, Vs)), true(Vs == [])).

case(long_ground, linear(Xs, ( when(ground(Xs), write(a)), maplist(=(1), Xs) )), output(a)).
case(long_decided, linear(Xs, ( same_length(Xs, Ys), when(?=(Xs, Ys), write(a)), maplist(=, Xs, Ys) )), output(a)).
case(long_conjunction, linear(Xs, ( foldl(also_bound, Xs, nonvar(a), C), when(C, write(a)), maplist(=(1), Xs) )),
     output(a)).
case(many_aliases, linear(Xs, ( maplist(waits, Xs), reverse(Xs, Ys), maplist(=(X), Ys), X = 1 )), true).

% Goal takes a bounded number of calls for each of the Variables.
linear(Variables, Goal) :-
    length(Variables, 500),
    call_with_inference_limit(once(Goal), 50000, Result),
    Result \== inference_limit_exceeded.

also_bound(X, Condition, (Condition, nonvar(X))).
waits(X) :- when(nonvar(X), true).
