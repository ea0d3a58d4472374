% Maps from terms to values that survive backtracking. Two keys are the same if they are variants.

:- module('$tries', [
    trie_new/1, is_trie/1, trie_destroy/1, trie_insert/2, trie_insert/3, trie_update/3, trie_lookup/3, trie_delete/3,
    trie_gen/2, trie_gen/3
]).

:- dynamic trie/1, entry/4.             % entry(Hash, Trie, Key, Value)

%! trie_new(-Trie)
%! is_trie(@Term)
%! trie_destroy(+Trie)
%  Makes, recognises and frees a trie. One that is not freed lasts as long as the engine.
trie_new(Trie) :- '$trie_handle'(Trie), assertz(trie(Trie)).
is_trie(Term) :- blob(Term, trie), trie(Term).
trie_destroy(Trie) :- must_be_trie(Trie), retractall(entry(_, Trie, _, _)), retractall(trie(Trie)).

must_be_trie(Term) :- ( is_trie(Term) -> true ; must_be(nonvar, Term), type_error(trie, Term) ).

%! trie_insert(+Trie, +Key)
%! trie_insert(+Trie, +Key, +Value)
%! trie_update(+Trie, +Key, +Value)
%  Adds a key. If it is there, trie_update/3 replaces its value, while trie_insert/3 fails, or raises an error if the
%  value is another.
trie_insert(Trie, Key) :- trie_insert(Trie, Key, []).

trie_insert(Trie, Key, Value) :-
    hash(Trie, Key, Hash),
    (   entry(Hash, Trie, Stored, Old), Stored =@= Key
    ->  Old \=@= Value, permission_error(modify, trie_key, Key)
    ;   assertz(entry(Hash, Trie, Key, Value))
    ).

trie_update(Trie, Key, Value) :- ignore(trie_delete(Trie, Key, _)), trie_insert(Trie, Key, Value).

hash(Trie, Key, Hash) :- must_be_trie(Trie), variant_hash(Key, Hash).

%! trie_lookup(+Trie, +Key, -Value)
%! trie_delete(+Trie, +Key, ?Value)
%  Finds, or finds and removes, a variant of Key.
trie_lookup(Trie, Key, Value) :-
    hash(Trie, Key, Hash),
    ( entry(Hash, Trie, Stored, Found), Stored =@= Key -> Value = Found ).

trie_delete(Trie, Key, Value) :-
    hash(Trie, Key, Hash),
    ( clause(entry(Hash, Trie, Stored, Found), true, Reference), Stored =@= Key -> Value = Found, erase(Reference) ).

%! trie_gen(+Trie, ?Key)
%! trie_gen(+Trie, ?Key, ?Value)
%  Enumerates the keys that unify with Key.
trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).
trie_gen(Trie, Key, Value) :- must_be_trie(Trie), entry(_, Trie, Key, Value).
