% Ground calls, and negation in loops. tests/random_tables_test.cpp checks the model itself on random programs.
% Needs: TABLING

truth(Goal, Truth) :-
    ( call_delays(Goal, Condition) -> ( Condition == true -> Truth = true ; Truth = undefined ) ; Truth = false ).

:- dynamic event/1.
events(Events) :- findall(Event, retract(event(Event)), Events).

:- table reach/1, tidy/0, ping/0, pong/0, open_search/1, left_open/0, rest/1.
reach(10).
reach(N) :- M is N + 1, reach(M).
tidy :- setup_call_cleanup(true, member(_, [1, 2]), assertz(event(cleaned))).
tidy :- assertz(event(second_clause)).
ping :- pong.
ping.
ping :- throw(too_far).
pong :- ping.
open_search(X) :- member(X, [1, 2]), assertz(event(X)).
left_open :- rest(X), X > 1.
rest(1).
rest(X) :- rest(Y), Y < 4, X is Y + 1.
rest(9) :- left_open.

case(endless_search_stops_at_its_proof, reach(0), true).
case(proof_cuts_the_other_choices, (abolish_all_tables, tidy, events(E)), true(E == [cleaned])).
case(proof_in_a_loop, (abolish_all_tables, ping, pong), true).
case(open_call_takes_every_answer, (abolish_all_tables, open_search(_) -> events(E)), true(E == [1, 2])).
case(proof_leaves_its_loop_whole, (abolish_all_tables, left_open, findall(X, rest(X), L), msort(L, S)),
     true(S == [1, 2, 3, 4, 9])).

:- table paradox/0, follows/0, denies/0, either/0, unfounded/0, above/0, dead_end/0, maybe/1, loops/0, peeks/0, naive/0.
paradox :- tnot(paradox).
follows :- paradox.
denies :- tnot(paradox).
either :- paradox.
either.
unfounded :- tnot(above), unfounded.
above :- tnot(unfounded).
dead_end :- tnot(dead_end), follows, tnot(above), fail.
maybe(1).
maybe(2) :- undefined.
maybe(f(_)) :- paradox.
loops :- loops, note(seen), fail.
note(Event) :- assertz(event(Event)).
peeks :- call_delays(tnot(peeks), _).
naive :- \+ naive.

plain(X) :- not_exists(plain(X)).
nim(N) :- between(1, 3, K), M is N - K, M >= 0, not_exists(nim(M)).
:- table cheapest(min), doubtful(min).
cheapest(X) :- member(X, [2, 1]).
doubtful(1) :- paradox.

case(negation_of_itself, truth(paradox, T), true(T == undefined)).
case(doubt_spreads, maplist(truth, [follows, denies, either], T), true(T == [undefined, undefined, true])).
case(unfounded_set_is_false, maplist(truth, [above, unfounded], T), true(T == [true, false])).
case(dead_end, truth(dead_end, T), true(T == false)).
case(conditions, (findall(X-C, call_delays(maybe(X), C), L), msort(L, S)),
     true(S =@= [1-true, 2-maybe(2), f(V)-maybe(f(V))])).
case(condition_is_a_conjunction, call_delays((paradox, true, tnot(follows), undefined), C),
     true(C == (paradox, tnot(follows), undefined))).
case(backtracking_forgets_a_doubt, call_delays(( paradox, fail ; true ), C), true(C == true)).
case(catch_forgets_a_doubt, call_delays(catch((paradox, throw(x)), x, true), C), true(C == true)).
case(callers_doubt_stays_out_of_a_table, (abolish_all_tables, call_delays((undefined, reach(9)), _), truth(reach(9), T)),
     true(T == true)).
case(call_delays_is_true, call_delays(call_delays(paradox, _), C), true(C == true)).
case(negation_of_undefined, truth(tnot(undefined), T), true(T == undefined)).
case(open_negation, maplist(truth, [tnot(maybe(_)), tnot(maybe(f(_))), tnot(maybe(g(_)))], T),
     true(T == [false, undefined, true])).
case(negation_of_a_mode, maplist(truth, [tnot(cheapest(1)), tnot(cheapest(2))], T), true(T == [false, true])).
case(not_exists_in_a_plain_loop, truth(plain(1), T), true(T == undefined)).
case(not_exists_sees_new_facts, (not_exists(event(new)), assertz(event(new)), truth(not_exists(event(new)), T), events(_)),
     true(T == false)).
case(not_exists_is_memoised_within_a_search, call_with_inference_limit(\+ nim(40), 20000, R), true(R == !)).
case(not_exists_binds_nothing, not_exists(member(X, [])), true(var(X))).
case(unbound_negation, tnot(_), error(instantiation_error)).
case(negation_of_a_number, not_exists(1), error(type_error(callable, 1))).
case(failure_driven_loop_over_itself, loops, error(permission_error(use, incomplete_table, loops/0))).
case(plain_negation_of_itself, naive, error(permission_error(use, incomplete_table, naive/0))).
case(delays_of_itself, peeks, error(permission_error(use, incomplete_table, _))).
case(mode_on_a_doubt, doubtful(_), error(permission_error(aggregate, undefined_answer, doubtful/1))).
case(engine_has_its_own_doubts,
     ( engine_create(C, call_delays(true, C), E), call_delays((undefined, engine_next(E, Inner)), Outer) ),
     true(Inner-Outer == true-undefined)).

:- table twice/1.
twice(X) :- member(X, [1, 1]).

case(untable, (findall(X, twice(X), A), untable(twice/1), findall(X, twice(X), B), table(twice/1)),
     true(A-B == [1]-[1, 1])).
case(untable_by_modes, (untable(cheapest(min)), findall(X, cheapest(X), L), table(cheapest(min))), true(L == [2, 1])).
case(untable_of_a_plain_predicate, untable(plain/1), true).
case(untable_unbound, untable(_), error(instantiation_error)).
