% Tabling: the declarations, the loop that evaluates a new table, and the check of one that may be out of date.

:- module('$tabling', [
    (table)/1, untable/1, undefined/0, call_delays/2, current_table/2, abolish_module_tables/1,
    abolish_private_tables/0, '$evaluate'/4, '$verify'/4, '$tnot'/1, '$aggregation'/4, '$join'/5
]).

:- meta_predicate table(:), untable(:), call_delays(0, ?), current_table(:, -).
:- dynamic modes/4.             % Module, Head, a bit for each aggregated argument, and their modes

%! table(:Predicates)
%  Keeps the answers to each variant of a call, so that they are computed once and left recursion ends. Each predicate
%  is `Name/Arity`, `Name//Arity`, or a head whose arguments are `_` or a mode: `first`, `last`, `min`, `max`, `sum`,
%  lattice(Name/3) or po(Name/2). Such a table keeps one answer for each value of its other arguments. With
%  `Predicates as incremental`, the tables follow changes to incremental dynamic predicates.
table(Qualified) :- table(Qualified, false).

table(Module:Specs, Incremental) :-
    (   var(Specs) -> instantiation_error(Specs)
    ;   Specs == [] -> true
    ;   Specs = Other:Inner, atom(Other) -> table(Other:Inner, Incremental)
    ;   ( Specs = (First, Rest) ; Specs = [First|Rest] )
    ->  table(Module:First, Incremental), table(Module:Rest, Incremental)
    ;   Specs = (Inner as Options) -> options(Options, Module:Inner, Incremental, Now), table(Module:Inner, Now)
    ;   ( Specs = _/_ ; Specs = _//_ ) -> '$table'(Module:Specs, 0, 0, Incremental)
    ;   callable(Specs) -> moded_table(Module, Specs, Incremental)
    ;   type_error(table_declaration, Specs)
    ).

% The options that are accepted and do nothing can change no answer. Subsumptive tables give the same answers as variant
% ones, with no threads every table is private, and every table that is not incremental is opaque.
options(Options, Specs, Before, Incremental) :-
    (   var(Options) -> instantiation_error(Options)
    ;   Options = (First, Rest) -> options(First, Specs, Before, Between), options(Rest, Specs, Between, Incremental)
    ;   Options == incremental -> Incremental = true
    ;   Options == (dynamic) -> indicators(Specs, Indicators), dynamic(Indicators), Incremental = Before
    ;   memberchk(Options, [variant, subsumptive, private, shared, opaque]) -> Incremental = Before
    ;   throw(error(domain_error(table_option, Options), context((table)/1, 'Cornet does not have it')))
    ).

%! untable(:Predicates)
%  Drops the tables of predicates, given as for table/1, and calls their clauses plainly from now on.
untable(Qualified) :- indicators(Qualified, Indicators), untable_each(Indicators).

untable_each(Module:Specs) :-
    (   Specs == [] -> true
    ;   nonvar(Specs), Specs = Other:Inner, atom(Other) -> untable_each(Other:Inner)
    ;   nonvar(Specs), Specs = (First, Rest) -> untable_each(Module:First), untable_each(Module:Rest)
    ;   '$untable'(Module:Specs)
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

moded_table(Module, Head, Incremental) :-
    Head =.. [Name|Arguments],
    functor(Head, Name, Arity),
    aggregated(Arguments, 1, Positions, Modes),
    (   Modes == [] -> Aggregation = 0
    ;   Modes = [Mode], native(Mode, Aggregation) -> true
    ;   native(custom, Aggregation)
    ),
    '$table'(Module:Name/Arity, Positions, Aggregation, Incremental),
    functor(General, Name, Arity),
    retractall(modes(Module, General, _, _)),
    assertz(modes(Module, General, Positions, Modes)).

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

% '$evaluate'(+Table, +Goal, ?Produced, +Method): the first call of a variant. It runs the clauses, and then the
% consumers in its component until none has news. It always fails, back to where the caller takes the answers.
'$evaluate'(Table, Goal, Produced, Method) :-
    ( '$delimiting'(produce(Method, Table, Goal, Produced), 1, _, _) ; serve_consumers(Table) ).

produce(answer, Table, Goal, Answer) :- '$table_clauses'(Table, Goal), '$table_add'(Table, Answer), '$table_stop'.
produce(join, Table, Goal, Answer) :- '$table_clauses'(Table, Goal), add_joined(Table, Goal, Answer).
produce(not_exists, Table, not_exists(Goal), Answer) :- call(Goal), '$table_add'(Table, Answer), '$table_stop'.

serve_consumers(Generator) :-
    '$table_next'(Generator, Table, Consumer),
    ( '$delimiting'('$table_resume'(Table, Consumer), 1, _, _) ; serve_consumers(Generator) ).

add_joined(Table, Goal, Answer) :-
    (   '$table_value'(Table, Answer, Module, Old)
    ->  functor(Answer, _, Last),
        arg(Last, Answer, New),
        modes(Module, Goal, _, Modes),
        join_all(Modes, Module, Old, New, Joined),
        Joined \=@= Old,
        setarg(Last, Answer, Joined),
        '$table_add'(Table, Answer)
    ;   '$table_add'(Table, Answer)
    ).

% '$aggregation'(+Module:Goal, -Keys, -Values, -Modes): the arguments of a goal whose table has modes, taken apart.
'$aggregation'(Module:Goal, Keys, Values, Modes) :-
    modes(Module, Goal, Positions, Modes),
    Modes \== [],
    Goal =.. [_|Arguments],
    apart(Arguments, Positions, Keys, Values).

apart([], _, [], []).
apart([Argument|Arguments], Positions, Keys, Values) :-
    Later is Positions >> 1,
    (   Positions /\ 1 =:= 0
    ->  Keys = [Argument|More], apart(Arguments, Later, More, Values)
    ;   Values = [Argument|More], apart(Arguments, Later, Keys, More)
    ).

join_all(Modes, Module, Old, New, Joined) :-
    (   Modes = [Mode]
    ->  once('$join'(Mode, Module, Old, New, Joined))
    ;   functor(Old, Name, Count),
        functor(Joined, Name, Count),
        once(join_from(Modes, 1, Module, Old, New, Joined))
    ).

join_from([], _, _, _, _, _).
join_from([Mode|Modes], I, Module, Olds, News, Joins) :-
    arg(I, Olds, Old), arg(I, News, New), arg(I, Joins, Joined),
    '$join'(Mode, Module, Old, New, Joined),
    Next is I + 1,
    join_from(Modes, Next, Module, Olds, News, Joins).

'$join'(first, _, Old, _, Old).
'$join'(last, _, _, New, New).
'$join'(min, _, Old, New, Least) :- ( New @< Old -> Least = New ; Least = Old ).
'$join'(max, _, Old, New, Greatest) :- ( New @> Old -> Greatest = New ; Greatest = Old ).
'$join'(sum, _, Old, New, Sum) :- Sum is Old + New.
'$join'(lattice(Join), Module, Old, New, Joined) :- call(Module:Join, Old, New, Joined).
'$join'(po(Precedes), Module, Old, New, Kept) :- ( call(Module:Precedes, Old, New) -> Kept = Old ; Kept = New ).

% '$verify'(+Table, +Inputs, +Goal, +Purpose): Goal's table is suspect, since Inputs, which it read, are not fresh.
% An exception from one of those may be one that the table's own clauses catch, so it counts as a change. It is passed
% up to the first call that wanted answers, and comes again from there if it has to.
'$verify'(Table, Inputs, Goal, Purpose) :-
    catch(update_inputs(Inputs, Table), Ball, true),
    '$table_confirm'(Table),
    (   nonvar(Ball), ( Purpose == ignore ; Ball == time_limit_exceeded ; Ball == inference_limit_exceeded )
    ->  throw(Ball)
    ;   '$table_call'(Goal, Purpose)
    ).

update_inputs([], _).
update_inputs([Input|Inputs], Table) :-
    '$table_update'(Input),
    ( '$table_may_stand'(Table, Input) -> update_inputs(Inputs, Table) ; true ).

% '$tnot'(+Module:Goal): tnot/1 of what is not known to be tabled. Asking may load it.
'$tnot'(Goal) :-
    (   ( predicate_property(Goal, tabled) ; Goal = _:undefined, '$definition'(Goal, '$tabling') ) -> not_exists(Goal)
    ;   permission_error(tnot, non_tabled_procedure, Goal)
    ).

%! undefined
%  Is neither true nor false. It succeeds, and so does its negation, but what rests on either is undefined too.
undefined :- '$delays'(Delays, [undefined|Delays]).

%! call_delays(:Goal, -Condition)
%  Calls Goal. Condition is `true` for an answer that is true, and otherwise the undefined goals that it rests on.
call_delays(Module:Goal, Condition) :-
    '$delays'(Outer, []),
    call(Module:Goal),
    '$delays'(Delays, Outer),
    condition(Delays, Module:Goal, true, Found),
    Condition = Found.

% The newest delay comes first. An integer is a delay on a table that is not complete.
condition([], _, Condition, Condition).
condition([Delay|Delays], Module:Goal, Later, Condition) :-
    (   integer(Delay)
    ->  functor(Goal, Name, Arity),
        Why = 'the truth of its answer depends on this very goal',
        throw(error(permission_error(use, incomplete_table, Name/Arity), context(call_delays/2, Why)))
    ;   Delay = Module:Plain -> true
    ;   Delay = tnot(Module:Inner) -> Plain = tnot(Inner)
    ;   Delay = not_exists(Module:Inner) -> Plain = not_exists(Inner)
    ;   Plain = Delay
    ),
    ( Later == true -> Both = Plain ; Both = (Plain, Later) ),
    condition(Delays, Module:Goal, Both, Condition).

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
