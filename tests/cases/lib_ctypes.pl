% library(ctypes)

:- use_module(library(ctypes)).

% The members of a class, among a few samples.
class(Test, Atom) :- include(Test, `aZ5_.'(\s\t\n`, Codes), atom_codes(Atom, Codes).

case(alnum, class(is_alnum, A), true(A == aZ5)).
case(alpha, class(is_alpha, A), true(A == aZ)).
case(ascii, (is_ascii(127), \+ is_ascii(128)), true).
case(cntrl, class(is_cntrl, A), true(A == '\t\n')).
case(csym, class(is_csym, A), true(A == aZ5_)).
case(csymf, class(is_csymf, A), true(A == aZ_)).
case(digit, class(is_digit, A), true(A == '5')).
case(graph, class(is_graph, A), true(A == 'aZ5_.\'(')).
case(print, class(is_print, A), true(A == 'aZ5_.\'(')).
case(lower, class(is_lower, A), true(A == a)).
case(upper, class(is_upper, A), true(A == 'Z')).
case(newline, class(is_newline, A), true(A == '\n')).
case(endline, class(is_endline, A), true(A == '\n')).
case(period, class(is_period, A), true(A == '.')).
case(punct, class(is_punct, A), true(A == '_.\'(')).
case(quote, class(is_quote, A), true(A == '\'')).
case(space, class(is_space, A), true(A == ' \t\n')).
case(white, class(is_white, A), true(A == ' \t')).
case(endfile, is_endfile(C), true(C == -1)).
case(newpage, is_newpage(C), true(C == 12)).
case(paren, is_paren(0'[, C), true(C == 0'])).
case(digit_weight, is_digit(0'f, 16, W), true(W == 15)).
case(digit_for_weight, is_digit(C, 16, 11), true(C == 0'b)).
case(digit_beyond_base, is_digit(0'8, 8, _), fail).
case(to_lower, (to_lower(0'A, X), to_lower(0'a, Y)), true([X, Y] == `aa`)).
case(to_upper, to_upper(0'a, X), true(X == 0'A)).
case(upper_lower, (upper_lower(0'A, L), upper_lower(U, 0'b)), true([L, U] == `aB`)).
case(upper_lower_needs_upper, upper_lower(0'a, _), fail).
