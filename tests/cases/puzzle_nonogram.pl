% rules/nonogram.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/nonogram').
:- encoding(utf8).

runs(Line, Runs) :- clumped(Line, Clumps), findall(Run, member(1-Run, Clumps), Runs).

column_runs(Rows, Runs) :- Rows = [First|_], nth1(I, First, _), maplist(nth1(I), Rows, Column), runs(Column, Runs).

case(samples,
     ( sample_nonogram(Name, clues(RowClues, ColumnClues)), nonogram(Name, Rows),
       maplist(runs, Rows, RowClues), findall(Runs, column_runs(Rows, Runs), ColumnClues) ),
     all(Name, [cornet, key])).
case(drawing, print_nonogram(clues([[2], [1]], [[1], [2]])), output('████\n ·██\nThis is the only solution.\n')).
case(ambiguous, print_nonogram(clues([[1], [1]], [[1], [1]])), output(' ·██\n██ ·\nThere are other solutions.\n')).
case(impossible, print_nonogram(clues([[2]], [[1], []])), output('There is no solution.\n')).
case(totals_differ, ( length(Ones, 30), maplist(=([1]), Ones), nonogram(clues(Ones, [[1]|Ones]), _) ), fail).
case(equal_totals_and_impossible, nonogram(clues([[2], []], [[2], []]), _), fail).
case(empty_lines, nonogram(clues([[0], [1]], [[], [1]]), Rows), true(Rows == [[0, 0], [0, 1]])).
case(clue_too_long, nonogram(clues([[1, 1]], [[1], [1]]), _), error(domain_error(clue, [1, 1]))).
case(clue_not_a_list, nonogram(clues([1], [[1]]), _), error(type_error(clue, 1))).
case(not_a_puzzle, nonogram(teapot, _), error(domain_error(nonogram, teapot))).
case(unbound, nonogram(clues(_, []), _), error(instantiation_error)).
