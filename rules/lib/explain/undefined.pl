% The calls in the user's program: those to predicates that nothing defines, and those to one name.

:- module('$undefined_calls', [undefined_call/3, call_to/4]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).

%! undefined_call(+Directives, -Error, -Place)
%  Each such call in the clauses, or in a list of directive(Goal, Module, File:Line), as the Error that it would raise
%  and its place(File, Line, Column). A predicate that the program asserts counts as defined.
undefined_call(Directives, error(existence_error(procedure, Indicator), _), Place) :-
    findall(Changed, ( user_goal(Directives, Goal, _, _), asserts(Goal, Changed) ), All),
    sort(All, Asserted),
    user_goal(Directives, Goal, Module, Origin),
    functor(Goal, Name, Arity),
    \+ predicate_property(Module:Goal, defined),
    \+ memberchk(Name/Arity, Asserted),
    ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
    place_of(Origin, Place).

%! call_to(+Name, +Arity, ?Module, -Place)
%  Each call of this name in the clauses, and the module that it is looked up in.
call_to(Name, Arity, Module, Place) :-
    user_goal([], Goal, Module, Origin),
    functor(Goal, Name, Arity),
    place_of(Origin, Place).

place_of(Origin, place(File, Line, Column)) :-
    ( Origin = in(Written, Frame) -> call_site(Written, Frame, File:Line, Details) ; Origin = File:Line, Details = [] ),
    ( memberchk(source(_, Column), Details) -> true ; Column = 0 ).

user_goal(Directives, Goal, Module, Place) :-
    member(directive(Directive, Home, Place), Directives),
    goal_in(Directive, Home, Goal, Module, _).
user_goal(_, Goal, Module, in(Written, frame(Head, Clause, Body, none, [], 0, needed, 0, []))) :-
    own_predicate(Home, Head),
    '$may_have_rules'(Home:Head),
    '$inspect'(Home:Head, Body, Clause),
    Body \== true,
    clause_place(Clause, _:_),
    goal_in(Body, Home, Goal, Module, Written).

% Written is the goal as it stands in the text, which for a closure lacks some arguments.
goal_in(Body, Home, Goal, Module, Written) :- goal_in(Body, 0, Home, Goal, Module, Written).

goal_in(Term, Extra, Home, Goal, Module, Written) :-
    callable(Term),
    (   Term = Other:Inner -> atom(Other), goal_in(Inner, Extra, Other, Goal, Module, Written)
    ;   Term = _^Inner -> goal_in(Inner, Extra, Home, Goal, Module, Written)
    ;   Term =.. Parts, length(More, Extra), append(Parts, More, All), Whole =.. All,
        (   Goal = Whole, Module = Home, Written = Term
        ;   goal_argument(Whole, Home, Inner, Missing), goal_in(Inner, Missing, Home, Goal, Module, Written)
        )
    ).

goal_argument(Goal, Module, Argument, Missing) :-
    (   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _)])
    ->  between(1, 2, N), arg(N, Goal, Argument), Missing = 0
    ;   Goal =.. [call, Argument|Extra] -> length(Extra, Missing)
    ;   Goal =.. [>>, Parameters, Argument|Extra], is_list(Parameters) -> same_length(Parameters, Extra), Missing = 0
    ;   predicate_property(Module:Goal, meta_predicate(Declaration)),
        Declaration =.. [_|Modes],
        nth1(N, Modes, Mode),
        arg(N, Goal, Argument),
        ( integer(Mode) -> Missing = Mode ; Mode == (^), Missing = 0 )
    ).

asserts(Goal, Name/Arity) :-
    Goal =.. [Change, Qualified],
    memberchk(Change, [assert, asserta, assertz, retractall]),
    strip_module(Qualified, _, Clause),
    ( nonvar(Clause), Clause = (Head :- _) -> true ; Head = Clause ),
    callable(Head),
    functor(Head, Name, Arity).
