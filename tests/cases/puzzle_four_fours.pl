% rules/four_fours.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/four_fours').
:- encoding(utf8).

:- multifile four_fours:operator/4, four_fours:unary/3.
four_fours:operator(squares, square/1, 5, postfix('²', 2)).
four_fours:unary(square, A, Value) :- abs(A) =< 100, Value is A * A.

% A reader for ordinary notation, which shares nothing with the rules.
sum(V) --> ( "-" -> product(P), { A is -P } ; product(A) ), terms(A, V).
terms(A, V) --> ( "+" -> product(B), { C is A + B } ; "-", product(B), { C is A - B } ), !, terms(C, V).
terms(V, V) --> [].
product(V) --> factor(A), factors(A, V).
factors(A, V) --> ( "*" -> factor(B), { C is A * B } ; "/", factor(B), { C is A / B } ), !, factors(C, V).
factors(V, V) --> [].
factor(V) --> "√", !, primary(A), { V is sqrt(A) }.
factor(V) --> primary(A), suffix(A, V).
suffix(A, V) --> "^", !, primary(B), { V is float(A) ** B }.
suffix(A, V) --> "!!", !, { descending(A, 2, V) }.
suffix(A, V) --> "!", !, { descending(A, 1, V) }.
suffix(A, V) --> "%", !, { V is A / 100 }.
suffix(A, V) --> "²", !, { V is A * A }.
suffix(V, V) --> [].
primary(V) --> "(", !, sum(V), ")".
primary(V) --> "⌊", !, sum(A), "⌋", { V is floor(A) }.
primary(V) --> "⌈", !, sum(A), "⌉", { V is ceiling(A) }.
primary(V) --> "root(", !, sum(A), ",", sum(B), ")", { V is float(B) ** (1 / A) }.
primary(V) --> "Γ(", !, sum(A), ")", { descending(A - 1, 1, V) }.
primary(V) --> "π(", !, sum(A), ")", { N is round(A), aggregate_all(count, ( between(2, N, P), prime(P) ), V) }.
primary(V) --> "log(", !, sum(A), ")", { V is log(A) / log(10) }.
primary(V) --> ( "sin(", { F = sin(A) } ; "cos(", { F = cos(A) } ; "tan(", { F = tan(A) } ), !, sum(A), ")", { V is F }.
primary(V) --> figures(Whole), { decimal(Whole, W) }, fraction(F), { V is W + F }.
fraction(V) --> ".", !, figures(Ds), cycle(C), { decimal(Ds, N), length(Ds, L), V is (N + C) / 10 ^ L }.
fraction(0) --> [].
cycle(V) --> "(", !, figures(Ds), ")", { decimal(Ds, N), length(Ds, L), V is N / (10 ^ L - 1) }.
cycle(0) --> [].
figures([D|Ds]) --> [D], { figure(D) }, !, figures(Ds).
figures([]) --> [].

figure(Code) :- between(0'0, 0'9, Code).
decimal(Codes, N) :- number_codes(N, [0'0|Codes]).
descending(A, Step, V) :- N is round(A), ( N =< 1 -> V = 1 ; descending(N - Step, Step, Rest), V is N * Rest ).
prime(P) :- Below is P - 1, \+ ( between(2, Below, D), P mod D =:= 0 ).

text_makes(Digits, Integer, Text) :-
    atom_codes(Text, Codes),
    phrase(sum(Value), Codes),
    abs(Value - Integer) < 1.0e-9 * max(1, abs(Integer)),
    include(figure, Codes, Figures),
    atomic_list_concat(Digits, Joined),
    atom_codes(Joined, Figures).

% What Goal prints: an integer for each true line, and no(Integer) for each that is said to be impossible.
printed(Goal, Digits, Results) :-
    with_output_to(string(Text), Goal),
    string_lines(Text, Lines),
    maplist(line_result(Digits), Lines, Results).

line_result(Digits, Line, Result) :-
    (   split_string(Line, "=", " ", [Left, Right])
    ->  number_string(Result, Left), text_makes(Digits, Result, Right)
    ;   split_string(Line, "", " ", [Bare]), string_concat(Left, " cannot be made", Bare),
        number_string(Integer, Left), Result = no(Integer)
    ).

% The set makes an integer that the plain operators cannot, and its expressions for small integers are true.
extends(Set, Digits) :-
    findall(N-Text, ( between(0, 32, N), lightest(Set, Digits, N, E, _), expression_text(E, Text) ), Made),
    forall(member(N-Text, Made), text_makes(Digits, N, Text)),
    once(( member(New-_, Made), \+ lightest(plain, Digits, New, _, _) )).

weights(Variant, Digits, Last, Weights) :-
    findall(Weight, ( between(0, Last, N), lightest(Variant, Digits, N, _, Weight) ), Weights).

case(first_gap, first_gap(plain, [2,0,2,0], Gap), true(Gap == 7)).
case(first_gap_trig, first_gap(trig, [2,0,2,0], Gap), true(Gap == 28)).
case(five_digits_are_shared_out,
     ( four_fours:naturals([plain], [0,0,0,0,2], Shared),
       findall(N-W, ( four_fours:least_weight([plain], [0,0,0,0,2], N, W), N >= 0 ), All), msort(All, Alone) ),
     true(( Shared == Alone, length(Alone, 18) ))).
case(gap_at_zero, first_gap(plain, [4], Gap), true(Gap == 0)).
case(weights, weights(plain, [2,0,2,1], 12, W), true(W == [10,9,10,13,12,12,12,17,15,12,11,11,18])).
case(weights_trig, weights(trig, [2,0,2,0], 9, W), true(W == [7,8,10,15,9,16,20,21,23,20])).
case(expression_term, lightest(plain, [4,4], 60, E, W), true(E-W == factorial(4)/'.4'-14)).
case(negative, lightest(plain, [4], -2, E, W), true(E-W == -sqrt(4)-11)).
case(every_integer, (findall(N, lightest(plain, [4], N, _, _), Ns), msort(Ns, S)), true(S == [-24,-4,-2,2,4,24])).
case(heavier_is_refused, lightest(plain, [2,2], 4, _, 8), fail).
case(no_leading_zero, lightest(plain, [0,7], 7, E, _), true(E == 0+7)).
case(show, printed(show([2,0,2,1]), [2,0,2,1], R), true((numlist(0, 12, Ns), append(Ns, [no(13)], R)))).
case(show_trig, printed(show(trig, [2,0,2,0]), [2,0,2,0], R), true((numlist(0, 27, Ns), append(Ns, [no(28)], R)))).
case(new_year, printed(new_year(2020), [2,0,2,0], R), true(R == [10,no(9),no(8),no(7),6,5,4,3,2,1,0])).
case(new_year_trig, printed(new_year(trig, 2020), [2,0,2,0], R), true(R == [10,9,8,7,6,5,4,3,2,1,0])).
case(rounding, extends(rounding, [4,4]), true).
case(root, extends(root, [4,4]), true).
case(percent, (lightest(percent, [4,4], 100, E, _), expression_text(E, T)), true(T == '4/4%')).
case(percent_is_true, (lightest(percent, [4,4], 600, E, _), expression_text(E, T)), true(text_makes([4,4], 600, T))).
case(repeating, extends(repeating, [4,4]), true).
case(root_of_repeating, (lightest(repeating, [4,4], 36, E, _), expression_text(E, T)), true(T == '4!/√.(4)')).
case(double_factorial, extends(double_factorial, [4]), true).
case(gamma, extends(gamma, [4]), true).
case(primes, extends(primes, [4]), true).
case(log, extends(log, [1]), true).
case(tan, (lightest([tan, rounding], [1], 2, E, _), expression_text(E, T)), true(T == '⌈tan(1)⌉')).
case(several_sets, extends([gamma, primes], [4,4]), true).
case(own_operator, (lightest(squares, [3], 81, E, W), expression_text(E, T)), true(T-W == '(3²)²'-11)).
case(text, expression_text(sqrt(4)*(44/4), T), true(T == '√4*(44/4)')).
case(text_left_to_right, expression_text(4-4-(4-4), T), true(T == '4-4-(4-4)')).
case(text_root_of_factorial, expression_text(sqrt(factorial(9)), T), true(T == '√(9!)')).
case(text_power, expression_text(sqrt('.2')^(-(2)), T), true(T == '(√.2)^(-2)')).
case(text_unknown, expression_text(cube(2), _), error(domain_error(expression, cube(2)))).
case(empty, show([]), throws(error(domain_error(non_empty_list, []), context(show/2, _)))).
case(not_a_digit, first_gap(plain, [4,44], _), error(type_error(digit, 44))).
case(not_a_list, show(4444), error(type_error(list, 4444))).
case(unknown_variant, first_gap(magic, [4], _), error(domain_error(variant, magic))).
case(no_variant, first_gap(_, [4], _), error(instantiation_error)).
case(not_an_integer, lightest(plain, [4], 0.4, _, _), error(type_error(integer, 0.4))).
case(bad_year, new_year(next), error(type_error(nonneg, next))).
