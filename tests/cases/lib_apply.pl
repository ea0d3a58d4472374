% library(apply).

:- use_module(library(apply)).

odd(X) :- X mod 2 =:= 1.
half(X, Y) :- X mod 2 =:= 0, Y is X // 2.
row(A, B, C, A-B-C).
push(A, L, [A|L]).
push(A, B, L, [A-B|L]).
push(A, B, C, L, [A-B-C|L]).
push(A, B, C, D, L, [A-B-C-D|L]).

case(maplist_2, maplist(between(0, 1), [X, Y]), all(X-Y, [0-0, 0-1, 1-0, 1-1])).
case(maplist_3, maplist(succ, L, [1, 2]), true(L == [0, 1])).
case(maplist_unequal, maplist(succ, [1], [2, 3]), fail).
case(maplist_4, maplist(plus, [1, 2], [10, 20], L), true(L == [11, 22])).
case(maplist_5, maplist(row, [a], [b], [c], L), true(L == [a-b-c])).
case(convlist, convlist(half, [1, 2, 3, 4], L), true(L == [1, 2])).
case(include, include(odd, [1, 2, 3], L), true(L == [1, 3])).
case(exclude, exclude(odd, [1, 2, 3], L), true(L == [2])).
case(partition_4, partition(odd, [1, 2, 3], I, E), true(I-E == [1, 3]-[2])).
case(partition_5, partition([X, O]>>compare(O, X, 2), [3, 1, 2, 0], L, E, G), true(L-E-G == [1, 0]-[2]-[3])).
case(partition_bad_order, partition([_, foo]>>true, [1], _, _, _), error(type_error(_, foo))).
case(foldl_4, foldl(push, [a, b], [], L), true(L == [b, a])).
case(foldl_5, foldl(push, [a, b], [1, 2], [], L), true(L == [b-2, a-1])).
case(foldl_6, foldl(push, [a, b], [1, 2], [x, y], [], L), true(L == [b-2-y, a-1-x])).
case(foldl_7, foldl(push, [a], [b], [c], [d], [z], L), true(L == [a-b-c-d, z])).
case(scanl_4, scanl(plus, [1, 2, 3], 0, L), true(L == [0, 1, 3, 6])).
case(scanl_5, scanl(push, [a], [b], [], L), true(L == [[], [a-b]])).
case(scanl_6, scanl(push, [a], [b], [c], [], L), true(L == [[], [a-b-c]])).
case(scanl_7, scanl(push, [a], [b], [c], [d], [], L), true(L == [[], [a-b-c-d]])).

% SWI-Prolog 9.0.4 stops at maplist/5.
:- if(\+ current_prolog_flag(version_data, swi(9, 0, 4, _))).
case(maplist_6, maplist(push, [a], [b], [c], [[]], L), true(L == [[a-b-c]])).
case(maplist_7, maplist(push, [a], [b], [c], [d], [[]], L), true(L == [[a-b-c-d]])).
:- endif.
