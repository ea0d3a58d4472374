% Running a goal only to see what it does: within a budget, and as a rehearsal, which leaves nothing changed.

:- module('$budget', [
    within_budget/3, limited/3, gathered/4, rehearsing/2, rehearsed/2, in_earnest/1, forecast/3, is_true/1, spare/2,
    spare/4
]).

:- meta_predicate
    within_budget(0, +, -), limited(0, +, -), gathered(?, 0, +, -), rehearsing(0, +), rehearsed(0, ?), in_earnest(0),
    forecast(0, +, -), is_true(0).

%! within_budget(:Goal, +Options, -Outcome)
%  limited/3 inside rehearsing/2.
within_budget(Goal, Options, Outcome) :- rehearsing(limited(Goal, Options, Ending), Options), Outcome = Ending.

%! limited(:Goal, +Options, -Outcome)
%  Calls Goal once and discards its output. Outcome is `true`, `false` or stopped(Limit), where Limit is the option
%  inferences(Count) or time(Seconds) that ran out, effect(Goal) in a rehearsal, or what was thrown as '$stop'(Limit).
limited(Goal, Options, Outcome) :-
    option(inferences(Most), Options, 300_000_000),
    option(time(Seconds), Options, 60),
    catch(call_with_time_limit(Seconds, counted(Goal, Most, Ending)), Ball, stopped(Ball, Seconds, Ending)),
    Outcome = Ending.

counted(Goal, Most, Outcome) :-
    (   with_output_to(string(_), call_with_inference_limit(rehearsed(Goal, _), Most, Result))
    ->  ( Result == inference_limit_exceeded -> Outcome = stopped(inferences(Most)) ; Outcome = true )
    ;   Outcome = false
    ).

stopped(Ball, Seconds, stopped(Limit)) :-
    ( Ball == time_limit_exceeded -> Limit = time(Seconds) ; Ball = '$stop'(Limit) -> true ; throw(Ball) ).

%! gathered(?Template, :Goal, +Options, -Solutions)
%  As findall/3 in a snapshot, with as many solutions as come before the budget ends, or an effect or an exception.
gathered(Template, Goal, Options, Solutions) :-
    Guarded = catch(limited(( Goal, '$bag_add'(Bag, Template), fail ), Options, _), Ball, passed_on(Ball)),
    '$bag_open'(Bag),
    (   rehearsing(Guarded, [effects(snapshot)|Options]), fail
    ;   '$bag_close'(Bag, Solutions, [])
    ).

% An inference limit that comes this far is the caller's own.
passed_on(Ball) :- ( Ball == inference_limit_exceeded -> throw(Ball) ; true ).

%! rehearsing(:Goal, +Options)
%  Calls Goal once. With the option effects(false), the engine itself refuses every effect, and '$changes'(skip) passes
%  over changes to the clauses instead of stopping at them. With effects(snapshot) such changes are made and then taken
%  back, and '$changes'(take_back) first takes back what the prompt's last query has added.
rehearsing(Goal, Options) :-
    effects(Options, Effects),
    ( memberchk('$changes'(Changes), Options) -> true ; Changes = stop ),
    b_setval('$changes', Changes),
    (   Effects == true -> once(Goal)
    ;   setup_call_cleanup(begin(Before), once(( in_snapshot(Effects, Options), Goal )), end(Before))
    ).

effects(Options, Effects) :-
    option(effects(Effects), Options, true),
    ( Effects == snapshot -> true ; must_be(boolean, Effects) ).

% The snapshot lasts as long as the choice point that this leaves.
in_snapshot(false, _).
in_snapshot(snapshot, Options) :-
    '$begin'(rehearsal, _),
    ( memberchk('$changes'(take_back), Options) -> '$take_back' ; true ).

% Every rehearsal of a goal draws the same random numbers, and so takes the same course.
begin(before(Outer, Input, Random)) :-
    current_input(Input),
    '$rehearsal'(Outer, 0),
    '$random_state'(Random, Random),
    '$rehearsal'(_, begin).

end(before(Outer, Input, Random)) :-
    '$close_rehearsed',
    '$rehearsal'(_, 0),
    '$random_state'(_, Random),
    ( is_stream(Input) -> set_input(Input) ; true ),
    '$rehearsal'(_, Outer).

%! in_earnest(:Goal)
%  Calls Goal once with effects allowed, for the explainer's own tidying.
in_earnest(Goal) :- setup_call_cleanup('$rehearsal'(Outer, 0), once(Goal), '$rehearsal'(_, Outer)).

%! rehearsed(:Goal, ?Shown)
%  Calls Goal. If a rehearsal refuses one of its effects, Shown is to blame.
rehearsed(Goal, Shown) :-
    (   '$rehearsal'(0, 0)
    ->  call(Goal)
    ;   catch(catch(Goal, '$change', refused_change(Shown)), '$effect', refused(Shown))
    ).

refused_change(Goal) :- ( nonvar(Goal), '$global'('$changes', skip) -> true ; refused(Goal) ).

% An effect that no goal is to blame for came from a goal that a unification woke.
refused(Goal) :- ( var(Goal) -> throw('$stop'(effect(freeze(_, _)))) ; throw('$stop'(effect(Goal))) ).

%! forecast(:Goal, +Options, -Forecast)
%  Compiled code is dozens of times as fast as the interpreter, so a rehearsal of it cheaply tells what to expect:
%  `true`, `undefined`, false(Inferences), `error`, `effect`, or `unending` if it was still running. No rehearsal
%  refuses nb_setarg/3, so this one has copies of the goal and the global variables, and then sees if they have changed.
forecast(Goal, Options, Forecast) :-
    spare(Options, 10_000_000, 2, Budget),
    effects(Options, Allowed),
    ( Allowed == false -> Effects = false ; Effects = snapshot ),
    append(Budget, [effects(Effects)|Options], Rehearsal),
    '$globals'(Names),
    convlist(compound_global, Names, Globals),
    duplicate_term(Goal-Globals, Copy-Copies),
    Seen = seen(false),
    Attempt = ( maplist(set_global, Copies), is_true(( Copy, nb_setarg(1, Seen, undefined) )) ),
    statistics(inferences, Start),
    catch(within_budget(\+ \+ Attempt, Rehearsal, Outcome), Ball, Outcome = raised(Ball)),
    statistics(inferences, End),
    (   Copy-Copies \=@= Goal-Globals -> Forecast = effect
    ;   memberchk(inferences(Most), Budget), End - Start >= Most -> Forecast = unending   % even if that was caught
    ;   Outcome == true -> Forecast = true
    ;   Outcome == false, Seen = seen(undefined) -> Forecast = undefined
    ;   Outcome == false -> Cost is End - Start, Forecast = false(Cost)
    ;   Outcome = stopped(effect(_)) -> Forecast = effect
    ;   ( Outcome = stopped(_) ; Outcome = raised(error(resource_error(_), _)) ) -> Forecast = unending
    ;   passed_on(Ball), Forecast = error
    ).

compound_global(Name, Name-Value) :- \+ sub_atom(Name, 0, _, _, $), '$global'(Name, Value), compound(Value).

set_global(Name-Value) :- b_setval(Name, Value).

%! is_true(:Goal)
%  The answers to Goal that are not undefined.
is_true(Goal) :- '$delays'(Before, Before), call(Goal), '$delays'(After, After), same_term(Before, After).

%! spare(+Options, -Budget)
%! spare(+Options, +Inferences, +Seconds, -Budget)
%  Budget has the options for work that an explanation can do without: at most so much, and no more than a quarter of
%  what is left of the limits that the host or the caller has set.
spare(Options, Budget) :- spare(Options, 10_000_000, 3, Budget).

spare(Options, Inferences, Seconds, [inferences(Count), time(Time)]) :-
    option(inferences(Most), Options, Inferences),
    option(time(Longest), Options, Seconds),
    '$statistic'(inferences_left, Left),
    '$statistic'(seconds_left, Remaining),
    must_be(nonneg, Most),
    Count is max(0, min(min(Most, Inferences), Left // 4)),
    Time is min(min(Longest, Seconds), Remaining / 4).
