% Sorting in an order of the caller's choosing. sort/2, sort/4, msort/2 and keysort/2 are built in.

:- module(sort, [predsort/3, locale_sort/2]).

:- meta_predicate predsort(3, +, -).

%! predsort(:Compare, +List, -Sorted)
%  Sorts List by call(Compare, Order, X, Y), which gives <, > or =. Of elements that compare =, only the first stays.
predsort(Compare, List, Sorted) :-
    ( is_list(List) -> length(List, Length) ; must_be(list, List) ),
    ( Length =:= 0 -> Sorted = [] ; sort_front(Length, Compare, List, _, Result) -> Sorted = Result ).

% Merge sort of the first Count elements.
sort_front(Count, Compare, List, Rest, Sorted) :-
    (   Count =:= 1
    ->  List = [X|Rest], Sorted = [X]
    ;   Half is Count // 2,
        Others is Count - Half,
        sort_front(Half, Compare, List, Middle, [X|Xs]),
        sort_front(Others, Compare, Middle, Rest, Ys),
        merge_right(Ys, X, Xs, Compare, Sorted)
    ).

merge_left([], Y, Ys, _, [Y|Ys]).
merge_left([X|Xs], Y, Ys, Compare, Merged) :- call(Compare, Order, X, Y), step(Order, X, Xs, Y, Ys, Compare, Merged).

merge_right([], X, Xs, _, [X|Xs]).
merge_right([Y|Ys], X, Xs, Compare, Merged) :- call(Compare, Order, X, Y), step(Order, X, Xs, Y, Ys, Compare, Merged).

step(<, X, Xs, Y, Ys, Compare, [X|Merged]) :- !, merge_left(Xs, Y, Ys, Compare, Merged).
step(=, X, Xs, _, Ys, Compare, Merged) :- !, merge_right(Ys, X, Xs, Compare, Merged).
step(>, X, Xs, Y, Ys, Compare, [Y|Merged]) :- merge_right(Ys, X, Xs, Compare, Merged).

%! locale_sort(+Atoms, -Sorted)
%  Sorts Atoms by their character codes, as the C locale does, and keeps duplicates. There are no other locales.
locale_sort(Atoms, Sorted) :-
    map_list_to_pairs(atom_string, Atoms, Pairs),
    keysort(Pairs, InOrder),
    pairs_values(InOrder, Sorted).
