% What must survive a collection, and what must not.

garbage(0) :- !.
garbage(N) :- length(_, 500), M is N - 1, garbage(M).
sweep :- forall(between(1, 30, I), format(atom(_), "~*c~d", [200000, 0'x, I])), garbage_collect.
heap(Bytes) :- garbage_collect, statistics(globalused, Bytes).
count(0, _) :- !.
count(N, Counter) :- setarg(1, Counter, at(N)), M is N - 1, count(M, Counter).
doubled(0, T, T) :- !.
doubled(N, T, R) :- M is N - 1, doubled(M, f(T, T), R).
drop_list(Bytes) :- numlist(1, 5000, List), length(List, _), heap(Bytes).

case(boxes,
     (X is 2^200, Y is 1.0e300, string_concat("a", "é", Z), garbage_collect), true((X =:= 2^200, Y-Z == 1.0e300-"aé"))).
case(sharing, (T = f(X, X), garbage_collect, X = 1), true(T == f(1, 1))).
case(cycles, (X = f(X, a), garbage_collect, X = f(f(_, A), _)), true(A == a)).
case(old_cell_points_to_new, (T = f(X), garbage_collect, numlist(1, 3, X), garbage(2000)), true(T == f([1, 2, 3]))).
case(bindings_are_undone, (T = f(X), member(X, [g(1), g(2)]), garbage_collect), all(T, [f(g(1)), f(g(2))])).
case(old_values_come_back,
     (T = f(g(1)), ( setarg(1, T, a), setarg(1, T, b), garbage_collect, fail ; true )), true(T == f(g(1)))).
case(permanent_change,
     (T = f(0), garbage_collect, ( nb_setarg(1, T, g("s")), garbage(2000), fail ; true )), true(T == f(g("s")))).
case(global_is_unbound_again,
     (nb_setval(open, f(_)), ( nb_getval(open, f(1)), garbage_collect, fail ; nb_getval(open, X) )), all(X, [f(_)])).
case(attributes, (freeze(X, Y = woken), garbage_collect, X = 1), true(Y == woken)).
case(cleanup_handler,
     once((atom_concat(a, b, X), call_cleanup(member(_, [1, 2]), write(f(X))), garbage_collect)), output('f(ab)')).
case(dead_variables_are_not_roots, (heap(Before), drop_list(After)), true(After - Before < 20000)).
case(trail_stays_short, (C = c(0), once((member(_, [1, 2]), count(5000, C), garbage_collect, statistics(trailused, Bytes)))), true(Bytes < 10000)).
case(shared_copy_stays_small, (doubled(80, _, T), copy_term(T, C), term_variables(C, Vs)), true(Vs = [_])).
case(atoms_are_collected, (statistics(atoms, Before), forall(between(1, 3000, I), atom_concat(tmp, I, _)), sweep, statistics(atoms, After)), true(After - Before < 1000)).
case(atoms_in_use_are_kept,
     ( atom_concat(on_, heap, A), \+ \+ (atom_concat(in_, clause, B), assertz(kept(B))),
       findall(C, ( atom_concat(in_, bag, C) ; sweep, fail ), [D]), kept(E), atomic_list_concat([A, D, E], All) ),
     true(All == on_heapin_bagin_clause)).

chained(0, end) :- !.
chained(N, link(Rest)) :- M is N - 1, chained(M, Rest).
unlink(end).
unlink(Link) :- Link = link(Rest), setarg(1, Link, gone), unlink(Rest).
hide_and_collect(Chain) :- Holder = holder(Dead), chained(40, Dead), ( unlink(Chain), drop(Holder), garbage_collect, fail ; true ).
drop(holder(Dead)) :- unlink(Dead).

% Each link is reached only through the old value of the one before it, and so are those of a chain that is dead.
case(old_values_that_hide_each_other,
     (chained(40, Chain), hide_and_collect(Chain), chained(40, Same)), true(Chain == Same)).
