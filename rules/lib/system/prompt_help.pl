% What the prompt has from the explanations and the manual: `why.` and completion.

:- module('$prompt_help', [prompt_explain/2, prompt_completions/2]).
:- use_module('$library'(explain/manual)).

%! prompt_explain(?Answer, +Options)
%  Prints the proof of an answer to the last query, by default of the latest, or why it fails if Answer is 0. Options
%  are those of print_explanation/2.
prompt_explain(Answer, Given) :-
    (   '$global'('$last_query', Query-Latest),
        catch('$query_goal'(Query, Goal, Names), error(syntax_error(_), _), fail)
    ->  Options = [effects(snapshot), '$changes'(take_back), variable_names(Names)|Given],
        ignore(Answer = Latest),
        note_spoilt,
        '$global'('$last_random', Then),
        setup_call_cleanup('$random_state'(Now, Then), explain(user:Goal, Answer, Options), '$random_state'(_, Now))
    ;   writeln('There is no query to explain yet.')
    ).

note_spoilt :-
    '$spoilt'(Indicators),
    (   Indicators = [First|Others]
    ->  format("The query removed clauses of ~q", [First]),
        forall(member(Other, Others), format(", ~q", [Other])),
        format(". This explains what it would do now, without them.~n")
    ;   true
    ).

explain(Goal, Answer, Options) :-
    catch(print_why(Goal, Answer, Options), error(_, _), writeln('The last query ended in an error.')).

print_why(Goal, Answer, Options) :-
    ( Answer =:= 0 -> why_not(Goal, Explanation, Options) ; why(Goal, Explanation, [answer(Answer)|Options]) ),
    print_explanation(Explanation, Options),
    (   Explanation = stopped(effect(_), _)
    ->  writeln('hint: why(Goal) and why_not(Goal) run the goal again with all its effects')
    ;   true
    ).

%! prompt_completions(+Prefix, -Names)
%  Names are those of the predicates that start with Prefix, in order.
prompt_completions(Prefix, Names) :-
    findall(Name,
            (   ( '$predicates'(user, _, Own), member(Name/_, Own) ; library_predicate(Name/_) ),
                sub_atom(Name, 0, _, _, Prefix),
                \+ is_internal_name(Name)
            ),
            All),
    sort(All, Names).
