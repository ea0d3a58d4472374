% Constraints on things that take up time or space.

:- module(clpfd_scheduling, [cumulative/1, cumulative/2, serialized/2, disjoint2/1]).
:- use_module(library(clpfd)).

%! cumulative(+Tasks)
%! cumulative(+Tasks, +Options)
%  At no time do the running tasks use more of a resource than the option limit(Limit) allows, which is 1 by default.
%  A task is task(Start, Duration, End, Use, Name). Its duration is positive and its use is not negative.
cumulative(Tasks) :- cumulative(Tasks, []).

cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(task(Limit), Tasks, Fields, []),
    '$fd_cumulative'(cumulative(Tasks, [limit(Limit)]), [Limit|Fields]).

task(Limit, Task, [Start, Duration, End, Use|Fields], Fields) :-
    ( Task = task(Start, Duration, End, Use, _) -> true ; type_error(task, Task) ),
    Duration in 1..sup,
    Use in 0..Limit,
    Start + Duration #= End.

%! serialized(+Starts, +Durations)
%  Of any two tasks, one ends before the other starts. The durations are integers.
serialized(Starts, Durations) :-
    Starts ins inf..sup,
    must_be(list(integer), Durations),
    pairs_keys_values(Tasks, Starts, Durations),
    each_pair(Tasks, in_turn).

in_turn(A-DurationA, B-DurationB) :- A + DurationA #=< B #\/ B + DurationB #=< A.

%! disjoint2(+Rectangles)
%  No two rectangles overlap. Each is a term of any name with the arguments X, Width, Y and Height.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    maplist(sides, Rectangles, Sides),
    each_pair(Sides, apart).

sides(Rectangle, Sides) :-
    ( Rectangle =.. [_|Sides], Sides = [_, _, _, _] -> Sides ins inf..sup ; type_error(rectangle, Rectangle) ).

apart([X1, Width1, Y1, Height1], [X2, Width2, Y2, Height2]) :-
    X1 + Width1 #=< X2 #\/ X2 + Width2 #=< X1 #\/ Y1 + Height1 #=< Y2 #\/ Y2 + Height2 #=< Y1.

each_pair([], _).
each_pair([Item|Items], Constraint) :-
    maplist(call(Constraint, Item), Items),
    each_pair(Items, Constraint).
