% The recorded database, flag/3 and tries.

case(order, (recordz(k, 2), recorda(k, 1), recordz(k, 3), recorded(k, X)), all(X, [1, 2, 3])).
case(copies, (recorda(c, f(X, X, _)), recorded(c, T)), all(T, [f(A, A, _)])).
case(erase, (recordz(e, 1, R), recordz(e, 2), erase(R), recorded(e, X)), all(X, [2])).
case(erase_while_reading, (forall(recorded(k, _, R), erase(R)), recorded(k, _)), fail).
case(by_reference, (recorda(r, v, R), recorded(K, V, R), instance(R, I)), true(K-V-I == r-v-v)).
case(compound_key, (recordz(f(1), a), recorded(f(2), X)), all(X, [a])).
case(current_key, (recordz(7, a), recordz(7, b), current_key(K), K == 7), true).
case(unbound_key, recorda(_, a), error(instantiation_error)).
case(float_key, recorda(1.5, a), error(type_error(key, 1.5))).
case(flag_counts, (flag(n, A, A + 1), flag(n, B, B * 5), get_flag(n, C)), true([A, B, C] == [0, 1, 5])).
case(flag_survives, ((set_flag(s, on), fail ; true), flag(s, X, X), current_flag(s)), true(X == on)).
case(flag_value, set_flag(s, f(x)), error(type_error(_, f(x)))).
case(trie_variants, (trie_new(T), trie_insert(T, f(_), 1), trie_lookup(T, f(_), V), \+ trie_lookup(T, f(a), _)),
     true(V == 1)).
case(trie_twice, (trie_new(T), trie_insert(T, a), trie_insert(T, a)), fail).
case(trie_other_value, (trie_new(T), trie_insert(T, a, 1), trie_insert(T, a, 2)), error(permission_error(_, _, a))).
case(trie_update, (trie_new(T), trie_update(T, a, 1), trie_update(T, a, 2), trie_gen(T, K, V)), all(K-V, [a-2])).
case(trie_delete, (trie_new(T), trie_insert(T, a, 1), trie_delete(T, a, 1), trie_gen(T, _)), fail).
case(trie_destroy, (trie_new(T), is_trie(T), trie_destroy(T), \+ is_trie(T)), true).
case(not_a_trie, trie_insert(a, b), error(type_error(trie, a))).
case(keeps_attributes, (dif(X, a), recordz(guarded, X), recorded(guarded, Y), \+ Y = a, Y = b), true).
