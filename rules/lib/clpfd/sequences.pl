% Constraints on lists: sums, counts and orders.

:- module(clpfd_sequences, [
    sum/3, scalar_product/4, global_cardinality/2, global_cardinality/3, chain/2, lex_chain/1, zcompare/3, transpose/2
]).
:- use_module(library(clpfd)).

%! sum(+Xs, +Relation, ?Expression)
%! scalar_product(+Coefficients, +Xs, +Relation, ?Expression)
%  The sum of Xs, or of each times its integer coefficient, is in Relation to Expression. Relation is one of
%  #=, #\=, #<, #>, #=< and #>=.
sum(Xs, Relation, Expression) :-
    Xs ins inf..sup,
    total(Xs, 0, Sum),
    relate(Relation, Sum, Expression).

scalar_product(Coefficients, Xs, Relation, Expression) :-
    must_be(list(integer), Coefficients),
    Xs ins inf..sup,
    maplist(product, Coefficients, Xs, Products),
    total(Products, 0, Sum),
    relate(Relation, Sum, Expression).

product(Coefficient, X, Coefficient * X).

total([], Sum, Sum).
total([X|Xs], Before, Sum) :- total(Xs, Before + X, Sum).

relate(Relation, Sum, Expression) :-
    require(Relation, [#=, #\=, #<, #>, #=<, #>=], scalar_product_relation),
    call(Relation, Sum, Expression).

require(Term, Allowed, Domain) :-
    (   var(Term) -> instantiation_error(Term)
    ;   memberchk(Term, Allowed) -> true
    ;   domain_error(Domain, Term)
    ).

%! global_cardinality(+Xs, +Pairs)
%! global_cardinality(+Xs, +Pairs, +Options)
%  Each of Xs is one of the integer keys of Pairs, and each Key-Count says how many are that key. With the option
%  cost(Cost, Matrix), Matrix has a row for each of Xs and a column for each key, and Cost totals the chosen entries.
%  The option consistency(value) asks for weaker propagation, which can change no solution, and is ignored.
global_cardinality(Xs, Pairs) :- global_cardinality(Xs, Pairs, []).

global_cardinality(Xs, Pairs, Options) :-
    must_be(list(pair), Pairs),
    must_be(list(nonvar), Options),
    pairs_keys_values(Pairs, Keys, Counts),
    must_be(list(integer), Keys),
    ( sort(Keys, Unique), same_length(Keys, Unique) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    foldl(widen, Keys, 1..0, Domain),
    Xs ins Domain,
    maplist(occurrences(Xs), Keys, Counts),
    length(Xs, Length),
    sum(Counts, #=, Length),
    total(Xs, 0, Sum),
    scalar_product(Keys, Counts, #=, Sum),
    ( memberchk(cost(Cost, Matrix), Options) -> maplist(cost(Keys), Xs, Matrix, Costs), sum(Costs, #=, Cost) ; true ).

widen(Key, Domain, Domain \/ Key).

occurrences(Xs, Key, Count) :- maplist(is_key(Key), Xs, Truths), sum(Truths, #=, Count).

is_key(Key, X, Truth) :- X #= Key #<==> Truth.

cost(Keys, X, Row, Cost) :- element(Column, Keys, X), element(Column, Row, Cost).

%! chain(+Xs, +Relation)
%  Each of Xs is in Relation to the next. Relation is one of #=, #<, #>, #=< and #>=.
chain(Xs, Relation) :-
    Xs ins inf..sup,
    require(Relation, [#=, #<, #>, #=<, #>=], chain_relation),
    link(Xs, Relation).

link(Items, Relation) :-
    (   Items = [A, B|Rest]
    ->  call(Relation, A, B),
        link([B|Rest], Relation)
    ;   true
    ).

%! lex_chain(+Lists)
%  The lists are equally long, and in lexicographic order. Neighbours may be equal.
lex_chain(Lists) :-
    must_be(list(list), Lists),
    maplist(integers, Lists),
    link(Lists, in_order).

integers(Xs) :- Xs ins inf..sup.

in_order(Xs, Ys) :- in_order(Xs, Ys, 1).

% The heads may be equal only if the tails are in order.
in_order([], [], 1).
in_order([X|Xs], [Y|Ys], Truth) :-
    in_order(Xs, Ys, TailsInOrder),
    X #< Y + TailsInOrder #<==> Truth.

%! zcompare(?Order, ?A, ?B)
%  Like compare/3 for integers, but waits until enough is known. Order is <, = or >.
zcompare(Order, A, B) :-
    (   integer(A), integer(B)
    ->  compare(Actual, A, B),
        Order = Actual
    ;   nonvar(Order)
    ->  integers([A, B]),
        ordered(Order, A, B)
    ;   '$fd_order'(zcompare(Order, A, B), Order, A, B),
        ( var(Order) -> await(Order, [A-B]) ; true )
    ).

% The attribute of an open Order lists the pairs that it compares. It is not shown, since their propagators are.
await(Order, Pairs) :-
    ( get_attr(Order, clpfd_sequences, Others) -> append(Pairs, Others, All) ; All = Pairs ),
    put_attr(Order, clpfd_sequences, All).

attr_unify_hook(Pairs, Order) :- ( var(Order) -> await(Order, Pairs) ; maplist(pair_ordered(Order), Pairs) ).

attribute_goals(_, Goals, Goals).

pair_ordered(Order, A-B) :- ordered(Order, A, B).

ordered(<, A, B) :- A #< B.
ordered(=, A, B) :- A #= B.
ordered(>, A, B) :- A #> B.

%! transpose(+Rows, ?Columns)
%  Columns are the columns of the equally long lists Rows, whose elements may be any terms.
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    ( Rows = [First|_] -> columns(First, Rows, Columns) ; Columns = [] ).

columns([], Rows, []) :- maplist(==([]), Rows).
columns([_|Width], Rows, [Column|Columns]) :-
    heads_and_tails(Rows, Column, Rests),
    columns(Width, Rests, Columns).

heads_and_tails([], [], []).
heads_and_tails([[Head|Tail]|Rows], [Head|Heads], [Tail|Tails]) :- heads_and_tails(Rows, Heads, Tails).
