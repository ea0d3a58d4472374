follows(Before, Digit) :-
    offer(Before, Sum),
    Sum mod 10 =:= Digt,
    !.

carries_on(Before, [Digit|Digits]) :-
    follow(Before, Digit),
    carries_on([Digit|Before], Digits).
