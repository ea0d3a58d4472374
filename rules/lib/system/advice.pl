% What follows an error's first line: the source line with a caret, the calls that led there, and a hint.

:- module('$advice', ['$print_with_advice'/4, '$advise_on_query'/2, '$advice'/5]).
:- use_module(library(explain/source)).
:- use_module(library(explain/syntax)).
:- use_module(library(explain/hints)).
:- use_module(library(explain/replay)).

% '$print_with_advice'(+Kind, +Message, +Place, +Text)
'$print_with_advice'(Kind, Message, Place, Text) :-
    ( '$global'('$variable_names', Bindings), is_list(Bindings) -> true ; Bindings = [] ),
    '$advice'(Message, Place, Bindings, place(File, Line, Column), Hints),
    short_name(File, Name),
    '$print_heading'(Kind, place(Name, Line, Column), Text),
    print_site(site(File, Line, Column)),
    maplist(print_hint, Hints).

% '$advice'(+Message, +Place, +Bindings, -Exact, -Hints): Bindings names the variables of the clause at Place.
'$advice'(Message, Place, Bindings, Exact, Hints) :-
    findall(Hint, once(hint(Message, Bindings, Hint)), Hints),
    ( exact_place(Message, Place, Exact) -> true ; Exact = Place ).

hint(error(syntax_error(Reason), Context), _, Hint) :-
    nonvar(Context),
    ( Context = file(File, _, _, Offset) -> source_text(File, Text) ; Context = string(Text, Offset) ),
    syntax_cause(Reason, Text, Offset, Hint).
hint(error(Formal, _), _, Hint) :- error_hint(Formal, Hint).
hint(error(permission_error(modify, static_procedure, Comma), _), _, Hint) :-
    Comma == (',')/2,
    Hint = "the line before this one may end in a full stop instead of a comma".
hint(singletons(Singletons), Bindings, Hint) :-
    findall(Name, member(Name = _, Bindings), Names),
    typo_hint(Singletons, Names, Hint).

exact_place(singletons([Name|_]), place(File, Start, _), place(File, Line, Column)) :-
    '$source_module'(Module),
    with_source(File, In, ( source_term(In, Module, Term, Bindings, At-Layout), At >= Start )),
    memberchk(Name = Variable, Bindings),
    position_of(Variable, Term, Layout, Offset),
    source_text(File, Text),
    line_and_column(Text, Offset, Line, Column).

% '$advise_on_query'(+Query, +Error): the text Query has ended in Error, whose first line the host has printed.
'$advise_on_query'(Query, Error) :-
    (   catch('$parse_query'(Query, Goal, Names), error(syntax_error(Reason), string(Text, Offset)), true),
        nonvar(Reason)
    ->  line_and_column(Text, Offset, Line, Column),
        split_string(Text, "\n", "", Lines),
        nth1(Line, Lines, Shown),
        print_caret(Shown, Column),
        forall(syntax_cause(Reason, Text, Offset, Hint), print_hint(Hint))
    ;   '$query_goal'(Query, Goal, Names),
        ignore(advise(Error, Goal, Names))
    ).

advise(Error, Goal, Names) :-
    (   Error = error(Formal, _), nonvar(Formal), Formal \= resource_error(_)
    ->  ( error_origin(user:Goal, Formal, Origin) -> print_origin(Origin, Goal, Names, Formal) ; true ),
        forall(error_hint(Formal, Hint), print_hint(Hint))
    ;   memberchk(Error, [error(resource_error(_), _), time_limit_exceeded, inference_limit_exceeded, unwind(stop)]),
        endless_recursion(user:Goal, Calls),
        print_recursion(Calls)
    ).

print_origin(origin(Query, Culprit, Site, Own, Calls), Goal, Outer, Formal) :-
    copy_term(Goal-Outer, Typed-Labels),
    ignore(strip_module(Query, _, Typed)),
    append(Own, Labels, Names),
    (   Calls == [], Culprit == Typed
    ->  true
    ;   format(user_error, "It was raised by:~n", []),
        print_goal(user_error, 2, Culprit, Names, Site),
        print_site(Site),
        print_calls(user_error, Calls, Names)
    ),
    (   Formal == instantiation_error, unbound_operand(Culprit, Names, Name)
    ->  format(user_error, "hint: ~w has no value yet, and arithmetic needs one; bind it earlier, or use #=~n", [Name])
    ;   true
    ).

unbound_operand(Goal, Names, Name) :-
    Goal =.. [Operator, Left, Right],
    ( Operator == (is) -> Operands = Right ; memberchk(Operator, [=:=, =\=, <, >, =<, >=]), Operands = Left-Right ),
    term_variables(Operands, [Variable|_]),
    member(Name = Value, Names),
    Value == Variable,
    !.

print_recursion(Calls) :-
    format(user_error, "This call repeats:~n", []),
    forall(member(call(Goal, Place), Calls), print_goal(user_error, 2, Goal, [], Place)),
    format(user_error, "  ...~n", []),
    append(_, [call(Earlier, _), call(Later, _)], Calls),
    functor(Later, Name, Arity),
    (   Earlier =@= Later
    ->  format(user_error, "hint: it makes no progress; declare :- table ~q. or put the recursive goal later~n",
               [Name/Arity])
    ;   unevaluated_argument(Later, Hint) -> print_hint(Hint)
    ;   print_hint("if it should have stopped, check the clause that ends it, and that tests come before the call")
    ).

print_site(Site) :-
    ( Site = site(File, Line, Column), Column > 0, source_line(File, Line, Text) -> print_caret(Text, Column) ; true ).

% A very long line is cut to the part around the caret.
print_caret(Line, Column) :-
    string_length(Line, Length),
    Start is min(Length, max(0, Column - 100)),
    Count is min(Length - Start, 140),
    sub_string(Line, Start, Count, _, Shown),
    string_chars(Shown, Chars),
    findall(Blank, ( nth1(N, Chars, Char), Start + N < Column, ( Char == '\t' -> Blank = Char ; Blank = ' ' ) ), Blanks),
    format(user_error, "  | ~w~n  | ~s^~n", [Shown, Blanks]).

print_hint(Hint) :- format(user_error, "hint: ~w~n", [Hint]).
