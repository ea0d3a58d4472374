% Sets as lists in standard order without duplicates, as sort/2 makes them. Elements are compared, not unified.

:- module(ordsets, [
    is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_seteq/2, ord_memberchk/2, ord_add_element/3, ord_del_element/3,
    ord_selectchk/3, ord_subset/2, ord_disjoint/2, ord_intersect/2, ord_intersect/3, ord_intersection/2,
    ord_intersection/3, ord_intersection/4, ord_union/2, ord_union/3, ord_union/4, ord_subtract/3, ord_symdiff/3
]).

%! is_ordset(@Term)
%  Term is a list in strictly ascending order.
is_ordset(Term) :- is_list(Term), ( Term = [X|Xs] -> ascending(Xs, X) ; true ).

ascending([], _).
ascending([Y|Ys], X) :- X @< Y, ascending(Ys, Y).

%! list_to_ord_set(+List, -Set)
%  Set has the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set)
%  Set has no elements.
ord_empty([]).

%! ord_seteq(+Set1, +Set2)
%  The sets have the same elements.
ord_seteq(Xs, Ys) :- Xs == Ys.

%! ord_memberchk(+Element, +Set)
%  Element is in Set.
ord_memberchk(X, [Y|Ys]) :- ( X @> Y -> ord_memberchk(X, Ys) ; X == Y ).

%! ord_add_element(+Set0, +Element, -Set)
%  Set is Set0 with Element.
ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Zs], ord_add_element(Ys, X, Zs)
    ;   Y == X -> Set = [Y|Ys]
    ;   Set = [X, Y|Ys]
    ).

%! ord_del_element(+Set0, +Element, -Set)
%  Set is Set0 without Element, whether or not it was there.
ord_del_element([], _, []).
ord_del_element([Y|Ys], X, Set) :-
    (   Y @< X -> Set = [Y|Zs], ord_del_element(Ys, X, Zs)
    ;   Y == X -> Set = Ys
    ;   Set = [Y|Ys]
    ).

%! ord_selectchk(+Element, ?Set, ?Rest)
%  Element is in Set and not in Rest, and they are otherwise the same. One of the two sets must be given.
%  An Element with variables unifies with the first element of Set that is not before it.
ord_selectchk(X, Set, Rest) :-
    (   is_list(Set)
    ->  take(Set, X, Rest)
    ;   must_be(list, Rest), \+ ord_memberchk(X, Rest), ord_add_element(Rest, X, Set)
    ).

take([Y|Ys], X, Rest) :- ( Y @< X -> Rest = [Y|Zs], take(Ys, X, Zs) ; X = Y, Rest = Ys ).

%! ord_subset(+Part, +Whole)
%  Every element of Part is in Whole.
ord_subset([], _).
ord_subset([X|Xs], Whole) :- beyond(Whole, X, Rest), ord_subset(Xs, Rest).

beyond([Y|Ys], X, Rest) :- ( Y @< X -> beyond(Ys, X, Rest) ; Y == X, Rest = Ys ).

%! ord_intersect(+Set1, +Set2)
%! ord_disjoint(+Set1, +Set2)
%  The sets have an element in common, or have none.
ord_intersect([X|Xs], Ys) :- meets(Ys, X, Xs).

ord_disjoint(Xs, Ys) :- \+ ord_intersect(Xs, Ys).

% This and the merges below hold the head of one set apart, and swap the two when the other's head is greater.
meets([Y|Ys], X, Xs) :- ( Y @< X -> meets(Ys, X, Xs) ; Y == X -> true ; meets(Xs, Y, Ys) ).

%! ord_intersection(+Set1, +Set2, -Common)
%! ord_intersect(+Set1, +Set2, -Common)
%  Common has the elements that are in both sets.
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :- common(Ys, X, Xs, Common).

ord_intersect(Xs, Ys, Common) :- ord_intersection(Xs, Ys, Common).

common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    compare(Order, Y, X),
    (   Order == (<) -> common(Ys, X, Xs, Common)
    ;   Order == (>) -> common(Xs, Y, Ys, Common)
    ;   Common = [X|Zs], ord_intersection(Xs, Ys, Zs)
    ).

%! ord_intersection(+Sets, -Common)
%  Common has the elements that are in all of Sets. Fails if there are no sets.
ord_intersection([Set|Sets], Common) :- common_to_all(Sets, Set, Common).

common_to_all([], Common, Common).
common_to_all([Set|Sets], Common0, Common) :-
    ord_intersection(Common0, Set, Common1),
    common_to_all(Sets, Common1, Common).

%! ord_intersection(+Set1, +Set2, -Common, -Others)
%  Common has the elements of Set2 that are in Set1, and Others has the rest of Set2.
ord_intersection(Xs, Ys, Common, Others) :- ord_intersection(Xs, Ys, Common), ord_subtract(Ys, Xs, Others).

%! ord_union(+Set1, +Set2, -Union)
%  Union has the elements that are in either set.
ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :- either(Ys, X, Xs, Union).

either([], X, Xs, [X|Xs]).
either([Y|Ys], X, Xs, [Z|Zs]) :-
    compare(Order, Y, X),
    (   Order == (<) -> Z = Y, either(Ys, X, Xs, Zs)
    ;   Order == (>) -> Z = X, either(Xs, Y, Ys, Zs)
    ;   Z = X, ord_union(Xs, Ys, Zs)
    ).

%! ord_union(+Sets, -Union)
%  Union has the elements that are in any of Sets.
ord_union(Sets, Union) :- append(Sets, Elements), sort(Elements, Union).

%! ord_union(+Set1, +Set2, -Union, -New)
%  As ord_union/3, and New has the elements of Set2 that are not in Set1.
ord_union(Xs, Ys, Union, New) :- ord_union(Xs, Ys, Union), ord_subtract(Ys, Xs, New).

%! ord_subtract(+Set1, +Set2, -Rest)
%  Rest has the elements of Set1 that are not in Set2.
ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, Rest) :- without(Ys, X, Xs, Rest).

without([], X, Xs, [X|Xs]).
without([Y|Ys], X, Xs, Rest) :-
    compare(Order, Y, X),
    (   Order == (<) -> without(Ys, X, Xs, Rest)
    ;   Order == (>) -> Rest = [X|Zs], ord_subtract(Xs, [Y|Ys], Zs)
    ;   ord_subtract(Xs, Ys, Rest)
    ).

%! ord_symdiff(+Set1, +Set2, -Difference)
%  Difference has the elements that are in just one of the sets.
ord_symdiff([], Ys, Ys).
ord_symdiff([X|Xs], Ys, Difference) :- unshared(Ys, X, Xs, Difference).

unshared([], X, Xs, [X|Xs]).
unshared([Y|Ys], X, Xs, Difference) :-
    compare(Order, Y, X),
    (   Order == (<) -> Difference = [Y|Zs], unshared(Ys, X, Xs, Zs)
    ;   Order == (>) -> Difference = [X|Zs], unshared(Xs, Y, Ys, Zs)
    ;   ord_symdiff(Xs, Ys, Difference)
    ).
