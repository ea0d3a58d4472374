% Search with a choice of strategy, and optimisation by branch and bound.

:- module(clpfd_labeling, [labeling/2]).
:- use_module(library(clpfd)).

%! labeling(+Options, +Xs)
%  Gives values to Xs, whose domains must be finite. Options may hold one from each of three groups, whose defaults
%  come first here, and any number of objectives.
%  The next variable is the `leftmost`, or the leftmost with the fewest values (`ff`), the fewest values and then the
%  most constraints (`ffc`), the least lower bound (`min`) or the greatest upper bound (`max`).
%  Values are tried `up` or `down`.
%  A choice is between one value and the rest (`step`), all the values (`enum`) or two halves (`bisect`).
%  The objectives min(Expression) and max(Expression) give the best solutions first; an earlier one counts for more.
labeling(Options, Xs) :-
    ( is_list(Options) -> true ; must_be(list, Options) ),
    '$fd_finite'(Xs),
    Strategy = strategy(Selection, Order, Branching),
    read_options(Options, Options, Strategy, Costs),
    default(Selection, leftmost),
    default(Order, up),
    default(Branching, step),
    cheapest_first(Costs, Strategy, Xs).

read_options([], _, _, []).
read_options([Option|Options], All, Strategy, Costs) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = min(Cost) -> Costs = [Cost|More]
    ;   Option = max(Gain) -> Costs = [-Gain|More]
    ;   group(Option, Group) -> arg(Group, Strategy, Choice), choose(Choice, Option, All), Costs = More
    ;   domain_error(labeling_option, Option)
    ),
    read_options(Options, All, Strategy, More).

% group(?Option, ?Group): which argument of the strategy an option sets.
group(leftmost, 1).
group(ff, 1).
group(ffc, 1).
group(min, 1).
group(max, 1).
group(up, 2).
group(down, 2).
group(step, 3).
group(enum, 3).
group(bisect, 3).

choose(Choice, Option, All) :-
    (   var(Choice) -> Choice = Option
    ;   Choice == Option -> domain_error(nonrepeating_labeling_options, All)
    ;   domain_error(consistent_labeling_options, All)
    ).

default(Choice, Option) :- ( var(Choice) -> Choice = Option ; true ).

% search(+Xs, +Strategy, +Bound): Bound is `none`, or below(Cost, Best), where Best falls as solutions are found.
search(Xs, Strategy, Bound) :-
    Strategy = strategy(Selection, Order, Branching),
    ( Bound = below(Cost, Best), integer(Best) -> Cost #< Best ; true ),
    (   '$fd_select'(Selection, Xs, Open, X)
    ->  branch(Branching, Order, X),
        search(Open, Strategy, Bound)
    ;   true
    ).

branch(step, Order, X) :-
    first(Order, X, Value),
    ( X #= Value ; X #\= Value ).
branch(enum, Order, X) :-
    branch(step, Order, X),
    ( var(X) -> branch(enum, Order, X) ; true ).
branch(bisect, Order, X) :-
    fd_inf(X, Least),
    fd_sup(X, Greatest),
    Middle is min((Least + Greatest) // 2, Greatest - 1),
    (   Order == up
    ->  ( X #=< Middle ; X #> Middle )
    ;   ( X #> Middle ; X #=< Middle )
    ).

first(up, X, Value) :- fd_inf(X, Value).
first(down, X, Value) :- fd_sup(X, Value).

cheapest_first([], Strategy, Xs) :-
    search(Xs, Strategy, none).
cheapest_first([Expression|Others], Strategy, Xs) :-
    Cost #= Expression,
    each_cost(Cost, Strategy, Xs),
    cheapest_first(Others, Strategy, Xs).

% Fixes Cost at each value that has a solution, in ascending order.
each_cost(Cost, Strategy, Xs) :-
    least_cost(Cost, Strategy, Xs, Least),
    (   Cost #= Least
    ;   Cost #> Least,
        each_cost(Cost, Strategy, Xs)
    ).

least_cost(Cost, Strategy, Xs, Least) :-
    Bound = below(Cost, _),
    nb_setarg(2, Bound, sup),
    forall(search(Xs, Strategy, Bound), ( require_value(Cost), nb_setarg(2, Bound, Cost) )),
    arg(2, Bound, Least),
    integer(Least).

require_value(Cost) :-
    (   integer(Cost)
    ->  true
    ;   throw(error(instantiation_error, context(labeling/2, 'labelling must give the objective a value')))
    ).
