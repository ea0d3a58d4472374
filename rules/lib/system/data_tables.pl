% What a CSV or TSV file means: its separator, its header, and which rows and columns are data.
%
% The first rows suggest the shape, and a survey of all the rows confirms it. A row is row(Line, Filled, Cells), where
% Filled counts up to the last cell that is not empty.

:- module('$data_tables', ['$read_table'/5]).

% '$read_table'(+Format, +Stream, +Options, -Columns, -Add)
'$read_table'(Format, In, Given, Columns, '$data_tables':add(In, Body, Options, Arguments)) :-
    declared_separator(In, Declared),
    stream_property(In, position(Start)),
    append(Given, Declared, Known),
    separator(Format, In, Start, Known, Separator),
    Syntax = [separator(Separator)|Known],
    shape(In, Start, Syntax, Header, Least, Most),
    stream_property(In, position(Body)),
    ( memberchk(ragged(pad), Syntax) -> Needed = 0 ; Needed = Least ),
    '$csv_survey'(In, Syntax, Header, Needed, Most, Found, Last),
    (   omits_totals(Last, Syntax, Line)
    ->  append(Syntax, [omit([Line])], Options),
        set_stream_position(In, Body),
        '$csv_survey'(In, Options, Header, Needed, Most, Tallies, _)
    ;   Options = Syntax, Tallies = Found
    ),
    column_names(Header, Most, Names),
    pairs_keys_values(Named, Names, Tallies),
    findall(Index, ( nth1(Index, Named, Name-Tally), is_used(Name, Tally, Header, Least, Options) ), Used),
    '$chosen_columns'(Names, Used, Options, Indexes),
    maplist('$typed_column'(Names, Tallies, Options), Indexes, Columns, Arguments).

add(In, Body, Options, Arguments, Module, Name, Source, Warning) :-
    set_stream_position(In, Body),
    option(empty(Empty), Options, ''),
    '$csv_load'(In, Options, Arguments, Empty, Module, Name, Source, Warning).

% The separator

% Spreadsheets obey a first line such as sep=; and may put it in quotes.
declared_separator(In, Options) :-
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
        ;   stream_position_data(line_count, Start, Line), '$doubt'(separators(Best), Line)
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
    ( '$csv_row'(In, Options, First) -> true ; '$doubt'(no_rows, 0) ),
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
    ->  '$doubt'(Doubt, Line)
    ;   length(Names, Width), Rows = [_, _|_], forall(member(row(_, Filled, _), Rows), Filled =:= Width + 1)
    ->  '$doubt'(short_header, Line)
    ;   member(Name, Names), is_value(Name, Options) -> '$doubt'(no_header(Name), Line)
    ;   member(row(_, _, Cells), Rows), Cells \== Names, in_both(Names, Cells, Name) -> '$doubt'(name_again(Name), Line)
    ;   Names = [Name], \+ split_string(Name, ",;\t", "", [_]), Options = [_|Given], \+ memberchk(separator(_), Given)
    ->  '$doubt'(one_cell, Line)
    ;   true
    ).

% A column that has values and no name. The first is often like that, and holds the rows' own names. Past the header's
% end, a few values are more likely from ragged rows.
unnamed(Names, Rows, Index) :-
    aggregate_all(max(Filled), member(row(_, Filled, _), Rows), Fullest),
    length(Rows, Count),
    length(Names, Width),
    append(Names, [''], Longer),
    nth1(Index, Longer, ''),
    between(2, Fullest, Index),
    aggregate_all(count, ( member(row(_, _, Cells), Rows), has_cell(Cells, Index) ), Values),
    ( Index =< Width -> Values > 0 ; 2 * Values >= Count ).

has_cell(Cells, Index) :- nth1(Index, Cells, Cell), Cell \== ''.

% A number, a date or the like.
is_value(Cell, Options) :-
    '$cell_kind'(Cell, Options, Kind),
    (   memberchk(Kind, [whole, measure, ambiguous, code]) -> true
    ;   Kind == styled, '$number_styles'(Cell, [], [_|_]) -> true
    ;   split_string(Cell, "", "0123456789/:-.+ TZUCAPM", [""]),
        split_string(Cell, "/:-.", "", [First, _|_]),
        number_string(_, First)
    ).

in_both([Name|Names], [Cell|Cells], Same) :- ( Name == Cell, Name \== '' -> Same = Name ; in_both(Names, Cells, Same) ).

omits_totals(Line-Label, Options, Line) :-
    string_lower(Label, Small),
    split_string(Small, " :(", "", [First|Words]),
    memberchk(First, ["total", "totals", "grand", "sum", "summe", "gesamt", "totaal", "totale"]),
    ( First == "grand" -> Words = ["total"|_] ; true ),
    ( memberchk(totals(Choice), Options) -> Choice == omit ; '$doubt'(totals, Line) ).

% The columns. A tally has Kind(Count, Line, Text) for each kind of cell in one, with the first of that kind.

% One that has no name goes by its number.
column_names([], Most, Names) :- numlist(1, Most, Names).
column_names([First|Others], _, Names) :-
    findall(Name, ( nth1(Index, [First|Others], Cell), ( Cell == '' -> Name = Index ; Name = Cell ) ), Names).

is_used(Name, Tally, Header, Least, Options) :-
    (   ( atom(Name) ; Header == [], Name =< Least ) -> true
    ;   aggregate_all(min(Line), ( member(Entry, Tally), Entry =.. [Kind, _, Line, _], Kind \== empty ), First),
        ( ( Name =:= 1 ; memberchk(header(_), Options) ) -> true ; '$doubt'(unnamed(Name), First) )
    ).
