% library(ordsets).

:- use_module(library(ordsets)).

part([], []).
part([X|Xs], [X|Ys]) :- part(Xs, Ys).
part([_|Xs], Ys) :- part(Xs, Ys).

% Goal holds for every two subsets A and B of a small set.
always(A, B, Goal) :- forall((part([1, 2, a, f(x)], A), part([1, 2, a, f(x)], B)), Goal).

agree(Goal1, Goal2) :- ( Goal1 -> Goal2 ; \+ Goal2 ).

case(is_ordset, (is_ordset([]), is_ordset([1, a])), true).
case(is_not_ordset, (member(S, [_, [b, a], [a, a], [a|_]]), is_ordset(S)), fail).
case(from_list, list_to_ord_set([c, a, c], S), true(S == [a, c])).
case(empty, ord_empty(S), true(S == [])).
case(seteq, (ord_seteq([a], [a]), \+ ord_seteq([_], [_])), true).
case(memberchk, (member(X, [a, b, c, d, _]), ord_memberchk(X, [b, d])), all(X, [b, d])).
case(add, (member(X, [a, b, c]), ord_add_element([b], X, S)), all(S, [[a, b], [b], [b, c]])).
case(del, (member(X, [a, b, c]), ord_del_element([b], X, S)), all(S, [[b], [], [b]])).
case(selectchk, ord_selectchk(b, [a, b, c], S), true(S == [a, c])).
case(selectchk_missing, ord_selectchk(b, [a, c], _), fail).
case(selectchk_inserts, ord_selectchk(b, S, [a, c]), true(S == [a, b, c])).
case(subset, always(A, B, agree(ord_subset(A, B), subset(A, B))), true).
case(disjoint, always(A, B, agree(ord_disjoint(A, B), intersection(A, B, []))), true).
case(intersect_2, always(A, B, agree(ord_intersect(A, B), \+ intersection(A, B, []))), true).
case(intersect_3, ord_intersect([a, b], [b, c], S), true(S == [b])).
case(intersection_3, always(A, B, (ord_intersection(A, B, S), intersection(A, B, S))), true).
case(intersection_2, ord_intersection([[a, b, c], [b, c], [a, c]], S), true(S == [c])).
case(intersection_4, ord_intersection([a, b], [b, c], S, D), true(S-D == [b]-[c])).
case(union_3, always(A, B, (ord_union(A, B, S), append(A, B, L), sort(L, S))), true).
case(union_2, ord_union([[c], [], [a, c]], S), true(S == [a, c])).
case(union_4, ord_union([a, b], [b, c], S, N), true(S-N == [a, b, c]-[c])).
case(subtract, always(A, B, (ord_subtract(A, B, S), subtract(A, B, S))), true).
case(symdiff, always(A, B, (ord_symdiff(A, B, S), subtract(A, B, X), subtract(B, A, Y), ord_union(X, Y, S))), true).
