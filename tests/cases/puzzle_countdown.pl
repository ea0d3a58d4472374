% rules/countdown.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/countdown').

% The exact value of an expression, whose leaves are the numbers in the list.
exact(N, N) --> { number(N) }, !, [N].
exact(Expression, Value) -->
    { Expression =.. [Operator, X, Y] }, exact(X, A), exact(Y, B),
    { memberchk(Operator-Sum, [(+)-(A + B), (-)-(A - B), (*)-(A * B), (/)-(A rdiv B)]), Value is Sum }.

makes(Numbers, Value, Expression) :- phrase(exact(Expression, Exact), Numbers), Exact =:= Value.

printed_rows(Goal, Rows) :-
    with_output_to(string(Text), Goal),
    string_lines(Text, Lines),
    maplist(row, Lines, Rows).

row(Line, Row) :- split_string(Line, " ", " ", Words), exclude(==(""), Words, Row).

row_holds(Numbers, [Year, _, Text]) :-
    number_string(Value, Year), term_string(Expression, Text), makes(Numbers, Value, Expression).

totals(Numbers, Values-Expressions) :-
    aggregate_all(count, ways(Numbers, _, _), Values),
    aggregate_all(sum(Count), ways(Numbers, _, Count), Expressions).

% Solving for one target agrees with the whole table.
agrees(Numbers) :-
    forall(ways(Numbers, Value, Count),
           ( count(Numbers, Value, Count),
             findall(E, expression(Numbers, Value, E), All), sort(All, Set),
             length(All, Count), length(Set, Count), maplist(makes(Numbers, Value), All) )).

case(bracketless_all, findall(V-E, bracketless([6,4,2], V, E), All),
     true((length(All, 16), forall(member(V-E, All), makes([6,4,2], V, E))))).
case(bracketless_precedence, bracketless([6,4,2], 14, E), all(E, [6+4*2])).
case(bracketless_is_exact, bracketless([1,49,49], 1, E), all(E, [1+49-49, 1-49+49, 1*49/49, 1/49*49])).
case(bracketless_skips_division_by_zero, bracketless([1,0], V, _), all(V, [1, 1, 0])).
case(table_of_four_4s, totals([4,4,4,4], T), true(T == 56-305)).
case(table_of_five, totals([10,9,8,7,6], T), true(T == 1101-3579)).
case(table_lookup, ways([2,2], 4, Count), true(Count == 2)).
case(count_is_not_partial, ways([2,2], 4, 1), fail).
case(one_number, ways([7], V, C), true(V-C == 7-1)).
case(four_4s_reach_nine, findall(N, ( between(0, 10, N), once(expression([4,4,4,4], N, _)) ), Ns),
     true(numlist(0, 9, Ns))).
case(target_agrees, agrees([4,4,4,4]), true).
case(target_agrees_with_zeros, agrees([0,1,1,0,2]), true).
case(target_agrees_with_fractions, agrees([1r2,-3,2]), true).
case(unreachable, count([4,4,4,4], 10, Count), true(Count == 0)).
case(no_expression, expression([4,4,4,4], 10, _), fail).
case(floats_are_fractions, expression([0.1,0.2], 0.3, E), all(E, [0.1+0.2])).
case(print_bracketless, printed_rows(print_bracketless([6,5,4,3,2], 100, 190), Rows),
     true((Rows = [_,_|_], maplist(row_holds([6,5,4,3,2]), Rows)))).
case(print_years, printed_rows(print_years([10,9,8,7,6,5], 100, 116), [_|Rows]),
     true((length(Rows, 17), maplist(row_holds([10,9,8,7,6,5]), Rows)))).
case(print_years_with_a_gap, printed_rows(print_years([2,2], 3, 4), Rows),
     true(Rows == [["Year", "Ways", "Example"], ["3", "0", "none"], ["4", "2", "2*2"]])).
case(empty, ways([], _, _), throws(error(domain_error(non_empty_list, []), context(ways/3, _)))).
case(not_a_number, count([1,two], 3, _), error(type_error(number, two))).
case(not_a_list, bracketless(10, _, _), error(type_error(list, 10))).
case(partial_list, ways([1|_], _, _), error(instantiation_error)).
case(bad_target, expression([1], one, _), error(type_error(number, one))).
case(no_target, count([1], _, _), error(instantiation_error)).
case(bad_year, print_years([1], 1, soon), error(type_error(integer, soon))).
