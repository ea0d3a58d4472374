% The interpreter behind why, why_not, the tracer and the advice after errors. The modules in this folder are
% not autoloaded.
%
% It runs the user's clauses with real cuts, and everything else as compiled code. A library predicate that takes a
% closure, such as maplist/3, is given one that leads back here. Each goal is handed to an observer, as
%
%     call(Observer, Goal, Kind, Frame, Run)
%
% which calls Run to go on with it. Kind is clauses(Module), tabled(Module), library(Module) or unknown. Frame is the
% clause in which Goal stands:
%
%     frame(Head, Clause, Body, Parent, Path, Depth, Role, Count, Done)
%
% Clause is a reference, `library` or `query`. Path gives the position of each call in its parent, innermost first.
% Role is `test` where failure is a normal outcome, as in a condition, and otherwise `needed`. Done holds the Count
% steps that have succeeded, latest first, each as step(Goal, How, Done). How is clause(Reference), library(Module),
% `table`, `proved` for a table's answer that an earlier step derived, or `untrue` for a condition that failed.

:- module('$interpreter', [
    interpret/3, observe/3, by_clauses/3, within_budget/3, checkpoint/1, enclosing/2, is_open/2, goal_kind/3,
    is_library/1
]).

:- meta_predicate interpret(:, 4, -), observe(+, +, 4), by_clauses(+, +, 4), within_budget(0, +, -), rehearsed(0, ?).
:- dynamic '$known_kind'/3.

%! interpret(:Goal, :Observer, -Done)
%  Calls Goal under Observer. Done is the proof.
interpret(Module:Goal, Observer, Done) :-
    retractall('$known_kind'(_, _, _)),
    empty_assoc(Nothing),
    b_setval('$derived', Nothing),
    Frame = frame(Goal, query, Goal, none, [], 0, needed, 0, []),
    opaque(Goal, Module, Frame, Observer),
    arg(9, Frame, Done).

%! observe(+Goal, +Frame, +Observer)
%  Calls a qualified goal as if it stood next in Frame.
observe(Goal, Frame, Observer) :- opaque(Goal, user, Frame, Observer).

%! by_clauses(+Goal, +Frame, +Observer)
%  The same, by the goal's clauses even if it is tabled.
by_clauses(Module:Goal, Frame, Observer) :- resolve(clauses(Module), Goal, Frame, Observer, _).

%! enclosing(+Frame, -Outer)
%  Outer is Frame, and then each of its callers.
enclosing(Frame, Outer) :-
    Frame = frame(_, _, _, Parent, _, _, _, _, _),
    ( Outer = Frame ; enclosing(Parent, Outer) ).

%! within_budget(:Goal, +Options, -Outcome)
%  Calls Goal once and discards its output. Outcome is `true`, `false` or stopped(Limit), where Limit is the option
%  inferences(Count) or time(Seconds) that ran out, or what an observer threw as '$stop'(Limit).
%
%  With effects(false) this is a rehearsal, in which the engine itself refuses every effect, and Limit may be
%  effect(Goal). The option '$changes'(skip) then passes over changes to the clauses, instead of stopping at them.
within_budget(Goal, Options, Outcome) :-
    option(inferences(Most), Options, 300_000_000),
    option(time(Seconds), Options, 60),
    option(effects(Effects), Options, true),
    must_be(boolean, Effects),
    ( memberchk('$changes'(Changes), Options) -> true ; Changes = stop ),
    b_setval('$changes', Changes),
    Limited = catch(call_with_time_limit(Seconds, counted(Goal, Most, Ending)), Ball, stopped(Ball, Seconds, Ending)),
    (   Effects == true
    ->  call(Limited)
    ;   setup_call_cleanup('$rehearsal'(Old, begin), Limited, '$rehearsal'(_, Old))
    ),
    Outcome = Ending.

counted(Goal, Most, Outcome) :-
    (   with_output_to(string(_), call_with_inference_limit(rehearsed(Goal, _), Most, Result))
    ->  ( Result == inference_limit_exceeded -> Outcome = stopped(inferences(Most)) ; Outcome = true )
    ;   Outcome = false
    ).

stopped(Ball, Seconds, stopped(Limit)) :-
    ( Ball == time_limit_exceeded -> Limit = time(Seconds) ; Ball = '$stop'(Limit) -> true ; throw(Ball) ).

% Calls Goal. If a rehearsal refuses one of its effects, Shown is to blame.
rehearsed(Goal, Shown) :-
    (   '$rehearsal'(0, 0)
    ->  call(Goal)
    ;   catch(catch(Goal, '$change', refused_change(Shown)), '$effect', refused(Shown))
    ).

refused_change(Goal) :- ( nonvar(Goal), '$global'('$changes', skip) -> true ; refused(Goal) ).

% An effect that no goal is to blame for came from a goal that a unification woke.
refused(Goal) :- ( var(Goal) -> throw('$stop'(effect(freeze(_, _)))) ; throw('$stop'(effect(Goal))) ).

%! checkpoint(+Frame)
%  For an observer within a budget. Stops a recursion that seems endless.
checkpoint(Frame) :-
    arg(6, Frame, Depth),
    ( Depth >= 20_000 -> arg(1, Frame, Call), throw('$stop'(depth(Depth, Call))) ; true ).

% Control

opaque(Goal, Module, Frame, Observer) :- '$barrier'(Cut), solve(Goal, Module, Cut, Frame, Observer).

solve(Goal, Module, Cut, Frame, Observer) :-
    '$body'(Goal, Body),
    '$meta'(Body, '$interpreter':meet(Module, Frame, Observer), Cut).

meet(Module, Frame, Observer, goal(Goal, Cut)) :-
    (   Goal == true -> true
    ;   Goal = Other:Inner -> solve(Inner, Other, Cut, Frame, Observer)
    ;   kind(Goal, Module, Kind, Method),
        (   Method == indirect, direct(Goal, Module, Direct)
        ->  opaque(Direct, Module, Frame, Observer)
        ;   call(Observer, Goal, Kind, Frame, '$interpreter':run(Method, Goal, Module, Frame, Observer))
        )
    ).
meet(Module, Frame, Observer, condition(If)) :- test(If, Module, Frame, Observer).
meet(_, Frame, _, untrue(If)) :- done(step(If, untrue, []), Frame).

test(Goal, Module, Frame, Observer) :-
    arg(7, Frame, Role),
    setarg(7, Frame, test),
    opaque(Goal, Module, Frame, Observer),
    setarg(7, Frame, Role).

direct(phrase(Body, List), Module, Goal) :- !, direct(phrase(Body, List, []), Module, Goal).
direct(phrase(Body, List, Rest), _, Goal) :- !,
    callable(Body),
    dcg_translate_rule((phrase --> Body), (phrase(List, Rest) :- Goal)).
direct(Call, Module, Goal) :- Call =.. [call, Closure|Extra], extended(Module:Closure, Extra, Goal).

extended(Qualified, Extra, Module:Goal) :-
    strip_module(Qualified, Module, Closure),
    must_be(callable, Closure),
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.

% Kinds of goal

%! goal_kind(+Goal, +Module, -Kind)
%  Whether Goal is the user's own, and where it is defined.
goal_kind(Goal, Module, Kind) :- classify(Goal, Module, Kind, _).

kind(Goal, Module, Kind, Method) :-
    (   '$known_kind'(Goal, Module, Known)
    ->  Known = Kind-Method
    ;   functor(Goal, Name, Arity),
        functor(General, Name, Arity),
        classify(General, Module, Kind, Method),
        ( Kind == unknown -> true ; assertz('$known_kind'(General, Module, Kind-Method)) )
    ).

classify(Goal, Module, Kind, Method) :-
    (   predicate_property(Module:Goal, implementation_module(Home))
    ->  '$definition'(Module:Goal, _, _, Properties),
        ( memberchk(meta_predicate(Declaration), Properties) -> Declaration =.. [_|Modes] ; Modes = [] ),
        (   is_readable(Home, Properties)
        ->  ( memberchk(tabled, Properties) -> Kind = tabled(Home) ; Kind = clauses(Home) ),
            Method = own(Kind, Modes)
        ;   Kind = library(Home),
            functor(Goal, Name, _),
            library_method(Name, Home, Modes, Method)
        )
    ;   Kind = unknown, Method = native(Module)
    ).

is_readable(Home, Properties) :-
    \+ memberchk(system, Properties),
    \+ memberchk(foreign, Properties),
    \+ is_library(Home).

%! is_library(+Module)
%  Module comes with Cornet, and is not one of the puzzles.
is_library(Module) :-
    (   Module == system -> true
    ;   '$exports'(Module, Source, _), '$library'(Source, _), \+ sub_atom(Source, 0, _, _, 'puzzles/') -> true
    ).

library_method(Name, Home, Modes, Method) :-
    (   memberchk(Name, [call, phrase]) -> Method = indirect
    ;   Name == (>>), Modes = [_, _|Extra] -> Method = closures(Home, [?, 0|Extra], needed)
    ;   \+ memberchk(Name, [freeze, when, tnot, not_exists, call_delays, initialization, at_halt, reset, why, why_not,
                            trace, profile, engine_create, concurrent_maplist, concurrent_forall]),
        member(Mode, Modes), ( integer(Mode) ; Mode == (^) )
    ->  ( needs_its_goal(Name) -> Role = needed ; Role = test ),
        Method = closures(Home, Modes, Role)
    ;   Method = native(Home)
    ).

needs_its_goal(Name) :-
    memberchk(Name, [
        maplist, foldl, once, catch, bagof, setof, aggregate, limit, offset, distinct, order_by, call_nth, time,
        call_cleanup, setup_call_cleanup, call_with_time_limit, with_output_to
    ]).

% Running one goal

run(native(Home), Goal, Module, Frame, _) :-
    rehearsed(Module:Goal, Goal),
    done(step(Goal, library(Home), []), Frame).
run(indirect, Goal, Module, Frame, Observer) :-
    run(native(system), Goal, Module, Frame, Observer).
run(closures(Home, Modes, Role), Goal, Module, Frame, Observer) :-
    child(Frame, Goal, library, true, Child),
    ( Role == test -> setarg(7, Child, test) ; true ),
    map_arguments(leading_back(Module), Modes, Goal, Wrapped),
    b_setval('$caller', Child-Observer),
    (   Wrapped = catch(Try, Catcher, Recovery) -> catch_own(Try, Catcher, Recovery)
    ;   rehearsed(Module:Wrapped, Goal)
    ),
    arg(9, Child, Done),
    done(step(Goal, library(Home), Done), Frame).
run(own(Kind, Modes), Plain, Module, Frame, Observer) :-
    ( Modes == [] -> Goal = Plain ; map_arguments(qualified(Module), Modes, Plain, Goal) ),
    resolve(Kind, Goal, Frame, Observer, Step),
    done(Step, Frame).

% The user's catch/3 must not take an observer's request to stop.
catch_own(Goal, Catcher, Recovery) :-
    catch(Goal, Ball, ( Ball \= '$stop'(_), Ball = Catcher -> call(Recovery) ; throw(Ball) )).

resolve(clauses(Home), Goal, Frame, Observer, step(Goal, clause(Clause), Done)) :-
    '$barrier'(Cut),
    '$inspect'(Home:Goal, Body, Clause),
    child(Frame, Goal, Clause, Body, Child),
    solve(Body, Home, Cut, Child, Observer),
    arg(9, Child, Done).
resolve(tabled(Home), Goal, Frame, Observer, Step) :-
    '$delays'(Before, Before),
    (   rehearsed(Home:Goal, Goal)
    *-> \+ is_open(Goal, Frame),
        ( is_true_since(Before) -> Condition = is_true_since(Before) ; Condition = true ),
        derivation(Home, Goal, Condition, Frame, Observer, Step)
    ;   \+ is_open(Goal, Frame),
        once(resolve(clauses(Home), Goal, Frame, Observer, _)),     % only to show the observer how they fail
        fail
    ).

is_true_since(Before) :- '$delays'(Now, Now), same_term(Now, Before).

%! is_open(+Goal, +Frame)
%  A variant of Goal is among the calls that led to Frame.
is_open(Goal, Frame) :- enclosing(Frame, Outer), \+ arg(2, Outer, query), arg(1, Outer, Head), Head =@= Goal, !.

% The table supplies the answer, and the clauses a derivation of it that does not rest on itself, nor if it is true on
% anything undefined. An answer with no derivation at all, such as a sum, rests on its table.
derivation(Home, Goal, Condition, Frame, Observer, Step) :-
    b_getval('$derived', Before),
    (   get_assoc(Home:Goal, Before, _)
    ->  Step = step(Goal, proved, [])
    ;   copy_term(Goal, Copy), resolve(clauses(Home), Copy, Frame, Observer, Step), Copy =@= Goal, call(Condition)
    ->  Copy = Goal,
        b_getval('$derived', Since),
        put_assoc(Home:Goal, Since, true, After),
        b_setval('$derived', After)
    ;   \+ ( enclosing(Frame, Outer), \+ arg(2, Outer, query), arg(1, Outer, Head), same_functor(Head, Goal) ),
        Step = step(Goal, table, [])
    ).

child(Parent, Head, Clause, Body, frame(Head, Clause, Body, Parent, [Count|Path], Below, Role, 0, [])) :-
    Parent = frame(_, _, _, _, Path, Depth, Role, Count, _),
    Below is Depth + 1.

done(Step, Frame) :-
    Frame = frame(_, _, _, _, _, _, _, Count, Done),
    Next is Count + 1,
    setarg(8, Frame, Next),
    setarg(9, Frame, [Step|Done]).

map_arguments(Change, Modes, Goal, Changed) :-
    Goal =.. [Name|Arguments],
    maplist(Change, Modes, Arguments, New),
    Changed =.. [Name|New].

qualified(Module, Mode, Argument, Qualified) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) )
    ->  strip_module(Module:Argument, Home, Plain), Qualified = Home:Plain
    ;   Qualified = Argument
    ).

leading_back(Module, Mode, Argument, Wrapped) :-
    (   Mode == (^), nonvar(Argument), Argument = Free^Inner
    ->  Wrapped = Free^Rest, leading_back(Module, Mode, Inner, Rest)
    ;   ( integer(Mode) ; Mode == (^) )
    ->  Wrapped = '$interpreter':back(Module:Argument)
    ;   Wrapped = Argument
    ).

% The frame travels in a global variable, because the library may copy a closure or look for its free variables.
back(Closure) :- back_with(Closure, []).
back(Closure, A) :- back_with(Closure, [A]).
back(Closure, A, B) :- back_with(Closure, [A, B]).
back(Closure, A, B, C) :- back_with(Closure, [A, B, C]).
back(Closure, A, B, C, D) :- back_with(Closure, [A, B, C, D]).
back(Closure, A, B, C, D, E) :- back_with(Closure, [A, B, C, D, E]).
back(Closure, A, B, C, D, E, F) :- back_with(Closure, [A, B, C, D, E, F]).
back(Closure, A, B, C, D, E, F, G) :- back_with(Closure, [A, B, C, D, E, F, G]).

back_with(Closure, Extra) :-
    b_getval('$caller', Caller),
    Caller = Frame-Observer,
    extended(Closure, Extra, Goal),
    observe(Goal, Frame, Observer),
    b_setval('$caller', Caller).
