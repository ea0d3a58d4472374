% Functional notation. Each `Dict.key` becomes a new variable, and a call to '.'/3 just before the goal that it is in.

:- module('$dots', ['$expand_dots'/3, '$expand_dots_in_goal'/3]).

% '$expand_dots'(+Module, +Clause, -Expanded): those in a head are evaluated at the start of the body.
'$expand_dots'(Module, Clause, Expanded) :-
    (   Clause = Other:Inner, atom(Other) -> Expanded = Other:New, '$expand_dots'(Other, Inner, New)
    ;   Clause = (_ --> _) -> dcg_translate_rule(Clause, Rule), '$expand_dots'(Module, Rule, Expanded)
    ;   Clause =.. [Neck, Goal], memberchk(Neck, [:-, ?-]) -> body(Goal, Module, New), Expanded =.. [Neck, New]
    ;   Clause = (Left => Body), nonvar(Left), Left = (Head, Guard)
    ->  Expanded = (Plain, Test => New), rule(Head, Guard, Module, Plain, Test), body(Body, Module, New)
    ;   Clause =.. [Neck, Head, Body], memberchk(Neck, [:-, =>])
    ->  rule(Head, Body, Module, Plain, New), Expanded =.. [Neck, Plain, New]
    ;   Expanded = (Plain :- New), rule(Clause, true, Module, Plain, New)
    ).

'$expand_dots_in_goal'(Module, Goal, Expanded) :- body(Goal, Module, Expanded).

rule(Head, Body, Module, Plain, New) :-
    (   ( subsumes_term('$dot'(_, _) := _, Head) ; subsumes_term('$dot'(_, _), Head) )
    ->  Why = 'Cornet has no user-defined functions on dicts; write a predicate',
        throw(error(permission_error(define, dict_function, Head), context(_, Why)))
    ;   values(Head, Plain, Calls, []),
        ( Body == true, append(Firsts, [Last], Calls) -> true ; Firsts = Calls, body(Body, Module, Last) ),
        before(Firsts, Last, New)
    ).

body(Goal, Module, New) :-
    (   \+ '$has_dots'(Goal) -> New = Goal
    ;   Goal = Other:Inner, atom(Other) -> New = Other:Plain, body(Inner, Other, Plain)
    ;   (   Goal = '$dot'(_, _) -> values(call(Goal), Plain, Calls, [])
        ;   '$goal_arguments'(Module, Goal, Modes)
        ->  Goal =.. [Name|Arguments],
            foldl(argument(Module), Modes, Arguments, News, Calls, []),
            Plain =.. [Name|News]
        ;   values(Goal, Plain, Calls, [])
        ),
        before(Calls, Plain, New)
    ).

before([], Goal, Goal).
before([Call|Calls], Goal, (Call, Rest)) :- before(Calls, Goal, Rest).

% An argument that is a goal evaluates its own, and so does a lambda that names all its parameters. The new variables
% must not make bagof/3 tell its solutions apart.
argument(Module, Mode, Argument, New) -->
    (   { \+ '$has_dots'(Argument) } -> { New = Argument }
    ;   { Mode == 0 } -> { body(Argument, Module, New) }
    ;   { Mode == (^) }
    ->  { body(Argument, Module, Goal),
          term_variables(Argument, Old), term_variables(Old-Goal, All), append(Old, Added, All),
          New = Added^Goal }
    ;   { integer(Mode), Argument = (Left>>Body), parameter_count(Left, Count), Count >= Mode }
    ->  { New = (Left>>Goal), body(Body, Module, Goal) }
    ;   values(Argument, New)
    ).

parameter_count(Left, Count) :-
    ( nonvar(Left), Left = _/List -> true ; List = Left ),
    is_list(List),
    length(List, Count).

% values(+Term, -Plain, -Calls, ?Rest): the calls that make Plain of Term, innermost first. It is no grammar rule, since
% the loader would expand the dot in one.
values(Term, Plain, Calls, Rest) :-
    (   \+ compound(Term) -> Plain = Term, Calls = Rest
    ;   Term = '$dot'(Left, Right)
    ->  values(Left, Dict, Calls, Later), values(Right, Function, Later, ['.'(Dict, Function, Plain)|Rest])
    ;   compound_name_arguments(Term, Name, Arguments),
        foldl(values, Arguments, Parts, Calls, Rest),
        compound_name_arguments(Plain, Name, Parts)
    ).
