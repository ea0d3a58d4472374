% Applying a goal to the elements of lists: mapping, filtering and folding.

:- module(apply, [
    maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7, convlist/3,
    include/3, exclude/3, partition/4, partition/5,
    foldl/4, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5, scanl/6, scanl/7
]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?), maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?), convlist(2, +, -),
    include(1, +, -), exclude(1, +, -), partition(1, +, -, -), partition(2, +, -, -, -),
    foldl(3, +, +, -), foldl(4, +, +, +, -), foldl(5, +, +, +, +, -), foldl(6, +, +, +, +, +, -),
    scanl(3, +, +, -), scanl(4, +, +, +, -), scanl(5, +, +, +, +, -), scanl(6, +, +, +, +, +, -).

%! maplist(:Goal, ?List)
%! maplist(:Goal, ?List1, ?List2)
%! maplist(:Goal, ?List1, ?List2, ?List3)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5)
%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6)
%  The lists have the same length, and Goal holds for their first elements, for their second elements, and so on.
maplist(Goal, As) :- map(As, Goal).
maplist(Goal, As, Bs) :- map(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- map(As, Bs, Cs, Ds, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es) :- map(As, Bs, Cs, Ds, Es, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], _).
map([A|As], Goal) :- call(Goal, A), map(As, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), map(As, Bs, Cs, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :- call(Goal, A, B, C, D, E), map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%! convlist(:Goal, +List, -Results)
%  Results has the first Y with call(Goal, X, Y), for each X in List that has one.
convlist(Goal, Xs, Results) :- convert(Xs, Goal, Results).

convert([], _, []).
convert([X|Xs], Goal, Results) :-
    ( call(Goal, X, Y) -> Results = [Y|Ys] ; Results = Ys ),
    convert(Xs, Goal, Ys).

%! include(:Test, +List, -Passed)
%  Passed has the elements of List for which Test succeeds.
include(Test, Xs, Passed) :- keep(Xs, Test, Passed).

keep([], _, []).
keep([X|Xs], Test, Passed) :-
    ( call(Test, X) -> Passed = [X|Ys] ; Passed = Ys ),
    keep(Xs, Test, Ys).

%! exclude(:Test, +List, -Failed)
%  Failed has the elements of List for which Test fails.
exclude(Test, Xs, Failed) :- drop(Xs, Test, Failed).

drop([], _, []).
drop([X|Xs], Test, Failed) :-
    ( call(Test, X) -> Failed = Ys ; Failed = [X|Ys] ),
    drop(Xs, Test, Ys).

%! partition(:Test, +List, -Passed, -Failed)
%  include/3 and exclude/3 in one pass.
partition(Test, Xs, Passed, Failed) :- split(Xs, Test, Passed, Failed).

split([], _, [], []).
split([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|Ps], split(Xs, Test, Ps, Failed)
    ;   Failed = [X|Fs], split(Xs, Test, Passed, Fs)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Splits List by whether call(Compare, X, Order) gives <, = or >.
partition(Compare, Xs, Less, Equal, Greater) :- split(Xs, Compare, Less, Equal, Greater).

split([], _, [], [], []).
split([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<) -> Less = [X|Ls], split(Xs, Compare, Ls, Equal, Greater)
    ;   Order == (=) -> Equal = [X|Es], split(Xs, Compare, Less, Es, Greater)
    ;   Order == (>) -> Greater = [X|Gs], split(Xs, Compare, Less, Equal, Gs)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%! foldl(:Goal, ?List, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End)
%! foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End)
%  Threads a value through the lists from the left: each step is call(Goal, Element..., Before, After).
foldl(Goal, As, V0, V) :- fold(As, Goal, V0, V).
foldl(Goal, As, Bs, V0, V) :- fold(As, Bs, Goal, V0, V).
foldl(Goal, As, Bs, Cs, V0, V) :- fold(As, Bs, Cs, Goal, V0, V).
foldl(Goal, As, Bs, Cs, Ds, V0, V) :- fold(As, Bs, Cs, Ds, Goal, V0, V).

fold([], _, V, V).
fold([A|As], Goal, V0, V) :- call(Goal, A, V0, V1), fold(As, Goal, V1, V).

fold([], [], _, V, V).
fold([A|As], [B|Bs], Goal, V0, V) :- call(Goal, A, B, V0, V1), fold(As, Bs, Goal, V1, V).

fold([], [], [], _, V, V).
fold([A|As], [B|Bs], [C|Cs], Goal, V0, V) :- call(Goal, A, B, C, V0, V1), fold(As, Bs, Cs, Goal, V1, V).

fold([], [], [], [], _, V, V).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, V0, V) :-
    call(Goal, A, B, C, D, V0, V1),
    fold(As, Bs, Cs, Ds, Goal, V1, V).

%! scanl(:Goal, ?List, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, ?List3, +Start, -Values)
%! scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -Values)
%  As foldl, but Values has Start and the value after each step.
scanl(Goal, As, V0, [V0|Vs]) :- scan(As, Goal, V0, Vs).
scanl(Goal, As, Bs, V0, [V0|Vs]) :- scan(As, Bs, Goal, V0, Vs).
scanl(Goal, As, Bs, Cs, V0, [V0|Vs]) :- scan(As, Bs, Cs, Goal, V0, Vs).
scanl(Goal, As, Bs, Cs, Ds, V0, [V0|Vs]) :- scan(As, Bs, Cs, Ds, Goal, V0, Vs).

scan([], _, _, []).
scan([A|As], Goal, V0, [V|Vs]) :- call(Goal, A, V0, V), scan(As, Goal, V, Vs).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, V0, [V|Vs]) :- call(Goal, A, B, V0, V), scan(As, Bs, Goal, V, Vs).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, V0, [V|Vs]) :- call(Goal, A, B, C, V0, V), scan(As, Bs, Cs, Goal, V, Vs).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, V0, [V|Vs]) :-
    call(Goal, A, B, C, D, V0, V),
    scan(As, Bs, Cs, Ds, Goal, V, Vs).
