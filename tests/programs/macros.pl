% Term and goal expansion, conditional compilation, and functions of the program's own.
:- initialization(main, main).
:- use_module(library(arithmetic)).
:- discontiguous term_expansion/2.

term_expansion(enum(Name, Values), Facts) :- findall(F, (nth0(I, Values, V), F =.. [Name, V, I]), Facts).
term_expansion(memo(Head :- Body), [(:- dynamic(Name/Arity)), (Head :- Body, asserta((Head :- !)))]) :-
    functor(Head, Name, Arity).
term_expansion(where, where(Base, Line)) :- source_location(File, Line), file_base_name(File, Base).

goal_expansion(inc(X, Y), Y is X + 1).
goal_expansion(unless(C, G), (C -> true ; G)).

enum(colour, [red, green, blue]).
where.
memo((fib(N, F) :- N < 2 -> F = N ; A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB)).

:- if(current_prolog_flag(bounded, false)).
size(big).
:- elif(true).
size(small).
:- endif.

:- arithmetic_function(twice/1).
twice(X, Y) :- Y is 2 * X.

next(X, Z) :- inc(X, Y), unless(Y > 5, writeln(low)), findall(W, inc(Y, W), Z).

main :-
    listing(colour/2), where(F, L), writeln(F:L), fib(90, Fib), writeln(Fib), size(S), writeln(S),
    next(1, Z), writeln(Z), clause(next(_, _), Expanded), portray_clause(Expanded),
    X is 1 + twice(twice(5)), writeln(X), ( twice(2) > 3 -> writeln(yes) ; writeln(no) ),
    expand_term((greeting, [x] --> [hello], !, {true}), Out), once(sub_term((Head :- _), Out)),
    functor(Head, Name, Arity), writeln(Name/Arity),
    comma_list(Body, [a, b, c]), writeq(Body), nl.
