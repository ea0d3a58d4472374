% Hash tables that are changed in place, and restored on backtracking. Keys are ground.
:- module(hashtable, [
    ht_new/1, ht_is_hashtable/1, ht_size/2, ht_put/3, ht_put/5, ht_put_new/3, ht_update/4, ht_get/3, ht_del/3,
    ht_gen/3, ht_pairs/2, ht_keys/2
]).

% A table is ht(Size, Buckets), and each argument of Buckets is a list of Key-Value.

%! ht_new(-Table)
%! ht_is_hashtable(@Term)
%! ht_size(+Table, -Size)
%  Makes an empty table, recognises a table, and counts its keys.
ht_new(ht(0, Buckets)) :- buckets(8, Buckets).
ht_is_hashtable(Term) :- subsumes_term(ht(_, _), Term).
ht_size(ht(Size, _), Size).

buckets(Count, Buckets) :- length(Lists, Count), maplist(=([]), Lists), Buckets =.. [buckets|Lists].

bucket(Buckets, Key, Index, Pairs) :-
    term_hash(Key, Hash),
    ( var(Hash) -> instantiation_error(Key) ; true ),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Pairs).

%! ht_get(+Table, +Key, -Value)
%! ht_gen(+Table, ?Key, ?Value)
%  Key has this value. ht_gen/3 enumerates the keys, in no particular order.
ht_get(ht(_, Buckets), Key, Value) :- bucket(Buckets, Key, _, Pairs), memberchk(Key-Found, Pairs), Value = Found.
ht_gen(ht(_, Buckets), Key, Value) :- arg(_, Buckets, Pairs), member(Key-Value, Pairs).

%! ht_put(+Table, +Key, ?Value)
%! ht_put(+Table, +Key, ?Value, ?IfNew, -Old)
%! ht_put_new(+Table, +Key, ?Value)
%! ht_update(+Table, +Key, ?Old, ?Value)
%  Gives Key a value. Old is the value that it had, or else IfNew. ht_put_new/3 fails if it had one, and ht_update/4
%  if it had none.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).

ht_put(Table, Key, Value, IfNew, Old) :-
    ( ht_update(Table, Key, Found, Value) -> Old = Found ; Old = IfNew, add(Table, Key, Value) ).

ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), add(Table, Key, Value).

ht_update(ht(_, Buckets), Key, Old, Value) :-
    bucket(Buckets, Key, Index, Pairs),
    selectchk(Key-Old, Pairs, Others),
    setarg(Index, Buckets, [Key-Value|Others]).

add(Table, Key, Value) :-
    Table = ht(Size, Buckets),
    insert(Buckets, Key-Value),
    Larger is Size + 1,
    setarg(1, Table, Larger),
    (   functor(Buckets, _, Size)
    ->  entries(Buckets, Pairs), Count is 4 * Size, buckets(Count, More), maplist(insert(More), Pairs),
        setarg(2, Table, More)
    ;   true
    ).

insert(Buckets, Key-Value) :- bucket(Buckets, Key, Index, Pairs), setarg(Index, Buckets, [Key-Value|Pairs]).

entries(Buckets, Pairs) :- Buckets =.. [_|Lists], append(Lists, Pairs).

%! ht_del(+Table, +Key, -Value)
%  Removes Key, or fails if it is not there.
ht_del(Table, Key, Value) :-
    Table = ht(Size, Buckets),
    bucket(Buckets, Key, Index, Pairs),
    selectchk(Key-Value, Pairs, Others),
    setarg(Index, Buckets, Others),
    Smaller is Size - 1,
    setarg(1, Table, Smaller).

%! ht_pairs(?Table, ?Pairs)
%! ht_keys(+Table, -Keys)
%  The contents in the order of the keys. ht_pairs/2 also makes a table from pairs.
ht_pairs(Table, Pairs) :-
    (   var(Table) -> must_be(list, Pairs), ht_new(Table), maplist(put_pair(Table), Pairs)
    ;   Table = ht(_, Buckets), entries(Buckets, Entries), keysort(Entries, Pairs)
    ).

ht_keys(Table, Keys) :- ht_pairs(Table, Pairs), pairs_keys(Pairs, Keys).

put_pair(Table, Key-Value) :- ht_put(Table, Key, Value).
