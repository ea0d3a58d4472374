% Small jobs that between them use every part of the engine. job(Name, Round) succeeds only if its answers are right.
% Each makes its names from Round and tidies up after itself, or else before itself if an earlier run was cut short.

:- use_module(library(clpfd)).
:- dynamic job/2, fact/3, rule/2, edge/2.
:- table path/2, cheapest(_, _, min).

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

cheapest(X, Y, 1) :- edge(X, Y).
cheapest(X, Y, Cost) :- cheapest(X, Z, Before), edge(Z, Y), Cost is Before + 1.

name_of(Kind, Round, Name) :- atomic_list_concat([Kind, Round], '_', Name).

yield_all([]).
yield_all([X|Xs]) :- shift(X), yield_all(Xs).

yielded(Goal, Items) :- reset(Goal, X, Rest), ( Rest == 0 -> Items = [] ; Items = [X|More], yielded(Rest, More) ).

greeting(Name) --> "hello ", Name.

job(facts, Round) :-
    retractall(fact(_, _, _)),
    name_of(fact, Round, Name),
    forall(between(1, 10, I), ( Square is I * I, assertz(fact(I, Name, square(Square))) )),
    fact(7, _, square(49)),
    fact(Root, _, square(81)),
    Root == 9,
    findall(I, retract(fact(I, Name, _)), [1, 2, 3|_]).
job(rules, Round) :-
    retractall(rule(_, _)),
    name_of(rule, Round, Name),
    assertz((rule(X, Y) :- X > 0, !, ( X > 9 -> Y = large ; Y = f(Name, "text", 1.0e100) )), Reference),
    assertz(rule(_, none)),
    rule(1, f(Name, _, _)),
    erase(Reference),
    rule(1, none).
job(text, Round) :-
    name_of(text, Round, Name),
    upcase_atom(Name, Upper),
    atom_string(Upper, String),
    split_string(String, "_", "", ["TEXT", Digits]),
    number_string(Round, Digits),
    once(sub_atom(Name, 4, 1, _, '_')),
    format(atom(Line), "~a~t~20|~q ~2f", [Name, 'a b', 1r4]),
    atom_concat(_, ' \'a b\' 0.25', Line).
job(syntax, Round) :-
    name_of(syntax, Round, Name),
    Term =.. [Name, X, [1.5, "s", -(3)|X], {a :- b}],
    term_to_atom(Term, Text),
    term_to_atom(Copy, Text),
    Copy =@= Term,
    catch(term_to_atom(_, 'f(a b'), error(syntax_error(_), _), true).
job(numbers, Round) :-
    Big is (Round + 2) ^ 80,
    Ratio is Big rdiv (Big + 1),
    number_codes(Ratio, Codes),
    number_codes(Copy, Codes),
    Copy * (Big + 1) =:= Big.
job(terms, Round) :-
    length(Variables, 300),
    copy_term(Round-Variables, _-Copies),
    term_variables(Variables-Copies, All),
    length(All, 600),
    Cycle = f(Cycle, Round),
    duplicate_term(Cycle, Cycle),
    msort([c, Round, b, "a"], [Round, "a", b, c]).
job(solutions, Round) :-
    findall(Key-Values, bagof(Value, member(Key-Value, [b-Round, a-1, b-2]), Values), Groups),
    Groups == [a-[1], b-[Round, 2]],
    aggregate_all(max(X), member(X, [-1, Round]), Round),
    phrase(greeting(`you`), `hello you`).
job(control, Round) :-
    name_of(ball, Round, Name),
    catch(setup_call_cleanup(true, throw(ball(Name, _)), true), ball(Name, _), true),
    once(setup_call_cleanup(true, member(_, [1, 2]), Cleaned = true)),
    Cleaned == true,
    yielded(yield_all([a, Name]), [a, Name]).
job(tables, Round) :-
    abolish_all_tables,
    retractall(edge(_, _)),
    name_of(node, Round, Name),
    forall(member(X-Y, [a-b, b-f(Name), f(Name)-a]), assertz(edge(X, Y))),
    findall(Y, path(a, Y), [_, _, _]),
    cheapest(a, a, 3).
job(globals, Round) :-
    name_of(global, Round, Name),
    nb_setval(kept, value(Name, "text")),
    b_setval(passing, [Name]),
    nb_getval(kept, Value),
    nb_setarg(2, Value, f(Round)),
    nb_getval(kept, value(Name, f(Round))),
    setup_call_cleanup(true, ( nb_setval(Name, Round), nb_getval(Name, Round) ), nb_delete(Name)).
job(coroutines, Round) :-
    freeze(X, Y = Round),
    dif(Y, Z),
    when(ground(Z), Woken = true),
    X = go,
    \+ Z = Round,
    Z = other,
    Woken == true.
job(constraints, Round) :-
    [X, Y, Z] ins 1..100,
    all_distinct([X, Y, Z]),
    X + Y #= Z,
    X * Y #= 12,
    tuples_in([[Z, Value]], [[7, Round], [5, -1]]),
    once(labeling([ff], [X, Y])),
    X-Y-Value == 3-4-Round.
job(streams, Round) :-
    name_of(stream, Round, Name),
    with_output_to(string(Text), ( writeq(f(Name)), write('.') )),
    setup_call_cleanup(open_string(Text, Stream), ( set_stream(Stream, alias(Name)), read(Name, Term) ), close(Stream)),
    Term == f(Name).
job(reloading, Round) :-
    format(string(Text), "loaded(X, v~d) :- X > 0, !.~nloaded(_, no).~nsaid --> [hi].", [Round]),
    setup_call_cleanup(open_string(Text, Stream), load_files(reloaded, [stream(Stream)]), close(Stream)),
    findall(Version, loaded(1, Version), [Found]),
    atom_concat(v, Round, Found),
    phrase(said, [hi]).
job(records, Round) :-
    forall(recorded(key, _, Old), erase(Old)),
    name_of(record, Round, Name),
    recordz(key, f(Name)),
    recorded(key, f(Name)),
    flag(counter, _, Round),
    flag(counter, Round, Round).
job(names, Round) :-
    name_of(module, Round, Module),
    name_of(predicate, Round, Name),
    catch(Name, error(existence_error(procedure, _), _), true),
    Head =.. [Name, X],
    setup_call_cleanup(assertz(Module:( Head :- X = Round )), Module:Head, abolish(Module:Name/1)),
    X == Round,
    Module:last([Round], Round).
job(sources, Round) :-
    name_of(source, Round, Name),
    format(string(Text), "~w(1).", [Name]),
    setup_call_cleanup(open_string(Text, Stream), load_files(Name, [stream(Stream)]), close(Stream)),
    call(Name, 1),
    unload_file(Name).

job(Name) :- clause(job(Name, _), _).

% What the engine holds once nothing is left to collect.
holds(Bytes, Streams) :-
    aggregate_all(count, stream_property(_, mode(_)), Streams),
    garbage_collect_atoms,
    statistics(memory_used, Used),
    test_native_bytes(Native),
    Bytes is Used - Native.

% Runs Goal with its Nth request for memory refused. The loader reports an error and goes on, so a job that loads
% may fail in consequence.
refusing(N, Goal, Outcome) :-
    statistics(errors, Before),
    catch(( test_refuse_memory(N, _), ( Goal -> Result = right ; Result = wrong ), test_refuse_memory(0, Left) ),
          error(Error, _),
          ( Error == resource_error(memory) -> Result = refused ; Result = wrong )),
    statistics(errors, After),
    (   After > Before -> Outcome = reported
    ;   Result == right, Left > 0 -> Outcome = untroubled
    ;   Outcome = Result
    ).
