% Explanations: the proof of a goal that succeeds, and the reason that one fails.

:- module(prolog_why, [
    why/1, why/2, why/3, why_not/1, why_not/2, why_not/3, print_explanation/1, print_explanation/2
]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/furthest)).
:- use_module('$library'(explain/conflict)).
:- use_module('$library'(explain/hints)).

:- meta_predicate why(0), why(0, -), why(0, -, +), why_not(0), why_not(0, -), why_not(0, -, +).

%! why(:Goal)
%! why(:Goal, -Explanation)
%! why(:Goal, -Explanation, +Options)
%  Proves Goal once, and prints the proof or gives it as proof(Steps). If Goal fails, explains that as why_not/1 does.
%  Options are those of why_not/3, and answer(N) to explain the Nth answer.
why(Goal) :- query_names(Names), why(Goal, Explanation, [variable_names(Names)]), print_explanation(Explanation).
why(Goal, Explanation) :- why(Goal, Explanation, []).

why(Goal, Explanation, Options) :-
    must_be(list, Options),
    option(answer(N), Options, 1),
    within_budget(call_nth(interpret(Goal, unwatched, Done), N), Options, Outcome),
    (   Outcome == true -> steps(Done, Steps), Explanation = proof(Steps)
    ;   Outcome = stopped(Limit) -> Explanation = stopped(Limit, none)
    ;   why_not(Goal, Explanation, Options)
    ).

unwatched(_, _, Frame, Run) :- checkpoint(Frame), call(Run).

steps(Done, Steps) :- foldl(add_step, Done, [], Steps).

add_step(step(Goal, How, Done), Later, [step(Goal, Reason, Steps)|Later]) :-
    (   How = clause(Clause) -> clause_place(Clause, Place), Reason = clause(Place), steps(Done, Steps)
    ;   How = library(_) -> Reason = library, steps(Done, All), convlist(own_step, All, Nested), append(Nested, Steps)
    ;   Reason = How, Steps = []
    ).

% Under a library call stand only the user's own predicates that it called.
own_step(Step, Steps) :- ( Step = step(_, library, Inner) -> Steps = Inner ; Steps = [Step] ).

%! why_not(:Goal)
%! why_not(:Goal, -Explanation)
%! why_not(:Goal, -Explanation, +Options)
%  Says why Goal fails: which goal failed where the search got furthest, or which constraints conflict. Explanation is
%  failed(Goal, Place, Details), conflict(Calls, Details), succeeds(Instance) or stopped(Limit, Furthest).
%  Options are the budgets inferences(Count) and time(Seconds), variable_names(Bindings) for the variables of Goal, and
%  effects(false) to stop before any goal that could change something.
why_not(Goal) :-
    query_names(Names),
    why_not(Goal, Explanation, [variable_names(Names)]),
    print_explanation(Explanation).
why_not(Goal, Explanation) :- why_not(Goal, Explanation, []).

why_not(Qualified, Explanation, Given) :-
    must_be(list, Given),
    copy_term(Qualified-Given, Goal-Options),
    furthest_failure(Goal, Options, Outcome, Failure),
    (   Outcome == true -> strip_module(Goal, _, Instance), Explanation = succeeds(Instance)
    ;   Outcome = stopped(Limit) -> Explanation = stopped(Limit, Failure)
    ;   may_be_conflict(Failure), conflict(Goal, Options, Conflict)
    ->  ( Conflict = stopped(Limit) -> Explanation = stopped(Limit, Failure) ; Explanation = Conflict )
    ;   Explanation = Failure
    ).

may_be_conflict(failed(Goal, _, Details)) :- ( memberchk(constraints(_), Details) -> true ; is_constraint(Goal) ).

%! print_explanation(+Explanation)
%! print_explanation(+Explanation, +Options)
%  Prints what why/2 or why_not/2 gave. A proof is folded to about the option lines(Count), 40 by default.
%  variable_names(Bindings) names its variables.
print_explanation(Explanation) :- print_explanation(Explanation, []).

print_explanation(Explanation, Options) :-
    must_be(nonvar, Explanation),
    query_names(Default),
    option(variable_names(Outer), Options, Default),
    option(lines(Room), Options, 40),
    must_be(positive_integer, Room),
    ( phrase(explanation(Explanation, Room, Own), Lines) -> true ; domain_error(explanation, Explanation) ),
    append(Own, Outer, Names),
    current_output(Out),
    print_lines(Out, Lines, Names).

explanation(proof(Steps), Room, []) -->
    (   { Steps == [] } -> [goal(0, true, none)]
    ;   { levels_that_fit(Steps, Room, Levels) }, foldl(step(0, Levels), Steps)
    ).
explanation(none, _, []) --> ["No goal failed outright."-[]].
explanation(succeeds(Goal), _, []) --> ["It does not fail:"-[], goal(2, Goal, none)].
explanation(stopped(Limit, Furthest), Room, Names) -->
    stop(Limit),
    ( { Furthest == none } -> { Names = [] } ; explanation(Furthest, Room, Names) ).
explanation(conflict(Calls, Details), _, Names) -->
    ( { Calls = [_] } -> ["This cannot hold:"-[]] ; ["These cannot all hold, but any fewer can:"-[]] ),
    { option(variable_names(Given), Details, []), foldl(by_names(Given), Calls, Shown, [], Labels) },
    foldl(placed_goal, Shown),
    ( { memberchk(domains(Domains), Details) } -> domains(Domains) ; [] ),
    { append(Labels, Given, Names) }.
explanation(failed(Goal, Place, Details), _, Names) -->
    ["The search got furthest at this goal, which failed:"-[], goal(2, Goal, Place)],
    foldl(detail, Details),
    ( { failure_hint(Goal, Details, Hint) } -> [hint(Hint)] ; [] ),
    { option(variable_names(Names), Details, []) }.

placed_goal(call(Goal, Place)) --> [goal(2, Goal, Place)].

% Proofs

levels_that_fit(Level, Room, Levels) :-
    length(Level, Count),
    (   Count > 0, Count =< Room
    ->  maplist(arg(3), Level, Lists),
        append(Lists, Below),
        Left is Room - Count,
        levels_that_fit(Below, Left, Deeper),
        Levels is Deeper + 1
    ;   Levels = 0
    ).

step(Indent, Levels, step(Goal, Reason, Steps)) -->
    { shown_step(Reason, Goal, Shown, Remark), Inner is Indent + 2, Fewer is Levels - 1 },
    [goal(Indent, Shown, Remark)],
    (   { Fewer > 0 ; Steps == [] ; Steps = [step(_, _, [])] } -> foldl(step(Inner, Fewer), Steps)
    ;   { foldl(count_steps, Steps, 0, Count) }, ["~*c... ~D steps"-[Inner, 0'\s, Count]]
    ).

count_steps(step(_, _, Steps), Before, Count) :- Next is Before + 1, foldl(count_steps, Steps, Next, Count).

shown_step(clause(Place), Goal, Goal, Place).
shown_step(library, Goal, Goal, none).
shown_step(untrue, Goal, Shown, none) :- ( Goal = (\+ Shown) -> true ; Shown = (\+ Goal) ).
shown_step(proved, Goal, Goal, "as above").
shown_step(table, Goal, Goal, "from its table").

% Failures

stop(inferences(Count)) --> ["Stopped early, after ~D inferences."-[Count]].
stop(time(Seconds)) --> ["Stopped early, after ~w seconds."-[Seconds]].
stop(depth(Depth, Goal)) -->
    ["Stopped early, ~D calls deep. The recursion may be endless:"-[Depth], goal(2, Goal, none)].
stop(effect(Goal)) --> ["Stopped early, before a goal that could change something:"-[], goal(2, Goal, none)].

% The parts of a model are passed all its variables. Such a large argument is shown by its name in the source.
by_names(Given, call(Goal, Place), call(Shown, Place), Before, Labels) :-
    Goal =.. [Name|Arguments],
    foldl(by_name(Given), Arguments, Named, Before, Labels),
    Shown =.. [Name|Named].

by_name(Given, Argument, Shown, Before, Labels) :-
    (   \+ fits(Argument, 40), member(Name = Value, Given), Value == Argument
    ->  ( memberchk(Name = Shown, Before) -> Labels = Before ; Labels = [Name = Shown|Before] )
    ;   Shown = Argument, Labels = Before
    ).

domains(Domains) -->
    { findall(Place, member(call(_, Place), Domains), All), sort(All, Places), convlist(place_text, Places, Texts) },
    (   { Texts == [] } -> ["given the domains of their variables."-[]]
    ;   { atomic_list_concat(Texts, ', ', List) }, ["given the domains set at ~w."-[List]]
    ).

detail(source(Text, Column)) --> [source(Text, Column)].
detail(values(Goal)) --> ["With its values, that is:"-[], goal(2, Goal, none)].
detail(holds(Goal)) --> ["The negation fails because this holds:"-[], goal(2, Goal, none)].
detail(nearest([])) --> ["Its predicate has no clauses."-[]].
detail(nearest([Near|Others])) --> ["No clause matches. The nearest:"-[]], foldl(near, [Near|Others]).
detail(constraints(Goals)) -->
    { ( Goals = [A, B, C|_] -> Shown = [A, B, C] ; Shown = Goals ), length(Goals, Count) },
    ["Its variables were constrained by:"-[]],
    foldl(plain_goal, Shown),
    the_rest(Shown, Count).
detail(after(Goal)) --> ["It came just after:"-[], goal(2, Goal, none)].
detail(calls(Calls)) --> call_lines(Calls).
detail(others(Calls, Count)) -->
    ["Other attempts got as far, and failed at:"-[]],
    foldl(placed_goal, Calls),
    the_rest(Calls, Count).
detail(variable_names(_)) --> [].

plain_goal(Goal) --> [goal(2, Goal, none)].

the_rest(Shown, Count) -->
    { length(Shown, Some), More is Count - Some },
    ( { More > 0 } -> ["  ... ~D more"-[More]] ; [] ).

near(near(Head, Place, Differing)) -->
    {   atomic_list_concat(Differing, ' and ', List),
        ( Differing = [_] -> Format = "argument ~w differs" ; Format = "arguments ~w differ" ),
        format(string(Difference), Format, [List]),
        ( place_text(Place, At) -> format(string(Remark), "~w, ~w", [At, Difference]) ; Remark = Difference )
    },
    [goal(2, Head, Remark)].
