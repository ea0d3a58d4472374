% Attributed variables and freeze/2.

even:attr_unify_hook(_, Value) :- ( var(Value) -> put_attr(Value, even, true) ; Value mod 2 =:= 0 ).
even:attribute_goals(X) --> [even(X)].

even(X) :- put_attr(X, even, true).
two(2).
pick(1).
pick(2).
first(1) :- !.
first(2).

case(waits, (freeze(X, write(b)), write(a), X = 1, write(c)), output(abc)).
case(bound_already, freeze(1, write(a)), output(a)).
case(in_order, (freeze(X, write(a)), freeze(X, write(b)), X = 1), output(ab)).
case(joined, (freeze(X, write(a)), freeze(Y, write(a)), X = Y, write(-), Y = 1), output('-aa')).
case(failure, (freeze(X, fail), X = 1), fail).
case(backtracks_into_goal, (freeze(X, pick(Y)), X = 1), all(Y, [1, 2])).
case(undone, ((freeze(X, fail), fail ; true), X = 1), true).
case(wakes_before_the_cut, (even(X), first(X)), all(X, [2])).
case(wakes_in_a_condition, (even(X), ( X = 1 -> R = odd ; R = refused )), true(R == refused)).
case(wakes_in_not_unifiable, (even(X), X \= 1), true).
case(wakes_after_a_built_in, (even(X), between(1, 4, X)), all(X, [2, 4])).
case(frozen, (freeze(X, two(X)), frozen(X, G)), true(G == freeze(X, user:two(X)))).
case(not_frozen, frozen(_, G), true(G == true)).
case(attributes, (put_attr(X, a, 1), put_attr(X, b, 2), put_attr(X, a, 3), get_attrs(X, As)),
     true(As == att(a, 3, att(b, 2, [])))).
case(deleted, (even(X), del_attr(X, even), \+ attvar(X), X = 1), true).
case(put_on_a_value, put_attr(a, b, c), error(uninstantiation_error(a))).
case(copy_keeps_attributes, (even(X), copy_term(X, Y), Y = 1), fail).
case(findall_keeps_attributes, (findall(X, even(X), [Y]), Y = 1), fail).
case(copy_without, (even(X), copy_term_nat(X, Y), Y = 1), true).
case(residual_goals, (even(X), copy_term(f(X), f(Y), Gs)), true((Gs == [even(Y)], \+ attvar(Y)))).
case(default_residual, (put_attr(X, a, 1), copy_term(X, Y, Gs)), true(Gs == [put_attr(Y, a, 1)])).
case(term_attvars, (put_attr(X, a, Y), even(Y), term_attvars(f(X, _), Vs)), true(Vs == [X, Y])).
case(residue, call_residue_vars(even(X), Vs), true(Vs == [X])).
case(decided, (?=(a, b), ?=(X, X), \+ ?=(X, a)), true).
case(frozen_shares_variables, (freeze(X, two(Y)), frozen(X, G)), true(G == freeze(X, user:two(Y)))).
case(frozen_attribute, (put_attr(X, a, Y), frozen(X, G)), true(G == put_attr(X, a, Y))).
case(frozen_wakes_nothing, (freeze(X, write(woken)), frozen(X, _)), output('')).
case(frozen_twice, (dif(X, Y), frozen(X, _), frozen(Y, G), \+ X = Y), true(G == dif(X, Y))).
