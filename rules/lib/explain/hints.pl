% One-line hints for the usual mistakes.

:- module('$hints', [
    error_hint/2, culprit_hint/4, failure_hint/3, unevaluated_argument/2, nearest_predicate/3, nearest_puzzle/2,
    typo_hint/3
]).
:- use_module('$library'(texts/catalogue)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/manual)).
:- use_module('$library'(explain/near)).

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
    ->  Hint = "the prompt takes queries; put rules in a file, or type [user]. first"-[]
    ;   Name/Arity == (:-)/1
    ->  Hint = "at the prompt, leave out the :-"-[]
    ;   Arity =:= 0, memberchk(Name, [exit, quit])
    ->  Hint = "to leave, type halt. or press Ctrl-D"-[]
    ;   current_predicate(Other:Name/Arity), Other \== Module, \+ is_library(Other)
    ->  Hint = "module ~q has it, but does not export it here; call ~q:~q"-[Other, Other, Name]
    ;   \+ '$predicates'(Module, Name, [_|_]),
        \+ '$absent_predicate'(Name, _),
        missing_hint(Module, Name/Arity, Hint)
    ).
hint(existence_error(key, Key, Dict), "did you mean ~q?"-[Nearest]) :-
    atom(Key),
    is_dict(Dict),
    aggregate_all(min(Distance, Other), ( get_dict(Other, Dict, _), atom(Other), is_near(Key, Other, Distance) ),
                  min(_, Nearest)).
hint(type_error(Type, Expression), "~w"-[Hint]) :-
    memberchk(Type, [integer, number, nonneg, positive_integer]),
    unevaluated(Expression, Hint).
hint(permission_error(modify, static_procedure, Indicator), Hint) :-
    (   Indicator == (',')/2
    ->  Hint = "the line before this one may end in a full stop instead of a comma"-[]
    ;   strip_module(user:Indicator, Module, Name/Arity),
        functor(Head, Name, Arity),
        goal_kind(Head, Module, clauses(_))
    ->  Hint = "to change its clauses while the program runs, declare :- dynamic ~q."-[Name/Arity]
    ;   Hint = "that predicate is built in; give yours another name"-[]
    ).

% A slip in the name of one of the user's own predicates is likelier than a puzzle that has yet to be loaded.
missing_hint(Module, Name/Arity, Hint) :-
    (   Module == user, \+ source_file(_), \+ own_candidate(Module, Name/Arity, _),
        puzzle(Puzzle, Source), \+ '$source'(Source, _),
        ( offers(Source, Name/Arity) ; Name/Arity == Puzzle/0 )
    ->  Hint = "that is in the puzzle ~w; type [~w]. to load it"-[Puzzle, Puzzle]
    ;   nearest_predicate(Module, Name/Arity, Nearest) -> Hint = "did you mean ~q?"-[Nearest]
    ;   offers(clpb, Name/Arity), Hint = "for Boolean constraints, add :- use_module(library(clpb))."-[]
    ).

%! culprit_hint(+Formal, +Goal, +Names, -Hint)
%  What may lie behind an error, given the Goal that raised it and the Names of the variables in its clause.
culprit_hint(instantiation_error, Goal, Names, Hint) :-
    Goal =.. [Operator, Left, Right],
    ( Operator == (is) -> Operands = Right ; memberchk(Operator, [=:=, =\=, <, >, =<, >=]), Operands = Left-Right ),
    term_variables(Operands, [Variable|_]),
    member(Name = Value, Names),
    Value == Variable,
    format(string(Hint), "~w has no value yet, and arithmetic needs one; bind it earlier, or use #=", [Name]).
culprit_hint(instantiation_error, '.'(Dict, _, _), _, Hint) :-
    var(Dict),
    Hint = "a dot is evaluated just before the goal that it is in, or in a head before the body; bind the dict first".
culprit_hint(type_error(evaluable, Name/0), _, Names, Hint) :-
    atom(Name),
    member(Variable = _, Names),
    downcase_atom(Variable, Name),
    \+ ( member(_ = Value, Names), Value == Name ),
    format(string(Hint), "a variable starts with a capital letter; did you mean ~w?", [Variable]).

%! failure_hint(+Goal, +Details, -Hint)
%  What may lie behind a failure, given as why_not/2 gives it.
failure_hint(Left = Right, _, "= does not evaluate; use is/2 to compute a value, or =:= to compare") :-
    member(Number-Sum, [Left-Right, Right-Left]),
    number(Number),
    unevaluated(Sum, _).
failure_hint(Value is _, Details, "a variable keeps its value; put the result in a new one") :-
    memberchk(source(Text, Column), Details),
    Before is Column - 1,
    sub_string(Text, Before, _, 0, Written),
    split_string(Written, ",;", "", [Goal|_]),
    split_string(Goal, " +-*/().", "", [Name|Others]),
    number(Value),
    memberchk(Name, Others).
failure_hint(_, Details, Hint) :-
    memberchk(unbound(Variable), Details),
    memberchk(variable_names(Names), Details),
    member(Name = Value, Names),
    Value == Variable,
    format(string(Hint), "~w has no value yet, so the negation fails if any value would do; bind it first", [Name]).
failure_hint(Left == Right, _, "== only compares; use = to give a variable its value") :- ( var(Left) ; var(Right) ).
failure_hint(Goal, Details, Hint) :-
    ( Call = Goal ; memberchk(calls([call(Call, _)|_]), Details) ),
    Call =.. [_|Arguments],
    nth1(N, Arguments, Argument),
    unevaluated(Argument, Hint),
    expects_number(Call, N).

% Some clause of the goal's predicate has a number as that argument.
expects_number(Goal, N) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    \+ is_library(Module),
    limit(100, '$inspect'(Module:Head, _, _)),
    arg(N, Head, Number),
    number(Number).

%! unevaluated_argument(+Goal, -Hint)
%  Goal is given a sum, where its value was probably meant.
unevaluated_argument(Goal, Hint) :- Goal =.. [_|Arguments], member(Argument, Arguments), unevaluated(Argument, Hint), !.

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

%! nearest_predicate(+Module, +Name/Arity, -Nearest)
%  One that is spelled nearly the same. The user's own come before the library's, and the same arity before another.
%  Arity may be unbound.
nearest_predicate(Module, Wanted, Nearest) :-
    findall(Pair, ( own_candidate(Module, Wanted, Pair) ; library_candidate(Wanted, Pair) ), Ranked),
    keysort(Ranked, [_-Nearest|_]).

% Nearly any short word is one letter away from some other. So the shorter the name, the more else must agree.
own_candidate(Module, Name/Arity, rank(Distance, 0, Gap)-(Other/Count)) :-
    '$predicates'(Module, _, Own),
    member(Other/Count, Own),
    is_near(Name, Other, Distance),
    \+ is_internal_name(Other),
    arity_gap(Arity, Count, Gap),
    atom_length(Name, Length),
    ( Distance =:= 0 -> true ; Length >= 5 -> true ; Length >= 3, Gap =:= 0 ).

% The library has so many names that ordinary words are near them too: `cat` is no slip for `cut`, nor `male` for
% `make`. There the first letter and the arity must agree, and a short name may only have letters swapped or left out.
library_candidate(Name/Arity, rank(Distance, 1, Gap)-(Other/Count)) :-
    atom_length(Name, Length),
    library_predicate(Other/Count),
    is_near(Name, Other, Distance),
    arity_gap(Arity, Count, Gap),
    (   Distance =:= 0 -> true
    ;   Length >= 6, Distance =:= 1, has_letters_of(Other, Name), \+ atom_concat(Name, s, Other) -> true
    ;   Gap =:= 0, Length >= 3, atom_concat(Name, Digit, Other), atom_number(Digit, _) -> true
    ;   Gap =:= 0, Length >= 4, sub_atom(Name, 0, 1, _, First), sub_atom(Other, 0, 1, _, First),
        (   Length >= 8 -> true
        ;   Distance =:= 1, \+ atom_concat(Name, s, Other), ( Length >= 6 -> true ; has_letters_of(Other, Name) )
        )
    ).

%! nearest_puzzle(+Name, -Puzzle)
%  Name is not that of a puzzle, but is likely to be a slip for one.
nearest_puzzle(Name, Puzzle) :-
    atom(Name),
    \+ puzzle(Name, _),
    puzzle(Puzzle, _),
    is_near(Name, Puzzle, _),
    sub_atom(Name, 0, 1, _, Letter), downcase_atom(Letter, First), sub_atom(Puzzle, 0, 1, _, First),
    atom_length(Name, Length),
    ( Length >= 6 -> true ; downcase_atom(Name, Small), has_letters_of(Puzzle, Small) ),
    !.

has_letters_of(Word, Other) :- forall(sub_atom(Other, _, 1, _, Letter), sub_atom(Word, _, 1, _, Letter)).

arity_gap(Arity, Count, Gap) :- ( var(Arity) -> Gap = 0 ; Gap is abs(Arity - Count) ).

%! typo_hint(+Singletons, +Names, -Hint)
%  One of the variables that occur once is spelled nearly like another of the clause's Names.
typo_hint(Singletons, Names, Hint) :-
    findall(Distance-(Singleton-Name),
            (   member(Singleton, Singletons), member(Name, Names), Name \== Singleton,
                is_near(Singleton, Name, Distance)
            ),
            Ranked),
    keysort(Ranked, [_-(Wrong-Right)|_]),
    (   memberchk(Right, Singletons)
    ->  format(string(Hint), "are ~w and ~w meant to be the same variable?", [Wrong, Right])
    ;   format(string(Hint), "did you mean ~w instead of ~w?", [Right, Wrong])
    ).
