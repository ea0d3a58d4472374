% library(lists).

:- use_module(library(lists)).

shorter(A, B) :- atom_length(A, M), atom_length(B, N), M =< N.

case(member, member(X, [a, b, a]), all(X, [a, b, a])).
case(member_last_is_det, call_cleanup(member(X, [a, b]), Det = true), all(X-Det, [a-_, b-true])).
case(memberchk, lists:memberchk(X, [a, b]), all(X, [a])).
case(append, append(X, Y, [1]), all(X-Y, [[]-[1], [1]-[]])).
case(append_lists, append([[1], [], [2, 3]], L), true(L == [1, 2, 3])).
case(append_lists_splits, append([X, Y], [1]), all(X-Y, [[]-[1], [1]-[]])).
case(append_lists_unbound, append(_, _), error(instantiation_error)).
case(prefix, prefix(P, [a, b]), all(P, [[], [a], [a, b]])).
case(select, select(X, [a, b], R), all(X-R, [a-[b], b-[a]])).
case(select_inserts, select(x, L, [a]), all(L, [[x, a], [a, x]])).
case(select_replaces, select(a, [a, b, a], z, L), all(L, [[z, b, a], [a, b, z]])).
case(selectchk, selectchk(a, [b, a, a], L), true(L == [b, a])).
case(selectchk_missing, selectchk(z, [a], _), fail).
case(selectchk_replaces, selectchk(a, [b, a, a], z, L), true(L == [b, z, a])).
case(nextto, nextto(X, Y, [1, 2, 3]), all(X-Y, [1-2, 2-3])).
case(delete, delete([f(1), g, f(2)], f(X), L), true((var(X), L == [g]))).
case(nth0_each, (numlist(0, 9, L), between(0, 10, I), nth0(I, L, X)), all(X, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])).
case(nth0_enumerates, nth0(I, [a, b, a], a), all(I, [0, 2])).
case(nth0_extends, nth0(5, L, x), all(L, [[_, _, _, _, _, x|_]])).
case(nth0_negative, nth0(-1, [a], _), fail).
case(nth1, nth1(2, [a, b], X), true(X == b)).
case(nth1_zero, nth1(0, [a], _), fail).
case(nth1_bad_index, nth1(a, [a], _), error(type_error(integer, a))).
case(nth0_removes, nth0(I, [a, b], X, R), all(I-X-R, [0-a-[b], 1-b-[a]])).
case(nth0_inserts, nth0(1, L, x, [a, b]), true(L == [a, x, b])).
case(nth0_rest_negative, nth0(-1, [a], _, _), error(type_error(nonneg, -1))).
case(nth1_removes, nth1(3, [a, b, c], X, R), true(X-R == c-[a, b])).
case(nth1_inserts_anywhere, nth1(I, L, x, [a]), all(I-L, [1-[x, a], 2-[a, x]])).
case(last, last([1, 2, 3], X), true(X == 3)).
case(same_length, same_length(L, [a, b]), all(L, [[_, _]])).
case(proper_length, proper_length([a, b], N), true(N == 2)).
case(proper_length_partial, proper_length([a|_], _), fail).
case(reverse, reverse([1, 2, 3], R), true(R == [3, 2, 1])).
case(reverse_backwards, reverse(L, [1, 2]), all(L, [[2, 1]])).
case(permutation, permutation([1, 2, 3], [2|P]), all(P, [[1, 3], [3, 1]])).
case(permutation_partial, permutation([a|T], [b, a]), all(T, [[b]])).
case(permutation_non_list, permutation(foo, _), error(type_error(list, foo))).
case(flatten, flatten([a, [[], [X|b]]], L), true(L == [a, X, b])).
case(flatten_is_steadfast, flatten([[a]], [[a]]), fail).
case(clumped, clumped([a, a, X, a], L), true(L == [a-2, X-1, a-1])).
case(numlist, numlist(-1, 1, L), true(L == [-1, 0, 1])).
case(numlist_backwards, numlist(3, 2, _), fail).
case(numlist_bad_bound, numlist(a, 2, _), error(type_error(integer, a))).
case(sum_list, sum_list([1, 2.5], S), true(S == 3.5)).
case(max_list, max_list([1, 3, 2], M), true(M == 3)).
case(min_list, min_list([2, 1, 3], M), true(M == 1)).
case(min_list_empty, min_list([], _), fail).
case(max_member, max_member(M, [1, f(x), a]), true(M == f(x))).
case(min_member, min_member(M, [b, 2, a]), true(M == 2)).
case(max_member_by, max_member(shorter, M, [z, abc, xyz]), true(M == abc)).
case(min_member_by, min_member(shorter, M, [abc, z, a]), true(M == z)).
case(is_set, is_set([a, _, _]), true).
case(is_set_refuses, (member(L, [[a, a], [a|_], foo]), is_set(L)), fail).
case(list_to_set, list_to_set([b, X, 1, b, X, 1.0], L), true(L == [b, X, 1, 1.0])).
case(list_to_set_partial, list_to_set([a|_], _), error(instantiation_error)).
case(intersection, intersection([a, b, c], [c, a], L), true(L == [a, c])).
case(union, union([a, b], [c, a], L), true(L == [b, c, a])).
case(subtract, subtract([a, b, a, c], [c], L), true(L == [a, b, a])).
case(subset, subset([b, a], [a, b, c]), true).
case(subset_missing, subset([d], [a]), fail).
case(nth_far, (numlist(1, 40, Ns), findall(X, (member(N, Ns), nth1(N, Ns, X)), Xs)), true(Xs == Ns)).
case(nth_far_beyond, (numlist(1, 40, Ns), nth1(41, Ns, _)), fail).
case(nth_far_extends, (numlist(1, 9, Ns), append(Ns, T, L), nth0(11, L, x)), all(T, [[_, _, x|_]])).
case(nth_far_round_a_cycle, (L = [a, b, c|L], nth0(1000, L, X)), true(X == b)).
case(nth_endless, (L = [a|L], call_with_time_limit(0.02, nth0(100000000000000000000, L, _))),
     throws(time_limit_exceeded)).
