% library(nb_set).

:- use_module(library(nb_set)).

set_of(Keys, Set) :- empty_nb_set(Set), forall(member(Key, Keys), add_nb_set(Key, Set)).

case(empty, (empty_nb_set(S), size_nb_set(S, N), nb_set_to_list(S, L)), true(N-L == 0-[])).
case(survives_backtracking, (set_of([b, f(x), a, b], S), nb_set_to_list(S, L)), true(L == [a, b, f(x)])).
case(reports_new, (empty_nb_set(S), member(K, [a, 1, a, 1.0]), add_nb_set(K, S, N)), all(N, [true, true, false, true])).
case(test_only, (set_of([a], S), add_nb_set(a, S, false), \+ add_nb_set(b, S, false), size_nb_set(S, N)), true(N == 1)).
case(variants, (set_of([f(_, _), f(X, X), f(_, _)], S), size_nb_set(S, N)), true(N == 2)).
case(keys_are_copies, (empty_nb_set(S), add_nb_set(f(X), S), X = 1, nb_set_to_list(S, L)), all(L, [[f(_)]])).
case(gen, (set_of([c, a, b], S), gen_nb_set(S, K)), all(K, [a, b, c])).
case(grows, (numlist(1, 3000, Ks), append(Ks, Ks, Twice), set_of(Twice, S), nb_set_to_list(S, L)), true(L == Ks)).
