% Advent of Code style: a grammar over a file, lambdas, and string splitting.
:- use_module(library(pio)).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- initialization(main, main).

monkey(m(Id, Items, Op, Div-T-F)) -->
    "Monkey ", integer(Id), ":", blanks,
    "Items: ", sequence(integer, `, `, Items), blanks,
    "Operation: old ", [C], " ", ( integer(N) -> [] ; "old", { N = Old } ), blanks,
    { char_code(O, C), E =.. [O, Old, N], Op = Old^E },
    "Test: ", integer(Div), " ? ", integer(T), " : ", integer(F), blanks.

turn(m(Id, _, Op, Div-T-F), Held0-Counts0, Held-Counts) :-
    get_assoc(Id, Held0, Items, Held1, []),
    foldl({Op, Div, T, F}/[I, H0, H]>>( copy_term(Op, I^E), W is E // 3 mod 1_000_003,
                                        ( W mod Div =:= 0 -> To = T ; To = F ),
                                        get_assoc(To, H0, Old, H, New), append(Old, [W], New) ),
          Items, Held1, Held),
    length(Items, N), nth0(Id, Counts0, C0, Rest), C is C0 + N, nth0(Id, Counts, C, Rest).

main :-
    phrase_from_file(sequence(monkey, Ms), 'data/monkeys.txt'),
    findall(I-Is, member(m(I, Is, _, _), Ms), Ps), list_to_assoc(Ps, Held),
    numlist(1, 20, Rounds),
    foldl({Ms}/[_, S0, S]>>foldl(turn, Ms, S0, S), Rounds, Held-[0, 0, 0], _-Counts),
    sort(0, @>=, Counts, [A, B|_]), Business is A * B, format("Part 1: ~D~n", Business),
    read_file_to_string("data/monkeys.txt", Text, []),
    string_lines(Text, Lines), exclude(==(""), Lines, Full), length(Full, N), writeln(N),
    split_string(Text, " ,:?\n", " ,:?\n", Words), convlist([W, X]>>number_string(X, W), Words, Ns),
    aggregate_all(r(count, sum(X), max(X), min(X)), member(X, Ns), R), print(R), nl,
    string_chars(Text, Cs), include([C]>>char_type(C, upper(_)), Cs, Us), msort(Us, Sorted), clumped(Sorted, Freq),
    transpose_pairs(Freq, ByCount), writeq(ByCount), nl,
    atomic_list_concat(Blocks, '\n\n', Text), last(Blocks, Last), sub_atom(Last, 0, 8, _, Title),
    upcase_atom(Title, Upper), writeq(Upper), nl,
    format(atom(Bin), "~`0t~2r~12|", Business), writeq(Bin), nl,
    phrase((csym(C1), string(S), "=", number(F), remainder(Rest)), `key=1.5e3;`),
    format("~c~s ~w ~s~n", [C1, S, F, Rest]).

csym(C) --> [C], { code_type(C, csym) }.
