% Priority queues as pairing heaps: the least priority in standard order comes out first. A heap is heap(Tree, Size),
% and a tree is nil or t(Key, Priority, Children).

:- module(heaps, [
    empty_heap/1, singleton_heap/3, is_heap/1, heap_size/2, add_to_heap/4, get_from_heap/4, min_of_heap/3,
    min_of_heap/5, delete_from_heap/4, merge_heaps/3, list_to_heap/2, heap_to_list/2
]).

%! empty_heap(?Heap)
%  Heap has no entries.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Key)
%  Heap has one entry.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%! is_heap(@Term)
%  Term is a well-formed heap.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    nonvar(Tree),
    ( Tree == nil -> Count = 0 ; Tree = t(_, Least, _), ordered([Tree], Least, 0, Count) ),
    Size == Count.

ordered(Trees, Least, Count0, Count) :-
    nonvar(Trees),
    (   Trees = [Tree|Siblings]
    ->  nonvar(Tree), Tree = t(_, Priority, Children), Least @=< Priority,
        Count1 is Count0 + 1,
        ordered(Children, Priority, Count1, Count2),
        ordered(Siblings, Least, Count2, Count)
    ;   Trees == [], Count = Count0
    ).

%! heap_size(+Heap, -Size)
%  Heap has Size entries. Takes constant time.
heap_size(heap(_, Size), Size).

%! add_to_heap(+Heap0, +Priority, ?Key, -Heap)
%  Heap is Heap0 with one more entry. Takes constant time.
add_to_heap(heap(Tree0, Size0), Priority, Key, heap(Tree, Size)) :-
    link(Tree0, t(Key, Priority, []), Tree),
    Size is Size0 + 1.

% The root with the lesser priority adopts the other tree. The second wins a tie, and is never nil.
link(nil, Tree, Tree).
link(t(K1, P1, Children1), Second, Tree) :-
    Second = t(K2, P2, Children2),
    (   P1 @< P2
    ->  Tree = t(K1, P1, [Second|Children1])
    ;   Tree = t(K2, P2, [t(K1, P1, Children1)|Children2])
    ).

%! get_from_heap(+Heap0, ?Priority, ?Key, -Heap)
%  Takes out the entry with the least priority, in amortised logarithmic time. Fails if there is none.
get_from_heap(heap(t(Key, Priority, Children), Size0), Priority, Key, heap(Tree, Size)) :-
    link_all(Children, Tree),
    Size is Size0 - 1.

% Links neighbours from left to right, then the results from right to left.
link_all([], nil).
link_all([First|Trees], Tree) :- link_all(Trees, First, Tree).

link_all([], Tree, Tree).
link_all([Second|Trees], First, Tree) :-
    link(First, Second, Pair),
    ( Trees = [Third|More] -> link_all(More, Third, Rest), link(Pair, Rest, Tree) ; Tree = Pair ).

%! min_of_heap(+Heap, ?Priority, ?Key)
%! min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2)
%  The entry, or the two entries, with the least priority.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%! delete_from_heap(+Heap0, ?Priority, +Key, -Heap)
%  Takes out the first entry that unifies with Priority and Key. This visits all entries that come before it.
delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, P, K, Heap1),
    (   P = Priority, K = Key
    ->  Heap = Heap1
    ;   delete_from_heap(Heap1, Priority, Key, Heap2),
        add_to_heap(Heap2, P, K, Heap)
    ).

%! merge_heaps(+Heap1, +Heap2, -Heap)
%  Heap has the entries of both. Takes constant time.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    ( Tree2 == nil -> Tree = Tree1 ; link(Tree1, Tree2, Tree) ),
    Size is Size1 + Size2.

%! list_to_heap(+Pairs, -Heap)
%  Heap has an entry for each Priority-Key in Pairs.
list_to_heap(Pairs, Heap) :- must_be(list, Pairs), empty_heap(Empty), add_all(Pairs, Empty, Heap).

add_all([], Heap, Heap).
add_all([Priority-Key|Pairs], Heap0, Heap) :- add_to_heap(Heap0, Priority, Key, Heap1), add_all(Pairs, Heap1, Heap).

%! heap_to_list(+Heap, -Pairs)
%  Pairs has Priority-Key for each entry, least priority first.
heap_to_list(Heap, Pairs) :- ( var(Heap) -> instantiation_error(Heap) ; Heap = heap(Tree, _), drain(Tree, Pairs) ).

drain(nil, []).
drain(t(Key, Priority, Children), [Priority-Key|Pairs]) :- link_all(Children, Tree), drain(Tree, Pairs).
