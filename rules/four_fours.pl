% Four 4s, after Alex Bellos and Peter Norvig. Use the digits in order, each once, to make 0, 1, 2 and so on.
% Every operator has a weight, and the lightest expression for a number is the best. Values are floats.

:- module(four_fours, [lightest/5, first_gap/3, expression_text/2, show/1, show/2, new_year/1, new_year/2]).
:- encoding(utf8).

% The operators. Another file may add clauses to these four predicates; the search names no operator.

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

% The search. Sets lists the sets of operators in play. The tables hold only each value and its least weight.

:- table core(_, _, _, min), entry(_, _, _, min), whole(_, _, _, min).

% core(+Sets, +Digits, -Value, -Weight): a numeral, or a binary operator between two entries.
core(Sets, Digits, Value, Weight) :-
    written(Sets, Digits, _, Value, Weight).
core(Sets, Digits, Value, Weight) :-
    split(Digits, Left, Right),
    in_play(Sets, Name/2, Cost),
    entry(Sets, Left, A, WeightA),
    entry(Sets, Right, B, WeightB),
    binary(Name, A, B, Result),
    kept(Result, Value),
    Weight is WeightA + Cost + WeightB.

% entry(+Sets, +Digits, -Value, -Weight): a core with up to two unary operators round it.
entry(Sets, Digits, Value, Weight) :-
    wrapped(Sets, Digits, Value, Weight).

% whole(+Sets, +Digits, -Integer, -Weight): the entries that are integers, without a table of all the others.
whole(Sets, Digits, Integer, Weight) :-
    wrapped(Sets, Digits, Value, Weight),
    Integer is truncate(Value),
    Integer =:= Value.

wrapped(Sets, Digits, Value, Weight) :-
    findall(Name-Cost, in_play(Sets, Name/1, Cost), Operators),
    core(Sets, Digits, Core, CoreWeight),
    wrap(2, Operators, Core, CoreWeight, Value, Weight).

wrap(_, _, Value, Weight, Value, Weight).
wrap(Rounds, Operators, Inner, InnerWeight, Value, Weight) :-
    Rounds > 0,
    member(Name-Cost, Operators),
    apply_unary(Name, Inner, Outer),
    OuterWeight is InnerWeight + Cost,
    Fewer is Rounds - 1,
    wrap(Fewer, Operators, Outer, OuterWeight, Value, Weight).

% Adding 0.0 makes a float of an integer, and 0.0 of -0.0.
apply_unary(Name, A, Value) :-
    unary(Name, A, Result),
    Value is Result + 0.0.

% kept(+Result, -Value): drop the huge and the tiny, and snap to an integer that only round-off has missed.
kept(Result, Value) :-
    (   Result =:= 0
    ->  Value = 0.0
    ;   abs(Result) > 1.0e-10,
        abs(Result) < 1.0e10,
        (   abs(Result - round(Result)) < 1.0e-12
        ->  Value is float(round(Result))
        ;   Value = Result
        )
    ).

written(Sets, Digits, Written, Value, Weight) :-
    in_play(Sets, Name/0, Cost),
    numeral(Name, Digits, Written, Number),
    Value is float(Number),
    length(Digits, Length),
    Weight is Length + Cost.

in_play(Sets, Operator, Weight) :-
    member(Set, Sets),
    operator(Set, Operator, Weight, _).

split(Digits, Left, Right) :-
    Left = [_|_],
    Right = [_|_],
    append(Left, Right, Digits).

% Finding the expression again. Its weight is known, and few expressions have exactly that weight.

rebuild(Sets, Digits, Value, Weight, Expression) :-
    wrapping(2, Sets, Names, Cost),
    CoreWeight is Weight - Cost,
    core_weighing(Sets, Digits, CoreWeight, wraps_to(Names, Value), Inner),
    !,
    foldl(enclose, Names, Inner, Expression).

wraps_to(Names, Value, Core) :-
    foldl(apply_unary, Names, Core, Result),
    Result =:= Value.

wrapping(_, _, [], 0).
wrapping(Rounds, Sets, [Name|Names], Weight) :-
    Rounds > 0,
    Fewer is Rounds - 1,
    wrapping(Fewer, Sets, Names, Others),
    in_play(Sets, Name/1, Cost),
    Weight is Cost + Others.

% core_weighing(+Sets, +Digits, +Weight, :Fits, -Expression): a core of that weight whose value Fits.
% Tables have no order of their own, so a tie goes to the greatest operands.
core_weighing(Sets, Digits, Weight, Fits, Written) :-
    written(Sets, Digits, Written, Value, Weight),
    call(Fits, Value).
core_weighing(Sets, Digits, Weight, Fits, Expression) :-
    split(Digits, Left, Right),
    in_play(Sets, Name/2, Cost),
    Shared is Weight - Cost,
    between(1, Shared, WeightA),
    WeightB is Shared - WeightA,
    once(entry_weighing(Sets, Right, WeightB, _)),
    findall(A-B,
            (   entry_weighing(Sets, Left, WeightA, A),
                entry_weighing(Sets, Right, WeightB, B),
                binary(Name, A, B, Result),
                kept(Result, Value),
                call(Fits, Value)
            ),
            Pairs),
    max_member(BestA-BestB, Pairs),
    rebuild(Sets, Left, BestA, WeightA, X),
    rebuild(Sets, Right, BestB, WeightB, Y),
    Expression =.. [Name, X, Y].

:- table entry_weighing/4.

entry_weighing(Sets, Digits, Weight, Value) :-
    entry(Sets, Digits, Value, Least),
    Least =:= Weight.

enclose(Name, Inner, Outer) :-
    Outer =.. [Name, Inner].

% Questions

%! lightest(+Variant, +Digits, ?Integer, -Expression, -Weight)
%  Expression is a lightest way to make Integer from Digits, such as `sqrt(4)*(44/'.4')`.
%  Variant is `plain`, or the name of a set of operators to add to those, such as `trig`, or a list of such names.
lightest(Variant, Digits, Integer, Expression, Weight) :-
    check_puzzle(Variant, Digits, lightest/5, Sets),
    (   var(Integer)
    ->  least_weight(Sets, Digits, Integer, Least)
    ;   integer(Integer)
    ->  once(least_weight(Sets, Digits, Integer, Least))
    ;   refuse(type_error(integer, Integer), lightest/5, 'the number to make is an integer')
    ),
    rebuild(Sets, Digits, Integer, Least, Found),
    Found-Least = Expression-Weight.

% Asking the table with Integer bound would start a new table for that integer.
least_weight(Sets, Digits, Integer, Weight) :-
    whole(Sets, Digits, Made, Weight),
    Made = Integer.

%! first_gap(+Variant, +Digits, -Gap)
%  Gap is the least integer from 0 up that Digits cannot make.
first_gap(Variant, Digits, Gap) :-
    check_puzzle(Variant, Digits, first_gap/3, Sets),
    unbroken_run(Sets, Digits, Weights),
    length(Weights, Gap).

% unbroken_run(+Sets, +Digits, -Weights): the least weights of 0, 1, 2 and so on, up to the first gap.
unbroken_run(Sets, Digits, Weights) :-
    findall(Integer-Weight, ( whole(Sets, Digits, Integer, Weight), Integer >= 0 ), Pairs),
    keysort(Pairs, Sorted),
    counting_from(0, Sorted, Weights).

counting_from(Integer, [Integer-Weight|Pairs], [Weight|Weights]) :-
    !,
    Next is Integer + 1,
    counting_from(Next, Pairs, Weights).
counting_from(_, _, []).

% Printing

%! show(+Digits)
%! show(+Variant, +Digits)
%  Prints a lightest expression for 0, 1, 2 and so on, up to the first gap. Variant is `plain` unless given.
show(Digits) :-
    show(plain, Digits).

show(Variant, Digits) :-
    check_puzzle(Variant, Digits, show/2, Sets),
    unbroken_run(Sets, Digits, Weights),
    forall(nth0(Integer, Weights, Weight), print_made(Sets, Digits, Integer, Weight)),
    length(Weights, Gap),
    print_missing(Gap).

%! new_year(+Year)
%! new_year(+Variant, +Year)
%  Counts down from 10 to 0 with the digits of Year. Variant is `plain` unless given.
new_year(Year) :-
    new_year(plain, Year).

new_year(Variant, Year) :-
    year_digits(Year, Digits),
    check_puzzle(Variant, Digits, new_year/2, Sets),
    forall(between(0, 10, Elapsed),
           (   Integer is 10 - Elapsed,
               (   least_weight(Sets, Digits, Integer, Weight)
               ->  print_made(Sets, Digits, Integer, Weight)
               ;   print_missing(Integer)
               )
           )).

print_made(Sets, Digits, Integer, Weight) :-
    rebuild(Sets, Digits, Integer, Weight, Expression),
    expression_text(Expression, Text),
    format("~t~d~3| = ~w~n", [Integer, Text]).

print_missing(Integer) :-
    format("~t~d~3| cannot be made~n", [Integer]).

%! expression_text(+Expression, -Text)
%  Text is an atom that shows an expression from lightest/5 in ordinary notation, such as `√4*(44/.4)`.
expression_text(Expression, Text) :-
    (   \+ ground(Expression)
    ->  refuse(instantiation_error, expression_text/2, 'the whole expression must be given')
    ;   phrase(text(Expression, _), Parts)
    ->  atomic_list_concat(Parts, Text)
    ;   refuse(domain_error(expression, Expression), expression_text/2, 'it uses an operator that is not in the table')
    ).

text(Numeral, 0) -->
    { atomic(Numeral) },
    [Numeral].
text(Expression, Level) -->
    { Expression =.. [Name, First|Others],
      length([First|Others], Arity),
      operator(_, Name/Arity, _, Notation)
    },
    notation(Notation, [First|Others], Level).

% Level 1 is for powers, which bracket both sides: √4^4 and 4^4^4 could each be read in two ways.
notation(infix(Sign, Level), [A, B], Level) -->
    { Tighter is Level - 1,
      ( Level =:= 1 -> LeftLevel = 0 ; LeftLevel = Level )
    },
    operand(A, LeftLevel), [Sign], operand(B, Tighter).
notation(prefix(Sign, Level), [A], Level) --> [Sign], operand(A, 0).
notation(postfix(Sign, Level), [A], Level) --> operand(A, 0), [Sign].
notation(around(Open, Close), [A], 0) --> [Open], text(A, _), [Close].
notation(around(Open, Close), [A, B], 0) --> [Open], text(A, _), [','], text(B, _), [Close].

operand(Expression, Loosest) -->
    { phrase(text(Expression, Level), Parts),
      atomic_list_concat(Parts, Text)
    },
    (   { Level =< Loosest }
    ->  [Text]
    ;   ['(', Text, ')']
    ).

% Bad input

% check_puzzle(+Variant, +Digits, +Caller, -Sets)
check_puzzle(Variant, Digits, Caller, Sets) :-
    flatten([plain, Variant], Names),
    (   \+ ground(Variant-Digits)
    ->  refuse(instantiation_error, Caller, 'the variant and all the digits must be given')
    ;   member(Name, Names),
        \+ operator(Name, _, _, _)
    ->  findall(Set, operator(Set, _, _, _), All),
        list_to_set(All, Known),
        atomic_list_concat(Known, ', ', Choices),
        atom_concat('a variant is one of these, or a list of them: ', Choices, Explanation),
        refuse(domain_error(variant, Name), Caller, Explanation)
    ;   \+ is_list(Digits)
    ->  refuse(type_error(list, Digits), Caller, 'the digits are a list, such as [4,4,4,4]')
    ;   Digits == []
    ->  refuse(domain_error(non_empty_list, []), Caller, 'an expression needs at least one digit')
    ;   member(Digit, Digits),
        \+ ( integer(Digit), between(0, 9, Digit) )
    ->  refuse(type_error(digit, Digit), Caller, 'the list holds only the digits 0 to 9')
    ;   sort(Names, Sets)
    ).

year_digits(Year, Digits) :-
    (   var(Year)
    ->  refuse(instantiation_error, new_year/2, 'the year must be given')
    ;   integer(Year), Year >= 0
    ->  number_chars(Year, Chars),
        maplist(atom_number, Chars, Digits)
    ;   refuse(type_error(nonneg, Year), new_year/2, 'a year is a whole number, such as 2018')
    ).

refuse(Formal, Caller, Explanation) :-
    throw(error(Formal, context(Caller, Explanation))).
