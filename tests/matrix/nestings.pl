% Contexts and hazards, for the matrix of tests and for the execution fuzzer. Nearly every crash that has been found
% joined two features that each worked alone.
%
% The host defines via_host/1, which runs a goal as a query of its own.

:- dynamic open_scope/0, doomed/0, generated/0, finished/1.
:- dynamic (fact/1, primed/1) as incremental.
:- if(predicate_property(tnot(_), defined)).
:- table in_table/1, (outer/2, inner/2) as incremental.
:- endif.

% context(?Name, +Goal, -Nested): Nested calls Goal once, in some machinery.
context(cleanup_at_cut, G, once(setup_call_cleanup(true, member(_, [1, 2]), G))).
context(cleanup_at_throw, G, catch(setup_call_cleanup(true, throw(outer), G), outer, true)).
context(cleanup_at_destroy, G, in_engine(setup_call_cleanup(true, member(_, [1, 2]), G))).
context(under_cleanup, G, setup_call_cleanup(assertz(open_scope), once(G), once(retract(open_scope)))).
context(woken, G, ( freeze(X, G), X = 1 )).
context(tabled, G, in_table(G)).
context(verifying, G, ( flag(keys, Key, Key + 1), outer(Key, G), assertz(primed(Key)), outer(Key, G) )).
context(reset_dropped, G, once(reset(G, ball, _))).
context(reset_resumed, G, once(( reset(G, ball, Rest), ( Rest == 0 -> true ; call(Rest) ) ))).
context(findall, G, findall(X, ( member(X, [1]), G ), [_|_])).
context(redirected, G, with_output_to(string(_), G)).
context(scanning, G, once(( fact(_), G ))).
context(transaction, G, transaction(( snapshot(retract(fact(1))), G ))).
context(engine, G, in_engine(G)).
context(host, G, via_host(G)).

in_table(G) :- call(G).
outer(Key, G) :- inner(Key, G).
inner(Key, G) :- ( primed(Key), \+ finished(Key) -> call(G), assertz(finished(Key)) ; true ).
in_engine(G) :- setup_call_cleanup(engine_create(done, G, E), engine_next(E, _), engine_destroy(E)).

fact(1).
fact(2).

% hazard(?Name, -Goal, -Outcome): Outcome is what Goal does alone.
hazard(allocate, grow([]), memory).
hazard(recurse, descend(0), memory).
hazard(loop, loop, budget).
hazard(throw, throw(oops), error).
hazard(shift, shift(ball), shift).
hazard(cut, call(( setup_call_cleanup(true, member(_, [1, 2]), true), findall(X, fact(X), _), fact(_), ! )), true).
hazard(retract, ( assertz((doomed :- retractall(doomed), garbage_collect_atoms, spin(10))), doomed ), true).
hazard(collect, ( numlist(1, 300, L), atom_concat(fresh, 1, A), garbage_collect_atoms, sum_list(L, 45150), A == fresh1 ),
       true).
hazard(abolish, abolish_all_tables, true).
hazard(finite, setup_call_cleanup(set_prolog_flag(occurs_check, true), ( spin(5000), \+ X = f(X) ),
                                  set_prolog_flag(occurs_check, false)),
       true).
hazard(refuse, atom_length(_, _), error).
hazard(halt, halt, halt).

grow(Kept) :- length(More, 2000), grow([More|Kept]), nonvar(Kept).
descend(N) :- length(Wide, 400), M is N + 1, maplist(=(M), [A, B, C, D]), descend(M), spin(A-B-C-D-Wide).
loop :- loop.
spin(N) :- ( N =:= 0 -> true ; M is N - 1, spin(M) ).

% The matrix

% nesting(+Contexts, +Hazard, -Goal, -Outcome): Contexts are given innermost first. The last may be `cleanup_at_close`,
% which leaves its handler for the host to run. The spins give a query that runs in slices time to pause.
nesting(Contexts, Hazard, Goal, Outcome) :-
    hazard(Hazard, Inner, Alone),
    foldl(nest, Contexts, ( set_flag(reached, 1), spin(5000), Inner, spin(5000) ), Goal),
    ( Alone == shift -> shifted(Contexts, First) ; First = Alone ),
    foldl(passes, Contexts, First, Last),
    ( Last = host(Outcome) -> true ; Outcome = Last ).

nest(cleanup_at_close, G, setup_call_cleanup(true, member(_, [1, 2]), G)) :- !.
nest(Context, G, Nested) :- context(Context, G, Nested).

% A shift finds only a reset in its own fiber, and cannot leave the handler of an exception.
shifted([], error).
shifted([Context|Outer], Outcome) :-
    (   memberchk(Context, [reset_dropped, reset_resumed, cleanup_at_throw]) -> Outcome = true
    ;   memberchk(Context, [engine, host, cleanup_at_destroy, cleanup_at_close]) -> Outcome = error
    ;   shifted(Outer, Outcome)
    ).

% Some handlers' errors are dropped. A host's own query that halts or runs out of memory throws in C++, and that is not.
passes(Context, Inner, Outer) :-
    (   memberchk(Context, [cleanup_at_throw, cleanup_at_destroy, cleanup_at_close]), memberchk(Inner, [error, memory])
    ->  Outer = true
    ;   Context == cleanup_at_close, Inner == halt -> Outer = true
    ;   Context == host, memberchk(Inner, [memory, halt]) -> Outer = host(Inner)
    ;   Outer = Inner
    ).

% Nothing is left over, and the engine works.
is_tidy :-
    \+ open_scope,
    \+ current_engine(_),
    aggregate_all(count, stream_property(_, mode(_)), 3),
    current_output(Out), stream_property(Out, alias(user_output)),
    findall(X, in_table(fact(X)), Found), msort(Found, [1, 2]).

reached :- get_flag(reached, 1).       % a flag, which no transaction takes back

start_afresh :-
    set_flag(reached, 0), retractall(doomed), retractall(primed(_)), retractall(finished(_)), abolish_all_tables.

% The fuzzer

% goal(+Depth, -Goal)//: any bytes spell a goal. When they run out, the goals are `true`.
goal(Depth, Goal) --> ( { Depth < 8 }, [Byte] -> { Below is Depth + 1 }, spelled(Byte, Below, Goal) ; { Goal = true } ).

spelled(Byte, Depth, Goal) -->
    { Choice is Byte >> 2 },
    (   { Byte /\ 3 =:= 0 } -> { pick(Choice, G, step(G), Goal) }
    ;   { Byte /\ 3 =:= 1 }
    ->  { pick(Choice, G-N, ( context(_, G, N) ; wrapper(G, N) ), Inner-Goal) }, goal(Depth, Inner)
    ;   { pick(Choice, t(A, B, J), joint(A, B, J), t(First, Second, Goal)) }, goal(Depth, First), goal(Depth, Second)
    ).

pick(Choice, Template, Goal, Picked) :-
    findall(Template, Goal, Options),
    length(Options, Count),
    Place is Choice mod Count,
    nth0(Place, Options, Picked).

step(G) :- hazard(_, G, _).
step(G) :-
    member(G, [fail, !, member(_, [1, 2, 3]), fact(_), write(x), spin(600), engine_yield(_), engine_next(shared, _),
               engine_destroy(shared), assertz(fact(3)), retract(fact(_)), retractall(generated), b_setval(v, f(_)),
               nb_setval(v, f([1])), ( nb_getval(v, T), nb_setarg(1, T, g(_)) ), ( nb_getval(rest, K), call(K) ),
               in_table(in_table(_)), garbage_collect, generated, undefined, tnot(in_table(generated)),
               outer(0, generated), assertz(primed(0)), set_prolog_flag(table_space, 600)]).

wrapper(G, Nested) :-
    member(Nested, [\+ G, call(G), catch(G, _, true), setup_call_cleanup(G, true, true), call_cleanup(G, true),
                    engine_create(x, G, shared), ( engine_create(x, G, E), engine_next(E, _) ),
                    reset(G, ball, _), ( reset(G, ball, K), nb_setval(rest, K) ),
                    call_with_inference_limit(G, 300, _), findall(x, G, _), not_exists(G), call_delays(G, _),
                    snapshot(G), concurrent(2, [G, fact(_)], [])]).

joint(A, B, Joined) :-
    member(Joined, [( A, B ), ( A, B ), ( A ; B ), ( A -> B ; true ), ( A *-> B ; true ), call_cleanup(A, B),
                    catch(A, _, B), forall(A, B)]).

% An odd first byte has the goal compiled as a clause, and an even one has it called as a term.
run_spelled([How|Bytes]) :-
    phrase(goal(0, Goal), Bytes, _),
    ( How mod 2 =:= 1 -> retractall(generated), assertz((generated :- Goal)), generated ; call(Goal) ).

reset_spelled :-
    forall(current_engine(E), catch(engine_destroy(E), _, true)),
    retractall(fact(_)), assertz(fact(1)), assertz(fact(2)),
    retractall(open_scope), retractall(generated), nb_delete(v), nb_delete(rest), set_prolog_flag(table_space, 1000000000),
    start_afresh.
