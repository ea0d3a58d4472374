% library(lazy_lists).

:- use_module(library(lazy_lists)).

count_down(N, M, N) :- N > 0, write(N), M is N - 1.

from_text(Text, Source, Options, List) :-
    open_string(Text, In),
    Next =.. [Source, In, Options],
    lazy_list(Next, List),
    lazy_list_materialize(List),
    close(In).

case(on_demand, (lazy_list(count_down, 5, L), L = [_, _|_]), output('54')).
case(computed_once, (lazy_list(count_down, 5, L), \+ \+ L = [_, _|_], L = [_, _, _|_]), output('543')).
case(length, with_output_to(string(_), (lazy_list(count_down, 3, L), lazy_list_length(L, N))), true(N == 3)).
case(codes, from_text("abc", lazy_get_codes, 2, L), true(L == `abc`)).
case(terms, from_text("a. b.", lazy_read_terms, [chunk(1)], L), true(L == [a, b])).
case(lines, from_text("a\nb\n", lazy_read_lines, [as(atom)], L), true(L == [a, b])).
