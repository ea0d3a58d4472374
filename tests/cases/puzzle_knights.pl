% rules/knights.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/knights').

% Each solution as a word, with K for a knight and v for a knave.
solved(Text, Words) :-
    findall(Word, ( knights(Text, Kinds), maplist(initial, Kinds, Letters), atom_chars(Word, Letters) ), All),
    msort(All, Words).

initial(_-knight, 'K').
initial(_-knave, v).

case(pair, knights(pair, Kinds), all(Kinds, [['Ann'-knight, 'Bob'-knave]])).
case(trio, solved(trio, W), true(W == [vKv])).
case(council, solved(council, W), true(W == ['KKvKv'])).
case(liar, knights("A says I am a knave", _), fail).
case(says_nothing_of_itself, solved("A says I am a knight", W), true(W == ['K', v])).
case(a_plain_fact, solved("A says B is not a knight. B is a knave.", W), true(W == ['Kv'])).
case(or, solved("A says I am a knave or B is a knight", W), true(W == ['KK'])).
case(and, solved("A says I am a knave and B is a knight", W), true(W == [vv])).
case(and_before_or, solved("A is a knight or B is a knight and C is a knight. A is a knave", W), true(W == [vKK])).
case(if, solved("A says that if I am a knight, then B is a knave", W), true(W == ['Kv'])).
case(hearsay, solved("B says A said A is a knave. C says B is a knave", W), true(W == [vKK, vvK])).
case(both, solved("A says both B and I are knaves", W), true(W == [vK])).
case(neither_of_two, solved("A and B are not knaves", W), true(W == ['KK'])).
case(not_both, solved("A and B are not both knaves", W), true(W == ['KK', 'Kv', vK])).
case(either, solved("Either A is a knave or B is a knave", W), true(W == ['Kv', vK, vv])).
case(alike, solved("A: B and I are the same kind; B: A and I are not alike", W), true(W == [vK])).
case(at_most, solved("A says at most 1 of us is a knave. B says none of us are knaves. C is a knave", W),
     true(W == [vvv])).
case(printed, with_output_to(string(T), print_knights("A is a knight. B says A is a knight. C says I am a knight")),
     true(T == "A is a knight.\nB is a knight.\nC could be either.\nThere are 2 solutions.\n")).
case(nobody_is_speaking, knights("I am a knight", _), error(domain_error(sentence, 'I am a knight'))).
case(no_sentence, knights(" . ", _), error(domain_error(puzzle, _))).
case(not_text, knights(f(x), _), error(type_error(text, f(x)))).
case(unbound, print_knights(_), error(instantiation_error)).
