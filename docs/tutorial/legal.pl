% legal(+Sequence): each digit after the first two is the last digit of a sum.
legal([A, B|Digits]) :- carries_on([B, A], Digits).

carries_on(_, []).
carries_on(Before, [Digit|Digits]) :-
    follows(Before, Digit),
    carries_on([Digit|Before], Digits).

follows(Before, Digit) :-
    offer(Before, Sum),
    Sum mod 10 =:= Digit,
    !.
