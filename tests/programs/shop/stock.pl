:- module(stock, [stock/2, each_item/1, total/1]).
:- reexport(money).
:- use_module(library(record)).
:- meta_predicate each_item(2).
:- dynamic item/1.

:- record item(name:atom, price:integer=100).

stock(Name, Options) :- make_item([name(Name)|Options], Item), assertz(item(Item)).

each_item(Goal) :- forall((item(I), item_name(I, N), item_price(I, P)), call(Goal, N, P cents)).

total(Total) :- findall(P cents, (item(I), item_price(I, P)), Ps), foldl(add_money, Ps, 0 cents, Total).
