% A minimal set of goals whose constraints cannot hold together.
%
% The goal is run with its constraints put off, until it ends or starts to label. That gives a proof tree with those as
% its leaves. The tree is cut into parts, each a call that the user wrote. Each part is then left out in turn, and stays
% out if the rest still have no solution. Giving a variable its number, as in `X = 2`, is put off like a constraint.

:- module('$conflict', [conflict/3, is_constraint/1]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/origins)).
:- use_module('$library'(explain/source)).

%! conflict(+Goal, +Options, -Conflict)
%  Conflict is conflict(Calls, Details), where the Calls cannot all hold, or else stopped(Limit). Fails if the qualified
%  Goal's first way of posting constraints shows no conflict.
conflict(Goal, Options, Conflict) :-
    option(variable_names(Names), Options, []),
    b_setval('$put_off', []),
    catch(within_budget(( interpret(Goal, put_off(Names), _), conclude([], Names) ), Options, stopped(Why)),
          error(_, _), fail),
    ( Why = found(Conflict) -> true ; Why \== no_conflict, Why \= endless(_, _), Conflict = stopped(Why) ).

% The answer is thrown, since the search for it may stand deep inside the goal.
conclude(Search, Names) :-
    b_getval('$put_off', Latest),
    reverse(Latest, All),
    convlist(still_put_off, All, Constraints),
    ( find(Constraints, Search, Names, Conflict) -> throw('$stop'(found(Conflict))) ; throw('$stop'(no_conflict)) ).

% A value that the program has since needed is no longer a constraint, but part of the others.
still_put_off(leaf(Goal, Callers), leaf(Posted, Callers)) :-
    (   Goal = values(Values)
    ->  include(is_open_value, Values, Open),
        Open \== [],
        pairs_keys_values(Open, Variables, Numbers),
        Posted = (Variables = Numbers)
    ;   Posted = Goal
    ).

is_open_value(Variable-_) :- var(Variable), del_attr(Variable, '$conflict').

find(Constraints, Search, Outer, conflict(Calls, [behind(Behind)|Details])) :-
    maplist(arg(1), Search, Labelling),
    maplist(arg(1), Constraints, Goals),
    term_variables(Labelling, First),
    term_variables(Goals, All),
    Variables = [First, All],
    \+ satisfiable([Constraints], Variables),
    partition(is_domain, Constraints, Domains, Others),
    parts(Others, Search, Parts),
    smallest(Parts, Domains, Variables, Coarse),
    foldl(refined(Domains, Variables), Coarse, Coarse, Needed),
    parts(Domains, Search, DomainParts),
    (   DomainParts = [_, _, _, _, _|_], Needed \== []
    ->  maplist(part_call, DomainParts, Background, _),
        Details = [domains(Background), variable_names(Names)],
        Clashing = Needed
    ;   pairs_values(Needed, Lists),
        append(Lists, Fixed),
        minimal(DomainParts, [], Fixed, Variables, NeededDomains),
        Details = [variable_names(Names)],
        append(NeededDomains, Needed, Clashing)
    ),
    once(( member(_-Leaves, Clashing), memberchk(leaf(_:_, _), Leaves) )),     % values alone are a plain failure
    maplist(part_call, Clashing, Calls, Own),
    append([Outer|Own], Names),
    maplist(behind, Clashing, Behind).

% A leaf is leaf(Goal, Callers): the path and call of each frame around it, outermost first, and then its own.
put_off(Names, Goal, Kind, Frame, Run) :-
    b_getval('$put_off', Earlier),
    checkpoint(Frame, 20_000),
    (   Kind = library(_), arg(7, Frame, needed), gives_values(Goal, Values)
    ->  leaf(values(Values), Goal, Frame, Leaf), b_setval('$put_off', [Leaf|Earlier])
    ;   Kind = library(Module), arg(7, Frame, needed), is_constraint(Goal), \+ only_computes(Module, Goal, Earlier)
    ->  leaf(Module:Goal, Goal, Frame, Leaf),
        ( is_search(Goal) -> conclude([Leaf], Names) ; b_setval('$put_off', [Leaf|Earlier]) )
    ;   ( Kind = library(_), \+ is_nested(Run), Goal \= (_ = _) -> give_needed_values(Goal) ; true ),
        call(Run)
    ).

leaf(Posted, Goal, Frame, leaf(Posted, Callers)) :-
    Frame = frame(Head, Clause, Body, Parent, Path, Depth, Role, Count, Done),
    Now = frame(Head, Clause, Body, Parent, Path, Depth, Role, Count, Done),
    callers(Frame, [[Count|Path]-written(Goal, Now)], Callers),
    Next is Count + 1,
    setarg(8, Frame, Next).

% gives_values(+Goal, -Values): Goal gives integers to variables, which are marked with them instead. Until the program
% needs one, it goes just as it would have gone, since a marked variable unifies with nothing but its own value.
gives_values(Goal, Values) :-
    ( Goal = (Left = Right) ; Goal = #=(Left, Right), ( integer(Left) ; integer(Right) ) ),
    unifiable(Left, Right, Unifier),
    partition(is_value, Unifier, Equations, Others),
    Equations \== [],
    ( Goal = (_ = _) -> true ; Others == [] ),
    maplist(call, Others),
    maplist(marked, Equations, Values),
    !.

is_value(Variable = Value) :- var(Variable), integer(Value).

marked(Variable = Value, Variable-Value) :-
    var(Variable),
    ( get_attr(Variable, '$conflict', _) -> true ; put_attr(Variable, '$conflict', Value) ).

attr_unify_hook(Value, Other) :-
    (   nonvar(Other) -> Other == Value
    ;   get_attr(Other, '$conflict', Own) -> Own == Value
    ;   put_attr(Other, '$conflict', Value)
    ).

% These only pass the elements of a list along, and any other goal may look at them.
give_needed_values(Goal) :-
    Goal =.. [Name|Arguments],
    (   memberchk(Name, [length, append, nth0, nth1, last, reverse, transpose, same_length, pairs_keys_values, arg])
    ->  include(var, Arguments, Variables)
    ;   term_variables(Arguments, Variables)
    ),
    maplist(give_value, Variables).

give_value(Variable) :- ( get_attr(Variable, '$conflict', Value) -> Variable = Value ; true ).

%! is_constraint(+Goal)
%  Goal is dif/2, or posts or labels finite domains.
is_constraint(Goal) :-
    functor(Goal, Name, Arity),
    (   Name/Arity == dif/2 -> true
    ;   '$exports'(_, Source, Exports), sub_atom(Source, 0, _, _, clpfd), memberchk(Name/Arity, Exports)
    ->  Name \== transpose, \+ sub_atom(Name, 0, _, _, fd_)
    ).

% A constraint that stands for plain arithmetic runs at once, since the program may go on to test its result.
only_computes(Module, Goal, Earlier) :-
    term_variables(Goal, Variables),
    (   Variables == [] -> ( Earlier == [] -> true ; \+ \+ Module:Goal )
    ;   Goal = #=(Left, Right), exclude(is_marked, Variables, [Result]), ( Left == Result ; Right == Result ),
        \+ ( member(Variable, Variables), member(leaf(_:Constraint, _), Earlier), contains_var(Variable, Constraint) )
    ).

is_marked(Variable) :- get_attr(Variable, '$conflict', _).

callers(frame(Head, Clause, _, Parent, Path, _, _, _, _), Inner, Callers) :-
    (   Clause == query -> Callers = Inner
    ;   Clause == library -> callers(Parent, Inner, Callers)
    ;   callers(Parent, [Path-called(Head, Clause, Parent)|Inner], Callers)
    ).

is_search(Goal) :- memberchk(Goal, [label(_), labeling(_, _), indomain(_)]).

is_domain(leaf(_:Goal, _)) :- memberchk(Goal, [in(_, _), ins(_, _)]).

% parts(+Leaves, +Searches, -Parts): each part is Path-Leaves. A call that searches is the model as a whole, and one
% that recurs is a loop over it, so both are taken apart.
parts(Leaves, Searches, Parts) :-
    maplist(keyed_by_caller(Searches), Leaves, Keyed),
    group_pairs_by_key(Keyed, Parts).

keyed_by_caller(Searches, leaf(Goal, [Path-Call|Inner]), Keyed) :-
    (   Call = called(_, Clause, _),
        (   member(leaf(_, Callers), Searches), memberchk(Path-_, Callers)
        ;   recurs(Clause)
        )
    ->  keyed_by_caller(Searches, leaf(Goal, Inner), Keyed)
    ;   Keyed = Path-leaf(Goal, [Path-Call|Inner])
    ).

recurs(Clause) :-
    clause_parts(Clause, Head, Body),
    sub_term(Goal, Body),
    callable(Goal),
    same_functor(Goal, Head).

% A conflict that lies within one call is looked for among that call's own parts.
smallest(Parts, Domains, Variables, Needed) :-
    fewest(Parts, Domains, Variables, Found),
    (   Found = [_-Leaves], maplist(one_level_down, Leaves, Lower)
    ->  parts(Lower, [], Inner),
        smallest(Inner, Domains, Variables, Needed)
    ;   Needed = Found
    ).

one_level_down(leaf(Goal, [_, Next|Inner]), leaf(Goal, [Next|Inner])).

% A call in the conflict gives way to the few constraints in it that matter, if most of them do not.
refined(Domains, Variables, Part, Before, After) :-
    Part = Path-Leaves,
    (   Leaves = [_, _|_],
        once(append(Front, [Path-_|Back], Before)),
        append(Front, Back, Others),
        pairs_values(Others, Lists),
        append([Domains|Lists], Fixed),
        maplist(own_part, Leaves, Single),
        \+ nth1(200, Single, _),
        minimal(Single, [], Fixed, briefly(Variables), Few),
        length(Few, Count), Count =< 6, nth1(More, Leaves, _), More > Count
    ->  minimal(Few, [], Fixed, Variables, Needed),
        append([Front, Needed, Back], After)
    ;   After = Before
    ).

own_part(leaf(Goal, Callers), Path-[leaf(Goal, [Path-Call])]) :- last(Callers, Path-Call).

% A minimal set need not be a small one. A smaller one must lack one of its parts, so the search is tried again without
% each in turn. Those passes keep a part whenever the question is hard, and a last one over what is left makes sure.
fewest(Parts, Fixed, Variables, Needed) :-
    minimal(Parts, [], Fixed, briefly(Variables), Found),
    (   Found \= [_, _, _|_]
    ->  Few = Found
    ;   length(Parts, Count), Count =< 30,
        append(_, [First|Later], Parts), member(Second, Later),
        pairs_values([First, Second], Lists),
        \+ satisfiable([Fixed|Lists], briefly(Variables))
    ->  Few = [First, Second]
    ;   smaller(Found, Parts, Fixed, briefly(Variables), Few)
    ),
    minimal(Few, [], Fixed, Variables, Needed).

smaller(Found, Parts, Fixed, Variables, Few) :-
    length(Found, Size),
    (   limit(12, member(Path-_, Found)),
        selectchk(Path-_, Parts, Others),
        pairs_values(Others, Lists),
        \+ satisfiable([Fixed|Lists], Variables),
        (   minimal(Others, [], Fixed, Variables, Other)
        ;   reverse(Others, Reversed), minimal(Reversed, [], Fixed, Variables, Backwards), reverse(Backwards, Other)
        ),
        length(Other, Count),
        Count < Size
    ->  smaller(Other, Parts, Fixed, Variables, Few)
    ;   Few = Found
    ).

minimal([], Kept, _, _, Needed) :- reverse(Kept, Needed).
minimal([Part|Parts], Kept, Fixed, Variables, Needed) :-
    append(Kept, Parts, Rest),
    pairs_values(Rest, Lists),
    (   satisfiable([Fixed|Lists], Variables)
    ->  minimal(Parts, [Part|Kept], Fixed, Variables, Needed)
    ;   minimal(Parts, Kept, Fixed, Variables, Needed)
    ).

% Variables is a list of lists, to be labelled in turn. As briefly(Variables), a long search counts as a success.
satisfiable(Lists, Variables) :- \+ \+ ( maplist(maplist(post), Lists), label_all(Variables) ).

label_all(briefly(Variables)) :- !, call_with_inference_limit(label_all(Variables), 50_000, _).
label_all(Variables) :- maplist(label_finite, Variables).

post(leaf(Goal, _)) :- call(Goal).

% With parts left out, most variables have nothing to do with the conflict, and plain labelling would try all their
% combinations. So the variable that has failed most often for its size goes first.
label_finite(Variables) :- convlist(weighted, Variables, Weighted), search(Weighted).

weighted(Variable, Variable-failures(1)) :- attvar(Variable), fd_size(Variable, Size), integer(Size).

search(Weighted) :-
    include(is_unbound, Weighted, Open),
    (   Open = [First|Others]
    ->  foldl(more_urgent, Others, First, Variable-Failures),
        fd_inf(Variable, Least),
        ( counting_failure(Variable = Least, Failures) ; counting_failure(#>(Variable, Least), Failures) ),
        search(Open)
    ;   true
    ).

counting_failure(Goal, Failures) :-
    ( call(Goal) -> true ; arg(1, Failures, Count), More is Count + 1, nb_setarg(1, Failures, More), fail ).

is_unbound(Variable-_) :- var(Variable).

more_urgent(One, Other, Urgent) :- urgency(One, A), urgency(Other, B), ( A > B -> Urgent = One ; Urgent = Other ).

urgency(Variable-failures(Count), Urgency) :- fd_size(Variable, Size), Urgency is Count / float(Size).

part_call(_-[leaf(_, [_-Call|_])|_], call(Goal, Place), Names) :-
    ( Call = called(Goal, _, Frame) -> true ; Call = written(Goal, Frame) ),
    call_site(Goal, Frame, Place, Details),
    option(variable_names(Names), Details, []).

% The constraint that a call has come to, if it is only one, and the facts that gave that its numbers.
behind(_-Leaves, Calls) :-
    (   Leaves = [leaf(_, Callers)], last(Callers, _-written(Goal, Frame))
    ->  origins(Goal, Frame, 50, Origins),
        findall(call(Fact, Place),
                limit(2, (   member(origin(Fact, clause(Clause), _), Origins), clause(_, true, Clause),
                             once(( sub_term(Number, Fact), number(Number), contains_var(Number, Goal) )),
                             clause_place(Clause, Place)
                         )),
                Facts),
        ( Callers = [_] -> Calls = Facts ; call_site(Goal, Frame, At, _), Calls = [call(Goal, At)|Facts] )
    ;   Calls = []
    ).
