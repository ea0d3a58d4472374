% One-line hints for the usual mistakes.

:- module('$hints', [error_hint/2, unevaluated_argument/2, typo_hint/3]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/manual)).

%! error_hint(+Formal, -Hint)
%  What may lie behind an error. Fails if there is nothing to add.
error_hint(Formal, Hint) :-
    nonvar(Formal),
    hint(Formal, Format-Arguments),
    !,
    format(string(Hint), Format, Arguments).

hint(existence_error(procedure, Indicator), Hint) :-
    strip_module(user:Indicator, Module, Name/Arity),
    atom(Name),
    integer(Arity),
    (   memberchk(Name/Arity, [(:-)/2, (-->)/2])
    ->  Hint = "the prompt takes queries; put rules in a file, or type [user]. and end them with Ctrl-D"-[]
    ;   Name/Arity == (:-)/1
    ->  Hint = "at the prompt, leave out the :-"-[]
    ;   current_predicate(Other:Name/Arity), Other \== Module, \+ is_library(Other)
    ->  Hint = "module ~q has it, but does not export it here; call ~q:~q"-[Other, Other, Name]
    ;   \+ '$predicates'(Module, Name, [_|_]),
        nearest_predicate(Module, Name/Arity, Nearest),
        Hint = "did you mean ~q?"-[Nearest]
    ).
hint(type_error(Type, Expression), "~w"-[Hint]) :-
    memberchk(Type, [integer, number, nonneg, positive_integer]),
    unevaluated(Expression, Hint).
hint(type_error(evaluable, Name/0), "a variable starts with a capital letter; did you mean ~w?"-[Capital]) :-
    atom(Name),
    atom_length(Name, 1),
    upcase_atom(Name, Capital).

%! unevaluated_argument(+Goal, -Hint)
%  Goal is given a sum, where its value was probably meant.
unevaluated_argument(Goal, Hint) :- compound(Goal), arg(_, Goal, Argument), unevaluated(Argument, Hint), !.

unevaluated(Expression, Hint) :-
    compound(Expression),
    Expression =.. [Operator, Left, Right],
    memberchk(Operator, [+, -, *, /, //]),
    number(Right),
    (   number(Left)
    ->  format(string(Hint), "~q is a term, not a number: arguments are not evaluated, so compute it first with is/2",
               [Expression])
    ;   unevaluated(Left, Hint)
    ).

% The user's own predicates come before the library's, and the same arity before another.
nearest_predicate(Module, Name/Arity, Nearest) :-
    findall(rank(Distance, Origin, Gap)-(Other/Count),
            (   ( '$predicates'(Module, _, Own), member(Other/Count, Own), Origin = 0
                ; library_predicate(Other/Count), Origin = 1
                ),
                is_near(Name, Other, Distance),
                Gap is abs(Arity - Count)
            ),
            Ranked),
    keysort(Ranked, [_-Nearest|_]).

%! typo_hint(+Singletons, +Names, -Hint)
%  One of the variables that occur once is spelled nearly like another of the clause's Names.
typo_hint(Singletons, Names, Hint) :-
    findall(Distance-(Singleton-Name),
            ( member(Singleton, Singletons), member(Name, Names), Name \== Singleton, is_near(Singleton, Name, Distance) ),
            Ranked),
    keysort(Ranked, [_-(Wrong-Right)|_]),
    (   memberchk(Right, Singletons)
    ->  format(string(Hint), "are ~w and ~w meant to be the same variable?", [Wrong, Right])
    ;   format(string(Hint), "did you mean ~w instead of ~w?", [Right, Wrong])
    ).

% A short name may be one edit away, and a long one two. Case is ignored.
is_near(Name, Other, Distance) :-
    atom_length(Name, Length),
    atom_length(Other, OtherLength),
    ( max(Length, OtherLength) < 2 -> Most = 0 ; Length < 6 -> Most = 1 ; Most = 2 ),
    abs(Length - OtherLength) =< Most,
    maplist(small_letters, [Name, Other], [As, Bs]),
    between(0, Most, Distance),
    edits(As, Bs, Distance),
    !.

small_letters(Name, Letters) :- downcase_atom(Name, Small), atom_codes(Small, Letters).

edits([], [], _) :- !.
edits([Same|As], [Same|Bs], Left) :- !, edits(As, Bs, Left).
edits(As, Bs, Left) :- Left > 0, Fewer is Left - 1, edit(As, Bs, RestA, RestB), edits(RestA, RestB, Fewer).

edit([A, B|As], [B, A|Bs], As, Bs).
edit([_|As], [_|Bs], As, Bs).
edit([_|As], Bs, As, Bs).
edit(As, [_|Bs], As, Bs).
