% Arithmetic, compiled and evaluated, on both sides of each change of representation.

compiled(A + B, R) :- R is A + B.
compiled(A - B, R) :- R is A - B.
compiled(A * B, R) :- R is A * B.
compiled(A / B, R) :- R is A / B.
compiled(A // B, R) :- R is A // B.
compiled(A mod B, R) :- R is A mod B.
compiled(A rdiv B, R) :- R is A rdiv B.
compiled(A /\ B, R) :- R is A /\ B.
compiled(A \/ B, R) :- R is A \/ B.
compiled(min(A, B), R) :- R is min(A, B).
compiled(max(A, B), R) :- R is max(A, B).

integer_edge(N) :- member(Power, [0, 28, 31, 53, 60, 63]), member(Offset, [-1, 0]), member(Sign, [1, -1]),
    N is Sign * (2^Power + Offset).
edge(N) :- integer_edge(N).
edge(N) :- member(N, [1r3, -2147483647r2, 3r268435455, 3r268435456, 0.0, 1.5, 1.0e-19, 1.0e-20, 3.0e19, 1.0e300]).

outcome(Goal, Value, Outcome) :- catch((Goal, Outcome = Value), error(Formal, _), Outcome = Formal).

% `eval` hides an expression from every shortcut.
differs(Expression) :-
    edge(A), edge(B),
    clause(compiled(Expression, _), _),
    Expression =.. [Name, A, B],
    General =.. [Name, eval(A), eval(B)],
    outcome(X is General, X, Expected),
    \+ ( outcome(compiled(Expression, Y), Y, Found), outcome(Z is Expression, Z, Found), Found == Expected ).

unlawful(A, B) :-
    integer_edge(A), integer_edge(B), B =\= 0,
    \+ ( A =:= A div B * B + A mod B, A =:= A // B * B + A rem B, A + B - B =:= A, A * B // B =:= A,
         (A /\ B) + (A \/ B) =:= A + B, A rdiv B * B =:= A, A << 5 >> 5 =:= A ).

case(shortcuts_agree, findall(E, differs(E), Faults), true(Faults == [])).
case(laws_hold, findall(A-B, unlawful(A, B), Faults), true(Faults == [])).
case(numbers_read_back, (edge(N), format(atom(Text), "~q", [N]), \+ atom_number(Text, N)), fail).
case(past_a_cell, compiled(1152921504606846975 + 1, X), true(X == 1152921504606846976)).
case(past_a_word, compiled(3037000500 * 3037000500, X), true(X == 9223372037000250000)).
case(least_word, X is -9223372036854775808 // -1, true(X == 9223372036854775808)).
case(big_result_shrinks, X is 2^64 - (2^64 - 5), true(X == 5)).
case(signs, maplist(is, L, [-7 mod 2, 7 mod -2, -7 rem 2, -7 // 2, -7 div 2]), true(L == [1, -1, -1, -3, -4])).
case(shifts, maplist(is, L, [1 << 63, -5 >> 1, -1 >> 100, -(2^70 + 1) >> 68, 8 << -2]),
     true(L == [9223372036854775808, -3, -1, -5, 2])).
case(division, maplist(is, L, [6 / 2, 7 / 2, 1r3 / 2, 2 ** -1, 2r3 ^ -2]), true(L == [3, 3.5, 1r6, 0.5, 9r4])).
case(small_powers, maplist(is, L, [0 ** 0, -2 ** 3, 2 ** 59, 2 ** 60, -1 ** 61]),
     true(L == [1, -8, 576460752303423488, 1152921504606846976, -1])).
case(rounding, maplist(is, L, [round(-2.5), floor(-7r2), ceiling(0.1), truncate(1.0e20)]),
     true(L == [-3, -4, 1, 100000000000000000000])).
case(float_of_big_ties_to_even, maplist(is, L, [float(2^64 + 2^11), float(2^64 + 2^11 + 1)]),
     true(L == [1.8446744073709552e19, 1.8446744073709556e19])).
case(compares_exactly, 9007199254740993 > 9007199254740992.0, true).
case(not_a_number, (X is nan, \+ X < 1, \+ X >= 1, X =\= X), true).
case(rationalize, X is rationalize(0.1), true(X == 1r10)).
case(bits, maplist(is, L, [msb(1000), lsb(40), popcount(2^70 - 1), getbit(5, 2), powm(3, 200, 1000)]),
     true(L == [9, 3, 70, 1, 1])).
case(logarithm_of_big, X is log2(2^5000), true(X == 5000.0)).
case(zero_divisor, compiled(1 mod 0, _), error(evaluation_error(zero_divisor))).
case(float_overflow, compiled(1.0e308 * 10, _), error(evaluation_error(float_overflow))).
case(undefined, _ is sqrt(-1), error(evaluation_error(undefined))).
case(not_evaluable, compiled(foo + 1, _), error(type_error(evaluable, foo/0))).
case(not_an_integer, compiled(2.0 mod 2, _), error(type_error(integer, 2.0))).
case(cyclic_expression, (X = X + 1, _ is X), error(type_error(expression, _))).
case(too_large, _ is 7^(7^20), error(resource_error(memory))).

case(random_low_bits_vary, (findall(B, (between(1, 400, _), B is random(10 ^ 30) mod 4), Bs), sort(Bs, Set)),
     true(Set == [0, 1, 2, 3])).
case(rounding, (member(X, [-2.5, 0.5, 7, 1.0e18]), A is round(X), B is floor(X), C is ceiling(X), D is truncate(X)),
     all([A, B, C, D], [[-3, -3, -2, -2], [1, 0, 1, 0], [7, 7, 7, 7],
                        [1000000000000000000, 1000000000000000000, 1000000000000000000, 1000000000000000000]])).
case(outside_a_domain, (member(E, [sqrt(-1), log(0), log(-1.0), acos(2), exp(1000)]), catch(_ is E, error(F, _), true)),
     all(F, [evaluation_error(undefined), evaluation_error(undefined), evaluation_error(undefined),
             evaluation_error(undefined), evaluation_error(float_overflow)])).
case(powers_of_words, (member(B, [-3, 1, 0xffffffffffffffff]), member(N, [0, 1, 50, 127, 128]),
                       length(L, N), foldl([_, P, Q]>>(Q is P * B), L, 1, Product), \+ (B ^ N =:= Product, B ** N =:= Product)),
     fail).
case(modular_powers, (member(M, [1, 97, 4294967295, 4294967297]), member(B, [1, 5, 99999999999]), powm(B, 77, M) =\= B ^ 77 mod M),
     fail).
case(round_just_below_a_half, (X is round(0.49999999999999994), Y is round(-0.49999999999999994), Z is round(-2.5)),
     true(X-Y-Z == 0-0-(-3))).
case(products_at_the_edge_of_a_word,
     (between(0, 60, I), between(-3, 3, D), J is 60 - I + D, J >= 0, member(S, [1, -1]), member(T, [0, 1]),
      A is S * (2^I - T), B is 2^J - T, P is A * B, P =\= S * (2^(I + J) - T * (2^I + 2^J - 1))), fail).
