% Tabling. The order of answers is not fixed, so cases sort them.
% Needs: TABLING

answers(Template, Goal, Sorted) :- findall(Template, Goal, List), msort(List, Sorted).
edge(a, b). edge(b, c). edge(c, a). edge(c, d).
road(a, b, 4). road(a, c, 1). road(c, b, 1). road(b, a, 2).

:- table left/2, right/2, open_answer/2, sum_of//1, elsewhere:loop/0.
left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), ( Y = Z ; right(Z, Y) ).
open_answer(X, X).
open_answer(Y, Y).
open_answer(f(_), "s").
sum_of(V) --> sum_of(A), [+], [B], { V is A + B }.
sum_of(V) --> [V].
elsewhere:loop :- elsewhere:loop.

:- table cost(_, min), best(max), total(sum), early(first), late(last), span(min, max), set(lattice(ord_union/3)),
   least(po((<)/2)), endless(sum).
cost(a, 0).
cost(Y, C) :- cost(X, A), road(X, Y, B), C is A + B.
best(X) :- member(X, [f(1), f(3), f(2)]).
total(X) :- member(X, [1, 1, 1r2]).
early(X) :- member(X, [a, b]).
late(X) :- member(X, [a, b]).
span(X, X) :- member(X, [2, 1, 3]).
set([a]).
set([Y]) :- set(Xs), member(X, Xs), edge(X, Y).
least(X) :- member(X, [2, 1, 3]).
endless(1).
endless(X) :- endless(X).

:- table counts_itself/1, commits/1, called_cut/1, stuck/1, risky/1, shielded/1, natural/1, cached/1.
:- dynamic armed/0, fact/1, bound/1.
counts_itself(N) :- aggregate_all(count, counts_itself(_), N).
commits(X) :- commits(X), !.
called_cut(X) :- Goal = (called_cut(X), !), call(Goal).
stuck(X) :- member(X, [a, d]), tnot(left(X, a)).
risky(X) :- ( X = 1 ; risky(1), X = 2 ; armed, throw(boom) ).
shielded(X) :- ( catch(risky(X), boom, X = caught) ; X = other ).
natural(0).
natural(N) :- natural(M), bound(Bound), M < Bound, N is M + 1.
cached(X) :- fact(X).

:- table tally(_, sum), crowd/1.
tally(Key, 1) :- between(1, 60000, N), ( N mod 7 =:= 0 -> Key = f(0) ; Key is N mod 20000 ).
crowd(N) :- between(1, 20000, N).
crowd(N) :- crowd(M), M >= 19999, M < 20003, N is M + 1.

reload(Text) :- setup_call_cleanup(open_string(Text, S), load_files(reloaded, [stream(S)]), close(S)).

% left_after(+Goal, -Kept): which of some calls of shaped/2 still have tables once Goal's are abolished.
:- table shaped/2.
shaped(_, _).
left_after(Goal, Kept) :-
    Calls = [shaped(1, 2), shaped(1, _), shaped(_, 2), shaped(X, X), shaped(f(_), 2), shaped(f(1), _), shaped(2, 1)],
    forall(member(Call, Calls), Call),
    abolish_table_subgoals(Goal),
    findall(I, ( nth1(I, Calls, Call), current_table(Call, _) ), Kept).

:- table cheapest(_, min) as (dynamic, opaque).

:- meta_predicate applied(1, ?).
:- table applied/2, ring/2, throws/1.
applied(Goal, X) :- call(Goal, X).
ring(Size, X) :- ( Y is X - 1 ; Y is X + 1 ), between(1, Size, Y), ring(Size, Y).
ring(_, X) :- catch(throws(X), _, fail).
throws(_) :- throw(ball).

% Random Datalog programs over four tabled predicates, against naive bottom-up evaluation.
:- table (p/2, q/2, r/2, s/2) as dynamic.
:- dynamic derived/1.

random_atom(Terms, Atom) :- random_member(Name, [p, q, r, s]), random_member(X, Terms), random_member(Y, Terms),
    Atom =.. [Name, X, Y].

random_rule((Head :- Body)) :-
    random_between(0, 3, Length),
    length(Goals, Length),
    maplist(random_atom([_, _, _, _, 1]), Goals),
    term_variables(Goals, Variables),
    ( Variables == [] -> Terms = [1, 2, 3, 4] ; Terms = [2|Variables] ),
    random_atom(Terms, Head),
    foldl([Goal, Before, (Before, Goal)]>>true, Goals, true, Body).

holds(true).
holds((Before, Goal)) :- holds(Before), derived(Goal).

saturate(Rules) :-
    (   \+ \+ ( member((Head :- Body), Rules), holds(Body), \+ derived(Head), assertz(derived(Head)) )
    ->  saturate(Rules)
    ;   true
    ).

disagreement(Seed, Query) :-
    set_random(seed(Seed)),
    findall(Rule, (between(1, 16, _), random_rule(Rule)), Rules),
    maplist(retractall, [p(_, _), q(_, _), r(_, _), s(_, _), derived(_)]),
    abolish_all_tables,
    maplist(assertz, Rules),
    saturate(Rules),
    between(1, 6, _),
    random_atom([_, _, 1, 2], Query),
    answers(Query, derived(Query), Expected),
    \+ answers(Query, Query, Expected).

case(left_recursion, answers(Y, left(a, Y), L), true(L == [a, b, c, d])).
case(component_completes_together, (right(a, d), answers(Y, right(c, Y), L)), true(L == [a, b, c, d])).
case(open_answers, open_answer(X, Y), all(X-Y, [V-V, f(_)-"s"])).
case(grammar, phrase(sum_of(V), [1, +, 2, +, 3]), true(V == 6)).
case(other_module, elsewhere:loop, fail).
case(min_on_a_cycle, answers(Y-C, cost(Y, C), L), true(L == [a-0, b-2, c-1])).
case(bound_value_is_checked_last, (abolish_all_tables, cost(b, 4)), fail).
case(modes, (best(A), total(B), early(C), late(D), span(E, F), least(G)),
     true([A, B, C, D, E, F, G] == [f(3), 5r2, a, b, 1, 3, 1])).
case(lattice_on_a_cycle, set(S), true(S == [a, b, c, d])).
case(large_sum, (aggregate_all(count, tally(_, _), Keys), aggregate_all(sum(N), tally(_, N), All)),
     true(Keys-All == 20001-60000)).
case(large_table_gains_a_consumer, aggregate_all(count, crowd(_), N), true(N == 20003)).
case(stratified_negation, stuck(X), all(X, [d])).
case(sum_of_itself, endless(_), error(permission_error(sum, incomplete_table, endless/1))).
case(aggregate_of_itself, counts_itself(_), error(permission_error(use, incomplete_table, counts_itself/1))).
case(cut_over_itself, commits(_), error(permission_error(use, incomplete_table, commits/1))).
case(called_cut_over_itself, called_cut(_), error(permission_error(use, incomplete_table, called_cut/1))).
case(tnot_needs_a_table, tnot(edge(a, b)), error(permission_error(tnot, _, _))).
case(attributed_call, (dif(X, a), left(X, _)), error(type_error(free_of_attvar, _))).
case(unknown_mode, table(odd(_, median)), error(domain_error(table_mode, median))).
case(exception_leaves_no_table, (assertz(armed), catch(risky(_), boom, true), retract(armed), answers(X, risky(X), L)),
     true(L == [1, 2])).
case(exception_inside_a_table, (abolish_all_tables, assertz(armed), answers(X, shielded(X), L), retract(armed)),
     true(L == [caught, other])).
case(limit_leaves_no_table,
     ( assertz(bound(inf)), call_with_inference_limit(natural(_), 2000, R), retract(bound(_)), assertz(bound(3)),
      answers(N, natural(N), L) ),
     true(R-L == inference_limit_exceeded-[0, 1, 2, 3])).
case(abolish_some,
     ( \+ cached(1), \+ cached(2), assertz(fact(1)), assertz(fact(2)), abolish_table_subgoals(cached(2)),
      member(X, [1, 2]), cached(X) ),
     all(X, [2])).
case(abolish_module_tables,
     ( once(left(a, _)), \+ elsewhere:loop, current_table(elsewhere:loop, _), abolish_module_tables(elsewhere) ),
     true(( current_table(left(a, _), _), \+ current_table(elsewhere:_, _) ))).
case(abolish_module_tables_unbound, abolish_module_tables(_), error(instantiation_error)).
case(abolish_private_tables, (left(a, _), abolish_private_tables, current_table(_:_, _)), fail).
case(reader_outlives_its_table, answers(Y, (left(a, Y), abolish_all_tables), L), true(L == [a, b, c, d])).
case(current_table,
     (abolish_all_tables, once(left(a, _)), current_table(left(a, _), _), \+ current_table(left(b, _), _)), true).
case(abolish_ground, left_after(shaped(1, 2), L), true(L == [4, 5, 6, 7])).
case(abolish_variant, left_after(shaped(1, _), L), true(L == [5, 6, 7])).
case(abolish_structure, left_after(shaped(f(1), 3), L), true(L == [1, 2, 3, 4, 5, 7])).
case(abolish_shared, left_after(shaped(X, X), L), true(L == [1, 5, 7])).
case(abolish_general, left_after(shaped(_, _), L), true(L == [])).
case(abolish_cyclic, (X = f(X), left_after(shaped(X, 3), L)), true(L == [1, 2, 3, 4, 5, 6, 7])).
case(abolish_attributed, (freeze(X, true), left_after(shaped(2, X), L)), true(L == [1, 2, 5, 6])).
case(reader_outlives_its_subgoal, answers(Y, (left(a, Y), abolish_table_subgoals(left(a, _))), L),
     true(L == [a, b, c, d])).
case(dynamic_with_modes, (assertz(cheapest(a, 2)), assertz(cheapest(a, 1)), cheapest(a, X)), true(X == 1)).
case(current_table_ignores_the_value, current_table(cheapest(a, 7), _), true).
case(current_table_in_any_module, current_table(M:cheapest(a, _), _), true(M == user)).
case(assert_after_declaring, (table(later/1), assertz(later(1)), assertz(later(1)), later(X)), all(X, [1])).
case(meta_argument,
     ( member(Pattern, [edge(a), user:edge(a), _]), applied(edge(a), _), current_table(applied(edge(a), _), _),
       abolish_table_subgoals(applied(Pattern, _)), \+ current_table(applied(edge(a), _), _) ),
     all(x, [x, x, x])).
case(exceptions_inside_a_component, ring(50, 1), fail).
case(unbound_option, table(never/1 as _), error(instantiation_error)).
case(missing_option, table(never/1 as max_answers(3)), error(domain_error(table_option, max_answers(3)))).
case(reloading_drops_tables, (reload(":- table v/1. v(1)."), v(A), reload(":- table v/1. v(2)."), v(B)),
     true(A-B == 1-2)).
case(datalog, findall(Seed-Query, (between(1, 60, Seed), disagreement(Seed, Query)), Faults), true(Faults == [])).
