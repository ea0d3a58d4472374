% library(heaps).

:- use_module(library(heaps)).

abc(H) :- list_to_heap([2-b, 3-c, 1-a], H).

case(empty, (empty_heap(H), get_from_heap(H, _, _, _)), fail).
case(singleton, (singleton_heap(H, 1, a), heap_to_list(H, L)), true(L == [1-a])).
case(is_heap, (abc(H), is_heap(H), empty_heap(E), is_heap(E)), true).
case(is_not_heap, (member(H, [_, foo, heap(t(a, 2, [t(b, 1, [])]), 2)]), is_heap(H)), fail).
case(add, (abc(H), add_to_heap(H, 0, z, G), heap_size(G, N), min_of_heap(G, P, K)), true(N-P-K == 4-0-z)).
case(get, (abc(H), get_from_heap(H, P, K, G), heap_to_list(G, L)), true([P-K|L] == [1-a, 2-b, 3-c])).
case(two_least, (abc(H), min_of_heap(H, P, K, Q, L)), true([P-K, Q-L] == [1-a, 2-b])).
case(two_least_of_one, (singleton_heap(H, 1, a), min_of_heap(H, _, _, _, _)), fail).
case(delete, (abc(H), delete_from_heap(H, P, b, G), heap_to_list(G, L)), true(P-L == 2-[1-a, 3-c])).
case(delete_missing, (abc(H), delete_from_heap(H, _, z, _)), fail).
case(merge, (abc(H), singleton_heap(G, 2.5, x), merge_heaps(H, G, M), heap_to_list(M, L)),
     true(L == [1-a, 2-b, 2.5-x, 3-c])).
case(merge_empty, (abc(H), empty_heap(E), merge_heaps(H, E, A), merge_heaps(E, H, B)), true(A-B == H-H)).
case(ties, (list_to_heap([1-a, 1-b, 1-c, 0-d, 1-e], H), heap_to_list(H, L)), true(L == [0-d, 1-c, 1-b, 1-a, 1-e])).
case(sorts,
     (findall(P-P, (between(1, 500, I), P is I * I mod 101), Ps), list_to_heap(Ps, H), heap_to_list(H, L)),
     true(msort(Ps, L))).
