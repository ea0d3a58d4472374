% library(occurs).

:- use_module(library(occurs)).

case(sub_term, sub_term(X, f(g(a), b)), all(X, [f(g(a), b), g(a), a, b])).
case(sub_var, sub_var(X, f(X, _, g(X))), all(found, [found, found])).
case(contains_term, contains_term(f(X), g(f(a), f(b))), true(X == a)).
case(contains_var, (contains_var(X, f(X, X)), \+ contains_var(X, f(_))), true).
case(free_of_term, (free_of_term(a, f(b)), \+ free_of_term(a, f(_))), true).
case(free_of_var, (free_of_var(a, f(_)), \+ free_of_var(X, [X])), true).
case(occurrences_of_term, occurrences_of_term(a, f(a, _, b), N), true(N == 2)).
case(occurrences_of_var, occurrences_of_var(a, f(a, _, [a]), N), true(N == 2)).
case(shared_variables, (S = f(X, X, Y), sub_term_shared_variables(S, g(S, Y, _), L)), true(L == [Y])).
