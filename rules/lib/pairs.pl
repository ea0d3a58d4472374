% Lists of Key-Value pairs, as keysort/2 takes them.

:- module(pairs, [
    pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2, map_list_to_pairs/3
]).

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs joins each of Keys to the one of Values in the same place.
pairs_keys_values([], [], []).
pairs_keys_values([K-V|Pairs], [K|Keys], [V|Values]) :- pairs_keys_values(Pairs, Keys, Values).

%! pairs_keys(?Pairs, ?Keys)
%  Keys has the left side of each pair.
pairs_keys([], []).
pairs_keys([K-_|Pairs], [K|Keys]) :- pairs_keys(Pairs, Keys).

%! pairs_values(?Pairs, ?Values)
%  Values has the right side of each pair.
pairs_values([], []).
pairs_values([_-V|Pairs], [V|Values]) :- pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a pair Key-Values for each run of pairs with identical keys. Sort Pairs first to get one per key.
group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Values]|Groups]) :- group(Pairs, K, Values, Groups).

group([], _, [], []).
group([K-V|Pairs], Key, Values, Groups) :-
    (   K == Key
    ->  Values = [V|Vs], group(Pairs, Key, Vs, Groups)
    ;   Values = [], Groups = [K-[V|Vs]|Later], group(Pairs, K, Vs, Later)
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Transposed has Value-Key for each Key-Value, sorted by keysort/2.
transpose_pairs(Pairs, Transposed) :- swapped(Pairs, Swapped), keysort(Swapped, Transposed).

swapped([], []).
swapped([K-V|Pairs], [V-K|Swapped]) :- swapped(Pairs, Swapped).

%! map_list_to_pairs(:KeyOf, +List, -Pairs)
%  Pairs has Key-X for each X in List, where call(KeyOf, X, Key).
map_list_to_pairs(KeyOf, List, Pairs) :- keyed(List, KeyOf, Pairs).

keyed([], _, []).
keyed([X|Xs], KeyOf, [Key-X|Pairs]) :- call(KeyOf, X, Key), keyed(Xs, KeyOf, Pairs).
