% Seeded random programs give the same answers compiled as a whole, asserted, and under a plain interpreter.

:- dynamic rule/2.

choose(Items, Item) :- random_member(Item, Items).

term(Depth, Variables, Term) :-
    ( Depth =:= 0 -> choose([v, v, v, c], Kind) ; choose([v, v, v, v, c, c, f, l], Kind) ),
    Below is Depth - 1,
    term(Kind, Below, Variables, Term).

term(v, _, Variables, Term) :- choose(Variables, Term).
term(c, _, _, Term) :- choose([a, b, [], 0, 1, 2, 1.5, "s"], Term).
term(f, Depth, Variables, f(A, B)) :- term(Depth, Variables, A), term(Depth, Variables, B).
term(l, Depth, Variables, [A|B]) :- term(Depth, Variables, A), term(Depth, Variables, B).

number_or_variable(Variables, Term) :- choose([0, 1, 2|Variables], Term).

% A predicate calls only those below it, so every program ends.
goal(Level, Depth, Variables, Goal) :-
    Simple = [call, call, call, unify, unify, differ, compare, type, order, is, cut, cut, true, freeze, throw],
    ( Depth =:= 0 -> Kinds = Simple ; Kinds = [and, and, and, and, and, or, or, if, if, soft, not, all, catch|Simple] ),
    choose(Kinds, Kind),
    Below is Depth - 1,
    goal(Kind, goal(Level, Below, Variables), Level, Variables, Goal).

goal(call, _, 0, Vs, member(X, [a, 1, Y])) :- !, term(0, Vs, X), term(1, Vs, Y).
goal(call, _, Level, Vs, p(Lower, X, Y)) :- Lower is random(Level), term(1, Vs, X), term(1, Vs, Y).
goal(unify, _, _, Vs, X = Y) :- term(1, Vs, X), term(2, Vs, Y).
goal(differ, _, _, Vs, X \= Y) :- term(0, Vs, X), term(1, Vs, Y).
goal(compare, _, _, Vs, Goal) :-
    choose([<, =<, >, >=, =:=, =\=], Name), number_or_variable(Vs, X), number_or_variable(Vs, Y), Goal =.. [Name, X, Y].
goal(type, _, _, Vs, Goal) :- choose([var, nonvar, atom, integer, atomic, compound], Name), choose(Vs, X), Goal =.. [Name, X].
goal(order, _, _, Vs, Goal) :- choose([==, \==], Name), term(0, Vs, X), term(1, Vs, Y), Goal =.. [Name, X, Y].
goal(is, _, _, Vs, X is Y + 1) :- number_or_variable(Vs, X), number_or_variable(Vs, Y).
goal(cut, _, _, _, !).
goal(true, _, _, _, Goal) :- choose([true, true, fail], Goal).
goal(freeze, _, _, Vs, freeze(X, member(Y, [1, a]))) :- choose(Vs, X), choose(Vs, Y).
goal(throw, _, _, Vs, (X == a -> throw(ball) ; true)) :- choose(Vs, X).
goal(and, Inner, _, _, (A, B)) :- call(Inner, A), call(Inner, B).
goal(or, Inner, _, _, (true, A ; B)) :- call(Inner, A), call(Inner, B).
goal(if, Inner, _, _, (A -> B ; C)) :- call(Inner, A), call(Inner, B), call(Inner, C).
goal(soft, Inner, _, _, (A *-> B ; C)) :- call(Inner, A), call(Inner, B), call(Inner, C).
goal(not, Inner, _, _, \+ A) :- call(Inner, A).
goal(all, Inner, _, Vs, findall(X, A, [Y|_])) :- call(Inner, A), choose(Vs, X), choose(Vs, Y).
goal(catch, Inner, _, _, catch(A, _, B)) :- call(Inner, A), call(Inner, B).

random_clause(Level, (p(Level, X, Y) :- Body)) :-
    length(Variables, 4),
    term(2, Variables, X),
    term(2, Variables, Y),
    goal(Level, 0, Variables, Guard),
    goal(Level, 2, Variables, Rest),
    choose([Rest, (Guard, Rest), (Guard, !, Rest), (!, Rest), true], Body),
    !.

% The reference. It has no cut of its own to get wrong: after a cut it backtracks into a throw.
solve(Goal) :- gensym(cut, Tag), catch(solve(Goal, Tag), cut(Tag), fail).

solve(!, Tag) :- !, ( true ; throw(cut(Tag)) ).
solve((A, B), Tag) :- !, solve(A, Tag), solve(B, Tag).
solve((A -> B ; C), Tag) :- !, ( solve(A) -> solve(B, Tag) ; solve(C, Tag) ).
solve((A *-> B ; C), Tag) :- !, ( solve(A) *-> solve(B, Tag) ; solve(C, Tag) ).
solve((A ; B), Tag) :- !, ( solve(A, Tag) ; solve(B, Tag) ).
solve(\+ A, _) :- !, \+ solve(A).
solve(findall(X, A, L), _) :- !, findall(X, solve(A), L).
solve(catch(A, _, B), _) :- !, catch(solve(A), _, solve(B)).
solve(p(Level, X, Y), _) :- !,
    gensym(cut, Tag),
    catch((rule(p(Level, X, Y), Body), solve(Body, Tag)), cut(Tag), fail).
solve(Goal, _) :- call(Goal).

% Each level is its own predicate when the program is run for real.
renamed(Prefix, Term, New) :-
    (   \+ compound(Term) -> New = Term
    ;   Term = p(Level, X, Y) -> atom_concat(Prefix, Level, Name), New =.. [Name, X, Y]
    ;   Term =.. [Name|Arguments], maplist(renamed(Prefix), Arguments, News), New =.. [Name|News]
    ).

install(Clauses) :-
    retractall(rule(_, _)),
    forall(member((Head :- Body), Clauses), assertz(rule(Head, Body))),
    forall(( between(0, 2, Level), renamed(asserted, p(Level, _, _), Head) ), retractall(Head)),
    forall(( member(Clause, Clauses), renamed(asserted, Clause, New) ), assertz(New)),
    with_output_to(string(Text),
                   forall(( member(Clause, Clauses), renamed(compiled, Clause, New) ), format("~k .~n", [New]))),
    setup_call_cleanup(open_string(Text, Stream), load_files(random_program, [stream(Stream)]), close(Stream)).

outcomes(Goal, Shown, Outcomes) :-
    findall(Outcome,
            limit(20, catch((Goal, copy_term_nat(Shown, Outcome)), Ball, ( Ball = error(_, _) -> Outcome = error ; Outcome = Ball ))),
            Outcomes).

disagreement(Seed, Query) :-
    set_random(seed(Seed)),
    findall(Clause, ( between(0, 2, Level), between(1, 4, _), random_clause(Level, Clause) ), Clauses),
    install(Clauses),
    between(1, 12, _),
    length(Variables, 2),
    Level is random(3),
    once(( term(2, Variables, X), term(1, Variables, Y) )),
    Query = p(Level, X, Y),
    outcomes(solve(Query), Query, Expected),
    member(Prefix, [compiled, asserted]),
    renamed(Prefix, Query, Goal),
    outcomes(Goal, Query, Found),
    Found \=@= Expected.

:- style_check(-singleton).

case(programs_agree,
     findall(Seed-Query, ( between(1, 150, Seed), disagreement(Seed, Query) ), Faults), true(Faults == [])).
