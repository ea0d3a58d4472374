% Rules written `Head, Guard => Body`, which match their arguments without binding them and then commit.

:- module('$matching', ['$matching_rule'/3]).

% A rule becomes a clause that tests each argument, and keeps its patterns as keys for the index. When the file ends, a
% last clause is added that raises the error for a call that no rule matches.
'$matching_rule'(Module, (Left => Body), '$keyed'(Keys, Module:(Head :- Goal))) :-
    ( nonvar(Left), Left = (Pattern, Guard) -> true ; Pattern = Left, Guard = true ),
    must_be(callable, Pattern),
    copy_term(Pattern, Keys),
    Pattern =.. [Name|Patterns],
    matches(Patterns, Arguments, [], Seen, Goal, Tests),
    guard(Guard, Patterns, Seen, Tests, (!, Body)),
    Head =.. [Name|Arguments],
    functor(Head, Name, Arity),
    source_location(_, Line),
    prolog_load_context(source, Source),
    Close = '$matching':close_rules(Module, Name, Arity, Source, Line),
    (   '$after_load'(Source, _, '$matching':close_rules(Module, Name, Arity, _, _)) -> true
    ;   asserta(system:'$after_load'(Source, Line, Close))
    ).

% A guard that starts with `Argument = Pattern` goes on matching, and so does not bind the argument either.
guard(Guard, Arguments, Seen, Tests, Rest) :-
    ( nonvar(Guard), Guard = (First, Others) -> true ; First = Guard, Others = true ),
    (   nonvar(First), First = (Variable = Pattern), var(Variable), nonvar(Pattern),
        '$member'(Argument, Arguments), Argument == Variable
    ->  matches([Pattern], [Variable], Seen, Known, Tests, More),
        guard(Others, Arguments, Known, More, Rest)
    ;   Tests = (Guard, Rest)
    ).

% matches(+Patterns, -Terms, +Seen0, -Seen, -Tests, ?Rest): Seen lists the pattern's variables so far.
matches([], [], Seen, Seen, Rest, Rest).
matches([Pattern|Patterns], [Term|Terms], Seen0, Seen, Tests, Rest) :-
    (   var(Pattern), \+ ( '$member'(Earlier, Seen0), Earlier == Pattern )
    ->  Term = Pattern, Seen1 = [Pattern|Seen0], Tests = More
    ;   compound(Pattern)
    ->  compound_name_arguments(Pattern, Name, Inner),
        Tests = (nonvar(Term), Term = Shape, InnerTests),
        matches(Inner, Parts, Seen0, Seen1, InnerTests, More),
        compound_name_arguments(Shape, Name, Parts)
    ;   Seen1 = Seen0, Tests = (Term == Pattern, More)
    ),
    matches(Patterns, Terms, Seen1, Seen, More, Rest).

close_rules(Module, Name, Arity, Source, Line) :-
    functor(Head, Name, Arity),
    ( Module == user -> Culprit = Head ; Culprit = Module:Head ),
    Error = error(existence_error(matching_rule, Culprit), context(Name/Arity, _)),
    '$load_clause'(Module, (Head :- throw(Error)), Source, Source, Line, _).
