% library(sort).

:- use_module(library(sort)).

by_key(Order, A-_, B-_) :- compare(Order, A, B).
descending(Order, A, B) :- ( A > B -> Order = (<) ; Order = (>) ).

case(empty, predsort(compare, [], L), true(L == [])).
case(keeps_first_of_equals, predsort(by_key, [1-a, 0-z, 1-b, 1-c], L), true(L == [0-z, 1-a])).
case(keeps_duplicates, predsort(descending, [1, 3, 1, 2], L), true(L == [3, 2, 1, 1])).
case(agrees_with_sort, (findall(X, (between(1, 500, I), X is I * I mod 101), Xs), predsort(compare, Xs, L)),
     true(sort(Xs, L))).
case(comparison_fails, predsort([_, _, _]>>fail, [a, b], _), fail).
case(locale_sort, locale_sort([b, a, b], L), true(L == [a, b, b])).
