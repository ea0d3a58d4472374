% Deliveries are asserted, and orders then take from them.
%? day

:- dynamic held/2.

delivery(screws, 40).
delivery(hinges, 6).
delivery(planks, 9).
delivery(screws, 20).
kit(shelf, [2-planks, 12-screws]).
kit(cupboard, [7-planks, 4-hinges, 40-screws]).
ordered(shelf).
ordered(cupboard).

receive(Part, Count) :-
    ( retract(held(Part, Old)) -> true ; Old = 0 ),
    New is Old + Count,
    assertz(held(Part, New)).

take(Count-Part) :-
    held(Part, Old),
    Old >= Count,
    New is Old - Count,
    retract(held(Part, Old)),
    assertz(held(Part, New)).

build(Product) :- kit(Product, Parts), maplist(take, Parts).

day :-
    forall(delivery(Part, Count), receive(Part, Count)),
    forall(ordered(Product), build(Product)).
