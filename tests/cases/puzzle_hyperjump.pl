% rules/hyperjump.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/hyperjump').
:- encoding(utf8).

pool([1,8,1,8,7,4,3,7]).

counts(Rule, Pool, Counts) :-
    findall(Count, ( between(5, 8, N), solutions(Rule, Pool, N, All), length(All, Count) ), Counts).

printed_lines(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    string_lines(Text, Lines).

% A printed entry holds if each step is a true sum that uses the digits before it and ends in the next one.
entry_holds(Line) :-
    atomic_list_concat([Left, Right], '   ', Line),
    split_string(Left, " ", " ", Words),
    exclude(==(""), Words, Numerals),
    maplist(number_string, [A, B|Digits], Numerals),
    split_string(Right, ",", " ", Steps),
    foldl(step_holds, Steps, Digits, [A, B], _).

step_holds(Step, Digit, Before, After) :-
    split_string(Step, " ", "", [M, Sign, N, "=", R]),
    maplist(number_string, [X, Y, Result], [M, N, R]),
    memberchk(Sign-Check, ["+"-(X + Y =:= Result), "×"-(X * Y =:= Result), "−"-(X - Y =:= Result),
                           "÷"-(X =:= Y * Result)]),
    call(Check),
    Result mod 10 =:= Digit,
    atomic_list_concat(Before, Played),
    atomic_list_concat([M, N], Used),
    sub_atom(Played, _, _, 0, Used),
    append(Before, [Digit], After).

is_entry(Line) :- sub_string(Line, 0, _, _, " ").

case(basic_counts, (pool(P), counts(basic, P, C)), true(C == [6,9,3,2])).
case(full_counts, (pool(P), counts(full, P, C)), true(C == [21,23,25,18])).
case(ascending, (pool(P), solutions(basic, P, 8, S)), true(S == [[7,3,4,7,1,8,8,1,9], [7,4,3,7,1,8,8,1,9]])).
case(each_once, (pool(P), findall(S, hyperjump(P, 5, S), All), sort(All, Set)), true(All == Set)).
case(two_digit_difference, (pool(P), hyperjump(P, 5, [7,1,8,3,4,9])), true).
case(not_by_the_basic_rule, (pool(P), solutions(basic, P, 5, All), memberchk([7,1,8,3,4,9], All)), fail).
case(zero_is_no_divisor, solutions(full, [9,0], 2, S), true(S == [[0,9,9], [9,0,9]])).
case(first_two_are_free, solutions(full, [2,1,2], 1, S), true(S == [[1,9], [2,9]])).
case(pool_too_small, hyperjump([1,8], 3, _), fail).
case(score_all_stages, (pool(P), score(basic, P, B), score(full, P, F)), true(B-F == 11-27)).
case(score_stops_early, score(basic, [4,4,7,3,1,1,8,5], S), true(S == 6)).
case(score_of_nothing, score(full, [], S), true(S == 0)).
case(print_solutions, print_solutions([1,2,3,4,5,6,7,8], 8), output('5 1 4 7 8 6 2 3 9\n')).
case(print_solutions_basic, print_solutions(basic, [4,4,7,3,1,1,8,5], 7), output('4 1 3 4 7 1 8 9\n')).
case(play_justifies_each_step, (pool(P), printed_lines(play(P), Lines), include(is_entry, Lines, Entries)),
     true((length(Entries, 27), maplist(entry_holds, Entries), last(Lines, "Score: 27")))).
case(play_stops_early, (printed_lines(play(basic, [4,4,7,3,1,1,8,5]), Lines), exclude(is_entry, Lines, Heads)),
     true(Heads == ["Length 5: 4 of 4", "Length 6: 2 of 3", "Score: 6"])).
case(not_a_digit, play([1,8,12]), throws(error(type_error(digit, 12), context(play/2, _)))).
case(not_a_number, hyperjump([1,a], 2, _), error(type_error(digit, a))).
case(not_a_list, score(full, 18187437, _), error(type_error(list, 18187437))).
case(partial_pool, hyperjump([1|_], 2, _), error(instantiation_error)).
case(unknown_rule, solutions(easy, [1], 1, _), error(domain_error(rule, easy))).
case(bad_length, print_solutions([1], -1), error(type_error(nonneg, -1))).
case(no_length, hyperjump([1], _, _), error(instantiation_error)).
