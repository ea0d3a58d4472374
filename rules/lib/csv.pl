% Comma-separated values, as RFC 4180 describes them.
:- module(csv, [csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_write_file/2,
                csv_write_file/3, csv_write_stream/3, csv_read_file_row/3, csv_options/2, csv_read_row/3]).

%! csv(?Rows)//
%! csv(?Rows, +Options)//
%  Reads codes as a list of terms `row(Field, ...)`, and fails if quotes do not match. If Rows is ground, writes them.
%  The option separator(Code) is for both. Those for reading are functor(Name), arity(Arity), match_arity(Bool),
%  strip(Bool), ignore_quotes(Bool), case(preserve, up or down), convert(false) to keep numbers as atoms, and
%  skip_header(Start) to skip the first lines that begin with the atom Start, and then any empty ones.
csv(Rows) --> csv(Rows, []).

csv(Rows, Options, Codes, Rest) :-
    (   ground(Rows)
    ->  with_output_to(codes(Codes, Rest), ( current_output(Out), csv_write_stream(Out, Rows, Options) ))
    ;   read_to_end(Codes),
        setup_call_cleanup(open_string(Codes, In), csv_read_stream(In, Rows, Options), close(In)),
        Rest = []
    ).

% The codes may be a lazy list.
read_to_end(Codes) :-
    '$skip_list'(_, Codes, End),
    ( End = [] -> true ; End = [_|More], read_to_end(More) ).

%! csv_read_file(+File, -Rows)
%! csv_read_file(+File, -Rows, +Options)
%! csv_read_stream(+Stream, -Rows, +Options)
%  Reads with the options of csv//2 and, for a file, of open/4. In a file named `.tsv` the separator is a tab.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

csv_read_file(File, Rows, Options) :-
    setup_call_cleanup(open_table(File, read, Options, In, All), csv_read_stream(In, Rows, All), close(In)).

csv_read_stream(In, Rows, Options) :-
    csv_options(csv_options(Header, Shape, Syntax), Options),
    skip_header(Header, In),
    rows(In, Shape, Syntax, Found),
    Rows = Found.

rows(In, Shape, Syntax, Rows) :-
    (   at_end_of_stream(In) -> Rows = []
    ;   row(In, Shape, Syntax, Row), Rows = [Row|More], rows(In, Shape, Syntax, More)
    ).

%! csv_read_file_row(+File, -Row, +Options)
%  Each row of File in turn, read as it is needed. The further option line(N) counts them. Rows may differ in arity
%  unless one is given. Quotes that do not match are a syntax error.
csv_read_file_row(File, Row, Options) :-
    option(line(N), Options, _),
    setup_call_cleanup(open_table(File, read, Options, In, All), each_row(In, All, N, Row), close(In)).

each_row(In, Options, N, Row) :-
    csv_options(csv_options(Header, Shape, Syntax), Options),
    skip_header(Header, In),
    between(1, inf, Count),
    line_count(In, Line),
    (   at_end_of_stream(In) -> !, fail
    ;   row(In, Shape, Syntax, Found) -> N = Count, Row = Found
    ;   bad_row(syntax_error(unmatched_quotes), In, Line)
    ).

%! csv_options(-Prepared, +Options)
%! csv_read_row(+Stream, -Row, +Prepared)
%  Reads the next row with the options of csv//2, or gives `end_of_file`.
csv_options(csv_options(Header, shape(Name, Arity, Match), syntax(Ends, Quotes, Strip, Convert, Case)), Options) :-
    separator(Options, Separator),
    string_codes(Ends, [Separator|`\r\n`]),
    ( option(skip_header(Start), Options) -> must_be(atom, Start), atom_string(Start, Header) ; Header = none ),
    option(arity(Arity), Options, _),
    ( var(Arity) -> true ; must_be(integer, Arity) ),
    setting(functor(Name), atom, row, Options),
    setting(match_arity(Match), boolean, true, Options),
    setting(ignore_quotes(Ignore), boolean, false, Options),
    ( Ignore == true -> Quotes = ignored ; Quotes = special ),
    setting(strip(Strip), boolean, false, Options),
    setting(convert(Convert), boolean, true, Options),
    setting(case(Case), oneof([down, preserve, up]), preserve, Options).

separator(Options, Code) :- setting(separator(Code), integer, 0',, Options).

setting(Option, Type, Default, Options) :-
    arg(1, Option, Value),
    ( option(Option, Options) -> must_be(Type, Value) ; Value = Default ).

csv_read_row(In, Row, csv_options(Header, Shape, Syntax)) :-
    ( Header \== none, line_count(In, Line), Line =< 1 -> skip_header(Header, In) ; true ),
    ( at_end_of_stream(In) -> Row = end_of_file ; row(In, Shape, Syntax, Row) ).

skip_header(none, _) :- !.
skip_header(Start, In) :-
    string_length(Start, Length),
    (   \+ at_end_of_stream(In), peek_string(In, Length, Start)
    ->  read_string(In, "\r\n", "", End, _), line_end(End, In), skip_header(Start, In)
    ;   skip_any(`\r\n`, In)
    ).

skip_any(Codes, In) :-
    peek_code(In, Code),
    ( memberchk(Code, Codes) -> get_code(In, _), skip_any(Codes, In) ; true ).

% Code, which has been read, ends a line. A line feed after a carriage return belongs to it.
line_end(-1, _).
line_end(0'\n, _).
line_end(0'\r, In) :- ( peek_code(In, 0'\n) -> get_code(In, _) ; true ).

row(In, shape(Name, Arity, Match), Syntax, Row) :-
    line_count(In, Line),
    fields(In, Syntax, Fields),
    Found =.. [Name|Fields],
    functor(Found, _, Count),
    ( ( Arity = Count ; Match == false ) -> Row = Found ; bad_row(domain_error(row_arity(Arity), Count), In, Line) ).

bad_row(Problem, In, Line) :-
    (   stream_property(In, file_name(File))
    ->  format(atom(Place), "line ~d of ~w", [Line, File])
    ;   format(atom(Place), "line ~d", [Line])
    ),
    throw(error(Problem, context(_, Place))).

fields(In, Syntax, [Value|Values]) :-
    Syntax = syntax(Ends, Quotes, Strip, Convert, Case),
    (   Quotes == special, peek_code(In, 0'")
    ->  get_code(In, _), quoted(In, Parts, End), atomics_to_string(Parts, Text),
        ( End == -1 -> true ; string_code(1, Ends, End) -> true ; memberchk(End, `\r\n`) )
    ;   Strip == true -> read_string(In, Ends, " \t", End, Text)
    ;   read_string(In, Ends, "", End, Text)
    ),
    ( Convert == true, atom_number(Text, Number) -> Value = Number ; in_case(Case, Text, Value) ),
    ( line_end(End, In) -> Values = [] ; fields(In, Syntax, Values) ).

% Reads on from an opening quote. Next is the code after the closing one.
quoted(In, [Part|Parts], Next) :-
    read_string(In, "\"", "", 0'", Part),
    get_code(In, Code),
    ( Code == 0'" -> Parts = ['"'|More], quoted(In, More, Next) ; Parts = [], Next = Code ).

in_case(preserve, Text, Atom) :- atom_string(Atom, Text).
in_case(up, Text, Atom) :- upcase_atom(Text, Atom).
in_case(down, Text, Atom) :- downcase_atom(Text, Atom).

% All is Options with the separator that the file's name implies.
open_table(File, Mode, Options, Stream, All) :-
    must_be(list, Options),
    ( Mode == read -> absolute_file_name(File, Path, [access(read)]) ; Path = File ),
    file_name_extension(_, Extension, Path),
    ( downcase_atom(Extension, tsv) -> merge_options(Options, [separator(0'\t)], All) ; All = Options ),
    exclude(own_option, All, ForOpen),
    open(Path, Mode, Stream, ForOpen).

own_option(Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    memberchk(Name, [separator, functor, arity, match_arity, strip, ignore_quotes, case, convert, skip_header, line]).

%! csv_write_file(+File, +Rows)
%! csv_write_file(+File, +Rows, +Options)
%! csv_write_stream(+Stream, +Rows, +Options)
%  Writes rows, with quotes where a field needs them. The options are separator(Code) and, for a file, those of open/4.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

csv_write_file(File, Rows, Options) :-
    setup_call_cleanup(open_table(File, write, Options, Out, All), csv_write_stream(Out, Rows, All), close(Out)).

csv_write_stream(Out, Rows, Options) :-
    must_be(ground, Rows),
    separator(Options, Code),
    char_code(Separator, Code),
    string_codes(Special, [Code|`"\r\n`]),
    is_list(Rows),
    forall(member(Row, Rows), write_row(Out, Row, Separator, Special)).

write_row(Out, Row, Separator, Special) :-
    Row =.. [_|Fields],
    row_parts(Fields, Separator, Special, Parts, ['\r\n']),
    atomics_to_string(Parts, Line),
    write(Out, Line).

row_parts([], _, _) --> [].
row_parts([Field|Fields], Separator, Special) -->
    field_parts(Field, Special),
    ( { Fields == [] } -> [] ; [Separator], row_parts(Fields, Separator, Special) ).

field_parts(Field, Special) -->
    (   { number(Field) ; Field == [] } -> [Field]
    ;   { compound(Field) } -> { format(string(Text), "~w", [Field]) }, field_parts(Text, Special)
    ;   { split_string(Field, Special, "", [_]) } -> [Field]
    ;   { split_string(Field, "\"", "", Pieces) }, ['"'], between_quotes(Pieces), ['"']
    ).

between_quotes([Piece|Pieces]) --> [Piece], ( { Pieces == [] } -> [] ; ['""'], between_quotes(Pieces) ).
