% Two players take turns to move a token along the arrows. Whoever cannot move has lost.

move(a, b). move(b, a). move(b, c). move(c, d).
move(e, a). move(e, d).

:- table wins/1.
wins(Place) :- move(Place, Next), tnot(wins(Next)).

outcome(Place, Outcome) :-
    (   call_delays(wins(Place), Condition)
    ->  ( Condition == true -> Outcome = won ; Outcome = drawn )
    ;   Outcome = lost
    ).
