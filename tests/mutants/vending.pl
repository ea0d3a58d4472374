% A vending machine, as states and the events that change them.
%? run([insert(50), insert(20), choose(cocoa), collect], idle, idle, [cocoa, change(0)])
%? run([insert(100), choose(soup), collect], idle, idle, [soup, change(10)])
%? run([insert(20), cancel], idle, idle, [change(20)])

coin(20).
coin(50).
coin(100).
costs(cocoa, 70).
costs(soup, 90).
costs(water, 40).
stock(cocoa, 3).
stock(soup, 1).
stock(water, 0).

event(insert(Coin), idle, credit(Coin), []) :- coin(Coin).
event(insert(Coin), credit(Old), credit(New), []) :- coin(Coin), New is Old + Coin.
event(cancel, credit(Sum), idle, [change(Sum)]).
event(choose(Drink), credit(Sum), serving(Left), [Drink]) :-
    stock(Drink, Count),
    Count > 0,
    costs(Drink, Price),
    Sum >= Price,
    Left is Sum - Price.
event(collect, serving(Left), idle, [change(Left)]).

run([], State, State, []).
run([Event|Events], State, Last, Given) :-
    event(Event, State, Next, Now),
    run(Events, Next, Last, Later),
    append(Now, Later, Given).
