% The total of a shopping basket, in pence.
%? total(first, 1044)
%? total(second, 860)

price(bread, 140).
price(cheese, 420).
price(apples, 60).
price(coffee, 510).
price(butter, 230).
item(first, bread, 2).
item(first, cheese, 1).
item(first, butter, 2).
item(second, apples, 1).
item(second, coffee, 1).
customer(first, member).
customer(second, guest).
rebate(member, 10).
rebate(guest, 0).

cost(Basket, Cost) :-
    item(Basket, Product, Count),
    price(Product, Each),
    Cost is Count * Each.

postage(Goods, 0) :- Goods >= 1000, !.
postage(_, 290).

total(Basket, Total) :-
    aggregate_all(sum(Cost), cost(Basket, Cost), Goods),
    customer(Basket, Kind),
    rebate(Kind, Percent),
    postage(Goods, Postage),
    Total is Goods - Goods * Percent // 100 + Postage.
