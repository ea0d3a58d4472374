% Finding where an error came from. Compiled code keeps no record of its calls' arguments, so the goal is run again,
% briefly, in the interpreter. A replay is a rehearsal, and changes nothing: it skips output and changes to the
% clauses, gives up at any other effect, and is believed only if it ends in the same error.

:- module('$replay', [error_origin/4, endless_recursion/3]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/source)).

%! error_origin(+Goal, +Names, +Formal, -Origin)
%  The qualified Goal, whose variables have Names, raises error(Formal, _) at Origin. That is
%  origin(Culprit, Place, Details, Calls, AllNames), with the parts that call_site/4 and calls/2 give.
error_origin(Goal, Names, Formal, origin(Culprit, Place, Details, Calls, AllNames)) :-
    Last = last(none, Names),
    catch(replay(Goal, blaming(Last), 10, _), error(Again, _), true),
    nonvar(Again),
    Again =@= Formal,
    arg(1, Last, Outer-Culprit-Frame-Calls),
    call_site(Culprit, Frame, Place, Details),
    option(variable_names(Own), Details, []),
    append(Own, Outer, AllNames).

%! endless_recursion(+Goal, -Calls, -Details)
%  The qualified Goal recurs very deeply, in the way that repeating/3 tells.
endless_recursion(Goal, Calls, Details) :-
    catch(replay(Goal, sounding(steps(0)), 3, stopped(repeating(Calls, Details))), error(_, _), fail).

replay(Goal, Observer, Seconds, Outcome) :-
    Options = [inferences(10_000_000), time(Seconds), effects(false), '$changes'(skip)],
    within_budget(( interpret(Goal, Observer, _), fail ), Options, Outcome).

blaming(Last, Goal, Kind, Frame, Run) :-
    (   ( Kind = library(_) ; Kind == unknown )
    ->  catch(Run, error(Formal, Context), blame(Last, Goal, Frame, error(Formal, Context)))
    ;   Kind = tabled(Module)
    ->  tabled(Module:Goal, Frame, Last, Run)
    ;   call(Run)
    ).

% An error passes through the library calls around the one that raised it, and they are not to blame.
blame(Last, Goal, Frame, Error) :-
    (   arg(1, Last, _-_-_-_), predicate_property(user:Goal, meta_predicate(_))
    ->  true
    ;   arg(2, Last, Names),
        calls(Frame, Calls),
        own_clause(Frame, Kept),
        copy_term_nat(Names-Goal-Kept-Calls, Snapshot),
        nb_setarg(1, Last, Snapshot)
    ),
    throw(Error).

% A table is filled by compiled code, so after an error its clauses are tried, with one level of left recursion.
tabled(Module:Goal, Frame, Last, Run) :-
    (   \+ is_open(Goal, Frame)
    ->  catch(Run, error(Formal, Context), retry(Module:Goal, Frame, Last, error(Formal, Context)))
    ;   arg(4, Frame, Parent), \+ is_open(Goal, Parent)
    ->  by_clauses(Module:Goal, Frame, blaming(Last))
    ).

retry(Module:Goal, Frame, Last, Error) :-
    (   arg(1, Last, none)
    ->  ( by_clauses(Module:Goal, Frame, blaming(Last)), fail ; blame(Last, Goal, Frame, Error) )
    ;   throw(Error)
    ).

% Looks at the depth only after many steps, by which time a recursion that is merely long may have ended.
sounding(Steps, _, Kind, Frame, Run) :-
    arg(1, Steps, Count),
    Next is Count + 1,
    nb_setarg(1, Steps, Next),
    arg(6, Frame, Depth),
    (   Count > 10_000, Depth > 500
    ->  repeating(Frame, Calls, Details), throw('$stop'(repeating(Calls, Details)))
    ;   Kind = tabled(_) -> explore(Run, fail), call(Run)
    ;   call(Run)
    ).
