% Countdown, after Alex Bellos and Peter Norvig. Keep the numbers in order, use each once, and join them with
% + - * and /. Which values can they make, and in how many ways? All arithmetic is exact.

:- module(countdown, [bracketless/3, ways/3, count/3, expression/3, print_bracketless/3, print_years/3]).

% Without brackets

%! bracketless(+Numbers, ?Value, -Expression)
%  Expression fills each gap in Numbers with an operator, has no brackets, and equals Value.
bracketless(Numbers, Value, Expression) :-
    check_numbers(Numbers, bracketless/3),
    wanted(Value, bracketless/3, Exact),
    phrase(sum(Expression = Exact), Numbers).

% Each rule of this grammar describes an equation, Expression = Value.
sum(Sum) --> product(First), terms(First, Sum).

terms(Sum, Sum) --> [].
terms(SoFar, Sum) --> product(Next), { add(SoFar, Next, Longer) }, terms(Longer, Sum).

product(Product) --> given(First), factors(First, Product).

factors(Product, Product) --> [].
factors(SoFar, Product) --> given(Next), { multiply(SoFar, Next, Longer) }, factors(Longer, Product).

given(Number = Value) --> [Number], { Value is rationalize(Number) }.

add(X = A, Y = B, X + Y = Value) :- Value is A + B.
add(X = A, Y = B, X - Y = Value) :- Value is A - B.

multiply(X = A, Y = B, X * Y = Value) :- Value is A * B.
multiply(X = A, Y = B, X / Y = Value) :- B =\= 0, Value is A rdiv B.

% With brackets: every value

%! ways(+Numbers, ?Value, -Count)
%  Count bracketed expressions equal Value. Gives each value once, from a table of them all.
ways(Numbers, Value, Count) :-
    check_numbers(Numbers, ways/3),
    wanted(Value, ways/3, Exact),
    values(Numbers, Made, Ways),
    Made-Ways = Exact-Count.

% The table keeps one answer for each value, and adds up the counts.
:- table values(_, _, sum).

values([Number], Value, 1) :-
    Value is rationalize(Number).
values(Numbers, Value, Count) :-
    split(Numbers, Left, Right),
    values(Left, A, CountA),
    values(Right, B, CountB),
    Count is CountA * CountB,
    (   Value is A + B
    ;   Value is A - B
    ;   Value is A * B
    ;   B =\= 0, Value is A rdiv B
    ).

split(Numbers, Left, Right) :-
    Left = [_|_],
    Right = [_|_],
    append(Left, Right, Numbers).

% With brackets: one target
%
% The last operation splits the numbers in two. Each value of the shorter side settles what the longer side must
% make, which is a smaller problem of the same kind. So only short runs of numbers ever need a table.

%! count(+Numbers, +Target, -Count)
%  Count bracketed expressions equal Target. Solves for that target alone, without the whole table.
count(Numbers, Target, Count) :-
    check_numbers(Numbers, count/3),
    target(Target, count/3, Exact),
    index(Numbers, Index),
    count(Index, Numbers, Exact, Count).

count(Index, Numbers, Target, Count) :-
    (   get_assoc(Numbers, Index, Counts)
    ->  (   get_assoc(Target, Counts, Known)
        ->  Count = Known
        ;   Count = 0
        )
    ;   aggregate_all(sum(Ways), last_step(Index, Numbers, Target, _, _, _, Ways), Count)
    ).

%! expression(+Numbers, +Target, -Expression)
%  Expression is a term of + - * and / that equals Target. Gives each such expression once.
expression(Numbers, Target, Expression) :-
    check_numbers(Numbers, expression/3),
    target(Target, expression/3, Exact),
    index(Numbers, Index),
    expression(Index, Numbers, Exact, Expression).

expression(_, [Number], Target, Number) :-
    Target =:= rationalize(Number).
expression(Index, Numbers, Target, Expression) :-
    findall(step(L, Op, R), last_step(Index, Numbers, Target, Op, L, R, _), Steps),
    sort(Steps, Sorted),                % tables have no order of their own
    member(step(Left-A, Operator, Right-B), Sorted),
    expression(Index, Left, A, X),
    expression(Index, Right, B, Y),
    Expression =.. [Operator, X, Y].

% last_step(+Index, +Numbers, +Target, -Operator, -Left-A, -Right-B, -Count):
% Left makes A, Right makes B, and A Operator B is Target, in Count ways.
last_step(Index, Numbers, Target, Operator, Left-A, Right-B, Count) :-
    split(Numbers, Left, Right),
    length(Left, LeftLength),
    length(Right, RightLength),
    (   LeftLength < RightLength
    ->  values(Left, A, CountA),
        right_operand(Operator, A, B, Target),
        makes(Index, Right, B, CountB)
    ;   values(Right, B, CountB),
        left_operand(Operator, A, B, Target),
        makes(Index, Left, A, CountA)
    ),
    Operator-B \== (/)-0,
    Count is CountA * CountB.

% These solve A Operator B = Target. Where any value will do, as in 0 * B = 0, the operand stays unbound.
right_operand(+, A, B, Target) :- B is Target - A.
right_operand(-, A, B, Target) :- B is A - Target.
right_operand(*, A, B, Target) :- cofactor(A, B, Target).
right_operand(/, A, B, Target) :- cofactor(Target, B, A).

left_operand(+, A, B, Target) :- A is Target - B.
left_operand(-, A, B, Target) :- A is Target + B.
left_operand(*, A, B, Target) :- cofactor(B, A, Target).
left_operand(/, A, B, Target) :- B =\= 0, A is Target * B.

cofactor(Factor, Other, Product) :-
    (   Factor =:= 0
    ->  Product =:= 0
    ;   Other is Product rdiv Factor
    ).

makes(Index, Numbers, Value, Count) :-
    (   var(Value)
    ->  values(Numbers, Value, Count)
    ;   count(Index, Numbers, Value, Count),
        Count > 0
    ).

% index(+Numbers, -Index): for each short run of the numbers, a map from its values to their counts.
% Tables grow sevenfold with each number, so beyond six it is quicker to solve than to look up.
index(Numbers, Index) :-
    length(Numbers, Length),
    Longest is min(6, Length // 2 + 1),
    setof(Run, run(Numbers, Longest, Run), Runs),
    maplist(run_counts, Runs, Pairs),
    list_to_assoc(Pairs, Index).

run(Numbers, Longest, Run) :-
    between(1, Longest, Length),
    length(Run, Length),
    append(_, Rest, Numbers),
    prefix(Run, Rest).

run_counts(Run, Run-Counts) :-
    findall(Value-Count, values(Run, Value, Count), Pairs),
    list_to_assoc(Pairs, Counts).

% Printing

%! print_bracketless(+Numbers, +From, +To)
%  Prints every filling without brackets that makes a year from From to To.
print_bracketless(Numbers, From, To) :-
    check_numbers(Numbers, print_bracketless/3),
    check_years([From, To], print_bracketless/3),
    findall(Year-Expression,
            ( bracketless(Numbers, Year, Expression), integer(Year), between(From, To, Year) ),
            Fillings),
    msort(Fillings, Sorted),
    forall(member(Year-Expression, Sorted), format("~d = ~w~n", [Year, Expression])).

%! print_years(+Numbers, +From, +To)
%  Prints, for each year from From to To, how many bracketed expressions make it, and one of them.
print_years(Numbers, From, To) :-
    check_numbers(Numbers, print_years/3),
    check_years([From, To], print_years/3),
    print_table(Numbers, From, To, _).

% print_table(+Numbers, +From, +To, -Ways): Ways counts the expressions for all the years together.
print_table(Numbers, From, To, Ways) :-
    index(Numbers, Index),
    format("~tYear~6|~tWays~11+  Example~n"),
    aggregate_all(sum(Count), ( year_row(Index, Numbers, From, To, Row), print_row(Row), nth1(2, Row, Count) ), Ways).

% Years do not depend on each other, so the cores share them out. They take a few at a time, to have rows to show early.
year_row(Index, Numbers, From, To, Row) :-
    findnsols(16, Year, between(From, To, Year), Years),
    concurrent_maplist(row(Index, Numbers, From, To), Years, Rows),
    member(Row, Rows).

row(Index, Numbers, From, To, Year, [Year, Count, Example]) :-
    Done is Year - From,
    Total is To - From + 1,
    print_message(silent, progress(Done, Total)),
    example(Index, Numbers, Year, Count, Example).

example(Index, Numbers, Target, Count, Example) :-
    count(Index, Numbers, Target, Count),
    (   Count > 0
    ->  once(expression(Index, Numbers, Target, Example))
    ;   Example = none
    ).

print_row(Row) :-
    format("~t~d~6|~t~d~11+  ~w~n", Row),
    flush_output.

print_target(Numbers, Target) :-
    index(Numbers, Index),
    example(Index, Numbers, Target, Count, Example),
    atomic_list_concat(Numbers, ', ', Given),
    (   Count =:= 0 -> format("~w cannot be made from ~w.~n", [Target, Given]), fail
    ;   Count =:= 1 -> format("~w = ~w~nThat is the only way to make it from ~w.~n", [Target, Example, Given])
    ;   format("~w = ~w~nThere are ~D ways to make it from ~w.~n", [Target, Example, Count, Given])
    ).

% Bad input

check_numbers(Numbers, Caller) :-
    (   \+ ground(Numbers)
    ->  refuse(instantiation_error, Caller, 'all the numbers must be given')
    ;   \+ is_list(Numbers)
    ->  refuse(type_error(list, Numbers), Caller, 'the numbers are a list, such as [10,9,8,7]')
    ;   Numbers == []
    ->  refuse(domain_error(non_empty_list, []), Caller, 'an expression needs at least one number')
    ;   member(Number, Numbers),
        \+ number(Number)
    ->  refuse(type_error(number, Number), Caller, 'the list holds only numbers')
    ;   true
    ).

check_years(Years, Caller) :-
    (   \+ ground(Years)
    ->  refuse(instantiation_error, Caller, 'the first and last year must be given')
    ;   member(Year, Years),
        \+ integer(Year)
    ->  refuse(type_error(integer, Year), Caller, 'a year is a whole number')
    ;   true
    ).

% target(+Target, +Caller, -Exact): a float stands for the fraction it looks like, so 0.1 is one tenth.
target(Target, Caller, Exact) :-
    (   var(Target)
    ->  refuse(instantiation_error, Caller, 'the target must be given')
    ;   number(Target)
    ->  Exact is rationalize(Target)
    ;   refuse(type_error(number, Target), Caller, 'the target is a number, such as 2016 or 1r3')
    ).

wanted(Value, Caller, Exact) :-
    (   var(Value)
    ->  Exact = Value
    ;   target(Value, Caller, Exact)
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Makes a target from 10 down to 1, with + - * / and brackets.").
opt_help(help(usage), " TARGET [--to LAST] [--numbers LIST]").
opt_help(help(footer), "For example: cornet countdown 2016, or cornet countdown 24 --numbers 1,2,3,4").
opt_help(help(prompt), "print_years([10,9,8,7,6,5,4,3,2,1], 2016, 2020).").
opt_help(to, "Print a table of every whole number from TARGET to LAST").
opt_help(numbers, "Use these numbers, up to twelve").

opt_type(to, to, integer).
opt_type(numbers, numbers, atom).

opt_meta(to, 'LAST').
opt_meta(numbers, 'LIST').

run_as_command(Words, Options) :-
    words_numbers(Words, Given),
    (   option(numbers(List), Options), target_among(Given, Target, Others)
    ->  words_numbers([List], First),
        append(First, Others, Numbers),
        must_count(Numbers, Numbers, 1, 12, numbers)
    ;   Given = [_, _, _|_]
    ->  refuse_input('', 'expected one target. For the television game, try: cornet tiles 952 25 50 75 100 3 6')
    ;   only_one(Words, Given, target, Target),
        Numbers = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    ),
    (   option(to(Last), Options)
    ->  check_years([Target], _),
        ( Last >= Target -> true ; refuse_input(Last, 'the table cannot end before it starts') ),
        print_table(Numbers, Target, Last, Ways),
        Ways > 0
    ;   print_target(Numbers, Target)
    ).

% An option takes one word. In `24 --numbers 1 2 3 4` or `--numbers 1 2 3 4 24`, the 2, 3 and 4 come with the target.
target_among(Given, Target, Others) :-
    (   current_prolog_flag(argv, ['--numbers'|_])
    ->  once(append(Others, [Target], Given))
    ;   Given = [Target|Others]
    ).
