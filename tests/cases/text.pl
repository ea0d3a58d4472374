% Atoms, strings and character types.

% Goal succeeds and leaves no choice point.
det(Goal) :- call_cleanup(Goal, Done = true), Done == true.

case(lengths, (atom_length('é😀', A), atom_length(1r3, B), string_length([a, b], C)), true([A, B, C] == [2, 3, 2])).
case(length_of_compound, atom_length(f(x), _), error(type_error(_, f(x)))).
case(lists_of_either_kind, (atom_codes(A, [a]), atom_chars(B, `b`), atom_codes(C, "c")), true([A, B, C] == [a, b, c])).
case(mixed_list, atom_chars(_, [1, a]), error(type_error(character_code, a))).
case(surrogate_code, atom_codes(_, [0xD800]), error(representation_error(character_code))).
case(cyclic_list, (L = [0'a|L], atom_codes(_, L)), error(type_error(list, _))).
case(empty_list_as_text, (string_chars(S, []), text_to_string([], T), atom_chars([], L)),
     true([S, T, L] == ["", "", ['[', ']']])).
case(numbers, (number_codes(A, " 12"), atom_number('-0x1f', B), number_string(C, " 1.5")),
     true([A, B, C] == [12, -31, 1.5])).
case(not_numbers, (member(A, ['', -, '1 ', ' 1', '1.', '0x', '- 1', '1e']), atom_number(A, _)), fail).
case(number_syntax_error, number_codes(_, "1a"), error(syntax_error(illegal_number))).
case(numbers_to_text, (atom_number(A, 1), number_string(2, S)), true(A-S == '1'-"2")).
case(concat_modes, (det(atom_concat(A, b, ab)), det(atom_concat(a, B, "ab")), det(string_concat(1, 2, C))),
     true([A, B, C] == [a, b, "12"])).
case(concat_unbound, atom_concat(a, _, _), throws(error(instantiation_error, context(atom_concat/3, _)))).
case(text_concat, (text_concat(a, b, A), text_concat(a, "b", B), text_concat(C, `b`, ab)),
     true([A, B, C] == [ab, "ab", `a`])).
case(sub_atom_all, sub_atom(éb, _, _, _, S), all(S, ['', é, éb, '', b, ''])).
case(sub_atom_suffixes, sub_atom(ab, _, _, 0, S), all(S, [ab, b, ''])).
case(sub_atom_centre, sub_atom(abc, N, 1, N, S), all(S, [b])).
case(sub_atom_windows, sub_atom(aébc, B, 2, A, S), all(B-A-S, [0-2-aé, 1-1-éb, 2-0-bc])).
case(sub_atom_empty_windows, sub_atom(a, B, 0, A, S), all(B-A-S, [0-1-'', 1-0-''])).
case(sub_atom_last_window, call_cleanup(sub_atom(ab, _, 1, _, S), Det = true), all(S-Det, [a-_, b-true])).
case(sub_atom_window_too_wide, sub_atom(ab, _, 3, _, _), fail).
case(sub_atom_det, (det(sub_atom(abc, _, _, _, b)), det(sub_atom(abc, 0, _, _, ab)), det(sub_atom(abc, _, _, 0, c))),
     true).
case(sub_atom_of_brackets, sub_atom('a[]', B, _, _, []), true(B == 1)).
case(sub_atom_beyond, sub_atom(abc, 100000000000000000000000, _, _, _), fail).
case(sub_atom_negative, sub_atom(abc, -1, _, _, _), error(domain_error(not_less_than_zero, -1))).
case(far_index, (format(string(S), "~100cx", [0'é]), string_code(101, S, C), sub_string(S, 99, 2, _, T)),
     true(C-T == 0'x-"éx")).
case(index_outside, get_string_code(3, "a", _), error(domain_error(range(1, 1), 3))).
case(ignoring_case, sub_atom_icasechk('ÄBC', S, bc), true(S == 1)).
case(join_to_string, atomics_to_string([a, 1, "b"], -, S), true(S == "a-1-b")).
case(split_without_separator, atomic_list_concat(_, '', abc), error(domain_error(non_empty_atom, ''))).
case(split_on_runs, split_string("  a  b ", " ", " ", L), true(L == ["a", "b"])).
case(split_on_wide_characters, split_string("«a»→«b»", "→", "«»", L), true(L == ["a", "b"])).
case(case_of_sharp_s, upcase_atom(straße, A), true(A == 'STRAßE')).
case(normalize_space, normalize_space(codes(L), "\n a \t b"), true(L == `a b`)).
case(digits, char_type(C, digit(_)), all(C, ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])).
case(digit_by_weight, (char_type(A, digit(5)), code_type(B, xdigit(11)), \+ char_type(_, digit(10))),
     true(A-B == '5'-0'b)).
case(cases, (char_type(A, upper(é)), char_type('É', upper(B)), code_type(0'a, lower(C))),
     true([A, B, C] == ['É', é, 0'A])).
case(case_maps, (char_type(A, to_lower('A')), char_type(B, to_upper(a))), true(A-B == a-'A')).
case(white, code_type(C, white), all(C, [9, 32])).
case(end_of_file, (char_type(A, end_of_file), code_type(B, end_of_file), \+ code_type(-1, space)),
     true(A-B == end_of_file-(-1))).
case(types_of_a_character, (findall(T, char_type('(', T), L), subset([punct, ascii, paren(')')], L)), true).
case(unknown_type, char_type(a, vowel), error(type_error(char_type, vowel))).
case(wildcards, include(wildcard_match("[a-c]*.{pl,p?o}"), ['a.pl', 'bcd.pro', 'd.pl', 'a.plx'], L),
     true(L == ['a.pl', 'bcd.pro'])).
case(bad_wildcard, wildcard_match("[a", a), error(domain_error(pattern, _))).
case(length_of_characters, (atom_length([a, b], N), atom_length(`abc`, M)), true(N-M == 2-3)).

case(bytes_of_text, (member(E, [utf8, iso_latin_1, utf16be, utf16le]), string_bytes("ñ", B, E)),
     all(B, [[195, 177], [241], [0, 241], [241, 0]])).
case(bytes_round_trip, (member(E, [utf8, utf16be, utf16le]), string_bytes("a€😀", B, E), string_bytes(S, B, E)),
     all(S, ["a€😀", "a€😀", "a€😀"])).
case(bytes_lacking, string_bytes("€", _, iso_latin_1), error(representation_error(_))).
case(bytes_cut_short, string_bytes(_, [226, 130], utf8), error(representation_error(_))).
case(bytes_unknown_encoding, string_bytes("a", _, klingon), error(domain_error(_, _))).
case(lists_of_any_length,
     ( member(N, [255, 256, 257]), member(Last, [0'z, 0'é]), length(L, N), maplist(=(0'a), L), append(L, [Last], Codes),
       \+ ( atom_codes(A, Codes), atom_codes(A, Codes), atom_chars(A, Chars), atom_chars(B, Chars), A == B ) ),
     fail).
case(cyclic_codes, (L = [0'a|L], atom_codes(_, L)), error(type_error(list, _))).
case(negative_code, atom_codes(_, [0'a, -1]), error(representation_error(character_code))).
case(every_place_in_long_mixed_text, (set_random(seed(1)), between(0, 140, Size), length(Codes, Size),
      maplist([Code]>>random_member(Code, [0'a, 0'b, 0xE9, 0x20AC, 0x1F600]), Codes), string_codes(Text, Codes),
      append(Front, Back, Codes), length(Front, Before),
      \+ (string_length(Text, Size), sub_string(Text, Before, _, 0, Rest), string_codes(Rest, Back))), fail).
