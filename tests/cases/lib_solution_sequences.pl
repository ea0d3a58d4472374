% library(solution_sequences).

:- use_module(library(solution_sequences)).

case(distinct, distinct(member(X, [b, a, b, 1, 1.0])), all(X, [b, a, 1, 1.0])).
case(distinct_witness, distinct(K, member(K-V, [a-1, b-2, a-3])), all(V, [1, 2])).
case(distinct_variants, distinct(X, member(X, [f(_, _), f(A, A), f(_, _)])), all(X, [f(_, _), f(B, B)])).
case(reduced, reduced(member(X, [a, b, a])), all(X, [a, b])).
case(reduced_forgets, reduced(X, member(X, [a, b, c, d, a, a]), [size_limit(2)]), all(X, [a, b, c, d, a])).
case(limit, limit(2, between(1, inf, X)), all(X, [1, 2])).
case(limit_short, limit(5, member(X, [a])), all(X, [a])).
case(limit_zero, limit(0, true), fail).
case(limit_infinite, limit(infinite, member(X, [a, b])), all(X, [a, b])).
case(limit_stops_at_once, forall(limit(1, (write(a) ; write(b))), true), output(a)).
case(offset, offset(2, between(1, 4, X)), all(X, [3, 4])).
case(offset_negative, offset(-1, true), error(domain_error(not_less_than_zero, -1))).
case(call_nth_counts, call_nth(member(X, [a, b]), N), all(X-N, [a-1, b-2])).
case(call_nth_picks, call_nth(between(5, inf, X), 3), true(X == 7)).
case(call_nth_zero, call_nth(true, 0), error(domain_error(not_less_than_one, 0))).
case(call_nth_bad, call_nth(true, a), error(type_error(integer, a))).
case(order_by_is_stable, order_by([desc(K)], member(K-V, [1-c, 2-b, 1-a])), all(V, [b, c, a])).
case(order_by_two_keys, order_by([asc(K), desc(V)], member(K-V, [2-z, 1-a, 1-b])), all(V, [b, a, z])).
case(order_by_bad_key, order_by([foo], true), error(domain_error(order_specifier, foo))).
case(order_by_no_keys, order_by([], true), error(domain_error(non_empty_list, []))).
case(group_by, group_by(K, V, member(K-V-_, [b-1-p, a-2-q, b-3-r]), L), all(K-L, [a-[2], b-[1, 3]])).
