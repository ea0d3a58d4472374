% Writing terms in the default dialect.

:- op(200, fy, neg).
:- op(200, yf, squared).
:- op(200, yfx, then).
:- op(700, fx, 'odd one').

portray(secret(_)) :- write('<hidden>').

shout(Atom, _) :- atom(Atom), upcase_atom(Atom, Loud), write(Loud).

% Random terms that mix every kind of operator with awkward atoms and numbers.
random_term(Depth, Variables, Term) :-
    random_between(0, 5, Kind),
    (   ( Depth =:= 0 ; Kind =:= 0 )
    ->  append(Variables, [0, 1, -1, 2.5, -0.0, 1.0e100, 1r3, "", "a\"b", a, 'B', '', 'it''s', é, '\n', [], {}, '.',
                           '/*', ',', '|', ;, !, -, +, *, \+, :-, =, mod, dynamic, neg, squared, then], Leaves),
        random_member(Term, Leaves)
    ;   random_member(Name/Arity, [f/1, f/2, '[|]'/2, '.'/2, {}/1, []/1, (-)/1, (+)/1, (\+)/1, (:-)/1, (dynamic)/1,
                                   (neg)/1, (squared)/1, ('odd one')/1, (-)/2, (*)/2, (^)/2, (**)/2, (=)/2, (',')/2,
                                   ('|')/2, (;)/2, (:-)/2, (mod)/2, (then)/2, (:)/2, (-)/3]),
        length(Arguments, Arity),
        Below is Depth - 1,
        maplist(random_term(Below, Variables), Arguments),
        Term =.. [Name|Arguments]
    ).

% A term that does not read back as it was written.
misread(Writer, Text) :-
    set_random(seed(2024)),
    between(1, 5000, _),
    random_term(4, [_, _], Term),
    with_output_to(string(Text), call(Writer, Term)),
    \+ ( term_string(Again, Text, [syntax_errors(quiet)]), Again =@= Term ).

spaced(Term) :- write_term(Term, [quoted(true), spacing(next_argument), fullstop(true)]).

case(writeq_reads_back, misread(writeq, _), fail).
case(canonical_reads_back, misread(write_canonical, _), fail).
case(spaced_reads_back, misread(spaced, _), fail).
case(minus, writeq([-(1), -(-1), -(-(1)), -a, -(-), 1 - -1]), output('[- 1,- -1,- - 1,-a,- (-),1- -1]')).
case(word_operators, writeq([a mod b, a mod (b+c), f(x) mod 2]), output('[a mod b,a mod (b+c),f(x)mod 2]')).
case(prefix_before_postfix, writeq([neg(squared(a)), squared(neg(a))]), output('[neg a squared,(neg a)squared]')).
case(control_characters, writeq('\e\0\\t\x7F\'), output('\'\\x1B\\\\x0\\\\t\\x7F\\\'')).
case(unquoted, write(['a b', "c", 'D'+'']), output('[a b,c,D+]')).
case(floats, writeq([1.0, 0.1, 1.0e100, -0.0]), output('[1.0,0.1,1.0e+100,-0.0]')).
case(variables_differ, (term_to_atom(f(_, _), A), term_to_atom(f(X, Y), A)), true(X \== Y)).
case(numbered_variables, print(['$VAR'(27), '$VAR'('Foo'), '$VAR'(foo)]), output('[B1,Foo,\'$VAR\'(foo)]')).
case(canonical, write_canonical([X+_, {X}, '$VAR'(1)]), output('[+(A,_),{}(A),\'$VAR\'(1)]')).
case(max_depth_of_list, write_term([a, b, c, d], [max_depth(3)]), output('[a,b|...]')).
case(max_depth_of_term, write_term(f(g(h(i)), [1, 2]), [max_depth(3)]), output('f(g(h(...)),[1|...])')).
case(max_depth_of_cycle, (X = f(X), write_term(X, [max_depth(2)])), output('f(f(...))')).
case(cycle_reads_back, (X = [a|X], term_string(X, S), term_string(Y, S, [cycles(true)])), true(X == Y)).
case(full_stop, (write_term(a, [fullstop(true), nl(true)]), write_term(+, [fullstop(true)])), output('a.\n+ . ')).
case(dot_lists, write_term([a], [dotlists(true), quoted(true)]), output('\'.\'(a,[])')).
case(priority, (write_term((a, b), [priority(999)]), write_term(-, [priority(0)])), output('(a,b)(-)')).
case(first_name_wins, write_term(X, [variable_names(['A'=X, 'B'=X, 'C'=1])]), output('A')).
case(bad_option_value, write_term(a, [quoted(maybe)]), error(type_error(bool, maybe))).
case(unknown_option, write_term(a, [colour(red)]), output(a)).
case(portray, print(f([secret(1), 'A'|secret(2)])), output('f([<hidden>,\'A\'|<hidden>])')).
case(portray_in_format, format("~p~t~10|~w", [secret(1), secret(2)]), output('<hidden>  secret(2)')).
case(portray_goal, write_term(f(a, 1), [portray_goal(shout)]), output('f(A,1)')).
case(write_length, (write_length('é b', N, [quoted(true)]), \+ write_length(abc, _, [max_length(2)])), true(N == 5)).
case(not_a_script_line, setup_call_cleanup(op(200, xf, !), writeq(!(#)), op(0, xf, !)), output("# !")).

% Options
case(option_brace_terms, write_term({a + b}, [ignore_ops(true), brace_terms(true)]), output('{+(a,b)}')).
case(option_attributes_dots,
     (put_attr(X, tag, 1), write_term(X, [attributes(dots), variable_names(['X'=X])])), output('X{...}')).
case(option_no_escapes, write_term('a\nb''c', [quoted(true), character_escapes(false)]), output('\'a\nb\'\'c\'')).
case(option_quote_non_ascii, write_term('λ', [quoted(true), quote_non_ascii(true)]), output('\'\\x3BB\\\'')).
case(option_partial, (write(a), write_term(b, [partial(true)]), write_term(+, [partial(true)])), output('a b+')).
case(option_back_quotes, write_term("a", [quoted(true), back_quotes(string)]), output('`a`')).
case(option_bad_value, write_term(a, [attributes(some)]), error(domain_error(_, _))).
case(sixteen_whole_digits, (X is 4503599627370495 / 2, write(X)), output('2251799813685247.5')).
