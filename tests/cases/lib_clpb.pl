% library(clpb)
% Needs: CONSTRAINTS TABLING

:- use_module(library(clpb)).
:- use_module(library(clpfd)).

% Truth tables, by arithmetic.
value(F, V) :-
    (   integer(F) -> V = F
    ;   F = ~A -> value(A, X), V is 1 - X
    ;   F = card(Counts, Fs)
    ->  maplist(value, Fs, Vs), sum_list(Vs, N),
        truth(( member(C, Counts), ( C = L-H -> between(L, H, N) ; C =:= N ) ), V)
    ;   F = +(Fs) -> maplist(value, Fs, Vs), max_list([0|Vs], V)
    ;   F = *(Fs) -> maplist(value, Fs, Vs), min_list([1|Vs], V)
    ;   F =.. [Op, A, B], value(A, X), value(B, Y),
        ( memberchk(Op-Test, [(+)-(X + Y > 0), (*)-(X * Y > 0), (#)-(X =\= Y)]) -> true ; Test =.. [Op, X, Y] ),
        truth(Test, V)
    ).

truth(Goal, V) :- ( call(Goal) -> V = 1 ; V = 0 ).

bit(B) :- member(B, [0, 1]).

formula(Depth, Vars, F) :-
    Less is Depth - 1,
    random_between(1, 10, Kind),
    (   Depth =:= 0 -> ( Kind =:= 1 -> random_between(0, 1, F) ; random_member(F, Vars) )
    ;   Kind =:= 1 -> F = ~A, formula(Less, Vars, A)
    ;   Kind =< 3
    ->  random_between(0, 4, N), length(Fs, N), maplist(formula(Less, Vars), Fs),
        random_member(F, [+(Fs), *(Fs), card([1], Fs), card([0, 2-3], Fs)])
    ;   random_member(Op, [+, +, *, #, =:=, =\=, =<, >=, <, >]),
        formula(Less, Vars, A), formula(Less, Vars, B), F =.. [Op, A, B]
    ).

% Formulas and unifications, some of several variables at once.
action(Vars, Action) :-
    random_between(0, 1, Bit),
    length(Some, 4), maplist(pick(Vars), Some), Some = [A, B, C, D],
    formula(2, Vars, F),
    random_member(Action, [sat(F), sat(F), sat(F), sat(F), A = B, A = Bit, A-B = C-D]).

pick(Vars, X) :- random_member(X, Vars).

holds(sat(F)) :- value(F, 1).
holds(A = B) :- A == B.

agrees :-
    length(Vars, 6),
    length(Actions, 3),
    maplist(action(Vars), Actions),
    formula(2, Vars, Probe),
    length(Weights, 6),
    maplist(random_between(-3, 5), Weights),
    findall(Vars, ( maplist(bit, Vars), maplist(holds, Actions) ), Models),
    findall(V, ( member(Vars, Models), value(Probe, V) ), Values),
    findall(Sum-Vars, ( member(Vars, Models), foldl([W, X, S0, S]>>(S is S0 + W * X), Weights, Vars, 0, Sum) ), Sums),
    (   maplist(call, Actions)
    ->  findall(Vars, labeling(Vars), Found), msort(Found, Models),
        is_complete(Vars, Models),
        length(Models, Count), sat_count(+([1|Vars]), Count),
        ( sort(Values, [Only]) -> taut(Probe, Only) ; \+ taut(Probe, _) ),
        max_member(Best-_, Sums), findall(Best-Model, member(Best-Model, Sums), Optima),
        findall(Most-Vars, weighted_maximum(Weights, Vars, Most), Maxima), msort(Maxima, Optima),
        copy_term(Vars, Copy, Goals), findall(Copy, ( maplist(call, Goals), maplist(bit, Copy) ), Models)
    ;   Models == []
    ).

% What all the models agree on is bound, and what is equal in all of them is unified.
is_complete(Vars, Models) :-
    transpose(Models, Columns),
    pairs_keys_values(Pairs, Columns, Vars),
    forall(( member(Column-X, Pairs), sort(Column, [_]) ), nonvar(X)),
    forall(( member(Column-X, Pairs), member(Column-Y, Pairs) ), X == Y).

rounds(N) :- ( getenv('CORNET_COLLECT_ALWAYS', _) -> N = 4 ; N = 400 ).

queens(N, Cells) :-
    findall(Row-Column-_, ( between(1, N, Row), between(1, N, Column) ), Squares),
    pairs_values(Squares, Cells),
    Far is 2 * N,
    findall(Line,
            (   between(1, N, K), member(Line, [row(K), column(K)])
            ;   between(0, Far, K), member(Line, [up(K), down(K)])
            ),
            Lines),
    maplist(line(N, Squares), Lines).

line(N, Squares, Line) :-
    convlist(on(N, Line), Squares, Cells),
    ( Line = row(_) -> sat(card([1], Cells)) ; sat(card([0, 1], Cells)) ).

on(N, Line, Row-Column-Cell, Cell) :-
    Up is Row + Column, Down is Row - Column + N,
    memberchk(Line, [row(Row), column(Column), up(Up), down(Down)]).

:- table exclusive/2.
exclusive(X, Y) :- sat(X # Y), labeling([X, Y]).

case(random_constraints,
     ( rounds(N), findall(Seed, ( between(1, N, Seed), set_random(seed(Seed)), \+ agrees ), Wrong) ),
     true(Wrong == [])).
case(queens, ( queens(4, Cells), sat_count(+([1|Cells]), N) ), true(N == 2)).
case(many_variables, ( length(L, 100), sat_count(+(L), N) ), true(N =:= 2 ^ 100 - 1)).
case(labeling_goes_by_age, ( sat(Y + X), labeling([X, Y]) ), all(Y-X, [0-1, 1-0, 1-1])).
case(some, ( taut(X^(X # Y), T), sat_count(Z^(Z * _), N) ), true(( T-N == 1-2, var(Y) ))).
case(atom_is_any_input, ( \+ sat(p), sat(X =:= p), sat(Y + q), \+ Y = 0 ), true(X == p)).
case(atoms_are_counted_once, ( sat_count(p + _, A), sat_count(p # _, B) ), true(A-B == 1-0)).
case(atom_is_not_always_true, ( taut(p, T), \+ taut(p + _, _) ), true(T == 0)).
case(bound_to_a_formula, ( sat(X + Y), X = ~Z, Z = 1 ), true(Y == 1)).
case(stays_a_boolean, ( sat(X + ~X), X = 2 ), error(domain_error(clpb_expr, 2))).
case(copy_is_independent, ( sat(X # Y), copy_term(X-Y, A-B), sat(A * Y) ), true([X, Y, A, B] == [0, 1, 1, 0])).
case(survives_findall, ( findall(X-Y, sat(X =< Y), [A-B]), sat(P + Q), sat(A =:= ~P), P = 0 ), true([B, Q] == [1, 1])).
case(residuals, ( sat(X + Y), sat(Y =< Z), copy_term([X, Y, Z], [A, B, C], Goals) ),
     true(Goals == [clpb:sat(A + B), clpb:sat(B =< C)])).
case(settled_residuals, ( sat(X + Y), X = 1, copy_term(Y, C, Goals) ), true(Goals == [clpb:sat(C =:= C)])).
case(with_other_constraints, ( sat(X # Y), dif(Y, 0), X + Z #= 5, freeze(Y, W = woke), labeling([X]) ),
     all([X, Z, W], [[0, 5, woke]])).
case(in_a_table, ( findall(X-Y, exclusive(X, Y), L), msort(L, S) ), true(S == [0-1, 1-0])).
case(in_workers, ( sat(X + Y), concurrent_maplist([F, N]>>sat_count(F, N), [X # Y, X * Y], Counts) ),
     true(Counts == [2, 1])).
case(in_an_engine, ( engine_create(X-Y, sat(X =< Y), E), engine_next(E, A-B), A = 1 ), true(B == 1)).
case(random_labeling_is_fair,
     ( sat(card([1], [A, B, C])), findall([A, B, C], ( between(1, 90, Seed), random_labeling(Seed, [A, B, C]) ), All),
       msort(All, Sorted), clumped(Sorted, Counts) ),
     true(( length(Counts, 3), forall(member(_-N, Counts), between(15, 45, N)) ))).
case(not_a_formula, sat(f(_)), error(domain_error(clpb_expr, f(_)))).
case(not_quantifiable, sat(1^_), error(domain_error(clpb_expr, _))).
case(open_list, sat(+([_|_])), error(instantiation_error)).
case(bad_count, sat(card([a], [_])), error(type_error(integer, a))).
case(cyclic, ( F = F + _, sat(F) ), error(_)).
case(not_a_bit, labeling([2]), error(domain_error(clpb_variable, 2))).
case(bad_weight, weighted_maximum([a], [_], _), error(type_error(integer, a))).
