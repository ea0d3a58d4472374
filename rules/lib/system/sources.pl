% The less common parts of loading: search paths, partial imports, includes and conditional compilation.

:- module('$sources', [
    reexport/1, reexport/2, autoload/1, autoload/2, export/1, import/1, unload_file/1, exists_source/1, source_file/1,
    source_file/2, source_location/2, prolog_load_context/2, style_check/1, encoding/1, compile_predicates/1,
    load_files/1, reconsult/1, compile_aux_clauses/1,
    '$load_with_options'/3, '$load_elsewhere'/3, '$import_some'/4, '$include'/3, '$choose_branch'/1,
    '$has_changed'/1, '$searched'/1, '$warn'/1
]).

:- meta_predicate
    reexport(:), reexport(:, +), autoload(:), autoload(:, +), export(:), import(:), source_file(:, ?), load_files(:),
    reconsult(:).

% '$load_with_options'(+Module, +Files, +Options): turns the less usual options of load_files/2 into the usual ones.
'$load_with_options'(Module, Files, Options) :-
    must_be(list, Options),
    maplist(must_be(nonvar), Options),
    Lacking = [sandboxed(true), format(qlf), expand(true), redefine_module(true), redefine_module(ask)],
    forall(( '$member'(Option, Lacking), option(Option, Options) ),
           throw(error(permission_error(use, option, Option), context(load_files/2, 'Cornet lacks it')))),
    option(module(Into), Options, Module),
    option(if(If), Options, true),
    must_be(oneof([true, not_loaded, changed, exists]), If),
    findall(Usual, usual_option(Options, Usual), Usuals),
    forall(( is_list(Files) -> '$member'(File, Files) ; File = Files ),
           (   If == exists, \+ exists_source(File) -> true
           ;   ( is_fresh(If, File) -> All = [if(not_loaded)|Usuals] ; All = Usuals ),
               load_files(Into:File, All),
               ( option(must_be_module(true), Options) -> must_be_module(File) ; true )
           )).

usual_option(Options, Option) :-
    '$member'(Option, [imports(_), reexport(true), stream(_), keep_text(true)]),
    option(Option, Options),
    Option \== imports(all).
usual_option(Options, '$start'(encoding(Encoding))) :- option(encoding(Encoding), Options).

is_fresh(not_loaded, _).
is_fresh(If, File) :- memberchk(If, [changed, exists]), \+ ( '$locate'(File, Source, file), '$has_changed'(Source) ).

% '$has_changed'(+Source): Source, or a file that it includes, has changed since it was read.
'$has_changed'(Source) :-
    ( File = Source ; '$included'(Source, File) ),
    '$file_time'(File, Before),
    exists_file(File),
    \+ time_file(File, Before),
    !.

must_be_module(File) :-
    (   ( '$locate'(File, Source, _) -> true ; searched(File, Source) ), \+ '$exports'(_, Source, _)
    ->  '$forget_source'(Source), domain_error(module_file, File)
    ;   true
    ).

% '$load_elsewhere'(+Module, +Spec, +Options): Spec is neither a file nor one of the libraries.
'$load_elsewhere'(Module, Spec, Options) :-
    (   searched(Spec, Source)
    ->  '$load_source'(Source, file, Module, Options)
    ;   ( atom(Spec) -> Name = Spec ; Spec = library(Name), atom(Name) ),
        \+ sub_atom(Name, _, _, _, '.'),
        '$library'(puzzles/Name, library(Source))
    ->  '$load_source'(Source, library, Module, Options)
    ;   Spec = library(Name), atomic(Name), built_into_the_engine(Name)
    ->  true
    ;   ( atom(Spec) -> Name = puzzles/Spec ; Spec = library(Name) ), '$absent_library'(Name, What)
    ->  format(atom(Why), 'Cornet has no ~w', [What]),
        throw(error(existence_error(source_sink, Spec), context(_, Why)))
    ;   Spec = library(_)
    ->  throw(error(existence_error(source_sink, Spec), context(_, 'Cornet has no such library')))
    ;   throw(error(existence_error(source_sink, Spec), _))
    ).

searched(Spec, Source) :-
    compound(Spec),
    Spec =.. [Alias, Name],
    folder(Alias, Folder),
    '$find_source'(Folder/Name, '', Source),
    !.

'$searched'(Spec) :- searched(Spec, _).

folder(library, Folder) :- user:library_directory(Folder).
folder(Alias, Folder) :-
    user:file_search_path(Alias, Place),
    ( compound(Place), Place =.. [Outer, Name] -> folder(Outer, Parent), Folder = Parent/Name ; Folder = Place ).

built_into_the_engine(Name) :-
    memberchk(Name, [time, tabling, wfs, apply_macros, system, edinburgh, dialect, prolog_stack, between, iso_ext,
                     pldoc, thread, check]).

%! exists_source(+Spec)
%  Spec names a library or a file that could be loaded.
exists_source(Spec) :-
    once(( '$locate'(Spec, _, _) ; searched(Spec, _) ; Spec = library(Name), built_into_the_engine(Name) )).

%! load_files(:Files)
%! reconsult(:Files)
%  The same as consult/1.
load_files(Files) :- consult(Files).
reconsult(Files) :- consult(Files).

%! compile_aux_clauses(+Clauses)
%  Adds clauses as if they stood in the file being loaded.
compile_aux_clauses(Clauses) :-
    ( source_location(_, _) -> '$load_term'(Clauses) ; permission_error(compile, clauses, Clauses) ).

%! reexport(:Files)
%! reexport(:File, +Imports)
%  Like use_module/1,2, and also exports what is imported.
reexport(Files) :- load_files(Files, [if(not_loaded), reexport(true)]).
reexport(File, Imports) :- load_files(File, [if(not_loaded), imports(Imports), reexport(true)]).

%! autoload(:Files)
%! autoload(:File, +Imports)
%  The same as use_module/1,2.
autoload(Files) :- use_module(Files).
autoload(File, Imports) :- use_module(File, Imports).

'$import_some'(Into, From, Exports, Options) :-
    ( memberchk(imports(Imports), Options) -> true ; Imports = except([]) ),
    forall(chosen(Imports, Exports, Item),
           (   '$import_one'(Item, Into, From),
               ( memberchk(reexport(true), Options) -> local_name(Item, Export), export(Into:Export) ; true )
           )).

chosen(Imports, Exports, Item) :-
    (   nonvar(Imports), Imports = except(Exceptions)
    ->  '$member'(Export, Exports),
        (   '$member'(Old as New, Exceptions), same_export(Old, Export) -> Item = (Old as New)
        ;   \+ ( '$member'(Exception, Exceptions), same_export(Exception, Export) ), Item = Export
        )
    ;   must_be(list, Imports),
        '$member'(Item, Imports),
        ( Item = op(_, _, _), \+ ground(Item) -> '$member'(Item, Exports) ; true )
    ).

same_export(A, B) :- plain_indicator(A, Plain), plain_indicator(B, Plain).

plain_indicator(Item, Plain) :- ( Item = Name//Arity -> Full is Arity + 2, Plain = Name/Full ; Plain = Item ).

local_name(Item, Export) :-
    ( Item = (Old as Name) -> plain_indicator(Old, _/Arity), Export = Name/Arity ; Export = Item ).

%! export(:Indicator)
%! import(:Indicator)
%  Adds to the exports of the calling module; imports `Module:Name/Arity` into the module being loaded, or `user`.
export(Module:Export) :-
    (   Export = (First, Second)
    ->  export(Module:First), export(Module:Second)
    ;   ( retract('$exports'(Module, Source, Old)) -> true ; Source = [], Old = [] ),
        ( memberchk(Export, Old) -> New = Old ; append(Old, [Export], New) ),
        assertz(system:'$exports'(Module, Source, New))
    ).

import(From:Indicator) :-
    '$source_module'(Into),
    '$import_one'(Indicator, Into, From).

%! unload_file(+File)
%  Removes the clauses that were loaded from File, or from a stream or text of that name.
unload_file(File) :-
    (   ( atom(File), '$source'(File, _), \+ '$library'(File, _) -> Source = File ; '$locate'(File, Source, file) )
    ->  '$forget_source'(Source)
    ;   true
    ).

%! include(+File)
%  As a directive, reads File as if its text stood here.
'$include'(Spec, Source, Module) :-
    (   '$library'(Source, _), puzzle_part(Spec, File) -> Place = library
    ;   ( '$locate'(Spec, File, file) ; searched(Spec, File) ) -> Place = file
    ;   puzzle_part(Spec, File) -> Place = library
    ;   throw(error(existence_error(source_sink, Spec), _))
    ),
    ( '$global'('$including', Outer) -> true ; Outer = [] ),
    (   memberchk(File, [Source|Outer])
    ->  throw(error(permission_error(include, source_sink, Spec), context(include/1, 'it includes itself')))
    ;   assertz(system:'$included'(Source, File)),
        b_setval('$including', [File|Outer]),
        '$reading'(Source, File, Place, Module, '$load_terms')
    ).

% A puzzle that is built in finds its parts whatever the working directory holds, and so does a lone copy of one.
puzzle_part(Folder/Name, File) :- '$library'(puzzles/Folder/Name, library(File)).

%! if(:Goal)
%! elif(:Goal)
%! else
%! endif
%  As directives, load only the first branch whose Goal succeeds.
'$choose_branch'(if(Goal)) :- ( holds(Goal) -> true ; skip_branch(Next), take_branch(Next) ).
'$choose_branch'(elif(_)) :- skip_to_end.
'$choose_branch'(else) :- skip_to_end.
'$choose_branch'(endif).

take_branch(Directive) :- ( Directive = elif(Goal) -> '$choose_branch'(if(Goal)) ; true ).

holds(Goal) :-
    prolog_load_context(module, Module),
    catch(( ( ( '$expands'(Module) ; '$has_dots'(Goal) ) -> expand_goal(Goal, Test) ; Test = Goal ), Module:Test ),
          Ball,
          ( '$report'(Ball), fail )).

skip_to_end :- skip_branch(Next), ( Next == endif -> true ; skip_to_end ).

% Reads on to the directive that ends the current branch.
skip_branch(Next) :-
    '$global'('$load', load(Source, File, Stream, Module, _)),
    repeat,
    catch('$load_clauses'(Stream, Module, Source, File, false, _, term(Term, _, _, _)), error(syntax_error(_), _),
          fail),
    (   Term == end_of_file
    ->  throw(error(existence_error(directive, endif), _))
    ;   nonvar(Term), Term = (:- Next), nonvar(Next), '$conditional'(Next, Role),
        ( Role == opens -> skip_to_end, fail ; ! )
    ).

%! style_check(+Change)
%  `-singleton` and `-discontiguous` turn those warnings off, `+` turns them on, and `?(Style)` asks. A change
%  made by a file ends with that file.
style_check(+Style) :- retractall(system:'$style_off'(Style, _)).
style_check(-Style) :-
    ( prolog_load_context(source, Source) -> true ; Source = none ),
    assertz(system:'$style_off'(Style, Source)).
style_check(?(Style)) :- \+ style_off(Style).

style_off(Style) :- ( Source = none ; prolog_load_context(source, Source) ), '$style_off'(Style, Source).

'$warn'(Warning) :-
    (   style(Warning, Style), style_off(Style) -> true
    ;   print_message(warning, Warning)
    ).

style(singletons(_), singleton).
style(discontiguous(_), discontiguous).

%! encoding(+Encoding)
%  As a directive, reads the rest of the file in Encoding.
encoding(Encoding) :- prolog_load_context(stream, Stream), set_stream(Stream, encoding(Encoding)).

%! compile_predicates(+Indicators)
%  Accepted for compatibility: dynamic predicates are indexed and their rules compiled anyway.
compile_predicates(Indicators) :- must_be(list, Indicators).

%! source_file(?File)
%! source_file(:Head, ?File)
%  File has been loaded, or defines Head.
source_file(File) :- '$source'(File, _), \+ '$library'(File, _).
source_file(Head, File) :- predicate_property(Head, file(File)).

%! source_location(-File, -Line)
%  Where the term being loaded starts.
source_location(File, Line) :- '$global'('$load', load(_, File, _, _, Line)).

%! prolog_load_context(?Key, ?Value)
%  While loading, Key is module, source, file, directory, stream, dialect, reload or reloading; or, for the term that
%  is being expanded or run, term, term_position or variable_names.
prolog_load_context(Key, Value) :-
    '$global'('$load', Load),
    Load \== none,
    load_context(Key, Load, Value).

load_context(module, load(_, _, _, Module, _), Module).
load_context(source, load(Source, _, _, _, _), Source).
load_context(file, load(_, File, _, _, _), File).
load_context(directory, load(_, File, _, _, _), Folder) :- file_directory_name(File, Folder).
load_context(stream, load(_, _, Stream, _, _), Stream).
load_context(term, _, Term) :- '$global'('$read_term', read(Term, _, _)).
load_context(variable_names, _, Names) :- '$global'('$read_term', read(_, Names, _)).
load_context(term_position, _, Position) :- '$global'('$read_term', read(_, _, Position)).
load_context(reload, _, true) :- '$global'('$reloading', true).
load_context(reloading, _, true) :- '$global'('$reloading', true).
load_context(dialect, _, swi).
