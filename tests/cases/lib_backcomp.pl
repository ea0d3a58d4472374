% library(backcomp)

:- use_module(library(backcomp)).

case(concat_atom, concat_atom([a, 1], A), true(A == a1)).
case(concat_atom_splits, concat_atom(L, ',', 'a,b'), true(L == [a, b])).
case(concat, concat(X, b, ab), true(X == a)).
case(checklist, checklist(=(a), [X, Y]), true(X-Y == a-a)).
case(sublist, sublist(integer, [1, a, 2], L), true(L == [1, 2])).
case(flush, (write(a), flush), output(a)).
case(write_ln, write_ln('A'), output('A\n')).
case(displayq, displayq('A'+1), output('+(\'A\',1)')).
case(displayq_stream, (current_output(S), displayq(S, a-b)), output('-(a,b)')).
case(sformat, (sformat(A, "a~n"), sformat(B, "~w", [b])), true(A-B == "a\n"-"b")).
case(string_to_atom, (string_to_atom("a", A), string_to_atom(S, b)), true(A-S == a-"b")).
case(string_to_list, (string_to_list("a", L), string_to_list(S, [98])), true(L-S == [97]-"b")).
case(substring, substring("hello", 2, 3, S), true(S == "ell")).
case(merge, merge([1, 3], [1, 2], L), true(L == [1, 1, 2, 3])).
case(merge_set, merge_set([1, 3], [1, 2], L), true(L == [1, 2, 3])).
case(proper_list, (proper_list([a]), \+ proper_list([a|_])), true).
case(free_variables, free_variables(f(X, Y, X), L), true(L == [X, Y])).
case(hash_term, (hash_term(f(a), A), term_hash(f(a), B)), true(A == B)).
case(feature, feature(bounded, V), true(V == false)).
case(set_feature, (set_feature(double_quotes, atom), feature(double_quotes, V), set_feature(double_quotes, string)),
     true(V == atom)).
case(read_variables, (open_string("f(X).", S), read_variables(S, f(V), B)), true(B == ['X' = V])).
case(read_variables_input, (open_string("Y.", S), current_input(In), set_input(S), read_variables(V, B), set_input(In)),
     true(B == ['Y' = V])).
case(setup_and_call_cleanup, setup_and_call_cleanup(write(a), write(b), write(c)), output(abc)).
case(convert_time, convert_time(1000000000, S), true((sub_string(S, 4, _, _, "Sep"), sub_string(S, _, _, 0, "2001")))).
case(convert_time_parts, convert_time(1000000000.5, Y, M, _, _, _, S, Ms), true([Y, M, S, Ms] == [2001, 9, 40, 500])).
case(terminal, 'C'([a, b], H, T), true(H-T == a-[b])).
case(sumlist, sumlist([1, 2], Sum), true(Sum == 3)).
case(display, display(1 + a), output('+(1,a)')).
case(read_clause, (open_string("a.", In), read_clause(In, Term), close(In)), true(Term == a)).
case(cleanup_with_catcher, setup_and_call_cleanup(true, true, Why, write(Why)), output(exit)).
case(at_initialization, at_initialization(write(a)), output(a)).
case(display_on_a_stream, display(current_output, 1+2), output('+(1,2)')).
case(read_clause_from_input, (open_string("a.", In), see(In), read_clause(X), seen), true(X == a)).
