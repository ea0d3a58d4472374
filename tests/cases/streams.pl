% Streams: characters, encodings, positions and properties.

with_file(File, Goal) :- tmp_file(streams, File), call_cleanup(once(Goal), delete_file(File)).

with_stream(File, Mode, Options, Stream, Goal) :-
    setup_call_cleanup(open(File, Mode, Stream, Options), once(Goal), close(Stream)).

% Goal reads a file that holds Bytes.
on_bytes(Bytes, Options, In, Goal) :-
    with_file(File, ( with_stream(File, write, [type(binary)], Out, maplist(put_byte(Out), Bytes)),
                      with_stream(File, read, Options, In, Goal) )).

% Goal writes a file, which then holds Bytes.
to_bytes(Options, Out, Goal, Bytes) :-
    with_file(File, ( with_stream(File, write, Options, Out, Goal),
                      read_file_to_codes(File, Bytes, [type(binary)]) )).

on_text(Text, In, Goal) :- setup_call_cleanup(open_string(Text, In), once(Goal), close(In)).

case(byte_order_mark, on_bytes([0xEF, 0xBB, 0xBF, 0'a], [], S, (get_char(S, C), stream_property(S, bom(B)))),
     true(C-B == a-true)).
case(byte_order_mark_in_binary, on_bytes([0xEF, 0xBB, 0xBF], [type(binary)], S, get_byte(S, B)), true(B == 0xEF)).
case(byte_order_mark_written, to_bytes([bom(true)], S, write(S, a), B), true(B == [0xEF, 0xBB, 0xBF, 0'a])).
case(latin_1, on_bytes([0xE9, 0'.], [encoding(iso_latin_1)], S, (read(S, T), byte_count(S, N))), true(T-N == é-2)).
case(encoding_changes,
     on_bytes([0xC3, 0xA9, 0xE9, 0xC3, 0xA9], [], S,
      (get_char(S, A), set_stream(S, encoding(iso_latin_1)), get_char(S, B), set_stream(S, encoding(utf8)),
       get_char(S, C))), true([A, B, C] == [é, é, é])).
case(invalid_utf8, on_bytes([0xE9, 0'a], [], S, read_string(S, _, T)), true(T == "\uFFFDa")).
case(invalid_utf8_in_term, on_bytes([0'', 0xE9, 0'', 0'.], [], S, read(S, _)), error(syntax_error(illegal_utf8))).
case(error_names_the_file, on_bytes(`\n a b.`, [], S, read(S, _)), throws(error(_, file(_, 2, 4, 4)))).
case(character_across_buffers, (format(string(T), "a~20000c", [0'é]), on_text(T, S, read_string(S, _, U))),
     true(T == U)).
case(unrepresentable, to_bytes([encoding(ascii)], S, write(S, é), _), error(representation_error(encoding))).
case(bytes_from_utf8, on_text("a", S, get_byte(S, _)), error(permission_error(input, text_stream, _))).
case(end_of_stream,
     on_text("a", S, findall(E, (between(1, 3, _), stream_property(S, end_of_stream(E)), get_char(S, _)), L)),
     true(L == [not, at, past])).
case(read_leaves_the_newline, on_text("a.\n", S, (read(S, _), get_char(S, C))), true(C == '\n')).
case(get_and_skip, on_text(" a,b", S, (get(S, A), skip(S, ','), get0(S, B))), true([A, B] == `ab`)).
case(peek_string, on_text("éab", S, (peek_string(S, 2, A), peek_string(S, 9, B))), true(A-B == "éa"-"éab")).
case(pending_codes, on_text("ab", S, (read_pending_codes(S, A, T), read_pending_codes(S, T, U))), true(A-U == `ab`-[])).
case(copy, on_text("abc", S, (current_output(O), copy_stream_data(S, O, 1), tab(1+1), copy_stream_data(S, O))),
     output('a  bc')).
case(seek,
     on_bytes(`abcd`, [], S,
      (get_char(S, _), seek(S, 1, current, N), get_char(S, A), seek(S, -1, eof, _), get_char(S, B))),
     true([N, A, B] == [2, c, d])).
case(seek_in_output, to_bytes([], S, (write(S, abc), seek(S, 1, bof, _), write(S, x)), B), true(B == `axc`)).
case(position_restores_lines,
     on_text("é\nb\nc", S,
      (skip(S, 10), stream_property(S, position(P)), skip(S, 10), set_stream_position(S, P), line_count(S, N),
       get_char(S, C))), true(N-C == 2-b)).
case(counts,
     (open_null_stream(S), format(S, "a~né\t", []), line_count(S, L), line_position(S, P), character_count(S, N),
      close(S)), true([L, P, N] == [2, 8, 4])).
case(alias_in_use, open(unused, write, _, [alias(user_output)]),
     error(permission_error(open, source_sink, alias(user_output)))).
case(standard_alias_returns,
     (open_null_stream(S), set_stream(S, alias(user_error)), close(S), stream_property(user_error, buffer(B))),
     true(B == false)).
case(standard_streams_stay_open, (close(user_error), is_stream(user_error)), true).
case(ids_are_not_reused, (open_string("", A), close(A), on_text("", _, \+ is_stream(A))), true).
case(folder_as_file, open('.', read, _), error(permission_error(open, source_sink, '.'))).
:- if(access_file('/dev/full', exist)).
case(failed_write,
     (open('/dev/full', write, S), write(S, a), catch(close(S), error(io_error(Action, _), _), true), \+ is_stream(S)),
     true(Action == write)).
case(forced_close, (open('/dev/full', write, S), write(S, a), close(S, [force(true)])), true).
:- endif.
case(capture_closed_by_goal, (catch(with_output_to(atom(_), (current_output(S), close(S))), _, true), write(back)),
     output(back)).
case(edinburgh,
     with_file(F,
      (tell(F), write('a. '), told, append(F), write('b.'), told, see(F), read(A), see(user), see(F), read(B), seen,
       seeing(U))), true([A, B, U] == [a, b, user])).
case(prompt, (prompt(Old, '> '), prompt(New, Old), prompt(Same, Same)), true(New-Same == '> '-Old)).
case(user_is_standard_output, (line_count(user_output, A), nl(user), line_count(user_output, B)), true(B =:= A + 1)).
case(user_is_standard_input,
     (   stream_property(Old, alias(user_input)), open_string("a.", In),
         setup_call_cleanup(set_stream(In, alias(user_input)), read(user, X), set_stream(Old, alias(user_input)))
     ),
     true(X == a)).

% Line ends, and characters that an encoding lacks
case(dos_written, to_bytes([newline(dos)], S, format(S, "a~nb~n", []), B), true(B == `a\r\nb\r\n`)).
case(dos_read, on_bytes(`a\r\nb`, [newline(dos)], S, read_string(S, _, T)), true(T == "a\nb")).
case(posix_read, on_bytes(`a\r\nb`, [newline(posix)], S, read_string(S, _, T)), true(T == "a\r\nb")).
case(dos_counts_one_character, to_bytes([newline(dos)], S, (nl(S), character_count(S, C), byte_count(S, N)), _),
     true(C-N == 1-2)).
case(newline_property, on_text("", S, (set_stream(S, newline(dos)), stream_property(S, newline(M)))), true(M == dos)).
case(bad_newline, on_text("", S, set_stream(S, newline(mac))), error(domain_error(_, _))).
case(lacking_character,
     ( member(How, [prolog, xml, unicode]),
       to_bytes([encoding(ascii)], S, (set_stream(S, representation_errors(How)), write(S, 'λ')), B), atom_codes(A, B) ),
     all(A, ['\\x3BB\\', '&#955;', '\\u03BB'])).
case(lacking_in_quotes, to_bytes([encoding(iso_latin_1)], S, writeq(S, 'a λ'), B), true(B == `'a \\x3BB\\'`)).
case(lacking_in_clause, to_bytes([encoding(iso_latin_1)], S, portray_clause(S, ("λ" :- +)), B),
     true(B == `"\\u03BB" :-\n    + .\n`)).
case(alias_moves, on_text("a", A, on_text("b", B, (set_stream(A, alias(in)), set_stream(B, alias(in)), get_char(in, C)))),
     true(C == b)).
case(found_by_alias, on_text("", S, (set_stream(S, alias(mine)), stream_property(T, alias(mine)))), true(T == S)).
case(unknown_property, (current_output(S), stream_property(S, colour(_))), error(domain_error(stream_property, _))).
case(dos_adds_no_second_return, to_bytes([newline(dos)], S, (write(S, 'a\r\n\r'), nl(S)), B), true(B == `a\r\n\r\n`)).
case(binary_has_no_lines, (to_bytes([type(binary), newline(dos)], S, put_byte(S, 10), B),
                           on_bytes([13, 10], [type(binary), newline(dos)], In, get_byte(In, First))),
     true(B-First == [10]-13)).
case(utf16_is_refused, on_bytes([255, 254, 0'a, 0], [], _, true), error(permission_error(read, encoding, utf16))).

position_after(Parts, Counts) :-
    open_null_stream(S),
    forall(member(Part, Parts), write(S, Part)),
    maplist([Count, N]>>call(Count, S, N), [line_count, line_position, character_count, byte_count], Counts),
    close(S).

case(position_ignores_how_text_is_cut,
     (   between(0, 17, N), member(Odd, ['\n', '\r\n', '\t', '\b', é, '\rabcdefgh\n']),
         format(atom(Text), '~*c~w~20c', [N, 0'x, Odd, 0'y]), atom_chars(Text, Chars),
         position_after([Text], Whole), position_after(Chars, Singly), Whole \== Singly
     ),
     fail).
