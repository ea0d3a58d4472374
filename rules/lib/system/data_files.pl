% Data files as facts. A file is read and checked whole before any fact changes: by data_tables.pl or data_records.pl.
%
% '$data'(Source, Options, facts(Module, Name, Columns)) remembers how to load a predicate again, and a file may have
% several. Each column is Name-Type, and there are none until it has loaded.

:- module('$data_files', [load_data/1, load_data/2, '$consult_data'/3]).

:- meta_predicate load_data(:), load_data(:, +).

%! load_data(:File)
%! load_data(:File, +Options)
%  Defines a dynamic predicate, named after File, with a fact for each row of a CSV, TSV, JSON or JSON Lines file.
%  Loading it again replaces them. Where the file's meaning is in doubt, nothing changes, and the error
%  data_error(Cause, Remedies) lists the options that would settle it. For any file, they are name(Name),
%  columns(Columns), empty(Constant), header(Bool), format(csv, tsv, json or jsonl), encoding(Encoding) and
%  stream(Stream). For tables there are separator(Char), quotes(Bool), skip(Count), omit(Lines), totals(omit or keep),
%  ragged(pad), text(Column), numbers(Column), missing(Text), decimal(Char), thousands(Char), unit(Text) and
%  accounting(true). For JSON there is key(Path), and for JSON Lines omit(Lines) too.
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
    (   memberchk(if(not_loaded), Options), '$data'(Source, _, facts(Module, _, [_|_])) -> Loads = []
    ;   '$data'(Source, _, facts(Module, _, _)) -> findall(Home-Kept, '$data'(Source, Kept, facts(Home, _, _)), Loads)
    ;   Loads = [Module-[]]
    ),
    forall(member(Into-Before, Loads),
           (   ( memberchk('$start'(Encoding), Options) -> merge_options([Encoding], Before, All) ; All = Before ),
               '$guarded'('$data_files':load(Source, Into, All))
           )).

load(Source, Module, Options) :-
    '$require_effects',
    '$check_data_options'(Source, Options, Format, Name),
    retractall(system:'$data'(Source, _, facts(_, _, []))),
    ( '$data'(Source, _, facts(Module, Name, Old)) -> true ; Old = [], remember(Source, Options, Module, Name, []) ),
    with_data(Source, Options, In,
              (   read_data(Format, In, Options, Columns, Add),
                  replace(Source, Module, Name, Old, Columns, Add, Warnings)
              )),
    remember(Source, Options, Module, Name, Columns),
    ( Old == [] -> true ; abolish_all_tables ),
    forall(( member(Warning, Warnings), Warning \== none, \+ is_settled(Warning, Options) ),
           '$at'(Source, 1, '$warn'(Warning))).

is_settled(data_hides(_), Options) :- memberchk(name(_), Options).
is_settled(columns_changed(_, _, _), Options) :- memberchk(columns(_), Options).

% Even a file that did not load is a source, so that make/0 tries it again once it is mended.
remember(Source, Options, Module, Name, Columns) :-
    delete(Options, stream(_), Kept),
    retractall(system:'$data'(Source, _, facts(Module, Name, _))),
    assertz(system:'$data'(Source, Kept, facts(Module, Name, Columns))),
    retractall(system:'$source'(Source, _)),
    assertz(system:'$source'(Source, Module)).

with_data(Source, Options, In, Goal) :-
    Read = once(( start(In, Options), Goal )),
    catch(( memberchk(stream(In), Options) -> Read ; setup_call_cleanup('$open'(file, Source, In), Read, close(In)) ),
          error(Problem, Context),
          '$data_error'(Problem, Context, Source, Options)).

start(In, Options) :-
    ( memberchk(encoding(Encoding), Options) -> set_stream(In, encoding(Encoding)) ; true ),
    ( peek_char(In, '\xFEFF\') -> get_char(In, _) ; true ),
    peek_string(In, 4, Start),
    ( sub_string(Start, _, _, _, "\0\") -> '$doubt'(zero_byte, 1) ; true ).

% call(Add, Module, Name, Source, Warning) adds the facts.
read_data(Format, In, Options, Columns, Add) :-
    (   memberchk(Format, [csv, tsv]) -> '$read_table'(Format, In, Options, Columns, Add)
    ;   '$read_records'(Format, In, Options, Columns, Add)
    ).

% If a budget runs out on the way, a transaction keeps the old facts. It lists each change, so a first load has none.
replace(Source, Module, Name, Old, Columns, Add, [Warning|Warnings]) :-
    head(Name, Old, Former, _),
    head(Name, Columns, Head, Arity),
    ( '$definition'(Module:Head, _, iso, [iso]) -> '$doubt'(reserved(Name/Arity), 0) ; true ),
    findall(Each, warning(Module, Name/Arity, Old, Columns, Each), Warnings),
    Load = call(Add, Module, Name, Source, Warning),
    ( '$definition'(Module:Head, Module) -> IsNew = false ; IsNew = true ),
    ( IsNew == true, Old == [] -> Goal = Load ; Goal = transaction(( '$unload'(Source, Module:Former), Load )) ),
    setup_call_catcher_cleanup(
        dynamic(Module:Name/Arity),
        once(Goal),
        How,
        ( How \== exit, IsNew == true -> '$unload'(Source, Module:Head), drop_if_empty(Module:Head) ; true )),
    ( ( Old == [] ; Former = Head ) -> true ; drop_if_empty(Module:Former) ).

warning(Module, Name/Arity, _, _, data_hides(Name/Arity)) :- '$is_from_library'(Module, Name, Arity).
warning(_, Predicate, Old, Columns, columns_changed(Predicate, Before, Now)) :-
    same_length(Old, Columns),
    maplist(pairs_keys, [Old, Columns], [Before, Now]),
    Before \== Now.

% A call to it is then an error, and does not quietly fail.
drop_if_empty(Module:Head) :-
    (   '$definition'(Module:Head, Module, number_of_clauses(_), [number_of_clauses(0)])
    ->  functor(Head, Name, Arity), abolish(Module:Name/Arity)
    ;   true
    ).

head(Name, Columns, Head, Arity) :- length(Columns, Arity), functor(Head, Name, Arity).
