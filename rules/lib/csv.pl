% Comma-separated values, as RFC 4180 describes them.
:- module(csv, [csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_write_file/2,
                csv_write_file/3, csv_write_stream/3, csv_read_file_row/3, csv_options/2, csv_read_row/3]).

%! csv(?Rows)//
%! csv(?Rows, +Options)//
%  Reads codes as a list of terms `row(Field, ...)`, or writes them if Rows is ground. The options are separator(Code),
%  functor(Name), arity(Arity), match_arity(Bool), strip(Bool), ignore_quotes(Bool), case(preserve, up or down), and
%  convert(false) to keep numbers as atoms.
csv(Rows) --> csv(Rows, []).

csv(Rows, Options) -->
    { option(separator(Separator), Options, 0',) },
    (   { ground(Rows) }
    ->  foldl(written_row(Separator), Rows)
    ;   { option(arity(Arity), Options, _) }, rows(Separator, Options, Arity, Found), { Rows = Found }
    ).

rows(_, _, _, [], [], []) :- !.
rows(Separator, Options, Arity, [Row|Rows]) -->
    fields(Separator, Options, Fields),
    { option(functor(Name), Options, row),
      Row =.. [Name|Fields],
      length(Fields, Count),
      ( ( Arity = Count ; option(match_arity(false), Options) ) -> true ; domain_error(row_arity(Arity), Count) ) },
    rows(Separator, Options, Arity, Rows).

fields(Separator, Options, [Field|Fields]) -->
    field(Separator, Options, Field),
    ( [Separator] -> fields(Separator, Options, Fields) ; row_end, { Fields = [] } ).

row_end --> ( "\r\n" ; "\n" ; "\r" ; \+ [_] ), !.

field(Separator, Options, Field) -->
    (   "\"", { \+ option(ignore_quotes(true), Options) }
    ->  quoted(Codes), { Text = Codes }
    ;   plain(Separator, Codes),
        { option(strip(true), Options) -> split_string(Codes, "", " \t", [Text]) ; Text = Codes }
    ),
    { string_codes(Text, Bare), value(Bare, Options, Field) }.

quoted(Codes) -->
    (   "\"\"" -> { Codes = [0'"|More] }, quoted(More)
    ;   "\"" -> { Codes = [] }
    ;   [C], { Codes = [C|More] }, quoted(More)
    ).

plain(Separator, [Code|Codes]) -->
    [Code], { Code \== Separator, Code \== 0'\n, Code \== 0'\r }, !, plain(Separator, Codes).
plain(_, []) --> [].

value(Codes, Options, Value) :-
    ( option(convert(false), Options) -> atom_codes(Read, Codes) ; name(Read, Codes) ),
    (   atom(Read), option(case(up), Options) -> upcase_atom(Read, Value)
    ;   atom(Read), option(case(down), Options) -> downcase_atom(Read, Value)
    ;   Value = Read
    ).

written_row(Separator, Row) -->
    { Row =.. [_, First|Others] },
    written(Separator, First),
    foldl(written_next(Separator), Others),
    "\r\n".

written_next(Separator, Field) --> [Separator], written(Separator, Field).

written(Separator, Field) -->
    { format(codes(Codes), "~w", [Field]) },
    (   { member(Code, Codes), memberchk(Code, [Separator|`"\r\n`]) }
    ->  "\"", foldl(escaped, Codes), "\""
    ;   foldl(escaped, Codes)
    ).

escaped(Code) --> ( { Code == 0'" } -> "\"\"" ; [Code] ).

%! csv_read_file(+File, -Rows)
%! csv_read_file(+File, -Rows, +Options)
%! csv_read_stream(+Stream, -Rows, +Options)
%  Reads with the options of csv//2. In a file named `.tsv` the separator is a tab.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Options) :-
    file_options(File, Options, All),
    read_file_to_codes(File, Codes, []),
    parsed(Codes, Rows, All).

csv_read_stream(Stream, Rows, Options) :- read_stream_to_codes(Stream, Codes), parsed(Codes, Rows, Options).

%! csv_read_file_row(+File, -Row, +Options)
%  Each row of File in turn. The further option line(N) counts them.
csv_read_file_row(File, Row, Options) :-
    csv_read_file(File, Rows, [match_arity(false)|Options]),
    option(line(N), Options, _),
    nth1(N, Rows, Row).

%! csv_options(-Prepared, +Options)
%! csv_read_row(+Stream, -Row, +Prepared)
%  Reads the next row, or gives `end_of_file`.
csv_options(csv_options(Options), Options) :- must_be(list, Options).

csv_read_row(Stream, Row, csv_options(Options)) :-
    ( at_end_of_stream(Stream) -> Row = end_of_file ; row_codes(Stream, even, Codes), parsed(Codes, [Row], Options) ).

% A row ends at the first line end after an even number of quotes.
row_codes(Stream, Quotes, Codes) :-
    get_code(Stream, Code),
    (   Code =:= -1 -> Codes = []
    ;   Code =:= 0'\n, Quotes == even -> Codes = [Code]
    ;   ( Code =:= 0'" -> memberchk(Quotes-Next, [even-odd, odd-even]) ; Next = Quotes ),
        Codes = [Code|More],
        row_codes(Stream, Next, More)
    ).

parsed(Codes, Rows, Options) :- csv(Found, Options, Codes, []), Rows = Found.

file_options(File, Options, All) :-
    ( file_name_extension(_, tsv, File) -> append(Options, [separator(0'\t)], All) ; All = Options ).

%! csv_write_file(+File, +Rows)
%! csv_write_file(+File, +Rows, +Options)
%! csv_write_stream(+Stream, +Rows, +Options)
%  Writes rows, with quotes where a field needs them.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Options) :-
    file_options(File, Options, All),
    setup_call_cleanup(open(File, write, Stream), csv_write_stream(Stream, Rows, All), close(Stream)).

csv_write_stream(Stream, Rows, Options) :-
    must_be(ground, Rows),
    csv(Rows, Options, Codes, []),
    format(Stream, "~s", [Codes]).
