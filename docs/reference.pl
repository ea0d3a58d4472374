% Writes the predicate reference from the comments in the sources. `./dev reference` runs it.
%
% A comment is one or more signatures and then their text. In Prolog their lines start with `%!` and with `%` and two
% spaces; in C++, with `//!` and with `//` and two spaces.

:- use_module(library(dcg/basics)).
:- use_module(library(clpfd), []).          % for the operators in its signatures

:- dynamic root/1.
:- prolog_load_context(directory, Docs), file_directory_name(Docs, Root), assertz(root(Root)).

write_reference :-
    format("# Predicate reference~n~n"),
    format("`./dev reference` writes this page from the comments in the sources. Every predicate here can be called~n"),
    format("without an import. An argument marked `+` is an input, `-` an output, `?` either, `@` is only~n"),
    format("inspected, and `:` is a goal or belongs to a module. A signature that ends in `//` is a grammar rule.~n"),
    format("`library(clpb)` does need its import, and is under [Constraints](constraints.md#booleans).~n"),
    forall(( source(File), \+ library_name(File, clpb), entries(File, Entries), Entries \== [] ),
           write_section(File, Entries)),
    write_functions,
    write_flags.

% Halts with status 1 if a built-in or exported predicate has no comment.
check_comments :-
    findall(Signature, ( source(File), entries(File, Entries), member(All-_, Entries), member(Signature, All) ), Known),
    convlist(indicator, Known, Indicators),
    findall(Predicate, ( offered(Predicate), \+ described(Predicate, Indicators, Known) ), Missing),
    forall(member(Predicate, Missing), format("~q has no comment~n", [Predicate])),
    ( Missing == [] -> true ; halt(1) ).

source(File) :-
    root(Root),
    member(Pattern, ['rules/lib/boot/*.pl', 'engine/*/*.cpp', 'rules/lib/system/*.pl', 'rules/lib/*.pl',
                     'rules/lib/*/*.pl']),
    directory_file_path(Root, Pattern, Path),
    expand_file_name(Path, Files),
    member(File, Files),
    \+ ( Pattern == 'rules/lib/*/*.pl', \+ library_name(File, _) ).

library_name(File, Name) :-
    root(Root),
    atom_concat(Root, '/rules/lib/', Folder),
    atom_concat(Folder, Relative, File),
    \+ wildcard_match('{boot,explain,system,texts}/*', Relative),
    file_name_extension(Name, pl, Relative).

% Entries are Signatures-Text, both lists of strings. Predicates whose names start with $ are the engine's own.
entries(File, Entries) :-
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    ( file_name_extension(_, pl, File) -> Marks = "%! "-"%  " ; Marks = "//! "-"//  " ),
    phrase(comments(Marks, Entries), Lines).

comments(_, []) --> eos, !.
comments(Head-Body, Entries) -->
    (   marked(Head, All), { All \== [] }
    ->  marked(Body, Text),
        { exclude(is_private, All, Signatures),
          ( Signatures == [] -> Entries = More ; Entries = [Signatures-Text|More] ) }
    ;   [_], { Entries = More }
    ),
    comments(Head-Body, More).

is_private(Signature) :- string_concat("'$", _, Signature).

marked(Mark, [Rest|More]) --> [Line], { string_concat(Mark, Rest, Line) }, !, marked(Mark, More).
marked(_, []) --> [].

write_section(File, Entries) :-
    root(Root),
    directory_file_path(Root, Relative, File),
    (   library_name(File, Name) -> format("~n## library(~w)~n", [Name])
    ;   format("~n## Built in: ~w~n", [Relative])
    ),
    forall(member(Signatures-Text, Entries),
           (   atomic_list_concat(Signatures, '`, `', Joined),
               format("~n- `~w`<br>~n", [Joined]),
               forall(member(Line, Text), format("  ~s~n", [Line]))
           )).

write_functions :-
    setof(Name/Arity, Head^( current_arithmetic_function(Head), functor(Head, Name, Arity) ), Functions),
    format("~n## Arithmetic functions~n~n| Arity | Names |~n| --- | --- |~n"),
    forall(setof(Name, member(Name/Arity, Functions), Names),
           (   atomic_list_concat(Names, '`, `', Joined),
               format("| ~d | `~w` |~n", [Arity, Joined])
           )).

write_flags :-
    format("~n## Flags~n~n| Flag | Default |~n| --- | --- |~n"),
    forall(current_prolog_flag(Flag, Value),
           (   memberchk(Flag, [argv, verbose, stack_limit])
           ->  format("| `~w` | from the command line |~n", [Flag])
           ;   Flag == cpu_count -> format("| `~w` | the number of processors |~n", [Flag])
           ;   format("| `~w` | `~q` |~n", [Flag, Value])
           )).

% Only the checked build lets a program list what is built in.
offered(Name/Arity) :-
    (   test_trust,
        term_string(Lister, "'$predicates'"),
        call(Lister, system, _, Indicators),
        member(Name/Arity, Indicators),
        \+ sub_atom(Name, 0, _, _, test_)
    ;   source(File),
        file_name_extension(_, pl, File),
        setup_call_cleanup(open(File, read, In), read(In, Header), close(In)),
        Header = (:- module(_, Exports)),
        member(Export, Exports),
        ( Export = Name//Written -> Arity is Written + 2 ; Export = Name/Arity )
    ),
    \+ ( sub_atom(Name, 0, 1, After, $), After > 0 ).

% A signature that is not in functional form describes the operators in it.
described(Name/Arity, Indicators, Signatures) :-
    (   memberchk(Name/Arity, Indicators)
    ;   memberchk(Name/any, Indicators)
    ;   ( current_op(_, _, clpfd:Name) ; \+ ( sub_atom(Name, 0, 1, _, First), char_type(First, alpha) ) ),
        member(Signature, Signatures),
        \+ indicator(Signature, _),
        sub_string(Signature, _, _, _, Name)
    ),
    !.

indicator(Signature, Name/Arity) :-
    string_codes(Signature, Codes),
    phrase(( string_without(`( /`, Spelling), arguments(Count), ( "//" -> { Extra = 2 } ; { Extra = 0 } ) ), Codes),
    Spelling = [First|_],
    ( First == 0'' -> term_to_atom(Name, Spelling) ; atom_codes(Name, Spelling) ),
    ( sub_string(Signature, _, _, _, "...") -> Arity = any ; Arity is Count + Extra ).

arguments(Count) --> ( "(" -> commas(0, Commas), { Count is Commas + 1 } ; { Count = 0 } ).

% Counts the commas outside any inner brackets, up to the closing one.
commas(Before, Count) -->
    (   ( ")" ; "]" ) -> { Count = Before }
    ;   "," -> { Next is Before + 1 }, commas(Next, Count)
    ;   ( "(" ; "[" ) -> commas(0, _), commas(Before, Count)
    ;   [_], commas(Before, Count)
    ).
