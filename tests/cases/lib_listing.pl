% library(listing)

:- use_module(library(listing)).

:- dynamic fact/1, nothing/0.
fact(1).
fact("two").

:- meta_predicate twice(0).
twice(Goal) :-
    call(Goal),
    call(Goal).

greeting -->
    [hello].

elsewhere:only(1).

lines(Goal, Lines) :- with_output_to(string(Text), Goal), string_lines(Text, Lines).

long(Atom) :- format(atom(Atom), "~*c", [40, 0'x]).

reads_back(Clause) :-
    with_output_to(string(Text), portray_clause(Clause)), term_string(Read, Text), Read =@= Clause.

case(fact, portray_clause(f(X, _, 'A b', "s", [X|_], a+b)), output('f(A, _, \'A b\', "s", [A|_], a+b).\n')).
case(true_body, portray_clause((a :- true)), output('a.\n')).
case(rule, portray_clause((p(X) :- q(X, Y), \+ r(Y), !)), output('p(A) :-\n    q(A, B),\n    \\+ r(B),\n    !.\n')).
case(branches, lines(portray_clause((a :- b -> c, d ; e *-> f ; g)), L),
     true(L == ["a :-", "    (   b", "    ->  c,", "        d", "    ;   e", "    *-> f", "    ;   g", "    )."])).
case(negation, lines(portray_clause((a :- \+ (b, c))), L),
     true(L == ["a :-", "    \\+ ( b,", "         c", "       )."])).
case(meta_call, lines(portray_clause((a :- forall(b, (c, d)))), L),
     true(L == ["a :-", "    forall(b,", "           ( c,", "             d", "           ))."])).
case(grammar_rule, portray_clause((a --> [x], {b})), output('a -->\n    [x],\n    { b\n    }.\n')).
case(directive, portray_clause((:- a, b)), output(':- a,\n   b.\n')).
case(symbol_before_the_stop, portray_clause(+), output('+ .\n')).
case(wraps_long_goals, (long(X), with_output_to(atom(A), portray_clause((a :- f([X, X], b)))),
                        format(atom(B), "a :-~n    f([ ~w,~n        ~w~n      ],~n      b).~n", [X, X])), true(A == B)).
case(many_variables, (length(Vs, 27), lines(portray_clause(Vs-Vs), [S])), true(sub_string(S, _, _, 0, "Z, A1]."))).
case(binds_nothing, (freeze(X, fail), lines(portray_clause(f(X)), L), var(X)), true(L == ["f(_)."])).
case(reads_back, reads_back((a(X, - 1, -(-), (b :- c)) :- (p, q ; X), ((s -> t) -> u ; v), X = (dynamic))), true).
case(stream, (current_output(S), portray_clause(S, f('$VAR'(1)))), output('f(B).\n')).
case(names, (current_output(S), portray_clause(S, f(X, X, Y, Y), [variable_names(['Id' = X])])),
     output('f(Id, Id, A, A).\n')).
case(indent, (current_output(S), portray_clause(S, (a :- b), [indent(4)])), output('    a :-\n        b.\n')).
case(dynamic, listing(fact/1), output(':- dynamic fact/1.\n\nfact(1).\nfact("two").\n\n')).
case(no_clauses, listing(nothing), output(':- dynamic nothing/0.\n\n\n')).
case(list, lines(listing([nothing/0, fact]), L), true(append([":- dynamic nothing/0."|_], ["fact(1)."|_], L))).
case(source_names, listing(twice/1),
     output(':- meta_predicate twice(0).\n\ntwice(Goal) :-\n    call(Goal),\n    call(Goal).\n\n')).
case(generated_names, lines(listing(twice/1, [variable_names(generated)]), L), true(memberchk("twice(A) :-", L))).
case(nonterminal, lines(listing(greeting//0), [S|_]), true(sub_string(S, 0, _, _, "greeting("))).
case(other_module, listing(elsewhere:only/1), output('only(1).\n\n')).
case(whole_module, lines(listing(elsewhere:_/_), L), true(L == ["only(1).", ""])).
case(unknown, listing(absent/2), error(existence_error(procedure, absent/2))).

:- dynamic pair/2.
pair(Left, Right) :- ( Left = 1, Right = 2 ), true.
echo(Word) --> { write(Word) }, echo(Word).

case(dynamic_source_names, lines(listing(pair/2), L),
     true(L == [":- dynamic pair/2.", "", "pair(Left, Right) :-", "    Left=1,", "    Right=2,", "    true.", ""])).
case(grammar_source_names, listing(echo//1),
     output('echo(Word, A, B) :-\n    write(Word),\n    C=A,\n    echo(Word, C, B).\n\n')).
case(bare_disjunction, portray_clause((a ; b)), output('(   a\n;   b\n).\n')).
case(fact_like_a_rule, (op(1200, xfx, <-), portray_clause(<-(a, b))), output('(a<-b).\n')).

square(X,Y) :-   Y is X*X.  % spaced as no listing would

case(source, (with_output_to(string(Text), listing(square, [source(true)])), split_string(Text, "\n", "", [_|Lines])),
     true(Lines == ["square(X,Y) :-   Y is X*X.", "", ""])).
case(goal_priority, (current_output(Out), portray_clause(Out, (a :- b = c), [priority(500)])),
     output('a :-\n    (b=c).\n')).
case(write_options, (current_output(Out), portray_clause(Out, f('$VAR'(1)), [numbervars(false), indent = 1])),
     output(' f(\'$VAR\'(1)).\n')).
