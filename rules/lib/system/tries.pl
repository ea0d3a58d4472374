% Maps from terms to values that survive backtracking. Two keys are the same if they are variants.

:- module('$tries', [
    trie_new/1, is_trie/1, trie_destroy/1, trie_insert/2, trie_insert/3, trie_update/3, trie_lookup/3, trie_delete/3,
    trie_gen/2, trie_gen/3
]).

:- dynamic trie/1, entry/4.             % entry(Hash, Id, Key, Value)

%! trie_new(-Trie)
%! is_trie(@Term)
%! trie_destroy(+Trie)
%  Makes, recognises and frees a trie. One that is not freed lasts as long as the engine.
trie_new('$trie'(Id)) :- flag('$tries', Id, Id + 1), assertz(trie(Id)).
is_trie(Term) :- ground(Term), Term = '$trie'(Id), trie(Id).
trie_destroy(Trie) :- id(Trie, Id), retractall(entry(_, Id, _, _)), retractall(trie(Id)).

id(Trie, Id) :- ( is_trie(Trie) -> arg(1, Trie, Id) ; must_be(nonvar, Trie), type_error(trie, Trie) ).

%! trie_insert(+Trie, +Key)
%! trie_insert(+Trie, +Key, +Value)
%! trie_update(+Trie, +Key, +Value)
%  Adds a key. If it is there, trie_update/3 replaces its value, while trie_insert/3 fails, or raises an error if the
%  value is another.
trie_insert(Trie, Key) :- trie_insert(Trie, Key, []).

trie_insert(Trie, Key, Value) :-
    (   trie_lookup(Trie, Key, Old)
    ->  Old \=@= Value, permission_error(modify, trie_key, Key)
    ;   add(Trie, Key, Value)
    ).

trie_update(Trie, Key, Value) :- ignore(trie_delete(Trie, Key, _)), add(Trie, Key, Value).

add('$trie'(Id), Key, Value) :- variant_hash(Key, Hash), assertz(entry(Hash, Id, Key, Value)).

%! trie_lookup(+Trie, +Key, -Value)
%! trie_delete(+Trie, +Key, ?Value)
%  Finds, or finds and removes, a variant of Key.
trie_lookup(Trie, Key, Value) :- find(Trie, Key, Value, _).
trie_delete(Trie, Key, Value) :- find(Trie, Key, Value, Reference), erase(Reference).

find(Trie, Key, Value, Reference) :-
    id(Trie, Id),
    variant_hash(Key, Hash),
    once(( clause(entry(Hash, Id, Stored, Found), true, Reference), Stored =@= Key )),
    Value = Found.

%! trie_gen(+Trie, ?Key)
%! trie_gen(+Trie, ?Key, ?Value)
%  Enumerates the keys that unify with Key.
trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).
trie_gen(Trie, Key, Value) :- id(Trie, Id), entry(_, Id, Key, Value).
