% library(strings)

:- use_module(library(strings)).

any_line(_).

case(split, string_lines("a\n\nb\n", L), true(L == ["a", "", "b"])).
case(split_unended, string_lines("a\nb", L), true(L == ["a", "b"])).
case(split_empty, string_lines("", L), true(L == [])).
case(join, string_lines(S, ["a", b, 1]), true(S == "a\nb\n1\n")).
case(join_nothing, string_lines(S, []), true(S == "")).
case(neither, string_lines(_, _), error(instantiation_error)).
case(dedent, dedent_lines("  a\n    b\n\n  c", S, []), true(S == "a\n  b\n\nc")).
case(dedent_blank_lines, dedent_lines("  a\n \n     \n  b\n  ", S, []), true(S == "a\n\n   \nb\n")).
case(dedent_tab_is_no_space, dedent_lines("\ta\n    b", S, []), true(S == "\ta\n    b")).
case(dedent_tab_stops, dedent_lines("\ta\n    b", S, [tab(8)]), true(S == "    a\nb")).
case(dedent_chars, dedent_lines("> a\n> b", S, [chars("> ")]), true(S == "a\nb")).
case(dedent_only_blanks, dedent_lines("  ", S, []), true(S == "")).
case(indent, indent_lines("> ", "a\n\n \nb\n", S), true(S == "> a\n\n \n> b\n")).
case(indent_filter, indent_lines(any_line, "> ", "a\n\nb\n", S), true(S == "> a\n> \n> b\n")).
case(interpolate, interpolate_string("{X} and {x} { X}", S, ['X' = f(1)], []), true(S == "f(1) and {x} { X}")).
case(interpolate_default, interpolate_string("{X,0} {Y,not given}", S, ['X' = 1], []), true(S == "1 not given")).
case(interpolate_missing, interpolate_string("{Z}", _, [], []), error(existence_error(template_var, 'Z'))).
case(interpolate_goal, interpolate_string("a{@write(1)}", S, [], [goals(true)]), true(S == "a1")).
case(interpolate_goal_not_allowed, interpolate_string("{@write(1)}", S, [], []), true(S == "{@write(1)}")).
