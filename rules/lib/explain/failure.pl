% Why a goal fails: the survey, the trials and the causes, put together with the likeliest first.

:- module('$failure', [failure/4, worded_failure/4]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/causes)).
:- use_module('$library'(explain/conflict)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/proof)).
:- use_module('$library'(explain/remedies)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/survey)).
:- use_module('$library'(explain/wording)).

%! failure(+Goal, +Forecast, +Options, -Explanation)
%  As why_not/3, for a qualified Goal with this forecast/3.
failure(Goal, Forecast, Options, Explanation) :-
    option(variable_names(Names), Options, []),
    plan(Forecast, '$causes':scene(Names), Options, Plan),
    arg(4, Plan, Own),
    rehearsing(first_look(Goal, Plan, Outcome, Look), Own),
    (   Outcome == true -> strip_module(Goal, _, Instance), Explanation = succeeds(Instance)
    ;   Outcome == undefined -> strip_module(Goal, _, Instance), Explanation = undefined([step(Instance, undefined, [])])
    ;   Outcome = stopped(endless(Limit, Recursion)) -> Explanation = stopped(Limit, Recursion)
    ;   second_look(Goal, Plan, Outcome, Look, Explanation)
    ),
    have_effects(Goal, Plan, Options).

% A goal that is known to fail with no effect beyond its facts is rehearsed as often as is useful. Any other is run once.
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

% This is still within the run's snapshot, since the facts that it has asserted may be what it nearly matched.
first_look(Goal, Plan, Outcome, look(Ends, Slips, Ideas, Cost)) :-
    statistics(inferences, Start),
    survey(Goal, Plan, Outcome, DeadEnds, Sightings),
    statistics(inferences, End),
    Cost is End - Start,
    Plan = plan(When, _, _, Options),
    (   ( Outcome == false ; Outcome = stopped(Limit), Limit \= endless(_, _) )
    ->  first(12, DeadEnds, Furthest),
        maplist(dead_end([], Options), Furthest, Ends),
        slips(Sightings, Options, Slips),
        ( When == later, Outcome == false -> ideas(Sightings, Ideas) ; Ideas = [] )
    ;   true
    ).

second_look(Goal, Plan, Outcome, look(Ends, Slips, Ideas, Cost), Explanation) :-
    Plan = plan(_, _, _, Options),
    (   ( Ends = [failed(_, _, _)|_] ; Ends == [] )
    ->  Described = Ends
    ;   findall(Number, ( member(dead_end(_, Numbers, _), Ends), member(Number, Numbers), integer(Number) ), Wanted),
        rehearsing(( revisit(Goal, Plan, Wanted, Scenes), maplist(dead_end(Scenes, Options), Ends, Described) ), Options)
    ),
    include(subsumes_term(failed(_, _, _)), Described, Failures),
    (   Outcome == false, Failures = [Furthest|_], may_be_conflict(Furthest), conflict(Goal, Options, Conflict)
    ->  ( Conflict = stopped(Limit) -> Explanation = stopped(Limit, Furthest) ; Explanation = Conflict )
    ;   ( Ideas == [] -> Remedies = [] ; remedies(Goal, Ideas, Cost, Options, Remedies) ),
        varied(Remedies, Best),
        gaps(Ideas, Remedies, Gaps),
        likeliest(Goal, Plan, Failures, Slips, Best, Gaps, Failure),
        (   Outcome = stopped(Limit) -> Explanation = stopped(Limit, Failure)
        ;   Failure == none -> strip_module(Goal, _, Plain), Explanation = failed(Plain, none, [calls([])])
        ;   Explanation = Failure
        )
    ).

may_be_conflict(failed(Goal, _, Details)) :- ( memberchk(constraints(_), Details) -> true ; is_constraint(Goal) ).

first(Count, List, First) :- length(List, Length), Kept is min(Count, Length), length(First, Kept), append(First, _, List).

% A dead end stays as it is until its scene has been taken.
dead_end(Scenes, Options, End, Described) :-
    (   End = dead_end(_, Attempts, Count), convlist(scene_of(Scenes), Attempts, [Best|Equals])
    ->  with_equals(Best, Equals, Count, Options, Described)
    ;   Described = End
    ).

with_equals(Best, Equals, Count, Options, failed(Goal, Place, Details)) :-
    described(Best, Options, failed(Goal, Place, Own)),
    maplist(located, Equals, Alike),
    findall(call(Other, At), ( distinct(Other, member(failed(Other, At, _), Alike)), Other \=@= Goal ), Others),
    ( Count > 4 -> All is Count - 1 ; length(Others, All) ),
    ( Others == [] -> Details = Own ; Details = [others(Others, All)|Own] ).

scene_of(Scenes, Attempt, Scene) :- ( integer(Attempt) -> memberchk(Attempt-Scene, Scenes) ; Scene = Attempt ).

% Near misses, as slip(Sighting, Miss). Calls that matched nothing come first.
slips(Sightings, Options, Slips) :-
    partition(has_match, Sightings, Matched, Unmatched),
    findall(Site, member(seen(_, _, _, Site, _), Matched), All),
    sort(All, Sites),
    append(Unmatched, Matched, Ordered),
    spare(Options, 10_000_000, 2, Budget),
    gathered(slip(Seen, Near, How),
             limit(2, distinct(Site, distinct(How,
                 (   member(Seen, Ordered),
                     Seen = seen(_, Kind, Goal, Site, _),
                     ( ord_memberchk(Site, Sites) -> Record = some ; Record = never ),
                     near_miss(Kind, Goal, Record, Near, How)
                 )))),
             Budget, Slips).

has_match(seen(_, Kind, Goal, _, _)) :- ( Kind = clauses(Home) ; Kind = tabled(Home) ), \+ \+ '$inspect'(Home:Goal, _, _).

% The best remedy of each sort comes before the second best of any.
varied(Remedies, Best) :-
    foldl(with_turn, Remedies, Keyed, [], _),
    keysort(Keyed, Sorted),
    findall(Remedy, limit(12, ( member(Turn-Remedy, Sorted), Turn < 2 )), Best).

with_turn(Remedy, Turn-Remedy, Before, [Sort-Changes|Before]) :-
    Remedy = remedy(_, Changes, _, Seen),
    (   Changes = [Change], ( Change = add(_:Fact) ; Change = change(_, _:Fact) )
    ->  functor(Change, Verb, _), functor(Fact, Name, Arity), Sort = Verb-Name/Arity
    ;   Seen = seen(_, _, _, Sort, _) -> true
    ;   Sort = several
    ),
    (   member(_-Earlier, Before), Earlier =@= Changes -> Turn = 2
    ;   aggregate_all(count, member(Sort-_, Before), Turn)
    ).

% Lookups that usually find their fact and here did not, for which no trial has found the values.
gaps(Ideas, Remedies, Gaps) :-
    findall(Seen,
            limit(2, distinct(Site, ( member(idea(add(_), Weight, Seen), Ideas), Weight >= 2.5, arg(4, Seen, Site),
                                      \+ memberchk(remedy(_, [add(_)], _, seen(_, _, _, Site, _)), Remedies) ))),
            Gaps).

% likeliest(+Goal, +Plan, +DeadEnds, +Slips, +Remedies, +Gaps, -Failure): a near miss comes first, then a goal that alone
% stands in the way, and then the one that came furthest.
likeliest(Goal, Plan, DeadEnds, Slips, Remedies, Gaps, Failure) :-
    findall(Seen, ( member(slip(Seen, _, _), Slips) ; member(remedy(_, _, _, Seen), Remedies) ; member(Seen, Gaps) ), Sightings),
    closer_look(Goal, Plan, Sightings, Sites),
    maplist(slip_term(Sites), Slips, Sighted),
    findall(Miss, ( member(failed(_, _, Details), DeadEnds), memberchk(near_misses([Miss]), Details) ), Met),
    append(Met, Sighted, Misses),
    findall(Miss, limit(2, distinct(How, distinct(At, ( member(Miss, Misses), Miss = near_miss(call(_, At), _, How) )))), Shown),
    findall(Change,
            limit(6, (   member(Remedy, Remedies),
                         remedy_term(Sites, Remedy, Change),
                         ( Shown == [] -> true ; mends(Change, Shown) )
                     )),
            Changes),
    findall(Lead,
            (   member(Lead, DeadEnds), Lead = failed(_, _, Details), memberchk(near_misses(_), Details)
            ;   member(slip(Seen, _, _), Slips), outright(Sites, Seen, Lead)
            ;   Remedies = [remedy(_, _, _, Seen)|_], outright(Sites, Seen, Lead)
            ;   DeadEnds = [Lead|_]
            ;   distinct(Site, ( member(remedy(_, [pass(_, _)], _, Seen), Remedies), arg(4, Seen, Site) )),
                site_of(Sites, Seen, Lead)
            ;   member(Lead, DeadEnds)
            ;   limit(2, member(remedy(_, [add(_)], _, Seen), Remedies)), Seen = seen(_, _, _, _, test), site_of(Sites, Seen, Lead),
                arg(3, Lead, Details), memberchk(nearest(_), Details)
            ;   member(Seen, Gaps), site_of(Sites, Seen, Lead)
            ),
            Leads),
    maplist(as_dead_end(DeadEnds), Leads, Full),
    findall(Way, distinct(Failed-Place, ( member(Way, Full), Way = failed(Failed, Place, _) )), Ways),
    (   Ways = [failed(Failed, Place, Own)|Others]
    ->  exclude(subsumes_term(near_misses(_)), Own, Kept),
        odd_clauses(Shown, Plan, Odd),
        exclude(is_empty, [near_misses(Shown), odd(Odd), remedies(Changes), ways(Others)], More),
        append(More, Kept, All),
        Failure = failed(Failed, Place, All)
    ;   Failure = none
    ).

% The slip may have been made in a third clause, from which its value has come.
odd_clauses(Misses, plan(_, _, _, Options), Clauses) :-
    spare(Options, 10_000_000, 2, Budget),
    gathered(call(Head, Place),
             (   member(near_miss(call(_, Called), call(_, Near), How), Misses),
                 odd_clause(How, call(Head, Place)),
                 Place \== Called, Place \== Near
             ),
             Budget, Clauses).

% Beside a near miss, other changes would only distract.
mends(Change, Misses) :-
    Change = add([Fact], _, _),
    member(near_miss(call(Goal, _), _, spelling(_, _)), Misses),
    Goal == Fact,
    !.

is_empty(Detail) :- arg(1, Detail, []).

% Sites has Number-Failure for the sightings.
closer_look(Goal, Plan, Sightings, Sites) :-
    (   Plan = plan(later, _, _, Options)
    ->  findall(Number, member(seen(Number, _, _, _, _), Sightings), Numbers),
        rehearsing(( revisit(Goal, Plan, Numbers, Scenes), maplist(site(Sightings, Options), Scenes, Sites) ), Options)
    ;   Sites = []
    ).

site(Sightings, Options, Number-Scene, Number-Failure) :-
    Seen = seen(Number, _, _, _, _),
    memberchk(Seen, Sightings),
    ( has_failed(Seen) -> described(Scene, Options, Failure) ; located(Scene, Failure) ).

has_failed(Seen) :- Seen = seen(_, Kind, Goal, _, _), Kind \== cut, Goal \= once(_), \+ has_match(Seen).

site_of(Sites, seen(Number, _, Goal, Clause-_, _), Failure) :-
    ( memberchk(Number-Failure, Sites) -> true ; clause_place(Clause, Place), Failure = failed(Goal, Place, [calls([])]) ).

outright(Sites, Seen, Failure) :-
    Seen = seen(Number, Kind, _, _, needed),
    memberchk(Number-Failure, Sites),
    Failure = failed(Goal, _, Details),
    ( Kind = library(_) -> Goal \= once(_) ; memberchk(nearest(_), Details) ).

as_dead_end(DeadEnds, Lead, Failure) :-
    Lead = failed(Goal, Place, _),
    (   member(Failure, DeadEnds), Failure = failed(Same, Place, _),
        Same =@= Goal
    ->  true
    ;   Failure = Lead
    ).

slip_term(Sites, slip(Seen, Near, How), near_miss(call(Goal, Place), Near, How)) :-
    site_of(Sites, Seen, failed(Goal, Place, _)).

remedy_term(Sites, remedy(_, Changes, Note, Seen), Remedy) :-
    ( Seen == none -> Place = none ; site_of(Sites, Seen, failed(_, Place, _)) ),
    (   Changes == []
    ->  Remedy = abolish_tables
    ;   Changes = [change(Clause, Home:New)]
    ->  ( clause(Home:Old, true, Clause) -> true ; arg(3, Seen, Old) ), clause_place(Clause, At), Remedy = change(Old, New, At)
    ;   Changes = [uncut(_)]
    ->  arg(3, Seen, Cut), Remedy = uncut(Cut, Note, Place)
    ;   findall(Fact, member(add(_:Fact), Changes), Facts), Facts \== [],
        ( Note = example(Open) -> findall(Fact, member(add(_:Fact), Open), Wanted) ; Wanted = Facts ),
        Remedy = add(Wanted, Facts, Place)
    ).

%! worded_failure(+Goal, +Forecast, +Options, -Explanation)
%  The same with the option worded(true).
worded_failure(Goal, Forecast, Options, worded(Truth, Reasons)) :-
    plan(Forecast, '$failure':worded_scene, Options, Plan),
    Plan = plan(_, _, _, Own),
    rehearsing(survey(Goal, Plan, Outcome, DeadEnds, _), Own),
    (   Outcome == false
    ->  findall(Attempt, limit(100, ( member(dead_end(_, Attempts, _), DeadEnds), member(Attempt, Attempts) )), All),
        include(integer, All, Numbers),
        rehearsing(( revisit(Goal, Plan, Numbers, Found), convlist(scene_of(Found), All, Scenes),
                     maplist(worded_way(Own), Scenes, Ways) ), Own),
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
    spare(Options, 10_000_000, 2, Budget),
    (   Blocker \== none, gathered(Why, proof(Blocker, 1, inf, Why), Budget, [Proof])
    ->  arg(1, Proof, Steps), worded_proof(Steps, against, Against)
    ;   Against = []
    ),
    reverse(Texts, Innermost),
    foldl(above, Innermost, Against, Reasons).

above(Text, Reasons, [reason(Text, Below)]) :- ( Reasons = [reason(Text, Below)] -> true ; Below = Reasons ).
