% What would make a goal true. Each sighting of the survey suggests a change, and only those that pass a trial are kept.

:- module('$remedies', [ideas/2, remedies/5]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/origins)).
:- use_module('$library'(explain/parse)).
:- use_module('$library'(explain/trial)).

%! ideas(+Sightings, -Ideas)
%  Each is idea(Change, Weight, Sighting), with a change as trial/6 takes it. Weight says how likely a mistake of its kind
%  is. The places in the source take turns, so that a busy one does not use up the budget.
ideas(Sightings, Ideas) :-
    empty_nb_set(Rules),
    exclude(is_of_grammar(Rules), Sightings, Plain),
    map_list_to_pairs(arg(4), Plain, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Sites),
    foldl(site_ideas, Sites, Turns, []),
    keysort(Turns, Ordered),
    pairs_values(Ordered, Ideas).

is_of_grammar(Rules, seen(_, clauses(Home), Goal, _, _)) :- is_nonterminal(Home:Goal, Rules).

site_ideas(_-Sightings) -->
    {   aggregate_all(count, ( member(Seen, Sightings), matches(Seen, [_|_]) ), Found),
        length(Sightings, All),
        Rate is Found / float(All),
        findall(idea(Change, Weight, Seen), ( member(Seen, Sightings), idea(Seen, Rate, Change, Weight) ), Ideas),
        sort(2, @>=, Ideas, Likeliest)
    },
    turns(Likeliest, 1).

turns([], _) --> [].
turns([Idea|Ideas], N) --> { arg(2, Idea, Weight), Turn is N / float(Weight), Next is N + 1 }, [Turn-Idea], turns(Ideas, Next).

matches(seen(_, Kind, Goal, _, _), Clauses) :-
    ( Kind = clauses(Home) ; Kind = tabled(Home) ),
    findall(Clause, limit(2, '$inspect'(Home:Goal, _, Clause)), Clauses),
    !.

% idea(+Sighting, +Rate, -Change, -Weight): Rate is the share of the calls from the same place that match some clause. A
% lookup that nearly always finds its fact, and here does not, is the surest sign of a missing one.
idea(seen(_, cut, _, Clause-_, _), _, uncut(Clause), 2).
idea(seen(_, tabled(_), _, _, _), _, renew, 1).
idea(seen(_, library(_), Goal, Clause-_, _), _, Change, Weight) :-
    (   Goal = once(_) -> Change = uncut(Clause), Weight = 2
    ;   Clause \== query, ( ground(Goal) ; Goal = (\+ _) ; collects(Goal, _) ), Goal \== fail,
        Goal \= ([_|_] = [])
    ->  Change = pass(Clause, Goal),
        ( is_on_the_edge(Goal) -> Weight = 3 ; Weight = 1 )
    ).
idea(Seen, Rate, Change, Weight) :-
    matches(Seen, Clauses),
    Seen = seen(_, Kind, Goal, _, Role),
    arg(1, Kind, Home),
    (   Clauses == []
    ->  ( '$may_have_rules'(Home:Goal) -> Role == needed, Weight = 1.5 ; Weight is 1.5 + 2 * Rate ),
        Change = add(Home:Goal)
    ;   \+ '$may_have_rules'(Home:Goal), \+ ground(Goal),
        (   Clauses = [Clause], is_function(Home:Goal)
        ->  clause(Home:Old, true, Clause), with_another_value(Goal, Old, New), Change = change(Clause, Home:New)
        ;   Change = add(Home:Goal)
        ),
        Weight = 0.5
    ).

idea(seen(_, clauses(Home), Goal, _, _), _, change(Clause, Home:New), 1) :-
    \+ '$may_have_rules'(Home:Goal),
    swapped(Goal, Swapped, Order),
    limit(2, '$inspect'(Home:Swapped, true, Clause)),
    \+ Goal = Swapped,
    once(swapped(Swapped, New, Order)).

is_on_the_edge(Goal) :- ( Goal = (A < B) ; Goal = (A > B) ), catch(A =:= B, error(_, _), fail).

% No two facts agree on the arguments that the goal gives.
is_function(Home:Goal) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    Goal =.. [_|Given],
    Head =.. [_|Arguments],
    foldl(key, Given, Arguments, Key, []),
    findall(Key, limit(200, '$inspect'(Home:Head, _, _)), Keys),
    sort(Keys, Distinct),
    same_length(Keys, Distinct).

key(Given, Argument) --> ( { var(Given) } -> [] ; [Argument] ).

with_another_value(Goal, Old, New) :-
    arg(N, Goal, Open),
    var(Open),
    Old =.. [Name|Arguments],
    nth1(N, Arguments, Value, Others),
    atomic(Value),
    nth1(N, Changed, _, Others),
    New =.. [Name|Changed].

%! remedies(+Goal, +Ideas, +Cost, +Options, -Remedies)
%  Each is remedy(Score, Changes, Note, Sighting), best first, and the qualified Goal has been seen to hold after Changes.
%  With no Changes, it holds as soon as its tables are filled anew. Cost is that of one run in the interpreter. A change that completes a long proof scores higher than one that stands in
%  for all of it. Note is example(Open) if values had to be made up for Open, or else what trial/6 reached.
remedies(Goal, Ideas, Cost, Options, Remedies) :-
    spare(Options, 30_000_000, 5, [inferences(Total), time(Seconds)]),
    statistics(inferences, Now),
    get_time(Start),
    Bench = bench(Goal, Each, Last, Deadline, Options),
    Each is 4 * Cost + 100_000,
    Last is Now + Total - Cost,
    Deadline is Start + Seconds,
    (   4 * Cost > Total
    ->  Remedies = []
    ;   attempt(Bench, [], exact, 1, [_])
    ->  ( memberchk(idea(renew, _, Seen), Ideas) -> Remedies = [remedy(1, [], none, Seen)] ; Remedies = [] )
    ;   exclude(subsumes_term(idea(renew, _, _)), Ideas, Changes), best_remedies(Bench, Changes, Remedies)
    ).

best_remedies(Bench, Ideas, Remedies) :-
    convlist(remedy(Bench), Ideas, Direct),
    findall(Correction, ( member(Remedy, Direct), correction(Bench, Remedy, Correction) ), Corrections),
    append(Direct, Corrections, Single),
    (   \+ memberchk(remedy(_, [add(_)], _, _), Single), several_facts(Bench, Several)
    ->  All = [Several|Single]
    ;   All = Single
    ),
    sort(1, @>=, All, Remedies).

remedy(Bench, idea(Change, Weight, Seen), remedy(Score, Changes, Note, Seen)) :-
    (   ( Change = add(Fact) ; Change = change(_, Fact) ), \+ ground(Fact)
    ->  with_values(Bench, [Change], Seen, Changes, Size, Note)
    ;   Changes = [Change], attempt(Bench, Changes, exact, 1, [result(Size, _, Note)])
    ),
    !,
    Score is Size * Weight.

% The fact that is missing may be there with one wrong value: if just one or two facts differ from it in a single
% argument, by a value that no other fact has there.
correction(Bench, remedy(Score, [add(Home:Fact)], Note, Seen), remedy(Lower, [Change], none, Seen)) :-
    ( Note = example([add(_:Wanted)]) -> true ; Wanted = Fact ),
    \+ '$may_have_rules'(Home:Fact),
    findall(change(Clause, Home:New), limit(3, stranger(Home:Wanted, Clause, New)), Changes),
    Changes \= [_, _, _],
    member(Change, Changes),
    attempt(Bench, [Change], exact, 1, [_]),
    Lower is 0.9 * Score.

stranger(Home:New, Clause, New) :-
    New =.. [Name|Arguments],
    Arguments = [_, _|_],
    nth1(N, Arguments, Wanted, Others),
    nonvar(Wanted),
    nth1(N, Varied, Value, Others),
    Old =.. [Name|Varied],
    limit(20, '$inspect'(Home:Old, true, Clause)),
    same_length(Arguments, Any),
    nth1(N, Any, Value),
    Alike =.. [Name|Any],
    \+ call_nth('$inspect'(Home:Alike, _, _), 2).

several_facts(Bench, remedy(Score, Changes, Note, none)) :-
    between(1, 3, Count),
    findall(add(_), between(1, Count, _), Open),
    with_values(Bench, Open, none, Changes, Size, Note),
    !,
    Score is Size / float(Count).

attempt(bench(Goal, Each, Last, Deadline, Options), Changes, Mode, Most, Results) :-
    statistics(inferences, Now),
    get_time(Time),
    Allowed is min(Each, Last - Now),
    Seconds is Deadline - Time,
    Allowed > 0,
    Seconds > 0,
    trial(Goal, Changes, Mode, Most, [inferences(Allowed), time(Seconds)|Options], Results).

% An open trial finds the values that the rest of the proof asks for. It cannot within a negation or a findall/3, where
% bindings are undone, nor if only arithmetic looks at them. Those are borrowed from other facts.
with_values(Bench, Open, Seen, Changes, Size, Note) :-
    attempt(Bench, Open, open, 100, Results),
    sort(1, @>=, Results, Longest),
    (   Longest == []
    ->  Seen = seen(_, _, _, _, test), Found = Open
    ;   limit(3, distinct(Found, member(result(_, Found, _), Longest)))
    ),
    (   Found = [change(Clause, Home:New)]
    ->  ground(New), \+ clause(Home:New, true, Clause), Changes = Found, Note = none
    ;   \+ ( member(add(Fact), Found), ( var(Fact) ; is_known(Fact) ; is_blank(Fact) ) ),
        limit(8, distinct(Changes, filled(Found, Changes, Note)))
    ),
    attempt(Bench, Changes, exact, 1, [result(Size, Used, _)]),
    Used = Changes.

is_known(Home:Fact) :- ground(Fact), '$inspect'(Home:Fact, true, _).

is_blank(_:Fact) :- Fact =.. [_, First, Second|Others], maplist(var, [First, Second|Others]).

filled(Found, Changes, Note) :-
    copy_term(Found, Changes),
    (   ground(Changes) -> Note = none
    ;   \+ ( member(add(Fact), Changes), '$may_have_rules'(Fact) ), Note = none
    ;   maplist(like_another, Changes), Note = example(Found)
    ).

like_another(add(Home:Fact)) :-
    (   ground(Fact) -> true
    ;   \+ '$may_have_rules'(Home:Fact),
        functor(Fact, Name, Arity),
        functor(Row, Name, Arity),
        limit(50, '$inspect'(Home:Row, true, _)),
        Fact =.. [_|Arguments],
        Row =.. [_|Values],
        maplist(borrow, Arguments, Values)
    ;   Fact =.. [_|Arguments],
        include(ground, Arguments, Own),
        ( member(Value, [0, 1]) ; member(Value, Own) ),
        term_variables(Fact, Variables),
        maplist(=(Value), Variables)
    ).

borrow(Argument, Value) :- ignore(Argument = Value).
