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
%  Path is in Folder. The options are recursive(true), extensions(List) and matches(Pattern).
directory_member(Folder, Path, Options) :-
    directory_files(Folder, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    directory_file_path(Folder, Name, Entry),
    (   is_wanted(Name, Options), Path = Entry
    ;   option(recursive(true), Options), exists_directory(Entry), directory_member(Entry, Path, Options)
    ).

is_wanted(Name, Options) :-
    ( option(extensions(Wanted), Options) -> file_name_extension(_, Found, Name), memberchk(Found, Wanted) ; true ),
    ( option(matches(Pattern), Options) -> wildcard_match(Pattern, Name) ; true ).
