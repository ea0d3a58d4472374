% library(prolog_code).

:- use_module(library(prolog_code)).

case(conjunction, (comma_list(((a, b), X), L), comma_list(C, L)), true(C == (a, b, X))).
case(disjunction, semicolon_list((a ; b, c), L), true(L == [a, (b, c)])).
case(joins, (mkconj(true, a, A), mkconj(A, b, B), mkdisj(B, false, C), mkdisj(C, d, D)), true(D == (a, b ; d))).
case(indicators, (pi_head(m:g//1, H), pi_head(P, H), head_name_arity(f(a), N, A)), true([P, N, A] == [m:g/3, f, 1])).
case(general, most_general_goal(m:f(a, b), G), all(G, [m:f(_, _)])).
case(extend, extend_goal(m:f(a), [b], G), true(G == m:f(a, b))).
case(tests, (is_control_goal(\+ a), \+ is_control_goal(a), is_predicate_indicator(a/1), \+ is_predicate_indicator(a/b)),
     true).
