% Grammar rules.

unread(Back), Back --> [].
tag --> [t].
mark, tag --> [].
text, "ab" --> [x].
either, ( [a] ; [b] ) --> [].
open_back(Tail), [a|Tail] --> [].
open_list(Head, Tail) --> [Head|Tail], [z].

case(variable_pushback, phrase(unread([a, b]), [c], Rest), all(Rest, [[a, b, c]])).
case(nonterminal_pushback, phrase(mark, [z], Rest), all(Rest, [[t, z]])).
case(string_pushback, phrase(text, [x, y], Rest), all(Rest, [[0'a, 0'b, y]])).
case(body_as_pushback, phrase(either, [], Rest), all(Rest, [[a], [b]])).
case(open_pushback, phrase(open_back([b]), [c], Rest), all(Rest, [[a, b, c]])).
case(open_terminals, phrase(open_list(Head, Tail), [a, b, c, z]), all(Head-Tail, [a-[b, c]])).
case(open_terminals_in_phrase, phrase([a|Tail], [a, b]), all(Tail, [[b]])).
case(improper_terminals, dcg_translate_rule((a --> [x|y]), _), error(type_error(list_or_partial_list, [x|y]))).
case(number_as_pushback, dcg_translate_rule((a, 1 --> b), _), error(type_error(callable, 1))).
case(unbound_head, dcg_translate_rule((_, [a] --> b), _), error(instantiation_error)).
case(bad_head(Head), dcg_translate_rule((Head --> b), _), error(permission_error(define, dcg_nonterminal, _))) :-
    member(Head, [[a], !, {a}, (a ; b), (a -> b), \+ a, m:(a, [x])]).
