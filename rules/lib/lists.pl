% Everyday relations on lists. length/2, memberchk/2, is_list/1 and the sorts are built in.

:- module(lists, [
    member/2, append/2, append/3, prefix/2, select/3, select/4, selectchk/3, selectchk/4, nextto/3, delete/3,
    nth0/3, nth0/4, nth1/3, nth1/4, last/2, same_length/2, proper_length/2, reverse/2, permutation/2, flatten/2,
    clumped/2, numlist/3, sum_list/2, max_list/2, min_list/2, max_member/2, max_member/3, min_member/2, min_member/3,
    is_set/1, list_to_set/2, intersection/3, union/3, subtract/3, subset/2
]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%! member(?Element, ?List)
%  Element is in List. The last element leaves no choice point.
member(X, [Y|Ys]) :- one_of(Ys, Y, X).

one_of(_, X, X).
one_of([Y|Ys], _, X) :- one_of(Ys, Y, X).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
append([], Ys, Ys).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

%! append(+Lists, ?List)
%  List is the lists in Lists, one after another.
append(Lists, List) :- require_list(Lists), concatenate(Lists, List).

concatenate([], []).
concatenate([Xs|Lists], List) :- append(Xs, Rest, List), concatenate(Lists, Rest).

require_list(List) :- ( is_list(List) -> true ; must_be(list, List) ).

%! prefix(?Front, ?List)
%  List starts with Front.
prefix(Front, List) :- append(Front, _, List).

%! select(?Element, ?List, ?Rest)
%  Rest is List without one occurrence of Element.
select(X, [Y|Ys], Rest) :- pick(Ys, Y, X, Rest).

pick(Ys, X, X, Ys).
pick([Z|Zs], Y, X, [Y|Rest]) :- pick(Zs, Z, X, Rest).

%! select(?Old, ?OldList, ?New, ?NewList)
%  The lists differ in one place, where OldList has Old and NewList has New.
select(Old, [Old|Xs], New, [New|Xs]).
select(Old, [X|Xs], New, [X|Ys]) :- select(Old, Xs, New, Ys).

%! selectchk(?Element, +List, -Rest)
%! selectchk(?Old, ?OldList, ?New, ?NewList)
%  As select/3 and select/4, for the first element that unifies and no other.
selectchk(X, [Y|Ys], Rest) :-
    (   X = Y
    ->  Rest = Ys
    ;   Rest = [Y|Zs],
        selectchk(X, Ys, Zs)
    ).

selectchk(Old, OldList, New, NewList) :- select(Old, OldList, New, NewList), !.

%! nextto(?X, ?Y, ?List)
%  Y comes straight after X in List.
nextto(X, Y, [X, Y|_]).
nextto(X, Y, [_|Zs]) :- nextto(X, Y, Zs).

%! delete(+List, @Pattern, -Rest)
%  Rest is List without the elements that unify with Pattern. Binds nothing in either.
delete([], _, []).
delete([X|Xs], Pattern, Rest) :-
    ( X \= Pattern -> Rest = [X|Ys] ; Rest = Ys ),
    delete(Xs, Pattern, Ys).

%! nth0(?Index, ?List, ?Element)
%! nth1(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 0 or from 1.
nth0(Index, List, X) :-
    (   integer(Index) -> Index >= 0, element_after(Index, List, X)
    ;   var(Index) -> List = [Y|Ys], position(Ys, Y, X, 0, Index)
    ;   type_error(integer, Index)
    ).

nth1(Index, List, X) :-
    (   integer(Index) -> Index >= 1, Skip is Index - 1, element_after(Skip, List, X)
    ;   var(Index) -> List = [Y|Ys], position(Ys, Y, X, 1, Index)
    ;   type_error(integer, Index)
    ).

element_after(Skip, [Y|Ys], X) :-
    (   Skip =:= 0 -> X = Y
    ;   Skip < 4 -> Left is Skip - 1, element_after(Left, Ys, X)
    ;   Next is Skip - 1, '$drop'(Next, Ys, Left, Zs), element_after(Left, Zs, X)
    ).

position(_, X, X, Index, Index).
position([Y|Ys], _, X, Here, Index) :- Next is Here + 1, position(Ys, Y, X, Next, Index).

%! nth0(?Index, ?List, ?Element, ?Rest)
%! nth1(?Index, ?List, ?Element, ?Rest)
%  As nth0/3 and nth1/3, and Rest is List without that element. Use them to remove or to insert.
nth0(Index, List, X, Rest) :-
    (   var(Index) -> pick_at(List, X, Rest, 0, Index)
    ;   integer(Index), Index >= 0 -> pick_after(Index, List, X, Rest)
    ;   type_error(nonneg, Index)
    ).

nth1(Index, List, X, Rest) :-
    (   var(Index) -> pick_at(List, X, Rest, 1, Index)
    ;   integer(Index), Index >= 1 -> Skip is Index - 1, pick_after(Skip, List, X, Rest)
    ;   type_error(positive_integer, Index)
    ).

pick_after(Skip, [Y|Ys], X, Rest) :-
    (   Skip =:= 0
    ->  X = Y, Rest = Ys
    ;   Rest = [Y|Zs],
        Left is Skip - 1,
        pick_after(Left, Ys, X, Zs)
    ).

pick_at([X|Xs], X, Xs, Index, Index).
pick_at([Y|Ys], X, [Y|Rest], Here, Index) :- Next is Here + 1, pick_at(Ys, X, Rest, Next, Index).

%! last(?List, ?Last)
%  Last is the final element of List.
last([X|Xs], Last) :- final(Xs, X, Last).

final([], Last, Last).
final([X|Xs], _, Last) :- final(Xs, X, Last).

%! same_length(?List1, ?List2)
%  The lists have the same number of elements.
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

%! proper_length(@List, -Length)
%  List is a proper list of Length elements. Fails for anything else.
proper_length(List, Length) :- '$skip_list'(Count, List, Tail), Tail == [], Length = Count.

%! reverse(?List, ?Reversed)
%  Reversed has the elements of List in the opposite order. Ends if either is a proper list.
reverse(List, Reversed) :-
    ( nonvar(Reversed), is_list(Reversed) -> same_length(Reversed, List) ; true ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Ys, Reversed) :- reverse_onto(Xs, [X|Ys], Reversed).

%! permutation(?List, ?Permuted)
%  Permuted has the elements of List in some order. For a sorted List, answers come in lexicographic order.
permutation(Xs, Ys) :-
    require_open_list(Xs),
    require_open_list(Ys),
    ( is_list(Ys) -> same_length(Ys, Xs) ; same_length(Xs, Ys) ),
    arrange(Xs, Ys).

require_open_list(List) :-
    '$skip_list'(_, List, Tail),
    ( var(Tail) -> true ; Tail == [] -> true ; type_error(list, List) ).

arrange([], []).
arrange([X|Xs], [Y|Ys]) :- pick(Xs, X, Y, Rest), arrange(Rest, Ys).

%! flatten(+Nested, -Flat)
%  Flat has the leaves of the nested list Nested, from left to right. Variables are leaves.
flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Rest) :-
    (   var(Term) -> Leaves = [Term|Rest]
    ;   Term = [X|Xs] -> leaves(X, Leaves, Middle), leaves(Xs, Middle, Rest)
    ;   Term == [] -> Leaves = Rest
    ;   Leaves = [Term|Rest]
    ).

%! clumped(+List, -Runs)
%  Runs has a pair Element-Count for each run of identical elements in List.
clumped([], []).
clumped([X|Xs], Runs) :- runs(Xs, X, 1, Runs).

runs([], X, Count, [X-Count]).
runs([Y|Ys], X, Count, Runs) :-
    (   Y == X
    ->  More is Count + 1, runs(Ys, X, More, Runs)
    ;   Runs = [X-Count|Rest], runs(Ys, Y, 1, Rest)
    ).

%! numlist(+Low, +High, -List)
%  List has the integers from Low to High. Fails if High is less than Low.
numlist(Low, High, List) :-
    ( integer(Low), integer(High) -> true ; must_be(integer, Low), must_be(integer, High) ),
    Low =< High,
    count_up(Low, High, List).

count_up(Low, High, [Low|Rest]) :-
    ( Low =:= High -> Rest = [] ; Next is Low + 1, count_up(Next, High, Rest) ).

%! sum_list(+Numbers, -Sum)
%  Sum is the total of Numbers.
sum_list(Numbers, Sum) :- require_list(Numbers), total(Numbers, 0, Sum).

total([], Sum, Sum).
total([X|Xs], Sum0, Sum) :- Sum1 is Sum0 + X, total(Xs, Sum1, Sum).

%! max_list(+Numbers, -Max)
%! min_list(+Numbers, -Min)
%  The largest or smallest of Numbers. Fails for the empty list.
max_list(Numbers, Max) :- require_list(Numbers), Numbers = [X|Xs], largest(Xs, X, Max).

min_list(Numbers, Min) :- require_list(Numbers), Numbers = [X|Xs], smallest(Xs, X, Min).

largest([], Max, Max).
largest([X|Xs], Max0, Max) :- Max1 is max(Max0, X), largest(Xs, Max1, Max).

smallest([], Min, Min).
smallest([X|Xs], Min0, Min) :- Min1 is min(Min0, X), smallest(Xs, Min1, Min).

%! max_member(-Max, +List)
%! min_member(-Min, +List)
%  The last or first element of List in the standard order of terms. Fails for the empty list.
max_member(Max, List) :- require_list(List), List = [X|Xs], latest(Xs, X, Max).

min_member(Min, List) :- require_list(List), List = [X|Xs], earliest(Xs, X, Min).

latest([], Max, Max).
latest([X|Xs], Best, Max) :- ( X @> Best -> latest(Xs, X, Max) ; latest(Xs, Best, Max) ).

earliest([], Min, Min).
earliest([X|Xs], Best, Min) :- ( X @< Best -> earliest(Xs, X, Min) ; earliest(Xs, Best, Min) ).

%! max_member(:AtMost, -Max, +List)
%! min_member(:AtMost, -Min, +List)
%  The same, in the order where call(AtMost, X, Y) plays the part of X @=< Y.
max_member(AtMost, Max, List) :- require_list(List), List = [X|Xs], latest_by(Xs, AtMost, X, Max).

min_member(AtMost, Min, List) :- require_list(List), List = [X|Xs], earliest_by(Xs, AtMost, X, Min).

latest_by([], _, Max, Max).
latest_by([X|Xs], AtMost, Best, Max) :-
    ( call(AtMost, X, Best) -> latest_by(Xs, AtMost, Best, Max) ; latest_by(Xs, AtMost, X, Max) ).

earliest_by([], _, Min, Min).
earliest_by([X|Xs], AtMost, Best, Min) :-
    ( call(AtMost, Best, X) -> earliest_by(Xs, AtMost, Best, Min) ; earliest_by(Xs, AtMost, X, Min) ).

%! is_set(@List)
%  List is a proper list in which no two elements are identical.
is_set(List) :- proper_length(List, Length), sort(List, Set), length(Set, Length).

%! list_to_set(+List, -Set)
%  Set is List without the elements that are identical to an earlier one.
list_to_set(List, Set) :-
    require_list(List),
    numbered(List, 0, Numbered),
    sort(2, @<, Numbered, Firsts),
    keysort(Firsts, InOrder),
    unnumbered(InOrder, Set).

numbered([], _, []).
numbered([X|Xs], N, [N-X|Pairs]) :- Next is N + 1, numbered(Xs, Next, Pairs).

unnumbered([], []).
unnumbered([_-X|Pairs], [X|Xs]) :- unnumbered(Pairs, Xs).

%! intersection(+List1, +List2, -Common)
%  Common has the elements of List1 that unify with one in List2.
intersection(Xs, Ys, Common) :- require_list(Xs), present(Xs, Ys, Common).

present([], _, []).
present([X|Xs], Ys, Common) :-
    ( memberchk(X, Ys) -> Common = [X|Zs] ; Common = Zs ),
    present(Xs, Ys, Zs).

%! subtract(+List1, +List2, -Rest)
%  Rest has the elements of List1 that unify with none in List2.
subtract(Xs, Ys, Rest) :- require_list(Xs), absent(Xs, Ys, Rest, []).

absent([], _, Tail, Tail).
absent([X|Xs], Ys, Rest, Tail) :-
    ( memberchk(X, Ys) -> Rest = Zs ; Rest = [X|Zs] ),
    absent(Xs, Ys, Zs, Tail).

%! union(+List1, +List2, -Union)
%  Union has the elements of List1 that unify with none in List2, followed by List2.
union(Xs, Ys, Union) :- require_list(Xs), absent(Xs, Ys, Union, Ys).

%! subset(+List1, +List2)
%  Every element of List1 unifies with one in List2.
subset(Xs, Ys) :- require_list(Xs), all_present(Xs, Ys).

all_present([], _).
all_present([X|Xs], Ys) :- memberchk(X, Ys), all_present(Xs, Ys).
