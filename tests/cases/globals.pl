% Global variables and destructive assignment.

case(survives_backtracking, ((nb_setval(a, f([1])), fail ; true), nb_getval(a, X)), true(X == f([1]))).
case(stores_a_copy, (nb_setval(a, f(X)), X = 1, nb_getval(a, f(Y))), true(var(Y))).
case(undone, (b_setval(b, 1), (b_setval(b, 2), fail ; b_getval(b, X))), true(X == 1)).
case(shares, (b_setval(b, f(X)), X = 1, b_getval(b, Y)), true(Y == f(1))).
case(survives_an_exception, (catch((nb_setval(c, g("s", 1.5)), throw(x)), x, true), nb_getval(c, X)),
     true(X == g("s", 1.5))).
case(survives_collection, (numlist(1, 50, L), nb_setval(d, L), garbage_collect, nb_getval(d, M)), true(L == M)).
case(missing, nb_getval(missing, _), error(existence_error(variable, missing))).
case(name_is_an_atom, nb_setval(f(x), 1), error(type_error(atom, f(x)))).
case(current, (nb_setval(e, 1), nb_current(K, V), K == e), true(V == 1)).
case(deleted, (nb_setval(e, 1), nb_delete(e), nb_current(e, _)), fail).
case(changed_in_place, (nb_setval(f, c(0)), \+ \+ (nb_getval(f, C), nb_setarg(1, C, 5)), nb_getval(f, D)),
     true(D == c(5))).
case(setarg, (T = f(a, b), setarg(2, T, c)), true(T == f(a, c))).
case(setarg_undone, (T = f(a), (setarg(1, T, b), fail ; true)), true(T == f(a))).
case(setarg_out_of_range, setarg(2, f(a), b), fail).
case(setarg_atom, setarg(1, a, b), error(type_error(compound, a))).
case(nb_setarg_collects, (T = f([]), forall(between(1, 3, N), (arg(1, T, L), nb_setarg(1, T, [N|L])))),
     true(T == f([3, 2, 1]))).
case(duplicate_is_apart, (T = f(g(a)), duplicate_term(T, D), arg(1, D, G), setarg(1, G, b)), true(T == f(g(a)))).
