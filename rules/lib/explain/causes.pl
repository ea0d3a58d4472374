% What is said about one goal that failed: where it is written, what it was given, and what it met instead.

:- module('$causes', [scene/6, described/3, located/2, negation/2]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/origins)).
:- use_module('$library'(explain/parse)).
:- use_module('$library'(explain/proof)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/wording)).

%! scene(+Names, +Effort, +Goal, +Kind, +Frame, -Scene)
%  Scene is a copy of all that described/3 needs to know of the moment at which Goal is called.
scene(Names, Effort, Goal, Kind, Frame, Scene-Constraints) :-
    calls(Frame, Effort, Calls),
    own_clause(Frame, Kept),
    ( arg(9, Frame, [step(Last, How, _)|_]), How \== untrue, Last \= (_ = _) -> Before = [after(Last)] ; Before = [] ),
    Steps is min(Effort, 300),
    origins(Goal, Frame, Steps, Origins),
    copy_term(scene(Goal, Kind, Kept, Origins-[calls(Calls)|Before], Names), Scene, Constraints).

%! located(+Scene, -Failure)
%! described(+Scene, +Options, -Failure)
%  Failure is failed(Goal, Place, Details). To find the causes, described/3 calls parts of the program again.
located(scene(Goal, _, Frame, _-Context, Outer)-Constraints, failed(Goal, Place, Details)) :-
    call_site(Goal, Frame, Place, Site),
    ( selectchk(variable_names(Own), Site, Source) -> append(Own, Outer, Names) ; Source = Site, Names = Outer ),
    term_variables(Goal, Variables),
    convlist(constraint_on(Variables), Constraints, Held),
    (   Held == [] -> Rest = Context
    ;   exclude(subsumes_term(after(_)), Context, Others), Rest = [constraints(Held)|Others]
    ),
    append([Source, Rest, [variable_names(Names)]], Details).

constraint_on(Variables, Qualified, Constraint) :-
    strip_module(Qualified, _, Constraint),
    once(( member(Variable, Variables), contains_var(Variable, Constraint) )).

described(Scene, Options, failed(Goal, Place, Details)) :-
    located(Scene, failed(Goal, Place, Known)),
    Scene = scene(_, Kind, Frame, Origins-_, _)-_,
    spare(Options, Budget),
    given(Origins, Budget, Given),
    memberchk(calls(Calls), Known),
    empty_nb_set(Rules),
    (   is_parse(Goal, Kind, Rules), arg(1, Kind, Module),
        spare(Options, 300_000_000, 60, Ample),
        gathered(Found, parse_failure(Module:Goal, Found), Ample, [Causes])
    ->  true
    ;   findall(Goal-Cause, cause(Kind, Goal, Options, Budget, Cause), Direct),
        pairs_keys_values(Direct, Goals, Own),
        maplist(=(Goal), Goals),
        gathered(Miss, limit(1, miss(Kind, call(Goal, Place), Frame, Calls, Miss)), Budget, Misses),
        append(Misses, Own, Causes)
    ),
    convlist(call_wording, [call(Goal, Place)|Calls], Texts),
    ( Texts == [] -> Words = [] ; Words = [wording(Texts)] ),
    ( unbound_too_soon(Goal, Frame, Variable) -> Open = [unbound(Variable)] ; Open = [] ),
    append([Causes, Open, Words, [given(Given)|Known]], Details).

% A negation is asked about a variable to which the rest of its clause would have given a value.
unbound_too_soon(Goal, frame(Head, _, Body, _, _, _, _, _, _), Variable) :-
    ( Goal = (\+ _) ; Goal = (_ \= _) ),
    acyclic_term(Head-Body),
    term_variables(Goal, Variables),
    member(Variable, Variables),
    occurrences_of_var(Variable, Goal, Inside),
    occurrences_of_var(Variable, Head-Body, All),
    All > Inside.

call_wording(call(Goal, _), Text) :- wording(Goal, Text).

% A clause that was meant for the goal's caller may have been passed over for a more general one.
miss(Kind, call(Goal, Place), Frame, Calls, near_miss(call(Call, At), Near, How)) :-
    (   Call-At = Goal-Place, Own = Kind
    ;   Calls = [call(Call, At)|_], frame_clause(Frame, Clause), '$clause_origin'(Clause, Home:_, _, _),
        Own = clauses(Home)
    ),
    near_miss(Own, Call, some, Near, How).

% cause(+Kind, +Goal, +Options, +Budget, -Cause)
cause(library(Module), Goal, Options, Budget, Cause) :-
    (   negation(Goal, Negated)
    ->  copy_term(Negated, Instance),
        (   gathered(Instance-Why, proof(Module:Instance, 1, inf, Why), Budget, [Held-Proof])
        ->  arg(1, Proof, Steps), member(Cause, [holds(Held), because(Steps)])
        ;   within_budget(Module:Instance, Options, true), Cause = holds(Instance)
        )
    ;   Goal =.. [Name, Left, Right], memberchk(Name, [is, =:=, =\=, <, >, =<, >=])
    ->  gathered(A-B, ( ( Name == (is) -> A = Left ; A is Left ), B is Right ), Budget, [A-B]),
        A-B \== Left-Right,
        Values =.. [Name, A, B],
        Cause = values(Values)
    ;   Goal \= (_ = _), Goal \= (_ == _), gives(Module:Goal, Budget, Cause)
    ;   collects(Goal, Inner),
        gathered(Inner, limit(1000, Module:Inner), Budget, Solutions),
        length(Solutions, Count),
        findall(Solution, limit(6, member(Solution, Solutions)), First),
        Cause = solutions(First, Count)
    ).
cause(tabled(Module), Goal, Options, Budget, Cause) :-
    ( cause(clauses(Module), Goal, Options, Budget, Cause) *-> true ; gives(Module:Goal, Budget, Cause) ).
cause(clauses(Module), Goal, _, Budget, nearest(Nearest)) :-
    \+ '$inspect'(Module:Goal, _, _),
    gathered(Found, nearest(Module:Goal, Found), Budget, [Nearest]).

negation(\+ Goal, Goal).
negation(not(Goal), Goal).
negation(tnot(Goal), Goal).
negation(not_exists(Goal), Goal).

% The goal is a function, and its last argument is not the value that it has.
gives(Module:Goal, Budget, gives(Value)) :-
    Goal =.. [Name|Arguments],
    append([First|Inputs], [Wanted], Arguments),
    nonvar(Wanted),
    append([First|Inputs], [Result], Freed),
    Open =.. [Name|Freed],
    gathered(Results, findall(Result, limit(2, Module:Open), Results), Budget, [[Value]]),
    nonvar(Value),
    Value \= Wanted.
