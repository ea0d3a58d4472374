% Finding files.

:- module('$files', [absolute_file_name/2, absolute_file_name/3, directory_file_path/3, make_directory_path/1,
                     tmp_file_stream/3, expand_file_name/2, wildcard_match/2, wildcard_match/3,
                     prolog_to_os_filename/2, '$type_extension'/2]).

%! absolute_file_name(+Spec, -Path)
%! absolute_file_name(+Spec, -Path, +Options)
%  Path is the absolute name for Spec: a text, Folder/Name, or Alias(Name) by user:file_search_path/2. The options are
%  extensions(List), file_type(prolog, source, qlf, executable, txt, regular or directory), access(ModeOrModes),
%  relative_to(FileOrFolder), solutions(first or all), file_errors(error or fail), and expand(true) to apply
%  expand_file_name/2. While a file loads, its folder is tried before the working directory.
absolute_file_name(Spec, Path) :-
    absolute_file_name(Spec, Path, [relative_to('.')]).

absolute_file_name(Spec, Options, Path) :-
    is_list(Options),
    \+ is_list(Path),
    !,
    absolute_file_name(Spec, Path, Options).
absolute_file_name(Spec, Path, Options) :-
    must_be(ground, Spec),
    must_be(list, Options),
    choice(solutions, [first, all], Options, Solutions),
    choice(file_errors, [error, fail], Options, Errors),
    choice(file_type, [txt, prolog, source, qlf, executable, regular, directory], Options, Type),
    findall(Found, ( candidate(Spec, Type, Options, Found), acceptable(Found, Type, Options) ), Paths),
    (   Paths == []
    ->  Errors == error,
        existence_error(source_sink, Spec)
    ;   Solutions == all
    ->  list_to_set(Paths, Distinct),
        member(Path, Distinct)
    ;   Paths = [Path|_]
    ).

% The value of an option, which must be one of a list. The first is the default.
choice(Name, [Default|Others], Options, Value) :-
    Option =.. [Name, Value],
    option(Option, Options, Default),
    ( atom(Value), memberchk(Value, [Default|Others]) -> true ; must_be(nonvar, Value), domain_error(Name, Value) ).

candidate(Spec, Type, Options, Path) :-
    spec_name(Spec, Pattern),
    ( option(expand(true), Options) -> expand_file_name(Pattern, Names), member(Name, Names) ; Name = Pattern ),
    base_folder(Options, Folder),
    extension(Type, Options, Extension),
    file_name_extension(Name, Extension, File),
    '$canonical_path'(File, Folder, Path).

spec_name(Spec, Name) :-
    (   Spec = Outer/Inner
    ->  spec_name(Outer, Folder),
        spec_name(Inner, Rest),
        directory_file_path(Folder, Rest, Name)
    ;   compound(Spec), Spec =.. [Alias, Inner]
    ->  current_predicate(user:file_search_path/2),
        user:file_search_path(Alias, Outer),
        spec_name(Outer/Inner, Name)
    ;   atom_string(Spec, Text),
        atom_string(Name, Text)
    ).

base_folder(Options, Folder) :-
    (   option(relative_to(Base), Options)
    ->  ( Base \== '.', exists_file(Base) -> file_directory_name(Base, Folder) ; Folder = Base )
    ;   ( prolog_load_context(directory, Folder) ; Folder = '.' )
    ).

extension(Type, Options, Extension) :-
    (   option(extensions(Extensions), Options) -> member(Extension, Extensions)
    ;   '$type_extension'(Type, Extension) ; Extension = ''
    ).

'$type_extension'(prolog, Extension) :- '$type_extension'(source, Extension).
'$type_extension'(source, pl).
'$type_extension'(source, prolog).
'$type_extension'(qlf, qlf).
'$type_extension'(executable, so).

acceptable(Path, Type, Options) :-
    option(access(Access), Options, none),
    (   Type == directory -> exists_directory(Path)
    ;   Access == none, Type \== regular -> true
    ;   \+ exists_directory(Path)
    ),
    ( Access == none -> true ; is_list(Access) -> maplist(access_file(Path), Access) ; access_file(Path, Access) ).

%! directory_file_path(?Directory, ?File, ?Path)
%  Path names File in Directory.
directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory), nonvar(File)
    ->  (   ( is_absolute_file_name(File) ; Directory == '.' )
        ->  Path = File
        ;   folder_prefix(Directory, Prefix),
            atom_concat(Prefix, File, Path)
        )
    ;   nonvar(Directory)
    ->  folder_prefix(Directory, Prefix),
        atom_concat(Prefix, File, Path)
    ;   file_directory_name(Path, Directory),
        file_base_name(Path, File)
    ).

folder_prefix(Directory, Prefix) :-
    ( sub_atom(Directory, _, _, 0, /) -> Prefix = Directory ; atom_concat(Directory, /, Prefix) ).

%! make_directory_path(+Directory)
%  Makes a directory and those above it, unless they exist.
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        ( Parent == Directory -> true ; make_directory_path(Parent) ),
        ( exists_directory(Directory) -> true ; make_directory(Directory) )
    ).

%! tmp_file_stream(+Encoding, -File, -Stream)
%! tmp_file_stream(-File, -Stream, +Options)
%  Opens a new temporary file for writing. Encoding is `text`, `binary` or an encoding. The options are
%  encoding(Encoding) and extension(Extension).
tmp_file_stream(File, Stream, Options) :-
    is_list(Options),
    !,
    option(encoding(Encoding), Options, text),
    option(extension(Extension), Options, ''),
    temporary(Encoding, Extension, File, Stream).
tmp_file_stream(Encoding, File, Stream) :- temporary(Encoding, '', File, Stream).

temporary(Encoding, Extension, File, Stream) :-
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    tmp_file(stream, Base),
    file_name_extension(Base, Extension, File),
    open(File, write, Stream, [Option]).

%! prolog_to_os_filename(?Name, ?SystemName)
%  The two names are the same.
prolog_to_os_filename(Name, Name).

%! expand_file_name(+Pattern, -Files)
%  The files that match a pattern of wildcard_match/2, in order. A name without wildcards stands for itself.
%  A first `~` stands for $HOME, and `$Name` or `${Name}` for that variable of the environment.
expand_file_name(Text, Files) :-
    string_codes(Text, Codes),
    ( ( Codes == `~`, Rest = [] ; Codes = [0'~|Rest], Rest = [0'/|_] ) -> append(`$HOME`, Rest, All) ; All = Codes ),
    phrase(substituted(Parts), All),
    atomic_list_concat(Parts, Pattern),
    atomic_list_concat(Segments, /, Pattern),
    findall(File, ( expanded(Segments, [], Reversed), path(Reversed, File), is_expansion(Pattern, File) ), Found),
    sort(Found, Files).

substituted([Part|Parts]) -->
    (   "$", ( "{", variable(Name), "}" ; variable(Name) )
    ->  { getenv(Name, Part) -> true ; existence_error(variable, Name) }
    ;   [Code], { char_code(Part, Code) }
    ),
    !,
    substituted(Parts).
substituted([]) --> [].

variable(Name) --> name_codes([First|Codes]), { atom_codes(Name, [First|Codes]) }.

name_codes(Codes) -->
    ( [Code], { code_type(Code, csym) } -> { Codes = [Code|More] }, name_codes(More) ; { Codes = [] } ).

expanded([], Names, Names).
expanded([Segment|Segments], Above, Names) :-
    (   has_wildcard(Segment)
    ->  path(['.'|Above], Folder),
        exists_directory(Folder),
        directory_files(Folder, Entries),
        member(Name, Entries),
        ( sub_atom(Name, 0, _, _, '.') -> sub_atom(Segment, 0, _, _, '.') ; true ),
        wildcard_match(Segment, Name)
    ;   Name = Segment
    ),
    expanded(Segments, [Name|Above], Names).

path(Reversed, Path) :-
    reverse(Reversed, Names),
    atomic_list_concat(Names, /, Path).

is_expansion(Pattern, File) :- ( has_wildcard(Pattern) -> access_file(File, exist) ; true ).

has_wildcard(Text) :- member(Sign, [*, ?, '[', '{']), sub_atom(Text, _, _, _, Sign), !.

%! wildcard_match(+Pattern, +Text)
%! wildcard_match(+Pattern, +Text, +Options)
%  Text matches Pattern, where ? is any character, * any text, [a-z] one of a set, and {one,two} a choice.
%  A backslash makes the next character plain. The option case_sensitive(false) lets either case match.
wildcard_match(Pattern, Text) :-
    string_chars(Pattern, Signs),
    string_chars(Text, Chars),
    ( phrase(pattern(Items), Signs) -> true ; domain_error(pattern, Pattern) ),
    once(matches(Items, Chars, [])).

wildcard_match(Pattern, Text, Options) :-
    (   option(case_sensitive(false), Options)
    ->  string_lower(Pattern, LowPattern), string_lower(Text, LowText), wildcard_match(LowPattern, LowText)
    ;   wildcard_match(Pattern, Text)
    ).

pattern([Item|Items]) --> item(Item), !, pattern(Items).
pattern([Item|Items]) --> [Char], { memberchk(Char, [',', '}']), Item = char(Char) }, pattern(Items).
pattern([]) --> [].

item(any) --> [?].
item(run) --> [*].
item(set(Ranges)) --> ['['], ranges(Ranges).
item(choice(Branches)) --> ['{'], branches(Branches).
item(char(Char)) --> [\], [Char].
item(char(Char)) --> [Char], { \+ memberchk(Char, ['[', '{', ',', '}']) }.

ranges([]) --> [']'], !.
ranges([Low-High|Ranges]) --> [Low], ( [-, High], { High \== ']' } -> [] ; { High = Low } ), ranges(Ranges).

branches([Items|Branches]) --> items(Items), ( [','] -> branches(Branches) ; ['}'], { Branches = [] } ).

items([Item|Items]) --> item(Item), !, items(Items).
items([]) --> [].

matches([]) --> [].
matches([Item|Items]) --> match(Item), matches(Items).

match(any) --> [_].
match(run) --> [] ; [_], match(run).
match(set(Ranges)) --> [Char], { member(Low-High, Ranges), Low @=< Char, Char @=< High -> true }.
match(choice(Branches)) --> { member(Items, Branches) }, matches(Items).
match(char(Char)) --> [Char].
