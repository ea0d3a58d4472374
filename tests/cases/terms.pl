% Inspecting, copying, comparing and sorting terms.

case(variant, (f(A, B, A) =@= f(B, A, B), f(A, A) \=@= f(A, B)), true).
case(variant_cyclic, (X = f(X), Y = f(f(Y)), X =@= Y), true).
case(numbervars, (T = f(X, _, X), numbervars(T, 0, End)), true(T-End == f('$VAR'(0), '$VAR'(1), '$VAR'(0))-2)).
case(numbervars_singletons, (T = f(X, _, X), numbervars(T, 0, _, [singletons(true)]), print(T)), output('f(A,_,A)')).
case(numbervars_attributed, (freeze(X, true), numbervars(X, 0, _, [])), error(type_error(free_of_attvar, _))).
case(var_number, (numbervars(f(_, X)), var_number(X, N)), true(N == 1)).
case(singletons, term_singletons(f(X, Y, X), L), true(L == [Y])).
case(hash_of_equals, (term_hash(f("s", 1.5, [a]), H), term_hash(f("s", 1.5, [a]), H)), true(integer(H))).
case(hash_of_open_term, term_hash(f(_), H), true(var(H))).
case(hash_to_a_depth, (term_hash(f(g(_)), 2, 100, H), term_hash(f(g(a)), 2, 100, H)), true(H < 100)).
case(variant_hash, (variant_hash(f(_, _), H), variant_hash(f(_, _), H)), true(atomic(H))).
case(copy_some, copy_term([X], f(X, Y), [Z], C), true((C == f(Z, Y), Z \== X))).
case(functor_type, (functor(T, f, 0, compound), functor(a, _, _, K)), true(T-K == f()-atom)).
case(no_arguments, compound_name_arguments(f(), N, As), true(N-As == f-[])).
case(arg_enumerates, arg(N, f(a, b), X), all(N-X, [1-a, 2-b])).
case(nonground, nonground(f(a, X, _), V), true(V == X)).
case(most_general, (is_most_general_term(f(_, _)), \+ is_most_general_term(f(X, X)), \+ is_most_general_term(f(a))),
     true).
case(type_tests, (blob(a, text), is_callable(m:g), \+ is_callable(1), \+ is_dict(a)), true).
case(unifiable, unifiable(f(X, b), f(a, b), L), true(L == [X = a])).
case(standard_order, msort([f(a), "s", a, 1, 1.0, 0.5], L), true(L == [0.5, 1.0, 1, "s", a, f(a)])).
case(sort_by_key, sort(1, @<, [f(2, a), f(1, b), f(2, c)], L), true(L == [f(1, b), f(2, a)])).
case(sort_is_stable, sort(1, @>=, [f(2, a), f(1, b), f(2, c)], L), true(L == [f(2, a), f(2, c), f(1, b)])).
case(long_sorts_agree_with_comparing, (set_random(seed(1)), between(1, 120, Round), random_rows(Round, Rows),
      pairs_keys(Rows, Keys), predsort(by_key_then_place, Rows, Expected), predsort(compare, Keys, Set),
      \+ (keysort(Rows, Expected), sort(Keys, Set), sort(0, @>, Keys, Down), reverse(Down, Set))), fail).
case(sort_bad_order, sort(0, up, [], _), error(domain_error(order, up))).
case(rational, rational(-2r4, N, D), true(N/D == -1/2)).
case(divmod, divmod(-7, 2, Q, R), true(Q-R == -4-1)).
case(root, nth_integer_root_and_remainder(3, -30, Root, R), true([Root, R] == [-3, -3])).
case(float_class, (member(E, [0.0, 1.0, 1.0e-320, inf, nan]), F is E, float_class(F, C)),
     all(C, [zero, normal, subnormal, infinite, nan])).
case(bounded_number, (bounded_number(L, H, 3), bounded_number(Below, _, 1.0)),
     true(L-H-Below == 2-4-0.9999999999999999)).
case(functions, (current_arithmetic_function(sin(_)), \+ current_arithmetic_function(sin(_, _))), true).
case(seed, (set_random(seed(7)), A is random(1 << 40), set_random(seed(7)), B is random(1 << 40)), true(A == B)).
case(random_state, (random_property(state(S)), A is random_float, set_random(state(S)), B is random_float),
     true(A == B)).
case(atomic_concat, (atomic_concat(a, 1, X), atom_prefix(X, a)), true(X == a1)).

case(variant_sees_attributes,
     (put_attr(X, tag, 1), put_attr(Y, tag, 1), put_attr(Z, tag, 2), X =@= Y, X \=@= Z, X \=@= _), true).
case(subsumes_runs_hooks, (dif(X, a), \+ subsumes_term(X, a), subsumes_term(X, b)), true(var(X))).
case(copy_some_without_attributes,
     (put_attr(X, tag, 1), copy_term_nat([X], f(X, Y), [N], C)), true((C == f(N, Y), \+ attvar(N)))).

% Rows Key-Place, whose keys are integers of some range or tuples of them, in some rounds with one stranger.
random_rows(Round, Rows) :-
    random_member(Range, [1, 2, 3, 300, 70000, 2305843009213693951]),
    random_member(Shape, [_, f(_), _-_, [_|_], r(_, _, _), w(0, 0, 0, 0, 0, 0, 0, _, _, _)]),
    Size is random(600),
    findall(Shape-Place, (between(1, Size, Place), term_variables(Shape, Holes), maplist(random_around_zero(Range), Holes)), Plain),
    random_member(Stranger, [a, 0.5, f(a), g(0), 0-x, [], r(0, 0, 100000000000000000000)]),
    ( Round mod 3 =:= 0 -> random_permutation([Stranger-0|Plain], Mixed), pairs_keys(Mixed, Keys), findall(K-P, nth1(P, Keys, K), Rows)
    ; Rows = Plain
    ).
random_around_zero(Range, N) :- N is random(Range) - Range // 2.
by_key_then_place(Order, A, B) :- compare(Order, A, B).
