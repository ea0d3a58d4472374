% Tabling: the declarations, and the loop that evaluates a new table.

:- module('$tabling', [
    (table)/1, tnot/1, current_table/2, abolish_module_tables/1, abolish_private_tables/0, '$evaluate'/4
]).

:- meta_predicate table(:), tnot(0), current_table(:, -).
:- dynamic modes/3.             % Module, Head, the modes of its aggregated arguments

%! table(:Predicates)
%  Keeps the answers to each variant of a call, so that they are computed once and left recursion ends. Each predicate
%  is `Name/Arity`, `Name//Arity`, or a head whose arguments are `_` or a mode: `first`, `last`, `min`, `max`, `sum`,
%  lattice(Name/3) or po(Name/2). Such a table keeps one answer for each value of its other arguments.
table(Module:Specs) :-
    (   var(Specs) -> instantiation_error(Specs)
    ;   Specs == [] -> true
    ;   ( Specs = (First, Rest) ; Specs = [First|Rest] ) -> table(Module:First), table(Module:Rest)
    ;   Specs = (Inner as Options) -> options(Options, Module:Inner), table(Module:Inner)
    ;   ( Specs = _/_ ; Specs = _//_ ) -> '$table'(Module:Specs, 0, 0)
    ;   callable(Specs) -> moded_table(Module, Specs)
    ;   type_error(table_declaration, Specs)
    ).

% The options that are accepted and do nothing can change no answer. Subsumptive tables give the same answers as variant
% ones, with no threads every table is private, and with no incremental tables every table is opaque.
options(Options, Specs) :-
    (   var(Options) -> instantiation_error(Options)
    ;   Options = (First, Rest) -> options(First, Specs), options(Rest, Specs)
    ;   Options == (dynamic) -> indicators(Specs, Indicators), dynamic(Indicators)
    ;   memberchk(Options, [variant, subsumptive, private, shared, opaque]) -> true
    ;   throw(error(domain_error(table_option, Options), context((table)/1, 'Cornet does not have it')))
    ).

% The same declarations, with Name/Arity for each head that gives modes.
indicators(Specs, Indicators) :-
    (   ( \+ compound(Specs) ; Specs = _/_ ; Specs = _//_ ) -> Indicators = Specs
    ;   Specs = Module:Inner -> Indicators = Module:Plain, indicators(Inner, Plain)
    ;   Specs = (Inner as _) -> indicators(Inner, Indicators)
    ;   ( Specs = (First, Rest) ; Specs = [First|Rest] )
    ->  Indicators = (One, Others), indicators(First, One), indicators(Rest, Others)
    ;   functor(Specs, Name, Arity), Indicators = Name/Arity
    ).

moded_table(Module, Head) :-
    Head =.. [Name|Arguments],
    functor(Head, Name, Arity),
    aggregated(Arguments, 1, Positions, Modes),
    (   Modes == [] -> Aggregation = 0
    ;   Modes = [Mode], native(Mode, Aggregation) -> true
    ;   native(custom, Aggregation)
    ),
    '$table'(Module:Name/Arity, Positions, Aggregation),
    functor(General, Name, Arity),
    retractall(modes(Module, General, _)),
    assertz(modes(Module, General, Modes)).

aggregated([], _, 0, []).
aggregated([Argument|Arguments], Bit, Positions, Modes) :-
    Next is Bit * 2,
    aggregated(Arguments, Next, Others, More),
    (   ( var(Argument) ; Argument == index ; Argument == (+) ) -> Positions = Others, Modes = More
    ;   mode(Argument, Mode) -> Positions is Others + Bit, Modes = [Mode|More]
    ;   domain_error(table_mode, Argument)
    ).

mode(-, first).
mode(Mode, Mode) :- memberchk(Mode, [first, last, min, max, sum]).
mode(lattice(Predicate), lattice(Closure)) :- closure(Predicate, 3, Closure).
mode(po(Predicate), po(Closure)) :- closure(Predicate, 2, Closure).

closure(Predicate, Arity, Closure) :-
    nonvar(Predicate),
    (   Predicate = Module:Inner -> Closure = Module:Name, closure(Inner, Arity, Name)
    ;   Predicate = Closure/Arity -> true
    ;   atom(Predicate) -> Closure = Predicate
    ;   functor(Predicate, Closure, Arity)
    ).

% The numbers of the C++ enumeration Aggregation.
native(first, 1).
native(last, 2).
native(min, 3).
native(max, 4).
native(sum, 5).
native(custom, 6).

% '$evaluate'(+Table, +Goal, ?Produced, +Custom): the first call of a variant. It runs the clauses, and then the
% consumers in its component until none has news. It always fails, back to where the caller takes the answers.
'$evaluate'(Table, Goal, Produced, Custom) :-
    ( '$table_delimit'(produce(Custom, Table, Goal, Produced)) ; serve_consumers(Table) ).

produce(false, Table, Goal, Answer) :- '$table_clauses'(Table, Goal), '$table_add'(Table, Answer).
produce(true, Table, Goal, Answer) :- '$table_clauses'(Table, Goal), add_joined(Table, Goal, Answer).

serve_consumers(Generator) :-
    '$table_next'(Generator, Table, Consumer),
    ( '$table_delimit'('$table_resume'(Table, Consumer)) ; serve_consumers(Generator) ).

'$table_delimit'(Goal) :- '$delimiting'(call(Goal), 1, _, _).

add_joined(Table, Goal, Answer) :-
    (   '$table_value'(Table, Answer, Module, Old)
    ->  functor(Answer, _, Last),
        arg(Last, Answer, New),
        modes(Module, Goal, Modes),
        join_all(Modes, Module, Old, New, Joined),
        Joined \=@= Old,
        setarg(Last, Answer, Joined),
        '$table_add'(Table, Answer)
    ;   '$table_add'(Table, Answer)
    ).

join_all(Modes, Module, Old, New, Joined) :-
    (   Modes = [Mode]
    ->  once(join(Mode, Module, Old, New, Joined))
    ;   functor(Old, Name, Count),
        functor(Joined, Name, Count),
        once(join_from(Modes, 1, Module, Old, New, Joined))
    ).

join_from([], _, _, _, _, _).
join_from([Mode|Modes], I, Module, Olds, News, Joins) :-
    arg(I, Olds, Old), arg(I, News, New), arg(I, Joins, Joined),
    join(Mode, Module, Old, New, Joined),
    Next is I + 1,
    join_from(Modes, Next, Module, Olds, News, Joins).

join(first, _, Old, _, Old).
join(last, _, _, New, New).
join(min, _, Old, New, Least) :- ( New @< Old -> Least = New ; Least = Old ).
join(max, _, Old, New, Greatest) :- ( New @> Old -> Greatest = New ; Greatest = Old ).
join(sum, _, Old, New, Sum) :- Sum is Old + New.
join(lattice(Join), Module, Old, New, Joined) :- call(Module:Join, Old, New, Joined).
join(po(Precedes), Module, Old, New, Kept) :- ( call(Module:Precedes, Old, New) -> Kept = Old ; Kept = New ).

%! tnot(:Goal)
%  The tabled Goal has no answer. It is an error if Goal depends on this very negation.
tnot(Goal) :-
    (   predicate_property(Goal, tabled) -> \+ Goal
    ;   permission_error(tnot, non_tabled_procedure, Goal)
    ).

%! current_table(:Goal, -Table)
%  There is a table for a variant of Goal. An unbound Goal takes each call that has one.
current_table(Qualified, Table) :-
    strip_module(Qualified, Context, Plain),
    ( nonvar(Plain), Plain = Module:Goal -> true ; Module:Goal = Context:Plain ),
    (   nonvar(Module), nonvar(Goal)
    ->  '$table_for'(Module:Goal, Table)
    ;   '$tables'(Tables),
        '$member'((Module:Call)-Table, Tables),
        ( var(Goal) -> Goal = Call ; Goal =@= Call )
    ).

%! abolish_module_tables(+Module)
%! abolish_private_tables
%  Drops the tables of Module's predicates, or all tables.
abolish_module_tables(Module) :-
    must_be(atom, Module),
    findall(Name/Arity, ( current_table(Module:Goal, _), functor(Goal, Name, Arity) ), Found),
    sort(Found, Predicates),
    forall('$member'(Name/Arity, Predicates), ( functor(Head, Name, Arity), abolish_table_subgoals(Module:Head) )).

abolish_private_tables :- abolish_all_tables.
