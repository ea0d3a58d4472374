% The numbers game from the television show Countdown. Make a target from some of the tiles, each used at most once and
% in any order, with + - * and /. Every step must give a whole number above 0. If the target is out of reach, come as
% near as you can.

:- module(tiles, [tiles/4, makeable/3, print_tiles/2]).
:- encoding(utf8).

% makes(+Hand, -Value): Value can be made from all the tiles in Hand. The last step joins what two parts of it make.
makes([Tile], Tile).
makes(Hand, Value) :-
    last_step(Hand, _, _, _, _, _, Value).

% last_step(+Hand, -Left, -A, -Right, -B, -Operator, ?Value): one part makes A, and the other B.
last_step(Hand, Left, A, Right, B, Operator, Value) :-
    halves(Hand, Left, Right),
    values(Left, As),
    values(Right, Bs),
    member(A, As),
    member(B, Bs),
    step(A, B, Operator, Value).

% The same few tiles are part of many hands, and often make a value in many ways. So their values are listed just once.
:- table values/2.

values(Hand, Values) :-
    findall(Value, makes(Hand, Value), All),
    sort(All, Values).

% step(+A, +B, -Operator, -Value): the larger of the two comes first. Multiplying or dividing by 1 gains nothing.
step(A, B, Operator, Value) :-
    (   A >= B
    ->  operation(Operator, A, B, Value)
    ;   operation(Operator, B, A, Value)
    ).

operation(+, A, B, Value) :- Value is A + B.
operation(-, A, B, Value) :- A > B, Value is A - B.
operation(*, A, B, Value) :- B > 1, Value is A * B.
operation(/, A, B, Value) :- B > 1, A mod B =:= 0, Value is A // B.

% halves(+Hand, -Left, -Right): each way to part it in two. The first tile stays on the left, or each would come twice.
halves([Tile|Tiles], [Tile|Left], Right) :-
    deal(Tiles, Left, Right),
    Right \== [].

deal([], [], []).
deal([Tile|Tiles], [Tile|Left], Right) :- deal(Tiles, Left, Right).
deal([Tile|Tiles], Left, [Tile|Right]) :- deal(Tiles, Left, Right).

% hands(+Tiles, -Hands): each choice of tiles as Steps-Hand, smallest first. Using them all takes that many steps.
hands(Tiles, Hands) :-
    msort(Tiles, Sorted),
    findall(Steps-[Tile|Others], ( deal(Sorted, [Tile|Others], _), length(Others, Steps) ), All),
    sort(All, Hands).

%! makeable(+Tiles, ?Value, -Fewest)
%  Tiles can make Value, and that takes Fewest steps at least. Gives each value once, in ascending order.
makeable(Tiles, Value, Fewest) :-
    check_tiles(Tiles, makeable/3),
    hands(Tiles, Hands),
    findall(Made-Steps, ( member(Steps-Hand, Hands), makes(Hand, Made) ), All),
    sort(1, @<, All, Firsts),
    member(Value-Fewest, Firsts).

%! tiles(+Tiles, +Target, -Value, -Steps)
%  Value is Target, or else as near to it as Tiles can come, and Steps are a shortest way to make it. Each step is an
%  equation such as `100 + 6 = 106`. Of two values that are as near, the one with fewer steps wins, and then the lower.
tiles(Tiles, Target, Value, Steps) :-
    check_tiles(Tiles, tiles/4),
    check_number(Target, tiles/4),
    hands(Tiles, [0-[Tile]|Hands]),
    Distance is abs(Tile - Target),
    best(Hands, Target, try(Distance, 0, Tile, [Tile]), try(_, _, Nearest, Hand)),
    once(phrase(steps(Hand, Nearest), Shortest)),
    Value-Steps = Nearest-Shortest.

% best(+Hands, +Target, +SoFar, -Best): a try(Distance, Steps, Value, Hand) is better if it comes earlier in the
% standard order of terms. The hands only grow, so the first hit ends the search.
best(Hands, Target, SoFar, Best) :-
    SoFar = try(Record, _, _, _),
    (   Record > 0, Hands = [Steps-Hand|Larger]
    ->  findall(try(Distance, Steps, Value, Hand),
                ( makes(Hand, Value), Distance is abs(Value - Target), Distance =< Record ),
                Tries),
        sort([SoFar|Tries], [Better|_]),
        best(Larger, Target, Better, Best)
    ;   Best = SoFar
    ).

% steps(+Hand, +Value)//: how to make it, with each step after those that it needs.
steps([Value], Value) --> [].
steps(Hand, Value) -->
    {   last_step(Hand, Left, A, Right, B, Operator, Value),
        msort([A, B], [Smaller, Larger]),
        Sum =.. [Operator, Larger, Smaller]
    },
    steps(Left, A),
    steps(Right, B),
    [Sum = Value].

% Printing

%! print_tiles(+Tiles, +Target)
%  Prints a shortest solution, one step to a line. If there is none, says so and prints the nearest.
print_tiles(Tiles, Target) :-
    check_tiles(Tiles, print_tiles/2),
    check_number(Target, print_tiles/2),
    print_best(Tiles, Target, _).

print_best(Tiles, Target, Distance) :-
    tiles(Tiles, Target, Value, Steps),
    Distance is abs(Value - Target),
    (   Distance =:= 0
    ->  true
    ;   format("~d cannot be made. The nearest is ~d, which is ~d away.~n", [Target, Value, Distance])
    ),
    (   Steps == []
    ->  format("~d is one of the tiles.~n", [Value])
    ;   forall(member(Step, Steps), print_step(Step))
    ).

print_step(Sum = Value) :-
    Sum =.. [Operator, A, B],
    sign(Operator, Sign),
    format("~d ~w ~d = ~d~n", [A, Sign, B, Value]).

sign(+, '+').
sign(-, '−').
sign(*, '×').
sign(/, '÷').

% Bad input

check_tiles(Tiles, Caller) :-
    (   \+ ground(Tiles)
    ->  refuse(instantiation_error, Caller, 'all the tiles must be given')
    ;   \+ is_list(Tiles)
    ->  refuse(type_error(list, Tiles), Caller, 'the tiles are a list, such as [25,50,75,100,3,6]')
    ;   Tiles == []
    ->  refuse(domain_error(non_empty_list, []), Caller, 'a game needs at least one tile')
    ;   forall(member(Tile, Tiles), check_number(Tile, Caller))
    ).

check_number(Number, Caller) :-
    (   var(Number)
    ->  refuse(instantiation_error, Caller, 'the target must be given')
    ;   integer(Number), Number > 0
    ->  true
    ;   refuse(type_error(positive_integer, Number), Caller, 'tiles and targets are whole numbers above 0')
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Makes a target from tiles, as in the television numbers game.").
opt_help(help(usage), " TARGET TILES").
opt_help(help(footer), "Up to eight tiles follow the target: cornet tiles 952 25 50 75 100 3 6").
opt_help(help(prompt), "print_tiles([25,50,75,100,3,6], 952).").

run_as_command(Words, _) :-
    words_numbers(Words, Numbers),
    ( Numbers = [Target|Tiles] -> true ; Tiles = [] ),
    must_count(Words, Tiles, 1, 8, 'tiles after the target'),
    forall(member(Number, Numbers), check_number(Number, _)),
    print_best(Tiles, Target, Distance),
    Distance =:= 0.
