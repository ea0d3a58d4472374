% Generators, state and coroutines, from delimited continuations and attributed variables.
:- initialization(main, main).

walk(nil).
walk(t(L, X, R)) :- walk(L), shift(yield(X)), walk(R).

yields(Goal, Xs) :- reset(Goal, yield(X), K), ( K == 0 -> Xs = [] ; Xs = [X|More], yields(K, More) ).

with_state(Goal, S0, S) :-
    reset(Goal, Request, K),
    (   K == 0 -> S = S0
    ;   Request = get(S0) -> with_state(K, S0, S)
    ;   Request = put(S1), with_state(K, S1, S)
    ).

tick :- shift(get(N)), M is N + 1, shift(put(M)).

among(X, Values) :- put_attr(Y, user, Values), X = Y.
attr_unify_hook(Values, Y) :-
    (   get_attr(Y, user, Others)
    ->  intersection(Values, Others, Both), ( Both = [Y0] -> Y = Y0 ; put_attr(Y, user, Both) )
    ;   memberchk(Y, Values)
    ).

squares(N, List) :- freeze(List, ( List = [Q|More], Q is N * N, M is N + 1, squares(M, More) )).

naturals(N, M, N) :- M is N + 1.

main :-
    yields(walk(t(t(nil, a, nil), b, t(nil, c, nil))), Xs), writeln(Xs),
    with_state((tick, tick, tick), 10, S), writeln(S),
    among(A, [1, 2]), among(B, [2, 3]), A = B, writeln(A),
    squares(1, Qs), length(Five, 5), append(Five, _, Qs), writeln(Five),
    when(ground(P + Q), (R is P + Q, writeln(R))), P = 1, writeln(waiting), Q = 2,
    lazy_list(naturals, 7, Ns), Ns = [N1, N2|_], writeln(N1-N2),
    forall(findnsols(2, X, between(1, 5, X), Chunk), writeln(Chunk)),
    catch(setup_call_cleanup(writeln(open), (member(Y, [1, 2]), Y > 1, throw(stop)), writeln(close)), stop, true),
    Count = count(0),
    ( between(1, 4, _), arg(1, Count, C0), C is C0 + 1, nb_setarg(1, Count, C), fail ; writeln(Count) ).
