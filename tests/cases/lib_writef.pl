% library(writef)

:- use_module(library(writef)).

case(escapes, writef('a\\nb\\l\\t\\\\ \\% \\65 \\q'), output('a\nb\n\t\\ % A \\q')).
case(terms, writef('%w %p %d', ['A b', 'A', 'A'+1]), output('A b \'A\' +(\'A\',1)')).
case(codes, writef('%s%n%f', [[104, 105], 33]), output('hi!')).
case(repeat, writef('%r', [ab, 3]), output(ababab)).
case(columns, writef('[%5l][%5R][%5c][%2L]', [ab, ab, ab, abc]), output('[ab   ][   ab][  ab ][abc ]')).
case(too_few_arguments, swritef(S, '%w-%w', [a]), true(S == "a-%w")).
case(to_string, swritef(S, "a\\n"), true(S == "a\n")).
