% Tables that follow the facts. tests/random_tables_test.cpp checks them with negation, and with the host's changes.
% Needs: TABLING

answers(Template, Goal, Sorted) :- findall(Template, Goal, List), msort(List, Sorted).

% runs(+Goal, -Names): the tables that Goal evaluates.
:- dynamic ran/1.
runs(Goal, Names) :- retractall(ran(_)), forall(Goal, true), findall(Name, ran(Name), Names).
run(Name) :- assertz(ran(Name)).

:- dynamic (score/2, switch/1, shape/2) as incremental.
:- dynamic unfollowed/1.
start(Facts) :-
    maplist(retractall, [score(_, _), switch(_), shape(_, _), unfollowed(_)]),
    abolish_all_tables,
    maplist(assertz, Facts).

:- table (passes/1, report/2, guarded/1, ratio/1, safely/1, of_shape/2, listed/1, loose/1, meddles/1) as incremental.
:- table frozen/1.
passes(Who) :- run(passes(Who)), score(Who, Score), Score >= 50.
report(Who, Text) :- run(report(Who)), ( passes(Who) -> Text = good ; Text = bad ).
guarded(X) :- report(ann, good), ratio(X).
ratio(X) :- score(ann, Score), X is 100 // Score.
safely(X) :- catch(ratio(X), error(evaluation_error(_), _), X = none).
of_shape(Key, Value) :- run(of_shape), shape(Key, Value).
listed(Count) :- aggregate_all(count, clause(switch(_), true), Count).
loose(X) :- unfollowed(X) ; frozen(X).
frozen(X) :- switch(X).
meddles(X) :- switch(X), X < 3, Y is X + 1, \+ switch(Y), assertz(switch(Y)).
:- table looped/0 as incremental.
entry :- looped, switch(2) ; switch(1).
looped :- not_exists(entry).
:- table insists/1 as incremental.
long_text(Middle, Text) :- format(string(Text), "~*c~w~*c", [1000000, 0'a, Middle, 1000000, 0'z]).
insists(Value) :- long_text(x, Text), between(1, 50000, _), shape(Text, Value).
nim(N) :- switch(K), M is N - K, M >= 0, not_exists(nim(M)).

case(change_is_lazy, (start([score(ann, 70)]), report(ann, _), runs(retract(score(ann, _)), R)), true(R == [])).
case(only_what_depends_runs_again,
     ( start([score(ann, 70)]), report(ann, _), report(bo, _), assertz(score(bo, 60)), runs((member(W, [ann, bo]), report(W, _)), R) ),
     true(R == [passes(bo), report(bo)])).
case(same_result_stops_the_wave,
     ( start([score(ann, 70)]), report(ann, _), retract(score(ann, _)), assertz(score(ann, 80)), runs(report(ann, _), R) ),
     true(R == [passes(ann)])).
case(call_that_no_longer_applies_is_not_made,
     ( start([score(ann, 50)]), guarded(2), retract(score(ann, _)), assertz(score(ann, 0)), answers(X, guarded(X), L) ),
     true(L == [])).
case(exception_while_verifying,
     ( start([score(ann, 50)]), safely(A), retract(score(ann, _)), assertz(score(ann, 0)), safely(B),
       retract(score(ann, _)), assertz(score(ann, 25)), safely(C) ),
     true([A, B, C] == [2, none, 4])).
case(exception_leaves_it_outdated,
     ( start([score(ann, 50)]), ratio(_), asserta(score(ann, 0)), catch(ratio(_), _, true), ratio(_) ),
     error(evaluation_error(zero_divisor))).
case(structures_are_told_apart,
     ( start([]), \+ of_shape(f(g(1), [a]), _), assertz(shape(f(g(2), [a]), x)), assertz(shape(f(g(1), "a"), x)),
       runs(of_shape(f(g(1), [a]), _), R) ),
     true(R == [])).
case(open_clause_matches, (start([]), \+ of_shape(f(g(1), [a]), _), assertz(shape(f(_, [_]), x)), of_shape(f(g(1), [a]), V)),
     true(V == x)).
case(keys_of_every_kind,
     ( start([]), numlist(1, 100, Long), Wide =.. [w|Long], Big is 2 ** 100,
       member(Key, [Long, Wide, Big, 1r3, 1.0e300, "text", [], f(), a(b(c(d(e(f(g(h)))))))]),
       \+ ( \+ of_shape(Key, _), assertz(shape(Key, x)), of_shape(Key, x), retract(shape(Key, _)), \+ of_shape(Key, _) ) ),
     fail).
case(long_key_is_looked_up_often, (start([]), \+ insists(_)), true).
case(long_keys_that_differ_in_the_middle,
     ( start([]), long_text(x, X), long_text(y, Y), \+ of_shape(X, _), assertz(shape(Y, 1)), \+ of_shape(X, _),
       assertz(shape(X, 2)), answers(V, of_shape(X, V), L) ),
     true(L == [2])).
case(clause_is_followed, (start([]), listed(A), assertz(switch(1)), listed(B)), true(A-B == 0-1)).
case(abolished_predicate_is_followed,
     ( start([switch(1)]), listed(A), abolish(switch/1), dynamic(switch/1 as incremental), listed(B) ), true(A-B == 1-0)).
case(undeclared_is_not_followed, (start([]), \+ loose(_), assertz(unfollowed(1)), assertz(switch(2)), loose(_)), fail).
case(abolishing_outdates_the_readers,
     ( start([score(ann, 70)]), report(ann, _), abolish_table_subgoals(passes(_)), retract(score(ann, _)), report(ann, T) ),
     true(T == bad)).
case(reader_keeps_its_answers,
     ( start([shape(a, 1), shape(a, 2)]), answers(V, (of_shape(a, V), retractall(shape(_, _)), \+ of_shape(a, _)), L) ),
     true(L == [1, 2])).
case(change_while_filling, (start([switch(1)]), answers(X, meddles(X), A), answers(X, meddles(X), B)),
     true(A-B == [1]-[2])).
case(negation_called_from_outside_its_loop,
     ( start([switch(1)]), \+ not_exists(entry), retract(switch(1)), not_exists(entry), looped ), true).
case(not_exists_is_memoised_and_followed,
     ( start([switch(1), switch(2), switch(3)]), call_with_inference_limit(\+ nim(40), 20000, R), retract(switch(3)), nim(40) ),
     true(R == !)).
case(option_in_a_list, (dynamic(also/1 as [opaque, incremental]), predicate_property(also(_), incremental)), true).
case(option_that_is_no_boolean, dynamic([never/1], [incremental(yes)]), error(type_error(_, yes))).
case(property, forall(member(Head, [score(_, _), passes(_)]), predicate_property(Head, incremental)),
     true(\+ predicate_property(frozen(_), incremental))).
case(listing, (start([]), listing(switch/1)), output(":- dynamic switch/1 as incremental.\n\n\n")).

% Random changes to a graph. Each incremental table is compared with a twin that is made from nothing.
:- dynamic road/3 as incremental.

declare(Module, Options) :-
    table(Module:(distance(_, _, min), farthest(_, max), total(sum), around(_, lattice(ord_union/3)), cut_off/1) as Options),
    forall(graph_rule(Rule), assertz(Module:Rule)).

graph_rule((distance(A, B, D) :- road(A, B, D))).
graph_rule((distance(A, B, D) :- road(A, C, E), distance(C, B, F), D is E + F)).
graph_rule((farthest(A, D) :- distance(A, _, D))).
graph_rule((total(D) :- between(1, 5, A), farthest(A, D))).
graph_rule((around(A, [A]))).
graph_rule((around(A, Places) :- road(A, B, _), around(B, Places))).
graph_rule((cut_off(A) :- between(1, 5, A), not_exists(distance(1, A, _)))).

:- declare(kept, (incremental, dynamic)), declare(fresh, dynamic).

disagreement(Seed, Query) :-
    set_random(seed(Seed)),
    retractall(road(_, _, _)),
    between(1, 25, _),
    maplist(random_between(1, 5), [A, B, Miles, C]),
    ( maybe, retract(road(A, _, _)) -> true ; assertz(road(A, B, Miles)) ),
    random_member(Query, [distance(C, _, _), distance(_, C, _), farthest(C, _), total(_), around(C, _), cut_off(_)]),
    abolish_module_tables(fresh),
    answers(Query, fresh:Query, Expected),
    \+ answers(Query, kept:Query, Expected).

case(modes, findall(Seed-Query, (between(1, 20, Seed), disagreement(Seed, Query)), Faults), true(Faults == [])).
