% Printing the results of four 4s, in ordinary notation.

:- encoding(utf8).

%! show(+Digits)
%! show(+Variant, +Digits)
%  Prints a lightest expression for 0, 1, 2 and so on, up to the first gap. Variant is `plain` unless given.
show(Digits) :-
    show(plain, Digits).

show(Variant, Digits) :-
    check_puzzle(Variant, Digits, show/2, Sets),
    print_table(Sets, Digits, _).

print_table(Sets, Digits, Gap) :-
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
    print_countdown(Sets, Digits, _).

% print_countdown(+Sets, +Digits, ?Gaps): Gaps of the eleven numbers cannot be made.
print_countdown(Sets, Digits, Gaps) :-
    naturals(Sets, Digits, Made),
    foldl(print_if_made(Sets, Digits, Made), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0], 0, Count),
    Gaps = Count.

print_if_made(Sets, Digits, Made, Integer, Before, Gaps) :-
    (   memberchk(Integer-Weight, Made)
    ->  print_made(Sets, Digits, Integer, Weight), Gaps = Before
    ;   print_missing(Integer), Gaps is Before + 1
    ).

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
