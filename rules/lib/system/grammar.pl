% Grammar rules.

:- module('$grammar', [dcg_translate_rule/2, dcg_translate_body/4, call_dcg/3, '$phrase_body'/4]).

:- meta_predicate call_dcg(//, ?, ?).

%! dcg_translate_rule(+Rule, -Clause)
%  Clause is the grammar rule `Head --> Body` with its two list arguments made explicit.
dcg_translate_rule((Left --> Body), (Head :- Goal)) :-
    (   nonvar(Left), Left = (Nonterminal, Pushback)
    ->  nonterminal(Nonterminal, Start, End, Head),
        dcg_translate_body(Body, Start, Middle, Reading),
        terminals(Pushback, End, Middle, Pushing),
        Goal = (Reading, Pushing)
    ;   nonterminal(Left, Start, End, Head),
        dcg_translate_body(Body, Start, End, Translated),
        into_head(Translated, Start, Goal)
    ).

% Terminals at the start of a body move into the head, where they select the clause.
into_head(Body, Start, Goal) :-
    (   Body = (Left = List), Left == Start, nonvar(List) -> Start = List, Goal = true
    ;   Body = (First, Rest), nonvar(First), First = (Left = List), Left == Start, nonvar(List)
    ->  Start = List, Goal = Rest
    ;   Goal = Body
    ).

%! dcg_translate_body(+Body, ?Start, ?End, -Goal)
%  Goal is true if the grammar body describes the difference of Start and End.
dcg_translate_body(Body, Start, End, Goal) :-
    ( var(Body) -> Goal = phrase(Body, Start, End) ; body(Body, Start, End, Goal) ).

body((A, B), Start, End, (GoalA, GoalB)) :- !, in_turn(A, B, Start, End, GoalA, GoalB).
body((A -> B), Start, End, (GoalA -> GoalB)) :- !, in_turn(A, B, Start, End, GoalA, GoalB).
body((A *-> B), Start, End, (GoalA *-> GoalB)) :- !, in_turn(A, B, Start, End, GoalA, GoalB).
body('|'(A, B), Start, End, Goal) :- !, body((A ; B), Start, End, Goal).
body((A ; B), Start, End, (GoalA ; GoalB)) :- !,
    dcg_translate_body(A, Start, End, GoalA),
    dcg_translate_body(B, Start, End, GoalB).
body(\+ A, Start, End, (\+ Goal, End = Start)) :- !, dcg_translate_body(A, Start, _, Goal).
body({Goal}, Start, End, (Goal, End = Start)) :- !.
body({}, Start, End, End = Start) :- !.
body(!, Start, End, (!, End = Start)) :- !.
body(Module:Body, Start, End, Module:Goal) :- !, dcg_translate_body(Body, Start, End, Goal).
body(Body, Start, End, Goal) :-
    (   ( Body == [] ; Body = [_|_] ; string(Body) ) -> terminals(Body, Start, End, Goal)
    ;   nonterminal(Body, Start, End, Goal)
    ).

in_turn(A, B, Start, End, GoalA, GoalB) :-
    dcg_translate_body(A, Start, Middle, GoalA),
    dcg_translate_body(B, Middle, End, GoalB).

terminals(Terminals, Start, End, Start = List) :-
    (   string(Terminals) -> string_codes(Terminals, Items)
    ;   is_list(Terminals) -> Items = Terminals
    ;   must_be(list, Terminals)
    ),
    joined(Items, End, List).

nonterminal(Term, Start, End, Goal) :-
    (   \+ callable(Term) -> must_be(callable, Term)
    ;   Term = Module:Inner -> Goal = Module:Plain, nonterminal(Inner, Start, End, Plain)
    ;   Term =.. Parts, joined(Parts, [Start, End], All), Goal =.. All
    ).

joined([], Rest, Rest).
joined([Item|Items], Rest, [Item|All]) :- joined(Items, Rest, All).

%! call_dcg(:Body, ?Before, ?After)
%  Like phrase/3, for states that need not be lists.
call_dcg(Module:Body, Before, After) :- must_be(nonvar, Body), '$phrase_body'(Module, Body, Before, After).

'$phrase_body'(Module, Body, List, Rest) :-
    dcg_translate_body(Body, Start, End, Goal),
    Start = List,
    End = Rest,
    call(Module:Goal).
