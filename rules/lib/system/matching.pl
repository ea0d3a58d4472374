% Rules written `Head, Guard => Body`, which match their arguments without binding them and then commit.
%
% A rule becomes a clause that tests each argument, and keeps its patterns as keys for the index. One more clause raises
% the error for a call that no rule matches. It is taken away and put back to keep it last.

:- module('$matching', ['$load_matching'/6, '$assert_matching'/3]).

% '$load_matching'(+Module, +Rule, +Source, +File, +Line, -Warning): as '$load_clause'/6.
'$load_matching'(Module, Rule, Source, File, Line, Warning) :-
    translated(Module:Rule, Clause, Last),
    ignore('$retract_last'(Last)),
    '$load_clause'(Module, Clause, Source, File, Line, Warning),
    '$load_clause'(Module, Last, Source, File, Line, _).

% '$assert_matching'(:Rule, +AtFront, -Reference)
'$assert_matching'(Rule, AtFront, Reference) :-
    translated(Rule, Clause, Last),
    Last = Home:(Head :- _),
    ( '$definition'(Home:Head, _, static, [_]) -> true ; ignore('$retract_last'(Last)) ),
    ( AtFront == true -> asserta(Clause, Reference) ; assertz(Clause, Reference) ),
    assertz(Last).

translated(Rule, '$keyed'(Keys, Module:(Home:Head :- Goal)), Home:(Any :- throw(Error))) :-
    strip_module(Rule, Module, Left => Body),
    ( nonvar(Left), Left = (Qualified, Guard) -> true ; Qualified = Left, Guard = true ),
    strip_module(Module:Qualified, Home, Pattern),
    must_be(callable, Pattern),
    '$body'((Guard, Body), _),          % a mistake must show before the last clause is taken away
    copy_term_nat(Pattern, Keys),
    copy_term_nat(Pattern-Guard, MarkedPattern-MarkedGuard),
    Pattern =.. [Name|Patterns],
    MarkedPattern =.. [_|Marks],
    matches(Patterns, Marks, Arguments, Goal, Tests),
    guard(Guard, MarkedGuard, Patterns, Tests, (!, Body)),
    Head =.. [Name|Arguments],
    functor(Head, Name, Arity),
    functor(Any, Name, Arity),
    ( Home == user -> Culprit = Any ; Culprit = Home:Any ),
    Error = error(existence_error(matching_rule, Culprit), context(Name/Arity, _)).

% A guard that starts with `Argument = Pattern` goes on matching, and so does not bind the argument either.
guard(Guard, Marked, Arguments, Tests, Rest) :-
    (   nonvar(Guard), Guard = (First, Others) -> Marked = (MarkedFirst, MarkedOthers)
    ;   First = Guard, MarkedFirst = Marked, Others = true
    ),
    (   nonvar(First), First = (Variable = Pattern), var(Variable), nonvar(Pattern),
        '$member'(Argument, Arguments), Argument == Variable
    ->  MarkedFirst = (_ = Mark),
        matches([Pattern], [Mark], [Variable], Tests, More),
        guard(Others, MarkedOthers, Arguments, More, Rest)
    ;   Tests = (Guard, Rest)
    ).

% matches(+Patterns, +Marks, -Terms, -Tests, ?Rest): Marks is a copy, whose variables are bound once they have occurred.
matches([], [], [], Rest, Rest).
matches([Pattern|Patterns], [Mark|Marks], [Term|Terms], Tests, Rest) :-
    (   var(Mark)
    ->  Mark = seen, Term = Pattern, Tests = More
    ;   compound(Pattern)
    ->  compound_name_arguments(Pattern, Name, Inner),
        compound_name_arguments(Mark, _, InnerMarks),
        Tests = (nonvar(Term), Term = Shape, InnerTests),
        matches(Inner, InnerMarks, Parts, InnerTests, More),
        compound_name_arguments(Shape, Name, Parts)
    ;   Tests = (Term == Pattern, More)
    ),
    matches(Patterns, Marks, Terms, More, Rest).
