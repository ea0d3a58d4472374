% A STRIPS planner for the blocks world, by iterative deepening over ordered sets.
:- use_module(library(ordsets)).
:- use_module(library(lists), [member/2, select/3]).
:- initialization(main, main).
:- op(700, xfx, on).

action(move(B, From, To), [clear(B), clear(To), B on From], [clear(From), B on To], [clear(To), B on From]) :-
    dif(B, To), dif(From, To), dif(To, floor).
action(drop(B, From), [clear(B), B on From], [clear(From), B on floor], [B on From]) :-
    dif(From, floor).

plan(State, Goal, _, []) :- ord_subset(Goal, State).
plan(State, Goal, Seen, [Action|Actions]) :-
    action(Action, Needs, Adds, Deletes),
    maplist({State}/[Fact]>>member(Fact, State), Needs),
    maplist(list_to_ord_set, [Adds, Deletes], [Add, Delete]),
    ord_subtract(State, Delete, Kept),
    ord_union(Kept, Add, Next),
    \+ memberchk(Next, Seen),
    plan(Next, Goal, [Next|Seen], Actions).

main :-
    sort([c on a, a on floor, b on floor, clear(b), clear(c)], Start),
    length(Plan, _),
    plan(Start, [a on b, b on c], [Start], Plan), !,
    forall(nth1(I, Plan, Step), format("~d. ~p~n", [I, Step])),
    portray_clause(solved(Start, Plan, _)),
    findall(P, limit(2, (length(P, 2), plan(Start, [c on b], [Start], P))), Ps),
    write_term(Ps, [max_depth(4), spacing(next_argument)]), nl,
    action(A, _, _, _), copy_term(A, Copy, Goals), numbervars(Copy, 0, _), length(Goals, N), print(Copy-N), nl.
