% What is written reads back: seeded random terms, under each way of writing and with unusual operators.

:- op(200, xf, !), op(200, yf, ++), op(700, fx, ~), op(700, xfx, ~), op(200, fy, @), op(200, xfy, 'a b').

random_term(Depth, Variables, Term) :-
    (   Depth =:= 0 -> Kinds = [name, name, text, number, variable]
    ;   Kinds = [name, number, unary, unary, unary, binary, binary, binary, other, list, curly]
    ),
    random_member(Kind, Kinds),
    Below is Depth - 1,
    random_term(Kind, random_term(Below, Variables), Variables, Term).

random_term(variable, _, Variables, Term) :- random_member(Term, Variables).
random_term(name, _, _, Term) :- random_name(Term).
random_term(text, _, _, Term) :- random_codes(Codes), ( maybe -> atom_codes(Term, Codes) ; string_codes(Term, Codes) ).
random_term(number, _, _, Term) :-
    random_member(Size, [0, 1, 0.0, inf, random(1 << random(130)), (1 + random(1 << 40)) rdiv (1 + random(1 << 30)),
                         random_float * 10.0 ** (random(630) - 322)]),
    ( maybe -> Term is Size ; Term is -Size ).
random_term(unary, Inner, _, Term) :- random_compound(1, Inner, Term).
random_term(binary, Inner, _, Term) :- random_compound(2, Inner, Term).
random_term(other, Inner, _, Term) :- random_member(Arity, [0, 3]), random_compound(Arity, Inner, Term).
random_term(list, Inner, _, [Head|Tail]) :- call(Inner, Head), ( maybe -> Tail = [] ; call(Inner, Tail) ).
random_term(curly, Inner, _, {Term}) :- call(Inner, Term).

random_compound(Arity, Inner, Term) :-
    random_name(Name),
    length(Arguments, Arity),
    maplist(Inner, Arguments),
    compound_name_arguments(Term, Name, Arguments).

random_name(Name) :-
    random_member(Name, [a, 'A', '', [], {}, '.', ',', '|', ;, !, ++, ~, @, 'a b', -, -, +, *, **, ^, \, \+, =, :-, :,
                         (dynamic), mod, is, e, r, '/*', '%', é]).

random_codes(Codes) :-
    Length is random(4),
    length(Codes, Length),
    maplist(random_code, Codes).

random_code(Code) :-
    (   maybe -> Code is random(256)
    ;   random_member(Code, [0'\\, 0'', 0'", 0'., 0'a, 0'0, 0x300, 0x2028, 0x2200, 0xFEFF, 0xFFFF, 0x1F600, 0x10FFFF])
    ).

misread(Writer, Text) :-
    set_random(seed(1)),
    between(1, 1000, _),
    once(random_term(3, [_, _], Term)),
    with_output_to(string(Text), call(Writer, Term)),
    \+ catch(( term_string(Copy, Text), Copy =@= Term ), error(syntax_error(_), _), fail).

with_options(Options, Term) :- write_term(Term, [quoted(true)|Options]).

case(writeq, misread(writeq, _), fail).
case(canonical, misread(write_canonical, _), fail).
case(ignore_ops, misread(with_options([ignore_ops(true)]), _), fail).
case(spaced, misread(with_options([spacing(next_argument)]), _), fail).
case(unquoted_is_noticed, once(misread(write, _)), true).
