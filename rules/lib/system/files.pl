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
    ( atom(Spec) -> '$canonical_path'(Spec, '.', Path) ; absolute_file_name(Spec, Path, [relative_to('.')]) ).

absolute_file_name(Spec, Options, Path) :-
    is_list(Options),
    \+ is_list(Path),
    !,
    absolute_file_name(Spec, Path, Options).
absolute_file_name(Spec, Path, Options) :-
    must_be(ground, Spec),
    must_be(list, Options),
    choice(solutions(Solutions), [first, all], Options),
    choice(file_errors(Errors), [error, fail], Options),
    choice(file_type(Type), [txt, prolog, source, qlf, executable, regular, directory], Options),
    (   Solutions == first, found(Spec, Type, Options, First) -> Path = First
    ;   Solutions == all, findall(Found, found(Spec, Type, Options, Found), Paths), Paths \== []
    ->  list_to_set(Paths, Distinct),
        member(Path, Distinct)
    ;   Errors == error,
        existence_error(source_sink, Spec)
    ).

% An option whose value is one of Values. The first is the default.
choice(Option, Values, Options) :-
    arg(1, Option, Value),
    (   option(Option, Options)
    ->  ( atom(Value), memberchk(Value, Values) -> true ; functor(Option, Name, _), domain_error(Name, Value) )
    ;   Values = [Value|_]
    ).

found(Spec, Type, Options, Path) :-
    spec_name(Spec, Pattern),
    ( option(expand(true), Options) -> expand_file_name(Pattern, Names), member(Name, Names) ; Name = Pattern ),
    base_folder(Options, Folder),
    extension(Type, Options, Extension),
    file_name_extension(Name, Extension, File),
    '$canonical_path'(File, Folder, Path),
    acceptable(Path, Type, Options).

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
        parsed_pattern(Segment, Items),
        member(Name, Entries),
        ( string_code(1, Name, 0'.) -> string_code(1, Segment, 0'.) ; true ),
        text_matches(Items, Name)
    ;   Name = Segment
    ),
    expanded(Segments, [Name|Above], Names).

path(Reversed, Path) :-
    reverse(Reversed, Names),
    atomic_list_concat(Names, /, Path).

is_expansion(Pattern, File) :- ( has_wildcard(Pattern) -> access_file(File, exist) ; true ).

has_wildcard(Text) :- split_string(Text, "*?[{", "", [_, _|_]).

%! wildcard_match(+Pattern, +Text)
%! wildcard_match(+Pattern, +Text, +Options)
%  Text matches Pattern, where ? is any character, * any text, [a-z] one of a set, and {one,two} a choice.
%  A backslash makes the next character plain. The option case_sensitive(false) lets either case match.
wildcard_match(Pattern, Text) :- parsed_pattern(Pattern, Items), text_matches(Items, Text).

wildcard_match(Pattern, Text, Options) :-
    (   option(case_sensitive(false), Options)
    ->  string_lower(Pattern, LowPattern), string_lower(Text, LowText), wildcard_match(LowPattern, LowText)
    ;   wildcard_match(Pattern, Text)
    ).

parsed_pattern(Pattern, Items) :-
    string_codes(Pattern, Signs),
    ( items([], Items, Signs, []) -> true ; domain_error(pattern, Pattern) ).

% The items that come before one of Ends.
items(Ends, Items) -->
    (   [Sign], { \+ memberchk(Sign, Ends) }
    ->  item(Sign, Item), { Items = [Item|More] }, items(Ends, More)
    ;   { Items = [] }
    ).

item(0'?, any) --> !.
item(0'*, run) --> !.
item(0'[, set(Ranges)) --> !, ranges(Ranges).
item(0'{, choice(Branches)) --> !, branches(Branches).
item(0'\\, code(Code)) --> [Code], !.
item(Code, code(Code)) --> [].

ranges([]) --> "]", !.
ranges([Low-High|Ranges]) --> [Low], ( "-", [High], { High \== 0'] } -> [] ; { High = Low } ), ranges(Ranges).

branches([Items|Branches]) --> items(`,}`, Items), ( "," -> branches(Branches) ; "}", { Branches = [] } ).

text_matches(Items, Text) :- string_codes(Text, Codes), once(matches(Items, Codes, [])).

matches([]) --> [].
matches([any|Items]) --> [_], matches(Items).
matches([code(Code)|Items]) --> [Code], matches(Items).
matches([run|Items]) --> run(Items).
matches([set(Ranges)|Items]) --> [Code], { member(Low-High, Ranges), between(Low, High, Code) -> true }, matches(Items).
matches([choice(Branches)|Items]) --> { member(Branch, Branches) }, matches(Branch), matches(Items).

run(Items) --> matches(Items) ; [_], run(Items).
