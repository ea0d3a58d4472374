% Seeded random programs that lean on the translator: loops, more variables than there are registers, every kind of
% number, and each way to leave a clause. tests/native_test.cpp runs them with native code and without.

choose(Items, Item) :- random_member(Item, Items).

constant(Constant) :-
    choose([a, b, [], 0, 1, 2, 3, -1, 7, 100000, 1152921504606846975, 1.5, -0.25, 0.0, 1.0e30, 2r3, "s"], Constant).

term(Depth, Variables, Term) :-
    ( Depth =< 0 -> choose([v, v, v, c], Kind) ; choose([v, v, v, v, v, c, c, f, g, w, l, l], Kind) ),
    Below is Depth - 1,
    term(Kind, term(Below, Variables), Variables, Term).

term(v, _, Variables, Term) :- choose(Variables, Term).
term(c, _, _, Term) :- constant(Term).
term(f, Part, _, f(A, B)) :- call(Part, A), call(Part, B).
term(g, Part, _, g(A)) :- call(Part, A).
term(w, _, Variables, Term) :- length(Parts, 9), maplist(term(0, Variables), Parts), Term =.. [w|Parts].
term(l, Part, _, [A|B]) :- call(Part, A), call(Part, B).

expression(Depth, Numbers, Expression) :-
    (   Depth =:= 0
    ->  append([Numbers, Numbers, Numbers, [0, 1, 2, 5, -3, 1000003, 0.5]], Leaves), choose(Leaves, Expression)
    ;   choose([(+)/2, (+)/2, (-)/2, (-)/2, (*)/2, (*)/2, min/2, max/2, (-)/1, abs/1, float/1, (/)/2, (//)/2, (mod)/2], Name/Arity),
        length(Parts, Arity),
        Below is random(Depth),
        maplist(expression(Below, Numbers), Parts),
        Expression =.. [Name|Parts]
    ).

arity(0, 1).
arity(1, 3).
arity(2, 8).
arity(3, 2).

% The first argument counts down, so every program ends. The second is a number, or is meant to be.
call_of(Level, Count, Number, Arguments, Goal) :-
    arity(Level, Arity),
    length(Arguments, Arity),
    atom_concat(p, Level, Name),
    Goal =.. [Name, Count, Number|Arguments].

goal(Depth, Clause, Goal) :-
    Simple = [call, call, closure, unify, unify, differ, compare, compare, type, order, is, is, cut, true, freeze, throw,
              argument, builtin, member],
    ( Depth =:= 0 -> Kinds = Simple ; Kinds = [and, and, and, and, and, and, and, or, if, if, if, soft, not, all, catch, unify] ),
    choose(Kinds, Kind),
    Below is Depth - 1,
    goal(Kind, goal(Below, Clause), Clause, Goal).

goal(call, _, clause(Level, Count, Ns, Vs), (Count > 0 -> Less is Count - 1, Goal ; true)) :-
    choose([0, 1, 2, 3, Level, Level, Level], Called),
    choose(Ns, Number),
    call_of(Called, Less, Number, Arguments, Goal),
    maplist(term(1, Vs), Arguments).
goal(closure, Inner, Clause, (Test -> Count, Call ; true)) :-
    goal(call, Inner, Clause, (Test -> Count, Goal ; true)),
    Goal =.. [Name|Arguments],
    Size is random(4),
    length(Extra, Size), append(Own, Extra, Arguments),
    Closure =.. [Name|Own],
    choose([Closure, user:Closure], Given),
    Call =.. [call, Given|Extra].
goal(unify, _, clause(_, _, _, Vs), X = Y) :- term(1, Vs, X), term(2, Vs, Y).
goal(differ, _, clause(_, _, _, Vs), X \= Y) :- term(0, Vs, X), term(1, Vs, Y).
goal(compare, _, clause(_, _, Ns, _), Goal) :-
    choose([<, =<, >, >=, =:=, =\=, =\=], Name), expression(1, Ns, X), expression(0, Ns, Y), Goal =.. [Name, X, Y].
goal(type, _, clause(_, _, _, Vs), Goal) :-
    choose([var, nonvar, atom, integer, float, number, atomic, compound, callable], Name), choose(Vs, X), Goal =.. [Name, X].
goal(order, _, clause(_, _, _, Vs), Goal) :-
    term(0, Vs, X), term(1, Vs, Y), choose(Vs, Order),
    choose([X == Y, X \== Y, X @< Y, X @>= Y, (compare(New, X, Y), Order = New)], Goal).
goal(is, _, clause(_, _, Ns, Vs), X is Y) :- choose(Vs, X), expression(2, Ns, Y).
goal(cut, _, _, !).
goal(true, _, _, Goal) :- choose([true, true, fail], Goal).
goal(freeze, _, clause(_, _, _, Vs), freeze(X, member(Y, [1, a]))) :- choose(Vs, X), choose(Vs, Y).
goal(throw, _, clause(_, _, _, Vs), (X == a -> throw(ball) ; true)) :- choose(Vs, X).
goal(argument, _, clause(_, Count, _, Vs), (compound(T) -> arg(N, T, X) ; true)) :-
    choose([1, 2, Count, _], N), choose(Vs, T), choose(Vs, X).
goal(builtin, _, clause(_, _, _, Vs), Goal) :-
    choose(Vs, X), term(1, Vs, Y), choose([copy_term(Y, X), functor(f(Y), _, X), ground(Y)], Goal).
goal(member, _, clause(_, _, _, Vs), member(X, [a, 1, Y])) :- term(0, Vs, X), term(1, Vs, Y).
goal(and, Inner, _, (A, B)) :- call(Inner, A), call(Inner, B).
goal(or, Inner, _, (true, A ; B)) :- call(Inner, A), call(Inner, B).
goal(if, Inner, _, (A -> B ; C)) :- call(Inner, A), call(Inner, B), call(Inner, C).
goal(soft, Inner, _, (A *-> B ; C)) :- call(Inner, A), call(Inner, B), call(Inner, C).
goal(not, Inner, _, \+ A) :- call(Inner, A).
goal(all, Inner, clause(_, _, _, Vs), findall(X, A, [Y|_])) :- call(Inner, A), choose(Vs, X), choose(Vs, Y).
goal(catch, Inner, _, catch(A, _, B)) :- call(Inner, A), call(Inner, B).

random_clause(Level, (Head :- Body)) :-
    Size is 3 + random(12),
    length(Variables, Size),
    call_of(Level, Count, Number, Arguments, Head),
    Clause = clause(Level, Count, [Count, Number, Derived], [Number, Derived|Variables]),
    maplist(term(1, Variables), Arguments),
    expression(1, [Count, Number], Expression),
    goal(0, clause(Level, Count, [Count, Number], [Number|Variables]), Guard),
    Depth is random(4),
    goal(Depth, Clause, Middle),
    choose([true, !], Commit),
    ( maybe -> goal(call, _, Clause, Last) ; goal(0, Clause, Last) ),
    choose([true, Guard, Guard, (Guard, !)], First),
    choose([1, -1, 3, 0.5], Either), choose([2, 0, Count], Or),
    choose([Derived is Expression, Derived is Expression, (Count > 1 -> Derived = Either ; Derived = Or)], Derive),
    Body = (First, Derive, Middle, Commit, Last),
    !.

% program(+Seed, -Text): its queries are the facts of query/1. One predicate in four is dynamic.
program(Seed, Text) :-
    set_random(seed(Seed)),
    findall((:- dynamic(Name/Whole)), ( arity(Level, Arity), maybe(0.25), atom_concat(p, Level, Name), Whole is Arity + 2 ), Declarations),
    findall(Clause, ( arity(Level, _), between(1, 3, _), random_clause(Level, Clause) ), Clauses),
    findall(query(Goal), ( between(1, 30, _), once(random_query(Goal)) ), Queries),
    append([[(:- style_check(-singleton))], Declarations, Clauses, Queries], Terms),
    with_output_to(string(Text), forall(member(Term, Terms), format("~k .~n", [Term]))).

random_query(Goal) :-
    Level is random(4),
    Count is random(5),
    choose([1, 2, 9, -4, 2.5, 1152921504606846975, 1r2], Number),
    call_of(Level, Count, Number, Arguments, Goal),
    length(Variables, 10),
    maplist([Argument]>>( maybe -> true ; term(1, Variables, Argument) ), Arguments).

% outcome(-Text): for each query, its first answers or its exception, and how many inferences they took.
outcome(Text) :-
    query(Goal),
    statistics(inferences, Before),
    catch(findall(Goal-Result, limit(8, call_with_inference_limit(Goal, 3000, Result)), Found), Ball, Found = Ball),
    statistics(inferences, After),
    Inferences is After - Before,
    copy_term_nat(Goal-Found, Shown),
    numbervars(Shown, 0, _),
    format(string(Text), "~W in ~d", [Shown, [quoted(true), numbervars(true), max_depth(9)], Inferences]).
