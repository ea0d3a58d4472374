% rules/sudoku.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/sudoku').

% Checks a solution without the solver.
solves(Text, Rows) :-
    append(Rows, Cells),
    string_chars(Text, Marks),
    maplist([Mark, Cell]>>( Mark == '.' ; atom_number(Mark, Cell) ), Marks, Cells),
    findall([row(R, Cell), column(C, Cell), box(B, Cell)],
            ( nth0(I, Cells, Cell), between(1, 9, Cell), R is I // 9, C is I mod 9, B is R // 3 * 3 + C // 3 ),
            Uses),
    append(Uses, All),
    sort(All, Distinct),
    length(Distinct, 243).

verdict(Puzzle, Verdict) :-
    with_output_to(string(Text), print_sudoku(Puzzle)),
    string_lines(Text, Lines),
    last(Lines, Verdict).

padded(Start, Filler, Text) :- format(string(Text), "~w~*c", [Start, 72, Filler]).

case(samples, (sample_sudoku(Name, Text), sudoku(Name, Rows), once(solves(Text, Rows))), all(Name, [gentle, hard])).
case(unique, verdict(gentle, Verdict), true(Verdict == "This is the only solution.")).
case(zeros_and_layout,
     (padded('123|456|789\n-+- ', 0'0, Text), verdict(Text, Verdict)), true(Verdict == "There are other solutions.")).
case(impossible, (padded('11.......', 0'., Text), print_sudoku(Text)), output('There is no solution.\n')).
case(too_short, sudoku('123', _), error(domain_error(sudoku, '123'))).
case(bad_cell, (padded('12345678x', 0'., Text), sudoku(Text, _)), error(domain_error(sudoku_cell, x))).
case(not_text, sudoku(123, _), error(type_error(text, 123))).
case(unbound, sudoku(_, _), error(instantiation_error)).
case(unknown_sample, sudoku(easy, _), error(domain_error(sudoku, easy))).
