% The doubts about a data file, in words, each with the options that would settle it.

:- module('$data_errors', ['$doubt'/2, '$data_error'/4]).

% '$doubt'(+Doubt, +Line): ends the reading of a file, as table_error does in C++. Line is 0 for the whole file.
'$doubt'(Doubt, Line) :- throw(error(Doubt, line(Line))).

% '$data_error'(+Problem, +Context, +Source, +Options): throws data_error(Cause, Remedies) for a doubt, and any other
% error as it is. Each remedy is a list of options.
'$data_error'(Problem, Context, Source, Options) :-
    (   place(Context, Line, Column), nonvar(Problem), doubt(Problem, Line, Options, Format-Arguments, Offered)
    ->  format(string(Cause), Format, Arguments),
        exclude(is_given(Options), Offered, Remedies),
        throw(error(data_error(Cause, Remedies), file(Source, Line, Column, 0)))
    ;   throw(error(Problem, Context))
    ).

place(Context, Line, Column) :-
    (   var(Context) -> fail
    ;   Context = line(Line) -> Column = 0
    ;   Context = context(_, _) -> Line = 0, Column = 0
    ;   Context =.. [_, _, Line, Column, _]
    ).

is_given(Options, Remedy) :- subset(Remedy, Options).

% doubt(+Doubt, +Line, +Options, -Words, -Remedies)
doubt(no_format, _, _, "the file's name does not say what it holds"-[],
      [[format(csv)], [format(json)], [format(jsonl)]]).
doubt(no_rows, _, _, "the file is empty"-[], []).
doubt(no_columns, _, _, "there is nothing to say what the columns are"-[], [[columns([a, b])]]).
doubt(no_column(Column, Names), _, _, "there is no column ~q; the columns are ~W"-[Column, Names, Style], []) :-
    Style = [quoted(true), max_depth(30), spacing(next_argument)].
doubt(too_wide(Count, Most), _, _, "there are ~D columns, and a predicate may have ~D"-[Count, Most],
      [[columns([1, 2, 3])]]).
doubt(reserved(Name/Arity), _, _, "~q is built in"-[Name/Arity], [[name(Other)]]) :- atom_concat(Name, '_row', Other).
doubt(permission_error(reposition, stream, _), _, _, "a table is read twice, so it cannot come through a pipe"-[], []).

% Tables
doubt(encoding, _, _, "this line is not UTF-8; save the file as UTF-8, unless it is Latin-1"-[],
      [[encoding(iso_latin_1)]]).
doubt(zero_byte, _, _, "this line has a zero byte, so the file is UTF-16 or not text; save it as UTF-8"-[], []).
doubt(windows_1252, _, _, "this line has characters of Windows-1252 that Latin-1 lacks; save the file as UTF-8"-[], []).
doubt(unclosed_quote, _, _, "a quote in this row is never closed"-[], [[quotes(false)]]).
doubt(stray_quote, _, _, "a quote in this row may be stray, since it takes in what looks like other rows"-[],
      [[quotes(false)], [quotes(true)]]).
doubt(text_after_quote, _, _, "a cell in this row goes on after its closing quote; within quotes, a quote is \"\""-[],
      [[quotes(false)]]).
doubt(separators(Separators), _, _, "more than one separator fits these rows"-[], Remedies) :-
    findall([separator(Each)], member(Each, Separators), Remedies).
doubt(one_cell, _, _, "this whole line is in quotes, which makes it one cell"-[], [[header(true)]]).
doubt(title(Below, Names), _, Options, "this looks like a title above the header on line ~d"-[Below],
      [[skip(Count)], Otherwise]) :-
    Count is Below - 1,
    ( Names = [_] -> one_column(Options, Otherwise) ; Otherwise = [header(true)] ).
doubt(lone_cell(Below), _, Options,
      "this line has one cell and line ~d has more, so it is a title, or there are separators within the cells"-[Below],
      [[skip(Count)], Otherwise]) :-
    Count is Below - 1,
    one_column(Options, Otherwise).
doubt(short_header, Line, _, Words-[], [[skip(Line), header(false)]]) :-
    Words = "the rows have one cell more than this header, so a column has no name, or a decimal comma needs quotes".
doubt(unnamed(Index), Line, _, "this row has a value in column ~d, which has no name"-[Index],
      [[header(true)], [omit([Line])]]).
doubt(no_header(Cell), Line, _, "this should name the columns, but ~w looks like a value"-[Shown],
      [[header(false)], [header(true)], [skip(Line)]]) :-
    shown(Cell, Shown).
doubt(name_again(Cell), _, _, "this should name the columns, but ~w is also a value in its own"-[Shown],
      [[header(true)], [header(false)]]) :-
    shown(Cell, Shown).
doubt(header_again, Line, _, "this row repeats the header"-[], [[omit([Line])]]).
doubt(totals, _, _, "this last row looks like the total of the others"-[], [[totals(omit)], [totals(keep)]]).
doubt(ragged(Found, Wanted), Line, _, "this row has ~d ~w instead of ~d~w"-[Found, Noun, Wanted, Why], Remedies) :-
    ( Found =:= 1 -> Noun = cell ; Noun = cells ),
    (   Found < Wanted -> Why = "", Remedies = [[ragged(pad)], [omit([Line])]]
    ;   Why = "; a cell with a separator in it, such as a decimal comma, needs quotes", Remedies = [[omit([Line])]]
    ).
doubt(styled(Column, Cell, Styles), _, _, "~w in the column ~q may be a number with ~w"-[Shown, Column, How],
      Remedies) :-
    shown(Cell, Shown),
    findall(Words, ( member(Style, Styles), style_words(Style, Words) ), Ways),
    ( Ways == [] -> How = 'other marks than the options give' ; atomic_list_concat(Ways, ', or with ', How) ),
    append(Styles, [[text(Column)]], Remedies).
doubt(point(Column, Cell), _, _, "the point in ~w, in the column ~q, may mark decimals or thousands"-[Shown, Column],
      [[decimal('.')], [decimal(','), thousands('.')]]) :-
    shown(Cell, Shown).
doubt(code(Column, Cell), _, _, "the column ~q is numbers, but ~w looks like a code"-[Column, Shown],
      [[text(Column)], [numbers(Column)]]) :-
    shown(Cell, Shown).
doubt(odd_cell(Column, Cell, Count, Place), Line, _, "the column ~q is numbers but for ~w~w"-[Column, Shown, More],
      [[missing(Cell)], [text(Column)], [numbers(Column)], [omit([Line])]|Last]) :-
    shown(Cell, Shown),
    Above is Line - 1,
    Others is Count - 1,
    (   Place == top -> More = ", unless this row is the header", Last = [[skip(Above)]]
    ;   Others =:= 0 -> More = "", Last = []
    ;   format(string(More), " and ~D more", [Others]), Last = []
    ).

% JSON
doubt(syntax_error(json(Why)), _, _, "~w"-[Why], Remedies) :-
    (   Why == 'there is more after the value' -> Remedies = [[format(jsonl)]]
    ;   sub_atom(Why, _, _, _, 'UTF-8') -> Remedies = [[encoding(iso_latin_1)]]
    ;   Remedies = []
    ).
doubt(bad_line(Why, Found), Line, _, Words, [[omit([Line])]]) :-
    ( Found =:= Line -> Words = "~w"-[Why] ; Words = "this row is not finished (on line ~d, ~w)"-[Found, Why] ).
doubt(no_key(Key), _, _, "there is no key ~q here that holds rows"-[Key], []).
doubt(key_twice(Key), _, _, "this object has the key ~q twice"-[Key], []).
doubt(wrapper(Paths), _, _, "this object may hold the rows, or be one row"-[], Remedies) :-
    findall([key(Path)], ( limit(4, member(Path, Paths)) ; Path = [] ), Remedies).
doubt(unlike(Found, Wanted), _, _, "this ~w is among rows that are ~ws"-[Found, Wanted], []).
doubt(uneven(Found, Wanted), _, _, "this row has ~d values, and the first has ~d"-[Found, Wanted], []).
doubt(maybe_header, _, _, "this row may name the columns"-[], [[header(true)], [header(false)]]).

style_words(Style, Words) :-
    Names = [decimal(_)-'a decimal comma', thousands(_)-'a mark for thousands', unit(_)-'a unit',
             accounting(_)-'an accountant\'s minus'],
    findall(Name, ( member(Option, Style), memberchk(Option-Name, Names) ), Parts),
    atomic_list_concat(Parts, ' and ', Words).

% A separator that the file does not have.
one_column(Options, [separator(Other)]) :- ( memberchk(separator('\t'), Options) -> Other = (;) ; Other = '\t' ).

shown(Cell, Shown) :-
    ( sub_string(Cell, 0, 40, _, Start) -> string_concat(Start, "...", Text) ; atom_string(Cell, Text) ),
    format(string(Shown), "~q", [Text]).
