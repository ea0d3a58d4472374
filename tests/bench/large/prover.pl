% A theorem prover: clausal form, then model elimination with the occurs check, under iterative deepening.
% peers: swipl
% checksum: 569962863

:- op(650, xfy, &), op(660, xfy, or), op(670, xfy, implies), op(680, xfy, iff), op(300, fy, ~).

main :-
    findall(Depth, ( between(1, 80, _), theorem(Formula), prove(Formula, Depth) ), Depths),
    foldl([D, H0, H]>>(H is (H0 * 31 + D) mod 1000000007), Depths, 0, Sum),
    writeln(Sum).

theorem((p or q & r) iff (p or q) & (p or r)).
theorem(some(X, all(Y, drinks(X) implies drinks(Y)))).
theorem(~ some(X, all(Y, shaves(X, Y) iff ~ shaves(Y, Y)))).
theorem(all(X, all(Y, all(Z, r(X, Y) & r(Y, Z) implies r(X, Z)))) & all(U, all(V, r(U, V) implies r(V, U)))
        & all(S, some(T, r(S, T))) implies all(W, r(W, W))).
theorem(all(X, times(e, X, X)) & all(Y, times(Y, e, Y)) & all(S, times(S, S, e))
        & all(A, all(B, all(C, all(U, all(V, all(W,
              times(A, B, U) & times(B, C, V) implies (times(U, C, W) iff times(A, V, W))))))))
        & times(a, b, c) implies times(b, a, c)).
theorem(all(X, sum(z, X, X)) & all(A, all(B, all(C, sum(A, B, C) implies sum(s(A), B, s(C)))))
        implies some(N, sum(N, N, s(s(s(s(s(s(s(s(s(s(s(s(z))))))))))))))).

prove(Formula, Depth) :-
    normal(~ Formula, [], Normal, 0, _),
    clauses(Normal, All),
    exclude(tautology, All, Clauses),
    findall(rule(Head, Body), ( member(Clause, Clauses), select(Head, Clause, Body) ), Rules),
    include(maplist([Literal]>>(Literal = ~ _)), Clauses, Goals),
    between(1, inf, Depth),
    member(Goal, Goals),
    copy_term(Goal, Fresh),
    refute_all(Fresh, [], Rules, Depth, _),
    !.

% Negation normal form, with Skolem terms for the existential variables.
normal(Formula, Scope, Normal, N0, N) :-
    (   rewritten(Formula, Simpler) -> normal(Simpler, Scope, Normal, N0, N)
    ;   Formula =.. [Op, A, B], memberchk(Op, [&, or])
    ->  normal(A, Scope, NA, N0, N1), normal(B, Scope, NB, N1, N), Normal =.. [Op, NA, NB]
    ;   Formula = all(X, Body) -> replace(X, Y, Body, Renamed), normal(Renamed, [Y|Scope], Normal, N0, N)
    ;   Formula = some(X, Body)
    ->  N1 is N0 + 1, atom_concat(sk, N0, Name), Skolem =.. [Name|Scope],
        replace(X, Skolem, Body, Replaced), normal(Replaced, Scope, Normal, N1, N)
    ;   Normal = Formula, N = N0
    ).

rewritten(A implies B, ~ A or B).
rewritten(A iff B, (~ A or B) & (A or ~ B)).
rewritten(~ ~ A, A).
rewritten(~ (A & B), ~ A or ~ B).
rewritten(~ (A or B), ~ A & ~ B).
rewritten(~ (A implies B), A & ~ B).
rewritten(~ (A iff B), (A or B) & (~ A or ~ B)).
rewritten(~ all(X, A), some(X, ~ A)).
rewritten(~ some(X, A), all(X, ~ A)).

replace(Old, New, Term, Result) :-
    (   Term == Old -> Result = New
    ;   compound(Term) -> Term =.. [F|As], maplist(replace(Old, New), As, Bs), Result =.. [F|Bs]
    ;   Result = Term
    ).

clauses(A & B, Cs) :- !, clauses(A, As), clauses(B, Bs), append(As, Bs, Cs).
clauses(A or B, Cs) :- !, clauses(A, As), clauses(B, Bs), foldl(with_each(Bs), As, [], Cs).
clauses(Literal, [[Literal]]).

with_each(Bs, A, Cs0, Cs) :- maplist(joined(A), Bs, New), append(Cs0, New, Cs).

joined(A, B, C) :- append(A, B, Both), list_to_set(Both, C).

tautology(Clause) :- member(~ A, Clause), member(B, Clause), A == B.

complement(~ A, A) :- !.
complement(A, ~ A).

refute_all([], _, _, Budget, Budget).
refute_all([Literal|Literals], Path, Rules, Budget0, Budget) :-
    \+ ( member(Above, Path), Above == Literal ),
    complement(Literal, Wanted),
    refute(Literal, Wanted, Path, Rules, Budget0, Budget1),
    refute_all(Literals, Path, Rules, Budget1, Budget).

refute(_, Wanted, Path, _, Budget, Budget) :- member(Above, Path), unify_with_occurs_check(Above, Wanted).
refute(Literal, Wanted, Path, Rules, Budget0, Budget) :-
    member(Rule, Rules),
    \+ Rule \= rule(Wanted, _),
    copy_term(Rule, rule(Head, Body)),
    length(Body, Cost),
    Budget1 is Budget0 - Cost, Budget1 >= 0,
    unify_with_occurs_check(Head, Wanted),
    refute_all(Body, [Literal|Path], Rules, Budget1, Budget).
