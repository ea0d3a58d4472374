% The options of load_data/2: checking them, and what a file's name implies without them.

:- module('$data_options', ['$check_data_options'/4, '$chosen_columns'/4]).

% '$check_data_options'(+Source, +Options, -Format, -Name)
'$check_data_options'(Source, Options, Format, Name) :-
    format_of(Source, Options, Format),
    maplist(check_option(Format), Options),
    name_of(Source, Options, Name).

format_of(Source, Options, Format) :-
    (   memberchk(format(Format), Options) -> check_option(csv, format(Format))
    ;   '$data_format'(Source, Format) -> true
    ;   '$data_error'(no_format, line(0), Source, Options)
    ).

% 'Sales 2026.csv' is sales_2026.
name_of(Source, Options, Name) :-
    (   memberchk(name(Name), Options) -> true
    ;   file_base_name(Source, File),
        file_name_extension(Base, _, File),
        downcase_atom(Base, Small),
        atom_chars(Small, Chars),
        findall(Char, ( member(Char, Chars), \+ char_type(Char, csym) ), Others),
        split_string(Small, Others, "", Parts),
        delete(Parts, "", Words),
        atomic_list_concat(Words, '_', Name)
    ).

check_option(Format, Option) :-
    must_be(nonvar, Option),
    (   Option =.. [Name, Value], option_type(Name, Formats, Type)
    ->  must_be(nonvar, Value),
        (   \+ memberchk(Format, Formats) -> refuse(Option, "it is not for a ~w file", [Format])
        ;   is_valid(Type, Value) -> true
        ;   ( type_words(Type, Words) -> true ; Words = Type ), refuse(Option, "it takes ~w", [Words])
        )
    ;   refuse(Option, "help(load_data) lists them", [])
    ).

refuse(Option, Format, Arguments) :-
    format(atom(Why), Format, Arguments),
    throw(error(domain_error(data_option, Option), context(load_data/2, Why))).

is_valid(Type, Value) :-
    (   Type == path -> ( atom(Value) -> true ; is_of_type(list(atom), Value) )
    ;   Type == column -> ( atom(Value) -> true ; is_of_type(positive_integer, Value) )
    ;   Type == columns -> is_list(Value), maplist(is_valid(column), Value)
    ;   Type == separator -> is_of_type(char, Value), Value @< '\x7F\', \+ memberchk(Value, ['"', '\n', '\r', '\0\'])
    ;   Type == mark -> is_of_type(char, Value), \+ char_type(Value, alnum)
    ;   is_of_type(Type, Value)
    ).

type_words(path, 'a key, or a list of them').
type_words(column, 'the name or number of one column, and may be repeated').
type_words(columns, 'a list of names or numbers').
type_words(separator, 'one ASCII character, as an atom').
type_words(mark, 'one character, as an atom').
type_words(nonneg, 'a number of lines').
type_words(list(_), 'a list of line numbers').
type_words(oneof(Values), Words) :- format(atom(Words), "one of ~q", [Values]).

% option_type(?Name, ?Formats, ?Type)
option_type(name, _, atom).
option_type(columns, _, columns).
option_type(empty, _, atomic).
option_type(header, _, boolean).
option_type(format, _, oneof([csv, tsv, json, jsonl])).
option_type(encoding, _, oneof([utf8, iso_latin_1])).
option_type(stream, _, stream).
option_type(key, [json, jsonl], path).
option_type(omit, [csv, tsv, jsonl], list(positive_integer)).
option_type(Name, [csv, tsv], Type) :-
    memberchk(Name-Type, [
        separator-separator, quotes-boolean, skip-nonneg, totals-oneof([omit, keep]), ragged-oneof([pad]), text-column,
        numbers-column, missing-atomic, decimal-oneof(['.', ',']), thousands-mark, unit-atomic, accounting-boolean
    ]).

% '$chosen_columns'(+Names, +Used, +Options, -Indexes): those that columns/1 asks for, or else Used.
'$chosen_columns'(Names, Used, Options, Indexes) :-
    forall(( member(Option, Options), ( Option = text(Column) ; Option = numbers(Column) ) ), index(Names, Column, _)),
    ( memberchk(columns(Columns), Options) -> maplist(index(Names), Columns, Indexes) ; Indexes = Used ),
    length(Indexes, Count),
    current_prolog_flag(max_procedure_arity, Most),
    (   Count =:= 0 -> '$doubt'(no_columns, 0)
    ;   Count > Most -> '$doubt'(too_wide(Count, Most), 0)
    ;   true
    ).

index(Names, Column, Index) :-
    (   integer(Column), nth1(Column, Names, _) -> Index = Column
    ;   nth1(Index, Names, Column) -> true
    ;   '$doubt'(no_column(Column, Names), 0)
    ).
