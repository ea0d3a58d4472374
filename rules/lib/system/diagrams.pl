% Binary decision diagrams, on which library(clpb) stands.
%
% A diagram is a Boolean function as a graph of questions. Each node asks for the input at one level, and leads to its
% Low branch for 0 and its High branch for 1, until a leaf gives the value. Levels only rise along a path, no node has
% two equal branches, and no two nodes are alike. So each function has exactly one diagram, and only the function that
% is never true is the leaf 0.
%
% A node is node(Id, Level, Low, High). It is made in a workshop, which keeps nodes unique and remembers the work that
% it has done. A finished diagram leaves as a plan: a plain list that stays right when it is copied, or meets the plans
% of other workshops. A plan's steps are step(Level, Low, High), numbered from 3, whose branches are the numbers of
% earlier steps or 1 and 2 for the leaves. The last is the root.

:- module('$diagrams', [
    '$bdd_workshop'/1, '$bdd_leaf'/2, '$bdd_input'/3, '$bdd_level'/2, '$bdd_if'/5, '$bdd_quantify'/5, '$bdd_plan'/2,
    '$bdd_fold'/5
]).

:- meta_predicate '$bdd_fold'(4, +, +, +, -).

'$bdd_workshop'(workshop(Nodes, Results)) :- ht_new(Nodes), ht_new(Results).

% '$bdd_leaf'(?Value, ?Leaf): the leaves lie below every level.
'$bdd_leaf'(0, node(1, 1_000_000_000, none, none)).
'$bdd_leaf'(1, node(2, 1_000_000_000, none, none)).

% '$bdd_input'(+Workshop, +Level, -Diagram): the function that is the input at Level.
'$bdd_input'(Workshop, Level, Diagram) :-
    '$bdd_leaf'(0, False),
    '$bdd_leaf'(1, True),
    node(Workshop, Level, False, True, Diagram).

'$bdd_level'(node(_, Level, _, _), Level).

node(workshop(Nodes, _), Level, Low, High, Node) :-
    arg(1, Low, L),
    arg(1, High, H),
    (   L == H -> Node = Low
    ;   ht_get(Nodes, key(Level, L, H), Known) -> Node = Known
    ;   ht_size(Nodes, Count),
        Id is Count + 3,
        Node = node(Id, Level, Low, High),
        ht_put_new(Nodes, key(Level, L, H), Node)
    ).

% '$bdd_if'(+Workshop, +If, +Then, +Else, -Diagram): every connective is a case of this one.
'$bdd_if'(Workshop, If, Then, Else, Diagram) :-
    If = node(I, LevelI, LowI, HighI),
    Then = node(T, LevelT, _, _),
    Else = node(E, LevelE, _, _),
    Workshop = workshop(_, Results),
    (   ( I == 2 ; T == E ) -> Diagram = Then
    ;   I == 1 -> Diagram = Else
    ;   T == 2, E == 1 -> Diagram = If
    ;   LevelI < LevelT, LevelI < LevelE, arg(1, LowI, 1), arg(1, HighI, 2)
    ->  node(Workshop, LevelI, Else, Then, Diagram)
    ;   ht_get(Results, key(I, T, E), Known) -> Diagram = Known
    ;   Level is min(LevelI, min(LevelT, LevelE)),
        branches(If, Level, If0, If1),
        branches(Then, Level, Then0, Then1),
        branches(Else, Level, Else0, Else1),
        '$bdd_if'(Workshop, If0, Then0, Else0, Low),
        '$bdd_if'(Workshop, If1, Then1, Else1, High),
        node(Workshop, Level, Low, High, Diagram),
        ht_put_new(Results, key(I, T, E), Diagram)
    ).

branches(Node, Level, Low, High) :- ( Node = node(_, Level, Low, High) -> true ; Low = Node, High = Node ).

% '$bdd_quantify'(+Workshop, +Which, +Levels, +Body, -Diagram): Body holds for `some`, or for `all`, values of the
% inputs whose bits are set in Levels.
'$bdd_quantify'(Workshop, Which, Levels, Body, Diagram) :-
    '$bdd_plan'(Body, Plan),
    '$bdd_leaf'(0, False),
    '$bdd_leaf'(1, True),
    '$bdd_fold'(quantified(Workshop, Which, Levels), Plan, False, True, Diagram).

quantified(Workshop, Which, Levels, Level, Low, High, Diagram) :-
    (   Levels >> Level /\ 1 =:= 0 -> node(Workshop, Level, Low, High, Diagram)
    ;   Which == some -> '$bdd_leaf'(1, True), '$bdd_if'(Workshop, Low, True, High, Diagram)
    ;   '$bdd_leaf'(0, False), '$bdd_if'(Workshop, Low, High, False, Diagram)
    ).

% '$bdd_plan'(+Diagram, -Plan): Plan is plan(Root, Steps). A node is newer than its branches, so the root's Id bounds
% all the others.
'$bdd_plan'(Diagram, plan(Root, Steps)) :-
    arg(1, Diagram, Newest),
    numbered(Newest, 1, 2, Numbers),
    steps(Diagram, Numbers, Root, 2, _, Steps, []).

steps(node(Id, Level, Low, High), Numbers, Number, Before, After, Steps, Rest) :-
    arg(Id, Numbers, Number),
    (   nonvar(Number)
    ->  After = Before, Steps = Rest
    ;   steps(Low, Numbers, L, Before, Between, Steps, More),
        steps(High, Numbers, H, Between, Last, More, [step(Level, L, H)|Rest]),
        After is Last + 1,
        Number = After
    ).

% A term with a place for each number up to Last, of which the leaves' are filled.
numbered(Last, False, True, Places) :-
    Count is max(2, Last),
    functor(Places, places, Count),
    arg(1, Places, False),
    arg(2, Places, True).

% '$bdd_fold'(:Combine, +Plan, +False, +True, -Value): works out a value for each node from those of its branches, by
% call(Combine, Level, Low, High, Value), and gives the root's. False and True are the values of the leaves.
'$bdd_fold'(Combine, plan(Root, Steps), False, True, Value) :-
    numbered(Root, False, True, Values),
    foldl(fold_step(Combine, Values), Steps, 3, _),
    arg(Root, Values, Value).

fold_step(Combine, Values, step(Level, L, H), Number, Next) :-
    arg(L, Values, Low),
    arg(H, Values, High),
    call(Combine, Level, Low, High, Value),
    arg(Number, Values, Value),
    Next is Number + 1.
