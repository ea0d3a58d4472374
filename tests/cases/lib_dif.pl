% library(dif)

:- use_module(library(dif)).

case(filters, (dif(X, b), member(X, [a, b, c])), all(X, [a, c])).
case(identical, dif(f(X), f(X)), fail).
case(already_different, (dif(f(X), g(X)), \+ attvar(X)), true).
case(aliasing, (dif(X, Y), X = Z, Y = W, Z = W), fail).
case(aliasing_two_constrained, (dif(X, a), dif(Y, b), X = Y, member(X, [a, b, c])), all(X, [c])).
case(structures, (dif(f(X, Y), f(1, 2)), member(X, [0, 1]), member(Y, [2, 3])), all(X-Y, [0-2, 0-3, 1-3])).
case(crossed, (dif(f(X, Y), f(Y, X)), X = 1, member(Y, [1, 2])), all(Y, [2])).
case(deepening, (dif(X, Y), X = [A], Y = [B], A = 1, member(B, [1, 2])), all(B, [2])).
case(simultaneous, (dif(X, Y), f(X, Y) = f(a, a)), fail).
case(inner_variable, (dif(X, f(Y)), Y = 1, X = f(1)), fail).
case(long_lists, (length(Xs, 50), numlist(1, 50, Ns), dif(Xs, Ns), maplist(=, Xs, Ns)), fail).
case(copied, (findall(X, dif(X, a), [Y]), Y = a), fail).
case(several_copied, (findall(X-Y, dif(X-Y, 1-2), [A-B]), A = 1, member(B, [2, 3])), all(B, [3])).
case(residual, (dif(X, a), copy_term(X, Y, Goals)), true(Goals == [dif(Y, a)])).
case(residual_once, (dif(X, Y), copy_term(X-Y, A-B, Goals)), true(Goals == [dif(A, B)])).
case(residual_undecided_part, (dif(f(X, Y), f(1, 2)), X = 1, copy_term(Y, Z, Goals)), true(Goals == [dif(Z, 2)])).
case(residual_several, (dif(X-Y, 1-2), copy_term(X-Y, A-B, Goals)), true(Goals == [dif(f(A, B), f(1, 2))])).
case(settled_leaves_nothing, (dif(f(X, Y), f(1, 2)), X = 0, copy_term(Y, _, Goals)), true(Goals == [])).
case(settled_by_aliasing, (dif(f(X, Y), f(1, 2)), X = Y, \+ attvar(X)), true).
case(residual_from_any_variable, (dif(f(X, Y), f(1, 2)), frozen(Y, G)), true(G == dif(f(X, Y), f(1, 2)))).
case(cyclic, (dif(X, Y), X = f(X), Y = f(f(Y))), fail).

case(many_on_one_variable, linear(Ns, ( maplist(dif(X), Ns), X \= 1, X = 0 )), true).
case(many_partners, linear(Ns, ( same_length(Ns, Ys), maplist(dif(X), Ys), Ys = Ns, X \= 9 )), true).
case(many_aliases, linear(Ns, ( maplist(dif, Xs, Ns), reverse(Xs, Ys), maplist(=(X), Ys), X \= 9 )), true).
case(one_by_one, linear(Ns, ( same_length(Ns, Xs), dif(Xs, Ns), \+ maplist(=, Xs, Ns) )), true).

% Goal takes a bounded number of calls for each of the Numbers.
linear(Numbers, Goal) :-
    numlist(1, 500, Numbers),
    call_with_inference_limit(once(Goal), 50000, Result),
    Result \== inference_limit_exceeded.
