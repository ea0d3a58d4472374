% rules/tiles.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/tiles').

% Brute force, which shares nothing with the rules: any two numbers on the table are replaced by any result of theirs.
reaches(Table, 0, Value) :- member(Value, Table).
reaches(Table, Steps, Value) :-
    select(A, Table, Others),
    select(B, Others, Rest),
    A >= B,
    result(A, B, C),
    ( Steps = 1, Value = C ; reaches([C|Rest], Later, Value), Later > 0, Steps is Later + 1 ).

result(A, B, C) :- member(Sum, [A + B, A - B, A * B, A rdiv B]), C is Sum, integer(C), C > 0.

brute_force(Tiles, Fewest) :-
    findall(Value-Steps, reaches(Tiles, Steps, Value), All),
    sort(All, Sorted),
    sort(1, @<, Sorted, Fewest).

% The steps use only what is on the table, and each is true.
plays([], Table, Value) :- memberchk(Value, Table).
plays([Sum = C|Steps], Table, Value) :-
    Sum =.. [_, A, B],
    selectchk(A, Table, Others),
    selectchk(B, Others, Rest),
    C =:= Sum, integer(C), C > 0,
    plays(Steps, [C|Rest], Value).

agrees(Tiles) :-
    brute_force(Tiles, Fewest),
    findall(Value-Steps, makeable(Tiles, Value, Steps), Fewest),
    forall(( between(1, 4, _), random_between(1, 999, Target) ),
           (   setof(t(D, N, V), ( member(V-N, Fewest), D is abs(V - Target) ), [t(_, Count, Nearest)|_]),
               tiles(Tiles, Target, Nearest, Steps),
               length(Steps, Count),
               plays(Steps, Tiles, Nearest)
           )).

random_game(Count, Tiles) :-
    numlist(1, 10, Small),
    append([[25, 50, 75, 100], Small, Small], All),
    random_permutation(All, Shuffled),
    length(Tiles, Count),
    prefix(Tiles, Shuffled).

% With a collection at every call, six tiles would take minutes.
games(Games) :-
    ( getenv('CORNET_COLLECT_ALWAYS', _) -> Games = [1-2, 2-3, 3-3, 4-3] ; Games = [2-3, 3-10, 4-20, 5-10, 6-2] ).

case(random_games,
     ( set_random(seed(7)), games(Games),
       findall(Tiles, ( member(Size-Count, Games), between(1, Count, _), random_game(Size, Tiles), \+ agrees(Tiles) ),
               Wrong) ),
     true(Wrong == [])).
case(steps_are_equations, tiles([100, 6, 3], 318, V, Steps), true(V-Steps == 318-[100 + 6 = 106, 106 * 3 = 318])).
case(a_tile_needs_no_step, tiles([3, 7], 7, V, Steps), true(V-Steps == 7-[])).
case(no_fractions, tiles([1, 3, 4, 6], 24, _, Steps), true(Steps == [6 * 4 = 24])).
case(a_tie_goes_to_fewer_steps, tiles([2, 6], 5, V, _), true(V == 6)).
case(then_to_the_lower, tiles([10, 12], 11, V, _), true(V == 10)).
case(only_the_best, tiles([2, 3], 6, 5, _), fail).
case(big_numbers, ( Big is 10 ^ 30, Target is 3 * Big, tiles([Big, 3], Target, V, _) ), true(V == Target)).
case(printed, with_output_to(string(T), print_tiles([8, 2], 5)),
     true(T == "5 cannot be made. The nearest is 4, which is 1 away.\n8 \xF7\ 2 = 4\n")).
case(no_tiles, tiles([], 1, _, _), throws(error(domain_error(non_empty_list, []), context(tiles/4, _)))).
case(not_a_tile, makeable([1, 0], _, _), error(type_error(positive_integer, 0))).
case(not_a_list, print_tiles(25, 1), error(type_error(list, 25))).
case(no_target, tiles([1], _, _, _), error(instantiation_error)).
