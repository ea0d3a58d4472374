% Constraints over Booleans: satisfiability, tautologies, counting and optimising.

:- module(clpb, [
    op(300, fy, ~), op(500, yfx, #), sat/1, taut/2, labeling/1, sat_count/2, weighted_maximum/3, random_labeling/2
]).
:- use_module('$library'(system/diagrams)).
:- use_module('$library'(system/formulas)).

% Variables that constraints connect share one store(Replaced, Formulas, Inputs, Plan). Plan is the decision diagram of
% all those Formulas together, and Inputs has the variable or atom at each of its levels. A store never changes: any
% news makes another, and binds Replaced. A variable's attribute is boolean(Age, Level, Store).
%
% Atoms take the first levels, and then come the variables by age. A store is read again by putting into its plan
% whatever its inputs are by now, so a binding, to a value or to another variable or to a formula, needs no more code.

%! sat(+Formula)
%  Formula is true. It is made of 0, 1, variables, `~` (not), `+` (or), `*` (and), `#` (exclusive or), the comparisons
%  `=:=`, `=\=`, `=<`, `>=`, `<` and `>`, `+(List)`, `*(List)`, `X^Formula` (for some X), and card(Counts, List): the
%  number that are true in List is one of Counts, each an integer or `From-To`. An atom is an input for whose every
%  value there must be a solution. Variables that have only one possible value are bound, and equal ones unified.
sat(Formula) :- post([Formula], []).

%! taut(+Formula, -Truth)
%  With the constraints so far, Formula always holds and Truth is 1, or it cannot and Truth is 0. Otherwise it fails.
taut(Formula, Truth) :-
    (   \+ sat(Formula) -> Truth = 0
    ;   \+ \+ ( combine([~Formula], [], _, _, Diagram), '$bdd_leaf'(0, Diagram) ),
        Truth = 1
    ).

%! labeling(+Variables)
%  Gives the variables values that meet the constraints, in the order in which those first met them, and 0 before 1.
labeling(Variables) :-
    open_variables(Variables, Open),
    by_age(Open, Sorted),
    pairs_values(Sorted, Ordered),
    maplist(label, Ordered).

open_variables(Variables, Open) :-
    must_be(list, Variables),
    forall(member(Item, Variables), ( bit(Item) -> true ; domain_error(clpb_variable, Item) )),
    term_variables(Variables, Open).

bit(Item) :- ( var(Item) ; Item == 0 ; Item == 1 ), !.

label(Variable) :- ( var(Variable) -> ( Variable = 0 ; Variable = 1 ) ; true ).

%! sat_count(+Formula, -Count)
%  The variables of Formula have Count sets of values that make it true and meet the constraints. It posts nothing.
sat_count(Formula, Count) :- findall(Found, count(Formula, Found), [Only]), Count = Only.

count(Formula, Count) :-
    term_variables(Formula, Counted),
    combine([Formula, +([1|Counted])], [], Workshop, store(_, _, Inputs, _), Whole),
    Inputs =.. [_|All],
    include(atom, All, Atoms),
    length(Atoms, First),
    AtomLevels is (1 << First - 1) << 1,
    foldl(add_level, Counted, 0, Levels),
    Others is \ (AtomLevels \/ Levels),
    '$bdd_quantify'(Workshop, some, Others, Whole, Projected),
    '$bdd_quantify'(Workshop, all, AtomLevels, Projected, Diagram),
    '$bdd_plan'(Diagram, Plan),
    Every is 1 << popcount(Levels),
    '$bdd_fold'(half_of_each, Plan, 0, Every, Count).

add_level(Variable, Before, Levels) :- get_attr(Variable, clpb, boolean(_, Level, _)), Levels is Before \/ 1 << Level.

% Neither branch depends on the node's own input, so half of the solutions of each give it the right value.
half_of_each(_, Low, High, Count) :- Count is (Low + High) >> 1.

%! weighted_maximum(+Weights, +Variables, -Maximum)
%  Gives the variables values that meet the constraints, and make the sum of the integer Weights of those that are 1 as
%  great as it can be. On backtracking it gives the other values that do as well.
weighted_maximum(Weights, Variables, Maximum) :-
    must_be(list(integer), Weights),
    open_variables(Variables, Open),
    same_length(Weights, Variables),
    best(Weights, Variables, Maximum),
    maplist(label_keeping(Weights, Variables, Maximum), Open).

label_keeping(Weights, Variables, Maximum, Variable) :-
    ( var(Variable) -> label(Variable), best(Weights, Variables, Maximum) ; true ).

best(Weights, Variables, Best) :- findall(Found, best_sum(Weights, Variables, Found), [Only]), Best = Only.

% A variable that a path does not ask about can have its better value. So start from the sum that all would make with
% theirs, and find the path that loses least.
best_sum(Weights, Variables, Best) :-
    combine([+([1|Variables])], [], _, store(_, _, Inputs, _), Diagram),
    compound_name_arity(Inputs, _, Count),
    findall(0, between(1, Count, _), Zeros),
    Worth =.. [worth|Zeros],
    foldl(add_worth(Worth), Weights, Variables, 0, Settled),
    aggregate_all(sum(max(0, Weight)), ( between(1, Count, Level), arg(Level, Worth, Weight) ), Ideal),
    '$bdd_plan'(Diagram, Plan),
    '$bdd_fold'(least_loss(Worth), Plan, none, 0, Loss),
    Best is Settled + Ideal - Loss.

add_worth(Worth, Weight, Variable, Before, Settled) :-
    (   get_attr(Variable, clpb, boolean(_, Level, _))
    ->  arg(Level, Worth, Old), New is Old + Weight, setarg(Level, Worth, New), Settled = Before
    ;   must_be(integer, Variable), Settled is Before + Weight * Variable
    ).

least_loss(Worth, Level, Low, High, Loss) :-
    arg(Level, Worth, Weight),
    (   Low == none -> Loss is High + max(0, -Weight)
    ;   High == none -> Loss is Low + max(0, Weight)
    ;   Loss is min(Low + max(0, Weight), High + max(0, -Weight))
    ).

%! random_labeling(+Seed, +Variables)
%  Gives the variables one set of values that meet the constraints, each set being as likely as any other. It first
%  seeds the random numbers with the integer Seed.
random_labeling(Seed, Variables) :-
    open_variables(Variables, Open),
    set_random(seed(Seed)),
    maplist(label_at_random(+([1|Open])), Open).

label_at_random(Anything, Variable) :-
    (   var(Variable)
    ->  sat_count(Anything, All),
        sat_count(Anything * Variable, Ones),
        ( random(All) < Ones -> Variable = 1 ; Variable = 0 )
    ;   true
    ).

% Posting

attr_unify_hook(boolean(_, _, Store), _) :- ( is_current(Store) -> post([], [Store]) ; true ).

is_current(store(Replaced, _, _, _)) :- var(Replaced).

post(Formulas, Stores) :-
    combine(Formulas, Stores, _, store(_, _, Inputs, Plan), Diagram),
    '$bdd_plan'(Diagram, Plan),
    '$bdd_fold'(solvable(Inputs), Plan, false, true, true),
    consequences(Plan, Inputs, Variables, Values),
    Variables = Values.

% Below the atoms, any node but the leaf 0 has a solution.
solvable(Inputs, Level, Low, High, Solvable) :-
    arg(Level, Inputs, Input),
    ( atom(Input), ( Low == false ; High == false ) -> Solvable = false ; Solvable = true ).

% combine(+Formulas, +Stores, -Workshop, -Store, -Diagram): Diagram says that the formulas hold, and the stores too,
% with all others that they touch. Their variables move to the new Store, whose plan is left to the caller.
combine(Formulas, Stores, Workshop, Store, Diagram) :-
    maplist('$clpb_parse', Formulas, Trees),
    '$clpb_inputs'(Trees, Met, []),
    foldl(take_store, Stores, Met-[], Unvisited-Taken),
    gather(Unvisited, Taken, Old, Found),
    include(atom, Found, Repeated),
    sort(Repeated, Atoms),
    term_variables(Found, Unordered),
    by_age(Unordered, Sorted),
    length([_|Atoms], First),
    foldl(place(Store), Sorted, Variables, First, _),
    append(Atoms, Variables, Ordered),
    compound_name_arguments(Inputs, inputs, Ordered),
    foldl(add_formulas, Old, Formulas, All),
    Store = store(_, All, Inputs, _),
    '$bdd_workshop'(Workshop),
    '$clpb_diagram'(Workshop, level(Atoms), join(t(0, 0, 0, 1), [leaf(1)|Trees]), New),
    foldl(conjoin_store(Workshop, level(Atoms)), Old, New, Diagram).

% gather(+Inputs, +Taken, -Old, -Found): follows variables to their stores, and those to more variables.
gather([], Old, Old, []).
gather([Input|Inputs], Taken, Old, [Input|Found]) :-
    (   get_attr(Input, clpb, boolean(_, _, Store)), is_current(Store)
    ->  take_store(Store, Inputs-Taken, Unvisited-More)
    ;   Unvisited = Inputs, More = Taken
    ),
    gather(Unvisited, More, Old, Found).

take_store(store(replaced, Formulas, Inputs, Plan), Later-Taken, Unvisited-[old(Formulas, Trees, Plan)|Taken]) :-
    compound_name_arguments(Inputs, _, Values),
    maplist('$clpb_parse', Values, Trees),
    '$clpb_inputs'(Trees, Unvisited, Later).

add_formulas(old(Formulas, _, _), Others, All) :- append(Others, Formulas, All).

by_age(Variables, Sorted) :- maplist(with_age, Variables, Pairs), keysort(Pairs, Sorted).

with_age(Variable, Age-Variable) :-
    (   get_attr(Variable, clpb, boolean(Age, _, _)) -> true
    ;   ( '$global'('$clpb_age', Last) -> Age is Last + 1 ; Age = 0 ),
        b_setval('$clpb_age', Age)
    ).

place(Store, Age-Variable, Variable, Level, Next) :-
    put_attr(Variable, clpb, boolean(Age, Level, Store)),
    Next is Level + 1.

level(Atoms, Input, Level) :-
    ( var(Input) -> get_attr(Input, clpb, boolean(_, Level, _)) ; once(nth1(Level, Atoms, Input)) ).

conjoin_store(Workshop, LevelOf, old(_, Trees, Plan), Others, Diagram) :-
    maplist('$clpb_diagram'(Workshop, LevelOf), Trees, Values),
    compound_name_arguments(Inputs, inputs, Values),
    '$bdd_leaf'(0, False),
    '$bdd_leaf'(1, True),
    '$bdd_fold'(substitute(Workshop, Inputs), Plan, False, True, Own),
    '$bdd_if'(Workshop, Own, Others, False, Diagram).

substitute(Workshop, Inputs, Level, Low, High, Diagram) :-
    arg(Level, Inputs, Input),
    '$bdd_if'(Workshop, Input, High, Low, Diagram).

% consequences(+Plan, +Inputs, -Variables, -Values): what every solution agrees on.
%
% Each node gets known(Zeros, Ones, Asked), three sets of levels as bits: those that are 0, that are 1, and that are
% asked about at all on every path from there to the leaf 1. A later input equals the one at some level if every path
% asks about that level, and each node there has the later one 0 throughout its low branch and 1 throughout its high.
consequences(Plan, Inputs, Variables, Values) :-
    compound_name_arity(Inputs, _, Count),
    findall(-1, between(1, Count, _), Everything),
    compound_name_arguments(Equals, equals, Everything),
    '$bdd_fold'(known(Equals), Plan, known(-1, -1, -1), known(0, 0, 0), known(Zeros, Ones, Asked)),
    findall(Level-Value, consequence(Count, Zeros, Ones, Asked, Equals, Level, Value), Pairs),
    maplist(as_binding(Inputs), Pairs, Variables, Values).

known(Equals, Level, known(Zeros0, Ones0, Asked0), known(Zeros1, Ones1, Asked1), known(Zeros, Ones, Asked)) :-
    Own is 1 << Level,
    Zeros is (Zeros0 \/ Own) /\ Zeros1,
    Ones is Ones0 /\ (Ones1 \/ Own),
    Asked is Asked0 /\ Asked1 \/ Own,
    arg(Level, Equals, Before),
    After is Before /\ Zeros0 /\ Ones1,
    setarg(Level, Equals, After).

consequence(Count, Zeros, Ones, Asked, Equals, Level, Value) :-
    between(1, Count, Each),
    (   Zeros >> Each /\ 1 =:= 1 -> Level = Each, Value = 0
    ;   Ones >> Each /\ 1 =:= 1 -> Level = Each, Value = 1
    ;   Asked >> Each /\ 1 =:= 1,
        arg(Each, Equals, Later),
        Later > 0,
        Level is lsb(Later),
        Value = input(Each)
    ).

as_binding(Inputs, Level-Found, Variable, Value) :-
    arg(Level, Inputs, Variable),
    ( Found = input(Other) -> arg(Other, Inputs, Value) ; Value = Found ).

% What is left to show: the formulas that were posted, once for each store, or else that the variable is a Boolean.
% The caller undoes the mark that this leaves.
attribute_goals(Variable) -->
    { get_attr(Variable, clpb, boolean(_, _, store(Mark, Formulas, _, _))) },
    (   { var(Mark) }
    ->  { exclude(is_settled, Formulas, Open), Mark = shown(Open), reverse(Open, InOrder) },
        foldl(residual, InOrder)
    ;   []
    ),
    ( { Mark == shown([]) } -> residual(Variable =:= Variable) ; [] ).

% The X of `X^Formula` may have been bound since.
is_settled(Formula) :- copy_term_nat(Formula, Plain), catch(taut(Plain, 1), error(domain_error(_, _), _), fail).

residual(Formula) --> [clpb:sat(Formula)].
