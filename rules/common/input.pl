% What every puzzle includes: the way to refuse bad input, and readers for the words and files of a command line.

% refuse(+Formal, ?Caller, +Explanation): throws an ordinary error, which says what was expected.
refuse(Formal, Caller, Explanation) :-
    throw(error(Formal, context(Caller, Explanation))).

refuse_input(Culprit, Explanation) :-
    refuse(domain_error(input, Culprit), _, Explanation).

% must_count(+Words, +Items, +Least, +Most, +Noun): Words have given the right number of Items.
must_count(Words, Items, Least, Most, Noun) :-
    length(Items, Count),
    (   between(Least, Most, Count)
    ->  true
    ;   ( Least =:= Most -> Wanted = Least ; atomic_list_concat([Least, to, Most], ' ', Wanted) ),
        format(atom(Explanation), "expected ~w ~w, and found ~d", [Wanted, Noun, Count]),
        atomic_list_concat(Words, ' ', Given),
        refuse_input(Given, Explanation)
    ).

% Words

% pieces(+Texts, -Pieces): the atoms between their spaces, commas and square brackets.
pieces(Texts, Pieces) :-
    findall(Piece,
            (   member(Text, Texts),
                split_string(Text, " \t\xA0\,[]", "", Parts),
                member(Part, Parts), Part \== "",
                atom_string(Piece, Part)
            ),
            Pieces).

words_digits(Words, Digits) :-
    pieces(Words, Pieces),
    atomic_list_concat(Pieces, Joined),
    atom_chars(Joined, Characters),
    maplist(character_digit, Characters, Digits).

character_digit(Character, Digit) :-
    ( sub_atom('0123456789', Digit, 1, _, Character) -> true ; refuse_input(Character, 'this is not a digit') ).

words_numbers(Words, Numbers) :-
    pieces(Words, Pieces),
    maplist(piece_number, Pieces, Numbers).

% Prolog has more ways to write a number than a puzzle needs, such as 0'a and inf.
piece_number(Piece, Number) :-
    (   split_string(Piece, "", "+-.0123456789r", [""]), atom_number(Piece, Number)
    ->  true
    ;   refuse_input(Piece, 'this is not a number')
    ).

% Files

% It may be a pipe. A long word is too long for a name.
is_file(Word) :-
    catch(( access_file(Word, exist), \+ exists_directory(Word) ), error(_, _), fail).

% file_lines(+File, +IfMissing, -Lines): pairs of a line's number and its text, without the comments that # or % starts.
file_lines(File, IfMissing, Lines) :-
    ( is_file(File) -> true ; refuse_input(File, IfMissing) ),
    setup_call_cleanup(open(File, read, Stream), read_string(Stream, 100_001, Text), close(Stream)),
    ( sub_string(Text, 100_000, 1, _, _) -> refuse_input(File, 'it has over 100,000 characters') ; true ),
    ( sub_string(Text, _, _, _, "\n") -> LineEnd = "\n" ; LineEnd = "\r" ),
    split_string(Text, LineEnd, "", Whole),
    findall(Number-Bare, ( nth1(Number, Whole, Line), without_comment(Line, Bare) ), Lines).

% A line that has only a comment is not a blank line.
without_comment(Line, Bare) :-
    split_string(Line, "#%", " \t\r", [Bare|Comments]),
    ( Bare == "" -> Comments == [] ; true ).

file_text(File, IfMissing, Text) :-
    file_lines(File, IfMissing, Lines),
    pairs_values(Lines, Texts),
    atomic_list_concat([''|Texts], '\n', Text).

% file_tables(+File, +IfMissing, -Tables): a table is rows of numbers, and ends at a blank line. A lone . counts as 0.
file_tables(File, IfMissing, Tables) :-
    file_lines(File, IfMissing, Lines),
    findall(Row, ( member(Number-Line, Lines), line_row(File:Number, Line, Row) ), Rows),
    phrase(tables(Tables), Rows).

line_row(Place, Line, Row) :-
    pieces([Line], Pieces),
    about_file(Place, maplist(piece_cell, Pieces, Row)).

piece_cell(Piece, Cell) :-
    ( Piece == '.' -> Cell = 0 ; piece_number(Piece, Cell) ).

tables(Tables) --> [[]], !, tables(Tables).
tables([[Row|Rows]|Tables]) --> [Row], !, table_rows(Rows), tables(Tables).
tables([]) --> [].

table_rows([Row|Rows]) --> [Row], { Row \== [] }, !, table_rows(Rows).
table_rows([]) --> [].

% about_file(+Place, :Goal): calls Goal, and names the file, or File:Line, in whatever it refuses.
about_file(Place, Goal) :-
    catch(Goal, error(Formal, context(Caller, Explanation)), refuse_in(Place, Formal, Caller, Explanation)).

% The culprit is worth showing unless it is the whole of the file.
refuse_in(Place, Formal, Caller, Explanation) :-
    (   ( Formal = domain_error(_, Culprit) ; Formal = type_error(_, Culprit) ), atom(Explanation)
    ->  format(atom(Shown), "~w", [Culprit]),
        ( Place = File:Line -> atomic_list_concat([File, Line], :, Where) ; Where = Place ),
        (   atom_length(Shown, Length), Length =< 200, Culprit \== [], \+ sub_atom(Shown, _, _, _, '\n')
        ->  atomic_list_concat([Shown, ': ', Explanation], Longer), refuse_input(Where, Longer)
        ;   refuse_input(Where, Explanation)
        )
    ;   refuse(Formal, Caller, Explanation)
    ).
