% The flag occurs_check, wherever terms are unified.

checking(Mode, Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, Mode), once(Goal), set_prolog_flag(occurs_check, false)).

:- dynamic stored/2.
:- table tabled/2.

same(X, X).
boxed(X, box(X)).
listed(X, [a, X|_]).
after(X, Y) :- atom(a), Y = box(X).
either(X, Y, Answer) :- ( X = box(Y) -> Answer = yes ; Answer = no ).
differs(X, Y) :- X \= box(Y).
stored(X, box(X)).
tabled(X, box(X)).

% Each of these would make X a cyclic term.
knot(X, X = box(X)).
knot(X, f(X, Y) = f(box(Y), X)).
knot(X, same(X, box(X))).
knot(X, boxed(X, X)).
knot(X, listed(X, X)).
knot(X, after(X, X)).
knot(X, stored(X, X)).
knot(X, clause(stored(X, X), true)).
knot(X, arg(1, f(box(X)), X)).
knot(X, X =.. [box, X]).
knot(X, member(X, [box(X)])).
knot(X, memberchk(X, [box(X)])).
knot(X, append([a], X, X)).
knot(X, msort([box(X)], [X])).
knot(X, findall(Y-box(Y), true, [X-X])).
knot(X, ( freeze(X, true), X = box(X) )).
knot(X, ( freeze(Y, X = box(X)), Y = 1 )).

case(off_makes_cycles, ( knot(X, Goal), \+ ( Goal, cyclic_term(X) ) ), fail).
case(true_fails, ( knot(_, Goal), checking(true, Goal) ), fail).
case(error_raises,
     ( knot(_, Goal), \+ catch(( checking(error, Goal), fail ), error(occurs_check(_, _), _), true) ), fail).
case(off_again, ( checking(true, true), boxed(X, X) ), true(cyclic_term(X))).
case(finite_terms, checking(true, ( boxed(f(Y), Z), listed(Z, L) )), true(L-Y =@= [a, box(f(Y))|_]-Y)).
case(condition, checking(true, either(X, X, Answer)), true(Answer == no)).
case(not_unifiable, checking(true, differs(X, X)), true).
case(old_cycles_end, ( X = f(X), Y = f(f(Y)), checking(true, X = Y) ), true).
case(set_within_a_clause,
     ( assertz(( flip(X) :- set_prolog_flag(occurs_check, true), X = box(X) )), checking(false, flip(_)) ), fail).
case(inside_an_engine, checking(true, ( engine_create(X, boxed(X, X), E), engine_next(E, _) )), fail).
case(tabled, checking(true, tabled(X, X)), fail).
case(bad_value, set_prolog_flag(occurs_check, maybe), error(domain_error(_, _))).
case(dif_only_asks, checking(error, ( dif(X, Y), X = f(Y) )), true).
