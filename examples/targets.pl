takings(Shop, Total) :- aggregate(sum(Units * Price), Item^sales(Shop, Item, Units, Price), Total).

on_target(Shop, Desk) :-
    shops(Shop, Target, Manager),
    takings(Shop, Total),
    Total >= Target,
    Desk = Manager.desk.
