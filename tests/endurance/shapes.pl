% The right answers for terms of every shape. holds(Name) must succeed for each clause, on a small C++ stack.

% deep(?Leaf, -Term) nests in its first argument, a million times.
deep(Leaf, Term) :- nested(1000000, X-(X+1), Leaf, Term).
shared(Leaf, Term) :- nested(100, X-f(X, X), Leaf, Term).
cyclic(Leaf, Term) :- Term = f(Term, Leaf).

nested(0, _, Term, Term) :- !.
nested(Depth, Pattern, Inner, Term) :-
    copy_term(Pattern, Inner-Outer),
    Less is Depth - 1,
    nested(Less, Pattern, Outer, Term).

% Each of these is tried on all three shapes.
on_all(unify, A, X, B, Y) :- A = B, X == Y.
on_all(compare, A, 1, B, 1) :- compare(=, A, B), sort([A, B], [_]).
on_all(variant, A, _, B, _) :- A =@= B, A \== B, subsumes_term(A, B).
on_all(variables, A, X, _, _) :- term_variables(A, [Y]), X == Y, \+ ground(A), numbervars(A, 0, 1), ground(A).
on_all(copy, A, X, _, _) :- copy_term(A, C), term_variables(C, [Y]), Y \== X, duplicate_term(A, D), D = A.
on_all(findall, A, 1, _, _) :- findall(A, true, [C]), C == A.
on_all(bagof, A, 1, B, 1) :- setof(T, member(T, [A, B]), [C]), C == A.
on_all(throw, A, 1, _, _) :- catch(throw(A), C, true), C == A.
on_all(global, A, 1, _, _) :- nb_setval(shape, A), garbage_collect, nb_getval(shape, C), C == A, nb_delete(shape).
on_all(hash, A, _, B, _) :- variant_hash(A, Hash), variant_hash(B, Hash), \+ variant_hash(g(A), Hash).
on_all(unifiable, A, _, B, _) :- unifiable(A, B, [_=_]), \+ ?=(A, B).
on_all(dif, A, X, B, Y) :- dif(A, B), X = 1, \+ Y = 1.
on_all(when, A, X, _, _) :- when(ground(A), Woken = true), term_attvars(A, [_|_]), X = 1, Woken == true.
on_all(abbreviated, A, _, _, _) :- format(atom(Text), "~W", [A, [max_depth(4)]]), sub_atom(Text, _, _, _, ...).

raises(Goal, Formal) :- catch(( Goal, fail ), error(Formal, _), true).

:- dynamic stored/1.
:- table echo/2.
echo(X, X).

holds(Shape) :-
    member(Shape, [deep, shared, cyclic]),
    call(Shape, X, A),
    call(Shape, Y, B),
    forall(clause(on_all(Name, _, _, _, _), _), ( on_all(Name, A, X, B, Y) -> true ; throw(wrong(Shape, Name)) )).
holds(deep_evaluation) :- deep(0, T), T =:= 1000000.
holds(deep_text) :- deep(a, T), term_to_atom(T, Text), term_to_atom(Copy, Text), Copy == T.
holds(deep_brackets) :- nested(1000000, X-[X], a, T), term_to_atom(T, Text), term_to_atom(Copy, Text), Copy == T.
holds(deep_clause) :- deep(_, T), assertz((stored(X) :- X = T)), stored(C), C =@= T, retract((stored(_) :- _)).
holds(deep_goal) :- nested(1000000, X-(X, true), true, Goal), call(Goal).
holds(deep_table) :- deep(a, T), echo(T, C), C == T, abolish_all_tables.
holds(shared_clause) :- shared(_, T), assertz(stored(T)), retract(stored(C)), C =@= T, acyclic_term(T).
holds(cyclic_text) :- cyclic(a, T), term_to_atom(T, Text), sub_atom(Text, 0, 1, _, @).
holds(cyclic_clause) :- cyclic(a, T), raises(assertz(stored(T)), representation_error(acyclic_term)).
holds(cyclic_table) :- cyclic(a, T), raises(echo(T, _), representation_error(acyclic_term)).
holds(cyclic_evaluation) :- T = T+1, raises(_ is T, type_error(expression, _)).
holds(cyclic_list) :- L = [a|L], raises(length(L, _), type_error(list, _)), raises(msort(L, _), type_error(list, _)).

% GMP keeps its smaller temporaries on the C++ stack.
holds(big_numbers) :-
    forall(( between(8, 16, Power), member(Part, [2, 3]) ),
           (   A is 3 ^ (Part << Power) + 1, B is 7 ^ (1 << Power) + 2, Product is A * B,
               Product // A =:= B, Product mod (B + 1) >= 0, gcd(A, B) >= 1,
               number_codes(B, Codes), number_codes(B, Codes)
           )).
