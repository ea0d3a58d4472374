% library(readutil)

:- use_module(library(readutil)).

saved(Text, 'readutil.txt') :-
    setup_call_cleanup(open('readutil.txt', write, Out, [encoding(utf8)]), write(Out, Text), close(Out)).

reading(Text, In, Goal) :- setup_call_cleanup(open_string(Text, In), once(Goal), close(In)).

case(line_to_string, (length(L, 4), reading("a\r\n\nlast", S, maplist(read_line_to_string(S), L))),
     true(L == ["a", "", "last", end_of_file])).
case(line_to_codes, (length(L, 4), reading("a\r\n\nb", S, maplist(read_line_to_codes(S), L))),
     true(L == [[97], [], [98], end_of_file])).
case(line_keeps_inner_return, reading("a\rb\n", S, read_line_to_codes(S, L)), true(L == [97, 13, 98])).
case(line_with_tail, reading("a\nb", S, (read_line_to_codes(S, L, T), var(T), read_line_to_codes(S, T, End))),
     true(L-End == [97, 10, 98]-[])).
case(stream_to_codes, reading("ab\n", S, (get_char(S, _), read_stream_to_codes(S, L))), true(L == [98, 10])).
case(stream_with_tail, reading("a", S, read_stream_to_codes(S, L, T)), true(L == [97|T])).
case(file_to_string, (saved('caf\xe9\\n', F), read_file_to_string(F, S, [encoding(utf8)])), true(S == "caf\xe9\\n")).
case(file_by_extension, (saved(a, _), read_file_to_string(readutil, S, [extensions([txt])])), true(S == "a")).
case(file_to_codes, (saved(ab, F), read_file_to_codes(F, L, [tail(T)])), true(L == [97, 98|T])).
case(file_to_bytes, (saved('\xe9\', F), read_file_to_codes(F, L, [type(binary)])), true(L == [195, 169])).
case(file_to_terms, (saved('a(X, X).\nb.', F), read_file_to_terms(F, L, [])), true(L =@= [a(V, V), b])).
case(terms_with_options, (saved('"a".', F), read_file_to_terms(F, L, [double_quotes(atom), tail(T)])),
     true(L == [a|T])).
case(missing_file, read_file_to_string(absent, _, []), error(existence_error(source_sink, absent))).
case(missing_file_fails, read_file_to_string(nowhere, _, [file_errors(fail)]), fail).
case(option_for_one_term, read_file_to_terms(nowhere, _, [variables(_)]), error(domain_error(_, variables(_)))).
