% Persistent maps as red-black trees, with keys in standard order. A tree is nil or rb(Colour, Left, Key, Value,
% Right). The root is black, no red node has a red child, and all paths down pass equally many black nodes.

:- module(rbtrees, [
    rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_min/3, rb_max/3, rb_next/4, rb_previous/4,
    rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4,
    rb_del_min/4, rb_del_max/4, rb_map/2, rb_map/3, rb_partial_map/4, rb_fold/4, rb_clone/3,
    rb_visit/2, rb_keys/2, rb_size/2, list_to_rbtree/2, ord_list_to_rbtree/2
]).

:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_partial_map(+, +, 2, -), rb_fold(3, +, +, -).

%! rb_new(-Tree)
%! rb_empty(?Tree)
%  Tree has no keys.
rb_new(nil).
rb_empty(nil).

%! is_rbtree(@Term)
%  Term is a well-formed red-black tree.
is_rbtree(Term) :- black_height(Term, red, _), rb_keys(Term, Keys), is_ordset(Keys).

black_height(Tree, Parent, Height) :-
    nonvar(Tree),
    (   Tree = rb(Colour, L, _, _, R)
    ->  black_height(L, Colour, Below),
        black_height(R, Colour, Below),
        ( Colour == black -> Height is Below + 1 ; Colour == red, Parent == black, Height = Below )
    ;   Tree == nil, Height = 0
    ).

%! rb_lookup(+Key, -Value, +Tree)
%  Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :- ( var(Tree) -> instantiation_error(Tree) ; find(Tree, Key, Value) ).

find(rb(_, L, K, V, R), Key, Value) :-
    compare(Order, Key, K),
    ( Order == (<) -> find(L, Key, Value) ; Order == (>) -> find(R, Key, Value) ; Value = V ).

%! rb_in(?Key, ?Value, +Tree)
%  Tree maps Key to Value. Keys come in ascending order.
rb_in(Key, Value, Tree) :- ( var(Tree) -> instantiation_error(Tree) ; entry(Tree, Key, Value) ).

entry(rb(_, L, K, V, R), Key, Value) :-
    (   entry(L, Key, Value)
    ;   R == nil -> Key = K, Value = V
    ;   Key = K, Value = V
    ;   entry(R, Key, Value)
    ).

%! rb_min(+Tree, -Key, -Value)
%! rb_max(+Tree, -Key, -Value)
%  Key is the least or greatest key of Tree, with Value.
rb_min(rb(_, L, K, V, _), Key, Value) :- ( L == nil -> Key = K, Value = V ; rb_min(L, Key, Value) ).

rb_max(rb(_, _, K, V, R), Key, Value) :- ( R == nil -> Key = K, Value = V ; rb_max(R, Key, Value) ).

%! rb_next(+Tree, +Key, -Next, -Value)
%! rb_previous(+Tree, +Key, -Previous, -Value)
%  The key just after or just before Key, with its Value. Fails unless Key is in Tree.
rb_next(Tree, Key, Next, Value) :- after(Tree, Key, none, Next-Value).

rb_previous(Tree, Key, Previous, Value) :- before(Tree, Key, none, Previous-Value).

after(rb(_, L, K, V, R), Key, Nearest, Pair) :-
    compare(Order, Key, K),
    (   Order == (<) -> after(L, Key, K-V, Pair)
    ;   Order == (>) -> after(R, Key, Nearest, Pair)
    ;   rb_min(R, K1, V1) -> Pair = K1-V1
    ;   Pair = Nearest
    ).

before(rb(_, L, K, V, R), Key, Nearest, Pair) :-
    compare(Order, Key, K),
    (   Order == (<) -> before(L, Key, Nearest, Pair)
    ;   Order == (>) -> before(R, Key, K-V, Pair)
    ;   rb_max(L, K1, V1) -> Pair = K1-V1
    ;   Pair = Nearest
    ).

%! rb_insert(+Tree0, +Key, ?Value, -Tree)
%! rb_insert_new(+Tree0, +Key, ?Value, -Tree)
%  Tree is Tree0 with Key mapped to Value. If Tree0 has Key, the first replaces its value and the second fails.
rb_insert(Tree0, Key, Value, Tree) :- insert(Tree0, Key, Value, replace, Tree).

rb_insert_new(Tree0, Key, Value, Tree) :- insert(Tree0, Key, Value, refuse, Tree).

insert(Tree0, Key, Value, IfPresent, Tree) :-
    ( var(Tree0) -> instantiation_error(Tree0) ; put(Tree0, Key, Value, IfPresent, Tree1) ),
    blackened(Tree1, Tree).

blackened(nil, nil).
blackened(rb(_, L, K, V, R), rb(black, L, K, V, R)).

put(nil, Key, Value, _, rb(red, nil, Key, Value, nil)).
put(rb(Colour, L, K, V, R), Key, Value, IfPresent, Tree) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  put(L, Key, Value, IfPresent, L1),
        ( lift_left(L1, K, V, R, red, Lifted) -> Tree = Lifted ; Tree = rb(Colour, L1, K, V, R) )
    ;   Order == (>)
    ->  put(R, Key, Value, IfPresent, R1),
        ( lift_right(R1, K, V, L, red, Lifted) -> Tree = Lifted ; Tree = rb(Colour, L, K, V, R1) )
    ;   IfPresent == replace,
        Tree = rb(Colour, L, K, Value, R)
    ).

% Okasaki's rotations: a node over a red child and a red grandchild becomes a node of Colour over two black ones.
lift_left(rb(red, A, LK, LV, B), K, V, R, Colour, Tree) :-
    (   A = rb(red, A1, AK, AV, A2)
    ->  Tree = rb(Colour, rb(black, A1, AK, AV, A2), LK, LV, rb(black, B, K, V, R))
    ;   B = rb(red, B1, BK, BV, B2),
        Tree = rb(Colour, rb(black, A, LK, LV, B1), BK, BV, rb(black, B2, K, V, R))
    ).

lift_right(rb(red, A, RK, RV, B), K, V, L, Colour, Tree) :-
    (   B = rb(red, B1, BK, BV, B2)
    ->  Tree = rb(Colour, rb(black, L, K, V, A), RK, RV, rb(black, B1, BK, BV, B2))
    ;   A = rb(red, A1, AK, AV, A2),
        Tree = rb(Colour, rb(black, L, K, V, A1), AK, AV, rb(black, A2, RK, RV, B))
    ).

%! rb_update(+Tree0, +Key, ?New, -Tree)
%! rb_update(+Tree0, +Key, ?Old, ?New, -Tree)
%  Tree0 maps Key to Old, and Tree is the same but for mapping it to New.
rb_update(Tree0, Key, New, Tree) :- rb_update(Tree0, Key, _, New, Tree).

rb_update(rb(Colour, L, K, V, R), Key, Old, New, Tree) :-
    compare(Order, Key, K),
    (   Order == (<) -> Tree = rb(Colour, L1, K, V, R), rb_update(L, Key, Old, New, L1)
    ;   Order == (>) -> Tree = rb(Colour, L, K, V, R1), rb_update(R, Key, Old, New, R1)
    ;   Old = V, Tree = rb(Colour, L, K, New, R)
    ).

%! rb_apply(+Tree0, +Key, :Goal, -Tree)
%  As rb_update/5, where call(Goal, Old, New).
rb_apply(Tree0, Key, Goal, Tree) :- rb_update(Tree0, Key, Old, New, Tree), call(Goal, Old, New).

%! rb_delete(+Tree0, +Key, -Tree)
%! rb_delete(+Tree0, +Key, -Value, -Tree)
%  Tree0 maps Key to Value, and Tree is the same without Key.
rb_delete(Tree0, Key, Tree) :- rb_delete(Tree0, Key, _, Tree).

rb_delete(Tree0, Key, Value, Tree) :- remove(Tree0, Key, Value, Tree, _).

% The last argument is shorter if the paths through the new tree have lost a black node, and otherwise same.
remove(rb(Colour, L, K, V, R), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<) -> remove(L, Key, Value, L1, Below), new_left(Below, Colour, L1, K, V, R, Tree, Change)
    ;   Order == (>) -> remove(R, Key, Value, R1, Below), new_right(Below, Colour, L, K, V, R1, Tree, Change)
    ;   Value = V,
        (   R == nil
        ->  only_child(L, Colour, Tree, Change)
        ;   remove_min(R, K1, V1, R1, Below), new_right(Below, Colour, L, K1, V1, R1, Tree, Change)
        )
    ).

only_child(nil, Colour, nil, Change) :- lost(Colour, Change).
only_child(rb(red, L, K, V, R), _, rb(black, L, K, V, R), same).

lost(red, same).
lost(black, shorter).

% When one side is a black node short, its black sibling turns red to match. A red sibling is rotated up first.
new_left(same, Colour, L, K, V, R, rb(Colour, L, K, V, R), same).
new_left(shorter, Colour, L, K, V, rb(Sibling, A, RK, RV, B), Tree, Change) :-
    (   Sibling == red
    ->  new_left(shorter, red, L, K, V, A, L1, _), Tree = rb(black, L1, RK, RV, B), Change = same
    ;   R = rb(red, A, RK, RV, B),
        (   lift_right(R, K, V, L, Colour, Lifted)
        ->  Tree = Lifted, Change = same
        ;   Tree = rb(black, L, K, V, R), lost(Colour, Change)
        )
    ).

new_right(same, Colour, L, K, V, R, rb(Colour, L, K, V, R), same).
new_right(shorter, Colour, rb(Sibling, A, LK, LV, B), K, V, R, Tree, Change) :-
    (   Sibling == red
    ->  new_right(shorter, red, B, K, V, R, R1, _), Tree = rb(black, A, LK, LV, R1), Change = same
    ;   L = rb(red, A, LK, LV, B),
        (   lift_left(L, K, V, R, Colour, Lifted)
        ->  Tree = Lifted, Change = same
        ;   Tree = rb(black, L, K, V, R), lost(Colour, Change)
        )
    ).

%! rb_del_min(+Tree0, -Key, -Value, -Tree)
%! rb_del_max(+Tree0, -Key, -Value, -Tree)
%  Key is the least or greatest key of Tree0, with Value, and Tree is the same without it.
rb_del_min(Tree0, Key, Value, Tree) :- remove_min(Tree0, Key, Value, Tree, _).

rb_del_max(Tree0, Key, Value, Tree) :- remove_max(Tree0, Key, Value, Tree, _).

remove_min(rb(Colour, L, K, V, R), Key, Value, Tree, Change) :-
    (   L == nil
    ->  Key = K, Value = V, only_child(R, Colour, Tree, Change)
    ;   remove_min(L, Key, Value, L1, Below), new_left(Below, Colour, L1, K, V, R, Tree, Change)
    ).

remove_max(rb(Colour, L, K, V, R), Key, Value, Tree, Change) :-
    (   R == nil
    ->  Key = K, Value = V, only_child(L, Colour, Tree, Change)
    ;   remove_max(R, Key, Value, R1, Below), new_right(Below, Colour, L, K, V, R1, Tree, Change)
    ).

%! rb_map(+Tree, :Goal)
%! rb_map(+Tree0, :Goal, -Tree)
%  Goal holds for each value, or relates each value in Tree0 to that of the same key in Tree. Each call runs once.
rb_map(Tree, Goal) :- map(Tree, Goal).

rb_map(Tree0, Goal, Tree) :- map(Tree0, Goal, Tree).

map(nil, _).
map(rb(_, L, _, V, R), Goal) :- map(L, Goal), call(Goal, V), !, map(R, Goal).

map(nil, _, nil).
map(rb(Colour, L0, K, V0, R0), Goal, rb(Colour, L, K, V, R)) :-
    map(L0, Goal, L), call(Goal, V0, V), !, map(R0, Goal, R).

%! rb_partial_map(+Tree0, +Keys, :Goal, -Tree)
%  As rb_map/3, for the values of Keys alone. Fails if one of Keys is missing.
rb_partial_map(Tree0, Keys, Goal, Tree) :- map_keys(Keys, Goal, Tree0, Tree).

map_keys([], _, Tree, Tree).
map_keys([Key|Keys], Goal, Tree0, Tree) :- rb_apply(Tree0, Key, Goal, Tree1), !, map_keys(Keys, Goal, Tree1, Tree).

%! rb_fold(:Goal, +Tree, +Start, -End)
%  Threads a value through Tree in key order: each step is call(Goal, Key-Value, Before, After).
rb_fold(Goal, Tree, Start, End) :- fold(Tree, Goal, Start, End).

fold(nil, _) --> [].
fold(rb(_, L, K, V, R), Goal) --> fold(L, Goal), call(Goal, K-V), fold(R, Goal).

%! rb_clone(+Tree, -Clone, -Pairs)
%  Clone has the keys of Tree with fresh variables for values, and Pairs lists its Key-Value pairs.
rb_clone(Tree, Clone, Pairs) :- map(Tree, unrelated, Clone), rb_visit(Clone, Pairs).

unrelated(_, _).

%! rb_visit(+Tree, -Pairs)
%! rb_keys(+Tree, -Keys)
%  The Key-Value pairs or the keys of Tree, in key order.
rb_visit(Tree, Pairs) :- pairs(Tree, Pairs, []).

rb_keys(Tree, Keys) :- keys(Tree, Keys, []).

pairs(nil) --> [].
pairs(rb(_, L, K, V, R)) --> pairs(L), [K-V], pairs(R).

keys(nil) --> [].
keys(rb(_, L, K, _, R)) --> keys(L), [K], keys(R).

%! rb_size(+Tree, -Size)
%  Tree has Size keys. Takes linear time.
rb_size(Tree, Size) :- count(Tree, 0, Size).

count(nil, N, N).
count(rb(_, L, _, _, R), N0, N) :- count(L, N0, N1), N2 is N1 + 1, count(R, N2, N).

%! list_to_rbtree(+Pairs, -Tree)
%  Tree holds the Key-Value pairs in Pairs. Of pairs with the same key, the first counts.
list_to_rbtree(Pairs, Tree) :- sort(1, @<, Pairs, Sorted), ord_list_to_rbtree(Sorted, Tree).

%! ord_list_to_rbtree(+Pairs, -Tree)
%  The same in linear time, for Pairs whose keys are in strictly ascending order.
ord_list_to_rbtree(Pairs, Tree) :-
    must_be(list, Pairs),
    length(Pairs, Size),
    FullLevels is msb(Size + 1),
    build(Size, FullLevels, Pairs, [], Tree).

% The full levels are black, and the incomplete one below them is red.
build(Size, Levels, Pairs, Rest, Tree) :-
    (   Size =:= 0
    ->  Tree = nil, Rest = Pairs
    ;   ( Levels > 0 -> Colour = black ; Colour = red ),
        Below is Levels - 1,
        SizeL is Size // 2,
        SizeR is Size - SizeL - 1,
        Tree = rb(Colour, L, K, V, R),
        build(SizeL, Below, Pairs, [K-V|Later], L),
        build(SizeR, Below, Later, Rest, R)
    ).
