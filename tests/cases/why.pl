% why/1,2,3 and why_not/1,2,3. Remedies, near misses, grammars and wording have files of their own.
% Needs: EXPLAIN TABLING CONSTRAINTS
:- use_module(library(clpfd)).

parent(tom, bob).
parent(bob, ann).
parent(bob, pat).

grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
childless(X) :- \+ parent(X, _).
sign(N, Sign) :- ( N < 0 -> Sign = minus ; Sign = plus ).
larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
small(N) :-
    Double is 2 * N,
    Double + 1 < 10.
endless(N) :- endless(s(N)), true(N).
greeting --> [hello], who.
who --> [world].

:- table path/2, fib/2, cost(_, sum), sure/0.
sure :- undefined.
sure :- edge(a, b).
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(a, b).
edge(b, a).
edge(b, c).
fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.
cost(a, 1).
cost(a, 2).

model(Xs) :- Xs = [A, B, C], Xs ins 1..2, apart(A, B), A #< 9, apart(B, C), apart(A, C), label(Xs).
apart(X, Y) :- X #\= Y.

choice([A, B, C]) :- options([A, B, C]), C = 1, A = 1, B = 2.
options([A, B, C]) :- [A, B, C] ins 1..2, C #= 1 #==> A #> 0, A #= 1 #==> B #= 1.
at_least(X, Who) :- least(Who, Least), X #>= Least.
least(ann, 7).

:- table wins/1, hops/2.
wins(Place) :- move(Place, Next), tnot(wins(Next)).
move(a, b).
move(b, a).
move(c, d).
hops(From, To) :- hops(From, Via), linked(Via, To).
hops(From, To) :- linked(From, To).
linked(From, To) :- between(1, 9, From), between(1, 9, To).

unrelated(X, Y) :- \+ grandparent(X, Y).
admits(Who) :- has_role(Who, owner).
admits(Who) :- has_role(Who, editor).
admits(Who) :- least(Who, Years), Years > 10.
has_role(Who, Role) :- role(Who, Role).
role(tom, owner).

leaf(X) :- \+ parent(X, _), parent(_, X).
bumped(Count) :- arg(1, Count, N), M is N + 1, nb_setarg(1, Count, M), M > 5.

:- dynamic tally/1.

% The goals of a proof, with those of its steps as Goal-Steps.
outline(Goal, Outline) :- why(Goal, proof(Steps)), maplist(step_outline, Steps, Outline).
step_outline(step(Goal, How, Steps), Outline) :-
    (   Steps \== [] -> maplist(step_outline, Steps, Inner), Outline = Goal-Inner
    ;   memberchk(How, [untrue, proved, table]) -> Outline =.. [How, Goal]
    ;   Outline = Goal
    ).

bump(N) :- N is N + 1.

detail(Goal, Detail) :- why_not(Goal, failed(_, _, Details)), memberchk(Detail, Details).

says(Goal, Part) :- with_output_to(string(Text), Goal), once(sub_string(Text, _, _, _, Part)).

case(proof, outline(grandparent(tom, _), O), true(O == [grandparent(tom, ann)-[parent(tom, bob), parent(bob, ann)]])).
case(place, why(parent(bob, pat), proof([step(_, clause(_:Line), [])])), true(Line == 7)).
case(second_answer, why(parent(bob, X), _, [answer(2)]), true(X == pat)).
case(cut, why_not((larger(2, 1, M), M == 1), failed(G, _, _)), true(G == (2 == 1))).
case(negation, outline(childless(ann), O), true(O = [childless(ann)-[\+ parent(ann, _)]])).
case(else, outline(sign(1, _), O), true(O == [sign(1, plus)-[untrue(1 < 0), plus = plus]])).
case(library_leaf, outline(append([a], [b], _), O), true(O == [append([a], [b], [a, b])])).
case(closure, outline(maplist(parent, [tom], _), O), true(O == [maplist(parent, [tom], [bob])-[parent(tom, bob)]])).
case(lambda, outline(maplist([X]>>parent(X, bob), [tom]), [_-O]), true(O == [parent(tom, bob)])).
case(setof, why(setof(C, P^parent(P, C), L), _), true(L == [ann, bob, pat])).
case(grammar, outline(phrase(greeting, [hello, world]), [G-_]), true(G == greeting([hello, world], []))).
case(left_recursion, outline(path(a, c), O), true(O == [path(a, c)-[path(a, b)-[edge(a, b)], edge(b, c)]])).
case(shared_answers, says(why(fib(3, _)), "% as above"), true).
case(summed_table, outline(cost(a, _), O), true(O == [table(cost(a, 3))])).
case(constraint, (why((X #> 3, X #< 5), proof([_, _]))), true(X == 4)).
case(folded, says((why(fib(9, _), P), print_explanation(P, [lines(5)])), " steps\n"), true).
case(no_output, why(write(a), _), output('')).
case(why_of_a_failure, why(fail, E), true(E = failed(fail, _, _))).
case(query_names, says((why(X #> 3, P), print_explanation(P, [variable_names(['Age' = X])])), "Age #> 3"), true).
case(shared_variables, why(findall(X, parent(tom, X), _)), output('findall(_A, parent(tom, _A), [bob])\n')).
case(double_negation, says(why(( \+ atom(a) -> fail ; true )), "atom(a)\n"), true).
case(large_arguments_give_way, says((numlist(1, 999, L), why(nth1(500, L, _))), ", ...], 500)\n"), true).
case(cyclic_argument, says((X = f(X), why(nonvar(X))), "nonvar(f(f(f("), true).

case(furthest,
     (why_not(small(7), failed(G, _:Line, D)), subset([source(_, Column), values(V), calls([call(C, _)])], D)),
     true(G-Line-Column-V-C == (14 + 1 < 10)-16-5-(15 < 10)-small(7))).
case(source_line, says(why_not(small(7)), "  |     Double + 1 < 10.\n  |     ^\n"), true).
case(step_before, detail(small(7), after(G)), true(G == (14 is 2 * 7))).
case(nearest, detail(grandparent(tom, sue), nearest([near(H, _, Differing)|_])),
     true(H-Differing == parent(bob, ann)-[2])).
case(nearest_text, says(why_not(parent(tom, ann)), "why.pl:5, argument 2 differs"), true).
case(negation_fails, detail(childless(tom), holds(G)), true(G == parent(tom, bob))).
case(condition_is_no_failure, why_not(sign(1, minus), failed(G, _, _)), true(G == (minus = plus))).
case(inside_maplist, detail(maplist(small, [1, 8, 2]), calls([call(G, _)])), true(G == small(8))).
case(inside_setof, why_not(setof(X, parent(X, zed), _), failed(G, _, _)), true(G = parent(_, zed))).
case(counterexample, detail(forall(member(N, [1, 9]), small(N)), calls([call(G, _)])), true(G == small(9))).
case(other_attempts, detail((between(1, 6, N), N > 9), others([call(G, _), _, _], Count)), true(G-Count == (5 > 9)-5)).
case(tabled_failure, why_not(path(a, d), failed(G, _, _)), true(G = edge(_, d))).
case(true_answer_has_a_true_proof, call_delays(why(sure, proof([step(_, _, [step(G, _, _)])])), C),
     true(G-C == edge(a, b)-true)).
case(left_recursion_is_no_failure, why_not(path(c, _), failed(G, _, _)), true(G = edge(c, _))).
case(delayed_goal, detail((freeze(X, X > 3), X = 1), constraints([G])), true(G = freeze(_, _))).
case(succeeds, why_not(parent(tom, X), E), true((var(X), E == succeeds(parent(tom, bob))))).
case(succeeds_text, says(why_not(parent(tom, _)), "It does not fail:\n  parent(tom, bob)\n"), true).
case(no_clauses, says((dynamic(empty/1), why_not(empty(1))), "Its predicate has no clauses."), true).
case(sum_as_argument, says(why_not(fib(2 - 1, 1)), "hint: 2-1 is a term, not a number"), true).
case(pair_as_argument, says(why_not(parent(2 - 1, _)), "hint:"), fail).
case(equals_for_is, says(why_not(3 = 1 + 2), "hint: = does not evaluate"), true).
case(assignment, says(why_not(bump(1)), "hint: a variable keeps its value"), true).
case(comparison_for_equals, says(why_not(_ == 1), "hint: == only compares"), true).

case(conflict, (why_not(model(_), conflict(Calls, _)), maplist(arg(1), Calls, Goals)),
     true(Goals =@= [[A, B, C] ins 1..2, apart(A, B), apart(B, C), apart(A, C)])).
case(conflict_by_propagation, (why_not((X #> 5, Y #> 0, X #< Y, X #< 3), conflict(Calls, _)), length(Calls, N)),
     true(N == 2)).
case(conflict_ends_at_labelling, (why_not((model([A|_]), A = 1), conflict(Calls, _)), length(Calls, N)), true(N == 4)).
case(no_conflict_after_labelling, why_not((member(N, [0, 2]), X in 1..N, label([X]), X > 5), failed(G, _, _)),
     true(G == (2 > 5))).

case(value_takes_part, (why_not(choice(_), conflict(Calls, _)), maplist(arg(1), Calls, Goals)),
     true(Goals =@= [(A #= 1 #==> B #= 1), A = 1, B = 2])).
case(value_given_first, (why_not((X = 2, Y #> X, Y #< 2), conflict(Calls, _)), length(Calls, N)), true(N == 3)).
case(value_that_the_program_needs,
     (why_not((N = 2, length(L, N), L ins 0..1, sum(L, #=, 3)), conflict(Calls, _)), maplist(arg(1), Calls, Goals)),
     true(Goals =@= [[A, B] ins 0..1, sum([A, B], #=, 3)])).
case(smallest_conflict,
     (why_not((Xs = [A, B, C, D, E],
     Xs ins 0..9, X #< Y, Y #< Z, Z #< 1, X #> 0, A #< B, B #< C, C #< D, D #< E, E #< 4),
              conflict(Calls, _)), length(Calls, N)),
     true(N == 4)).
case(numbers_behind_a_conflict, says(why_not((X in 0..5, at_least(X, ann))), "    least(ann, 7) "), true).

case(undefined_proof, (call_delays(why(wins(a), undefined([step(_, _, [_, step(G, R, [_])])])), _)),
     true(G-R == tnot(wins(b))-undefined)).
case(undefined_text, says(why_not(wins(a)), "wins(a)     % as above"), true).
case(undefined_leaves_no_delay, call_delays(why_not(wins(a), undefined(_)), C), true(C == true)).
case(true_after_undefined, why_not((member(X, [a, c]), wins(X)), succeeds((_, G))), true(G == wins(c))).
case(failed_tnot, detail(tnot(wins(c)), because([step(G, _, _)])), true(G == wins(c))).
case(short_derivation,
     outline(hops(1, 3), O), true(O == [hops(1, 3)-[linked(1, 3)-[between(1, 9, 1), between(1, 9, 3)]]])).

case(blocker, detail(unrelated(tom, ann), because([step(G, _, [step(H, _, _), _])])),
     true(G-H == grandparent(tom, ann)-parent(tom, bob))).
case(value_of_a_count, detail(aggregate_all(count, parent(bob, _), 3), gives(N)), true(N == 2)).
case(value_of_a_list, says(why_not(findall(C, parent(bob, C), [ann])), "It gives [ann, pat], not [ann]."), true).
case(solutions,
     detail(findall(C, parent(bob, C), []), solutions(S, N)), true(S-N == [parent(bob, ann), parent(bob, pat)]-2)).
case(value_of_a_table, detail(cost(a, 2), gives(N)), true(N == 3)).
case(no_value_of_a_relation, detail(between(1, 3, 5), gives(_)), fail).
case(origins, (detail((grandparent(tom, G), G == sue), given(Calls)), maplist(arg(1), Calls, Goals)),
     true(Goals == [grandparent(tom, ann), parent(bob, ann), parent(tom, bob)])).
case(origins_in_a_collection, (detail((aggregate_all(count, parent(bob, _), N), N > 2), given([_|Calls])),
                               maplist(arg(1), Calls, Goals)),
     true(Goals == [parent(bob, ann), parent(bob, pat)])).
case(every_rule,
     (why_not(admits(ann), failed(G, _, D)), memberchk(ways(Ways), D), maplist(arg(1), Ways, Gs), msort([G|Gs], All)),
     true(All == [7 > 10, role(ann, editor), role(ann, owner)])).
case(overcome_failures_do_not_count, (why_not((larger(1, 2, M), M > 5), failed(G, _, D)), \+ memberchk(ways(_), D)),
     true(G == (2 > 5))).
case(few_lines, (why_not(admits(ann), E), with_output_to(string(S), print_explanation(E, [lines(6)])),
                 split_string(S, "\n", "", Lines), length(Lines, N)),
     true(N =< 7)).

case(effects_happen_once,
     (why_not((assertz(tally(a)), tally(b)), _), findall(X, retract(tally(X)), Xs)), true(Xs == [a])).
case(other_effects_happen_once,
     (nb_setval(runs, 0), why_not((nb_getval(runs, N), M is N + 1, nb_setval(runs, M), M > 5), failed(G, _, _)),
      nb_getval(runs, Runs)),
     true(G-Runs == (1 > 5)-1)).
case(snapshot,
     (assertz(tally(a)), why_not((retract(tally(a)), assertz(tally(b)), tally(c)), failed(G, _, D),
     [effects(snapshot)]),
                memberchk(nearest([near(Near, _, _)]), D), findall(X, retract(tally(X)), Xs)),
     true(G-Near-Xs == tally(c)-tally(b)-[a])).
case(snapshot_refuses_other_effects, why_not((nb_setval(runs, 1), fail), E, [effects(snapshot)]),
     true(E = stopped(effect(nb_setval(runs, 1)), _))).
case(transaction_in_a_snapshot,
     (why_not((transaction(assertz(tally(a))), fail), failed(_, _, _), [effects(snapshot)]), \+ tally(_)), true).
case(transaction_is_no_way_round, (why(transaction(assertz(tally(a))), E, [effects(false)]), \+ tally(_)),
     true(E = stopped(effect(_), _))).
case(random_numbers, (set_random(seed(5)), X is random(1000), set_random(seed(5)),
                      why_not((Y is random(1000), Y > 1000), failed(G, _, _))),
     true(G == (X > 1000))).
case(streams_are_closed,
     (open('why.txt', write, Out), close(Out), aggregate_all(count, stream_property(_, input), Before),
                          why_not((see('why.txt'), read(a)), failed(G, _, _), [effects(snapshot)]),
                          aggregate_all(count, stream_property(_, input), After), seeing(In)),
     true(G-After-In == read(a)-Before-user)).
case(changed_term, (Term = count(0), why_not(bumped(Term), failed(G, _, _))), true(G-Term == (1 > 5)-count(1))).
case(changed_global, (nb_setval(runs, count(0)), why_not((nb_getval(runs, T), bumped(T)), _), nb_getval(runs, After)),
     true(After == count(1))).
case(constrained_goal, (X in 1..9, detail((X #> 0, parent(tom, sue)), remedies([add(Facts, _, _)|_]))),
     true(Facts == [parent(tom, sue)])).
case(swallowed_exception,
     detail(catch(atom_length(_, _), _, fail), after(throw(error(E, _)))), true(E == instantiation_error)).
case(negation_too_soon, says(why_not(leaf(_)), "hint: X has no value yet"), true).
case(negation_of_anything, says(why_not(childless(tom)), "hint:"), fail).
case(unification_against_dif, why_not((dif(X, Y), X = Y), failed(G, _, _)), true(G = (_ = _))).
case(bad_effects, why_not(fail, _, [effects(some)]), error(type_error(_, some))).
case(cyclic_goal, (X = f(X), says(why_not(parent(X, _)), "It fails at:\n  parent(f(f(")), true).

case(budget, why_not((repeat, fail), stopped(Limit, _), [inferences(3000)]), true(Limit == inferences(3000))).
case(budget_text, says((why(endless(0), E, [inferences(3000)]), print_explanation(E)), "Stopped early, after 3,000"),
     true).
case(time_budget,
     says((why_not(sleep(60), E, [time(0.01)]), print_explanation(E)), "Stopped early, after 0.01 seconds"), true).
case(goals_that_run_elsewhere,
     forall(member(G, [concurrent_maplist(atom, [a]), concurrent_forall(member(X, [a]), atom(X)),
     concurrent(1, [true], []),
                       (engine_create(x, true, E), engine_next(E, _))]),
            ( why(G, Proof), Proof \= stopped(_, _) )),
     true).
case(effects_are_refused, why(catch(assertz(changed), _, true), E, [effects(false)]),
     true((E == stopped(effect(assertz(changed)), none), \+ current_predicate(changed/0)))).
case(error, why(_ is foo + 1), error(type_error(evaluable, _))).
case(bad_options, why(true, _, lines), error(type_error(list, lines))).
case(bad_explanation, print_explanation(because), error(domain_error(explanation, because))).
