% The operators of four 4s. Another file may add clauses to these four predicates; the search names no operator.

:- encoding(utf8).
:- multifile operator/4, numeral/4, unary/3, binary/4.

% operator(?Set, ?Name/Arity, ?Weight, ?Notation). Arity 0 is a way to write a numeral; each digit weighs 1 more.
% In a notation, the greater the level, the more loosely the operator binds.
operator(plain,            joined/0,           0, numeral).
operator(plain,            decimal/0,          2, numeral).
operator(plain,            (+)/2,              3, infix(+, 4)).
operator(plain,            (*)/2,              3, infix(*, 3)).
operator(plain,            (-)/2,              4, infix(-, 4)).
operator(plain,            (/)/2,              4, infix(/, 3)).
operator(plain,            (^)/2,              6, infix(^, 1)).
operator(plain,            (-)/1,              2, prefix(-, 4)).
operator(plain,            factorial/1,        6, postfix(!, 2)).
operator(plain,            sqrt/1,             8, prefix('√', 2)).
operator(trig,             sin/1,              8, around('sin(', ')')).
operator(trig,             cos/1,              8, around('cos(', ')')).
operator(rounding,         floor/1,           10, around('⌊', '⌋')).
operator(rounding,         ceiling/1,         10, around('⌈', '⌉')).
operator(root,             root/2,             9, around('root(', ')')).
operator(percent,          percent/1,          7, postfix('%', 2)).
operator(repeating,        repeating/0,        6, numeral).
operator(repeating,        sqrt_of_ninths/1,   8, prefix('√', 2)).
operator(double_factorial, double_factorial/1, 9, postfix('!!', 2)).
operator(gamma,            gamma/1,           10, around('Γ(', ')')).
operator(primes,           prime_count/1,     12, around('π(', ')')).
operator(log,              log/1,             10, around('log(', ')')).
operator(tan,              tan/1,             10, around('tan(', ')')).

% numeral(+Name, +Digits, -Written, -Value)
numeral(joined, Digits, Value, Value) :-
    integer_part(Digits, Value).
numeral(decimal, Digits, Written, Value) :-
    Fraction = [_|_],
    append(Whole, Fraction, Digits),
    integer_part(Whole, _),
    digits_value(Digits, Scaled),
    length(Fraction, Places),
    Value is Scaled / 10.0 ** Places,
    append(Whole, ['.'|Fraction], Parts),
    atomic_list_concat(Parts, Written).
numeral(repeating, Digits, Written, Value) :-
    Cycle = [_|_],
    append(Once, Cycle, Digits),
    append(Whole, Fraction, Once),
    integer_part(Whole, _),
    digits_value(Digits, Longer),
    digits_value(Once, Shorter),
    length(Fraction, Places),
    length(Cycle, Period),
    Value is (Longer - Shorter) / (10.0 ** Places * (10 ^ Period - 1)),
    append([Whole, ['.'], Fraction, ['('], Cycle, [')']], Parts),
    atomic_list_concat(Parts, Written).

integer_part(Digits, Value) :-
    Digits \= [0, _|_],
    digits_value(Digits, Value).

digits_value(Digits, Value) :-
    foldl(append_digit, Digits, 0, Value).

append_digit(Digit, Tens, Value) :-
    Value is 10 * Tens + Digit.

% binary(+Name, +A, +B, -Value) and unary(+Name, +A, -Value) fail where the operator does not apply.
% Their narrow conditions keep the tables small.
binary(+, A, B, Value)    :- Value is A + B.
binary(*, A, B, Value)    :- Value is A * B.
binary(-, A, B, Value)    :- Value is A - B.
binary(/, A, B, Value)    :- B =\= 0, Value is A / B.
binary(^, A, B, Value)    :- abs(B) =< 10, has_power(A, B), Value is A ** B.
binary(root, A, B, Value) :- A >= 0.1, A =< 10, B > 0, Value is B ** (1 / A).

unary(-, A, Value)                :- Value is -A.
unary(factorial, A, Value)        :- whole_between(3, 6, A, N), falling_product(N, 1, Value).
unary(sqrt, A, Value)             :- simple(A), Value is sqrt(A).
unary(sqrt_of_ninths, A, Value)   :- A < 1, Ninths is 9 * A, whole_between(1, 8, Ninths, _), Value is sqrt(A).
unary(sin, A, Value)              :- angle(A), Value is sin(A).
unary(cos, A, Value)              :- angle(A), Value is cos(A).
unary(floor, A, Value)            :- between_integers(A), Value is floor(A).
unary(ceiling, A, Value)          :- between_integers(A), Value is ceiling(A).
unary(percent, A, Value)          :- simple(A), Value is A / 100.
unary(double_factorial, A, Value) :- whole_between(3, 10, A, N), falling_product(N, 2, Value).
unary(gamma, A, Value)            :- whole_between(1, 7, A, N), M is N - 1, falling_product(M, 1, Value).
unary(prime_count, A, Value)      :- whole_between(1, 1000, A, N), primes_up_to(N, Value).
unary(log, A, Value)              :- simple(A), Value is log10(A).
unary(tan, A, Value)              :- simple(A), Value is tan(A).

has_power(A, B) :-
    (   A > 0
    ->  true
    ;   B =:= truncate(B),
        ( A < 0 -> true ; B >= 0 )
    ).

whole_between(Low, High, A, N) :-
    A >= Low, A =< High,
    N is truncate(A),
    N =:= A.

simple(A) :-
    A > 0, A =< 100,
    Scaled is 120 * A,
    Scaled =:= truncate(Scaled).

angle(A) :-
    Size is abs(A),
    memberchk(Size, [0.0, 45.0, 90.0, 180.0]).

% Far enough from both neighbours that round-off cannot have carried A past either.
between_integers(A) :-
    A > 0, A < 1.0e6,
    abs(A - round(A)) > 1.0e-6.

falling_product(N, Step, Product) :-
    (   N =< 1
    ->  Product = 1
    ;   Next is N - Step,
        falling_product(Next, Step, Rest),
        Product is N * Rest
    ).

:- table primes_up_to/2.

primes_up_to(N, Count) :-
    aggregate_all(count, ( between(2, N, P), prime(P) ), Count).

prime(P) :-
    Limit is truncate(sqrt(P)),
    \+ ( between(2, Limit, Divisor), P mod Divisor =:= 0 ).
