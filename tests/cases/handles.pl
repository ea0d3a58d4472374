% Streams, clause references, tries and engines are constants that no text spells.

handle(stream, S) :- open_string("", S).
handle(clause, R) :- assertz(held, R).
handle(trie, T) :- trie_new(T).
handle(engine, E) :- engine_create(_, true, E).

:- dynamic held/0, keyed/2.

case(atomic, ( handle(_, H), \+ ( atomic(H), \+ compound(H), \+ number(H), \+ string(H), ground(H) ) ), fail).
case(types, ( handle(_, H), blob(H, Type) ), all(Type, [stream, clause, trie, engine])).
case(atom_is_text, blob(a, Type), true(Type == text)).
case(others_are_none, ( member(X, [_, 1, "s", f(a)]), blob(X, _) ), fail).
case(distinct, ( handle(Kind, A), handle(Kind, B), A == B ), fail).
case(ordered, ( handle(_, H), msort([f(a), H, 1], L), L \== [1, H, f(a)] ), fail).
case(survive_copying, ( handle(_, H), findall(H, true, [C]), nb_setval(h, C), garbage_collect_atoms, nb_getval(h, D), D \== H ),
     fail).
case(indexed, ( findall(H, ( between(1, 5, _), handle(_, H) ), Hs), forall(nth1(N, Hs, H), assertz(keyed(H, N))),
                nth1(13, Hs, Key), keyed(Key, Found) ),
     true(Found == 13)).
case(written,
     ( handle(stream, S), format(atom(Text), "~q", [S]), sub_atom(Text, 0, 9, _, Start) ), true(Start == '<stream>(')).
case(text_is_no_stream, ( handle(stream, S), format(atom(Text), "~w", [S]), is_stream(Text) ), fail).
case(compound_is_no_stream, write('$stream'(1), a), error(_)).
case(compound_is_no_reference, erase('$clause'(1)), error(type_error(db_reference, _))).
case(wrong_kind, ( handle(clause, R), close(R) ), error(_)).
case(closed, ( handle(stream, S), close(S), handle(stream, _), get_char(S, _) ), error(existence_error(stream, _))).
case(not_callable, ( handle(stream, S), assertz(S) ), error(type_error(callable, _))).
case(not_evaluable, ( handle(stream, S), _ is S + 1 ), error(type_error(_, _))).
case(as_keys, ( handle(stream, S), recordz(S, a), flag(S, _, 2), recorded(S, X), flag(S, N, N) ), true(X-N == a-2)).
