% The Grecian Computer. Five stacked discs turn about one axis, and lower numbers show through the holes in
% higher discs. Turn them until every column totals 42. The board is the one Christopher Howard published.

:- module(grecian, [solution/3, closest/3, edition/2, print_solution/1, print_closest/1]).

% disc(?Level, ?Rings): 0 is the bottom disc. Rings run from the outermost to the innermost, and 0 is a hole.
disc(0, [[ 2,  5, 10,  7, 16,  8,  7,  8,  8,  3,  4, 12],
         [ 3,  3, 14, 14, 21, 21,  9,  9,  4,  4,  6,  6],
         [ 8,  9, 10, 11, 12, 13, 14, 15,  4,  5,  6,  7],
         [14, 11, 14, 14, 11, 14, 11, 14, 11, 11, 14, 11]]).
disc(1, [[ 1,  0,  9,  0, 12,  0,  6,  0, 10,  0, 10,  0],
         [ 3, 26,  6,  0,  2, 13,  9,  0, 17, 19,  3, 12],
         [ 9, 20, 12,  3,  6,  0, 14, 12,  3,  8,  9,  0],
         [ 7,  0,  9,  0,  7, 14, 11,  0,  8,  0, 16,  2]]).
disc(2, [[ 5,  0, 10,  0,  8,  0, 22,  0, 16,  0,  9,  0],
         [21,  6, 15,  4,  9, 18, 11, 26, 14,  1, 12,  0],
         [ 9, 13,  9,  7, 13, 21, 17,  4,  5,  0,  7,  8]]).
disc(3, [[14,  0,  9,  0, 12,  0,  4,  0,  7, 15,  0,  0],
         [11,  6, 11,  0,  6, 17,  7,  3,  0,  6,  0, 11]]).
disc(4, [[ 3,  0,  6,  0, 10,  0,  7,  0, 15,  0,  8,  0]]).

%! edition(?Edition, -Discs)
%  The discs of an edition, bottom one first: `correct`, `misprinted`, or `discs(Discs)` for your own.
%  Early copies were misprinted, with an 8 for the 3 in column 10 of the bottom disc's outer ring.
edition(correct, Discs) :-
    findall(Disc, disc(_, Disc), Discs).
edition(misprinted, [[Misprinted|Inner]|Upper]) :-
    edition(correct, [[Outer|Inner]|Upper]),
    nth1(10, Outer, 3, Others),
    nth1(10, Misprinted, 8, Others).
edition(discs(Discs), Discs).

%! solution(+Edition, -Turns, -Rings)
%  With each disc moved on by its number of columns in Turns, Rings is the face, and every column totals 42.
%  The bottom disc stays still.
solution(Edition, Turns, Rings) :-
    discs(Edition, solution/3, Discs),
    arrangement(Discs, Turns, Rings),
    balanced(Rings).

% balanced(+Rings): every column totals 42.
balanced([[]|_]).
balanced(Rings) :-
    first_column(Rings, Column, Rest),
    sum_list(Column, Total),
    Total =:= 42,
    balanced(Rest).

first_column([], [], []).
first_column([[Number|Ring]|Rings], [Number|Column], [Ring|Rest]) :-
    first_column(Rings, Column, Rest).

% arrangement(+Discs, -Turns, -Face): leave the bottom disc still, and lay the others on it one by one.
arrangement([Bottom|Upper], [0|Turns], Face) :-
    foldl(lay, Upper, Turns, Bottom, Face).

lay(Disc, Turn, Below, Face) :-
    Disc = [Ring|_],
    length(Ring, Columns),
    Last is Columns - 1,
    between(0, Last, Turn),
    maplist(rotate(Turn), Disc, Turned),
    overlay(Turned, Below, Face).

% rotate(+Turn, +Ring, -Turned): the last Turn numbers come round to the front.
rotate(Turn, Ring, Turned) :-
    length(Back, Turn),
    once(append(Front, Back, Ring)),
    append(Back, Front, Turned).

% overlay(+Disc, +Below, -Face): a smaller disc covers only the inner rings.
overlay(Disc, Below, Face) :-
    same_length(Disc, Covered),
    once(append(Outer, Covered, Below)),
    maplist(maplist(visible), Disc, Covered, Inner),
    append(Outer, Inner, Face).

visible(Upper, Lower, Seen) :-
    (   Upper =:= 0
    ->  Seen = Lower
    ;   Seen = Upper
    ).

%! closest(+Edition, -Turns, -Totals)
%  The first arrangement with the fewest columns that miss 42, and its column totals.
closest(Edition, Turns, Totals) :-
    discs(Edition, closest/3, Discs),
    closest_face(Discs, Turns, Face),
    totals(Face, Totals).

closest_face(Discs, Turns, Face) :-
    findall(Wrong-Tried, ( arrangement(Discs, Tried, Rings), wrong_columns(Rings, Wrong) ), Scores),
    min_member(_-Turns, Scores),
    once(arrangement(Discs, Turns, Face)).

wrong_columns(Rings, Count) :-
    totals(Rings, Totals),
    exclude(=:=(42), Totals, Wrong),
    length(Wrong, Count).

totals([Ring|Rings], Totals) :-
    foldl(maplist(add), Rings, Ring, Totals).

add(A, B, Sum) :-
    Sum is A + B.

% Printing

%! print_solution(+Edition)
%  Draws the solved board with its column totals. If there is no solution, says so and draws the closest board.
print_solution(Edition) :-
    ignore(print_best(Edition)).

% Fails if the best is no solution.
print_best(Edition) :-
    discs(Edition, print_solution/1, Discs),
    (   solution(discs(Discs), Turns, Rings)
    ->  draw(Turns, Rings)
    ;   writeln('There is no solution. The closest arrangement is:'),
        print_closest(discs(Discs)),
        fail
    ).

%! print_closest(+Edition)
%  Draws the board that has the fewest wrong columns, with a mark under each of them.
print_closest(Edition) :-
    discs(Edition, print_closest/1, Discs),
    closest_face(Discs, Turns, Rings),
    draw(Turns, Rings).

draw(Turns, Rings) :-
    atomic_list_concat(Turns, ' ', Text),
    format("Turns, bottom disc first: ~w~n", [Text]),
    maplist(draw_row, Rings),
    totals(Rings, Totals),
    findall('---', member(_, Totals), Rule),
    draw_row(Rule),
    draw_row(Totals),
    marks(Totals, Marks),
    (   Marks == []
    ->  true
    ;   draw_row(Marks)
    ).

draw_row(Cells) :-
    forall(member(Cell, Cells), format(" ~|~t~w~3+", [Cell])),
    nl.

% marks(+Totals, -Marks): one cell for each column, as far as the last wrong one.
marks(Totals, []) :-
    maplist(=:=(42), Totals),
    !.
marks([Total|Totals], [Mark|Marks]) :-
    (   Total =:= 42
    ->  Mark = ''
    ;   Mark = '^^'
    ),
    marks(Totals, Marks).

% Bad input

% discs(+Edition, +Caller, -Discs): the edition's discs, which must fit together.
discs(Edition, Caller, Discs) :-
    (   \+ ground(Edition)
    ->  refuse(instantiation_error, Caller, 'the edition must be given in full')
    ;   edition(Edition, Discs)
    ->  check_discs(Discs, Caller)
    ;   refuse(domain_error(edition, Edition), Caller, 'the edition is correct, misprinted or discs(Discs)')
    ).

check_discs(Discs, Caller) :-
    (   \+ filled_list(Discs)
    ->  refuse(type_error(discs, Discs), Caller, 'the discs are a list of at least one disc, bottom one first')
    ;   member(Disc, Discs),
        \+ ( filled_list(Disc), maplist(filled_list, Disc) )
    ->  refuse(type_error(disc, Disc), Caller, 'a disc is a list of rings, and a ring is a list of numbers')
    ;   member(Disc, Discs), member(Ring, Disc), member(Cell, Ring),
        \+ number(Cell)
    ->  refuse(type_error(number, Cell), Caller, 'a ring holds only numbers, with 0 for a hole')
    ;   Discs = [[First|_]|_], member(Disc, Discs), member(Ring, Disc),
        \+ same_length(Ring, First)
    ->  refuse(domain_error(ring, Ring), Caller, 'a disc is ragged: every ring needs the same number of columns')
    ;   Discs = [Bottom|_], length(Bottom, Most), member(Disc, Discs), length(Disc, Rings),
        Rings > Most
    ->  refuse(domain_error(disc, Disc), Caller, 'no disc may have more rings than the bottom one')
    ;   true
    ).

filled_list(List) :-
    is_list(List),
    List \== [].

% As a command

:- include(common/input).

opt_help(help(header), "Turns the Grecian Computer's discs until each column totals 42.").
opt_help(help(usage), " correct | misprinted | FILE").
opt_help(help(footer), "A file has a line of numbers for each ring, outermost first, with . or 0 for a hole.").
opt_help(help(footer), "A blank line comes between discs, and the bottom disc is first.").
opt_help(help(prompt), "print_solution(correct).").

run_as_command(Words, _) :-
    only_one(Words, Words, 'edition or file', Word),
    (   edition(Word, _)
    ->  print_best(Word)
    ;   file_tables(Word, 'it is neither correct, misprinted nor a file', Discs),
        about_file(Word, ( check_discs(Discs, _), check_columns(Discs), check_size(Discs) )),
        print_best(discs(Discs))
    ).

% A comma at the end of every line would add a column that nothing can fill.
check_columns(Discs) :-
    append(Discs, Rings),
    (   totals(Rings, Totals), nth1(Column, Totals, 0)
    ->  refuse_input(column(Column), 'it is empty on every disc')
    ;   true
    ).

check_size([[Ring|_]|Upper]) :-
    length(Ring, Columns),
    length(Upper, Turning),
    (   Columns ^ Turning =< 5_000_000
    ->  true
    ;   refuse(domain_error(discs, Upper), _, 'these discs have over five million arrangements, which is too many')
    ).
