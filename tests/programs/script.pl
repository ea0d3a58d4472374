#!/usr/bin/env swipl
% A command-line script. It is given: --top=2 -v data/monkeys.txt
:- initialization(main, main).

opt_type(top, top, natural).
opt_type(v, verbose, boolean).

main(Argv) :-
    argv_options(Argv, [File], Options),
    option(top(Top), Options, 5),
    ( option(verbose(true), Options) -> print(Options), nl ; true ),
    file_base_name(File, Base), file_name_extension(Stem, Ext, Base), writeln(Stem/Ext),
    setup_call_cleanup(open(File, read, In), words(In, Words), close(In)),
    ht_new(Counts),
    maplist(count(Counts), Words),
    ht_pairs(Counts, Pairs),
    forall(limit(Top, order_by([desc(N), asc(W)], member(W-N, Pairs))), format("~a~t~10|~d~n", [W, N])),
    halt(0).

count(Counts, Word) :- ht_put(Counts, Word, New, 0, Old), New is Old + 1.

words(In, Words) :-
    read_line_to_string(In, Line),
    (   Line == end_of_file
    ->  Words = []
    ;   normalize_space(atom(Tidy), Line), downcase_atom(Tidy, Lower), atomic_list_concat(All, ' ', Lower),
        subtract(All, [''], Some), append(Some, More, Words),
        words(In, More)
    ).
