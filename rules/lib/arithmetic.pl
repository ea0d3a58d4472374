% Arithmetic functions defined by predicates. Their uses are rewritten as the program loads.
:- module(arithmetic, [arithmetic_function/1, arithmetic_expression_value/2]).

:- meta_predicate arithmetic_function(:), arithmetic_expression_value(:, -).
:- dynamic function/3.                  % Name, Arity, Module

%! arithmetic_function(:Name/Arity)
%  In the clauses that follow, is/2 and the comparisons may use Name/Arity, whose value Name/(Arity+1) gives last.
arithmetic_function(Module:Indicator) :-
    ( Indicator = Name/Arity -> true ; type_error(predicate_indicator, Indicator) ),
    must_be(atom, Name),
    must_be(nonneg, Arity),
    retractall(function(Name, Arity, _)),
    assertz(function(Name, Arity, Module)).

%! arithmetic_expression_value(:Expression, -Value)
%  As is/2, for an expression built at run time that may use declared functions.
arithmetic_expression_value(_:Expression, Value) :-
    calls(Expression, Plain, Calls, []),
    maplist(call, Calls),
    Value is Plain.

% calls(+Expression, -Plain)// lists the goals that compute the declared functions, whose results stand in Plain.
calls(Expression, Plain) -->
    (   { callable(Expression), Expression =.. [Name|Arguments] }
    ->  (   { length(Arguments, Arity), function(Name, Arity, Module) }
        ->  foldl(value, Arguments, Values),
            { append(Values, [Plain], All), Goal =.. [Name|All] },
            [Module:Goal]
        ;   foldl(calls, Arguments, Plains),
            { Plain =.. [Name|Plains] }
        )
    ;   { Plain = Expression }
    ).

value(Expression, Value) --> calls(Expression, Plain), [Value is Plain].

system:goal_expansion(Goal, Expanded) :- arithmetic:expanded(Goal, Expanded).

expanded(Goal, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Relation, [Left, Right]),
    memberchk(Relation, [is, =:=, =\=, <, =<, >, >=]),
    ( Relation == (is) -> NewLeft = Left, Calls = More ; calls(Left, NewLeft, Calls, More) ),
    calls(Right, NewRight, More, [Last]),
    Calls = [_, _|_],
    Last =.. [Relation, NewLeft, NewRight],
    comma_list(Expanded, Calls).
