% A minimal set of goals whose constraints cannot hold together.
%
% The goal is run with its constraints and labelling put off, which gives a proof tree with those as its leaves. The
% tree is cut into parts, each a call that the user wrote. Each part is then left out in turn, and stays out if the
% rest still have no solution.

:- module('$conflict', [conflict/3]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/source)).
:- use_module(library(explain/furthest)).

%! conflict(+Goal, +Options, -Conflict)
%  Conflict is conflict(Calls, Domains), both lists of call(Goal, Place, Names). Calls cannot all hold, given the
%  Domains. Fails if the qualified Goal's first way of posting constraints shows no conflict.
conflict(Goal, Options, Conflict) :-
    current_module(clpfd),
    catch(within_budget(find(Goal, Conflict), Options, true), error(_, _), fail).

find(Goal, conflict(Calls, Background)) :-
    b_setval('$put_off', []),
    once(interpret(Goal, put_off, _)),
    b_getval('$put_off', Latest),
    reverse(Latest, Leaves),
    partition(is_search, Leaves, Searches, Constraints),
    Constraints \== [],
    foldl(search_variables, Searches, [], Variables),
    partition(is_domain, Constraints, Domains, Others),
    \+ satisfiable([Constraints], Variables),
    parts(Others, Searches, Parts),
    smallest(Parts, Domains, Variables, Needed),
    parts(Domains, Searches, DomainParts),
    (   DomainParts = [_, _, _, _, _|_], Needed \== []
    ->  Given = DomainParts, Clashing = Needed
    ;   pairs_values(Needed, Lists), append(Lists, Fixed),
        minimal(DomainParts, [], Fixed, Variables, NeededDomains),
        Given = [], append(NeededDomains, Needed, Clashing)
    ),
    maplist(part_call, Clashing, Calls),
    maplist(part_call, Given, Background).

% A leaf is leaf(Goal, Callers): the path and call of each frame around it, outermost first, and then its own.
put_off(Goal, Kind, Frame, Run) :-
    not_too_deep(Frame),
    b_getval('$put_off', Earlier),
    (   Kind = library(Module), arg(7, Frame, needed), is_constraint(Module, Goal), \+ only_computes(Goal, Earlier)
    ->  Frame = frame(_, _, _, _, Path, _, _, Count, _),
        callers(Frame, [[Count|Path]-written(Goal, Frame)], Callers),
        Next is Count + 1,
        setarg(8, Frame, Next),
        b_setval('$put_off', [leaf(Module:Goal, Callers)|Earlier])
    ;   call(Run)
    ).

is_constraint(Module, Goal) :-
    ( Module == dif -> true ; '$exports'(Module, Source, _), sub_atom(Source, 0, _, _, clpfd) -> true ),
    functor(Goal, Name, _),
    \+ sub_atom(Name, 0, _, _, fd_),
    Name \== transpose.

% A constraint that stands for plain arithmetic runs at once, since the program may go on to test its result.
only_computes(Goal, Earlier) :-
    term_variables(Goal, Variables),
    (   Variables == [] -> ( Earlier == [] -> true ; \+ \+ Goal )
    ;   Variables = [Result], Goal = #=(Left, Right), ( Left == Result ; Right == Result ),
        \+ ( member(leaf(Constraint, _), Earlier), contains_var(Result, Constraint) )
    ).

callers(frame(Head, Clause, _, Parent, Path, _, _, _, _), Inner, Callers) :-
    (   Clause == query -> Callers = Inner
    ;   Clause == library -> callers(Parent, Inner, Callers)
    ;   callers(Parent, [Path-called(Head, Clause)|Inner], Callers)
    ).

is_search(leaf(_:Goal, _)) :- memberchk(Goal, [label(_), labeling(_, _), indomain(_)]).

is_domain(leaf(_:Goal, _)) :- memberchk(Goal, [in(_, _), ins(_, _)]).

search_variables(leaf(_:Goal, _), Before, Variables) :-
    functor(Goal, _, Last),
    arg(Last, Goal, Labelled),
    term_variables(Before-Labelled, Variables).

% parts(+Leaves, +Searches, -Parts): each part is Path-Leaves. A call that searches is the model as a whole, and one
% that recurs is a loop over it, so both are taken apart.
parts(Leaves, Searches, Parts) :-
    maplist(keyed_by_caller(Searches), Leaves, Keyed),
    group_pairs_by_key(Keyed, Parts).

keyed_by_caller(Searches, leaf(Goal, [Path-Call|Inner]), Keyed) :-
    (   Call = called(_, Clause),
        (   member(leaf(_, Callers), Searches), memberchk(Path-_, Callers)
        ;   recurs(Clause)
        )
    ->  keyed_by_caller(Searches, leaf(Goal, Inner), Keyed)
    ;   Keyed = Path-leaf(Goal, [Path-Call|Inner])
    ).

recurs(Clause) :-
    clause(Qualified, Body, Clause),
    strip_module(Qualified, _, Head),
    sub_term(Goal, Body),
    callable(Goal),
    same_functor(Goal, Head).

% A conflict that lies within one call is looked for among that call's own parts.
smallest(Parts, Domains, Variables, Needed) :-
    minimal(Parts, [], Domains, Variables, Found),
    (   Found = [_-Leaves], maplist(one_level_down, Leaves, Lower)
    ->  parts(Lower, [], Inner),
        smallest(Inner, Domains, Variables, Needed)
    ;   Needed = Found
    ).

one_level_down(leaf(Goal, [_, Next|Inner]), leaf(Goal, [Next|Inner])).

minimal([], Kept, _, _, Needed) :- reverse(Kept, Needed).
minimal([Part|Parts], Kept, Fixed, Variables, Needed) :-
    append(Kept, Parts, Rest),
    pairs_values(Rest, Lists),
    (   satisfiable([Fixed|Lists], Variables)
    ->  minimal(Parts, [Part|Kept], Fixed, Variables, Needed)
    ;   minimal(Parts, Kept, Fixed, Variables, Needed)
    ).

satisfiable(Lists, Variables) :-
    \+ \+ ( maplist(maplist(post), Lists), include(is_finite, Variables, Finite), labeling([ff], Finite) ).

post(leaf(Goal, _)) :- call(Goal).

is_finite(Variable) :- fd_size(Variable, Size), integer(Size).

part_call(_-[leaf(_, [_-Call|_])|_], call(Goal, Place, Names)) :-
    (   Call = called(Goal, Clause) -> clause_place(Clause, Place), Names = []
    ;   Call = written(Goal, Frame), call_site(Goal, Frame, Place, Names)
    ).
