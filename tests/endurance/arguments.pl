% Every predicate that the engine offers, its private ones included, and arguments to try them with.

:- test_trust.
:- dynamic offered/3.           % Module, Name, Arity

load_everything :-
    '$libraries'(Libraries),
    forall(( member(Library, Libraries), is_module(Library) ), load_files('$library'(Library), [autoload])),
    forall(distinct(Name/Arity, offers(Module, Name, Arity)), assertz(offered(Module, Name, Arity))).

is_module(Library) :- \+ ( member(Folder, ['boot/', 'puzzles/']), sub_atom(Library, 0, _, _, Folder) ).

offers(system, Name, Arity) :-
    '$predicates'(system, _, Indicators),
    member(Name/Arity, Indicators),
    \+ sub_atom(Name, 0, _, _, test_).
offers(Module, Name, Arity) :-
    system:'$exports'(Module, _, Exports),
    member(Export, Exports),
    ( Export = Name//Written -> Arity is Written + 2 ; Export = Name/Arity ).

is_native(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, foreign).

% One term of each type, with the edge cases of each, and what the engine's own structures look like.
sample(X) :-
    member(X, [_, a, '', 'é', [], {}, true, "", "text", 0, 1, 2, -1, 0x110000, 1152921504606846975, 1r3, -0.0, 1.5,
               -9223372036854775808, 100000000000000000000000, 1.0e308, 1.0Inf, 1.5NaN, f(), f(_), f(a, b), a-1, a/1,
               a=1, lists:a, _:_, (a, b), (a :- 1), 1+2, 1..3, [_], [a], [1, 2], [a|b], [a|_], [a-1], [[1, 2]], [f(_)],
               [a=b], user_input, user_output, atom(_), '$VAR'(-1), att(a, b, []), t{a: 1}, '$dict'(_, b, 1, _, 2)]).
sample(X) :- freeze(X, true).
sample(X) :- clpfd:in(X, 1..3).
sample(X) :- clpfd:'#<'(Y, _), get_attr(Y, clpfd, X).
sample(X) :- open_string("a(1). b", X).
sample(X) :- open_string("", X), close(X).
sample(X) :- assertz(sampled, X).
sample(X) :- assertz(sampled, X), erase(X).
sample(X) :- trie_new(X).
sample(X) :- '$barrier'(X).
sample(X) :- reset(( shift(a), true ), a, call_continuation(X)).

% Calls a predicate with random samples. Every solution and every ball is acceptable.
with_samples(Module, Name, Arity) :-
    nb_getval(samples, Samples),
    length(Arguments, Arity),
    maplist(pick(Samples), Arguments),
    Goal =.. [Name|Arguments],
    catch(forall(limit(3, Module:Goal), true), _, true).

make_samples(Seed) :-
    set_random(seed(Seed)),
    findall(X, sample(X), List),
    Samples =.. [samples|List],
    nb_setval(samples, Samples).

% Most outputs are accepted only if they are unbound.
pick(Samples, Sample) :-
    functor(Samples, _, Count),
    Place is random(Count * 4 // 3) + 1,
    ignore(arg(Place, Samples, Sample)).

% shape(+Kind, +Depth, -Term)
shape(deep, Depth, Term) :-
    member(Hole-Context, [X-f(X, a), X-[X], X-[1|X], X-(X+1), X-(X, true), X-(true ; X), X-(user:X), X-(\+ X), X-{X}]),
    nested(Depth, Hole-Context, 1, Term).
shape(cyclic, _, X) :-
    member(X, [f(X, _), [X], [1|X], [a/1|X], [a-1|X], [a=_|X], X+1, X/a, (X, true), user:X, _^X, att(a, 1, X)]).
shape(shared, _, Term) :-
    member(Hole-Context, [X-f(X, X), X-[X|X]]),
    nested(100, Hole-Context, _, Term).

nested(0, _, Term, Term) :- !.
nested(Depth, Pattern, Inner, Term) :-
    copy_term(Pattern, Inner-Outer),
    Less is Depth - 1,
    nested(Less, Pattern, Outer, Term).

make_shapes(Kind, Depth, Count) :-
    findall(Term, shape(Kind, Depth, Term), Terms),
    length(Terms, Count),
    Shapes =.. [shapes|Terms],
    nb_setval(shapes, Shapes).

% Calls a predicate with a shape in each place in turn, and with likely values in the other places.
with_shape(Module, Name, Arity, Number) :-
    nb_getval(shapes, Shapes),
    arg(Number, Shapes, Shape),
    forall(( between(1, Arity, Place), member(First-Rest, [_-_, Shape-Shape, a-a, 1-1, user_output-[], []-[]]) ),
           (   length(Arguments, Arity),
               nth1(Place, Arguments, Shape, Others),
               ( nonvar(First), Others = [First|More] -> maplist(=(Rest), More) ; true ),
               Goal =.. [Name|Arguments],
               catch(ignore(Module:Goal), _, true)
           )).

% A cyclic goal is an endless program, and labeling/2 checks its list before it selects from it.
may_go_on(cyclic, p(system, Name, _)) :- memberchk(Name, [call, '$call', :, ',', ;, '|', ->, *->, '$fd_select']).
