% library(hashtable).

:- use_module(library(hashtable)).

case(put, (ht_new(T), ht_is_hashtable(T), ht_put(T, a, 1), ht_put(T, a, 2), ht_get(T, a, V), ht_size(T, N)),
     true(V-N == 2-1)).
case(grows, (numlist(1, 40, Ks), pairs_keys_values(Ps, Ks, Ks), ht_pairs(T, Ps), ht_keys(T, Found)), true(Found == Ks)).
case(undone, (ht_new(T), (ht_put(T, a, 1), fail ; ht_size(T, N))), true(N == 0)).
case(put_new, (ht_pairs(T, [a-1]), ht_put_new(T, b, 2), \+ ht_put_new(T, a, 3), ht_pairs(T, Ps)),
     true(Ps == [a-1, b-2])).
case(old_value, (ht_new(T), ht_put(T, a, 1, none, A), ht_update(T, a, B, 2), ht_gen(T, a, C)), true(A-B-C == none-1-2)).
case(delete, (ht_pairs(T, [a-1]), ht_del(T, a, V), \+ ht_del(T, a, _), ht_size(T, N)), true(V-N == 1-0)).
case(unbound_key, (ht_new(T), ht_put(T, _, 1)), error(instantiation_error)).
