% Running a goal as if the program were a little different. The program itself is never touched, so no other query can
% see what is only supposed. A change is one of
%
%     add(Module:Fact)                 the fact is there too. If unbound, it is one that is looked for in vain
%     change(Clause, Module:Fact)      it stands in place of Clause
%     pass(Clause, Goal)               that goal of Clause succeeds
%     uncut(Clause)                    the cuts and once/1 of Clause remove no choices

:- module(prolog_trial, [trial/6]).      % a module with a $ in its name can have no tables
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/wording)).

%! trial(+Goal, +Changes, +Mode, +Most, +Options, -Results)
%  Results has result(Size, Changes, Reached) for at most Most answers to a qualified Goal that are found within the
%  budget in Options. Size is the number of steps in the proof, and Reached the answer that a cut would have removed.
%
%  The Mode `exact` runs the goal as it would run after the changes. With `open`, the facts have variables for the proof
%  to fill in, and a goal that lacks a value is taken to succeed.
trial(Module:Goal, Changes, Mode, Most, Options, Results) :-
    gathered(Result,
             (   '$rehearsal'(Id, Id),
                 Trial = trial(Id, Changes, Mode, [0|Sizes], 0, none, none),
                 query_frame(Goal, Frame),
                 call_cleanup(limit(Most, is_true(observe(Module:Goal, Frame, suppose(Trial)))), drop_tables(Id)),
                 total(Sizes, 0, Size),
                 arg(7, Trial, Reached),
                 copy_term_nat(result(Size, Changes, Reached), Result)
             ),
             Options, Results).

% trial(Id, Changes, Mode, Sizes, Uses, Crossed, Reached). Only Crossed outlasts backtracking.
suppose(Trial, Goal, Kind, Frame, Run) :-
    arg(2, Trial, Changes),
    supposed(Kind, Goal, Changes, Trial, Frame, Run),
    count(Trial, 1).

% A call that waits for a table is copied, and its copies of Trial are then no longer one term. They still share their
% variables, so the count is kept as a list with an open end.
count(Trial, Size) :- arg(4, Trial, Sizes), '$skip_list'(_, Sizes, End), End = [Size|_], setarg(4, Trial, End).

total(Sizes, Before, Total) :-
    ( var(Sizes) -> Total = Before ; Sizes = [Size|Later], Sum is Before + Size, total(Later, Sum, Total) ).

supposed(unknown, _, _, _, _, Run) :- call(Run).
supposed(cut, _, Changes, Trial, Frame, Run) :-
    (   Changes = [uncut(Clause)], frame_clause(Frame, Clause)
    ->  ( true ; arg(6, Frame, Depth), nb_setarg(6, Trial, Depth), fail )
    ;   call(Run)
    ).
supposed(library(_), Goal, Changes, Trial, Frame, Run) :-
    (   Changes = [pass(Clause, Test)], Goal =@= Test, frame_clause(Frame, Clause)
    ->  true
    ;   Changes = [uncut(Clause)], Goal = once(Inner), frame_clause(Frame, Clause)
    ->  inside(Inner, Trial, Frame, Run), setarg(7, Trial, call(Inner, none))
    ;   arg(3, Trial, open), memberchk(Goal, [\+ _, _ \= _, _ \== _]),
        term_variables(Changes, Unknown), member(Variable, Unknown), contains_var(Variable, Goal)
    ->  true
    ;   ( Goal = tnot(Inner) ; Goal = not_exists(Inner) )
    ->  \+ inside(Inner, Trial, Frame, Run)
    ;   arg(3, Trial, open), \+ is_nested(Run)
    ->  catch(Run, error(instantiation_error, _), true)
    ;   call(Run)
    ).
supposed(clauses(Home), Goal, Changes, Trial, Frame, Run) :-
    (   Changes = [change(Old, Home:New)], same_functor(Goal, New)
    ->  same_functor(Goal, Head),
        '$inspect'(Home:Head, true, Clause),
        ( Clause == Old -> Goal = New ; Goal = Head )
    ;   Changes = [add(_)|_]
    ->  ( call(Run) ; added(Changes, Home:Goal, Trial, Frame) )
    ;   call(Run),
        reached(Trial, Frame)
    ).
supposed(tabled(Home), Goal, Changes, Trial, _, _) :-
    Trial = trial(Id, _, Mode, _, _, _, _),
    (   '$aggregation'(Home:Goal, Keys, Values, Modes)
    ->  functor(Goal, Name, Arity),
        best(Id, Changes, Mode, Home:Name/Arity, Keys, Best),
        Best = best(Home, Modes, Values)
    ;   answer(Id, Changes, Mode, Home:Goal, Size), count(Trial, Size)
    ).

inside(Goal, Trial, Frame, Run) :- caller_module(Run, Module), observe(Module:Goal, Frame, suppose(Trial)).

% A fact with variables is a single one whose values are not known yet, so using it binds them. It could close a circle
% in a graph, which the limit on its uses cuts short.
added(Changes, Home:Goal, Trial, Frame) :-
    (   member(add(Fact), Changes), nonvar(Fact), Fact = Home:Goal
    *-> true
    ;   arg(7, Frame, needed), \+ '$may_have_rules'(Home:Goal), \+ '$inspect'(Home:Goal, _, _),
        once(( member(add(Fact), Changes), var(Fact) )),
        \+ ( ( Call = Goal ; enclosing(Frame, Outer), arg(1, Outer, Call) ), is_closed(Call) ),
        Fact = Home:Goal
    ),
    ( Trial = trial(_, _, open, _, Uses, _, _) -> Uses < 4, More is Uses + 1, setarg(5, Trial, More) ; true ).

% The search has gone back past the cut, and this is the call in which the cut stands.
reached(Trial, Frame) :-
    (   Trial = trial(_, [uncut(Cut)], _, _, _, Crossed, none), integer(Crossed),
        Frame = frame(_, _, _, _, _, Depth, _, _, [step(Goal, clause(Clause), _)|_]),
        Crossed =:= Depth + 1,
        '$clause_origin'(Cut, Predicate, _, _),
        '$clause_origin'(Clause, Predicate, _, _)
    ->  clause_place(Clause, Place), setarg(7, Trial, call(Goal, Place))
    ;   true
    ).

% The program's own tables do not know of the changes. Each trial has the engine fill others, through the interpreter.

:- '$has_part'((table)/1) -> table((answer(_, _, _, _, min), best(_, _, _, _, _, lattice(better/3)))) ; true.

answer(Id, Changes, Mode, Goal, Size) :- by_rules(Id, Changes, Mode, Goal, Size).

best(Id, Changes, Mode, Home:Name/Arity, Keys, best(Home, Modes, Values)) :-
    functor(Goal, Name, Arity),
    '$aggregation'(Home:Goal, Keys, Values, Modes),
    by_rules(Id, Changes, Mode, Home:Goal, _).

better(best(Home, Modes, Olds), best(_, _, News), best(Home, Modes, Values)) :-
    maplist(joined(Home), Modes, Olds, News, Values).

joined(Home, Mode, Old, New, Value) :- once('$join'(Mode, Home, Old, New, Value)).

by_rules(Id, Changes, Mode, Goal, Size) :-
    Trial = trial(Id, Changes, Mode, [0|Sizes], 0, none, none),
    query_frame(Goal, Frame),
    ( by_clauses(Goal, Frame, suppose(Trial)) ; Changes = [add(_)|_], added(Changes, Goal, Trial, Frame) ),
    total(Sizes, 0, Size).

drop_tables(Id) :-
    forall(( '$has_part'((table)/1), member(Call, [answer(Id, _, _, _, _), best(Id, _, _, _, _, _)]) ),
           in_earnest(abolish_table_subgoals(Call))).
