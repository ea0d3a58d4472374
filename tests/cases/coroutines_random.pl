% Random constraints and unifications. After each step, dif/2 and when/2 must agree with their definitions,
% and so must a copy of them.

case(seed(Seed), forall(between(1, 100, _), trial), true) :- between(1, 5, Seed), set_random(seed(Seed)).

trial :- length(Vars, 6), steps(12, Vars, [], []).

steps(0, _, _, _) :- !.
steps(Count, Vars, Difs, Whens) :-
    Left is Count - 1,
    random_member(Kind, [dif, when, unify, unify, unify]),
    step(Kind, Vars, Difs, Whens, MoreDifs, MoreWhens),
    forall(member(Condition-Ran, MoreWhens), ( holds(Condition) -> Ran == yes ; var(Ran) )),
    copy_term(Vars-MoreDifs-MoreWhens, Copy),
    random_member(NextVars-NextDifs-NextWhens, [Vars-MoreDifs-MoreWhens, Copy]),
    steps(Left, NextVars, NextDifs, NextWhens).

step(dif, Vars, Difs, Whens, More, Whens) :-
    similar_terms(Vars, X, Y),
    ( dif(X, Y) -> X \== Y, More = [X-Y|Difs] ; X == Y, More = Difs ).
step(when, Vars, Difs, Whens, Difs, [Condition-Ran|Whens]) :-
    condition(2, Vars, Condition),
    when(Condition, ( var(Ran), Ran = yes )).
step(unify, Vars, Difs, Whens, Difs, Whens) :-
    random_between(1, 2, Count),
    length(Xs, Count),
    maplist(term(0, Vars), Xs),
    maplist(term(1, Vars), Xs, Ys),
    copy_term_nat(Xs-Ys-Difs, Plain),
    ( allowed(Plain) -> shown_forbids(Xs-Ys-Difs, false), Xs = Ys ; shown_forbids(Xs-Ys-Difs, true), Xs \= Ys ).

allowed(Same-Same-Difs) :- forall(member(X-Y, Difs), X \== Y).

% The residual goals mean what the constraints do.
shown_forbids(Term, Forbids) :-
    copy_term(Term, Xs-Ys-_, Goals),
    ( maplist(call, Goals), Xs = Ys -> Forbids == false ; Forbids == true ).

holds(nonvar(X)) :- nonvar(X).
holds(ground(X)) :- ground(X).
holds(?=(X, Y)) :- ?=(X, Y).
holds((A, B)) :- holds(A), holds(B).
holds((A ; B)) :- holds(A) ; holds(B).

condition(Depth, Vars, Condition) :-
    (   Depth > 0, maybe
    ->  Lower is Depth - 1, condition(Lower, Vars, A), condition(Lower, Vars, B),
        random_member(Condition, [(A, B), (A ; B)])
    ;   similar_terms(Vars, X, Y), term(0, Vars, Z),
        random_member(Condition, [nonvar(Z), ground(X), ?=(X, Y), ?=(X, Y)])
    ).

similar_terms(Vars, Xs, Ys) :-
    random_between(1, 3, Count),
    length(Xs, Count),
    maplist(term(0, Vars), Xs),
    maplist(term(1, Vars), Xs, Ys).

term(Depth, Vars, _, Term) :- term(Depth, Vars, Term).

term(Depth, Vars, Term) :-
    (   ( Depth =:= 0 ; maybe ) -> random_member(Term, Vars)
    ;   term(0, Vars, X), term(0, Vars, Y), random_member(Term, [a, a, b, f(X), f(X), g(X, Y)])
    ).
