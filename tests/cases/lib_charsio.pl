% library(charsio)

:- use_module(library(charsio)).

case(format, (format_to_chars("~w", [a], L, T), format_to_chars("~d", [1], T)), true(L == `a1`)).
case(write, (write_to_chars('A'+b, L, T), write_to_chars("c", T)), true(L == `A+bc`)).
case(atom, (atom_to_chars('A b', L, T), atom_to_chars(c, T)), true(L == `A bc`)).
case(number, (number_to_chars(1.5, L, T), number_to_chars(-2, T)), true(L == `1.5-2`)).
case(output, (with_output_to_chars(write(a), L, T), with_output_to_chars(write(b), T)), true(L == `ab`)).
case(output_stream, with_output_to_chars(write(S, a), S, L, []), true(L == `a`)).
case(read, read_from_chars(`f(X, X)`, T), true(T =@= f(V, V))).
case(read_nothing, read_from_chars([], T), true(T == end_of_file)).
case(read_term, read_term_from_chars(`f(X). `, f(V), [variable_names(B)]), true(B == ['X' = V])).
case(open, (open_chars_stream(`a. b.`, S), read(S, A), read(S, B), close(S)), true(A-B == a-b)).
