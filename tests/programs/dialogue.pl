% A program that answers sentences, in an older style.
:- initialization(main, main).
:- at_halt(writeln('Goodbye.')).
:- dynamic is_a/2.

sentence(tell(X, Y)) --> [X, is], article, [Y], ['.'].
sentence(ask(X, Y)) --> [is, X], article, [Y], [?].
article --> [a] | [an] | [].

kind_of(X, Y) :- ( is_a(X, Y) | is_a(X, Z), kind_of(Z, Y) ).

respond(tell(X, Y), noted) :- assert(is_a(X, Y)).
respond(ask(X, Y), Answer) :- ( kind_of(X, Y) -> Answer = yes | Answer = 'I do not know' ).

converse :-
    readln(Words),
    Words \== [],
    ( phrase(sentence(Meaning), Words) -> respond(Meaning, Answer) ; Answer = pardon ),
    atomic_list_concat(Words, ' ', Said),
    format("~w~20|~w~t~36|.~n", [Said, Answer]),
    converse.
converse.

main :-
    open_string("rex is a dog.\ndog is an animal.\nis rex an animal?\nis rex a tyrannosaurus rex?\nis dog rex?\n", In),
    see(In), converse, seen,
    listing(is_a/2),
    findall(X-Kinds, setof(Y, kind_of(X, Y), Kinds), Table),
    print_term(Table, [right_margin(24)]), nl.
