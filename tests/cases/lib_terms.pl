% library(terms).

:- use_module(library(terms)).

swap(a, b).
swap(f(X), g(X)).
add(X, S0, S) :- integer(X), S is S0 + X.
number_leaf(leaf, N, N, Next) :- Next is N + 1.

case(variant, (variant(f(X, _), f(_, X)), \+ variant(f(X, X), f(_, _))), true).
case(subsumes, subsumes(f(X), f(a)), true(X == a)).
case(subsumes_not, subsumes(f(a), f(_)), fail).
case(subsumes_chk, subsumes_chk(f(X), f(a)), true(var(X))).
case(subsumer, term_subsumer(f(a, b, g(a), a), f(c, b, g(c), d), G), all(G, [f(X, b, g(X), _)])).
case(factorized, term_factorized(f(g(a), h(g(a)), k(b)), T, B), all(T-B, [f(X, h(X), k(b))-[X = g(a)]])).
case(factorized_outermost, term_factorized(f(h(g(a)), h(g(a))), T, B), all(T-B, [f(X, X)-[X = h(g(a))]])).
case(factorized_cycle, \+ \+ (X = f(X), term_factorized(X, T, B), B == [T = f(T)]), true).
case(same_functor_2, same_functor(f(a), T), all(T, [f(_)])).
case(same_functor_differs, (member(T, [g(a), f, f(a, b)]), same_functor(f(a), T)), fail).
case(same_functor_3, same_functor(T, a, N), true(T-N == a-0)).
case(same_functor_4, same_functor(A, B, f, 1), all(A-B, [f(_)-f(_)])).
case(same_functor_unbound, same_functor(_, _), error(instantiation_error)).
case(mapargs, mapargs(succ, f(1, 2), T), true(T == f(2, 3))).
case(mapargs_backwards, mapargs(succ, T, f(1)), true(T == f(0))).
case(mapsubterms, mapsubterms(swap, h(a, [f(a), X]), T), true(T == h(b, [g(a), X]))).
case(mapsubterms_var, mapsubterms_var([V, v]>>var(V), h(a, _), T), true(T == h(a, v))).
case(foldsubterms_4, foldsubterms(add, f(1, g(2), _), 0, S), true(S == 3)).
case(foldsubterms_5, foldsubterms(number_leaf, n(leaf, n(leaf, x)), T, 0, N), true(T-N == n(0, n(1, x))-2)).
case(term_hash, (terms:term_hash(f(a), H), terms:term_hash(f(a), G)), true((integer(H), H == G))).
case(term_variables, terms:term_variables(f(X), L, T), true(L == [X|T])).
case(cyclic_term, terms:cyclic_term(f(_)), fail).
case(term_size, (term_size(f([a], _), N), term_size(a, M)), true(N-M == 6-0)).
