% What a CSV or TSV file means: its separator, its header, and the type of each column.
%
% The first rows suggest the shape, and a survey of all the rows confirms it. Each doubt is thrown as error(Doubt,
% line(Line)), which data_errors.pl puts into words. A row is row(Line, Filled, Cells), where Filled counts up to the
% last cell that is not empty.

:- module('$data_tables', ['$read_table'/5]).

% '$read_table'(+Format, +Stream, +Options, -Columns, -Add)
'$read_table'(Format, In, Given, Columns, '$data_tables':add(In, Body, Options, Arguments)) :-
    declared_separator(In, Declared),
    stream_property(In, position(Start)),
    append(Given, Declared, Known),
    separator(Format, In, Start, Known, Separator),
    Options = [separator(Separator)|Known],
    shape(In, Start, Options, Header, Least, Most),
    stream_property(In, position(Body)),
    ( memberchk(ragged(pad), Options) -> Needed = 0 ; Needed = Least ),
    '$csv_survey'(In, Options, Header, Needed, Most, Tallies, Last),
    check_last_row(Last, Options),
    findall(Name, ( between(1, Most, Index), column_name(Header, Index, Name) ), Names),
    findall(Index, ( nth1(Index, Tallies, Tally), is_used(Header, Least, Index, Tally) ), Used),
    '$chosen_columns'(Names, Used, Options, Indexes),
    maplist(column(Names, Tallies, Options), Indexes, Columns, Arguments).

add(In, Body, Options, Arguments, Module, Name, Source, Warning) :-
    set_stream_position(In, Body),
    option(empty(Empty), Options, ''),
    '$csv_load'(In, Options, Arguments, Empty, Module, Name, Source, Warning).

doubt(Doubt, Line) :- throw(error(Doubt, line(Line))).

% The separator

% Spreadsheets obey a first line such as sep=; and may put it in quotes.
declared_separator(In, Options) :-
    ( peek_char(In, '\xFEFF\') -> get_char(In, _) ; true ),
    peek_string(In, 6, Start),
    string_chars(Start, Chars),
    (   ( Chars = ['"'|Line] -> true ; Line = Chars ),
        Line = [S, E, P, =, Separator|_],
        memberchk([S, E, P], [[s, e, p], ['S', 'E', 'P']]),
        memberchk(Separator, [',', ;, '\t', '|', :, ' ', ^, ~])
    ->  Options = [separator(Separator)],
        read_string(In, "\r\n", "", End, _),
        ( End == 0'\r, peek_char(In, '\n') -> get_char(In, _) ; true )
    ;   Options = []
    ).

% It is the one that splits the most rows into the same number of cells.
separator(Format, In, Start, Options, Separator) :-
    (   memberchk(separator(Separator), Options) -> true
    ;   ( Format == tsv -> Usual = '\t' ; Usual = (',') ),
        findall(Score-Each, ( member(Each, [',', ;, '\t', '|']), score(In, Start, Options, Each, Score) ), Scores),
        ( max_member(Top-_, Scores) -> findall(Each, member(Top-Each, Scores), Best) ; Best = [Usual] ),
        (   Best = [Separator] -> true
        ;   Format == tsv, memberchk(Usual, Best) -> Separator = Usual
        ;   stream_position_data(line_count, Start, Line), doubt(separators(Best), Line)
        )
    ).

% One that splits neither the first row nor half of them is only a character in some cells.
score(In, Start, Options, Separator, Score) :-
    sample(In, Start, [separator(Separator)|Options], Rows),
    maplist(width, Rows, Widths),
    delete(Widths, 1, Split),
    ( Widths = [1|Later] -> length(Later, Count), length(Split, Splits), 2 * Splits >= Count ; true ),
    commonest(Split, _, Score).

% The first rows, as far as they can be read. The survey will say what is wrong with the others.
sample(In, Start, Options, Rows) :-
    set_stream_position(In, Start),
    findall(Row,
            catch(( between(1, 40, _), ( '$csv_row'(In, Options, Row) -> true ; !, fail ) ), error(_, line(_)), fail),
            Rows).

width(row(_, _, Cells), Width) :- length(Cells, Width).

commonest(Items, Item, Count) :-
    msort(Items, Sorted),
    clumped(Sorted, Counts),
    transpose_pairs(Counts, Ranked),
    last(Ranked, Count-Item).

% The header

% shape(+In, +Start, +Options, -Header, -Least, -Most): leaves the stream at the first row of data. Rows have from
% Least to Most cells, which differ if there are separators at the ends of the lines.
shape(In, Start, Options, Header, Least, Most) :-
    sample(In, Start, Options, Rows),
    set_stream_position(In, Start),
    ( '$csv_row'(In, Options, First) -> true ; doubt(no_rows, 0) ),
    (   memberchk(header(false), Options)
    ->  Header = [],
        maplist(width, Rows, Widths),
        commonest(Widths, Most, _),
        aggregate_all(max(Filled), member(row(_, Filled, _), Rows), Fullest),
        Least is min(Most, Fullest),
        set_stream_position(In, Start)
    ;   First = row(_, Least, Header),
        length(Header, Most),
        ( memberchk(header(true), Options) -> true ; check_header(Rows, Options) )
    ).

check_header([row(Line, _, Names)|Rows], Options) :-
    findall(Index, unnamed(Names, Rows, Index), Unnamed),
    delete(Names, '', Named),
    (   Unnamed \== [],
        member(row(Below, _, Cells), Rows),
        forall(member(Index, Unnamed), has_cell(Cells, Index)),
        (   member(Cell, Cells), is_value(Cell, Options) -> Named = [_], Doubt = lone_cell(Below)
        ;   Doubt = title(Below, Names)
        )
    ->  doubt(Doubt, Line)
    ;   member(Index, Unnamed), nth1(Index, Names, _) -> doubt(unnamed(Index), Line)
    ;   nth1(Index, Names, Name), ( is_value(Name, Options) ; comes_again(Index, Names, Rows) )
    ->  doubt(no_header(Name), Line)
    ;   Names = [Name], \+ split_string(Name, ",;\t", "", [_]), Options = [_|Given], \+ memberchk(separator(_), Given)
    ->  doubt(one_cell, Line)
    ;   true
    ).

% A column that has values and no name. The first is often like that, and holds the rows' own names. Past the header's
% end, a few values are more likely from ragged rows.
unnamed(Names, Rows, Index) :-
    aggregate_all(max(Filled), member(row(_, Filled, _), Rows), Fullest),
    length(Rows, Count),
    length(Names, Width),
    Last is min(Fullest, Width + 1),
    between(2, Last, Index),
    \+ has_cell(Names, Index),
    aggregate_all(count, ( member(row(_, _, Cells), Rows), has_cell(Cells, Index) ), Values),
    ( Index =< Width -> Values > 0 ; 2 * Values >= Count ).

has_cell(Cells, Index) :- nth1(Index, Cells, Cell), Cell \== ''.

% A number, a date or the like.
is_value(Cell, Options) :- '$cell_kind'(Cell, Options, Kind), Kind \== empty, ( Kind == word -> is_date(Cell) ; true ).

is_date(Cell) :-
    split_string(Cell, "", "0123456789/:-. T", [""]),
    sub_atom(Cell, 0, 1, _, First),
    char_type(First, digit).

comes_again(Index, Names, Rows) :-
    nth1(Index, Names, Name),
    Name \== '',
    member(row(_, _, Cells), Rows),
    nth1(Index, Cells, Name),
    Cells \== Names.

check_last_row(Line-Text, Options) :-
    downcase_atom(Text, Small),
    (   memberchk(Small, [total, 'total:', totals, 'grand total', sum]), \+ memberchk(omit(_), Options)
    ->  doubt(totals, Line)
    ;   true
    ).

% The columns. A tally has Kind(Count, Line, Text) for each kind of cell in one, with the first of that kind.

column_name(Header, Index, Name) :- ( has_cell(Header, Index) -> nth1(Index, Header, Name) ; Name = Index ).

is_used(Header, Least, Index, Tally) :-
    (   ( Header == [] -> Index =< Least ; has_cell(Header, Index) ) -> true
    ;   \+ memberchk(Tally, [[], [empty(_, _, _)]])
    ).

column(Names, Tallies, Options, Index, Name-Type, Argument) :-
    nth1(Index, Names, Name),
    nth1(Index, Tallies, Tally),
    (   member(Option, Options), Option =.. [Type, Column], memberchk(Type, [text, numbers]),
        memberchk(Column, [Name, Index])
    ->  true
    ;   type(Tally, Name, Type),
        ( Type == numbers -> check_points(Tally, Tallies, Name, Options) ; true )
    ),
    Argument =.. [Type, Index].

% A column has one type. If most of it is words, or it has a code such as 007, then its numbers are names too.
type(Tally, Name, Type) :-
    count([whole, measure, ambiguous], Tally, Numbers),
    (   memberchk(styled(Styled, Line, Text), Tally), styles(Text, Styles), Styles \== []
    ->  Others = [word]
    ;   Styled = 0, Others = [word, styled]
    ),
    count(Others, Tally, Words),
    (   Numbers + Styled =:= 0 -> Type = text
    ;   Words > Numbers + Styled, \+ ( first(Others, Tally, _, Word), means_missing(Word) ) -> Type = text
    ;   Styled > 0 -> doubt(styled(Name, Text, Styles), Line)
    ;   memberchk(code(_, At, Code), Tally)
    ->  ( count([measure, ambiguous], Tally, 0) -> Type = text ; doubt(code(Name, Code), At) )
    ;   first(Others, Tally, At, Word) -> doubt(odd_cell(Name, Word, Words), At)
    ;   Type = numbers
    ).

% Each list of options under which Text is a number. There is none with an option that it does not need.
styles(Text, Styles) :-
    findall(Style,
            (   member(Decimal, [[], [decimal(',')]]),
                mark_in(Text, thousands, [',', '.', ' ', '\'', '\xA0\', '\x202F\', '\x2019\'], Thousands),
                mark_in(Text, unit, [$, '\x20AC\', '\xA3\', '\xA5\', '\x20B9\', '%'], Unit),
                append([Decimal, Thousands, Unit], Style),
                \+ memberchk(Decimal-Thousands, [[]-[thousands('.')], [_]-[thousands(',')]]),
                '$cell_kind'(Text, Style, Kind),
                memberchk(Kind, [whole, measure, ambiguous])
            ),
            All),
    findall(Style, ( member(Style, All), \+ ( member(Less, All), Less \== Style, subset(Less, Style) ) ), Styles).

mark_in(_, _, _, []).
mark_in(Text, Name, Marks, [Option]) :-
    member(Mark, Marks),
    once(sub_atom(Text, _, _, _, Mark)),
    Option =.. [Name, Mark].

count(Kinds, Tally, Sum) :- aggregate_all(sum(Count), of_kind(Kinds, Tally, Count, _, _), Sum).

first(Kinds, Tally, Line, Text) :- aggregate_all(min(At, Cell), of_kind(Kinds, Tally, _, At, Cell), min(Line, Text)).

of_kind(Kinds, Tally, Count, Line, Text) :-
    member(Entry, Tally),
    Entry =.. [Kind, Count, Line, Text],
    memberchk(Kind, Kinds).

means_missing(Word) :-
    downcase_atom(Word, Small),
    memberchk(Small, [na, 'n/a', '#n/a', nan, null, none, nil, -, --, ?, '.', '\\n', unknown]).

% Semicolons are the separator where the comma is the decimal mark, and there 1.200 is twelve hundred.
check_points(Tally, Tallies, Name, Options) :-
    (   memberchk(ambiguous(_, Line, Text), Tally),
        Options = [separator(;)|_],
        \+ memberchk(decimal(_), Options),
        \+ ( member(Other, Tallies), memberchk(measure(_, _, Fraction), Other), sub_atom(Fraction, _, _, _, '.') )
    ->  doubt(point(Name, Text), Line)
    ;   true
    ).
