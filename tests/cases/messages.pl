% The words of errors and other messages.

:- multifile prolog:message//1, prolog:error_message//1, user:message_hook/3.

prolog:message(stock(N)) --> ['~d left'-[N], nl, 'order more'].
prolog:error_message(too_late) --> ['it is too late'].

user:message_hook(taken, Kind, _) :- write(Kind).

says(Goal) :- catch(Goal, Ball, true), message_to_codes(error, Ball, Codes), format("~s", [Codes]).

case(own_message, says(throw(stock(2))), output('2 left\norder more')).
case(own_error, says(throw(error(too_late, _))), output('it is too late')).
case(format, says(throw(format("~a!", [hi]))), output('hi!')).
case(hook, print_message(warning, taken), output(warning)).
case(type_error, says(atom_length(f(x), _)), output('atom_length/2: type error: expected atom, found f(x)')).
case(unknown_procedure, says(says), output('unknown procedure says/0, though there is says/1')).
case(left_out(Goal), says(Goal), output(Text)) :-
    member(Goal-Text, [thread_create(a, b)-'unknown procedure thread_create/2 (Cornet has no threads that share a database)',
                       re_match(a, b)-'unknown procedure re_match/2 (Cornet has no regular expressions)']).
case(large_terms_are_cut, (numlist(1, 1000, L), with_output_to(string(S), says(must_be(atom, L))), string_length(S, N)),
     true(N < 120)).
case(cyclic_term, (X = f(X), with_output_to(string(S), says(throw(X)))), true(sub_string(S, 0, _, _, "f(f("))).
case(determinism, says($(fail)), output('fail should succeed exactly once, but it failed')).
case(lines, print_message_lines(current_output, '> ', ['a~w'-[1], nl, b]), output('> a1\n> b\n')).
case(lines_of_a_message, (phrase(prolog:translate_message(stock(1)), Ls), print_message_lines(current_output, '', Ls)),
     output('1 left\norder more\n')).
case(string, message_to_string(stock(3), S), true(S == "3 left\norder more")).
