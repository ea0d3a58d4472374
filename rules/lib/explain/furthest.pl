% Where a failing search got furthest. One failure is further than another if it comes later in the proof that was being
% built: their paths from the query are compared like words in a dictionary. Of equals, the first few are kept.

:- module('$furthest', [furthest_failure/4]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).

%! furthest_failure(+Goal, +Options, -Outcome, -Failure)
%  Runs a qualified Goal. Outcome is as for within_budget/3. Failure is `none`, or failed(Goal, Place, Details) for the
%  furthest goal that had no solution.
furthest_failure(Goal, Options, Outcome, Failure) :-
    option(variable_names(Names), Options, []),
    Best = best([], none, [], 0, Names),        % its position and snapshot; some equals, and the count of all
    within_budget(interpret(Goal, watch(Best), _), Options, Outcome),
    ( Outcome \== true, \+ arg(2, Best, none) -> described(Best, Options, Failure) ; Failure = none ).

watch(Best, Goal, Kind, Frame, Run) :-
    checkpoint(Frame),
    (   arg(7, Frame, test) -> call(Run)
    ;   call(Run) *-> true
    ;   \+ ( Kind = tabled(_), is_open(Goal, Frame) ),
        note(Best, Goal, Kind, Frame),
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
    arg(1, Best, Record),
    compare(Order, Position, Record),
    note(Order, Position, Best, Goal, Kind, Frame).

note(<, _, _, _, _, _).
note(>, Position, Best, Goal, Kind, Frame) :-
    calls(Frame, Calls),
    own_clause(Frame, Kept),
    ( arg(9, Frame, [step(Last, How, _)|_]), How \== untrue, Last \= (_ = _) -> Before = [after(Last)] ; Before = [] ),
    arg(5, Best, Names),
    copy_term(failure(Goal, Kind, Kept, Calls, Before, Names), Snapshot, Constraints),
    nb_setarg(1, Best, Position),
    nb_setarg(2, Best, Snapshot-Constraints),
    nb_setarg(3, Best, []),
    nb_setarg(4, Best, 0).
note(=, _, Best, Goal, _, Frame) :-
    Best = best(_, failure(First, _, _, _, _, _)-_, Equals, Count, _),
    (   Equals = [_, _, _|_] -> More is Count + 1
    ;   copy_term_nat(Goal, Plain), member(Known-_, [First-_|Equals]), Known =@= Plain -> More = Count
    ;   own_clause(Frame, Kept),
        copy_term_nat(Goal-Kept, Equal),
        append(Equals, [Equal], All),
        nb_setarg(3, Best, All),
        More is Count + 1
    ),
    nb_setarg(4, Best, More).

described(best(_, Snapshot-Constraints, Equals, Count, _), Options, failed(Goal, Place, Details)) :-
    Snapshot = failure(Goal, Kind, Frame, Calls, Before, Outer),
    call_site(Goal, Frame, Place, Site),
    ( selectchk(variable_names(Own), Site, Source) -> append(Own, Outer, Names) ; Source = Site, Names = Outer ),
    ( within_budget(cause(Kind, Goal, Frame, Cause), Options, true) -> Causes = [Cause] ; Causes = [] ),
    term_variables(Goal, Variables),
    convlist(constraint_on(Variables), Constraints, Held),
    ( Held == [] -> Context = Before ; Context = [constraints(Held)] ),
    maplist(equal_call, Equals, Others),
    ( Others == [] -> Alike = [] ; Alike = [others(Others, Count)] ),
    append([Source, Causes, Context, [calls(Calls)], Alike, [variable_names(Names)]], Details).

constraint_on(Variables, Qualified, Constraint) :-
    strip_module(Qualified, _, Constraint),
    once(( member(Variable, Variables), contains_var(Variable, Constraint) )).

equal_call(Goal-Frame, call(Goal, Place)) :- call_site(Goal, Frame, Place, _).

frame_module(Frame, Module) :-
    (   enclosing(Frame, Outer), arg(2, Outer, Clause), \+ atom(Clause)
    ->  ( '$clause_origin'(Clause, Home:_, _, _) -> Module = Home ; Module = user )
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
cause(clauses(Module), Goal, _, nearest(Nearest)) :-
    \+ '$inspect'(Module:Goal, _, _),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    findall(Count-near(Head, Clause, Differing),
            (   limit(100_000, '$inspect'(Module:Head, _, Clause)),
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
