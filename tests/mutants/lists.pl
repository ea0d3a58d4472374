% Sorting, and packing the runs of a list.
%? summary([3, 1, 3, 2, 1, 3], [1-2, 2-1, 3-3])
%? median([9, 2, 7, 4, 5], 5)

summary(Numbers, Runs) :- ordered(Numbers, Sorted), runs(Sorted, Runs).

ordered([], []).
ordered([X|Xs], Sorted) :- ordered(Xs, Rest), put(X, Rest, Sorted).

put(X, [], [X]).
put(X, [Y|Ys], [X, Y|Ys]) :- X =< Y.
put(X, [Y|Ys], [Y|Zs]) :- X > Y, put(X, Ys, Zs).

runs([], []).
runs([X|Xs], [X-Count|Runs]) :- run(X, Xs, Count, Rest), runs(Rest, Runs).

run(_, [], 1, []).
run(X, [Y|Ys], 1, [Y|Ys]) :- X =\= Y.
run(X, [X|Xs], Count, Rest) :- run(X, Xs, Fewer, Rest), Count is Fewer + 1.

size([], 0).
size([_|Xs], Size) :- size(Xs, Fewer), Size is Fewer + 1.

median(Numbers, Median) :-
    ordered(Numbers, Sorted),
    size(Sorted, Size),
    Middle is Size // 2,
    nth0(Middle, Sorted, Median).
