% The rules' own engines, alone and with other features.

answers(Engine, List) :- ( engine_next(Engine, X) -> List = [X|Rest], answers(Engine, Rest) ; List = [] ).
answers(Template, Goal, List) :- engine_create(Template, Goal, Engine), answers(Engine, List), engine_destroy(Engine).
summing(Sum) :- engine_fetch(X), New is Sum + X, engine_yield(New), summing(New).
nested(0, 0) :- !.
nested(N, Depth) :- M is N - 1, answers(Inner, nested(M, Inner), [Below]), Depth is Below + 1.
count_engines(Count) :- aggregate_all(count, current_engine(_), Count).
loop :- loop.

:- dynamic noted/1.
:- if(has_part(tabling)).
:- table upto/1.
:- endif.
upto(0).
upto(N) :- upto(M), M < 3, engine_yield(from(M)), N is M + 1.

case(answers, answers(X, member(X, [b, a]), L), true(L == [b, a])).
case(copies, answers(X-X, true, [A-B]), true((A == B, A \== X))).
case(keeps_constraints, (answers(X, dif(X, a), [Y]), Y = a), fail).
case(reply_wakes_goals, (engine_create(a, true, E), freeze(X, write(woken)), engine_next(E, X)), output(woken)).
case(no_more, (engine_create(x, fail, E), \+ engine_next(E, _), is_engine(E), engine_next(E, _)),
     error(existence_error(engine, _))).
case(not_an_engine, engine_next(f(x), _), error(type_error(engine, f(x)))).
case(bound_handle, engine_create(x, true, 1), error(uninstantiation_error(1))).
case(alias,
     (engine_create(x, true, E, [alias(named)]), engine_next(named, X), engine_destroy(E)), true(E-X == named-x)).
case(alias_taken, setup_call_cleanup(engine_create(x, true, one), engine_create(x, true, one), engine_destroy(one)),
     error(permission_error(create, engine, one))).
case(throws, answers(_, throw(ball), _), throws(ball)).
case(reified, (engine_create(X, ( X = 1 ; throw(b) ), E), engine_next_reified(E, A), engine_next_reified(E, B)),
     true(A-B == the(1)-exception(b))).
case(posts, (engine_create(_, summing(0), E), maplist(engine_post(E), [1, 2, 3], L)), true(L == [1, 3, 6])).
case(self, (engine_create(S, engine_self(S), E), engine_next(E, Self), \+ engine_self(_)), true(Self == E)).
case(asks_itself, answers(_, (engine_self(S), engine_next(S, _)), _), error(permission_error(resume, engine, _))).
case(destroys_itself, answers(_, (engine_self(S), engine_destroy(S)), _), error(permission_error(destroy, engine, _))).
case(yield_outside, engine_yield(a), error(permission_error(yield, _, _))).
case(fetch_outside, engine_fetch(_), error(existence_error(term, delivery, main))).
case(deep, nested(200, Depth), true(Depth == 200)).
case(own_globals, (nb_setval(g, outer), answers(V, (\+ nb_current(g, _), nb_setval(g, inner), nb_getval(g, V)), L),
                   nb_getval(g, After)),
     true(L-After == [inner]-outer)).
case(own_output, (engine_create(A, with_output_to(atom(A), (write(in), engine_yield(x), write(side))), E),
                  engine_next(E, x), write(out), engine_next(E, inside)),
     output(out)).
:- if(has_part(tabling)).
case(yield_in_table, answers(N, aggregate_all(count, upto(_), N), L), true(L == [from(0), from(1), from(2), 4])).
:- endif.
case(shift_stays_inside, reset(answers(_, shift(a), _), a, _), error(existence_error(_, a))).
case(callers_limit, call_with_inference_limit(answers(_, catch(loop, _, loop), _), 1000, R),
     true(R == inference_limit_exceeded)).
case(own_limit_waits,
     ( engine_create(R, call_with_inference_limit((engine_yield(x), true), 100, R), E), engine_next(E, x),
       numlist(1, 1000, _), engine_next(E, Result) ),
     true(Result == !)).
case(handlers_run_at_destroy,
     ( engine_create(x, (call_cleanup(repeat, write(a)), call_cleanup(repeat, throw(b)), call_cleanup(repeat, write(c))), E),
       engine_next(E, x), engine_destroy(E) ),
     output(ca)).
case(unreachable_ones_go,
     ( garbage_collect_atoms, count_engines(Before),
       forall(between(1, 50, _), (engine_create(x, repeat, E), engine_next(E, x))),
       garbage_collect_atoms, count_engines(After) ),
     true(After =< Before)).
case(unreachable_ones_clean_up,
     ( \+ \+ (engine_create(x, call_cleanup(repeat, assertz(noted(closed))), E), engine_next(E, x)),
       garbage_collect_atoms, answers(_, fail, _), noted(What) ),
     true(What == closed)).
case(lazy, (lazy_findall(X, (between(1, inf, X), write(X)), L), L = [_, _|_]), output('12')).
case(lazy_chunks, (lazy_findall(2, X, (between(1, 5, X), write(X)), L), L = [_, _, _|_]), output('1234')).
case(lazy_to_the_end, (lazy_findall(X, member(X, [a, b]), L), lazy_list_materialize(L)), true(L == [a, b])).
