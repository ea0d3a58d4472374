% Explanations: the proof of a goal that succeeds, and the reason that one fails.

:- module(prolog_why, [
    why/1, why/2, why/3, why_not/1, why_not/2, why_not/3, print_explanation/1, print_explanation/2
]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/failure)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/proof)).
:- use_module('$library'(explain/report)).
:- use_module('$library'(explain/wording)).

:- meta_predicate why(0), why(0, -), why(0, -, +), why_not(0), why_not(0, -), why_not(0, -, +).

%! why(:Goal)
%! why(:Goal, -Explanation)
%! why(:Goal, -Explanation, +Options)
%  Proves Goal once, and prints the proof or gives it as proof(Steps), or undefined(Steps) if the answer is undefined.
%  If Goal fails, explains that as why_not/1 does. Options are those of why_not/3, and answer(N) to explain the Nth
%  answer.
why(Goal) :- query_names(Names), why(Goal, Explanation, [variable_names(Names)]), print_explanation(Explanation).
why(Goal, Explanation) :- why(Goal, Explanation, []).

why(Goal, Explanation, Options) :-
    must_be(list, Options),
    option(answer(N), Options, 1),
    forecast(call_nth(Goal, N), Options, Forecast),
    (   Forecast \= false(_), proved(Goal, N, Forecast, Options, Found)
    ->  Explanation = Found
    ;   why_not(Goal, Explanation, Options)
    ).

proved(Goal, N, Forecast, Options, Explanation) :-
    depth_limit(Forecast, Depth),
    within_budget(proof(Goal, N, Depth, Proof), Options, Outcome),
    (   Outcome == true -> Full = Proof
    ;   Outcome = stopped(endless(Limit, Recursion)) -> Full = stopped(Limit, Recursion)
    ;   Outcome = stopped(Limit), Full = stopped(Limit, none)
    ),
    as_asked(Full, Options, Explanation).

as_asked(Full, Options, Explanation) :-
    (   \+ is_worded(Options) -> Explanation = Full
    ;   member(Full-Truth, [proof(Steps)-true, undefined(Steps)-undefined])
    ->  worded_proof(Steps, for, All), merged(All, Reasons), Explanation = worded(Truth, Reasons)
    ;   Explanation = worded(unknown, [])
    ).

is_worded(Options) :- option(worded(Worded), Options, false), must_be(boolean, Worded), Worded == true.

%! why_not(:Goal)
%! why_not(:Goal, -Explanation)
%! why_not(:Goal, -Explanation, +Options)
%  Says why Goal fails: the likeliest cause, its other ways, and what would make it hold; or which constraints conflict.
%  Explanation is failed(Goal, Place, Details), conflict(Calls, Details), succeeds(Instance), undefined(Steps) or
%  stopped(Limit, Failure). Options are the budgets inferences(Count) and time(Seconds), variable_names(Bindings) for
%  the variables of Goal, effects(false) to stop before any goal that could change something, and effects(snapshot) to
%  let it change only facts, which are then put back. With worded(true) it is worded(Truth, Reasons), which holds
%  nothing but the words that the program's explain_as/2 gives.
why_not(Goal) :-
    query_names(Names),
    why_not(Goal, Explanation, [variable_names(Names)]),
    print_explanation(Explanation).
why_not(Goal, Explanation) :- why_not(Goal, Explanation, []).

why_not(Qualified, Explanation, Given) :-
    must_be(list, Given),
    copy_term(Qualified-Given, Goal-Options),
    forecast(Goal, Options, Forecast),
    '$delays'(Delays, Delays),
    (   ( Forecast == undefined ; Forecast == true, is_worded(Options) ), proved(Goal, 1, Forecast, Options, Found)
    ->  true
    ;   is_worded(Options) -> worded_failure(Goal, Forecast, Options, Found)
    ;   Forecast == true, within_budget(is_true(Goal), Options, true)
    ->  strip_module(Goal, _, Instance), Found = succeeds(Instance)
    ;   failure(Goal, Forecast, Options, Found)
    ),
    !,
    '$delays'(_, Delays),
    Explanation = Found.

%! print_explanation(+Explanation)
%! print_explanation(+Explanation, +Options)
%  Prints what why/2 or why_not/2 gave, in about as many lines as the option lines(Count) says: 40 for a proof by
%  default, and 30 for a failure. variable_names(Bindings) names its variables.
print_explanation(Explanation) :- print_explanation(Explanation, []).

print_explanation(Explanation, Options) :-
    must_be(nonvar, Explanation),
    query_names(Default),
    option(variable_names(Outer), Options, Default),
    option(lines(Room), Options, 1),
    must_be(positive_integer, Room),
    ( phrase(report(Explanation, Options, Own), Lines) -> true ; domain_error(explanation, Explanation) ),
    append(Own, Outer, Names),
    current_output(Out),
    print_lines(Out, Lines, Names).
