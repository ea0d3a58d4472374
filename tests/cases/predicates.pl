% Asking about predicates and clauses.

:- dynamic stored/1, empty/0.
:- meta_predicate twice(0).

stored(a).
stored(X) :- fixed(X).
fixed(1).
fixed(1, 2).
twice(G) :- G, G.
word --> [].

case(arities, setof(A, current_predicate(fixed/A), L), true(L == [1, 2])).
case(by_head, current_predicate(N, fixed(_)), all(N, [fixed])).
case(grammar_rule, current_predicate(word//0), true).
case(undefined, current_predicate(nothing/_), fail).
case(called_but_undefined, (catch(never_defined, _, true), current_predicate(never_defined/0)), fail).
case(bad_indicator, current_predicate(1/2), error(type_error(_, _))).
case(too_wide, current_predicate(fixed/100000000000000000000), fail).
case(built_in_is_not_current, current_predicate(atom_length/2), fail).
case(property(Head, P), predicate_property(Head, P), true) :-
    member(Head-P, [stored(_)-(dynamic), fixed(_)-static, empty-defined, empty-number_of_clauses(0),
                    stored(_)-number_of_clauses(2), stored(_)-number_of_rules(1), twice(_)-meta_predicate(twice(0)),
                    atom(_)-built_in, last(_, _)-imported_from(lists), fixed(_)-line_count(8), (_, _)-built_in,
                    call(_, _)-built_in]).
case(no_property(Head, P), predicate_property(Head, P), fail) :-
    member(Head-P, [nothing-defined, fixed(_)-(dynamic), last(_, _)-built_in]).
case(enumerates_heads, (predicate_property(H, dynamic), H = stored(_)), true).
case(asking_leaves_the_name_free, (predicate_property(subset(_, _), defined), assertz(subset(a, b)), subset(X, Y)),
     all(X-Y, [a-b])).
case(nth_clause, (nth_clause(stored(_), 2, R), clause(H, B, R), nth_clause(_, N, R)),
     all(N-H-B, [2-stored(X)-fixed(X)])).
case(clause_property, (clause(stored(a), true, R), clause_property(R, fact), clause_property(R, predicate(P))),
     true(P == user:stored/1)).
case(erased, (assertz(brief(1), R), erase(R), clause_property(R, erased)), true).
case(instance, (nth_clause(stored(_), 2, R), instance(R, C)), all(C, [(stored(X) :- fixed(X))])).
case(abolish, (assertz(brief(2)), abolish(brief, 1), catch(brief(_), _, fail)), fail).
case(dynamic_with_options, (dynamic([fresh/1], [incremental(false)]), fresh(_)), fail).
case(interpreted, (predicate_property(case(_, _, _), interpreted), \+ predicate_property(nl, interpreted)), true).
