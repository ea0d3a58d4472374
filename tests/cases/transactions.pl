% transaction/1 and snapshot/1, alone and with other features.

:- dynamic item/1, pair/2, rule/1, count/1.
:- dynamic link/2 as incremental.
:- if(has_part(tabling)).
:- table linked/2 as incremental.
:- endif.
linked(X, Y) :- link(X, Y).
linked(X, Z) :- linked(X, Y), link(Y, Z).

stock(Items) :- retractall(item(_)), forall(member(X, Items), assertz(item(X))).
items(Items) :- findall(X, item(X), Items).
pairs(N) :- retractall(pair(_, _)), forall(between(1, N, I), ( K is I mod 10, assertz(pair(K, I)) )).
reach(Sorted) :- findall(Y, linked(a, Y), Found), msort(Found, Sorted).
nested(0) :- !.
nested(N) :- transaction(( assertz(item(N)), M is N - 1, nested(M) )).
drain :- ( retract(pair(k, _)) -> ignore(snapshot(retract(pair(k, _)))), drain ; true ).
pairs_left(Count) :- snapshot(( drain, aggregate_all(count, pair(_, _), Count) )).
bump :- retract(count(N)), M is N + 1, assertz(count(M)).

case(commits, (stock([a, b]), transaction((retract(item(a)), asserta(item(c)))), items(L)), true(L == [c, b])).
case(failure, (stock([a]), \+ transaction((retractall(item(_)), assertz(item(b)), fail)), items(L)), true(L == [a])).
case(exception, (stock([a]), catch(transaction((retract(item(a)), throw(x))), x, true), items(L)), true(L == [a])).
case(unbound, transaction(_), error(instantiation_error)).
case(leaves_no_choice, call_cleanup(snapshot(transaction(member(X, [1, 2]))), Det = true), true(X-Det == 1-true)).
case(order_comes_back, (stock([a, b, c]), snapshot((retract(item(a)), items(_), asserta(item(z)))), asserta(item(y)), items(L)),
     true(L == [y, a, b, c])).
case(inner_rolls_back, (stock([a]), transaction((assertz(item(b)), snapshot(retractall(item(_))), assertz(item(c)))), items(L)),
     true(L == [a, b, c])).
case(outer_takes_back_inner, (stock([a]), snapshot((assertz(item(b)), transaction(retractall(item(_))))), items(L)),
     true(L == [a])).
case(deep, (stock([]), snapshot((nested(300), aggregate_all(count, item(_), N))), items(L)), true(N-L == 300-[])).
case(index_made_inside, (pairs(100), snapshot((retractall(pair(_, _)), assertz(pair(3, x)), pair(3, x), pair(_, x))),
                         findall(I, pair(3, I), L), pair(K, 13)),
     true(L-K == [3, 13, 23, 33, 43, 53, 63, 73, 83, 93]-3)).
case(drained_key_comes_back,
     (retractall(pair(_, _)), forall(between(1, 6000, I), assertz(pair(k, I))), pairs_left(Inside), once(pair(k, First))),
     true(Inside-First == 0-1)).
case(rule_comes_back, (assertz((rule(X) :- X = 1)), rule(_), snapshot((retractall(rule(_)), garbage_collect_atoms)), rule(Y)),
     true(Y == 1)).
case(reference_comes_back, (assertz(item(r), R), snapshot((erase(R), \+ clause(_, _, R))), clause(H, true, R)),
     true(H == item(r))).
case(reference_goes, (snapshot(assertz(item(r), R)), clause_property(R, erased)), true).
case(atoms_are_kept, (stock([]), \+ \+ (atom_concat(only, here, A), assertz(item(A))),
                      snapshot((retractall(item(_)), garbage_collect_atoms)), item(X), atom_length(X, N)), true(N == 8)).
case(abolish_keeps_the_declaration, (stock([a]), snapshot((abolish(item/1), \+ item(_))), items(L)), true(L == [a])).
case(new_predicate_stays_empty, (snapshot(assertz(brand_new(1))), brand_new(_)), fail).
case(replacing_takes_no_memory,
     (assertz(count(0)), snapshot((bump, statistics(memory_used, A), forall(between(1, 20000, _), bump),
                                   statistics(memory_used, B))), count(N)),
     true((N == 0, B < A + 200000))).
case(library_stays, (snapshot(list_to_heap([1-a], H)), heap_size(H, N)), true(N == 1)).
case(records_and_flags_stay, (snapshot((recordz(k, v), flag(f, _, 7))), recorded(k, V), flag(f, N, N)), true(V-N == v-7)).
case(cleanup_is_inside, (stock([]), snapshot(call_cleanup(member(_, [1, 2]), assertz(item(c)))), items(L)), true(L == [])).
case(limit, (stock([a]), call_with_inference_limit(transaction((retract(item(a)), repeat, fail)), 5000, _), items(L)),
     true(L == [a])).
:- if(has_part(tabling)).
case(tables_follow, (assertz(link(a, b)), reach(A), snapshot((assertz(link(b, c)), reach(B))), reach(C)),
     true([A, B, C] == [[b], [b, c], [b]])).
:- endif.
case(engine_works_inside, (stock([]), engine_create(x, assertz(item(e)), E), snapshot((engine_next(E, _), item(e))), items(L)),
     true(L == [])).
case(engine_yields_from_its_own,
     (stock([a]), engine_create(L, transaction((retract(item(a)), assertz(item(b)), engine_yield(x), items(L))), E),
      engine_next(E, x), items(Before), engine_next(E, Inside), items(After)),
     true([Before, Inside, After] == [[a], [b], [b]])).
case(engine_is_destroyed_inside,
     (stock([a]), engine_create(x, transaction((retract(item(a)), engine_yield(x))), E), engine_next(E, _),
      engine_destroy(E), items(L)),
     true(L == [a])).
case(conflict, (stock([a]), engine_create(x, transaction((retract(item(a)), engine_yield(x))), E), engine_next(E, _),
                retract(item(a)), engine_next(E, _)),
     error(permission_error(commit, transaction, item/1))).
case(shift_and_go_on, (stock([]), reset(transaction((assertz(item(a)), shift(s))), s, K), call(K), items(L)), true(L == [a])).
case(shift_and_cut, (stock([]), once(reset(transaction((assertz(item(a)), shift(s))), s, K)), items([]), call(K)),
     error(permission_error(commit, transaction, interrupted))).
case(sparse_predicate_keeps_order_and_references,
     (pairs(3000), clause(pair(_, 2500), true, R), forall((pair(K, I), I mod 500 =\= 0), retract(pair(K, I))),
      findall(I, pair(0, I), L), clause(H, true, R)),
     true(L-H == [500, 1000, 1500, 2000, 2500, 3000]-pair(0, 2500))).
