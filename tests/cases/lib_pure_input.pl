% library(pure_input), by way of library(pio)

:- use_module(library(pio)).

saved(Text, 'lazy.txt') :- setup_call_cleanup(open('lazy.txt', write, Out), write(Out, Text), close(Out)).

% Longer than any block.
long(File) :- format(atom(Text), "~*c~nend", [20000, 0'a]), saved(Text, File).

codes([]) --> [].
codes([C|Cs]) --> [C], codes(Cs).

run(N0, N) --> "a", !, { N1 is N0 + 1 }, run(N1, N).
run(N, N) --> [].

case(from_file, (saved('a\nb', F), phrase_from_file(codes(L), F)), true(L == [97, 10, 98])).
case(empty_file, (saved('', F), phrase_from_file(codes(L), F)), true(L == [])).
case(must_match_all, (saved(ab, F), phrase_from_file("a", F)), fail).
case(backtracks, (saved(ab, F), phrase_from_file((codes(L), codes(_)), F)), all(L, [[], [97], [97, 98]])).
case(many_blocks, (long(F), phrase_from_file((run(0, N), "\nend"), F)), true(N == 20000)).
case(backtracks_over_blocks, (long(F), phrase_from_file((run(0, _), "x" ; run(0, N), "\nend"), F)), true(N == 20000)).
case(options, (saved(ab, F), phrase_from_file(codes(L), F, [type(binary)])), true(L == [97, 98])).
case(missing_file, phrase_from_file(codes(_), absent), error(existence_error(source_sink, absent))).
case(from_stream, (open_string("abc", S), get_char(S, _), phrase_from_stream(codes(L), S)), true(L == [98, 99])).
case(lazy_list, (open_string("ab", S), stream_to_lazy_list(S, L), \+ L = [], L = [A, B]), true(A-B == 97-98)).
case(syntax_error, (saved('ab\ncd', F), phrase_from_file(("ab\nc", syntax_error(oops)), F)),
     throws(error(syntax_error(oops), file(_, 2, 1, 4)))).
case(syntax_error_in_a_list, phrase(("a", syntax_error(oops)), `abc`),
     throws(error(syntax_error(oops), end_of_file-2))).
case(location, (open_string("ab\ncd", S), stream_to_lazy_list(S, L), phrase(("ab\nc", lazy_list_location(At)), L, _)),
     true(At = stream(_, 2, 1, 4))).
case(count, (long(F), phrase_from_file((run(0, _), lazy_list_character_count(N), "\nend"), F)), true(N == 20000)).
case(count_in_a_list, phrase(("a", lazy_list_character_count(N)), `abc`, _), true(N == end_of_file-2)).
