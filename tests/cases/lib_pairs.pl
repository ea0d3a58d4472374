% library(pairs).

:- use_module(library(pairs)).

case(unzip, pairs_keys_values([a-1, b-2], K, V), true(K-V == [a, b]-[1, 2])).
case(zip, pairs_keys_values(P, [a, b], [1, 2]), true(P == [a-1, b-2])).
case(keys, pairs_keys([a-1, b-2], K), true(K == [a, b])).
case(values, pairs_values([a-1, b-2], V), true(V == [1, 2])).
case(group, group_pairs_by_key([a-1, a-2, b-3, a-4], G), true(G == [a-[1, 2], b-[3], a-[4]])).
case(group_by_identity, group_pairs_by_key([X-1, Y-2], G), true(G == [X-[1], Y-[2]])).
case(transpose, transpose_pairs([c-2, b-1, a-2], T), true(T == [1-b, 2-c, 2-a])).
case(map_list, map_list_to_pairs(atom_length, [abc, d], P), true(P == [3-abc, 1-d])).
