% jumps(+Pool, +Length, -Sequences): all the legal ways to draw Length digits and finish with a 9.
jumps(Pool, Length, Sequences) :-
    length(Digits, Length),
    setof(Sequence, Digits^jump(Pool, Digits, Sequence), Sequences).

jump(Pool, Digits, Sequence) :-
    draw(Digits, Pool),
    append(Digits, [9], Sequence),
    legal(Sequence).

draw([], _).
draw([Digit|Digits], Pool) :- select(Digit, Pool, Rest), draw(Digits, Rest).
