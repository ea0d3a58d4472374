% Nonograms. Fill cells of a grid so that the runs of filled cells in each row and column have the given lengths.

:- module(nonogram, [nonogram/2, print_nonogram/1, sample_nonogram/2]).
:- use_module(library(clpfd)).
:- encoding(utf8).

%! nonogram(+Puzzle, -Rows)
%  Rows solve Puzzle, with 1 for a filled cell and 0 for an empty one. Puzzle is the name of a sample, or
%  clues(RowClues, ColumnClues). A clue lists run lengths, from the left or the top; an empty line has [] or [0].
nonogram(Puzzle, Rows) :-
    clues(Puzzle, RowClues, ColumnClues),
    filled(RowClues, Count),
    filled(ColumnClues, Count),
    same_length(RowClues, Rows),
    maplist(same_length(ColumnClues), Rows),
    transpose(Rows, Columns),
    maplist(has_runs, RowClues, Rows),
    maplist(has_runs, ColumnClues, Columns),
    append(Rows, Cells),
    label(Cells).

% Rows and columns count the same cells. A mistyped clue breaks that, and search would take very long to find out.
filled(Clues, Count) :- append(Clues, Runs), sum_list(Runs, Count).

% Spell a clue as its shortest line, with a gap at each end: [2,1] is 0 1 1 0 1 0. A line fits the clue if, given the
% same two gaps, it is that pattern with any of its zeros repeated. The automaton's state is a place in the pattern.
has_runs(Clue, Line) :-
    phrase(pattern(Clue), Pattern),
    length(Pattern, End),
    findall(Arc, arc(Pattern, Arc), Arcs),
    append([0|Line], [0], Padded),
    automaton(Padded, [source(0), sink(End)], Arcs).

pattern([]) --> [0].
pattern([0|Runs]) --> pattern(Runs).
pattern([Run|Runs]) --> { Run > 0, length(Filled, Run), maplist(=(1), Filled) }, [0], Filled, pattern(Runs).

arc(Pattern, arc(Before, Cell, Place)) :-
    nth1(Place, Pattern, Cell),
    Before is Place - 1.
arc(Pattern, arc(Place, 0, Place)) :-
    nth1(Place, Pattern, 0).

%! sample_nonogram(?Name, -Clues)
%  The samples are `cornet` and `key`.
sample_nonogram(cornet, clues(
    [[1], [2,2,2,2], [1,1,1,3], [1,1,1,1,5], [20], [1,1,1,1,1,1,5], [1,1,1,1,1,3], [11,2], [1,1,1,1]],
    [[3], [1], [1], [4], [1,1], [8], [1,1,1], [1,1], [8], [1,1,1], [1,1], [8], [1,1,1], [4], [1], [3], [3], [5],
     [7], [9]])).
sample_nonogram(key, clues(
    [[3], [2,2], [1,6], [2,2,1,1], [3,1,1]],
    [[3], [2,2], [1,1], [2,2], [3], [1], [1], [3], [1], [3]])).

% Printing

%! print_nonogram(+Puzzle)
%  Draws a solution, and says whether it is the only one.
print_nonogram(Puzzle) :-
    ignore(print_first(Puzzle)).

% Fails if there is none.
print_first(Puzzle) :-
    findall(Rows, limit(2, nonogram(Puzzle, Rows)), Solutions),
    (   Solutions = [First|Others]
    ->  maplist(draw_row, First),
        ( Others == [] -> writeln('This is the only solution.') ; writeln('There are other solutions.') )
    ;   writeln('There is no solution.'),
        fail
    ).

draw_row(Row) :-
    forall(member(Cell, Row), ( Cell =:= 1 -> write('██') ; write(' ·') )),
    nl.

% Bad input

clues(Puzzle, RowClues, ColumnClues) :-
    (   \+ ground(Puzzle)
    ->  refuse(instantiation_error, nonogram/2, 'all the clues must be given')
    ;   sample_nonogram(Puzzle, clues(RowClues, ColumnClues))
    ->  true
    ;   Puzzle = clues(RowClues, ColumnClues), is_list(RowClues), is_list(ColumnClues),
        RowClues \== [], ColumnClues \== []
    ->  maplist(check_clue(ColumnClues), RowClues),
        maplist(check_clue(RowClues), ColumnClues)
    ;   refuse(domain_error(nonogram, Puzzle), nonogram/2, 'a puzzle is clues(Rows, Columns), with a clue for each')
    ).

% A line has a cell for each line that crosses it.
check_clue(Crossing, Clue) :-
    (   \+ is_of_type(list(nonneg), Clue)
    ->  refuse(type_error(clue, Clue), nonogram/2, 'a clue is a list of run lengths, such as [2,1]')
    ;   exclude(==(0), Clue, Runs), sum_list(Runs, Filled), length(Runs, Count), length(Crossing, Cells),
        Filled + Count - 1 > Cells
    ->  refuse(domain_error(clue, Clue), nonogram/2, 'these runs do not fit in their line')
    ;   true
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Draws the picture that a nonogram's clues describe.").
opt_help(help(usage), " FILE | cornet | key").
opt_help(help(footer), "A file has a line of run lengths for each row, a blank line, and then one for each column.").
opt_help(help(footer), "The clue for an empty row or column is 0.").
opt_help(help(prompt), "print_nonogram(cornet).").

run_as_command(Words, _) :-
    only_one(Words, Words, 'sample or file', Word),
    (   sample_nonogram(Word, _)
    ->  print_first(Word)
    ;   file_tables(Word, 'it is neither cornet, key nor a file', Tables),
        (   Tables = [Rows, Columns]
        ->  about_file(Word, print_first(clues(Rows, Columns)))
        ;   refuse_input(Word, 'the clues for the rows come first, then one blank line, then those for the columns')
        )
    ).
