% The interpreter behind why, why_not, the tracer and the advice after errors. The modules in this folder are
% not autoloaded.
%
% It runs the user's clauses with real cuts, and everything else as compiled code. A library predicate that takes a
% closure, such as maplist/3, is given one that leads back here. Each goal is handed to an observer, as
%
%     call(Observer, Goal, Kind, Frame, Run)
%
% which calls Run to go on with it. Kind is clauses(Module), tabled(Module), library(Module), `unknown`, or `cut`, whose
% Run must not be called from within a choice of the observer's own. Frame is the clause in which Goal stands:
%
%     frame(Head, Clause, Body, Parent, Path, Depth, Role, Count, Done)
%
% Clause is a reference, `library` or `query`. Path gives the position of each call in its parent, innermost first.
% Role is `test` where failure is a normal outcome, as in a condition, `negated` where it is the aim, and otherwise
% `needed`. Done holds the Count steps that have succeeded, latest first, each as step(Goal, How, Done). How is
% clause(Reference), library(Module), table(Module) for an answer from a table, or `untrue` for a condition that failed.

:- module('$interpreter', [
    interpret/3, query_frame/2, observe/3, by_clauses/3, explore/2, as_test/2, compiled/1, as_leaf/2,
    caller_module/2, is_nested/1, has_choices/2, done/2, enclosing/2, is_open/2, goal_kind/3, is_own/2,
    own_predicate/2, is_library/1
]).
:- use_module('$library'(explain/budget)).

:- meta_predicate interpret(:, 4, -), observe(+, +, 4), by_clauses(+, +, 4), explore(+, 0), as_test(+, 0).
:- dynamic '$known_kind'/3.

%! interpret(:Goal, :Observer, -Done)
%  Calls Goal under Observer. Done is the proof.
interpret(Module:Goal, Observer, Done) :-
    retractall('$known_kind'(_, _, _)),
    empty_nb_set(Explored),
    b_setval('$explored', Explored),
    query_frame(Goal, Frame),
    opaque(Goal, Module, Frame, Observer),
    arg(9, Frame, Done).

%! query_frame(+Goal, -Frame)
%  A frame with no caller.
query_frame(Goal, frame(Goal, query, Goal, none, [], 0, needed, 0, [])).

%! observe(+Goal, +Frame, +Observer)
%  Calls a qualified goal as if it stood next in Frame.
observe(Goal, Frame, Observer) :- opaque(Goal, user, Frame, Observer).

%! by_clauses(+Goal, +Frame, +Observer)
%  The same, by the goal's clauses even if it is tabled.
by_clauses(Module:Goal, Frame, Observer) :- resolve(Module, Goal, Frame, Observer).

%! explore(+Run, :Enough)
%  Compiled code fills the tables, where no observer sees it. This shows the observer the same work: it runs all the
%  clauses of Run's tabled goal, but only for the first call of each variant, and only until Enough holds.
explore(_:run(own(tabled(Home), _), Plain, _, Frame, Observer), Enough) :-
    Goal = Home:Plain,
    b_getval('$explored', Explored),
    arg(7, Frame, Role),
    (   add_nb_set(Goal-Role, Explored, true)
    ->  ( ground(Goal) -> Last = true ; Last = Enough ),
        \+ \+ ignore(( by_clauses(Goal, Frame, Observer), Last ))
    ;   true
    ).

%! as_test(+Frame, :Goal)
%  Calls Goal, during which failure in Frame is a normal outcome.
as_test(Frame, Goal) :-
    arg(7, Frame, Role),
    setarg(7, Frame, test),
    call(Goal),
    setarg(7, Frame, Role).

%! compiled(+Run)
%  Goes on as Run would, but shows the observer nothing of what the goal calls.
compiled(Run) :- as_leaf(Run, Leaf), call(Leaf).

%! as_leaf(+Run, -Leaf)
%  Leaf is a Run that does the same.
as_leaf(_:run(_, Goal, Module, Frame, Observer), '$interpreter':run(native, Goal, Module, Frame, Observer)).

%! caller_module(+Run, -Module)
%  The module in which the goal is called.
caller_module(_:run(_, _, Module, _, _), Module).

%! is_nested(+Run)
%  Run may show the observer further goals.
is_nested(_:run(Method, _, _, _, _)) :- Method \== native, Method \== pure.

%! has_choices(+Run, -Truth)
%  Whether the cut that Run stands for would remove any. It is not a test, since a condition is a choice itself.
has_choices(_:commit(Cut), Truth) :- '$barrier'(Now), ( Now == Cut -> Truth = false ; Truth = true ).

%! enclosing(+Frame, -Outer)
%  Outer is Frame, and then each of its callers.
enclosing(Frame, Outer) :-
    Frame = frame(_, _, _, Parent, _, _, _, _, _),
    ( Outer = Frame ; enclosing(Parent, Outer) ).

%! is_open(+Goal, +Frame)
%  A variant of Goal is among the calls that led to Frame.
is_open(Goal, Frame) :- enclosing(Frame, Outer), \+ arg(2, Outer, query), arg(1, Outer, Head), Head =@= Goal, !.

% Control

opaque(Goal, Module, Frame, Observer) :-
    '$barrier'(Cut),
    '$body'(Goal, Body),
    solve(Body, Module, Cut, Frame, Observer).

solve(Body, Module, Cut, Frame, Observer) :-
    ( '$has_cut'(Body) -> Barrier = Cut ; Barrier = [] ),
    '$meta'(Body, '$interpreter':meet(Module, Frame, Observer), Barrier).

meet(Module, Frame, Observer, goal(Goal, Cut)) :-
    (   Goal == true -> true
    ;   Goal = Other:Inner -> '$body'(Inner, Body), solve(Body, Other, Cut, Frame, Observer)
    ;   kind(Goal, Module, Kind, Method),
        (   Method == call
        ->  Goal =.. [call, Closure|Extra],
            extended(Module:Closure, Extra, Direct),
            opaque(Direct, Module, Frame, Observer)
        ;   call(Observer, Goal, Kind, Frame, '$interpreter':run(Method, Goal, Module, Frame, Observer))
        )
    ).
meet(Module, Frame, Observer, condition(If)) :- as_test(Frame, opaque(If, Module, Frame, Observer)).
meet(_, Frame, _, untrue(If)) :- done(step(If, untrue, []), Frame).
meet(_, Frame, Observer, cut(Cut)) :- call(Observer, !, cut, Frame, '$interpreter':commit(Cut)).

commit(Cut) :- '$cut'(Cut).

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

%! is_own(+Kind, ?Module)
%  Kind is that of a predicate which the user has defined in Module.
is_own(clauses(Module), Module).
is_own(tabled(Module), Module).

%! own_predicate(-Module, -Head)
%  Each predicate that the user has defined.
own_predicate(Module, Head) :-
    current_module(Module),
    \+ is_library(Module),
    current_predicate(_, Module:Head),
    goal_kind(Head, Module, Kind),
    is_own(Kind, Module).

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
            ( is_library(Home) -> library_method(Name, Modes, Method) ; Method = native )
        )
    ;   Kind = unknown, Method = native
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

library_method(Name, Modes, Method) :-
    (   memberchk(Name, [call, phrase, phrase_from_file, phrase_from_stream, forall]) -> Method = Name
    ;   memberchk(Name, [==, \==, is, =:=, =\=, <, >, =<, >=]) -> Method = pure
    ;   Name == (>>), Modes = [_, _|Extra] -> Method = closures([?, 0|Extra], needed)
    ;   \+ memberchk(Name, [freeze, when, tnot, not_exists, call_delays, initialization, at_halt, reset, why, why_not,
                            call_dcg, trace, profile, engine_create, concurrent_maplist, concurrent_forall]),
        member(Mode, Modes), ( integer(Mode) ; Mode == (^) ; Mode == (//) )
    ->  ( needs_its_goal(Name) -> Role = needed ; memberchk(Name, [\+, not]) -> Role = negated ; Role = test ),
        Method = closures(Modes, Role)
    ;   Method = native
    ).

needs_its_goal(Name) :-
    memberchk(Name, [
        maplist, foldl, once, catch, bagof, setof, aggregate, limit, offset, distinct, order_by, call_nth, time,
        call_cleanup, setup_call_cleanup, call_with_time_limit, with_output_to, transaction, snapshot
    ]).

% Running one goal

run(pure, Goal, Module, Frame, _) :-
    call(Goal),
    done(step(Goal, library(Module), []), Frame).
run(native, Goal, Module, Frame, _) :-
    rehearsed(Module:Goal, Goal),
    done(step(Goal, library(Module), []), Frame).
run(phrase, Goal, Module, Frame, Observer) :-
    ( Goal = phrase(Body, List) -> Rest = [] ; Goal = phrase(Body, List, Rest) ),
    (   callable(Body)
    ->  dcg_translate_body(Body, Start, End, Direct),
        Start = List,
        End = Rest,
        opaque(Direct, Module, Frame, Observer)
    ;   run(native, Goal, Module, Frame, Observer)
    ).
run(phrase_from_file, Goal, Module, Frame, Observer) :-
    ( Goal = phrase_from_file(Body, File) -> Options = [] ; Goal = phrase_from_file(Body, File, Options) ),
    setup_call_cleanup(rehearsed(open(File, read, Stream, Options), Goal),
                       (   stream_to_lazy_list(Stream, Codes),
                           run(phrase, phrase(Body, Codes), Module, Frame, Observer)
                       ),
                       close(Stream)).
run(phrase_from_stream, Goal, Module, Frame, Observer) :-
    Goal = phrase_from_stream(Body, Stream),
    rehearsed(read_stream_to_codes(Stream, Codes), Goal),
    opaque(phrase(Body, Codes), Module, Frame, Observer).
run(forall, forall(Condition, Action), Module, Frame, Observer) :-
    child(Frame, forall(Condition, Action), library, true, Child),
    \+ ( as_test(Child, opaque(Condition, Module, Child, Observer)), \+ opaque(Action, Module, Child, Observer) ),
    done(step(forall(Condition, Action), library(Module), []), Frame).
run(closures(Modes, Role), Goal, Module, Frame, Observer) :-
    child(Frame, Goal, library, true, Child),
    ( Role == needed -> true ; setarg(7, Child, Role) ),
    map_arguments(leading_back(Module), Modes, Goal, Wrapped),
    b_setval('$caller', Child-Observer),
    (   Wrapped = catch(Try, Catcher, Recovery) -> catch_own(Try, Catcher, Recovery, Child)
    ;   rehearsed(Module:Wrapped, Goal)
    ),
    arg(9, Child, Done),
    done(step(Goal, library(Module), Done), Frame).
run(own(Kind, Modes), Plain, Module, Frame, Observer) :-
    ( Modes == [] -> Goal = Plain ; map_arguments(qualified(Module), Modes, Plain, Goal) ),
    (   Kind = clauses(Home) -> resolve(Home, Goal, Frame, Observer)
    ;   Kind = tabled(Home), rehearsed(Home:Goal, Goal), done(step(Goal, table(Home), []), Frame)
    ).

% The user's catch/3 must not take a request to stop, whether from an observer or from its budget.
catch_own(Goal, Catcher, Recovery, Frame) :- catch(Goal, Ball, recover(Ball, Catcher, Recovery, Frame)).

recover(Ball, Catcher, Recovery, Frame) :-
    (   \+ is_stop(Ball), Ball = Catcher
    ->  done(step(throw(Ball), library(system), []), Frame), call(Recovery)
    ;   throw(Ball)
    ).

is_stop('$stop'(_)).
is_stop(inference_limit_exceeded).

resolve(Home, Goal, Frame, Observer) :-
    '$barrier'(Cut),
    '$inspect'(Home:Goal, Body, Clause),
    (   Body == true
    ->  Done = []
    ;   child(Frame, Goal, Clause, Body, Child),
        solve(Body, Home, Cut, Child, Observer),
        arg(9, Child, Done)
    ),
    done(step(Goal, clause(Clause), Done), Frame).

child(Parent, Head, Clause, Body, frame(Head, Clause, Body, Parent, [Count|Path], Below, Role, 0, [])) :-
    Parent = frame(_, _, _, _, Path, Depth, Role, Count, _),
    Below is Depth + 1.

%! done(+Step, +Frame)
%  Step has succeeded in Frame.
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
    ;   Mode == (//)
    ->  Wrapped = '$interpreter':back(Module:phrase(Argument))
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
