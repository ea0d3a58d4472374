% The dynamic database: the logical update view, indexes, and errors.

:- dynamic row/2, item/1.
fixed(1).
det(Goal) :- call_cleanup(Goal, Done = true), Done == true.
items(Values) :- retractall(item(_)), forall(member(V, Values), assertz(item(V))).
rows(N, Key, Value, I) :- retractall(row(_, _)), forall(between(1, N, I), (K is Key, assertz(row(K, Value)))).

% Random changes and look-ups, checked against a list.
churn(0, _) :- !.
churn(N, Model) :-
    random_member(Key, [_, a, b, 1, 2, 3, f(_), f(1), f(2), [x], "s", 1.0e100]),
    random_member(Action, [asserta, assertz, assertz, retract, look]),
    act(Action, row(Key, N), Model, Next),
    M is N - 1,
    churn(M, Next).

act(asserta, Row, Model, [Row|Model]) :- asserta(Row).
act(assertz, Row, Model, Next) :- assertz(Row), append(Model, [Row], Next).
act(retract, row(Key, _), Model, Next) :-
    ( retract(row(Key, N)) -> once(( member(row(K, First), Model), \+ K \= Key )), First == N,
     selectchk(row(_, N), Model, Next) ; Next = Model ).
act(look, row(Key, _), Model, Model) :- findall(N, row(Key, N), Found), findall(N, member(row(Key, N), Model), Found).

case(order, (items([2]), asserta(item(1)), assertz(item(3)), item(X)), all(X, [1, 2, 3])).
case(additions_are_unseen, (items([1, 2]), item(X), assertz(item(9)), asserta(item(0))), all(X, [1, 2])).
case(erased_clauses_are_still_seen, (items([1, 2, 3]), item(X), retractall(item(_))), all(X, [1, 2, 3])).
case(erased_clauses_are_gone_for_new_calls,
     (items([1, 2, 3]), once((item(_), retract(item(2)), findall(Y, item(Y), L)))), true(L == [1, 3])).
case(retract_backtracks, (items([1, 2, 3]), retract(item(X))), all(X, [1, 2, 3])).
case(rule_erases_itself, (assertz((self(X) :- retractall(self(_)), garbage_collect, X = done)), self(Y)),
     true(Y == done)).
case(cut_in_a_rule, (assertz((cuts(X) :- member(X, [1, 2]), !)), assertz(cuts(3)), cuts(Y)), all(Y, [1])).
case(variable_goal_is_wrapped, (assertz((runs(G) :- G)), clause(runs(x), Body)), true(Body == call(x))).
case(attributes_are_dropped, (dif(X, a), items([X]), item(a)), true).
case(cycles_are_refused, (X = f(X), assertz(item(X))), error(representation_error(acyclic_term))).
case(first_argument_index, (rows(200, I, v, I), det(row(7, V))), true(V == v)).
case(second_argument_index, (rows(200, I mod 3, I, I), det(row(K, 8))), true(K == 2)).
case(deep_index, (rows(200, I, at(I, 0), I), det(row(K, at(8, 0)))), true(K == 8)).
case(partly_bound_structure, (rows(200, I, at(I, 0), I), row(K, at(8, _))), all(K, [8])).
case(agrees_with_a_list, (set_random(seed(1)), retractall(row(_, _)), once(churn(600, []))), true).
case(agrees_during_a_scan,
     (retractall(row(_, _)), assertz(row(z, 0)), assertz(row(z, 0)),
      once((row(z, _), retractall(row(_, _)), churn(400, [])))), true).
case(references, (items([]), assertz(item(1), R), clause(H, true, R), erase(R), \+ item(_)), true(H == item(1))).
case(erased_twice, (assertz(item(1), R), erase(R), erase(R)), fail).
case(static_assert, assertz(fixed(2)), error(permission_error(modify, static_procedure, fixed/1))).
case(static_retract, retract(fixed(_)), error(permission_error(modify, static_procedure, fixed/1))).
case(iso_builtin, assertz(sub_atom(_, _, _, _, _)), error(permission_error(modify, static_procedure, sub_atom/5))).
case(bad_body, assertz((bad :- 1)), error(type_error(callable, 1))).
case(builtin_is_private, clause(atom_length(_, _), _),
     error(permission_error(access, private_procedure, atom_length/2))).
case(override_reaches_compiled_code,
     (assertz(other:(uses(X) :- is_list(X))), other:uses([]), assertz(other:is_list(mine)), other:uses(Y)),
     all(Y, [mine])).
case(abolish_undeclares, (dynamic(brief/1), assertz(brief(1)), abolish(brief/1), brief(_)),
     error(existence_error(procedure, brief/1))).

% Calls see the clauses that there were when they began, and only those are kept for them.
:- dynamic open_call/1, many/2.
used(Bytes) :- garbage_collect_atoms, statistics(memory_used, Bytes).
churn :- forall(between(1, 3000, N), (asserta(open_call(f(N, N, N))), once(retract(open_call(f(_, _, _)))))).
case(open_call_keeps_what_it_sees,
     (forall(between(1, 3, N), assertz(open_call(N))), open_call(X), retractall(open_call(_)), assertz(open_call(later))),
     all(X, [1, 2, 3])).
case(open_call_keeps_no_more,
     (assertz(open_call(last)), once((open_call(_), used(A), churn, used(B)))), true(B - A < 30000)).
case(waiting_call_keeps_no_more,
     ( engine_create(X, open_call(X), E), engine_next(E, later), retractall(open_call(_)), used(A), churn, used(B),
       engine_next(E, Next) ),
     true((Next == last, B - A < 30000))).
case(constant_key_among_open_clauses,
     ( forall(between(1, 40, N), assertz(many(N, N))), many(7, _), asserta(many(_, any)), assertz(many(f(7), no)),
       assertz(many(7, again)), member(K, [7, f(_), 7.0]), many(K, V) ),
     all(V, [any, 7, again, any, no, any])).
case(body_is_plain, (assertz((plain :- (a, user:b), c)), clause(plain, B)), true(B == (a, b, c))).
