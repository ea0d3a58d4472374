% library(readln) and tokenize_atom/2.

typed(Text, Goal) :- open_string(Text, In), setup_call_cleanup(see(In), Goal, seen).

case(words, typed("A_b a1 -3 1a x-y 3.5 2.\nmore", readln(L)),
     true(L == ['A_b', a1, -, 3, 1, a, x, -, y, 3.5, 2, '.'])).
case(last, typed("a b\n", (readln(A, B), readln(C, D))), true([A, B, C, D] == [[a, b], 10, [], end_of_file])).
case(sentence, typed("What IS\n it? more", readln(L, _, `.!?`, `_`, lowercase)), true(L == [what, is, it, ?])).
case(tokens, tokenize_atom('Hi, it\'s 3.5 x_y -4 a1 2.', L),
     true(L == ['Hi', ',', it, '\'', s, 3.5, x, '_', y, -4, a1, 2, '.'])).
