% Where a failing search got furthest. One failure is further than another if it comes later in the proof that was being
% built: their paths from the query are compared like words in a dictionary. Of equals, the first is kept.

:- module('$furthest', [furthest_failure/4, not_too_deep/1]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/source)).

%! furthest_failure(+Goal, +Options, -Outcome, -Failure)
%  Runs a qualified Goal. Outcome is as for within_budget/3. Failure is `none`, or
%  failed(Goal, Site, Names, Cause, Calls) for the furthest goal that had no solution.
furthest_failure(Goal, Options, Outcome, Failure) :-
    Best = best([], none),
    within_budget(interpret(Goal, watch(Best), _), Options, Outcome),
    (   Outcome \== true, arg(2, Best, Failed-Kind-Frame-Calls)
    ->  call_site(Failed, Frame, Site, Names),
        ( within_budget(cause(Kind, Failed, Frame, Cause), Options, true) -> true ; Cause = false ),
        Failure = failed(Failed, Site, Names, Cause, Calls)
    ;   Failure = none
    ).

%! not_too_deep(+Frame)
%  Stops a run whose recursion seems endless.
not_too_deep(Frame) :- arg(6, Frame, Depth), ( Depth < 20_000 -> true ; throw('$stop'(depth(Depth))) ).

watch(Best, Goal, Kind, Frame, Run) :-
    not_too_deep(Frame),
    (   arg(7, Frame, test) -> call(Run)
    ;   call(Run) *-> true
    ;   note(Best, Goal, Kind, Frame),
        Goal = forall(Condition, Action),
        frame_module(Frame, Module),
        once(( Module:Condition, \+ Module:Action )),
        Frame = frame(_, _, _, _, Path, Depth, _, Count, _),
        observe(Module:Action, frame(Goal, library, true, Frame, [Count|Path], Depth, needed, 0, []), watch(Best)),
        fail
    ).

note(Best, Goal, Kind, Frame) :-
    Frame = frame(_, _, _, _, Path, _, _, Count, _),
    reverse([Count|Path], Position),
    (   arg(1, Best, Record), Position @> Record
    ->  calls(Frame, Calls),
        own_clause(Frame, Kept),
        copy_term_nat(Goal-Kind-Kept-Calls, Snapshot),
        nb_setarg(1, Best, Position),
        nb_setarg(2, Best, Snapshot)
    ;   true
    ).

frame_module(Frame, Module) :-
    (   enclosing(Frame, Outer), arg(2, Outer, Clause), \+ atom(Clause), '$clause_origin'(Clause, Module:_, _, _)
    ->  true
    ;   Module = user
    ).

% cause(+Kind, +Goal, +Frame, -Cause)
cause(library(_), Goal, Frame, Cause) :-
    (   ( Goal = (\+ Negated) ; Goal = not(Negated) )
    ->  frame_module(Frame, Module), copy_term(Negated, Instance), Module:Instance, Cause = holds(Instance)
    ;   Goal =.. [Name, Left, Right],
        memberchk(Name, [is, =:=, =\=, <, >, =<, >=]),
        ( Name == (is) -> A = Left ; A is Left ),
        B is Right,
        A-B \== Left-Right,
        Values =.. [Name, A, B],
        Cause = values(Values)
    ).
cause(tabled(Module), Goal, Frame, Cause) :- cause(clauses(Module), Goal, Frame, Cause).
cause(clauses(Module), Goal, _, no_match(Nearest)) :-
    \+ clause(Module:Goal, _),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    findall(Count-near(Head, Clause, Differing),
            (   limit(100_000, clause(Module:Head, _, Clause)),
                differing_arguments(Goal, Head, Differing),
                length(Differing, Count)
            ),
            Scored),
    keysort(Scored, Sorted),
    findall(near(Near, Place, Differing),
            (   Sorted = [Fewest-_|_],
                limit(3, member(Fewest-near(Near, Clause, Differing), Sorted)),
                clause_place(Clause, Place)
            ),
            Nearest).

% The arguments are unified from the left, so that one which clashes with an earlier one counts too.
differing_arguments(Goal, Head, Differing) :-
    copy_term(Goal-Head, Call-Clause),
    Call =.. [_|Given],
    Clause =.. [_|Wanted],
    differing(Given, Wanted, 1, Differing).

differing([], [], _, []).
differing([A|As], [B|Bs], N, Differing) :-
    ( A = B -> Differing = Later ; Differing = [N|Later] ),
    Next is N + 1,
    differing(As, Bs, Next, Later).
