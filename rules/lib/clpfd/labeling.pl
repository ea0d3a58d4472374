% Search with a choice of strategy, and optimisation by branch and bound.

:- module(clpfd_labeling, [labeling/2]).
:- use_module(library(clpfd)).

%! labeling(+Options, +Xs)
%  Gives values to Xs, whose domains must be finite. Options may hold one from each of four groups, whose defaults
%  come first here, and any number of objectives.
%  The next variable is the `leftmost`, or the leftmost with the fewest values (`ff`), the fewest values and then the
%  most constraints (`ffc`), the least lower bound (`min`) or the greatest upper bound (`max`); or it is drawn by
%  random_variable(Seed).
%  Values are tried `up`, `down`, or as random_value(Seed) draws them.
%  A choice is between one value and the rest (`step`), all the values (`enum`) or two halves (`bisect`).
%  All variables get values (`upto_ground`), or only those on which a constraint waits (`upto_in`); upto_in(Count) also
%  tells how many solutions an answer stands for.
%  The objectives min(Expression) and max(Expression) give the best solutions first; an earlier one counts for more.
labeling(Options, Xs) :-
    ( is_list(Options) -> true ; must_be(list, Options) ),
    '$fd_finite'(Xs),
    Strategy = strategy(Selection, Order, Branching, Extent),
    read_options(Options, Options, Strategy, Costs),
    default(Selection, leftmost),
    default(Order, up),
    default(Branching, step),
    default(Extent, upto_ground),
    ( Selection = random_variable(VariableSeed) -> set_random(seed(VariableSeed)) ; true ),
    ( Order = random_value(ValueSeed) -> set_random(seed(ValueSeed)) ; true ),
    cheapest_first(Costs, Strategy, Xs),
    ( Extent = upto_in(Count) -> term_variables(Xs, Open), foldl(times_size, Open, 1, Count) ; true ).

times_size(X, Before, After) :- fd_size(X, Size), After is Before * Size.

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
group(random_variable(_), 1).
group(up, 2).
group(down, 2).
group(random_value(_), 2).
group(step, 3).
group(enum, 3).
group(bisect, 3).
group(upto_ground, 4).
group(upto_in, 4).
group(upto_in(_), 4).

choose(Choice, Option, All) :-
    (   var(Choice) -> Choice = Option
    ;   Choice == Option -> domain_error(nonrepeating_labeling_options, All)
    ;   domain_error(consistent_labeling_options, All)
    ).

default(Choice, Option) :- ( var(Choice) -> Choice = Option ; true ).

% search(+Xs, +Strategy, +Bound): Bound is `none`, or below(Cost, Best), where Best falls as solutions are found.
search(Xs, Strategy, Bound) :-
    Strategy = strategy(Selection, Order, Branching, Extent),
    ( Bound = below(Cost, Best), integer(Best) -> Cost #< Best ; true ),
    (   next_variable(Selection, Xs, Open, X)
    ->  (   Extent \== upto_ground, Bound == none, fd_degree(X, 0)
        ->  without(Open, X, Others),
            search(Others, Strategy, Bound)
        ;   branch(Branching, Order, X),
            search(Open, Strategy, Bound)
        )
    ;   true
    ).

without([Y|Ys], X, Others) :- ( Y == X -> Others = Ys ; Others = [Y|Rest], without(Ys, X, Rest) ).

next_variable(Selection, Xs, Open, X) :-
    (   atom(Selection) -> '$fd_select'(Selection, Xs, Open, X)
    ;   term_variables(Xs, Open), random_member(X, Open)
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
    (   ( Order = random_value(_) -> maybe ; Order == up )
    ->  ( X #=< Middle ; X #> Middle )
    ;   ( X #> Middle ; X #=< Middle )
    ).

first(up, X, Value) :- fd_inf(X, Value).
first(down, X, Value) :- fd_sup(X, Value).
first(random_value(_), X, Value) :-
    fd_size(X, Size),
    fd_set(X, Set),
    Index is random(Size),
    nth_value(Index, Set, Value).

nth_value(Index, Set, Value) :-
    fdset_parts(Set, Low, High, Rest),
    (   Low + Index =< High
    ->  Value is Low + Index
    ;   Later is Index - (High - Low + 1),
        nth_value(Later, Rest, Value)
    ).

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

% Branch and bound may creep towards the optimum one unit at a time. After many such steps, the range is halved instead.
least_cost(Cost, Strategy, Xs, Least) :-
    fd_inf(Cost, Floor),
    Bound = below(Cost, _),
    nb_setarg(2, Bound, sup),
    (   \+ \+ ( call_nth(improve(Xs, Strategy, Bound), Steps), Steps >= 256, integer(Floor) )
    ->  arg(2, Bound, Best),
        least_between(Floor, Best, Cost, Strategy, Xs, Least)
    ;   arg(2, Bound, Least),
        integer(Least)
    ).

improve(Xs, Strategy, Bound) :-
    search(Xs, Strategy, Bound),
    arg(1, Bound, Cost),
    require_value(Cost),
    nb_setarg(2, Bound, Cost).

% No solution costs less than Floor, and one costs Best.
least_between(Floor, Best, Cost, Strategy, Xs, Least) :-
    Middle is (Floor + Best) div 2,
    Bound = below(Cost, _),
    (   Floor =:= Best
    ->  Least = Best
    ;   \+ \+ ( Cost in Floor..Middle, improve(Xs, Strategy, Bound) )
    ->  arg(2, Bound, Better),
        least_between(Floor, Better, Cost, Strategy, Xs, Least)
    ;   Above is Middle + 1,
        least_between(Above, Best, Cost, Strategy, Xs, Least)
    ).

require_value(Cost) :-
    (   integer(Cost)
    ->  true
    ;   throw(error(instantiation_error, context(labeling/2, 'labelling must give the objective a value')))
    ).
