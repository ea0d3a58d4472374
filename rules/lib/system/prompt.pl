% Comforts of the prompt that a plain query does not need: its commands, and answers laid out to the window.

:- module('$prompt', ['$prompt_command'/1, '$write_laid_out'/4, '$fit_to_screen'/3]).

% '$prompt_command'(+Command): carries out `why.`, `whole.` or `[user].`
'$prompt_command'(why) :- prompt_explain(_, []).
'$prompt_command'(whole) :-
    ( '$global'('$cut_answer', Text) -> writeln(Text) ; writeln('No answer has been cut.') ).
'$prompt_command'(user) :-
    (   '$global'('$window', _)
    ->  print_message(informational, format("type clauses, and then Ctrl-D on a line of its own", []))
    ;   true
    ),
    with_output_to(string(Text), copy_clauses),
    between(1, inf, N),
    atom_concat(user, N, Name),
    \+ '$source'(Name, _),
    !,
    '$keep_text'(Name, Text),
    setup_call_cleanup('$open_string'(Text, Stream), load_files(user:Name, [stream(Stream)]), close(Stream)).

% What is typed is kept as a text, so that messages and explanations can quote it.
copy_clauses :-
    read_line_to_string(user_input, Line),
    ( ( Line == end_of_file ; split_string(Line, "", " \t", ["end_of_file."]) ) -> true ; writeln(Line), copy_clauses ).

% '$fit_to_screen'(+Text, +Window, -Shown): an answer of more than three screens is cut to one.
'$fit_to_screen'(Text, window(Columns, Rows), Shown) :-
    split_string(Text, "\n", "", Lines),
    foldl(add_rows(Columns), Lines, 0, Needed),
    (   Needed =< 3 * Rows
    ->  Shown = Text
    ;   nb_setval('$cut_answer', Text),
        Room is max(1, Rows - 4),
        findall(Line, limit(Room, member(Line, Lines)), First),
        atomic_list_concat(First, "\n", Top),
        string_length(Top, Length),
        Kept is min(Length, Room * Columns),
        sub_string(Top, 0, Kept, _, Start),
        format(string(Shown), "~w~n... (~D lines in all: type whole. to see them)", [Start, Needed])
    ).

add_rows(Columns, Line, Before, After) :- string_length(Line, Length), After is Before + 1 + Length // Columns.

% '$write_laid_out'(+Term, +Column, +Width, +Options): writes a term that starts at Column. One that is too wide is
% broken between its elements or arguments: simple ones fill each line, and others get a line each.
'$write_laid_out'(Term, Column, Width, Options) :-
    flat(Term, Options, Text),
    string_length(Text, Length),
    (   Column + Length >= Width, Column < Width / 2, parts(Term, Options, Opening, Parts, Closing)
    ->  string_length(Opening, Shift),
        Inner is Column + Shift,
        append(Options, [priority(999)], PartOptions),
        write(Opening),
        (   Closing == "}" -> separated(Parts, Inner, write_entry(Inner, Width, PartOptions))
        ;   write_parts(Parts, Inner, Width, PartOptions)
        ),
        write(Closing)
    ;   write(Text)
    ).

flat(Term, Options, Text) :- format(string(Text), "~W", [Term, Options]).

parts(List, _, "[", List, "]") :- is_list(List), !, List \== [].
parts(Dict, Options, Opening, Pairs, "}") :-
    is_dict(Dict, Tag), ( atom(Tag) ; var(Tag) ), !,
    dict_pairs(Dict, _, Pairs),
    Pairs \== [],
    dict_pairs(Empty, Tag, []),
    flat(Empty, Options, Braces),
    sub_string(Braces, 0, _, 1, Opening).
parts(Term, _, Opening, Arguments, ")") :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    Arguments \== [],
    \+ memberchk(Name, ['.', {}]),
    \+ current_op(_, _, user:Name),
    format(string(Opening), "~q(", [Name]).

write_parts(Parts, Column, Width, Options) :-
    (   grid_cells(Parts, Options, Rows, Cell), Parts = [Row|_], length(Row, Count), Column + Count * (Cell + 2) < Width
    ->  separated(Rows, Column, write_row(Cell))
    ;   \+ ( member(Part, Parts), is_list(Part), Part \== [] ),
        maplist(flat_in(Options), Parts, Texts),
        forall(member(Text, Texts), ( string_length(Text, Length), Length < Width / 4 ))
    ->  foldl(fill(Column, Width), Texts, first, _)
    ;   separated(Parts, Column, write_part(Column, Width, Options))
    ).

flat_in(Options, Term, Text) :- flat(Term, Options, Text).

write_part(Column, Width, Options, Part) :- '$write_laid_out'(Part, Column, Width, Options).

write_entry(Column, Width, Options, Key-Value) :-
    format(string(Start), "~q: ", [Key]),
    write(Start),
    string_length(Start, Shift),
    Inner is Column + Shift,
    '$write_laid_out'(Value, Inner, Width, Options).

separated([First|Rest], Column, Write) :-
    call(Write, First),
    forall(member(Item, Rest), ( format(",~n~*c", [Column, 0'\s]), call(Write, Item) )).

fill(Column, Width, Text, Used, Now) :-
    string_length(Text, Length),
    (   Used == first -> write(Text), Now is Column + Length
    ;   Used + Length + 4 < Width -> format(", ~w", [Text]), Now is Used + 2 + Length
    ;   format(",~n~*c~w", [Column, 0'\s, Text]), Now is Column + Length
    ).

% A grid is a list of lists of one length. Its columns are aligned.
grid_cells([First|Others], Options, Rows, Widest) :-
    maplist(is_list, [First|Others]),
    First \== [],
    maplist(same_length(First), Others),
    maplist(maplist(flat_in(Options)), [First|Others], Rows),
    aggregate_all(max(Length), ( member(Row, Rows), member(Text, Row), string_length(Text, Length) ), Widest).

write_row(Cell, [First|Rest]) :-
    format("[~|~t~w~*+", [First, Cell]),
    forall(member(Text, Rest), format(", ~|~t~w~*+", [Text, Cell])),
    write("]").
