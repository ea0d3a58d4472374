% Persistent maps as AVL trees, with keys in standard order. A tree is t or t(Key, Value, Tilt, Left, Right), where
% Tilt is < if Left is the taller side, > if Right is, and - if they are level.

:- module(assoc, [
    empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, gen_assoc/3, put_assoc/4, del_assoc/4,
    min_assoc/3, max_assoc/3, del_min_assoc/4, del_max_assoc/4, map_assoc/2, map_assoc/3,
    list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2
]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%! empty_assoc(?Assoc)
%  Assoc has no keys.
empty_assoc(t).

%! is_assoc(@Term)
%  Term is a balanced tree with its keys in order.
is_assoc(Term) :- height(Term, _), assoc_to_keys(Term, Keys), is_ordset(Keys).

height(Tree, Height) :-
    nonvar(Tree),
    (   Tree = t(_, _, Tilt, L, R)
    ->  height(L, HL), height(R, HR),
        tilt(HL, HR, Expected), Tilt == Expected,
        Height is max(HL, HR) + 1
    ;   Tree == t, Height = 0
    ).

tilt(HL, HR, Tilt) :- ( HL =:= HR -> Tilt = (-) ; HL =:= HR + 1 -> Tilt = (<) ; HR =:= HL + 1 -> Tilt = (>) ).

%! get_assoc(+Key, +Assoc, -Value)
%  Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :- ( nonvar(Assoc), tree(Assoc) -> find(Assoc, Key, Value) ; not_a_tree(Assoc) ).

tree(t).
tree(t(_, _, _, _, _)).

not_a_tree(Term) :- ( var(Term) -> instantiation_error(Term) ; type_error(btree, Term) ).

find(t(K, V, _, L, R), Key, Value) :-
    compare(Order, Key, K),
    ( Order == (<) -> find(L, Key, Value) ; Order == (>) -> find(R, Key, Value) ; Value = V ).

%! get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New)
%  Assoc0 maps Key to Old, and Assoc is the same but for mapping it to New.
get_assoc(Key, Assoc0, Old, Assoc, New) :- get_assoc(Key, Assoc0, Old), put_assoc(Key, Assoc0, New, Assoc).

%! gen_assoc(?Key, +Assoc, ?Value)
%  Assoc maps Key to Value. Keys come in ascending order.
gen_assoc(Key, Assoc, Value) :-
    (   ground(Key) -> get_assoc(Key, Assoc, Value)
    ;   nonvar(Assoc), tree(Assoc) -> entry(Assoc, Key, Value)
    ;   not_a_tree(Assoc)
    ).

entry(t(K, V, _, L, R), Key, Value) :-
    (   entry(L, Key, Value)
    ;   R == t -> Key = K, Value = V
    ;   Key = K, Value = V
    ;   entry(R, Key, Value)
    ).

%! put_assoc(+Key, +Assoc0, +Value, -Assoc)
%  Assoc is Assoc0 with Key mapped to Value, whether or not it had Key before.
put_assoc(Key, Assoc0, Value, Assoc) :-
    ( nonvar(Assoc0), tree(Assoc0) -> put(Assoc0, Key, Value, Assoc, _) ; not_a_tree(Assoc0) ).

put(t, Key, Value, t(Key, Value, -, t, t), taller).
put(t(K, V, Tilt, L, R), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  put(L, Key, Value, L1, Below),
        ( Below == same -> Tree = t(K, V, Tilt, L1, R), Change = same ; left_grew(Tilt, K, V, L1, R, Tree, Change) )
    ;   Order == (>)
    ->  put(R, Key, Value, R1, Below),
        ( Below == same -> Tree = t(K, V, Tilt, L, R1), Change = same ; right_grew(Tilt, K, V, L, R1, Tree, Change) )
    ;   Tree = t(K, Value, Tilt, L, R), Change = same
    ).

left_grew(-, K, V, L, R, t(K, V, <, L, R), taller).
left_grew(>, K, V, L, R, t(K, V, -, L, R), same).
left_grew(<, K, V, L, R, Tree, same) :- rotate_right(L, K, V, R, Tree, _).

right_grew(-, K, V, L, R, t(K, V, >, L, R), taller).
right_grew(<, K, V, L, R, t(K, V, -, L, R), same).
right_grew(>, K, V, L, R, Tree, same) :- rotate_left(R, K, V, L, Tree, _).

% Mends a node whose left side is two levels taller than its right. Change says whether that cost it a level.
rotate_right(t(LK, LV, Tilt, A, B), K, V, R, Tree, Change) :-
    (   Tilt == (<) -> Tree = t(LK, LV, -, A, t(K, V, -, B, R)), Change = shorter
    ;   Tilt == (-) -> Tree = t(LK, LV, >, A, t(K, V, <, B, R)), Change = same
    ;   B = t(BK, BV, Inner, B1, B2),
        split_tilt(Inner, TiltL, TiltR),
        Tree = t(BK, BV, -, t(LK, LV, TiltL, A, B1), t(K, V, TiltR, B2, R)), Change = shorter
    ).

rotate_left(t(RK, RV, Tilt, A, B), K, V, L, Tree, Change) :-
    (   Tilt == (>) -> Tree = t(RK, RV, -, t(K, V, -, L, A), B), Change = shorter
    ;   Tilt == (-) -> Tree = t(RK, RV, <, t(K, V, >, L, A), B), Change = same
    ;   A = t(AK, AV, Inner, A1, A2),
        split_tilt(Inner, TiltL, TiltR),
        Tree = t(AK, AV, -, t(K, V, TiltL, L, A1), t(RK, RV, TiltR, A2, B)), Change = shorter
    ).

% The tilts of the two nodes that share out the subtrees of a grandchild raised to the root.
split_tilt(<, -, >).
split_tilt(-, -, -).
split_tilt(>, <, -).

%! del_assoc(+Key, +Assoc0, ?Value, -Assoc)
%  Assoc0 maps Key to Value, and Assoc is the same without Key.
del_assoc(Key, Assoc0, Value, Assoc) :-
    ( nonvar(Assoc0), tree(Assoc0) -> remove(Assoc0, Key, Value, Assoc, _) ; not_a_tree(Assoc0) ).

remove(t(K, V, Tilt, L, R), Key, Value, Tree, Change) :-
    compare(Order, Key, K),
    (   Order == (<) -> remove(L, Key, Value, L1, Below), new_left(Below, Tilt, K, V, L1, R, Tree, Change)
    ;   Order == (>) -> remove(R, Key, Value, R1, Below), new_right(Below, Tilt, K, V, L, R1, Tree, Change)
    ;   Value = V,
        (   L == t -> Tree = R, Change = shorter
        ;   R == t -> Tree = L, Change = shorter
        ;   Tilt == (>) -> remove_min(R, K1, V1, R1, Below), new_right(Below, Tilt, K1, V1, L, R1, Tree, Change)
        ;   remove_max(L, K1, V1, L1, Below), new_left(Below, Tilt, K1, V1, L1, R, Tree, Change)
        )
    ).

new_left(same, Tilt, K, V, L, R, t(K, V, Tilt, L, R), same).
new_left(shorter, Tilt, K, V, L, R, Tree, Change) :-
    (   Tilt == (<) -> Tree = t(K, V, -, L, R), Change = shorter
    ;   Tilt == (-) -> Tree = t(K, V, >, L, R), Change = same
    ;   rotate_left(R, K, V, L, Tree, Change)
    ).

new_right(same, Tilt, K, V, L, R, t(K, V, Tilt, L, R), same).
new_right(shorter, Tilt, K, V, L, R, Tree, Change) :-
    (   Tilt == (>) -> Tree = t(K, V, -, L, R), Change = shorter
    ;   Tilt == (-) -> Tree = t(K, V, <, L, R), Change = same
    ;   rotate_right(L, K, V, R, Tree, Change)
    ).

%! del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc)
%! del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc)
%  Key is the least or greatest key of Assoc0, with Value, and Assoc is the same without it.
del_min_assoc(Assoc0, Key, Value, Assoc) :- remove_min(Assoc0, Key, Value, Assoc, _).

del_max_assoc(Assoc0, Key, Value, Assoc) :- remove_max(Assoc0, Key, Value, Assoc, _).

remove_min(t(K, V, Tilt, L, R), Key, Value, Tree, Change) :-
    (   L == t
    ->  Key = K, Value = V, Tree = R, Change = shorter
    ;   remove_min(L, Key, Value, L1, Below), new_left(Below, Tilt, K, V, L1, R, Tree, Change)
    ).

remove_max(t(K, V, Tilt, L, R), Key, Value, Tree, Change) :-
    (   R == t
    ->  Key = K, Value = V, Tree = L, Change = shorter
    ;   remove_max(R, Key, Value, R1, Below), new_right(Below, Tilt, K, V, L, R1, Tree, Change)
    ).

%! min_assoc(+Assoc, -Key, -Value)
%! max_assoc(+Assoc, -Key, -Value)
%  Key is the least or greatest key of Assoc, with Value.
min_assoc(t(K, V, _, L, _), Key, Value) :- ( L == t -> Key = K, Value = V ; min_assoc(L, Key, Value) ).

max_assoc(t(K, V, _, _, R), Key, Value) :- ( R == t -> Key = K, Value = V ; max_assoc(R, Key, Value) ).

%! map_assoc(:Goal, +Assoc)
%! map_assoc(:Goal, +Assoc0, ?Assoc)
%  Goal holds for each value, or relates each value in Assoc0 to that of the same key in Assoc. Runs in key order.
map_assoc(Goal, Assoc) :- map(Assoc, Goal).

map_assoc(Goal, Assoc0, Assoc) :- map(Assoc0, Goal, Assoc).

map(t, _).
map(t(_, V, _, L, R), Goal) :- map(L, Goal), call(Goal, V), map(R, Goal).

map(t, _, t).
map(t(K, V0, Tilt, L0, R0), Goal, t(K, V, Tilt, L, R)) :- map(L0, Goal, L), call(Goal, V0, V), map(R0, Goal, R).

%! list_to_assoc(+Pairs, -Assoc)
%  Assoc holds the Key-Value pairs in Pairs. A repeated key is an error.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    ( ascending(Sorted) -> from_sorted(Sorted, Assoc) ; domain_error(unique_key_pairs, Pairs) ).

%! ord_list_to_assoc(+Pairs, -Assoc)
%  The same in linear time, for Pairs whose keys are in strictly ascending order.
ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    ( ascending(Pairs) -> from_sorted(Pairs, Assoc) ; domain_error(key_ordered_pairs, Pairs) ).

ascending([]).
ascending([K-_|Pairs]) :- ascending(Pairs, K).

ascending([], _).
ascending([K-_|Pairs], Before) :- Before @< K, ascending(Pairs, K).

from_sorted(Pairs, Assoc) :- length(Pairs, Size), build(Size, Pairs, [], Tree, _), Assoc = Tree.

build(Size, Pairs, Rest, Tree, Height) :-
    (   Size =:= 0
    ->  Tree = t, Rest = Pairs, Height = 0
    ;   SizeL is Size // 2,
        SizeR is Size - SizeL - 1,
        Tree = t(K, V, Tilt, L, R),
        build(SizeL, Pairs, [K-V|Later], L, HL),
        build(SizeR, Later, Rest, R, HR),
        tilt(HL, HR, Tilt),
        Height is HL + 1
    ).

%! assoc_to_list(+Assoc, -Pairs)
%! assoc_to_keys(+Assoc, -Keys)
%! assoc_to_values(+Assoc, -Values)
%  The Key-Value pairs, the keys or the values of Assoc, in key order.
assoc_to_list(Assoc, Pairs) :- pairs(Assoc, Pairs, []).

assoc_to_keys(Assoc, Keys) :- keys(Assoc, Keys, []).

assoc_to_values(Assoc, Values) :- values(Assoc, Values, []).

pairs(t) --> [].
pairs(t(K, V, _, L, R)) --> pairs(L), [K-V], pairs(R).

keys(t) --> [].
keys(t(K, _, _, L, R)) --> keys(L), [K], keys(R).

values(t) --> [].
values(t(_, V, _, L, R)) --> values(L), [V], values(R).
