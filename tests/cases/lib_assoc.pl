% library(assoc).

:- use_module(library(assoc)).

abc(A) :- list_to_assoc([b-2, c-3, a-1], A).

% Adds or removes a scattered key, in both the tree and an ordered set, and checks that they still agree.
toggle(I, A0-Set0, A-Set) :-
    K is I * I * I mod 1009 mod 61,
    (   del_assoc(K, A0, _, A) -> ord_selectchk(K, Set0, Set)
    ;   put_assoc(K, A0, I, A), ord_add_element(Set0, K, Set)
    ),
    is_assoc(A),
    assoc_to_keys(A, Set).

drain(Delete, A0, Keys) :-
    ( call(Delete, A0, K, _, A) -> is_assoc(A), Keys = [K|Ks], drain(Delete, A, Ks) ; Keys = [] ).

numbers(N, Keys, A) :- numlist(1, N, Keys), pairs_keys(Pairs, Keys), ord_list_to_assoc(Pairs, A).

case(empty, (empty_assoc(A), assoc_to_list(A, L)), true(L == [])).
case(is_not_assoc, (member(T, [_, foo, t(b, 1, <, t(c, 1, -, t, t), t), t(a, 1, <, t, t)]), is_assoc(T)), fail).
case(get, (abc(A), get_assoc(c, A, V)), true(V == 3)).
case(get_missing, (abc(A), get_assoc(z, A, _)), fail).
case(get_unbound, get_assoc(a, _, _), error(instantiation_error)).
case(get_non_tree, get_assoc(a, foo, _), error(type_error(btree, foo))).
case(get_and_replace, (abc(A), get_assoc(b, A, V, B, x), assoc_to_values(B, L)), true(V-L == 2-[1, x, 3])).
case(gen, (abc(A), gen_assoc(K, A, V)), all(K-V, [a-1, b-2, c-3])).
case(gen_given_key, (abc(A), gen_assoc(b, A, V)), all(V, [2])).
case(put_replaces, (abc(A), put_assoc(a, A, x, B), assoc_to_list(B, L)), true(L == [a-x, b-2, c-3])).
case(put_shape, (put_assoc(a, t, 1, A), put_assoc(b, A, 2, B)), true(B == t(a, 1, >, t, t(b, 2, -, t, t)))).
case(del, (abc(A), del_assoc(b, A, V, B), assoc_to_keys(B, L)), true(V-L == 2-[a, c])).
case(del_missing, (abc(A), del_assoc(z, A, _, _)), fail).
case(min, (abc(A), min_assoc(A, K, V)), true(K-V == a-1)).
case(max, (abc(A), max_assoc(A, K, V)), true(K-V == c-3)).
case(del_min, (numbers(40, Keys, A), drain(del_min_assoc, A, L)), true(L == Keys)).
case(del_max, (numbers(40, Keys, A), drain(del_max_assoc, A, L)), true(reverse(L, Keys))).
case(map_2, (abc(A), map_assoc(write, A)), output('123')).
case(map_3, (abc(A), map_assoc(succ, A, B), assoc_to_values(B, L)), true(L == [2, 3, 4])).
case(repeated_key, list_to_assoc([a-1, a-2], _), error(domain_error(unique_key_pairs, _))).
case(unordered_keys, ord_list_to_assoc([b-1, a-2], _), error(domain_error(key_ordered_pairs, _))).
case(built_balanced, forall(between(1, 40, N), (numbers(N, _, A), is_assoc(A))), true).
case(stays_balanced, (numlist(1, 1500, Is), empty_assoc(E), foldl(toggle, Is, E-[], _)), true).
case(as_a_type, (abc(A), must_be(assoc, A), \+ is_of_type(assoc, foo)), true).
