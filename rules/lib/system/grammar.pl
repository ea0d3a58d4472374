% Grammar rules.

:- module('$grammar', [dcg_translate_rule/2, dcg_translate_body/4, call_dcg/3, '$phrase_body'/4]).

:- meta_predicate call_dcg(//, ?, ?).

%! dcg_translate_rule(+Rule, -Clause)
%  Clause is the grammar rule `Head --> Body` with its two list arguments made explicit. In `Head, Pushback --> Body`,
%  what the grammar body Pushback describes is put before the rest of the input.
dcg_translate_rule((Left --> Body), (Head :- Goal)) :-
    (   nonvar(Left), Left = (Nonterminal, Pushback)
    ->  head(Nonterminal, Start, End, Head),
        dcg_translate_body(Body, Start, Middle, Reading),
        dcg_translate_body(Pushback, End, Middle, Pushing),
        Goal = (Reading, Pushing)
    ;   head(Left, Start, End, Head),
        dcg_translate_body(Body, Start, End, Translated),
        into_head(Translated, Start, Goal)
    ).

head(Term, Start, End, Head) :-
    (   \+ callable(Term) -> must_be(callable, Term)
    ;   Term = Module:Inner -> Head = Module:Plain, head(Inner, Start, End, Plain)
    ;   '$grammar_construct'(Term) -> permission_error(define, dcg_nonterminal, Term)
    ;   nonterminal(Term, Start, End, Head)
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
body('$dot'(Dict, Key), Start, End, phrase('$dot'(Dict, Key), Start, End)) :- !.
body(Module:Body, Start, End, Module:Goal) :- !, dcg_translate_body(Body, Start, End, Goal).
body(Body, Start, End, Goal) :-
    (   ( Body == [] ; Body = [_|_] ; string(Body) ) -> terminals(Body, Start, End, Goal)
    ;   nonterminal(Body, Start, End, Goal)
    ).

in_turn(A, B, Start, End, GoalA, GoalB) :-
    dcg_translate_body(A, Start, Middle, GoalA),
    dcg_translate_body(B, Middle, End, GoalB).

% A list with an open end is joined to the rest only when the rule runs.
terminals(Terminals, Start, End, Goal) :-
    (   string(Terminals) -> string_codes(Terminals, Codes), terminals(Codes, Start, End, Goal)
    ;   is_list(Terminals) -> Goal = (Start = List), joined(Terminals, End, List)
    ;   is_of_type(list_or_partial_list, Terminals) -> Goal = lists:append(Terminals, End, Start)
    ;   type_error(list_or_partial_list, Terminals)
    ).

nonterminal(Term, Start, End, Goal) :-
    ( callable(Term) -> true ; must_be(callable, Term) ),
    Term =.. Parts,
    joined(Parts, [Start, End], All),
    Goal =.. All.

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
