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

only_one(Words, Items, Noun, Item) :-
    must_count(Words, Items, 1, 1, Noun),
    Items = [Item].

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
    findall(Digit, ( member(Piece, Pieces), piece_digit(Piece, Digit) ), Digits).

piece_digit(Piece, Digit) :-
    sub_atom(Piece, _, 1, _, Character),
    ( sub_atom('0123456789', Digit, 1, _, Character) -> true ; refuse_input(Piece, 'expected only digits') ).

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

% A file may be a pipe, or - for the standard input.
is_there(File) :-
    ( File == (-) -> true ; access_file(File, exist), \+ exists_directory(File) ).

% For a word that may be the puzzle itself, and so too long for a name, or given where no file may be looked for.
is_file(Word) :-
    catch(is_there(Word), error(_, _), fail).

% file_lines(+File, +IfMissing, -Lines): pairs of a line's number and its text, without the comments that # or % starts.
file_lines(File, IfMissing, Lines) :-
    ( is_there(File) -> true ; refuse_input(File, IfMissing) ),
    catch(file_start(File, 100_001, Text), error(permission_error(_, encoding, _), _), refuse_encoding(File)),
    ( sub_string(Text, 100_000, 1, _, _) -> refuse_input(File, 'it has over 100,000 characters') ; true ),
    ( sub_string(Text, _, _, _, "\n") -> LineEnd = "\n" ; LineEnd = "\r" ),
    split_string(Text, LineEnd, "", Whole),
    findall(Number-Bare, ( nth1(Number, Whole, Line), without_comment(Line, Bare) ), Lines),
    forall(( member(Number-Bare, Lines), sub_string(Bare, _, _, _, "\xFFFD\") ), refuse_encoding(File:Number)).

file_start(File, Length, Text) :-
    (   File == (-)
    ->  read_string(user_input, Length, Text)
    ;   setup_call_cleanup(open(File, read, Stream), read_string(Stream, Length, Text), close(Stream))
    ).

refuse_encoding(Place) :-
    place_name(Place, Name),
    refuse_input(Name, 'save the file as UTF-8').

place_name(Place, Name) :-
    ( Place = File:Line -> atomic_list_concat([File, Line], :, Name) ; Name = Place ).

% A line that has only a comment is not a blank line.
without_comment(Line, Bare) :-
    split_string(Line, "#%", " \t\r", [Bare|Comments]),
    ( Bare == "" -> Comments == [] ; true ).

lines_text(Lines, Text) :-
    atomic_list_concat([''|Lines], '\n', Text).

% fields(+Line, -Fields): as a spreadsheet saves them, with . for an empty one. Any other line is one field.
fields(Line, Fields) :-
    split_string(Line, ",;", "", Parts),
    maplist(field, Parts, Fields).

field(Part, Field) :-
    split_string(Part, "", " \t\"", [Bare]),
    ( Bare == "" -> Field = "." ; Field = Bare ).

% file_tables(+File, +IfMissing, -Tables): a table is rows of numbers, and ends at a blank line. A lone . counts as 0.
file_tables(File, IfMissing, Tables) :-
    file_lines(File, IfMissing, Lines),
    findall(Row, ( member(Number-Line, Lines), line_row(File:Number, Line, Row) ), Rows),
    phrase(tables(Tables), Rows).

line_row(Place, Line, Row) :-
    ( split_string(Line, "", ",; ", [""]) -> Fields = [] ; fields(Line, Fields) ),
    pieces(Fields, Pieces),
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
        place_name(Place, Where),
        (   atom_length(Shown, Length), Length =< 200, Culprit \== [], \+ sub_atom(Shown, _, _, _, '\n')
        ->  atomic_list_concat([Shown, ': ', Explanation], Longer), refuse_input(Where, Longer)
        ;   refuse_input(Where, Explanation)
        )
    ;   refuse(Formal, Caller, Explanation)
    ).
