% Files, folders and their names.

% Runs Goal in a new folder that holds a.pl, b.txt and sub/c.pl.
in_folder(Goal) :-
    tmp_file(files, Folder),
    directory_file_path(Folder, sub, Sub),
    setup_call_cleanup(( make_directory_path(Sub), working_directory(Old, Folder) ),
                       ( maplist(touch, ['a.pl', 'b.txt', 'sub/c.pl']), once(Goal) ),
                       ( working_directory(_, Old), remove(Folder) )).

touch(File) :- open(File, write, Out), write(Out, abc), close(Out).

remove(Path) :-
    (   exists_directory(Path)
    ->  directory_files(Path, ['.', '..'|Names]),
        forall(member(Name, Names), ( directory_file_path(Path, Name, Inner), remove(Inner) )),
        delete_directory(Path)
    ;   delete_file(Path)
    ).

case(kinds, in_folder((exists_file('a.pl'), \+ exists_file(sub), exists_directory(sub), \+ exists_directory("a.pl"))),
     true).
case(listing, in_folder(directory_files('.', L)), true(L == ['.', '..', 'a.pl', 'b.txt', sub])).
case(size_and_time, in_folder((size_file('a.pl', N), time_file('a.pl', T), get_time(Now))),
     true((N == 3, abs(Now - T) < 60))).
case(rename, in_folder((rename_file('a.pl', z), exists_file(z), \+ exists_file('a.pl'))), true).
case(same_file, in_folder((same_file('a.pl', 'sub/../a.pl'), \+ same_file('a.pl', 'b.txt'))), true).
case(access,
     in_folder((access_file('a.pl', read), access_file(new, write), \+ access_file(new, exist),
       \+ access_file('no/new', write))), true).
case(missing_file, in_folder(delete_file(none)), error(existence_error(file, none))).
case(full_directory, in_folder(delete_directory(sub)), error(permission_error(delete, directory, sub))).
case(nul_in_name, exists_file('a\0\b'), error(domain_error(file_name, _))).
case(expansion, in_folder((expand_file_name('*.*', A), expand_file_name('*/*.pl', B), expand_file_name(none, C))),
     true([A, B, C] == [['a.pl', 'b.txt'], ['sub/c.pl'], [none]])).
case(absolute, absolute_file_name('/a/./b/../c/', P), true(P == '/a/c')).
case(relative_to, absolute_file_name(b/c, P, [relative_to('/a'), extensions([pl])]), true(P == '/a/b/c.pl')).
case(search, in_folder((absolute_file_name(a, P, [file_type(prolog), access(read)]), file_base_name(P, B))),
     true(B == 'a.pl')).
case(search_error, in_folder(absolute_file_name(none, _, [access(read)])), error(existence_error(source_sink, none))).
case(search_failure, in_folder(absolute_file_name(none, _, [access(read), file_errors(fail)])), fail).
case(base_names, maplist(file_base_name, ['/a/b', 'a/b/', a], L), true(L == [b, b, a])).
case(directory_names, maplist(file_directory_name, ['/a/b', '/a', a, /], L), true(L == ['/a', /, '.', /])).
case(add_extension, maplist(file_name_extension, [a, a, 'a.pl', a], [pl, '.pl', pl, ''], L),
     true(L == ['a.pl', 'a.pl', 'a.pl', a])).
case(split_extension, maplist(file_name_extension, B, E, ['a.b.c', 'a.b/c']), true(B-E == ['a.b', 'a.b/c']-[c, ''])).
case(paths, (directory_file_path('a/', b, P), directory_file_path(D, F, 'a/b')), true([P, D, F] == ['a/b', a, b])).
case(is_absolute, (is_absolute_file_name("/a"), \+ is_absolute_file_name(a), \+ is_absolute_file_name(f(x))), true).
case(temporary_stream, (tmp_file_stream(text, F, S), write(S, é), close(S), size_file(F, N), delete_file(F)),
     true(N == 2)).
case(unset_variable, getenv('CORNET_NO_SUCH_VARIABLE', _), fail).
case(copy_and_find,
     (   make_directory_path('tree/in'), tell('leaf.txt'), write('leaf.'), told, copy_file('leaf.txt', 'tree/in'),
         directory_member(tree, Path, [recursive(true), extensions([txt])]), read_file_to_terms(Path, Terms, [])
     ),
     true(Path-Terms == 'tree/in/leaf.txt'-[leaf])).
case(copy_onto_itself, copy_file('leaf.txt', './leaf.txt'), error(permission_error(_, _, _))).
case(directory_options(Options),
     (   make_directory_path('walk/sub'), make_directory_path('walk/.hidden'),
         forall(member(File, ['walk/a.pl', 'walk/sub/b.txt']), ( open(File, write, Out), close(Out) )),
         directory_member(walk, Path, [recursive(true)|Options]), file_base_name(Path, Name)
     ),
     all(Name, Names)) :-
    member(Options-Names, [[hidden(false)]-['a.pl', sub, 'b.txt'], [file_type(directory)]-['.hidden', sub],
                           [file_type(prolog)]-['a.pl'], [exclude('*.*')]-[sub], [access(execute)]-['.hidden', sub],
                           [exclude_directory('s*')]-['.hidden', 'a.pl', sub]]).
case(directory_missing, directory_member(nowhere, _, [file_errors(fail)]), fail).
case(directory_error, directory_member(nowhere, _, [file_errors(error)]), error(existence_error(_, nowhere))).
case(directory_links, directory_member(walk, _, [follow_links(false)]), error(domain_error(_, follow_links(false)))).
case(expand_option, (absolute_file_name('walk/*.pl', Path, [expand(true), access([read, write])]),
                     file_base_name(Path, Name)), true(Name == 'a.pl')).
case(regular_file, absolute_file_name(walk, _, [file_type(regular), file_errors(fail)]), fail).
case(bad_search_option(Name), absolute_file_name(a, _, [Option]), error(domain_error(Name, odd))) :-
    member(Name, [file_type, solutions, file_errors]), Option =.. [Name, odd].
case(environment, (getenv('PATH', Value), expand_file_name('$/${PATH}', [File])), true(atom_concat('$/', Value, File))).
case(no_variable, expand_file_name('$CORNET_UNSET/a', _), error(existence_error(variable, 'CORNET_UNSET'))).
case(either_case, wildcard_match('A*', abc, [case_sensitive(false)]), true).
case(temporary_extension, (tmp_file_stream(File, Out, [extension(txt)]), close(Out), delete_file(File)),
     true(file_name_extension(_, txt, File))).
