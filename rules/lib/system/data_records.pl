% What a JSON or JSON Lines file means: where its rows are, and which columns they have.
%
% It is read with objects as object(Line, Pairs) and arrays as array(Line, Items), which keeps the order of the keys.
% Doubts are thrown as in data_tables.pl.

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

doubt(Doubt, Line) :- throw(error(Doubt, line(Line))).

% The rows. One that is neither an object nor an array is value(Line, Value).

rows(json, In, Options, Rows) :-
    read_value(In, ['$whole'(true)], Whole),
    ( Whole = end(_) -> doubt(no_rows, 0) ; true ),
    ( memberchk(key(Path), Options) -> follow(Path, Whole, Part) ; unwrapped(Whole, Part) ),
    ( Part = array(Line, Items) -> maplist(placed(Line), Items, Rows) ; placed(1, Part, Row), Rows = [Row] ).
rows(jsonl, In, Options, Rows) :-
    read_value(In, [], Whole),
    (   Whole = end(_) -> Rows = []
    ;   option(key(Path), Options, []),
        follow(Path, Whole, Part),
        line_count(In, Line),
        placed(Line, Part, Row),
        Rows = [Row|More],
        rows(jsonl, In, Options, More)
    ).

read_value(In, More, Value) :- '$json_read'(In, Value, ['$objects'(placed), string(atom), end_of_file(end(_))|More]).

placed(Line, Item, Row) :- ( compound(Item) -> Row = Item ; Row = value(Line, Item) ).

follow(Path, Whole, Part) :- ( is_list(Path) -> foldl(step, Path, Whole, Part) ; step(Path, Whole, Part) ).

step(Key, Whole, Part) :-
    (   Whole = object(_, Pairs), memberchk(Key-Found, Pairs) -> Part = Found
    ;   placed(0, Whole, Placed), arg(1, Placed, Line), doubt(no_key(Key), Line)
    ).

% An object may be one row, or a wrapper around the rows.
unwrapped(Whole, Part) :-
    (   Whole = object(_, [_-Inner]), Inner = array(_, _) -> Part = Inner
    ;   Whole = object(Line, _), findall(Path, path_to_rows(Whole, Path), Paths), Paths \== []
    ->  doubt(wrapper(Paths), Line)
    ;   Part = Whole
    ).

path_to_rows(object(_, Pairs), Path) :-
    member(Key-Value, Pairs),
    (   Value = array(_, [object(_, _)|_]) -> Path = Key
    ;   Value = object(_, Inner), member(Next-array(_, [object(_, _)|_]), Inner), Path = [Key, Next]
    ).

% The columns. For objects they are all the keys, in the order in which they first come.

names([], Options, Names, []) :- ( memberchk(columns(Names), Options) -> true ; doubt(no_columns, 0) ).
names([First|Rows], Options, Names, Data) :-
    maplist(check_like(First), Rows),
    (   First = object(_, _)
    ->  Data = [First|Rows],
        new_keys(Data, [], Keys),
        list_to_set(Keys, Names)
    ;   First = array(_, Cells), has_header(First, Rows, Options) -> Names = Cells, Data = Rows
    ;   ( First = array(_, Cells) -> true ; Cells = [_] ),
        findall(Index, nth1(Index, Cells, _), Names),
        Data = [First|Rows]
    ).

check_like(First, Row) :-
    arg(1, Row, Line),
    (   \+ same_functor(First, Row)
    ->  functor(First, Wanted, _), functor(Row, Found, _), doubt(unlike(Found, Wanted), Line)
    ;   First = array(_, Cells), Row = array(_, Others), \+ same_length(Cells, Others)
    ->  length(Cells, Wanted), length(Others, Found), doubt(uneven(Found, Wanted), Line)
    ;   true
    ).

has_header(array(Line, Cells), Rows, Options) :-
    (   memberchk(header(Has), Options) -> Has == true
    ;   forall(member(Cell, Cells), ( atom(Cell), \+ memberchk(Cell, [null, true, false]) )),
        Rows = [array(_, Next)|_], member(Value, Next), number(Value)
    ->  doubt(maybe_header, Line)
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
        catch(dict_create(Term, json, Entries), error(duplicate_key(Key), _), doubt(key_twice(Key), Line))
    ).

entry(Key-Read, Key-Term) :- term(Read, Term).
