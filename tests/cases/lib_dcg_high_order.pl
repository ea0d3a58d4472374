% library(dcg/high_order).

:- use_module(library(dcg/high_order)).

item(X) --> [X], { integer(X) }.

case(sequence, phrase(sequence(item, L), [1, 2], _), all(L, [[1, 2], [1], []])).
case(separated, phrase(sequence(item, [s], L), [1, s, 2, x], R), all(L-R, [[1, 2]-[x]])).
case(separated_empty, phrase(sequence(item, [s], L), [x], _), all(L, [[]])).
case(separator_needs_element, phrase(sequence(item, [s], _), [1, s], _), fail).
case(separated_generates, phrase(sequence(item, [s], [1, 2]), L), true(L == [1, s, 2])).
case(bracketed, phrase(sequence("[", item, ",", "]", L), [0'[, 1, 0',, 2, 0']]), true(L == [1, 2])).
case(optional_present, phrase(optional(item(X), {X = none}), [1], R), true(X-R == 1-[])).
case(optional_absent, phrase(optional(item(X), {X = none}), [a], R), true(X-R == none-[a])).
case(foreach, phrase(foreach(member(X, [1, 2]), [X, Y]), L), true(L == [1, Y, 2, Y])).
case(foreach_separated, phrase(foreach(between(1, 3, X), item(X), [s]), L), true(L == [1, s, 2, s, 3])).
case(foreach_nothing, phrase(foreach(fail, [a], [s]), L), true(L == [])).
