% Data files as facts. A file is read and checked whole before any fact changes: by data_tables.pl or data_records.pl.
%
% '$data'(Source, Options, Facts) remembers how to load a file again. Facts is facts(Module, Name, Columns), with each
% column as Name-Type, or `none` until it has loaded.

:- module('$data_files', [load_data/1, load_data/2, '$consult_data'/3, '$chosen_columns'/4]).

:- meta_predicate load_data(:), load_data(:, +).

%! load_data(:File)
%! load_data(:File, +Options)
%  Defines a dynamic predicate, named after File, with a fact for each row of a CSV, TSV, JSON or JSON Lines file.
%  Loading it again replaces them. Where the file's meaning is in doubt, nothing changes, and the error
%  data_error(Cause, Remedies) lists the options that would settle it. For any file, they are name(Name),
%  columns(Columns), empty(Constant), header(Bool), format(csv, tsv, json or jsonl), encoding(Encoding) and
%  stream(Stream). For tables there are separator(Char), quotes(false), skip(Count), omit(Lines), ragged(pad),
%  text(Column), numbers(Column), missing(Text), decimal(Char), thousands(Char) and unit(Text); and for JSON, key(Path).
load_data(File) :- load_data(File, []).

load_data(Qualified, Options) :-
    strip_module(Qualified, Module, File),
    must_be(list, Options),
    (   memberchk(stream(_), Options) -> must_be(atom, File), Source = File
    ;   '$locate'(File, Source, file), \+ file_name_extension(_, pl, Source) -> true
    ;   absolute_file_name(File, Source, [access(read)])
    ),
    load(Source, Module, Options).

% '$consult_data'(+Source, +Module, +Options): for load_files/2, which reports errors and goes on.
'$consult_data'(Source, Module, Options) :-
    (   memberchk(if(not_loaded), Options), '$data'(Source, _, facts(_, _, _)) -> true
    ;   ( '$data'(Source, Before, _) -> true ; Before = [] ),
        ( memberchk('$start'(Encoding), Options) -> merge_options([Encoding], Before, All) ; All = Before ),
        '$guarded'('$data_files':load(Source, Module, All))
    ).

load(Source, Module, Options) :-
    '$require_effects',
    format_of(Source, Options, Format),
    maplist(check_option(Format), Options),
    name_of(Source, Options, Name),
    ( '$data'(Source, _, Old), Old \== none -> true ; Old = none, remember(Source, Module, Options, none) ),
    with_data(Source, Options, In,
              (   read_data(Format, In, Options, Columns, Add),
                  replace(Source, Module, Name, Columns, Add)
              )),
    remember(Source, Module, Options, facts(Module, Name, Columns)),
    (   Old = facts(Home, Former, Earlier)
    ->  abolish_all_tables,
        ( Home-Former == Module-Name, same_length(Earlier, Columns) -> true ; drop_if_empty(Home, Former, Earlier) )
    ;   true
    ).

% Even a file that did not load is a source, so that make/0 tries it again once it is mended.
remember(Source, Module, Options, Facts) :-
    delete(Options, stream(_), Kept),
    retractall(system:'$data'(Source, _, _)),
    assertz(system:'$data'(Source, Kept, Facts)),
    retractall(system:'$source'(Source, _)),
    assertz(system:'$source'(Source, Module)).

with_data(Source, Options, In, Goal) :-
    Read = ( ( memberchk(encoding(Encoding), Options) -> set_stream(In, encoding(Encoding)) ; true ), Goal -> true ),
    catch(( memberchk(stream(In), Options) -> Read ; setup_call_cleanup('$open'(file, Source, In), Read, close(In)) ),
          error(Problem, Context),
          '$data_error'(Problem, Context, Source, Options)).

% call(Add, Module, Name, Source, Warning) adds the facts.
read_data(Format, In, Options, Columns, Add) :-
    (   is_table(Format) -> '$read_table'(Format, In, Options, Columns, Add)
    ;   '$read_records'(Format, In, Options, Columns, Add)
    ).

% If a budget runs out on the way, a transaction keeps the old facts. It lists each change, so a first load has none.
replace(Source, Module, Name, Columns, Add) :-
    head(Name, Columns, Head, Arity),
    ( '$definition'(Module:Head, _, iso, [iso]) -> throw(error(reserved(Name/Arity), line(0))) ; true ),
    Load = call(Add, Module, Name, Source, Warning),
    ( '$definition'(Module:Head, Module) -> Undo = true ; Undo = drop_if_empty(Module, Name, Columns) ),
    (   Undo \== true, \+ '$has_clauses'(Source)
    ->  Goal = Load, Handler = ( '$unload'(Source), Undo )
    ;   Goal = transaction(( '$unload'(Source), Load )), Handler = Undo
    ),
    setup_call_catcher_cleanup(dynamic(Module:Name/Arity), once(Goal), How, ( How == exit -> true ; Handler )),
    ( Warning == none -> true ; '$at'(Source, 1, '$warn'(Warning)) ).

% A call to it is then an error, and does not quietly fail.
drop_if_empty(Module, Name, Columns) :-
    head(Name, Columns, Head, Arity),
    ( '$definition'(Module:Head, Module, number_of_clauses(_), [number_of_clauses(0)]) -> abolish(Module:Name/Arity)
    ; true
    ).

head(Name, Columns, Head, Arity) :- length(Columns, Arity), functor(Head, Name, Arity).

% '$chosen_columns'(+Names, +Used, +Options, -Indexes): those that columns/1 asks for, or else Used.
'$chosen_columns'(Names, Used, Options, Indexes) :-
    forall(( member(Option, Options), ( Option = text(Column) ; Option = numbers(Column) ) ), index(Names, Column, _)),
    ( memberchk(columns(Columns), Options) -> maplist(index(Names), Columns, Indexes) ; Indexes = Used ),
    length(Indexes, Count),
    current_prolog_flag(max_procedure_arity, Most),
    (   Count =:= 0 -> throw(error(no_columns, line(0)))
    ;   Count > Most -> throw(error(too_wide(Count, Most), line(0)))
    ;   true
    ).

index(Names, Column, Index) :-
    (   integer(Column), nth1(Column, Names, _) -> Index = Column
    ;   nth1(Index, Names, Column) -> true
    ;   throw(error(no_column(Column, Names), line(0)))
    ).

% Options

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

is_table(csv).
is_table(tsv).

check_option(Format, Option) :-
    must_be(nonvar, Option),
    ( is_table(Format) -> Kind = (table) ; Kind = json ),
    (   Option =.. [Name, Value], option_type(Name, Kind, Type)
    ->  ( is_valid(Type, Value) -> true ; domain_error(data_option, Option) )
    ;   atom_concat(Kind, '_option', Domain), domain_error(Domain, Option)
    ).

is_valid(Type, Value) :-
    must_be(nonvar, Value),
    (   Type = one_or_more(Each) -> ( is_list(Value) -> maplist(is_valid(Each), Value) ; is_valid(Each, Value) )
    ;   Type == column -> ( atom(Value) -> true ; is_of_type(positive_integer, Value) )
    ;   Type == columns -> is_list(Value), maplist(is_valid(column), Value)
    ;   Type == separator -> is_of_type(char, Value), Value @< '\x7F\', \+ memberchk(Value, ['"', '\n', '\r', '\0\'])
    ;   Type == mark -> is_of_type(char, Value), \+ char_type(Value, alnum)
    ;   is_of_type(Type, Value)
    ).

% option_type(?Name, ?Kind, ?Type)
option_type(name, _, atom).
option_type(columns, _, columns).
option_type(empty, _, atomic).
option_type(header, _, boolean).
option_type(format, _, oneof([csv, tsv, json, jsonl])).
option_type(encoding, _, encoding).
option_type(stream, _, stream).
option_type(separator, table, separator).
option_type(quotes, table, boolean).
option_type(skip, table, nonneg).
option_type(omit, table, list(positive_integer)).
option_type(ragged, table, oneof([pad])).
option_type(text, table, column).
option_type(numbers, table, column).
option_type(missing, table, atomic).
option_type(decimal, table, oneof(['.', ','])).
option_type(thousands, table, mark).
option_type(unit, table, atomic).
option_type(key, json, one_or_more(atom)).
