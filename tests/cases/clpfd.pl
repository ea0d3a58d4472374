% library(clpfd): what propagates, what answers show, and the errors. clpfd_random.pl checks the solutions.
% Needs: CONSTRAINTS

:- use_module(library(clpfd)).

domains(Xs, Domains) :- maplist(fd_dom, Xs, Domains).

% The goals that remain on Xs, once those are bound to Names.
residue(Xs, Names, Goals) :- copy_term(Xs, Names, Qualified), maplist([clpfd:Goal, Goal]>>true, Qualified, Goals).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

% In a clause, these are compiled as arithmetic with a fallback.
successor(X, Y) :- Y #= X + 1.
quotient(X, Y, Z) :- T #= X // (Y - 1), Z = T.
twice(X, Z) :- ( X #> 0 -> 2 * X #= T ; T #= 0 ), Z = f(T).
even(X) :- X mod 2 #= 0, _ #= X.

% Domains
case(union_is_normalised, (X in 7..9 \/ 1..3 \/ 4 \/ 6..5, fd_dom(X, D)), true(D == 1..4 \/ 7..9)).
case(hole_in_a_narrow_domain, (X in -2..2, X #\= 0, X #\= -2, fd_dom(X, D)), true(D == -1 \/ 1..2)).
case(holes_in_a_wide_domain,
     (X in 0..1000, X #\= 500, X #\= 7, X #\= 501, fd_dom(X, D), fd_size(X, S)),
     true(D-S == (0..6 \/ 8..499 \/ 502..1000)-998)).
case(wide_domain_becomes_narrow,
     (X in 0..1000, X #\= 500, X #> 497, X #< 504, X #\= 502, fd_dom(X, D)), true(D == 498..499 \/ 501 \/ 503)).
case(bounds_skip_holes, (X in 1 \/ 100..200 \/ 900, X #> 1, X #< 900, fd_dom(X, D)), true(D == 100..200)).
case(open_domain, (X #\= 0, fd_dom(X, D), fd_size(X, S)), true(D-S == (inf.. -1 \/ 1..sup)-sup)).
case(huge_domain, (X #>= 2^80, X #=< 2^80 + 2, X #\= 2^80 + 1, label([X]), Y is X - 2^80), all(Y, [0, 2])).
case(reflection_does_not_constrain, (fd_inf(X, I), fd_sup(X, S), \+ fd_var(X)), true(I-S == inf-sup)).
case(reflection_on_an_integer, (fd_dom(3, D), fd_size(3, S)), true(D-S == (3..3)-1)).
case(degree, (X #< Y, X #\= Z, X #\= Y, Z = 1, fd_degree(X, D)), true(D == 2)).

% Arithmetic
case(ground, X #= 7 // 2 + -7 div 2 * (5 mod -3) - abs(-2) + (6 /\ 3), true(X == 7)).
case(ground_bits, X #= (3 << 4 \/ 5) xor (-9 >> 1) + msb(2^10) + min(1, -(2)), true(X =:= (3 << 4 \/ 5) xor -5 + 8)).
case(ground_power_beyond_a_word, (X #= 3^50, Y #= 5 << 60), true((X =:= 3^50, Y =:= 5 * 2^60))).
case(ground_beyond_a_word, X #= 1152921504606846975 * 4 + 4, true(X =:= 2^62)).
case(sum_beyond_a_word,
     ([X, Y] ins 0..1152921504606846975, Z #= 9 * X + 9 * Y, fd_sup(Z, S)), true(S =:= 18 * (2^60 - 1))).
case(no_value, (_ #= 1 mod 0 ; _ #= 2 ^ -1 ; _ #= msb(0)), fail).
case(common_factor, 2 * _ + 4 * _ #= 7, fail).
case(repeated_variable, X + X + X #= 12 - X, true(X == 3)).
case(equal_variables_unify, X + 0 #= Y, true(X == Y)).
case(offset_keeps_holes,
     (X in 1..2 \/ 8, Y #= X + 2, Z #= 100 - X, domains([Y, Z], Ds)), true(Ds == [3..4 \/ 10, 92 \/ 98..99])).
case(distance, (X in 1..9, abs(X - 5) #> 2, fd_dom(X, D)), true(D == 1..2 \/ 8..9)).
case(forbidden_distance, (X in 1..5, abs(X - Y) #\= 1, Y = 3, fd_dom(X, D)), true(D == 1 \/ 3 \/ 5)).
case(factors, (X * _ #= 12, fd_dom(X, D)), true(D == -12.. -1 \/ 1..12)).
case(square_roots, (X * X #= 49, fd_dom(X, D)), true(D == -7 \/ 7)).
case(large_cube_root, X ^ 3 #= -(10^60), true(X =:= -(10^20))).
case(large_logarithm, 3 ^ X #= 3 ^ 200, true(X == 200)).
case(dividend, (X // 10 #= 4, Y div 10 #= -4, domains([X, Y], Ds)), true(Ds == [40..49, -40.. -31])).
case(dividend_is_the_divisor, (X in -80 \/ 81, Z in -39 \/ -1, Z #= X div X), fail).
case(residue_moves_bounds, (X in 0..100, X mod 7 #= 3, fd_dom(X, D)), true(D == 3..94)).
case(maximum, (X in 0..3, max(X, Y) #= 5), true(Y == 5)).
case(factorial_backwards, factorial(N, 720), all(N, [6])).
case(long_expression, (numlist(1, 5000, Ns), foldl([N, E, E + N]>>true, Ns, X, Sum), Sum #= 0), true(X == -12502500)).
case(compiled_forwards, (successor(1, A), successor(1, 2), \+ successor(1, 3)), true(A == 2)).
case(compiled_backwards, successor(X, 5), true(X == 4)).
case(compiled_with_expressions, (successor(2 * 3, X + X + 1), successor(1, 1 + 1)), true(X == 3)).
case(compiled_result_is_constrained, (Y #< Z, successor(1, Y), fd_inf(Z, I)), true(I == 3)).
case(compiled_division, (quotient(7, 3, Z), quotient(7, Y, W), Y = 8, \+ quotient(7, 1, _)), true(Z-W == 3-1)).
case(compiled_in_branches, (twice(2, A), twice(0, B), twice(X, C), X = 4), true([A, B, C] == [f(4), f(0), f(8)])).
case(compiled_test, (even(4), \+ even(3), X in 1..3, even(X)), true(X == 2)).
case(compiled_float, successor(1.0, _), error(domain_error(clpfd_expression, 1.0))).
case(compiled_atom, successor(1, a), error(domain_error(clpfd_expression, a))).

% Reification
case(truth_from_a_hole, (X in 1 \/ 3, B #<==> X #= 2), true(B == 0)).
case(falsehood_is_enforced, (X in 0..9, B #<==> X #< 7, B = 0, fd_dom(X, D)), true(D == 7..9)).
case(alternatives_make_a_domain, (X #= 1 #\/ X #= 5 #\/ X in 8..9, fd_dom(X, D)), true(D == 1 \/ 5 \/ 8..9)).
case(no_value_is_false, (Y in -1..1, #\ 1 // Y #= Y, label([Y])), all(Y, [0])).
case(zcompare_waits, (zcompare(O, X, 5), var(O), X #> 5), true(O == (>))).
case(zcompare_residue, (zcompare(O, X, Y), copy_term([O, X, Y], [P, A, B], Gs)), true(Gs == [clpfd:zcompare(P, A, B)])).
case(zcompare_aliased, (zcompare(O, X, Y), X = Y), true(O == (=))).
case(zcompare_shared_order, (zcompare(O, X, 1), zcompare(P, Y, 2), O = P, X = 1), true(Y == 2)).
case(zcompare_not_an_order, (zcompare(O, _, _), O = up), fail).
case(zcompare_enforces, (zcompare(O, X, 5), O = (=)), true(X == 5)).

% Global constraints
case(hall_set, ([X, Y] ins 1 \/ 3, all_distinct([X, Y, Z]), fd_dom(Z, D)), true(D == inf..0 \/ 2 \/ 4..sup)).
case(all_different_is_weaker, ([X, Y, Z] ins 1..2, all_different([X, Y, Z])), true(var(X))).
case(element, (element(I, [10, X, 300], V), X in 4..5, V #\= 10, domains([I, V], Ds)), true(Ds == [2..3, 4..5 \/ 300])).
case(table, (tuples_in([[X, Y]], [[1, 2], [1, 4], [2, 3]]), Y #\= 3, fd_dom(Y, D)), true(X-D == 1-(2 \/ 4))).
case(circuits, (length(L, 5), circuit(L), aggregate_all(count, label(L), N)), true(N == 24)).
case(cumulative_pushes,
     (S in 0..9, cumulative([task(1, 3, _, 2, a), task(S, 2, _, 1, b)], [limit(2)]), fd_inf(S, I)), true(I == 4)).
case(assignment_cost,
     (global_cardinality([X, Y], [1-1, 2-1], [cost(C, [[1, 2], [3, 5]])]), label([X, Y])), all(C, [6, 5])).
case(automaton_counts,
     (automaton([3-1, 4-0, 5-1], W-_, [1, 0, 1],
                [source(s), sink(s)], [arc(s, 0, s), arc(s, 1, s, [C + W])], [C], [0], F)),
     true(F == [8])).
case(transpose, transpose([[a, b], [c, d], [e, f]], T), true(T == [[a, c, e], [b, d, f]])).
case(transpose_ragged, transpose([[a], [b, c]], _), fail).

% Labelling
case(step_chooses_again, (X in 0..2, Y in 1..2, labeling([min], [Y, X])), all(X/Y, [0/1, 0/2, 1/1, 2/1, 1/2, 2/2])).
case(enum_does_not, (X in 0..2, Y in 1..2, labeling([min, enum], [Y, X])), all(X/Y, [0/1, 0/2, 1/1, 1/2, 2/1, 2/2])).
case(most_constrained, ([X, Y] ins 0..1, Y #\= _ + _, labeling([ffc], [X, Y])), all(X/Y, [0/0, 1/0, 0/1, 1/1])).
case(bisect_down, (X in -2..1, labeling([bisect, down], [X])), all(X, [1, 0, -1, -2])).
case(two_objectives, ([X, Y] ins 0..1, labeling([max(X + Y), min(X)], [X, Y])), all(X/Y, [1/1, 0/1, 1/0, 0/0])).
case(no_optimum, ([X, Y, Z] ins 0..1, all_different([X, Y, Z]), labeling([min(X)], [X, Y, Z])), fail).

% Answers
case(domain_shown, (X #> 3, X #< 10, residue([X], [x], Gs)), true(Gs == [x in 4..9])).
case(sum_shown_once, (Z #= X + Y, residue([X, Y, Z], [x, y, z], Gs)), true(Gs == [x + y #= z])).
case(entailed_not_shown, (X #< Y, X #\= Z, Y = 5, Z = 9, residue([X], [x], Gs)), true(Gs == [x in inf..4])).
case(reified_shown, (B #<==> X #= 3, residue([B, X], [b, x], Gs)), true(Gs == [b in 0..1, x #= 3 #<==> b])).
case(showing_changes_nothing, (X #< Y, copy_term(X, _, _), X = 1, fd_inf(Y, I)), true(I == 2)).

% With the rest of Prolog
case(aliasing_simplifies, (X + Y #= 10, X = Y), true(X == 5)).
case(aliasing_all_different, (all_different([X, _, Y]), X = Y), fail).
case(two_bindings_at_once, (X #< Y, f(X, Y) = f(2, 1)), fail).
case(alias_and_binding_at_once, (X #< Y, Z in 0..5, f(X, Y) = f(Z, 1)), true(Z == 0)).
case(dif, (X in 1..2, dif(X, 1), label([X])), all(X, [2])).
case(freeze_wakes, (freeze(X, Y = woken), X #> 0, X #< 2), true(Y == woken)).
case(takes_over_a_frozen_variable, (freeze(Y, true), X in 1..2, X = Y, label([Y])), all(Y, [1, 2])).
case(findall_copies, (findall(X-Y, (X in 1..2, Y #= 2 * X), [A-B]), label([A])), all(B, [2, 4])).
case(copy_is_independent,
     (X in 1..3, X #< Y, copy_term(X-Y, A-B), A = 3, domains([X, B], Ds)), true(Ds == [1..3, 4..sup])).
case(exception_copies, catch((X in 1..2, throw(ball(X))), ball(Y), label([Y])), all(Y, [1, 2])).
case(cut_sees_propagation, (X #< Y, ( X-Y = 2-1 -> R = yes ; R = no )), true(R == no)).
case(survives_collection, (X in 0..99, X #\= 50, Y #= X + 1, garbage_collect, Y #> 50, fd_inf(X, I)), true(I == 51)).
case(open_cycle_ends, (X #> Y, Y #> X, X #> 0), true(var(X))).
case(long_propagation_finishes, ([X, Y] ins 0..100000, X #< Y, Y #< X), fail).
case(endless_propagation_is_stopped,
     call_with_time_limit(0.05, ([X, Y] ins 0..1000000000000, X #< Y, Y #< X)), throws(time_limit_exceeded)).

% Scale
counted([], 0).
counted([_|Xs], N) :- N #> 0, N #= M + 1, counted(Xs, M).

case(long_count, (length(L, 300), counted(L, N)), true(N == 300)).
case(open_bound_stops_moving,
     (length(L, 100), chain(L, #<), L = [X|_], last(L, Y), X #>= 0, X #>= 5, fd_inf(Y, I)), true(I == 99)).
case(first_bounds_reach_everywhere,
     (length(L, 100), chain(L, #<), L = [X|_], last(L, Y), X #>= 1, Y #=< 100), true(numlist(1, 100, L))).
case(far_optimum, (X in 1..1000000000000, X mod 7 #= 3, limit(2, labeling([max(X)], [X]))),
     all(X, [999999999995, 999999999988])).
case(optimum_above_its_bound,
     ([X, Y] ins 0..400, X + Y #= 400, once(labeling([min(abs(X - 350) + abs(Y - 60))], [X, Y]))), true(X == 340)).
case(divisor_takes_the_sign, 12 // X #= 3, true(X == 4)).

% Random and partial labelling
shuffled(Options, Pairs) :- findall(X-Y, (X in 1..2 \/ 7..9, Y in 0..3, labeling(Options, [X, Y])), Pairs).

case(random_orders_lose_nothing,
     (shuffled([], Plain), member(Random, [random_value(5), random_variable(5)]), member(How, [step, enum, bisect]),
      shuffled([Random, How], Pairs), \+ (Pairs \== Plain, msort(Pairs, Plain))), fail).
case(seed_fixes_the_order, (shuffled([random_value(5)], A), shuffled([random_value(5)], B)), true(A == B)).
case(upto_in, ([X, Y, Z] ins 1..3, X #< Y, labeling([upto_in(N)], [X, Y, Z])), all(X-N, [1-6, 2-3])).
case(upto_in_counts_every_solution,
     (L = [A, B, C], L ins 1..4,
      member(G, [all_different(L), all_distinct(L), tuples_in([[A, B]], [[1, 2], [2, 1]]), element(A, [B, C], 2),
                 A #= 1 #\/ B #> C, A * B #> C, A #\= B, circuit(L), serialized(L, [1, 1, 1])]),
      G, aggregate_all(sum(N), labeling([upto_in(N)], L), Sum), \+ aggregate_all(count, label(L), Sum)), fail).

% Sets
case(set_of_a_variable, (X in 1..3 \/ 5, fd_set(X, S), Y in_set S, fd_dom(Y, D)), true(D == 1..3 \/ 5)).
case(set_of_a_list, (list_to_fdset([3, 1, 2, 7], S), fdset_del_element(S, 2, T), fdset_add_element(T, 8, U),
                     fdset_to_list(U, L)), true(L == [1, 3, 7, 8])).
case(set_parts, (range_to_fdset(5..sup \/ 1..3, S), fdset_parts(S, A, B, R), fdset_interval(R, C, D)),
     true([A, B, C, D] == [1, 3, 5, sup])).
case(set_parts_need_a_gap, (fdset_interval(R, 3, 5), fdset_parts(_, 1, 2, R)), fail).
case(set_complement, (range_to_fdset(1..3 \/ 5..sup, S), fdset_complement(S, C), fdset_to_range(C, R)),
     true(R == inf..0 \/ 4)).
case(set_measures, (list_to_fdset([4, 9, 6], S), fdset_min(S, A), fdset_max(S, B), fdset_size(S, N)),
     true([A, B, N] == [4, 9, 3])).
case(set_relations, (fdset_singleton(A, 2), fdset_interval(B, 1, 3), fdset_subset(A, B), \+ fdset_eq(A, B),
                     fdset_subtract(B, A, C), fdset_disjoint(A, C), fdset_union(A, C, D)), true(D == B)).
case(empty_set, (fdset_intersection(1..2, 4..5, S), empty_fdset(S), is_fdset(S), fdset_size(S, N)), true(N == 0)).
case(not_a_set, (member(T, [_, foo, 3..1, 2 \/ 1]), is_fdset(T)), fail).

% Long sums and large numbers
case(long_sum_labelled, (length(Xs, 3000), Xs ins 0..1, sum(Xs, #=, 7), once(label(Xs)), sum_list(Xs, S)),
     true(S == 7)).
case(long_sum_narrows, (length(Xs, 3000), Xs ins 0..9, sum([5|Xs], #=<, 8), last(Xs, X), fd_sup(X, S)), true(S == 3)).
case(long_sum_bounds_its_total, (length(Xs, 300), Xs ins 1..2, sum(Xs, #=, S), fd_dom(S, D)), true(D == 300..600)).
case(long_sum_counts_once, (length(Xs, 300), sum([X|Xs], #=, 0), fd_degree(X, N)), true(N == 1)).
case(long_sum_differs,
     (length(Xs, 300), X in 299..301, sum([X|Xs], #\=, 600), maplist(=(1), Xs), fd_dom(X, D)), true(D == 299 \/ 301)).
case(nested_differences, (length(Xs, 300), Xs ins 0..1, foldl([X, E, X - E]>>true, Xs, 7, Sum), S #= Sum, fd_dom(S, D)),
     true(D == -143..157)).
case(alias_in_a_long_sum,
     (Y in 3..20, Y #< Z, length(Xs, 300), Xs ins 0..1, X in 0..9, sum([X|Xs], #=, 304), X = Y, Z = 5, sum_list(Xs, S)),
     true(Y-S == 4-300)).
case(wide_sum_rounds, (X in -9..9, Y in 0..1, 2^100 * X + Y #< -(2^101), fd_sup(X, S)), true(S == -3)).
case(wide_bounds, ([X, Y] ins 0..1000000000000000000000, 3 * X + Y #= 10^21, fd_sup(X, S)), true(S =:= 10^21 // 3)).
case(wide_holes, (X in 0..4, X #\= 2, Y #= X + 2^64, fd_size(Y, N)), true(N == 4)).

% Bad input
case(unbound_cardinality_option, global_cardinality([1], [1-_], [_]), error(instantiation_error)).
case(not_an_expression, _ #= 1.5 + _, error(domain_error(clpfd_expression, 1.5))).
case(cyclic_expression,
     (E = E + 1, catch(_ #= E, error(domain_error(What, _), _), true)), true(What == clpfd_expression)).
case(not_a_formula, _ #\/ 2, error(domain_error(clpfd_reifiable_expression, 2))).
case(not_a_domain, _ in 1..a, error(domain_error(clpfd_domain, 1..a))).
case(unbound_domain, _ in 1.._, error(instantiation_error)).
case(bound_to_a_float, (X #> 0, X = 1.0), error(type_error(integer, 1.0))).
case(not_an_integer, all_different([_, a]), error(type_error(integer, a))).
case(partial_list, [_|_] ins 1..2, error(instantiation_error)).
case(unbounded_labelling, (X #> 0, label([X])), error(instantiation_error)).
case(unknown_option, labeling([fast], []), error(domain_error(labeling_option, fast))).
case(clashing_options, labeling([up, down], []), error(domain_error(consistent_labeling_options, _))).
case(open_objective, (X in 1..2, labeling([min(_)], [X])), error(instantiation_error)).
case(unknown_relation, sum([], =, 0), error(domain_error(scalar_product_relation, =))).
