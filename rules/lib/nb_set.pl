% Sets that keep their elements on backtracking. A set is nb_set(Slots, Size): a hash table with linear probing,
% at most half full, whose slots hold Hash-Key or the atom free.

:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, size_nb_set/2, nb_set_to_list/2, gen_nb_set/2]).

%! empty_nb_set(?Set)
%  Set is a new empty set, or an existing one with no elements.
empty_nb_set(nb_set(Slots, 0)) :- ( var(Slots) -> table_of([], 8, Slots) ; true ).

%! add_nb_set(+Key, !Set)
%! add_nb_set(+Key, !Set, ?New)
%  Adds a copy of Key, without attributes, unless Set has a variant of it. New is true if it was added, else false.
%  With New given as false, this only tests for Key.
add_nb_set(Key, Set) :- add_nb_set(Key, Set, _).

add_nb_set(Term, Set, New) :-
    term_hash(Term, GroundHash),
    (   nonvar(GroundHash)
    ->  Key = Term, Hash = GroundHash
    ;   copy_term_nat(Term, Key), variant_hash(Key, Hash)
    ),
    Set = nb_set(Slots, Size0),
    functor(Slots, _, Capacity),
    probe(Hash, Slots, Capacity, Hash, Key, Place),
    (   Place == present
    ->  New = false
    ;   New = true,
        nb_setarg(Place, Slots, Hash-Key),
        Size is Size0 + 1,
        nb_setarg(2, Set, Size),
        ( 2 * Size > Capacity -> grow(Set, Slots, Capacity) ; true )
    ).

probe(After, Slots, Capacity, Hash, Key, Place) :-
    Index is After mod Capacity + 1,
    arg(Index, Slots, Slot),
    (   Slot == free -> Place = Index
    ;   Slot = H-K, H =:= Hash, K =@= Key -> Place = present
    ;   probe(Index, Slots, Capacity, Hash, Key, Place)
    ).

grow(Set, Slots, Capacity) :-
    entries(Capacity, Slots, [], Entries),
    Larger is 4 * Capacity,
    table_of(Entries, Larger, Table),
    nb_setarg(1, Set, Table).

entries(Index, Slots, Entries0, Entries) :-
    (   Index =:= 0
    ->  Entries = Entries0
    ;   arg(Index, Slots, Slot),
        Before is Index - 1,
        ( Slot == free -> entries(Before, Slots, Entries0, Entries) ; entries(Before, Slots, [Slot|Entries0], Entries) )
    ).

table_of(Entries, Capacity, Slots) :-
    functor(Slots, slots, Capacity),
    place_all(Entries, Slots, Capacity),
    mark_free(Capacity, Slots).

place_all([], _, _).
place_all([Entry|Entries], Slots, Capacity) :-
    Entry = Hash-_,
    place(Hash, Slots, Capacity, Entry),
    place_all(Entries, Slots, Capacity).

place(After, Slots, Capacity, Entry) :-
    Index is After mod Capacity + 1,
    arg(Index, Slots, Slot),
    ( var(Slot) -> Slot = Entry ; place(Index, Slots, Capacity, Entry) ).

mark_free(Index, Slots) :-
    (   Index =:= 0
    ->  true
    ;   arg(Index, Slots, Slot),
        ( var(Slot) -> Slot = free ; true ),
        Before is Index - 1,
        mark_free(Before, Slots)
    ).

%! size_nb_set(+Set, -Size)
%  Set has Size elements.
size_nb_set(nb_set(_, Size), Size).

%! nb_set_to_list(+Set, -List)
%  List has the elements of Set in standard order.
nb_set_to_list(nb_set(Slots, _), List) :-
    functor(Slots, _, Capacity),
    entries(Capacity, Slots, [], Entries),
    pairs_values(Entries, Keys),
    sort(Keys, List).

%! gen_nb_set(+Set, ?Key)
%  Key is an element of Set. They come in standard order.
gen_nb_set(Set, Key) :- nb_set_to_list(Set, Keys), member(Key, Keys).
