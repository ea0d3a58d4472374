% Explanations: the proof of a goal that succeeds, and the reason that one fails.

:- module(why, [why/1, why/2, why/3, why_not/1, why_not/2, why_not/3, print_explanation/1, print_explanation/2]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/source)).
:- use_module(library(explain/furthest)).
:- use_module(library(explain/conflict)).
:- use_module(library(explain/hints)).

:- meta_predicate why(0), why(0, -), why(0, -, +), why_not(0), why_not(0, -), why_not(0, -, +).

%! why(:Goal)
%! why(:Goal, -Explanation)
%! why(:Goal, -Explanation, +Options)
%  Proves Goal once, and prints the proof or gives it as proof(Steps). If Goal fails, explains that as why_not/1 does.
%  Options are the budgets inferences(Count) and time(Seconds), and answer(N) to explain the Nth answer.
why(Goal) :- why(Goal, Explanation), print_explanation(Explanation).
why(Goal, Explanation) :- why(Goal, Explanation, []).

why(Goal, Explanation, Options) :-
    option(answer(N), Options, 1),
    within_budget(call_nth(interpret(Goal, unwatched, Done), N), Options, Outcome),
    (   Outcome == true -> steps(Done, Steps), Explanation = proof(Steps)
    ;   Outcome = stopped(Limit) -> Explanation = stopped(Limit, none)
    ;   why_not(Goal, Explanation, Options)
    ).

unwatched(_, _, Frame, Run) :- not_too_deep(Frame), call(Run).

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
%  failed(Goal, Site, Names, Cause, Calls), conflict(Calls, Domains), succeeds(Instance) or stopped(Limit, Furthest).
%  Options are the budgets inferences(Count) and time(Seconds).
why_not(Goal) :- why_not(Goal, Explanation), print_explanation(Explanation).
why_not(Goal, Explanation) :- why_not(Goal, Explanation, []).

why_not(Qualified, Explanation, Options) :-
    copy_term(Qualified, Goal),
    furthest_failure(Goal, Options, Outcome, Failure),
    (   Outcome == true -> strip_module(Goal, _, Instance), Explanation = succeeds(Instance)
    ;   Outcome = stopped(Limit) -> Explanation = stopped(Limit, Failure)
    ;   conflict(Goal, Options, Conflict) -> Explanation = Conflict
    ;   Explanation = Failure
    ).

%! print_explanation(+Explanation)
%! print_explanation(+Explanation, +Options)
%  Prints what why/2 or why_not/2 gave. A proof is folded to the option lines(Count), 40 by default.
%  variable_names(Bindings) names the query's variables.
print_explanation(Explanation) :- print_explanation(Explanation, []).

print_explanation(Explanation, Options) :-
    must_be(nonvar, Explanation),
    option(variable_names(Names), Options, []),
    (   Explanation = proof(Steps) -> option(lines(Lines), Options, 40), print_proof(Steps, Lines, Names)
    ;   print_reason(Explanation, Names) -> true
    ;   domain_error(explanation, Explanation)
    ).

% Proofs

print_proof(Steps, Lines, Names) :-
    levels_that_fit(Steps, Lines, Levels),
    print_steps(Steps, 0, Levels, Names).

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

print_steps(Steps, Indent, Levels, Names) :-
    forall(member(Step, Steps), print_step(Step, Indent, Levels, Names)).

print_step(step(Goal, Reason, Steps), Indent, Levels, Names) :-
    ( Reason == untrue -> Shown = (\+ Goal) ; Shown = Goal ),
    remark(Reason, Remark),
    print_row(Indent, Shown, Names, Remark),
    Inner is Indent + 2,
    (   Steps == [] -> true
    ;   Levels > 1 -> Fewer is Levels - 1, print_steps(Steps, Inner, Fewer, Names)
    ;   foldl(count_steps, Steps, 0, Count),
        ( Count =:= 1 -> Noun = step ; Noun = steps ),
        format("~*c... ~D ~w~n", [Inner, 0'\s, Count, Noun])
    ).

count_steps(step(_, _, Steps), Before, Count) :- Next is Before + 1, foldl(count_steps, Steps, Next, Count).

print_row(Indent, Goal, Names, Remark) :- current_output(Out), print_goal(Out, Indent, Goal, Names, Remark).

remark(clause(Place), Place).
remark(library, none).
remark(untrue, none).
remark(proved, "as above").
remark(table, "from its table").

% Failures

print_reason(none, _) :- writeln('No goal failed outright.').
print_reason(succeeds(Goal), Names) :- writeln('It does not fail:'), print_row(2, Goal, Names, none).
print_reason(stopped(Limit, Furthest), Names) :-
    limit_words(Limit, Format, Amount),
    format("Stopped early, ~@.~n", [format(Format, [Amount])]),
    ( Furthest == none -> true ; print_reason(Furthest, Names) ).
print_reason(conflict(Calls, Domains), Names) :-
    ( Calls = [_] -> writeln('This cannot hold:') ; writeln('These cannot all hold, but any fewer can:') ),
    foldl(add_names, Calls, Names, AllNames),
    forall(member(call(Goal, Place, _), Calls), print_row(2, Goal, AllNames, Place)),
    findall(Text, ( member(call(_, Place, _), Domains), place_text(Place, Text) ), Texts),
    sort(Texts, Places),
    atomic_list_concat(Places, ', ', List),
    (   Domains == [] -> true
    ;   Places == [] -> writeln('given the domains of their variables.')
    ;   format("given the domains set at ~w.~n", [List])
    ).
print_reason(failed(Goal, Site, Own, Cause, Calls), Outer) :-
    append(Own, Outer, Names),
    writeln('The search got furthest at this goal, which failed:'),
    print_row(2, Goal, Names, Site),
    print_written(Site),
    print_cause(Cause, Names),
    current_output(Out),
    print_calls(Out, Calls, Names),
    forall(unevaluated_hint(Goal, Cause, Hint), format("hint: ~w~n", [Hint])).

unevaluated_hint(Goal, no_match(_), Hint) :- unevaluated_argument(Goal, Hint).

add_names(call(_, _, Own), Names, All) :- append(Names, Own, All).

limit_words(inferences(Count), "after ~D inferences", Count).
limit_words(time(Seconds), "after ~w seconds", Seconds).
limit_words(depth(Depth), "~D calls deep: the recursion may be endless", Depth).

print_written(Site) :-
    (   Site = site(File, Line, Column), Column > 0, source_line(File, Line, Text)
    ->  split_string(Text, "", " \t", [Trimmed]),
        format("The line reads:~n  ~w~n", [Trimmed])
    ;   true
    ).

print_cause(false, _).
print_cause(values(Goal), Names) :- writeln('With its values, that is:'), print_row(2, Goal, Names, none).
print_cause(holds(Goal), Names) :- writeln('The negation fails because this holds:'), print_row(2, Goal, Names, none).
print_cause(no_match([]), _) :- !, writeln('Its predicate has no clauses.').
print_cause(no_match(Nearest), _) :-
    writeln('No clause matches. The nearest:'),
    forall(member(near(Head, Place, Differing), Nearest),
           (   atomic_list_concat(Differing, ' and ', List),
               ( Differing = [_] -> Format = "argument ~w differs" ; Format = "arguments ~w differ" ),
               format(string(Difference), Format, [List]),
               (   place_text(Place, At) -> format(string(Remark), "~w, ~w", [At, Difference])
               ;   Remark = Difference
               ),
               print_row(2, Head, [], Remark)
           )).
