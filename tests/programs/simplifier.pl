% Symbolic algebra with single-sided rules.
:- initialization(main, main).

d(X, X, D) => D = 1.
d(A + B, X, D) => d(A, X, DA), d(B, X, DB), D = DA + DB.
d(A * B, X, D) => d(A, X, DA), d(B, X, DB), D = DA * B + A * DB.
d(A ^ N, X, D), integer(N) => d(A, X, DA), M is N - 1, D = N * A ^ M * DA.
d(cos(A), X, D) => d(A, X, DA), D = -sin(A) * DA.
d(A, _, D), atomic(A) => D = 0.

tidy(E, T), compound(E) => mapargs(tidy, E, F), step(F, T).
tidy(E, T) => T = E.

step(0 + A, T) => T = A.
step(A + 0, T) => T = A.
step(0 * _, T) => T = 0.
step(A * 1, T) => T = A.
step(A ^ 1, T) => T = A.
step(E, T), E =.. [_, A, B], rational(A), rational(B) => T is E.
step(E, T) => T = E.

main :-
    forall(member(E, [x ^ 2 + 3 * x, cos(x ^ -1), 1r3 * x + 1r6 * x, (x + 1) * (x + -2)]),
           ( d(E, x, D), tidy(D, T), print(E -> T), nl )),
    catch(d(tan(x), x, _), error(existence_error(Kind, _), _), writeln(Kind)),
    mapsubterms([x, 2.0]>>true, x ^ 3 / 7 - cos(x), G), V is G, format("~w = ~4f = ~e~n", [G, V, V]),
    $(step(0 + a, R)), writeln(R),
    occurrences_of_term(x, x * f(x), N), writeln(N),
    forall(member(X, [2 ** -1, 2 ** 100, -7 // 2, 7 / 2, 8 / 2, 1.0e10, 10 ** 20 / 3.0, foo + 1]),
           ( catch(Y is X, error(Y, _), true), print(Y), nl )).
