% A compiler for a small language: tokens, a tree, constant folding, stack code, a peephole pass, and a machine.
% peers: swipl
% checksum: 198340

:- use_module(library(assoc)).
:- use_module(library(dcg/basics)).

main :-
    aggregate_all(sum(Result), ( between(1, 150, N), source(N, Text), compile(Text, Code), run(Code, Result) ), Sum),
    writeln(Sum).

source(N, Text) :-
    numlist(1, 25, Steps),
    maplist({N}/[I, Line]>>format(string(Line), "x~d = (total + ~d * (2 + 3)) % (100 - 3); total = total + x~d * 1;",
                                  [I, N, I]), Steps, Lines),
    atomic_list_concat(Lines, '\n', Middle),
    format(codes(Text), "total = 0; n = 2;
        while (n < 30) { d = 2; prime = 1;
            while (d * d < n + 1) { if (n % d == 0) { prime = 0; } else { d = d + 0; } d = d + 1; }
            if (prime == 1) { total = total + n; } else { total = total + 0 * n; }
            n = n + 1; } ~w", [Middle]).

compile(Text, Code) :-
    phrase(tokens(Tokens), Text),
    phrase(statements(Tree), Tokens),
    simplify(Tree, Simple),
    phrase(generate(Simple), Raw),
    peephole(Raw, Tidy),
    assemble(Tidy, 1, Instructions),
    Code =.. [code|Instructions].

tokens(Tokens) --> blanks, ( token(Token) -> { Tokens = [Token|Rest] }, tokens(Rest) ; { Tokens = [] } ).

token(number(N)) --> digit(D), !, digits(Ds), { number_codes(N, [D|Ds]) }.
token(Token) -->
    [C], { code_type(C, alpha) }, !, name_rest(Cs),
    { atom_codes(Name, [C|Cs]), ( memberchk(Name, [while, if, else]) -> Token = Name ; Token = name(Name) ) }.
token(==) --> "==", !.
token(Symbol) --> [C], { char_code(Symbol, C) }.

name_rest([C|Cs]) --> [C], { code_type(C, csym) }, !, name_rest(Cs).
name_rest([]) --> [].

statements([S|Ss]) --> statement(S), !, statements(Ss).
statements([]) --> [].

statement(set(Name, E)) --> [name(Name), =], expression(1, E), [;].
statement(while(E, Body)) --> [while], primary(E), block(Body).
statement(if(E, Then, Else)) --> [if], primary(E), block(Then), [else], block(Else).

block(Body) --> ['{'], statements(Body), ['}'].

expression(4, E) --> !, primary(E).
expression(Level, E) --> { Next is Level + 1 }, expression(Next, Left), operations(Level, Left, E).

operations(Level, Left, E) -->
    [Op], { level(Op, Level) }, !, { Next is Level + 1 }, expression(Next, Right),
    operations(Level, op(Op, Left, Right), E).
operations(_, E, E) --> [].

level(<, 1). level(==, 1). level(+, 2). level(-, 2). level(*, 3). level('%', 3).

primary(number(N)) --> [number(N)].
primary(name(Name)) --> [name(Name)].
primary(E) --> ['('], expression(1, E), [')'].

simplify(Term, Simple) :-
    (   compound(Term)
    ->  Term =.. [F|As], maplist(simplify, As, Bs), Next =.. [F|Bs],
        ( identity(Next, Simple) -> true ; Simple = Next )
    ;   Simple = Term
    ).

identity(op(Op, number(A), number(B)), number(C)) :- compute(Op, A, B, C).
identity(op(+, E, number(0)), E).
identity(op(*, E, number(1)), E).
identity(op(*, number(0), _), number(0)).

generate([]) --> [].
generate([S|Ss]) --> generate(S), generate(Ss).
generate(set(Name, E)) --> generate(E), [store(Name)].
generate(while(E, Body)) --> [label(Top)], generate(E), [unless(End)], generate(Body), [jump(Top), label(End)].
generate(if(E, Then, Else)) -->
    generate(E), [unless(Other)], generate(Then), [jump(End), label(Other)], generate(Else), [label(End)].
generate(op(Op, A, B)) --> generate(A), generate(B), [apply(Op)].
generate(number(N)) --> [push(N)].
generate(name(Name)) --> [load(Name)].

peephole([], []).
peephole([load(X), store(X)|Is], Os) :- !, peephole(Is, Os).
peephole([push(N), apply(Op)|Is], [apply(Op, N)|Os]) :- !, peephole(Is, Os).
peephole([I|Is], [I|Os]) :- peephole(Is, Os).

assemble([], _, [stop]).
assemble([label(At)|Is], At, Os) :- !, assemble(Is, At, Os).
assemble([I|Is], At, [I|Os]) :- Next is At + 1, assemble(Is, Next, Os).

run(Code, Total) :- empty_assoc(Empty), fetch(1, Code, [], Empty, Memory), get_assoc(total, Memory, Total).

fetch(At, Code, Stack, M0, M) :- arg(At, Code, I), Next is At + 1, step(I, Next, Code, Stack, M0, M).

step(stop, _, _, _, M, M).
step(push(N), At, Code, S, M0, M) :- fetch(At, Code, [N|S], M0, M).
step(load(X), At, Code, S, M0, M) :- get_assoc(X, M0, V), fetch(At, Code, [V|S], M0, M).
step(store(X), At, Code, [V|S], M0, M) :- put_assoc(X, M0, V, M1), fetch(At, Code, S, M1, M).
step(apply(Op), At, Code, [B, A|S], M0, M) :- compute(Op, A, B, C), fetch(At, Code, [C|S], M0, M).
step(apply(Op, B), At, Code, [A|S], M0, M) :- compute(Op, A, B, C), fetch(At, Code, [C|S], M0, M).
step(jump(To), _, Code, S, M0, M) :- fetch(To, Code, S, M0, M).
step(unless(To), At, Code, [V|S], M0, M) :- ( V =:= 0 -> Next = To ; Next = At ), fetch(Next, Code, S, M0, M).

compute(+, A, B, C) :- C is A + B.
compute(-, A, B, C) :- C is A - B.
compute(*, A, B, C) :- C is A * B.
compute('%', A, B, C) :- C is A mod B.
compute(<, A, B, C) :- ( A < B -> C = 1 ; C = 0 ).
compute(==, A, B, C) :- ( A =:= B -> C = 1 ; C = 0 ).
