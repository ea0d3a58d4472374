% More ways to call a goal: with a cleanup, with extra arguments, and under limits.

:- module('$limits', [
    call_cleanup/2, call_cleanup/3, apply/2, catch_with_backtrace/3, call_with_time_limit/2,
    call_with_inference_limit/3, call_with_depth_limit/3, ($)/1, (@)/2, '$determinate'/2
]).

:- meta_predicate
    call_cleanup(0, 0), call_cleanup(0, ?, 0), apply(:, +), catch_with_backtrace(0, ?, 0), call_with_time_limit(+, 0),
    call_with_inference_limit(0, +, -), call_with_depth_limit(0, +, -), $(0), @(:, +), '$determinate'(0, +).

%! call_cleanup(:Goal, :Cleanup)
%! call_cleanup(:Goal, ?Catcher, :Cleanup)
%  setup_call_cleanup/3 and setup_call_catcher_cleanup/4 with no setup.
call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).
call_cleanup(Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

%! apply(:Closure, +Arguments)
%  Calls Closure with a list of extra arguments.
apply(Module:Closure, Arguments) :-
    must_be(callable, Closure),
    must_be(list, Arguments),
    Closure =.. Parts,
    append(Parts, Arguments, All),
    Goal =.. All,
    call(Module:Goal).

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery)
%  The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%! $(:Goal)
%  Calls Goal, and raises a determinism_error if it fails or leaves a choice point.
$(Goal) :- determinate(Goal, Goal, guard_in_caller).

'$determinate'(Goal, Owner) :- determinate(Goal, Owner, guard).

determinate(Goal, Culprit, Kind) :-
    (   '$choice'(Before), call(Goal), '$choice'(After), ( Before == After -> Outcome = det ; Outcome = nondet )
    ->  true
    ;   Outcome = fail
    ),
    ( Outcome == det -> true ; throw(error(determinism_error(Culprit, det, Outcome, Kind), _)) ).

%! @(:Goal, +Context)
%  Calls Goal, which is looked up where it is written, as if it were called from the module Context. A cut in Goal
%  is local to it.
@(Module:Goal, Context) :-
    must_be(atom, Context),
    must_be(callable, Goal),
    in_context(Module, Context, Goal, Placed),
    call(Placed).

in_context(Module, Context, Goal, Placed) :-
    (   var(Goal) -> Placed = @(Module:Goal, Context)
    ;   Goal = Other:Inner, atom(Other) -> in_context(Other, Context, Inner, Placed)
    ;   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _), \+ _])
    ->  Goal =.. [Name|Parts], maplist(in_context(Module, Context), Parts, All), Placed =.. [Name|All]
    ;   predicate_property(Module:Goal, meta_predicate(Declaration))
    ->  Goal =.. [Name|Arguments], Declaration =.. [_|Modes],
        maplist(in_module(Context), Modes, Arguments, All),
        Qualified =.. [Name|All],
        Placed = Module:Qualified
    ;   predicate_property(Module:Goal, built_in) -> ( Goal == ! -> Placed = ! ; Placed = Context:Goal )
    ;   Placed = Module:Goal
    ).

in_module(Context, Mode, Argument, Placed) :-
    ( ( integer(Mode) ; memberchk(Mode, [:, ^, //]) ) -> Placed = Context:Argument ; Placed = Argument ).

%! call_with_time_limit(+Seconds, :Goal)
%  Calls Goal once, and throws time_limit_exceeded if that takes longer than Seconds of wall-clock time.
call_with_time_limit(Seconds, Goal) :-
    Nanoseconds is truncate(Seconds * 1.0e9),
    ( Nanoseconds > 0 -> true ; throw(time_limit_exceeded) ),
    '$now'(time, Now),
    '$limit'(time, Outer, Outer),
    Deadline is min(Outer, Now + Nanoseconds),
    setup_call_cleanup(true, ('$limit'(time, _, Deadline), once(Goal)), '$limit'(time, _, Outer)).

%! call_with_inference_limit(:Goal, +Limit, -Result)
%  Allows each solution of Goal Limit inferences. Result is `!` for the last solution, `true` for another, or
%  `inference_limit_exceeded`.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    '$limit'(inferences, Outer, Outer),
    catch(counted(Goal, Limit, Outer, Outcome), Ball, stopped(Ball, Outer, Outcome)),
    Result = Outcome.

counted(Goal, Limit, Outer, Outcome) :-
    (   call_cleanup(within(Goal, Limit, Outer), Finished = true),
        (   Finished == true
        ->  !, Outcome = !
        ;   ( Outcome = true ; allow(Limit, Outer), fail )
        )
    ;   '$limit'(inferences, _, Outer),
        fail
    ).

within(Goal, Limit, Outer) :- allow(Limit, Outer), call(Goal), '$limit'(inferences, _, Outer).

allow(Limit, Outer) :-
    '$now'(inferences, Now),
    End is min(Outer, Now + Limit),
    '$limit'(inferences, _, End).

stopped(Ball, Outer, inference_limit_exceeded) :-
    '$limit'(inferences, _, Outer),
    '$now'(inferences, Now),
    ( Ball == inference_limit_exceeded, Now =< Outer -> true ; throw(Ball) ).

%! call_with_depth_limit(:Goal, +Limit, -Result)
%  Makes calls deeper than Limit fail. Result is the greatest depth reached for a solution, or, after the last
%  solution, `depth_limit_exceeded` if the limit was met. Goal is interpreted, and so runs slowly.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    Depths = depths(Limit, 0),
    (   opaque(Goal, user, 1, Depths),
        arg(2, Depths, Result),
        ( true ; nb_setarg(2, Depths, 0), fail )
    ;   arg(2, Depths, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

opaque(Goal, Module, Depth, Depths) :- '$barrier'(Cut), deep(Goal, Module, Cut, Depth, Depths).

deep(Goal, Module, Cut, Depth, Depths) :- '$body'(Goal, Body), '$meta'(Body, '$limits':meet(Module, Depth, Depths), Cut).

meet(Module, Depth, Depths, goal(Goal, Cut)) :- deep_goal(Goal, Module, Cut, Depth, Depths).
meet(Module, Depth, Depths, condition(If)) :- opaque(If, Module, Depth, Depths).
meet(_, _, _, untrue(_)).
meet(_, _, _, cut(Cut)) :- '$cut'(Cut).

deep_goal(Module:Goal, _, Cut, Depth, Depths) :- !, deep(Goal, Module, Cut, Depth, Depths).
deep_goal(\+ Goal, Module, _, Depth, Depths) :- !, \+ opaque(Goal, Module, Depth, Depths).
deep_goal(call(Goal), Module, _, Depth, Depths) :- !, opaque(Goal, Module, Depth, Depths).
deep_goal(Goal, Module, _, Depth, Depths) :-
    Depths = depths(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Depths, Depth) ; true ),
    Depth =< Limit,
    (   is_plain(Module, Goal, Home)
    ->  Below is Depth + 1,
        '$barrier'(Cut),
        clause(Home:Goal, Body),
        ( Body == true -> true ; deep(Body, Home, Cut, Below, Depths) )
    ;   call(Module:Goal)
    ).

is_plain(Module, Goal, Home) :-
    (   '$definition'(Module:Goal, Home, system, System)
    ->  System == [], '$definition'(Home:Goal, _, tabled, []), '$definition'(Home:Goal, _, meta_predicate(_), [])
    ;   '$autoload'(Module:Goal), is_plain(Module, Goal, Home)
    ).
