% The formulas of library(clpb): checking them, and turning them into decision diagrams.

:- module('$formulas', ['$clpb_parse'/2, '$clpb_inputs'/3, '$clpb_diagram'/4]).
:- use_module('$library'(system/diagrams)).
:- op(300, fy, ~).
:- op(500, yfx, #).

:- meta_predicate '$clpb_diagram'(+, 2, +, -).

% '$clpb_parse'(+Formula, -Tree): Tree is leaf(Value), input(VariableOrAtom), some(Variable, Tree), count(Counts, Trees)
% or join(Table, Trees). Table is a connective's truth table: its values for 0 0, 0 1, 1 0 and 1 1.
'$clpb_parse'(Formula, Tree) :- must_be(acyclic, Formula), parse(Formula, Tree).

parse(Formula, Tree) :-
    (   ( var(Formula) ; atom(Formula), Formula \== [] ) -> Tree = input(Formula)
    ;   ( Formula == 0 ; Formula == 1 ) -> Tree = leaf(Formula)
    ;   parse_compound(Formula, Tree) -> true
    ;   domain_error(clpb_expr, Formula)
    ).

parse_compound(~Formula, Tree) :- parse(Formula =:= 0, Tree).
parse_compound(+(Formulas), join(t(0, 1, 1, 1), [leaf(0)|Trees])) :- parse_list(Formulas, Trees).
parse_compound(*(Formulas), join(t(0, 0, 0, 1), [leaf(1)|Trees])) :- parse_list(Formulas, Trees).
parse_compound(card(Counts, Formulas), count(Counts, Trees)) :-
    must_be(list(ground), Counts),
    forall(member(Count, Counts),
           ( Count = Low-High -> must_be(list(integer), [Low, High]) ; must_be(integer, Count) )),
    parse_list(Formulas, Trees).
parse_compound(Variable^Formula, some(Variable, Tree)) :- var(Variable), parse(Formula, Tree).
parse_compound(Formula, join(Table, Trees)) :-
    compound(Formula),
    compound_name_arguments(Formula, Name, [Left, Right]),
    connective(Name, Table),
    ( is_symmetric(Table) -> operands(Name, Formula, Operands, []) ; Operands = [Left, Right] ),
    maplist(parse, Operands, Trees).

parse_list(Formulas, Trees) :- must_be(list, Formulas), maplist(parse, Formulas, Trees).

connective(+,   t(0, 1, 1, 1)).
connective(*,   t(0, 0, 0, 1)).
connective(#,   t(0, 1, 1, 0)).
connective(=\=, t(0, 1, 1, 0)).
connective(=:=, t(1, 0, 0, 1)).
connective(=<,  t(1, 1, 0, 1)).
connective(>=,  t(1, 0, 1, 1)).
connective(<,   t(0, 1, 0, 0)).
connective(>,   t(0, 0, 1, 0)).

% These are associative as well, so their operands may be taken in any order.
is_symmetric(t(_, Same, Same, _)).

operands(Name, Formula) -->
    (   { compound(Formula), compound_name_arguments(Formula, Name, [Left, Right]) }
    ->  operands(Name, Left), operands(Name, Right)
    ;   [Formula]
    ).

% '$clpb_inputs'(+Trees, -Inputs, ?Tail): their variables and atoms, from the left.
'$clpb_inputs'(Trees, Inputs, Tail) :- foldl(inputs, Trees, Inputs, Tail).

inputs(leaf(_)) --> [].
inputs(input(Input)) --> [Input].
inputs(some(Variable, Tree)) --> inputs(Tree), [Variable].
inputs(count(_, Trees)) --> foldl(inputs, Trees).
inputs(join(_, Trees)) --> foldl(inputs, Trees).

% '$clpb_diagram'(+Workshop, :LevelOf, +Tree, -Diagram): call(LevelOf, Input, Level) places each input.
'$clpb_diagram'(Workshop, LevelOf, Tree, Diagram) :- diagram(Tree, Workshop, LevelOf, Diagram).

diagram(leaf(Value), _, _, Diagram) :- '$bdd_leaf'(Value, Diagram).
diagram(input(Input), Workshop, LevelOf, Diagram) :-
    call(LevelOf, Input, Level),
    '$bdd_input'(Workshop, Level, Diagram).
diagram(some(Variable, Tree), Workshop, LevelOf, Diagram) :-
    diagram(Tree, Workshop, LevelOf, Body),
    call(LevelOf, Variable, Level),
    Levels is 1 << Level,
    '$bdd_quantify'(Workshop, some, Levels, Body, Diagram).
diagram(join(Table, Trees), Workshop, LevelOf, Diagram) :-
    maplist('$clpb_diagram'(Workshop, LevelOf), Trees, Parts),
    ( is_symmetric(Table) -> deepest_first(Parts, [Last|Others]) ; reverse(Parts, [Last|Others]) ),
    Table =.. [t|Values],
    maplist('$bdd_leaf', Values, Leaves),
    foldl(join(Workshop, Leaves), Others, Last, Diagram).
diagram(count(Counts, Trees), Workshop, LevelOf, Diagram) :-
    maplist('$clpb_diagram'(Workshop, LevelOf), Trees, Parts),
    deepest_first(Parts, Sorted),
    length(Parts, Most),
    findall(Count, ( between(0, Most, Count), is_among(Counts, Count) ), Allowed),
    max_list([-1|Allowed], Highest),
    findall(Leaf, ( between(0, Highest, Count), verdict(Counts, Count, Leaf) ), Row),
    foldl(count_one(Workshop), Sorted, Row, Last),
    ( Last = [Diagram|_] -> true ; '$bdd_leaf'(0, Diagram) ).

% Putting a function above a diagram takes one step, and putting it below means making the whole diagram again.
deepest_first(Parts, Sorted) :-
    map_list_to_pairs('$bdd_level', Parts, Pairs),
    sort(1, @>=, Pairs, Ordered),
    pairs_values(Ordered, Sorted).

join(Workshop, [Neither, OnlyRight, OnlyLeft, Both], Left, Right, Diagram) :-
    '$bdd_if'(Workshop, Right, OnlyRight, Neither, Else),
    '$bdd_if'(Workshop, Right, Both, OnlyLeft, Then),
    '$bdd_if'(Workshop, Left, Then, Else, Diagram).

is_among(Counts, Count) :- member(Item, Counts), ( Item = Low-High -> between(Low, High, Count) ; Item =:= Count ), !.

verdict(Counts, Count, Leaf) :- ( is_among(Counts, Count) -> '$bdd_leaf'(1, Leaf) ; '$bdd_leaf'(0, Leaf) ).

% The Kth of a row, from 0, says that the count comes out right if K of the parts still to be added are true.
count_one(Workshop, Part, Row, Next) :-
    (   Row = [Same|More]
    ->  ( More = [OneMore|_] -> true ; '$bdd_leaf'(0, OneMore) ),
        '$bdd_if'(Workshop, Part, OneMore, Same, Diagram),
        Next = [Diagram|Others],
        count_one(Workshop, Part, More, Others)
    ;   Next = []
    ).
