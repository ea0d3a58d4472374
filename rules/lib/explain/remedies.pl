% What would make a goal true. Each sighting of the survey suggests a change, and only those that pass a trial are kept.

:- module('$remedies', [ideas/2, is_off_by_one/1, remedies/5]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/origins)).
:- use_module('$library'(explain/parse)).
:- use_module('$library'(explain/survey)).
:- use_module('$library'(explain/trial)).

%! ideas(+Sightings, -Ideas)
%  Each is idea(Change, Weight, Sighting), with a change as trial/6 takes it, or `renew` for the tables. Weight says how
%  likely a mistake of its kind is. The places in the source take turns, so that a busy one does not use up the budget.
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
    {   include(has_match, Sightings, Matching),
        length(Matching, Found),
        length(Sightings, All),
        Rate is Found / float(All),
        findall(idea(Change, Weight, Seen), ( member(Seen, Sightings), idea(Seen, Rate, Change, Weight) ), Ideas),
        sort(2, @>=, Ideas, Likeliest)
    },
    turns(Likeliest, 1).

turns([], _) --> [].
turns([Idea|Ideas], N) --> { arg(2, Idea, Weight), Turn is N / Weight, M is N + 1 }, [Turn-Idea], turns(Ideas, M).

% idea(+Sighting, +Rate, -Change, -Weight): Rate is the share of the calls from the same place that match some clause. A
% lookup that nearly always finds its fact, and here does not, is the surest sign of a missing one.
idea(seen(_, cut, _, Clause-_, _), _, uncut(Clause), 2.0).
idea(seen(_, tabled(_), _, _, _), _, renew, 1.0).
idea(seen(_, library(_), Goal, Clause-_, _), _, Change, Weight) :-
    (   Goal = once(_)
    ->  Change = uncut(Clause), Weight = 2.0
    ;   Clause \== query, Goal \== fail, Goal \= ([_|_] = []), ( ground(Goal) ; Goal = (\+ _) ; collects(Goal, _) )
    ->  Change = pass(Clause, Goal), ( is_off_by_one(Goal) -> Weight = 3.0 ; Weight = 1.0 )
    ).
idea(Seen, Rate, add(Home:Goal), Weight) :-
    Seen = seen(_, Kind, Goal, _, Role),
    is_own(Kind, Home),
    \+ has_match(Seen),
    ( '$may_have_rules'(Home:Goal) -> Role == needed, Weight = 1.5 ; Weight is 1.5 + 2 * Rate ).
idea(seen(_, clauses(Home), Goal, _, _), _, Change, Weight) :-
    \+ '$may_have_rules'(Home:Goal),
    (   \+ ground(Goal), other_answer(Home:Goal, Change), Weight = 0.5
    ;   turned_round(Home:Goal, Change), Weight = 1.0
    ).

%! is_off_by_one(+Goal)
%  Goal is a comparison that would hold if it allowed for equality.
is_off_by_one(Goal) :- ( Goal = (A < B) ; Goal = (A > B) ), catch(A =:= B, error(_, _), fail).

% The goal has answers, but perhaps not the right one. Where the facts give one for each key, it is that which is wrong.
other_answer(Home:Goal, Change) :-
    findall(Clause, limit(2, '$inspect'(Home:Goal, _, Clause)), [First|Others]),
    (   Others == [], is_function(Home:Goal)
    ->  clause(Home:Old, true, First),
        argument(N, Goal, Open), var(Open),
        with_argument(N, Old, Value, New, _), atomic(Value),
        Change = change(First, Home:New)
    ;   Change = add(Home:Goal)
    ).

is_function(Home:Goal) :-
    same_functor(Goal, Head),
    Goal =.. [_|Given],
    Head =.. [_|Arguments],
    foldl(key, Given, Arguments, Key, []),
    findall(Key, limit(200, '$inspect'(Home:Head, _, _)), Keys),
    sort(Keys, Distinct),
    same_length(Keys, Distinct).

key(Given, Argument) --> ( { var(Given) } -> [] ; [Argument] ).

turned_round(Home:Goal, change(Clause, Home:New)) :-
    swapped(Goal, Swapped, Order),
    limit(2, '$inspect'(Home:Swapped, true, Clause)),
    Goal \= Swapped,
    once(swapped(Swapped, New, Order)).

% with_argument(?N, +Term, ?Old, -Changed, ?New)
with_argument(N, Term, Old, Changed, New) :-
    Term =.. [Name|Arguments],
    nth1(N, Arguments, Old, Others),
    nth1(N, All, New, Others),
    Changed =.. [Name|All].

%! remedies(+Goal, +Ideas, +Cost, +Options, -Remedies)
%  The best few, each as remedy(Score, Changes, Note, Sighting): the qualified Goal has been seen to hold after Changes,
%  or with none once its tables are filled anew. Note is example(Open) if values had to be made up for the changes Open,
%  and otherwise what trial/6 reached. Cost is that of one run in the interpreter.
remedies(Goal, Ideas, Cost, Options, Remedies) :-
    spare(Options, 30_000_000, 5, [inferences(Total), time(Seconds)]),
    statistics(inferences, Now),
    get_time(Start),
    Each is 4 * Cost + 100_000,
    Last is Now + Total - Cost,
    Deadline is Start + Seconds,
    Bench = bench(Goal, Each, Last, Deadline, Options),
    (   ( Ideas == [] ; 4 * Cost > Total )
    ->  Remedies = []
    ;   attempt(Bench, [], exact, 1, [_])
    ->  findall(remedy(1, [], none, Seen), memberchk(idea(renew, _, Seen), Ideas), Remedies)
    ;   convlist(remedy(Bench), Ideas, Direct),
        findall(More, further_remedy(Bench, Direct, More), Further),
        append(Direct, Further, All),
        ranked(All, Remedies)
    ).

attempt(bench(Goal, Each, Last, Deadline, Options), Changes, Mode, Most, Results) :-
    statistics(inferences, Now),
    get_time(Time),
    Allowed is min(Each, Last - Now),
    Seconds is Deadline - Time,
    Allowed > 0,
    Seconds > 0,
    trial(Goal, Changes, Mode, Most, [inferences(Allowed), time(Seconds)|Options], Results).

% A change that completes a long proof scores higher than one that stands in for all of it.
remedy(Bench, idea(Change, Weight, Seen), remedy(Score, Changes, Note, Seen)) :-
    Change \== renew,
    (   ( Change = add(Fact) ; Change = change(_, Fact) ), \+ ground(Fact)
    ->  arg(5, Seen, Role), with_values(Bench, [Change], Role, Changes, Size, Note)
    ;   Changes = [Change], attempt(Bench, Changes, exact, 1, [result(Size, _, Note)])
    ),
    !,
    Score is Size * Weight.

% A fact that is missing may be there with one wrong value. If no one fact will do, two or three may.
further_remedy(Bench, Direct, remedy(Lower, [Change], none, Seen)) :-
    member(remedy(Score, [add(Home:Fact)], Note, Seen), Direct),
    \+ '$may_have_rules'(Home:Fact),
    ( Note = example([add(_:Wanted)]) -> true ; Wanted = Fact ),
    findall(Column-change(Clause, Home:Wanted), limit(3, stranger(Home:Wanted, Clause, Column)), Strangers),
    ( Strangers = [_-Change] ; Strangers = [_, _], member(repeating-Change, Strangers) ),
    attempt(Bench, [Change], exact, 1, [_]),
    Lower is Score / 2.
further_remedy(Bench, Direct, remedy(Score, Changes, Note, none)) :-
    \+ memberchk(remedy(_, [add(_)], _, _), Direct),
    between(1, 3, Count),
    findall(add(_), between(1, Count, _), Open),
    with_values(Bench, Open, needed, Changes, Size, Note),
    !,
    Score is Size / float(Count).

% Clause differs from Fact in one argument, by a value that no other fact has there. That says little if the same goes
% for all the values in its Column.
stranger(Home:Fact, Clause, Column) :-
    functor(Fact, Name, Arity),
    Arity > 1,
    with_argument(N, Fact, Wanted, Old, Value),
    nonvar(Wanted),
    limit(20, '$inspect'(Home:Old, true, Clause)),
    functor(Alike, Name, Arity),
    arg(N, Alike, Value),
    \+ call_nth('$inspect'(Home:Alike, _, _), 2),
    ( is_function(Home:Alike) -> Column = unique ; Column = repeating ).

% Any of a hundred edges may join two parts of a graph, so a change says more if few of its sort will do. The best of
% each sort comes before the second best of any.
ranked(Remedies, Best) :-
    findall(Remedy, distinct(Changes, ( member(Remedy, Remedies), arg(2, Remedy, Changes) )), Distinct),
    map_list_to_pairs(sort_of, Distinct, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Sorts),
    findall(Turn-Rank-Remedy,
            (   member(Sort-Alike, Sorts),
                length(Alike, Count),
                sort(1, @>=, Alike, InOrder),
                limit(2, nth1(N, InOrder, Remedy)),
                ( N > 1, Sort = change-_ -> Turn = 3 ; Turn = N ),
                arg(1, Remedy, Score),
                Rank is -Score / sqrt(Count)
            ),
            Ranked),
    keysort(Ranked, InTurn),
    findall(Remedy, limit(12, member(_-Remedy, InTurn)), Best).

sort_of(remedy(_, Changes, _, Seen), Sort) :-
    (   Changes = [Change], ( Change = add(_:Fact) ; Change = change(_, _:Fact) )
    ->  functor(Change, Verb, _), functor(Fact, Name, Arity), Sort = Verb-Name/Arity
    ;   Seen = seen(_, _, _, Sort, _) -> true
    ;   Sort = several
    ).

% The values of a fact
%
% An open trial finds those that the rest of the proof asks for. It cannot within a negation or a findall/3, where
% bindings are undone, nor if only arithmetic looks at them. Those are borrowed from other facts.

with_values(Bench, Open, Role, Changes, Size, Note) :-
    attempt(Bench, Open, open, 100, Results),
    sort(1, @>=, Results, Longest),
    (   Longest == [] -> Role \== needed, Found = Open
    ;   limit(3, distinct(Found, member(result(_, Found, _), Longest)))
    ),
    (   Found = [change(Clause, Home:New)]
    ->  ground(New), \+ clause(Home:New, true, Clause), Changes = Found, Note = none
    ;   forall(member(add(Fact), Found), is_new(Fact)),
        limit(8, distinct(Changes, filled(Found, Changes, Note)))
    ),
    attempt(Bench, Changes, exact, 1, [result(Size, Changes, _)]).

is_new(Fact) :-
    nonvar(Fact),
    Fact = Home:Head,
    (   ground(Head) -> \+ '$inspect'(Home:Head, true, _)
    ;   Head =.. [_, _] -> true
    ;   argument(_, Head, Known), nonvar(Known)
    ).

filled(Found, Changes, Note) :-
    copy_term(Found, Changes),
    (   ground(Changes) -> Note = none
    ;   \+ ( member(add(Fact), Changes), '$may_have_rules'(Fact) ), Note = none
    ;   maplist(like_another, Changes), Note = example(Found)
    ).

like_another(add(Home:Fact)) :-
    Fact =.. [Name|Arguments],
    (   ground(Fact) -> true
    ;   \+ '$may_have_rules'(Home:Fact),
        same_length(Arguments, Values),
        Row =.. [Name|Values],
        limit(50, '$inspect'(Home:Row, true, _)),
        maplist(borrow, Arguments, Values)
    ;   include(ground, Arguments, Own),
        findall(N, ( nth1(N, Arguments, Argument), \+ ground(Argument) ), Open),
        maplist(made_up(Home:Fact, Own), Open)
    ).

% A base case most often has the empty list, a small number, or one of its other arguments.
made_up(Home:Fact, Own, N) :-
    same_functor(Fact, Head),
    (   '$inspect'(Home:Head, _, _), arg(N, Head, Pattern), nonvar(Pattern), Pattern = [_|_]
    ->  include(is_list, Own, Lists), append(Lists, [[]], Values)
    ;   Values = [0, 1|Own]
    ),
    member(Value, Values),
    arg(N, Fact, Argument),
    term_variables(Argument, Variables),
    maplist(=(Value), Variables).

borrow(Argument, Value) :- ignore(Argument = Value).
