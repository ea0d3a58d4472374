% Constraints in a file that does not import library(clpfd).
% Needs: CONSTRAINTS

between_three_and_five(X) :- X #> 3, X #< 5.

% The program's own operator and predicate win.
:- op(200, xfy, ins).
sum(mine, _, _).

case(clause_borrows_the_operators, between_three_and_five(X), true(X == 4)).
case(rare_constraints_load, (X in 1..2, chain([X, 2], #<)), true(X == 1)).
case(operators_stay_undefined, current_op(_, _, #=), fail).
case(writing_is_unchanged, (_ in 1..2, writeq(in(a, b))), output('in(a,b)')).
case(reading_is_unchanged, term_to_atom(_, 'a in b'), error(syntax_error(_))).
case(own_operator_is_kept, (1 #< 2, T = (a ins b + c)), true(T == +(ins(a, b), c))).
case(own_predicate_is_kept, (1 #< 2, sum(X, _, _)), true(X == mine)).
