% Reading terms in the default dialect.

:- op(700, xfx, likes).
:- op(200, fy, neg).
:- op(200, yf, squared).

reads(Text, Expected) :- term_string(Term, Text), Term =@= Expected.

read_all(Text, Terms) :- setup_call_cleanup(open_string(Text, In), rest(In, Terms), close(In)).

rest(In, Terms) :-
    catch(read(In, Term), error(syntax_error(Reason), stream(_, Line, Column, _)), Term = bad(Reason, Line, Column)),
    ( Term == end_of_file -> Terms = [] ; Terms = [Term|Rest], rest(In, Rest) ).

repeated(Count, Text, All) :- length(Texts, Count), maplist(=(Text), Texts), atomic_list_concat(Texts, All).

case(radixes, reads("[0xff, 0o17, 0b101, 36'z, 2'11]", [255, 15, 5, 35, 3]), true).
case(digit_groups, reads("[1_000_000, 1 000 000, 0xff_ff]", [1000000, 1000000, 65535]), true).
case(short_group_is_no_group, term_string(_, "f(3 4)"), error(syntax_error(operator_expected))).
case(big_integer, (term_string(X, "-18446744073709551616"), Y is -(2**64)), true(X == Y)).
case(rationals, (term_string(X, "2r6"), term_string(Y, "4r2"), Z is 1 rdiv 3), true(X-Y == Z-2)).
case(rational_over_zero, term_string(_, "1r0"), error(syntax_error(illegal_number))).
case(floats, reads("[1.5, 1e3, 1.0E-2, 2.5e+2]", [1.5, 1000.0, 0.01, 250.0]), true).
case(float_rounding, (term_string(X, "9007199254740993.0"), Y is float(2**53)), true(X == Y)).
case(infinity, (term_string(X, "-1.0Inf"), Y is -inf), true(X == Y)).
case(float_overflow, term_string(_, "1.0e999"), error(syntax_error(float_overflow))).
case(character_codes, reads("[0'a, 0' , 0''', 0'\\t, 0'é, 0'\"]", [97, 32, 39, 9, 233, 34]), true).
case(escapes, (term_string(X, "'\\e\\s\\x41\\\\101\\\\u00e9\\0\\'"), atom_codes(X, L)),
     true(L == [27, 32, 65, 65, 233, 0])).
case(skipped_layout, reads("'a\\c  \n  b'", ab), true).
case(newline_in_quotes, reads("'a\r\nb'", 'a\nb'), true).
case(surrogate_escape, term_string(_, "'\\xD800\\'"), error(syntax_error(illegal_character_code))).
case(unknown_escape, term_string(_, "'\\y'"), error(syntax_error(undefined_char_escape))).
case(negative_numbers, reads("[-1, - 1, -(1), a-1, a - -1]", [-1, -(1), -(1), -(a, 1), -(a, -1)]), true).
case(no_arguments, (term_string(X, "f()"), compound_name_arity(X, N, A)), true(N/A == f/0)).
case(loose_arguments, reads("f(a :- b, c)", f((a :- b), c)), true).
case(bar, reads("(a | b)", '|'(a, b)), true).
case(two_bars, term_string(_, "[a|b|c]"), error(syntax_error(unexpected_separator))).
case(operators_as_atoms, reads("[- = +, f(-), - - a, \\+]", [(-) = (+), f(-), -(-(a)), (\+)]), true).
case(operator_as_name, reads("dynamic mod/2", dynamic((mod)/2)), true).
case(user_operators, reads("neg a squared likes b", likes(neg(squared(a)), b)), true).
case(priority_clash, term_string(_, "a likes b likes c"), error(syntax_error(operator_clash))).
case(unicode, reads("größe(Ärger, Ärger, →)", größe(X, X, →)), true).
case(empty_text, reads(" % nothing", end_of_file), true).
case(recovery, read_all("a.\nb c 'x. y'.\nd.", L), true(L == [a, bad(operator_expected, 2, 3), d])).
case(recovery_after_escape, read_all("f('\\y', '.'). g.", L), true(L == [bad(undefined_char_escape, 1, 3), g])).
case(open_quote, read_all("a. 'b.\n", L), true(L == [a, bad(end_of_file_in_quoted, 1, 4)])).
case(open_comment, read_all("a. /* b.", L), true(L == [a, bad(end_of_file_in_block_comment, 1, 4)])).
case(open_bracket, read_all("f(a. b.", L), true(L == [bad(missing_closing_bracket, 1, 4), b])).
case(line_ends, read_all("a.\r% c\rb.\r\n).", L), true(L == [a, b, bad(cannot_start_term, 4, 1)])).
case(script_line, read_all("#!/bin/cornet -q\na.", L), true(L == [a])).
case(byte_order_mark, read_all("\uFEFFa.", L), true(L == [a])).
case(across_buffers, (repeated(5000, 'f(\'a\nb\', /* \n */ 12.5).\n', T), read_all(T, L), sort(L, S), length(L, N)),
     true(N-S == 5000-[f('a\nb', 12.5)])).
case(deep,
     (repeated(100000, '[', A), repeated(100000, ']', B), atom_concat(A, B, T), term_to_atom(X, T), term_to_atom(X, U)),
     true(T == U)).
case(many_variables, (length(L, 40), term_string(L-L, S), term_string(A-B, S), sort(A, D), length(D, N)),
     true(A-N == B-40)).
case(variable_options, term_string(_, "f(X, _, Y, X)", [variables(V), singletons(S)]), all(V-S, [[_, _, Y]-['Y'=Y]])).
case(quote_options, term_string(T, "\"a\"-`b`", [double_quotes(atom), back_quotes(chars)]), true(T == a-[b])).
case(quote_option_is_local, (catch(term_string(_, "(", [double_quotes(atom)]), _, true), reads("\"a\"", "a")), true).
case(quiet_errors, term_string(_, "a b", [syntax_errors(quiet)]), fail).
case(cycles_option, (term_string(T, "@(X, [X = f(X)])", [cycles(true)]), cyclic_term(T)), true).
case(term_position,
     (open_string("\n  a.", S), read_term(S, _, [term_position(P)]), close(S), stream_position_data(line_count, P, L)),
     true(L == 2)).
case(comments, (term_string(_, "% a\n% b\nf /* c */", [comments(C)]), pairs_values(C, T)),
     true(T == ["% a\n% b", "/* c */"])).
case(compound_positions, term_string(_, "é(-1, \"s\")", [subterm_positions(P)]),
     true(P == term_position(0, 10, 0, 1, [2-4, string_position(6, 9)]))).
case(operator_positions, term_string(_, "-a+(b)", [subterm_positions(P)]),
     true(P == term_position(0, 6, 2, 3, [term_position(0, 2, 0, 1, [1-2]), parentheses_term_position(3, 6, 4-5)]))).
case(list_positions, term_string(_, "[{a}|T]", [subterm_positions(P)]),
     true(P == list_position(0, 7, [brace_term_position(1, 4, 2-3)], 5-6))).
case(module_operator,
     (op(700, xfx, elsewhere:owns), term_string(T, "a owns b", [module(elsewhere)]), \+ current_op(_, _, owns)),
     true(T == owns(a, b))).
case(hidden_operator, (op(0, xfx, elsewhere:likes), \+ current_op(_, _, elsewhere:likes), current_op(P, _, likes)),
     true(P == 700)).
case(operator_list_is_checked_first, (catch(op(200, xfx, [fine, 1]), _, true), current_op(_, _, fine)), fail).
case(char_conversion,
     setup_call_cleanup((char_conversion(ä, a), set_prolog_flag(char_conversion, on)), term_string(T, "äb('ä')"),
      (char_conversion(ä, ä), set_prolog_flag(char_conversion, off))), true(T == ab(ä))).
case(current_char_conversion, current_char_conversion(x, C), true(C == x)).
case(dollar_is_prefix, term_to_atom(X, 'price($5, $)'), true(X == price($(5), $))).
case(comments_nest, term_to_atom(X, '/* a /* b */ c /*/ */ x /**/'), true(X == x)).
case(inner_comment_left_open, term_to_atom(_, '/* a /* b */ x'), error(syntax_error(end_of_file_in_block_comment))).
case(operators_as_alternatives, term_to_atom(X, '+ ; - ; * ; /'), true(X == ;(+, ;(-, ;(*, /))))).

case(option_var_prefix, term_string(T, "f(Abc, _x)", [var_prefix(true)]), true(T =@= f('Abc', _))).
case(option_no_escapes, term_string(T, "'a\\n'", [character_escapes(false)]), true(T == 'a\\n')).
case(option_back_quoted_string, term_string(T, "`a`", [backquoted_string(true)]), true(T == "a")).
case(long_float_overflows, (format(atom(A), "~`7t~400|.0", []), term_to_atom(_, A)), error(syntax_error(_))).
case(long_float_in_range, (format(atom(A), "1~`0t~401|.0e-400", []), term_to_atom(X, A)), true(X == 1.0)).
case(option_singletons_warning, term_string(T, "f(X, X, _Y)", [singletons(warning)]), true(T =@= f(A, A, _))).
