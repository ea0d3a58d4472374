% The runs that explain a failure, in their order: the survey, the search for a conflict, and the trials.

:- module('$failure', [failure/4, worded_failure/4]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/causes)).
:- use_module('$library'(explain/conflict)).
:- use_module('$library'(explain/leads)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/proof)).
:- use_module('$library'(explain/remedies)).
:- use_module('$library'(explain/survey)).
:- use_module('$library'(explain/wording)).

%! failure(+Goal, +Forecast, +Options, -Explanation)
%  As why_not/3, for a qualified Goal with this forecast/3.
failure(Goal, Forecast, Options, Explanation) :-
    option(variable_names(Names), Options, []),
    plan(Forecast, '$causes':scene(Names), Options, Plan),
    with_plan(Plan, first_look(Goal, Plan, Outcome, Look)),
    strip_module(Goal, _, Instance),
    (   Outcome == true -> Explanation = succeeds(Instance)
    ;   Outcome == undefined -> Explanation = undefined([step(Instance, undefined, [])])
    ;   Outcome = stopped(endless(Limit, Recursion)) -> Explanation = stopped(Limit, Recursion)
    ;   second_look(Goal, Plan, Outcome, Look, Explanation)
    ),
    have_effects(Goal, Plan, Options).

% A goal that is known to fail, with no effect beyond its facts, is rehearsed as often as is useful, if the host's
% budget has room for that. Any other is run once.
plan(Forecast, Camera, Options, plan(When, Camera, Depth, Own)) :-
    depth_limit(Forecast, Depth),
    '$statistic'(inferences_left, Left),
    (   Forecast = false(Cost), Left > 500 * Cost + 1_000_000
    ->  When = later,
        ( option(effects(false), Options) -> Own = Options ; Own = [effects(snapshot)|Options] )
    ;   When = now, Own = Options
    ).

% The rehearsals have changed nothing, but the caller may count on the goal having run.
have_effects(Goal, plan(When, _, _, _), Options) :-
    ( When == later, option(effects(true), Options, true) -> within_budget(\+ Goal, Options, _) ; true ).

% All of this is within the run's snapshot, since the facts that it has asserted may be what it nearly matched.
first_look(Goal, Plan, Outcome, look(Ends, Slips, Ideas, Cost)) :-
    statistics(inferences, Start),
    survey(Goal, Plan, Outcome, DeadEnds, Sightings),
    statistics(inferences, End),
    Cost is End - Start,
    Plan = plan(When, _, _, Options),
    (   ( Outcome == false ; Outcome = stopped(Limit), Limit \= endless(_, _) )
    ->  ( length(Furthest, 12), append(Furthest, _, DeadEnds) -> true ; Furthest = DeadEnds ),
        maplist(dead_end([], Options), Furthest, Ends),
        slips(Sightings, Options, Slips),
        ( When == later, Outcome == false -> ideas(Sightings, Ideas) ; Ideas = [] )
    ;   true
    ).

second_look(Goal, Plan, Outcome, look(Ends, Slips, Ideas, Cost), Explanation) :-
    Plan = plan(_, _, _, Options),
    dead_ends(Goal, Plan, Ends, Failures),
    (   Outcome == false, Failures = [Furthest|_], may_be_conflict(Furthest, Plan), conflict(Goal, Options, Conflict),
        \+ ( Conflict = conflict([_], _), arg(1, Furthest, _ = _) )     % the unification says more than that
    ->  ( Conflict = stopped(Limit) -> Explanation = stopped(Limit, Furthest) ; Explanation = Conflict )
    ;   remedies(Goal, Ideas, Cost, Options, Remedies),
        likeliest(Goal, Plan, findings(Failures, Slips, Ideas, Remedies), Failure),
        (   Outcome = stopped(sampled(Limit, Generators))
        ->  with_generators(Generators, Failure, Noted), Explanation = stopped(Limit, Noted)
        ;   Outcome = stopped(Limit) -> Explanation = stopped(Limit, Failure)
        ;   Failure == none -> strip_module(Goal, _, Plain), Explanation = failed(Plain, none, [calls([])])
        ;   Explanation = Failure
        )
    ).

with_generators(Calls, Failure, Noted) :-
    ( Failure = failed(Goal, Place, Details) -> Noted = failed(Goal, Place, [endless(Calls)|Details]) ; Noted = none ).

% Where constraints have left a variable only one value, they are gone by the time that it is given another.
may_be_conflict(failed(Goal, _, Details), plan(When, _, _, _)) :-
    ( memberchk(constraints(_), Details) ; is_constraint(Goal) ; Goal = (_ = _), When == later, current_module(clpfd) ),
    !.

% A long run is not repeated for the sake of lesser dead ends, if the furthest has its scene already.
dead_ends(Goal, Plan, Ends, Failures) :-
    (   Ends = [dead_end(_, _, _)|_]
    ->  findall(Attempt, ( member(dead_end(_, Attempts, _), Ends), member(Attempt, Attempts) ), Wanted),
        arg(4, Plan, Options),
        with_plan(Plan, ( revisit(Goal, Plan, Wanted, Scenes), maplist(dead_end(Scenes, Options), Ends, Described) ))
    ;   Described = Ends
    ),
    include(subsumes_term(failed(_, _, _)), Described, Failures).

% A dead end stays as it is until its scene has been taken.
dead_end(Scenes, Options, End, Described) :-
    (   End = dead_end(_, Attempts, Count), convlist(scene_of(Scenes), Attempts, [Best|Equals])
    ->  described(Best, Options, failed(Goal, Place, Own)),
        maplist(located, Equals, Alike),
        findall(call(Other, At), ( distinct(Other, member(failed(Other, At, _), Alike)), Other \=@= Goal ), Others),
        ( length(Attempts, Count) -> length(Others, All) ; All is Count - 1 ),
        ( Others == [] -> Details = Own ; Details = [others(Others, All)|Own] ),
        Described = failed(Goal, Place, Details)
    ;   Described = End
    ).

scene_of(Scenes, Attempt, Scene) :- ( integer(Attempt) -> memberchk(Attempt-Scene, Scenes) ; Scene = Attempt ).

% The near misses among the sightings, as slip(Sighting, Near, How). Calls that matched nothing come first.
slips(Sightings, Options, Slips) :-
    partition(has_match, Sightings, Matched, Unmatched),
    maplist(arg(4), Matched, All),
    sort(All, Sites),
    append(Unmatched, Matched, Ordered),
    spare(Options, Budget),
    Search = distinct(Site, distinct(How, slip(Ordered, Matched, Sites, Site, How, Slip))),
    gathered(Slip, limit(2, Search), Budget, Slips).

% A fact that some call has used as it stands is not swapped for a goal that gives only one of the two arguments.
slip(Sightings, Matched, Sites, Site, How, slip(Seen, Near, How)) :-
    member(Seen, Sightings),
    Seen = seen(_, Kind, Goal, Site, _),
    ( ord_memberchk(Site, Sites) -> Record = some ; Record = never ),
    near_miss(Kind, Goal, Record, Near, How),
    \+ ( How = order(_, _), \+ ground(Goal), arg(1, Near, Head), memberchk(seen(_, _, Head, _, _), Matched) ).

%! worded_failure(+Goal, +Forecast, +Options, -Explanation)
%  The same with the option worded(true). Its scenes hold only words, so no fact can find its way into Explanation.
worded_failure(Goal, Forecast, Options, worded(Truth, Reasons)) :-
    plan(Forecast, '$failure':worded_scene, Options, Plan),
    with_plan(Plan, survey(Goal, Plan, Outcome, DeadEnds, _)),
    (   Outcome == false
    ->  findall(Attempt, limit(100, ( member(dead_end(_, Attempts, _), DeadEnds), member(Attempt, Attempts) )), All),
        with_plan(Plan, (   revisit(Goal, Plan, All, Found),
                            convlist(scene_of(Found), All, Scenes),
                            maplist(worded_way(Options), Scenes, Ways)
                        )),
        append(Ways, Repeating),
        merged(Repeating, Reasons)
    ;   Reasons = []
    ),
    ( Outcome = stopped(_) -> Truth = unknown ; Truth = Outcome ),
    have_effects(Goal, Plan, Options).

worded_scene(Effort, Goal, Kind, Frame, Texts-Blocker) :-
    worded_callers(Effort, Goal, Frame, Texts),
    ( Kind = library(Module), negation(Goal, Negated) -> copy_term_nat(Module:Negated, Blocker) ; Blocker = none ).

worded_way(Options, Texts-Blocker, Reasons) :-
    spare(Options, Budget),
    (   Blocker \== none, gathered(Why, proof(Blocker, 1, inf, Why), Budget, [Proof])
    ->  arg(1, Proof, Steps), worded_proof(Steps, against, Against)
    ;   Against = []
    ),
    reverse(Texts, Innermost),
    foldl(above, Innermost, Against, Reasons).

above(Text, Reasons, [reason(Text, Below)]) :- ( Reasons = [reason(Text, Below)] -> true ; Below = Reasons ).
