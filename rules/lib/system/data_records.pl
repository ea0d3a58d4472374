% What a JSON or JSON Lines file means: where its rows are, and which columns they have.
%
% It is read with objects as object(Line, Pairs) and arrays as array(Line, Items), which keeps the order of the keys.

:- module('$data_records', ['$read_records'/5]).

% '$read_records'(+Format, +Stream, +Options, -Columns, -Add)
'$read_records'(Format, In, Options, Columns, '$data_records':add(Facts)) :-
    rows(Format, In, Options, Rows),
    names(Rows, Options, Names, Data),
    findall(Index, nth1(Index, Names, _), All),
    '$chosen_columns'(Names, All, Options, Indexes),
    findall(Name-json, ( member(Index, Indexes), nth1(Index, Names, Name) ), Columns),
    pairs_keys(Columns, Keys),
    option(empty(Empty), Options, null),
    maplist(fact(Indexes, Keys, Empty), Data, Facts).

add(Facts, Module, Name, Source, Warning) :- foldl(add_fact(Module, Name, Source), Facts, none, Warning).

add_fact(Module, Name, Source, Line-Arguments, Before, Warning) :-
    Fact =.. [Name|Arguments],
    '$load_clause'(Module, (Fact :- true), Source, Source, Line, Found),
    ( Found == none -> Warning = Before ; Warning = Found ).

% The rows. One that is neither an object nor an array is value(Line, Value).

rows(json, In, Options, Rows) :-
    read_value(In, ['$whole'(true)], Whole),
    (   Whole = end(_) -> '$doubt'(no_rows, 0)
    ;   memberchk(key(Path), Options) -> rows_under(Path, Whole, Rows, [])
    ;   Whole = object(_, [Key-array(_, _)]) -> rows_under(Key, Whole, Rows, [])
    ;   Whole = object(Line, _), findall(Path, path_to_rows(Whole, 4, Path), Paths), Paths \== []
    ->  '$doubt'(wrapper(Paths), Line)
    ;   rows_of(Whole, 1, Rows, [])
    ).
rows(jsonl, In, Options, Rows) :-
    findall(Line, ( member(omit(Lines), Options), member(Line, Lines) ), Omitted),
    lines(In, Omitted, Options, Rows).

% A row that is cut short is noticed only in a later one.
lines(In, Omitted, Options, Rows) :-
    peek_char(In, Next),
    line_count(In, Line),
    (   Next == end_of_file -> Rows = []
    ;   memberchk(Next, [' ', '\t', '\r', '\n']) -> get_char(In, _), lines(In, Omitted, Options, Rows)
    ;   memberchk(Line, Omitted) -> read_string(In, "\r\n", "", _, _), lines(In, Omitted, Options, Rows)
    ;   catch(read_value(In, [], Whole), error(syntax_error(json(Why)), Context), bad_line(Why, Line, Context)),
        (   memberchk(key(Path), Options) -> rows_under(Path, Whole, Rows, More)
        ;   Whole = array(_, [object(_, _)|_]) -> rows_of(Whole, Line, Rows, More)
        ;   placed(Line, Whole, Rows, More)
        ),
        lines(In, Omitted, Options, More)
    ).

bad_line(Why, Line, Context) :- arg(2, Context, Found), '$doubt'(bad_line(Why, Found), Line).

read_value(In, More, Value) :- '$json_read'(In, Value, ['$objects'(placed), string(atom), end_of_file(end(_))|More]).

rows_under(Path, Whole) -->
    { is_list(Path) -> foldl(step, Path, Whole, Part) ; step(Path, Whole, Part) },
    rows_of(Part, 1).

step(Key, Whole, Part) :-
    (   Whole = object(_, Pairs), memberchk(Key-Found, Pairs), compound(Found) -> Part = Found
    ;   ( compound(Whole) -> arg(1, Whole, Line) ; Line = 0 ), '$doubt'(no_key(Key), Line)
    ).

rows_of(Part, Line) --> ( { Part = array(At, Items) } -> foldl(placed(At), Items) ; placed(Line, Part) ).

placed(Line, Item) --> ( { compound(Item) } -> [Item] ; [value(Line, Item)] ).

% An object may be one row, or a wrapper around the rows.
path_to_rows(object(_, Pairs), Depth, Path) :-
    member(Key-Value, Pairs),
    (   Value = array(_, Items) -> ( Items = [First|_] -> compound(First) ; true ), Path = Key
    ;   Depth > 1, Less is Depth - 1, path_to_rows(Value, Less, Inner),
        ( is_list(Inner) -> Path = [Key|Inner] ; Path = [Key, Inner] )
    ).

% The columns. For objects they are all the keys, in the order in which they first come.

names([], Options, Names, []) :- ( memberchk(columns(Names), Options) -> true ; '$doubt'(no_columns, 0) ).
names([First|Rows], Options, Names, Data) :-
    maplist(check_like(First), Rows),
    (   First = object(_, _)
    ->  Data = [First|Rows],
        new_keys(Data, [], Keys),
        ( memberchk(empty(_), Options), memberchk(columns(Columns), Options) -> true ; Columns = [] ),
        include(atom, Columns, Optional),
        append(Keys, Optional, All),
        list_to_set(All, Names)
    ;   First = array(_, Cells), has_header(First, Rows, Options) -> Names = Cells, Data = Rows
    ;   ( First = array(_, Cells) -> true ; Cells = [_] ),
        findall(Index, nth1(Index, Cells, _), Names),
        Data = [First|Rows]
    ).

check_like(First, Row) :-
    arg(1, Row, Line),
    (   \+ same_functor(First, Row)
    ->  functor(First, Wanted, _), functor(Row, Found, _), '$doubt'(unlike(Found, Wanted), Line)
    ;   First = array(_, Cells), Row = array(_, Others), \+ same_length(Cells, Others)
    ->  length(Cells, Wanted), length(Others, Found), '$doubt'(uneven(Found, Wanted), Line)
    ;   true
    ).

has_header(array(Line, Cells), Rows, Options) :-
    (   memberchk(header(Has), Options) -> Has == true
    ;   forall(member(Cell, Cells), ( atom(Cell), \+ memberchk(Cell, [null, true, false]) )),
        Rows \== []
    ->  '$doubt'(maybe_header, Line)
    ).

% Rows mostly have the same keys as the one before.
new_keys([], _, []).
new_keys([object(_, Pairs)|Rows], Before, Keys) :-
    pairs_keys(Pairs, Own),
    ( Own == Before -> Keys = More ; append(Own, More, Keys) ),
    new_keys(Rows, Own, More).

% The facts. Objects inside them are dicts with the tag `json`, so that the facts have no variables.

fact(Indexes, Keys, Empty, Row, Line-Arguments) :-
    arg(1, Row, Line),
    term(Row, Term),
    (   Row = object(_, _) -> maplist(value_or(Term, Empty), Keys, Arguments)
    ;   ( Row = array(_, _) -> Cells = Term ; Cells = [Term] ),
        Whole =.. [row|Cells],
        maplist(cell(Whole), Indexes, Arguments)
    ).

value_or(Dict, Empty, Key, Value) :- ( get_dict(Key, Dict, Found) -> Value = Found ; Value = Empty ).

cell(Row, Index, Value) :- arg(Index, Row, Value).

term(Read, Term) :-
    (   atomic(Read) -> Term = Read
    ;   Read = value(_, Term) -> true
    ;   Read = array(_, Items) -> maplist(term, Items, Term)
    ;   Read = object(Line, Pairs),
        maplist(entry, Pairs, Entries),
        catch(dict_create(Term, json, Entries), error(duplicate_key(Key), _), '$doubt'(key_twice(Key), Line))
    ).

entry(Key-Read, Key-Term) :- term(Read, Term).
