% library(rbtrees).

:- use_module(library(rbtrees)).

abc(T) :- list_to_rbtree([b-2, c-3, a-1], T).
push(X, L, [X|L]).

% Adds or removes a scattered key, in both the tree and an ordered set, and checks that they still agree.
toggle(I, T0-Set0, T-Set) :-
    K is I * I * I mod 1009 mod 61,
    (   rb_delete(T0, K, T) -> ord_selectchk(K, Set0, Set)
    ;   rb_insert(T0, K, I, T), ord_add_element(Set0, K, Set)
    ),
    is_rbtree(T),
    rb_keys(T, Set).

drain(Delete, T0, Keys) :-
    ( call(Delete, T0, K, _, T) -> is_rbtree(T), Keys = [K|Ks], drain(Delete, T, Ks) ; Keys = [] ).

numbers(N, Keys, T) :- numlist(1, N, Keys), pairs_keys(Pairs, Keys), ord_list_to_rbtree(Pairs, T).

case(new, (rb_new(T), rb_empty(T), rb_size(T, N)), true(N == 0)).
case(not_empty, (abc(T), rb_empty(T)), fail).
case(is_not_rbtree, (member(T, [_, foo]), is_rbtree(T)), fail).
case(lookup, (abc(T), rb_lookup(c, V, T)), true(V == 3)).
case(lookup_missing, (abc(T), rb_lookup(z, _, T)), fail).
case(in, (abc(T), rb_in(K, V, T)), all(K-V, [a-1, b-2, c-3])).
case(min, (abc(T), rb_min(T, K, V)), true(K-V == a-1)).
case(max, (abc(T), rb_max(T, K, V)), true(K-V == c-3)).
case(next, (numbers(7, _, T), between(0, 8, K), rb_next(T, K, N, _)), all(N, [2, 3, 4, 5, 6, 7])).
case(previous, (numbers(7, _, T), between(0, 8, K), rb_previous(T, K, P, _)), all(P, [1, 2, 3, 4, 5, 6])).
case(insert_replaces, (abc(T), rb_insert(T, b, x, U), rb_visit(U, L)), true(L == [a-1, b-x, c-3])).
case(insert_new, (abc(T), rb_insert_new(T, d, 4, U), rb_size(U, N)), true(N == 4)).
case(insert_new_present, (abc(T), rb_insert_new(T, a, 4, _)), fail).
case(update_4, (abc(T), rb_update(T, a, x, U), rb_lookup(a, V, U)), true(V == x)).
case(update_5, (abc(T), rb_update(T, c, Old, x, U), rb_lookup(c, V, U)), true(Old-V == 3-x)).
case(update_missing, (abc(T), rb_update(T, z, x, _)), fail).
case(apply, (abc(T), rb_apply(T, b, succ, U), rb_lookup(b, V, U)), true(V == 3)).
case(delete, (abc(T), rb_delete(T, b, V, U), rb_keys(U, L)), true(V-L == 2-[a, c])).
case(delete_missing, (abc(T), rb_delete(T, z, _)), fail).
case(del_min, (numbers(40, Keys, T), drain(rb_del_min, T, L)), true(L == Keys)).
case(del_max, (numbers(40, Keys, T), drain(rb_del_max, T, L)), true(reverse(L, Keys))).
case(map_2, (abc(T), rb_map(T, integer), \+ rb_map(T, <(1))), true).
case(map_3, (abc(T), rb_map(T, succ, U), rb_visit(U, L)), true(L == [a-2, b-3, c-4])).
case(partial_map, (abc(T), rb_partial_map(T, [a, c], succ, U), rb_visit(U, L)), true(L == [a-2, b-2, c-4])).
case(fold, (abc(T), rb_fold(push, T, [], L)), true(L == [c-3, b-2, a-1])).
case(clone, (abc(T), rb_clone(T, U, L), rb_lookup(b, x, U)), all(L, [[a-_, b-x, c-_]])).
case(built_balanced, forall(between(1, 40, N), (numbers(N, _, T), is_rbtree(T))), true).
case(stays_balanced, (numlist(1, 1500, Is), rb_new(E), foldl(toggle, Is, E-[], _)), true).
