% An expert system shell: a meta-interpreter that builds proofs, and rules written with operators.
:- initialization(main, main).
:- op(800, fx, if), op(700, xfx, then), op(300, xfy, or), op(200, xfy, and).
:- dynamic fact/1.

parent(tom, bob).  parent(bob, 'Ann').  parent(bob, pat).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y), X \== Y.

prove(true, true) :- !.
prove((A, B), (PA, PB)) :- !, prove(A, PA), prove(B, PB).
prove(G, builtin(G)) :- predicate_property(G, built_in), !, G.
prove(G, (G :- P)) :- clause(G, B), prove(B, P).

show(true, _).
show((A, B), N) :- show(A, N), show(B, N).
show(builtin(G), N) :- format("~*c~q (built in)~n", [N, 0' , G]).
show((G :- P), N) :- tab(N), writeq(G), nl, M is N + 2, show(P, M).

if hall_wet and kitchen_dry then bathroom_leak.
if window_closed or no_rain then nothing_outside.
if bathroom_leak and nothing_outside then call_plumber.

holds(A and B) :- !, holds(A), holds(B).
holds(A or B) :- !, ( holds(A) ; holds(B) ).
holds(A) :- fact(A).

forward :- if C then F, \+ fact(F), holds(C), !, assert(fact(F)), print(if C then F), nl, forward.
forward.

main :-
    once(prove(ancestor(tom, 'Ann'), Proof)), show(Proof, 0), print(Proof), nl,
    maplist([F]>>assertz(fact(F)), [hall_wet, kitchen_dry, no_rain]), forward, listing(fact/1),
    forall(between(1, 3, D), (call_with_depth_limit(ancestor(tom, pat), D, R) -> writeln(D-R) ; true)),
    catch(prove(missing(1), _), error(E, _), (print(E), nl)) -> true ; writeln(unproved),
    clause(ancestor(_, _), Body), Body = (_, _), write_canonical(Body), nl,
    term_to_atom(T, 'p(X, Y, X)'), \+ \+ (numbervars(T, 23, _), print(T), nl),
    term_string(U, "a:b:c = [1, 'B'|_]", [variable_names(Vs)]), U =.. [Op|_], writeq(Op-Vs), nl.
