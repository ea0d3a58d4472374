% Near misses: a goal and a clause that would match but for a slip.

:- module('$near', [near_miss/5, odd_clause/2, swapped/3, nearest/2, argument/3, is_misspelling/2, is_near/3]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).

%! near_miss(+Kind, +Goal, +Record, -Near, -How)
%  Near is call(Head, Place), for what Goal nearly matches. How is type(Given, Wanted), spelling(Given, Wanted) or
%  order(I, J). Record is `never` if no call from Goal's place in the source has matched a clause, and otherwise `some`.
near_miss(library(_), Goal, _, call(Other, none), How) :-
    (   ( Goal = (Given = Other) ; Goal = (Given == Other) )
    ;   ( Goal = memberchk(Given, List) ; Goal = member(Given, List) ), is_list(List), member(Other, List)
    ),
    slip(Given, Other, How),
    is_likely(How, failed).
near_miss(tabled(Home), Goal, Record, Near, How) :- near_miss(clauses(Home), Goal, Record, Near, How).
near_miss(clauses(Home), Goal, Record, call(Head, Place), How) :-
    compound(Goal),
    ( \+ '$inspect'(Home:Goal, _, _) -> Outcome = failed ; Outcome = matched ),
    same_functor(Goal, Head),
    (   limit(20_000, '$inspect'(Home:Head, _, Clause)),
        \+ Goal = Head,
        slip(Goal, Head, How),
        is_likely(How, Outcome)
    ;   Outcome == failed,
        swapped(Goal, Swapped, How),
        limit(3, '$inspect'(Home:Swapped, _, Clause)),
        clause(Home:Head, _, Clause),
        \+ Goal = Head,
        is_likely_swap(How, Home:Goal, Head, Record)
    ),
    clause_place(Clause, Place).

%! argument(?N, +Term, ?Argument)
%  As arg/3, but it finds N even under the iso flag.
argument(N, Term, Argument) :- Term =.. [_|Arguments], nth1(N, Arguments, Argument).

% slip(+Given, +Wanted, -How): the terms unify but for one misspelling, or for constants of the wrong type.
slip(Given, Wanted, How) :-
    findall(First, ( slips(12, Given, Wanted, [First|Others], []), maplist(is_like(First), Others) ), [How]).

is_like(First, Other) :- ( First = type(_, _) -> Other = type(_, _) ; Other == First ).

slips(Depth, A, B) -->
    (   { var(A) ; var(B) ; A == B } -> { A = B }
    ;   { ( atomic(A) ; atomic(B) ) } -> { differ(A, B, How) }, [How]
    ;   { Depth > 0, Less is Depth - 1 },
        { compound_name_arguments(A, NameA, As), compound_name_arguments(B, NameB, Bs) },
        slips(Less, NameA, NameB),
        foldl(slips(Less), As, Bs)
    ).

differ(A, B, How) :-
    (   number(A), number(B) -> A =:= B, How = type(A, B)
    ;   text_of(A, TextA), text_of(B, TextB),
        (   TextA == TextB -> How = type(A, B)
        ;   \+ number(A), \+ number(B), atomic(A), atomic(B), is_misspelling(TextA, TextB), How = spelling(A, B)
        )
    ).

text_of(Term, Text) :-
    Term \== [],
    ( atomic(Term) -> atom_string(Term, Text) ; Term = [_|_], catch(text_to_string(Term, Text), error(_, _), fail) ).

%! is_misspelling(+Text, +Other)
%  Names such as order15 and order17, or bob and rob, differ by one letter without either being a slip.
is_misspelling(A, B) :-
    string_length(A, LengthA),
    string_length(B, LengthB),
    abs(LengthA - LengthB) =< 2,
    maplist(tidied, [A, B], [As, Bs]),
    unshared(As, Bs, RestA, RestB),
    (   RestA == RestB -> true
    ;   RestA = [X, Y|Rest], RestB = [Y, X|Rest] -> true
    ;   max(LengthA, LengthB) >= 4,
        edit(RestA, RestB, Rest, Rest),
        \+ ( ( RestA = [Code|Rest] ; RestB = [Code|Rest] ), code_type(Code, digit) )
    ->  true
    ).

tidied(Text, Codes) :- split_string(Text, "", " \t\r\n", [Trimmed]), small_letters(Trimmed, Codes).

unshared(As, Bs, RestA, RestB) :-
    ( As = [Same|MoreA], Bs = [Same|MoreB] -> unshared(MoreA, MoreB, RestA, RestB) ; RestA = As, RestB = Bs ).

% A slip is seldom made twice, whereas a name that is meant is used again.
is_likely(type(_, _), _).
is_likely(spelling(Given, Wanted), Outcome) :-
    (   Outcome == failed -> ( is_rare(Given) -> true ; is_rare(Wanted) )
    ;   is_rare(Wanted) -> \+ is_rare(Given)
    ;   is_rare(Given)
    ).

% What the program has asserted is counted apart from its text, from which it may have been copied.
is_rare(Constant) :-
    findall(Place, limit(3, mention(Constant, _, Place)), Places),
    partition(==(none), Places, Asserted, Written),
    Asserted \= [_, _|_],
    Written \= [_, _|_].

%! odd_clause(+How, -Clause)
%  Clause is call(Head, Place), for the one clause in the source that has the odd one of the two constants in How.
odd_clause(How, call(Head, Place)) :-
    ( How = type(A, B) ; How = spelling(A, B) ),
    member(Constant, [A, B]),
    findall(Head-Place, limit(2, ( mention(Constant, Head, Place), Place \== none )), [Head-Place]).

mention(Constant, Head, Place) :-
    own_predicate(Module, Head),
    '$inspect'(Module:Head, Body, Clause),
    once(( sub_term(Part, Head-Body), ( Part == Constant ; compound(Part), compound_name_arity(Part, Constant, _) ) )),
    clause_place(Clause, Place).

%! swapped(+Goal, -Swapped, ?Order)
%  Swapped is a copy of Goal in which two arguments have changed places.
swapped(Goal, Swapped, order(I, J)) :-
    copy_term_nat(Goal, Copy),
    Copy =.. [Name|Arguments],
    append(Front, [A|Rest], Arguments),
    append(Middle, [B|Back], Rest),
    \+ ( var(A), var(B) ),
    append([Front, [B], Middle, [A], Back], Exchanged),
    Swapped =.. [Name|Exchanged],
    length([_|Front], I),
    length([_|Middle], Gap),
    J is I + Gap.

% In a graph, any dead end matches some edge backwards. A swap is likely only if the other clauses show that the two
% arguments are different sorts of thing, or if the goal as it is written has never once matched.
is_likely_swap(order(I, J), Home:Goal, Head, Record) :-
    has_both(I, J, Head),
    same_functor(Goal, Other),
    arg(I, Other, A),
    arg(J, Other, B),
    findall(A-B, ( limit(2000, '$inspect'(Home:Other, _, _)), Other \=@= Head ), Rows),
    pairs_keys_values(Rows, As, Bs),
    maplist(sorts, [As, Bs], [Firsts, Seconds]),
    (   Rows = [_, _|_], ord_disjoint(Firsts, Seconds)
    ->  ( has_both(I, J, Goal) -> true ; Record == never )
    ;   has_both(I, J, Goal), Record == never
    ).

has_both(I, J, Term) :- arg(I, Term, A), nonvar(A), arg(J, Term, B), nonvar(B).

sorts(Terms, Sorts) :- convlist(sort_of, Terms, All), sort(All, Sorts).

sort_of(Term, Sort) :-
    nonvar(Term),
    (   number(Term) -> Sort = 0
    ;   compound(Term) -> compound_name_arity(Term, Name, Arity), Sort = Name/Arity
    ;   Sort = Term
    ).

%! nearest(+Module:Goal, -Nearest)
%  The clauses that differ from Goal in the fewest arguments, at most three, and of numbers the closest. Each is
%  near(Head, Place, Differing).
nearest(Module:Goal, Nearest) :-
    same_functor(Goal, Head),
    findall(Count-Gap-near(Head, Clause, Differing),
            (   limit(100_000, '$inspect'(Module:Head, _, Clause)),
                differing_arguments(Goal, Head, Differing),
                length(Differing, Count),
                (   Differing = [N], arg(N, Goal, A), number(A), arg(N, Head, B), number(B) -> Gap is abs(A - B)
                ;   Gap = 0
                )
            ),
            Scored),
    keysort(Scored, Sorted),
    findall(near(Near, Place, Differing),
            (   Sorted = [Fewest-_-_|_],
                limit(3, member(Fewest-_-near(Near, Clause, Differing), Sorted)),
                clause_place(Clause, Place)
            ),
            Nearest).

% The arguments are unified from the left, so that one which clashes with an earlier one counts too.
differing_arguments(Goal, Head, Differing) :-
    copy_term(Goal-Head, Call-Clause),
    Call =.. [_|Given],
    Clause =.. [_|Wanted],
    differing(Given, Wanted, 1, Differing).

differing([], [], _, []).
differing([A|As], [B|Bs], N, Differing) :-
    ( A = B -> Differing = Later ; Differing = [N|Later] ),
    Next is N + 1,
    differing(As, Bs, Next, Later).

%! is_near(+Name, +Other, -Distance)
%  A short name may be one edit away, and a long one two. Case is ignored.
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
