% Which of all that has been found is told first. The order is that of lead/3: a near miss, then a goal that alone
% stands in the way, then the goal that came furthest, and then the rest.

:- module('$leads', [likeliest/4]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/causes)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/remedies)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/survey)).

%! likeliest(+Goal, +Plan, +Findings, -Failure)
%  Findings is findings(DeadEnds, Slips, Ideas, Remedies). Failure is failed/3 for the likeliest cause, with the rest
%  among its details, or `none` if no goal has failed.
likeliest(Goal, Plan, findings(DeadEnds, Slips, Ideas, Remedies), Failure) :-
    findall(Gap, limit(2, distinct(Site, gap(Ideas, Remedies, Site, Gap))), Gaps),
    findall(Seen, ( member(slip(Seen, _, _), Slips) ; member(remedy(_, _, _, Seen), Remedies) ), All, Gaps),
    closer_look(Goal, Plan, All, Sites),
    findall(Way, distinct(Key, way(findings(DeadEnds, Slips, Gaps, Remedies), Sites, Key, Way)), Ways),
    (   Ways = [failed(Failed, Place, Own)|Others]
    ->  near_misses(DeadEnds, Slips, Sites, Plan, Misses),
        findall(Change, limit(6, shown_remedy(Remedies, Failed, Misses, Sites, Change)), Changes),
        exclude(is_empty, [near_misses(Misses), remedies(Changes), ways(Others)], More),
        append(More, Own, Details),
        Failure = failed(Failed, Place, Details)
    ;   Failure = none
    ).

is_empty(Detail) :- arg(1, Detail, []).

% A lookup that usually finds its fact and here did not, and for which no trial has found the values.
gap(Ideas, Remedies, Site, Seen) :-
    member(idea(add(_), Weight, Seen), Ideas),
    Weight >= 2.5,
    Seen = seen(_, _, _, Site, Role),
    Role \== negated,
    \+ memberchk(remedy(_, [add(_)], _, seen(_, _, _, Site, _)), Remedies).

% Sites has Number-Failure for those sightings that one more run can give a scene.
closer_look(Goal, Plan, Sightings, Sites) :-
    (   Plan = plan(later, _, _, Options)
    ->  findall(Number, member(seen(Number, _, _, _, _), Sightings), Numbers),
        with_plan(Plan, ( revisit(Goal, Plan, Numbers, Scenes), maplist(site(Sightings, Options), Scenes, Sites) ))
    ;   Sites = []
    ).

site(Sightings, Options, Number-Scene, Number-Failure) :-
    Seen = seen(Number, Kind, Goal, _, _),
    memberchk(Seen, Sightings),
    (   ( Kind == cut ; Goal = once(_) ; has_match(Seen) ) -> located(Scene, Failure)
    ;   described(Scene, Options, Failure)
    ).

site_of(Sites, seen(Number, _, Goal, Clause-_, _), Failure) :-
    (   memberchk(Number-Failure, Sites) -> true
    ;   clause_place(Clause, Place), Failure = failed(Goal, Place, [calls([])])
    ).

% Ways

% A sighting that is also a dead end is told as that, which knows of the other attempts.
way(Findings, Sites, Goal-Place, failed(Goal, Place, Details)) :-
    lead(Findings, Sites, Lead),
    Lead = failed(Sighted, Place, _),
    arg(1, Findings, DeadEnds),
    ( member(End, DeadEnds), End = failed(Same, Place, _), Same =@= Sighted -> Way = End ; Way = Lead ),
    Way = failed(Goal, _, All),
    exclude(subsumes_term(near_miss(_, _, _)), All, Details).

lead(findings(DeadEnds, _, _, _), _, Lead) :-
    member(Lead, DeadEnds), arg(3, Lead, Details), memberchk(near_miss(_, _, _), Details).
lead(findings(_, Slips, _, _), Sites, Lead) :- member(slip(Seen, _, _), Slips), outright(Sites, Seen, needed, Lead).
lead(findings(DeadEnds, _, _, [remedy(Score, Changes, _, Seen)|_]), Sites, Lead) :-
    Score >= 6,                                             % a lower one stands in for the whole proof
    (   Changes = [pass(_, Test)]                           % and a test that only picks a rule is there to fail
    ->  ( is_off_by_one(Test) -> true ; member(failed(Goal, _, _), DeadEnds), Goal =@= Test -> true )
    ;   true
    ),
    outright(Sites, Seen, needed, Lead).
lead(findings([Furthest|_], _, _, _), _, Furthest).
lead(findings(_, _, _, Remedies), Sites, Lead) :-
    distinct(Site, ( member(remedy(_, [pass(_, _)], _, Seen), Remedies), arg(4, Seen, Site) )),
    site_of(Sites, Seen, Lead).
lead(findings(DeadEnds, _, _, _), _, Lead) :- member(Lead, DeadEnds).
lead(findings(_, _, _, Remedies), Sites, Lead) :-
    limit(2, member(remedy(_, [add(_)], _, Seen), Remedies)), outright(Sites, Seen, Role, Lead), Role \== needed.
lead(findings([], _, _, [remedy(_, [], _, Seen)]), Sites, Lead) :- site_of(Sites, Seen, Lead).
lead(findings(_, _, Gaps, _), Sites, Lead) :- member(Seen, Gaps), site_of(Sites, Seen, Lead).

% The sighting is of a goal that had no solution.
outright(Sites, seen(Number, Kind, _, _, Role), Role, Failure) :-
    memberchk(Number-Failure, Sites),
    Failure = failed(Goal, _, Details),
    ( Kind = library(_) -> Goal \= once(_) ; memberchk(nearest(_), Details) ).

% Near misses

near_misses(DeadEnds, Slips, Sites, plan(_, _, _, Options), Misses) :-
    findall(near_miss(call(Goal, Place), Near, How),
            limit(2, distinct(How, distinct(Place, miss(DeadEnds, Slips, Sites, call(Goal, Place), Near, How)))),
            Found),
    spare(Options, Budget),
    maplist(with_odd_clauses(Budget), Found, Misses).

miss(DeadEnds, _, _, Call, Near, How) :-
    member(failed(_, _, Details), DeadEnds),
    memberchk(near_miss(Call, Near, How), Details).
miss(_, Slips, Sites, call(Goal, Place), Near, How) :-
    member(slip(Seen, Near, How), Slips),
    site_of(Sites, Seen, failed(Goal, Place, _)).

% The slip may have been made in a third clause, from which its value has come.
with_odd_clauses(Budget, near_miss(Call, Near, How), near_miss(Call, Near, How, Odd)) :-
    gathered(call(Head, At), ( odd_clause(How, call(Head, At)), \+ arg(2, Call, At), \+ arg(2, Near, At) ),
             Budget, Odd).

% Remedies

% If the goal that failed is a near miss, any change but the one that mends it would only distract.
shown_remedy(Remedies, Failed, Misses, Sites, Change) :-
    member(remedy(_, Changes, Note, Seen), Remedies),
    ( Seen == none -> Place = none ; site_of(Sites, Seen, failed(_, Place, _)) ),
    as_shown(Changes, Note, Seen, Place, Change),
    (   member(near_miss(call(Goal, _), _, How, _), Misses), Goal =@= Failed
    ->  How = spelling(_, _), Change = add([Fact], _, _), Fact == Goal
    ;   true
    ).

as_shown([], _, _, _, abolish_tables).
as_shown([change(Clause, Home:New)], _, _, _, change(Old, New, Place)) :-
    clause(Home:Old, true, Clause),
    clause_place(Clause, Place).
as_shown([uncut(_)], Reached, seen(_, _, Cut, _, _), Place, uncut(Cut, Reached, Place)).
as_shown([add(First)|Others], Note, _, Place, add(Wanted, Facts, Place)) :-
    findall(Fact, member(add(_:Fact), [add(First)|Others]), Facts),
    ( Note = example(Open) -> findall(Fact, member(add(_:Fact), Open), Wanted) ; Wanted = Facts ).
