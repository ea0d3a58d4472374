% Loading files. The global variable '$load' holds load(Source, File, Stream, Module, Line) for the innermost load;
% File differs from Source inside an include.

:- meta_predicate((
    consult(:), ensure_loaded(:), use_module(:), use_module(:, +), load_files(:, +), initialization(0),
    initialization(0, +)
)).
:- dynamic((
    '$source'/2,                % Source, Module: it has been loaded, and its clauses went to Module
    '$exports'/3,               % Module, Source, Exports
    '$included'/2,              % Source, File
    '$file_time'/2,             % File, its time of modification when it was read
    '$kept_text'/2,             % Source, Text: for explanations to quote
    '$data'/3,                  % Source, Options, Facts: see system/data_files.pl
    '$style_off'/2,             % Style, the source that asked or `none`
    '$after_load'/3,            % Source, Line, Goal
    '$main'/1,
    term_expansion/2, goal_expansion/2, user:term_expansion/2, user:goal_expansion/2, user:file_search_path/2,
    user:library_directory/1, user:message_hook/3, user:portray/1
)).
:- multifile((
    term_expansion/2, goal_expansion/2, user:term_expansion/2, user:goal_expansion/2, user:file_search_path/2,
    user:library_directory/1, user:message_hook/3, user:portray/1
)).

%! consult(:Files)
%! ensure_loaded(:Files)
%! use_module(:Files)
%! use_module(:File, +Imports)
%  Load a file or a list of them, and import what they export. Only consult/1 loads a file again, replacing its
%  clauses; `[File, ...]` is short for it. Imports is a list of `Name/Arity`, `Name/Arity as New` and op/3 terms, or
%  except(List). A file named `.csv`, `.tsv`, `.json` or `.jsonl` is loaded as by load_data/1.
consult(Files) :- load_files(Files, []).
[File|Files] :- '$source_module'(Module), load_files(Module:[File|Files], []).
ensure_loaded(Files) :- load_files(Files, [if(not_loaded)]).
use_module(Files) :- load_files(Files, [if(not_loaded)]).
use_module(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports)]).

%! load_files(:Files, +Options)
%  Options are if(true, not_loaded, changed or exists), imports(Imports), reexport(true), module(Into),
%  must_be_module(true), encoding(Encoding), stream(Stream) to read from a stream, and keep_text(true) to keep a small
%  file's text, so that explanations can quote it when it cannot be read again. Those of SWI-Prolog's other options
%  that would change the result are refused.
load_files(Files, Options) :-
    strip_module(Files, Module, Plain),
    (   Plain == [] -> true
    ;   \+ '$usual_load_options'(Options) -> '$load_with_options'(Module, Plain, Options)
    ;   is_list(Plain) -> forall('$member'(File, Plain), load_files(Module:File, Options))
    ;   memberchk(stream(Stream), Options) -> '$load_source'(Plain, stream(Stream), Module, Options)
    ;   Plain == user -> '$load_source'(user, stream(user_input), Module, Options)
    ;   '$locate'(Plain, Source, Place)
    ->  '$load_source'(Source, Place, Module, Options),
        ( Place == file, memberchk(keep_text(true), Options) -> '$keep_file'(Source) ; true )
    ;   '$load_elsewhere'(Module, Plain, Options)
    ).

'$usual_load_options'(Options) :-
    is_list(Options),
    forall('$member'(Option, Options),
           (   nonvar(Option),
               memberchk(Option, [if(not_loaded), imports(_), reexport(true), stream(_), keep_text(_), '$start'(_)])
           )).

% '$locate'(+Spec, -Source, -Place): a library's Source is its name, and a file's its absolute path. The library names
% its own parts as '$library'(Name).
'$locate'(Spec, Source, Place) :-
    (   nonvar(Spec), Spec = library(Name)
    ->  '$offered_library'(Name, library(Source)),
        \+ ( memberchk(Source, [clpb, dicts, json, 'http/json']), '$has_own_library'(Spec) ),
        Place = library
    ;   nonvar(Spec), Spec = '$library'(Name)
    ->  '$library'(Name, library(Source)),
        Place = library
    ;   \+ ( compound(Spec), functor(Spec, _, 1) ),
        ( '$global'('$load', load(_, Neighbour, _, _, _)) -> true ; Neighbour = '' ),
        '$find_source'(Spec, Neighbour, Source),
        \+ ( atom(Spec), '$library'(puzzles/Spec, _), catch(exists_directory(Source), error(_, _), fail) ),
        Place = file
    ).

% Programs from before Cornet had those libraries may bring their own.
'$has_own_library'(Spec) :- once(( user:library_directory(_) ; user:file_search_path(library, _) )), '$searched'(Spec).

'$is_data'(Source) :- ( '$data'(Source, _, _) -> true ; '$data_format'(Source, _) ).

'$data_format'(File, Format) :-
    file_name_extension(_, Extension, File),
    downcase_atom(Extension, Format),
    memberchk(Format, [csv, tsv, json, jsonl]).

% Loading a library changes nothing that rules can see, so a rehearsal may do it.
'$load_source'(Source, Place, Into, Options) :-
    Place == library, '$rehearsal'(Old, Old), Old > 0, !,
    setup_call_cleanup('$rehearsal'(_, 0), '$load_source'(Source, Place, Into, Options), '$rehearsal'(_, Old)).
'$load_source'(Source, Place, Into, Options) :-
    Place == file, '$is_data'(Source), !,
    '$consult_data'(Source, Into, Options).
'$load_source'(Source, Place, Into, Options) :-
    '$require_effects',
    (   '$source'(Source, _), ( Place == library ; memberchk(if(not_loaded), Options) )
    ->  true
    ;   ( '$source'(Source, _) -> '$forget_source'(Source), Again = true ; Again = false ),
        (   Place == library        % no transaction takes a library back
        ->  \+ \+ ( '$begin'([], _), '$read_source'(Source, Place, system, Again, Options) )
        ;   '$read_source'(Source, Place, Into, Again, Options)
        )
    ),
    (   Options \== [autoload], '$exports'(From, Source, Exports)
    ->  (   ( memberchk(imports(_), Options) ; memberchk(reexport(true), Options) )
        ->  '$import_some'(Into, From, Exports, Options)
        ;   forall('$member'(Export, Exports), '$import_one'(Export, Into, From))
        )
    ;   true
    ).

% Reloading needs no library, since it must work when memory is full.
'$forget_source'(Source) :-
    '$unload'(Source),
    forall(retract('$included'(Source, File)), '$unload'(File)),
    '$forget_records'(Source),
    abolish_all_tables.

'$forget_records'(Source) :-
    retractall('$kept_text'(Source, _)),
    retractall('$file_time'(Source, _)),
    retractall('$data'(Source, _, _)),
    retractall('$style_off'(_, Source)),
    retractall('$source'(Source, _)),
    retractall('$exports'(_, Source, _)).

'$read_source'(Source, Place, Module, Again, Options) :-
    '$reading'(Source, Source, Place, Module, '$load_whole'(Source, Module, Again, Options)),
    forall(retract('$after_load'(Source, Line, Goal)), '$at'(Source, Line, '$directive'(Goal))).

'$load_whole'(Source, Module, Again, Options) :-
    assertz('$source'(Source, Module)),
    (   Module == system
    ->  '$load_terms'
    ;   ( '$global'('$reloading', Outer) -> true ; Outer = false ),
        b_setval('$reloading', Again),
        ( memberchk('$start'(Start), Options) -> call(Start) ; true ),
        ( '$expands'(Module) -> '$guarded'('$expand_start'(Module)) ; true ),
        '$load_terms',
        b_setval('$reloading', Outer)
    ).

% Runs Goal with a file open as the innermost load. Flags that affect reading are the file's own.
'$reading'(Source, File, Place, Module, Goal) :-
    ( '$global'('$load', Outer) -> true ; Outer = none ),
    '$flag'(iso, Iso, Iso),
    '$flag'(double_quotes, Quotes, Quotes),
    '$flag'(back_quotes, BackQuotes, BackQuotes),
    Leave = '$leave'(Source, File, Place, Stream, Outer, flags(Iso, Quotes, BackQuotes)),
    setup_call_catcher_cleanup(
        '$open'(Place, File, Stream),
        (   b_setval('$load', load(Source, File, Stream, Module, 0)),
            ( Place == library -> '$flag'(iso, _, false), '$flag'(double_quotes, _, string) ; true ),
            ( Place == library -> '$flag'(back_quotes, _, codes) ; true ),
            Goal
        ->  Leave               % here, so that a budget that runs out meanwhile still leaves the handler to do it
        ),
        How,
        ( How == exit -> true ; Leave, ( Place == library -> '$drop_library'(Source) ; true ) )).

'$leave'(Source, File, Place, Stream, Outer, flags(Iso, Quotes, BackQuotes)) :-
    b_setval('$load', Outer),
    ( Place == library -> '$flag'(iso, _, Iso) ; true ),
    ( Source == File -> '$flag'(double_quotes, _, Quotes), '$flag'(back_quotes, _, BackQuotes) ; true ),
    ( Place = stream(_) -> true ; '$close_source'(Stream) ).

% A library whose loading was cut short is loaded afresh when it is next needed.
'$drop_library'(Source) :-
    '$unload'(Source),
    retractall('$source'(Source, _)),
    retractall('$exports'(_, Source, _)).

'$open'(file, Path, Stream) :-
    retractall('$file_time'(Path, _)),
    catch(( time_file(Path, Time), assertz('$file_time'(Path, Time)) ), error(_, _), true),  % opening will say why
    '$open_source'(Path, Stream).
'$open'(library, Name, Stream) :- '$open_library'(Name, Stream).
'$open'(stream(Stream), _, Stream).

% Nothing stays of the last term either: a library may load while a term of another file is being expanded.
'$load_terms' :- \+ \+ '$load_until_end'.

'$load_until_end' :-
    '$global'('$load', Load),
    repeat,
    Load = load(Source, File, Stream, Module, _),
    ( '$expands'(Module) -> Eager = false ; Eager = true ),
    catch('$load_clauses'(Stream, Module, Source, File, Eager, Line, Item),
          error(syntax_error(Why), Where),
          ( print_message(error, error(syntax_error(Why), Where)), fail )),
    nb_setarg(5, Load, Line),
    '$guarded'('$load_item'(Item, Module, Eager)),
    Item = term(Term, _, _, _),
    Term == end_of_file,
    !.

% Whether any expansion hook applies to a module's clauses. None applies to the library.
'$expands'(Module) :-
    \+ ( Module == system ; '$exports'(Module, Source, _), '$library'(Source, _) ),
    '$member'(Hook,
              [term_expansion(_, _), goal_expansion(_, _), term_expansion(_, _, _, _), goal_expansion(_, _, _, _)]),
    '$member'(Owner, [Module, user, system]),
    '$definition'(Owner:Hook, _, number_of_clauses(_), Count),
    Count \== [number_of_clauses(0)],
    !.

% An error in one clause or directive is reported, and loading goes on. Time limits are not errors, and a
% library that runs out of memory must not stay half loaded.
'$guarded'(Goal) :-
    catch(Goal, Ball, '$report'(Ball)),
    !.

'$report'(Ball) :-
    (   atom(Ball), memberchk(Ball, [time_limit_exceeded, inference_limit_exceeded, '$aborted']) -> throw(Ball)
    ;   Ball = error(resource_error(_), _), '$global'('$load', load(Source, _, _, _, _)), '$library'(Source, _)
    ->  throw(Ball)
    ;   Ball = error(_, _) -> print_message(error, Ball)
    ;   print_message(error, unhandled_exception(Ball))
    ).

% The advice that follows an error looks for its origin in the goal.
'$report'(Ball, Goal) :- \+ \+ ( b_setval('$reported_goal', Goal), '$report'(Ball) ).

'$load_item'(loaded(Warning), _, _) :- ( Warning == none -> true ; '$warn'(Warning) ).
'$load_item'(term(Term, Names, Singletons, Position), Module, Eager) :-
    b_setval('$read_term', read(Term, Names, Position)),
    ( ( Singletons == [] ; Term = (:- _) ) -> true ; '$warn'(singletons(Singletons)) ),
    (   nonvar(Term), Term = (:- Directive), nonvar(Directive), '$conditional'(Directive, _)
    ->  '$choose_branch'(Directive)
    ;   Eager == true, \+ '$has_dots'(Term)
    ->  '$load_term'(Term)
    ;   '$expand_term'(Module, Term, Expanded),
        '$load_term'(Expanded)
    ).

'$conditional'(if(_), opens).
'$conditional'(elif(_), continues).
'$conditional'(else, continues).
'$conditional'(endif, closes).

'$load_term'(Term) :-
    '$global'('$load', load(Source, File, _, Module, Line)),
    (   var(Term) -> throw(error(instantiation_error, _))
    ;   Term == end_of_file -> true
    ;   is_list(Term) -> forall('$member'(Each, Term), '$load_term'(Each))
    ;   ( Term = (:- Goal) ; Term = (?- Goal) ) -> '$load_directive'(Goal, Source, Module)
    ;   strip_module(Module:Term, Home, Plain),
        (   nonvar(Plain), Plain = (_ => _) -> '$load_matching'(Module, Term, Source, File, Line, Warning)
        ;   ( nonvar(Plain), Plain = (_ --> _) -> dcg_translate_rule(Plain, Clause) ; Clause = Plain ),
            '$load_clause'(Module, Home:Clause, Source, File, Line, Warning)
        ),
        ( Warning == none -> true ; '$warn'(Warning) )
    ).

'$load_directive'(Goal, Source, Module) :-
    (   nonvar(Goal), Goal = module(Name, Exports)
    ->  ( var(Name) -> file_base_name(Source, Base), file_name_extension(Name, _, Base) ; true ),
        '$start_module'(Name, Exports, Source, Module)
    ;   nonvar(Goal), Goal = include(File) -> '$include'(File, Source, Module)
    ;   nonvar(Goal), Goal = dynamic(Specs), '$unknown_option'(Specs, Option)
    ->  '$warn'(ignored_option(Option)), '$directive'(Module:Goal)
    ;   '$directive'(Module:Goal)
    ).

% A slip in `as incremental` would leave tables with old answers. The other options that are known change none.
'$unknown_option'(Specs, Option) :-
    '$listed'(Specs, _ as Options),
    '$listed'(Options, Option),
    \+ '$member'(Option, [incremental, abstract(_), opaque, local, shared, private, volatile, multifile, discontiguous]).

'$listed'(Items, Item) :-
    nonvar(Items), Items \== [],
    (   ( Items = (First, Rest) ; Items = [First|Rest] ) -> ( '$listed'(First, Item) ; '$listed'(Rest, Item) )
    ;   Item = Items
    ).

% One that is undefined does not make the load so.
'$directive'(Goal) :-
    '$delays'(Delays, Delays),
    ( catch(Goal, Ball, '$report'(Ball, Goal)) -> true ; print_message(warning, directive_failed(Goal)) ),
    '$delays'(_, Delays).

% Runs Goal with its messages placed at a line of a file.
'$at'(File, Line, Goal) :-
    ( '$global'('$place', Outer) -> true ; Outer = none ),
    b_setval('$place', File:Line),
    '$guarded'(Goal),
    b_setval('$place', Outer).

%! module(+Name, +Exports)
%  As a file's first directive, puts its clauses in a module. Exports lists `Name/Arity`, `Name//Arity` and op/3 terms.
%  An unbound Name is that of the file.
'$start_module'(Name, Exports, Source, Outer) :-
    ( is_list(Exports) -> true ; must_be(list, Exports) ),
    (   Outer == system
    ->  '$module'(Name, system)
    ;   '$check_module_name'(Name, Source),
        '$module'(Name, user),
        '$global'('$load', load(_, _, _, _, Line)),
        assertz('$after_load'(Source, Line, '$check_exports'(Name)))
    ),
    assertz('$exports'(Name, Source, Exports)),
    '$set_source_module'(Name),
    forall('$member'(op(Priority, Type, Operator), Exports), op(Priority, Type, Name:Operator)).

'$check_module_name'(Name, Source) :-
    (   '$exports'(Name, Other, _), Other \== Source, \+ '$library'(Other, _)
    ->  throw(error(permission_error(redefine, module, Name), context(module/2, Other)))
    ;   true
    ).

'$check_exports'(Module) :-
    forall(( '$exports'(Module, _, Exports), '$member'(Export, Exports),
             ( Export = Name//Written -> Arity is Written + 2 ; Export = Name/Arity ),
             functor(Head, Name, Arity), \+ '$definition'(Module:Head, _), \+ '$autoload'(Module:Head) ),
           print_message(warning, undefined_export(Module, Export))).

'$source_module'(Module) :- ( '$global'('$load', load(_, _, _, Loading, _)) -> Module = Loading ; Module = user ).

'$set_source_module'(Module) :- '$global'('$load', Load), nb_setarg(4, Load, Module).

'$import_one'(Export, Into, From) :-
    (   Export = op(Priority, Type, Name)
    ->  op(Priority, Type, Into:Name)
    ;   ( Export = as(Indicator, Name) -> true ; Indicator = Export, arg(1, Export, Name) ),
        '$import'(Into, From, Indicator, Name, Clash),
        ( Clash == none -> true ; print_message(warning, import_clash(From:Indicator, Into, Clash)) )
    ).

%! initialization(:Goal)
%! initialization(:Goal, +When)
%  Runs Goal after the file is loaded. When may also be `now`, or `main`: a script then runs Goal last, and halts.
initialization(Goal) :- initialization(Goal, after_load).

initialization(Goal, When) :-
    '$require_effects',
    (   When == main -> retractall('$main'(_)), assertz('$main'(Goal))
    ;   When \== now, '$global'('$load', load(Source, _, _, _, Line)) -> assertz('$after_load'(Source, Line, Goal))
    ;   '$directive'(Goal)
    ).

%! run_main_goal
%  Runs the goal that initialization/2 has named as `main`, and halts with its status. Does nothing if there is none.
run_main_goal :-
    (   retract('$main'(Goal))
    ->  (   catch(Goal, Ball, ('$report'(Ball, Goal), halt(2))), '$delays'([], []) -> halt(0)
        ;   print_message(error, directive_failed(Goal)),
            halt(1)
        )
    ;   true
    ).

% The name would now mean a library's predicate, or a builtin that a program may define for itself.
'$is_from_library'(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   '$definition'(Module:Head, Home, iso, Reserved)
    ->  Reserved == [], Home \== Module,
        ( Home == system -> true ; '$exports'(Home, Source, _), '$library'(Source, _) )
    ;   '$library_exporting'(Name, Arity, _)
    ).

% The machine calls this for a goal that has no definition.
'$unknown'(Module:Goal) :- ( '$autoload'(Module:Goal) -> '$call'(Goal, Module) ; '$undefined'(Module, Goal) ).

'$undefined'(Module, Goal) :-
    \+ '$flag'(unknown, fail, fail),
    functor(Goal, Name, Arity),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    Error = error(existence_error(procedure, Indicator), context(Indicator, _)),
    ( '$flag'(unknown, error, error) -> throw(Error) ; print_message(warning, Error), fail ).

% The hook of a part that a build may leave out is a predicate of its library.
'$has_part'(Name/Arity) :- '$library_exporting'(Name, Arity, _).

% The engine's own libraries, whose modules start with $, become part of `system`.
'$autoload'(Module:Goal) :-
    functor(Goal, Name, Arity),
    '$library_exporting'(Name, Arity, Library),
    '$load_source'(Library, library, system, [autoload]),
    '$exports'(From, Library, _),
    '$definition'(From:Goal, _, system, System),
    ( System == [system] -> Into = system ; Into = Module ),
    '$import_on_demand'(Into, From, Name/Arity).
