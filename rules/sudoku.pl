% Sudoku. Fill a grid of nine by nine with the digits 1 to 9, so that none repeats in a row, a column or a box.

:- module(sudoku, [sudoku/2, print_sudoku/1, sample_sudoku/2]).
:- use_module(library(clpfd)).

%! sudoku(+Puzzle, -Rows)
%  Rows are nine lists of nine digits that solve Puzzle. That is the name of a sample, or a text with 81 cells, each a
%  digit or, if empty, `.` or `0`. Layout and the characters `|`, `-`, `+` and `,` are ignored.
sudoku(Puzzle, Rows) :-
    cells(Puzzle, Cells),
    groups_of(9, Cells, Rows),
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    Cells ins 1..9,
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(all_distinct, Boxes),
    labeling([ff], Cells).

boxes([], []).
boxes([[], [], []|Rows], Boxes) :-
    boxes(Rows, Boxes).
boxes([[A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]|Rows], [[A, B, C, D, E, F, G, H, I]|Boxes]) :-
    boxes([Top, Middle, Bottom|Rows], Boxes).

groups_of(_, [], []).
groups_of(Size, [Item|Items], [Group|Groups]) :-
    length(Group, Size),
    append(Group, Rest, [Item|Items]),
    groups_of(Size, Rest, Groups).

%! sample_sudoku(?Name, -Text)
%  The samples are `gentle` and `hard`.
sample_sudoku(gentle, ".43.6..5..5...17....824...6..5..648.63....9718.4..7...56.91382..81...53...95.....").
sample_sudoku(hard,   ".1.7.8.3..2.5...68..3........8............9233....7....8..1.2.92............95.14").

% Printing

%! print_sudoku(+Puzzle)
%  Draws a solution, and says whether it is the only one.
print_sudoku(Puzzle) :-
    ignore(print_first(Puzzle)).

% Fails if there is none.
print_first(Puzzle) :-
    findall(Rows, limit(2, sudoku(Puzzle, Rows)), Solutions),
    (   Solutions = [First|Others]
    ->  draw(First),
        ( Others == [] -> writeln('This is the only solution.') ; writeln('There are other solutions.') )
    ;   writeln('There is no solution.'),
        fail
    ).

draw(Rows) :-
    groups_of(3, Rows, Bands),
    draw_rule,
    forall(member(Band, Bands), ( maplist(draw_row, Band), draw_rule )).

draw_rule :- writeln('+-------+-------+-------+').

draw_row(Row) :- format("| ~d ~d ~d | ~d ~d ~d | ~d ~d ~d |~n", Row).

% Reading

cells(Puzzle, Cells) :-
    (   var(Puzzle) -> refuse(instantiation_error, sudoku/2, 'the puzzle must be given')
    ;   sample_sudoku(Puzzle, Text) -> true
    ;   atom(Puzzle), atom_chars(Puzzle, Letters), forall(member(Letter, Letters), char_type(Letter, lower))
    ->  refuse(domain_error(sudoku, Puzzle), sudoku/2, 'the samples are gentle and hard')
    ;   is_of_type(text, Puzzle) -> text_to_string(Puzzle, Text)
    ;   refuse(type_error(text, Puzzle), sudoku/2, 'put the 81 cells in quotes')
    ),
    string_chars(Text, Characters),
    exclude(decoration, Characters, Marks),
    maplist(cell, Marks, Cells),
    length(Cells, Count),
    (   Count =:= 81
    ->  true
    ;   format(atom(Explanation), "a sudoku has 81 cells, and this has ~d", [Count]),
        refuse(domain_error(sudoku, Puzzle), sudoku/2, Explanation)
    ).

decoration(Character) :- ( char_type(Character, space) -> true ; memberchk(Character, ['|', -, +, ',']) ).

cell(Mark, Cell) :-
    (   memberchk(Mark, ['.', '0']) -> true
    ;   char_type(Mark, digit(Cell)) -> true
    ;   refuse(domain_error(sudoku_cell, Mark), sudoku/2, 'a cell is a digit from 1 to 9, or . or 0 if it is empty')
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Solves a sudoku, and says whether it has other solutions.").
opt_help(help(usage), " CELLS | FILE | gentle | hard").
opt_help(help(footer), "The 81 cells go row by row, with . or 0 for an empty one. Layout and | - + , are ignored.").
opt_help(help(prompt), "print_sudoku(hard).").

run_as_command(Words, _) :-
    atomic_list_concat(Words, Joined),
    (   sample_sudoku(Joined, _)
    ->  print_first(Joined)
    ;   Words = [Word], ( is_file(Word) ; is_name(Word) )
    ->  file_lines(Word, 'it is neither 81 cells, a sample nor a file', Lines),
        maplist(line_cells, Lines, Rows),
        lines_text(Rows, Text),
        about_file(Word, print_first(Text))
    ;   print_first(Joined)
    ).

line_cells(_-Line, Cells) :-
    ( fields(Line, Fields), length(Fields, 9) -> atomic_list_concat(Fields, Cells) ; Cells = Line ).

% Cells may have a stray letter among them, but hardly two in a row.
is_name(Word) :- wildcard_match('*[a-zA-Z][a-zA-Z]*', Word).
