% The search for four 4s. Sets lists the sets of operators in play.
% The tables hold only each value and its least weight.

:- table core(_, _, _, _, min), entry(_, _, _, min), whole(_, _, _, _, min).

% core(+Sets, +Last, +Digits, -Value, -Weight): a numeral, or a binary operator between two entries. Last says which:
% it is `numeral`, operator(Name) or `any`.
core(Sets, Last, Digits, Value, Weight) :-
    allows(Last, numeral),
    written(Sets, Digits, _, Value, Weight).
core(Sets, Last, Digits, Value, Weight) :-
    split(Digits, Left, Right),
    in_play(Sets, Name/2, Cost),
    allows(Last, operator(Name)),
    entry(Sets, Left, A, WeightA),
    entry(Sets, Right, B, WeightB),
    binary(Name, A, B, Result),
    kept(Result, Value),
    Weight is WeightA + Cost + WeightB.

allows(Last, Step) :-
    memberchk(Last, [any, Step]).

% entry(+Sets, +Digits, -Value, -Weight): a core with up to two unary operators round it.
entry(Sets, Digits, Value, Weight) :-
    wrapped(Sets, any, Digits, Value, Weight).

% whole(+Sets, +Last, +Digits, -Integer, -Weight): the entries that are integers, without a table of all the others.
whole(Sets, Last, Digits, Integer, Weight) :-
    wrapped(Sets, Last, Digits, Value, Weight),
    Integer is truncate(Value),
    Integer =:= Value.

wrapped(Sets, Last, Digits, Value, Weight) :-
    findall(Name-Cost, in_play(Sets, Name/1, Cost), Operators),
    core(Sets, Last, Digits, Core, CoreWeight),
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

% Asking the table with Integer bound would start a new table for that integer.
least_weight(Sets, Digits, Integer, Weight) :-
    whole(Sets, any, Digits, Made, Weight),
    Made = Integer.

% unbroken_run(+Sets, +Digits, -Weights): the least weights of 0, 1, 2 and so on, up to the first gap.
unbroken_run(Sets, Digits, Weights) :-
    naturals(Sets, Digits, Made),
    counting_from(0, Made, Weights).

counting_from(Integer, [Integer-Weight|Pairs], [Weight|Weights]) :-
    !,
    Next is Integer + 1,
    counting_from(Next, Pairs, Weights).
counting_from(_, _, []).

% naturals(+Sets, +Digits, -Made): Made pairs each integer from 0 up that can be made with its least weight, in order.
%
% Five digits make millions of values. But each operator can be tried as the last on its own, so the processor's cores
% share them out, and send back only the integers. Each core needs its own smaller tables, so a few cores are enough.
naturals(Sets, Digits, Made) :-
    (   Digits = [_, _, _, _, _|_]
    ->  findall(Last, ( Last = numeral ; in_play(Sets, Name/2, _), Last = operator(Name) ), Lasts),
        length(Lasts, Total),
        findall(share(Sets, Last, Digits, progress(Done, Total), _), nth0(Done, Lasts, Last), Shares),
        current_prolog_flag(cpu_count, Cores),
        Workers is min(4, Cores),
        concurrent(Workers, Shares, []),
        findall(Pair, ( member(share(_, _, _, _, Part), Shares), member(Pair, Part) ), Pairs)
    ;   naturals_by(Sets, any, Digits, Pairs)
    ),
    msort(Pairs, Sorted),
    sort(1, @<, Sorted, Made).

share(Sets, Last, Digits, Progress, Pairs) :-
    print_message(silent, Progress),
    naturals_by(Sets, Last, Digits, Pairs).

naturals_by(Sets, Last, Digits, Pairs) :-
    findall(Integer-Weight, ( whole(Sets, Last, Digits, Integer, Weight), Integer >= 0 ), Pairs).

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
