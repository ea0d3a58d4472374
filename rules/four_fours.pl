% Four 4s, after Alex Bellos and Peter Norvig. Use the digits in order, each once, to make 0, 1, 2 and so on.
% Every operator has a weight, and the lightest expression for a number is the best. Values are floats.

:- module(four_fours, [lightest/5, first_gap/3, expression_text/2, show/1, show/2, new_year/1, new_year/2]).
:- encoding(utf8).

:- include(four_fours/operators).
:- include(four_fours/search).
:- include(four_fours/printing).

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

%! first_gap(+Variant, +Digits, -Gap)
%  Gap is the least integer from 0 up that Digits cannot make.
first_gap(Variant, Digits, Gap) :-
    check_puzzle(Variant, Digits, first_gap/3, Sets),
    unbroken_run(Sets, Digits, Weights),
    length(Weights, Gap).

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

% As a command

:- include(common/input).

opt_help(help(header), "Makes 0, 1, 2 and so on from a few digits, kept in order.").
opt_help(help(usage), " DIGITS [--year] [--with SETS]").
opt_help(help(footer), "Up to five digits, such as: cornet four_fours 4444, or cornet four_fours 2027 --year").
opt_help(help(prompt), "show([4,4,4,4]).").
opt_help(year, "Count down from 10 to 0 instead").
opt_help(with, "Allow more operators, such as trig, rounding, percent or gamma,primes").

opt_type(year, year, boolean).
opt_type(with, with, atom).

opt_meta(with, 'SETS').

run_as_command(Words, Options) :-
    words_digits(Words, Digits),
    must_count(Words, Digits, 1, 5, digits),
    findall(List, member(with(List), Options), Lists),
    pieces(Lists, Variant),
    check_puzzle(Variant, Digits, _, Sets),
    (   option(year(true), Options)
    ->  print_countdown(Sets, Digits, 0)
    ;   print_table(Sets, Digits, Gap),
        Gap > 0
    ).
