% What ISO asks of syntax, streams and text beyond the default dialect.

unreadable(Text) :- catch((term_to_atom(_, Text), fail), error(syntax_error(_), _), true).

% Goal reads an empty file.
on_empty(Options, In, Goal) :-
    tmp_file(iso, File),
    open(File, write, Out),
    close(Out),
    setup_call_cleanup(open(File, read, In, Options), once(Goal), (close(In), delete_file(File))).

case(no_dialect_numbers, maplist(unreadable, ['1_000', '1r3', '2e5', '8\'17', '1.0Inf']), true).
case(no_dialect_escapes, maplist(unreadable, ['\'\\s\'', '\'\\x41\'', '\'a\nb\'']), true).
case(no_dialect_terms, maplist(unreadable, ['f()', '[a;b]', 'a = \\+ b', 'x + mod', 'dynamic a']), true).
case(minus_before_a_digit, writeq([-(2), -(2**3), -(-2)]), output('[- (2),- (2**3),- -2]')).
case(canonical_lists, write_canonical([1, {2}]), output('\'.\'(1,\'.\'({}(2),[]))')).
case(unknown_write_option, write_term(a, [colour(red)]), error(domain_error(write_option, colour(red)))).
case(bad_write_option, write_term(a, [quoted(maybe)]), error(domain_error(write_option, quoted(maybe)))).
case(unbound_write_option, write_term(a, [quoted(_)]), error(instantiation_error)).
case(bad_read_option, read_term(_, [bar]), error(domain_error(read_option, bar))).
case(bad_open_option, open(f, read, _, [type(odd)]), error(domain_error(stream_option, type(odd)))).
case(bad_close_option, close(user_input, [now]), error(domain_error(close_option, now))).
case(open_bound_stream, open(f, read, s), error(uninstantiation_error(s))).
case(open_bad_source, open(f(1), read, _), error(domain_error(source_sink, f(1)))).
case(open_bad_mode, open(f, 1, _), error(type_error(atom, 1))).
case(not_a_stream, nl(1), error(domain_error(stream_or_alias, 1))).
case(current_input_of_other, current_input(other), error(domain_error(stream, other))).
case(bad_property, stream_property(_, colour), error(domain_error(stream_property, colour))).
case(bad_position, set_stream_position(user_input, start), error(domain_error(stream_position, start))).
case(past_the_end, on_empty([], S, (read(S, end_of_file), peek_char(S, _))),
     error(permission_error(input, past_end_of_stream, _))).
case(text_from_binary, on_empty([type(binary)], S, get_char(S, _)), error(permission_error(input, binary_stream, _))).
case(byte_to_text, put_byte(user_output, 1), error(permission_error(output, text_stream, user_output))).
case(in_character, on_empty([], S, get_char(S, 1)), error(type_error(in_character, 1))).
case(in_character_code, on_empty([], S, get_code(S, -2)), error(representation_error(in_character_code))).
case(in_byte, on_empty([type(binary)], S, get_byte(S, 256)), error(type_error(in_byte, 256))).
case(put_char_of_code, put_char(65), error(type_error(character, 65))).
case(negative_length, atom_length(a, -1), error(domain_error(not_less_than_zero, -1))).
case(number_is_no_atom, atom_concat(a, 1, _), error(type_error(atom, 1))).
case(result_list_is_checked, atom_chars(ab, [a, 1|_]), error(type_error(character, 1))).
case(comment_before_number, (atom_chars('/* c */ 7', L), number_chars(N, L)), true(N == 7)).
case(infix_and_postfix, op(200, xf, *), error(permission_error(create, operator, *))).
case(current_op_priority, current_op(1201, _, _), error(domain_error(operator_priority, 1201))).
case(current_op_name, current_op(_, _, 1), error(type_error(atom, 1))).
case(comments_do_not_nest, term_to_atom(X, '/* a /* b */ x'), true(X == x)).

% ISO has no dicts.
case(no_dicts(Text), term_to_atom(_, Text), error(syntax_error(_))) :- member(Text, ['t{a:1}', 'X{}', 'X.a']).
:- if(has_part(data)).
case(json_numbers, atom_json_term('[1e2, 2E-1]', T, []), all(T, [[100.0, 0.2]])).
:- endif.
