% A way through the rooms of a house, with keys.
%? walk(porch, attic, [brass_key], _)
%? walk(porch, cellar, [iron_key], _)

door(porch, hall).
door(hall, kitchen).
door(hall, parlour).
door(parlour, study).
door(kitchen, pantry).
door(study, stairs).
door(landing, bedroom).
door(stairs, landing).
locked_door(landing, attic, brass_key).
locked_door(pantry, cellar, iron_key).

passage(From, To, _) :- door(From, To).
passage(From, To, _) :- door(To, From).
passage(From, To, Keys) :- locked_door(From, To, Key), memberchk(Key, Keys).

walk(From, To, Keys, Rooms) :- search(From, To, Keys, [From], Rooms).

search(Room, Room, _, Seen, Rooms) :- reverse(Seen, Rooms).
search(Room, Goal, Keys, Seen, Rooms) :-
    passage(Room, Next, Keys),
    \+ memberchk(Next, Seen),
    search(Next, Goal, Keys, [Next|Seen], Rooms).
