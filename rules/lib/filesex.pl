% Working with whole files and folders.

:- module(files_ex, [copy_file/2, directory_member/3]).

%! copy_file(+From, +To)
%  Copies a file's bytes to the file To, or into the folder To.
copy_file(From, To) :-
    ( exists_directory(To) -> file_base_name(From, Name), directory_file_path(To, Name, Target) ; Target = To ),
    ( same_file(From, Target) -> permission_error(overwrite, source_sink, Target) ; true ),
    setup_call_cleanup(
        open(From, read, In, [type(binary)]),
        setup_call_cleanup(open(Target, write, Out, [type(binary)]), copy_stream_data(In, Out), close(Out)),
        close(In)).

%! directory_member(+Folder, -Path, +Options)
%  Path is in Folder. The options are recursive(true), extensions(List), file_type(Type), access(Mode), hidden(false),
%  matches(Pattern), exclude(Pattern), exclude_directory(Pattern), and file_errors(warning, fail or error) for a
%  folder that cannot be read. Links are followed, but not in a circle, and follow_links(false) is refused.
directory_member(Folder, Path, Options) :-
    (   option(follow_links(false), Options)
    ->  throw(error(domain_error(directory_member_option, follow_links(false)), context(_, 'Cornet cannot see links')))
    ;   member_below(Folder, [], Path, Options)
    ).

member_below(Folder, Above, Path, Options) :-
    option(file_errors(OnError), Options, warning),
    catch(directory_files(Folder, Names), error(Formal, Context), unreadable(OnError, error(Formal, Context))),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, 1, _, '.') ),
    directory_file_path(Folder, Name, Entry),
    (   \+ ( member(Option, Options), rules_out(Option, Name, Entry) ), Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        \+ ( member(Outer, [Folder|Above]), same_file(Outer, Entry) ),
        member_below(Entry, [Folder|Above], Path, Options)
    ).

unreadable(error, Error) :- throw(Error).
unreadable(warning, Error) :- print_message(warning, Error), fail.

rules_out(Key = Value, Name, Entry) :- Option =.. [Key, Value], rules_out(Option, Name, Entry).
rules_out(extensions(Wanted), Name, _) :- file_name_extension(_, Extension, Name), \+ memberchk(Extension, Wanted).
rules_out(matches(Pattern), Name, _) :- \+ wildcard_match(Pattern, Name).
rules_out(exclude(Pattern), Name, _) :- wildcard_match(Pattern, Name).
rules_out(access(Mode), _, Entry) :- \+ access_file(Entry, Mode).
rules_out(file_type(Type), Name, Entry) :-
    (   Type == directory -> \+ exists_directory(Entry)
    ;   Type == regular -> \+ exists_file(Entry)
    ;   file_name_extension(_, Extension, Name), \+ '$type_extension'(Type, Extension)
    ).
