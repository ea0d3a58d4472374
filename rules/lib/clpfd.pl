% Constraints over integers. This file holds the common ones; those under clpfd/ load when they are first called.

:- module(clpfd, [
    op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/), op(730, yfx, #\),
    op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, [#=, #\=, #<, #>, #=<, #>=, in, ins, in_set]), op(450, xfx, ..),
    (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (in)/2, (ins)/2,
    (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#/\)/2, (#\)/2, (#\)/1,
    all_different/1, all_distinct/1, element/3, tuples_in/2, circuit/1, indomain/1, label/1,
    fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_degree/2
]).

%! ?A #= ?B
%! ?A #\= ?B
%! ?A #< ?B
%! ?A #> ?B
%! ?A #=< ?B
%! ?A #>= ?B
%  Compare integer expressions, which may hold variables. The functions are + - * // div mod rem ^ abs min max and
%  /\ \/ xor \ << >> msb lsb popcount. A comparison is false where a function has no value, as in a division by zero.
A #= B :- '$fd_equal'(A, B).
A #\= B :- '$fd_unequal'(A, B).
A #< B :- '$fd_below'(A, B).
A #> B :- '$fd_above'(A, B).
A #=< B :- '$fd_at_most'(A, B).
A #>= B :- '$fd_at_least'(A, B).

%! ?X in +Domain
%! +Xs ins +Domain
%  X, or each of Xs, is in Domain: an integer, Low..High, or Domain \/ Domain. Low may be `inf` and High `sup`.
X in Domain :- '$fd_in'(X, Domain).
Xs ins Domain :- '$fd_ins'(Xs, Domain).

%! ?P #<==> ?Q
%! ?P #==> ?Q
%! ?P #<== ?Q
%! ?P #\/ ?Q
%! ?P #/\ ?Q
%! ?P #\ ?Q
%! #\ ?P
%  If and only if, implies, is implied by, or, and, exclusive or, and not. An operand is a comparison, an in/2 or
%  tuples_in/2 goal, another such formula, or a truth: 0, 1 or a variable.
P #<==> Q :- '$fd_post'(P #<==> Q).
P #==> Q :- '$fd_post'(P #==> Q).
P #<== Q :- '$fd_post'(P #<== Q).
P #\/ Q :- '$fd_post'(P #\/ Q).
P #/\ Q :- '$fd_post'(P #/\ Q).
P #\ Q :- '$fd_post'(P #\ Q).
#\ P :- '$fd_post'(#\ P).

%! all_different(+Xs)
%! all_distinct(+Xs)
%  No two of Xs are equal. The first acts only when one is fixed. The second costs more, and removes every value that
%  is in no solution of this constraint.
all_different(Xs) :- '$fd_all_different'(all_different(Xs), Xs).
all_distinct(Xs) :- '$fd_all_distinct'(all_distinct(Xs), Xs).

%! element(?Index, +Xs, ?X)
%  X is the element of Xs at Index, counting from 1.
element(Index, Xs, X) :- '$fd_element'(element(Index, Xs, X), [Index, X|Xs]).

%! tuples_in(+Tuples, +Relation)
%  Each of Tuples, a list of variables and integers, equals one of the lists of integers in Relation.
tuples_in(Tuples, Relation) :- '$fd_tuples_in'(Tuples, Relation).

%! circuit(+Successors)
%  Going from each position to the one that it holds makes a single round of all the positions, counting from 1.
circuit(Successors) :- '$fd_circuit'(circuit(Successors), Successors).

%! indomain(?X)
%! label(+Xs)
%  Tries each value for X, or for each of Xs from the left, in ascending order. The domains must be finite.
indomain(X) :- label([X]).
label(Xs) :- '$fd_finite'(Xs), label_each(Xs).

label_each([]).
label_each([X|Xs]) :- ( var(X) -> ascend(X) ; true ), label_each(Xs).

ascend(X) :-
    '$fd_inf'(X, Least),
    (   '$fd_equal'(X, Least)
    ;   '$fd_unequal'(X, Least),
        ( var(X) -> ascend(X) ; true )
    ).

%! fd_var(@Term)
%  Term is a constrained variable.
fd_var(Term) :- get_attr(Term, clpfd, _).

%! fd_inf(?X, -Least)
%! fd_sup(?X, -Greatest)
%! fd_size(?X, -Size)
%! fd_dom(?X, -Domain)
%! fd_degree(?X, -Constraints)
%  What is now known of X: its bounds, how many values it has left, which ones, and how many constraints wait on it.
fd_inf(X, Least) :- '$fd_inf'(X, Least).
fd_sup(X, Greatest) :- '$fd_sup'(X, Greatest).
fd_size(X, Size) :- '$fd_size'(X, Size).
fd_dom(X, Domain) :- '$fd_dom'(X, Domain).
fd_degree(X, Constraints) :- '$fd_degree'(X, Constraints).

attr_unify_hook(Attribute, Other) :- '$fd_unified'(Attribute, Other, Goals), post_again(Goals).

post_again([]).
post_again([Goal|Goals]) :- call(Goal), post_again(Goals).

attribute_goals(X, Qualified, Rest) :- '$fd_residue'(X, Goals), qualified(Goals, Qualified, Rest).

qualified([], Rest, Rest).
qualified([Goal|Goals], [clpfd:Goal|Qualified], Rest) :- qualified(Goals, Qualified, Rest).
