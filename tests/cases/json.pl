% JSON, in both forms.
% Needs: DATA

:- use_module(library(http/json)).

parse(Text, Value) :- atom_json_dict(Text, Value, []).
emit(Value, Options) :- json_write_dict(current_output, Value, Options).
repeated(Count, Char, Text) :- format(string(Text), "~*c", [Count, Char]).
refusal(Text, (Line:Column)-Why) :- catch(parse(Text, _), error(syntax_error(json(Why)), stream(_, Line, Column, _)), true).

% Reading
case(dicts, parse('{"b": [1, -2.5e1, "é\\n\\ud83c\\udfba"], "a": {"": null}, "1": true}', D),
     all(D, [_{'1': true, a: _{'': null}, b: [1, -25.0, "é\n\x1F3BA\"]}])).
case(classic, atom_json_term('{"b": "x", "a": [false], "b": 1}', T, []), all(T, [json([b = x, a = [@(false)], b = 1])])).
case(options, atom_json_dict('{"k": "cat", "in": {"k": 1}, "s": "x", "n": null}', D, [tag(k), default_tag(o), null([]), value_string_as(atom)]),
     all(D, [cat{in: o{k: 1}, n: [], s: x}])).
case(empty_array_as_an_atom, parse('[]', V), all(V, [[]])).
case(first_option_counts, atom_json_dict(null, V, [null(a), null(b)]), all(V, [a])).
case(options_as_a_dict, atom_json_term('"x"', V, _{string: string}), all(V, ["x"])).
case(byte_order_mark, parse('\xFEFF\ [1]', V), all(V, [[1]])).
case(integer_edges, parse('[-0, -9223372036854775808, 18446744073709551616]', V), all(V, [[0, -9223372036854775808, 18446744073709551616]])).
case(exact(Digits), ( N is -(7 * 10 ** Digits + 1), format(atom(T), '[~d,\n~d]', [N, N]), parse(T, V) ), true(V == [N, N])) :-
    member(Digits, [126, 127, 128, 255, 309, 40000]).
case(long_fraction, ( repeated(500, 0'0, Z), format(atom(T), '[1~se-500, 0.~s5e501, 1e-400]', [Z, Z]), parse(T, V) ), all(V, [[1.0, 5.0, 0.0]])).
case(digits_in_a_string, ( repeated(40000, 0'7, S), format(atom(T), '\n "~s"', [S]), parse(T, V) ), true(V == S)).
case(long_white_space, ( repeated(40000, 0'\n, S), format(atom(T), '[~s1,~sx]', [S, S]), refusal(T, Place-_) ), all(Place, [80001:1])).
case(deep, ( repeated(100000, 0'[, A), repeated(100000, 0'], B), string_concat(A, B, T), parse(T, V),
             atom_json_dict(Again, V, [as(string)]), parse(Again, W), string_length(Again, N) ), true(( V == W, N < 210000 ))).
case(one_after_another, ( open_string('1 "a"[2]{}true\nrest', S), length(L, 5), maplist(json_read_dict(S), L), read_string(S, _, R) ),
     all(L-R, [[1, "a", [2], _{}, true]-"\nrest"])).
case(at_the_end, ( open_string(' \n', S), json_read(S, V, [end_of_file(done)]) ), all(V, [done])).
case(runs_on(Text), ( open_string(Text, S), json_read(S, _) ), error(syntax_error(json(_)))) :- member(Text, ['01', truest, '1.5.2', '1-2']).

case(refused(Text), refusal(Text, Found-_), true(Found == Place)) :-
    member(Text-Place, [''-(1:1), '[1,]'-(1:4), '{"a": 1,\r\n }'-(2:2), '[1] x'-(1:5), '[1 2]'-(1:4), '["é" "b"]'-(1:6), '{a: 1}'-(1:2),
                        '[01]'-(1:3), '[1.]'-(1:4), '[.5]'-(1:2), '[+1]'-(1:2), '[NaN]'-(1:2), '[\'a\']'-(1:2), '"a\tb"'-(1:3),
                        '"\\x"'-(1:3), '"\\ud800"'-(1:8), '[1]\0\'-(1:4), '[1,\0\]'-(1:4), '/**/1'-(1:1), '[\f1]'-(1:2),
                        '[1e999]'-(1:2), '[\r\r1,,2]'-(3:3), '\xFEFF\\xFEFF\1'-(1:2), '{"a"\n1}'-(2:1), '["a'-(1:4)]).
case(trailing_comma, refusal('[1, ]', _-Why), all(Why, ['there is nothing after the last comma'])).
case(duplicate_key, parse('{"a": 1,\n "a": 2}', _), throws(error(duplicate_key(a), stream(_, 2, 8, _)))).
case(message, ( catch(parse('[1,\n?]', _), E, true), message_to_string(E, S) ),
     all(S, ["syntax error in JSON: this is no JSON value (line 2, column 1)"])).

% Writing
case(one_line, emit(_{b: [1, 2.0, 1r4, x, "true", true, []], 1: _{}}, []), output('{"1":{}, "b":[1, 2.0, 0.25, "x", "true", true, []]}')).
case(spread, emit(_{a: [1, 2], b: [_{c: "a long text"}, []]}, [width(20), step(1)]),
     output('{\n "a":[1, 2],\n "b":[\n  {\n   "c":"a long text"\n  },\n  []\n ]\n}')).
case(escapes, emit("\"\\\n\x1\</a/é", []), output('"\\"\\\\\\n\\u0001<\\/a/é"')).
case(tags, emit([t{a: 1}, _{}], [tag(is)]), output('[{"is":"t", "a":1}, {}]')).
case(classic_forms, json_write(current_output, json([a = @(null), b-null, c(#(1)), "d" = json([])])), output('{"a":null, "b":"null", "c":"1", "d":{}}')).
case(unknown_terms, emit([f('A', 1 + 2)], [serialize_unknown(true)]), output('["f(A,1+2)"]')).
case(narrow_encoding, ( open('ascii.json', write, Out, [encoding(ascii)]), json_write(Out, 'é\x1F3BA\'), close(Out),
                        read_file_to_string('ascii.json', S, []), delete_file('ascii.json') ), all(S, ["\"\\u00E9\\uD83C\\uDFBA\""])).
case(not_json(N), atom_json_dict(_, Term, []), error(Error)) :-
    Inf is inf,
    nth1(N, [f(x)-type_error(json_term, f(x)), [Inf]-type_error(json_term, Inf), [a|b]-type_error(json_term, _), [a|_]-instantiation_error,
             json([a])-type_error(pair, a), json([f(x) = 1])-type_error(text, f(x)), _-instantiation_error], Term-Error).
case(cyclic, ( L = [L], emit(L, []) ), error(type_error(acyclic_term, _))).
case(nothing_is_half_written, catch(emit([1, f(x)], []), _, true), output('')).
case(is_json_term, include(is_json_term, [json([a = 1]), f(x), _, [@(true)]], L), all(L, [[json([a = 1]), [@(true)]]])).

random_value(Depth, Value) :-
    random_between(Depth, 7, Kind),
    Deeper is Depth + 1,
    random_between(0, 4, Count),
    (   Kind < 2 -> length(Value, Count), maplist(random_value(Deeper), Value)
    ;   Kind < 4 -> findall(K-V, ( between(1, Count, N), atom_concat('k"', N, K), random_value(Deeper, V) ), Ps), dict_pairs(Value, o, Ps)
    ;   Kind < 5 -> Value is random(10 ** 25) - 10 ** 24
    ;   Kind < 6 -> Value is (random_float - 0.5) * 10.0 ** (random(600) - 300)
    ;   Kind < 7 -> findall(C, ( between(1, Count, _), random_member(C, [0, 9, 34, 47, 60, 92, 97, 233, 0x2028, 0x1F3BA]) ), Cs), string_codes(Value, Cs)
    ;   random_member(Value, [true, false, null])
    ).
round_trip(Width) :-
    random_value(0, Value), atom_json_dict(Text, Value, [width(Width)]), atom_json_dict(Text, Back, [default_tag(o)]), Back == Value.
case(round_trip(Width), ( set_random(seed(Width)), forall(between(1, 40, _), round_trip(Width)) ), true) :- member(Width, [0, 1, 30, 72]).
