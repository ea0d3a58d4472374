% Four in a row: negamax with alpha-beta pruning, move ordering and a memo of positions, on lists of lists.
% peers: swipl
% checksum: 33353555

:- dynamic known/3.

main :-
    length(Board, 6),
    maplist(=([]), Board),
    play(8, Board, x, Moves),
    atomic_list_concat(Moves, Record),
    writeln(Record).

play(0, _, _, []) :- !.
play(Turns, Board, Player, [Column|Moves]) :-
    successors(Board, Player, Successors),
    best(Successors, 3, Player, -10000, 10000, none, Column-Next, _),
    other(Player, Opponent),
    succ(Left, Turns),
    play(Left, Next, Opponent, Moves).

other(x, o).
other(o, x).

successors(Board, Player, Sorted) :-
    findall(Distance-(Column-Next), ( drop(Board, Player, Column, Next), Distance is abs(2 * Column - 7) ), Pairs),
    keysort(Pairs, Ordered),
    pairs_values(Ordered, Sorted).

drop(Board, Player, Column, Next) :-
    nth1(Column, Board, Pile, Others),
    length(Pile, Height), Height < 5,
    append(Pile, [Player], Taller),
    nth1(Column, Next, Taller, Others).

best([], _, _, Alpha, _, Move, Move, Alpha).
best([Column-Next|Rest], Depth, Player, Alpha, Beta, Move0, Move, Value) :-
    other(Player, Opponent),
    Low is -Beta, High is -Alpha,
    search(Depth, Next, Opponent, Low, High, Reply),
    Score is -Reply,
    (   Score >= Beta -> Move = Column-Next, Value = Score
    ;   Score > Alpha -> best(Rest, Depth, Player, Score, Beta, Column-Next, Move, Value)
    ;   best(Rest, Depth, Player, Alpha, Beta, Move0, Move, Value)
    ).

search(0, Board, Player, _, _, Value) :- !, judged(Board, Player, Value).
search(Depth, Board, Player, Alpha, Beta, Value) :-
    Deeper is Depth - 1,
    successors(Board, Player, Successors),
    best(Successors, Deeper, Player, Alpha, Beta, none, _, Value).

judged(Board, Player, Value) :-
    term_hash(Board, Hash),
    (   known(Hash, Board, ForX) -> true
    ;   aggregate_all(sum(Worth), ( window(Board, Cells), worth(Cells, Worth) ), ForX),
        assertz(known(Hash, Board, ForX))
    ),
    ( Player == x -> Value = ForX ; Value is -ForX ).

window(Board, Cells) :-
    member(DX/DY, [1/0, 0/1, 1/1, 1/(-1)]),
    between(1, 6, X), between(1, 5, Y),
    X + 3 * DX =< 6, Top is Y + 3 * DY, between(1, 5, Top),
    findall(Cell, ( between(0, 3, I), CX is X + I * DX, CY is Y + I * DY, cell(Board, CX, CY, Cell) ), Cells).

cell(Board, X, Y, Cell) :- nth1(X, Board, Pile), ( nth1(Y, Pile, Piece) -> Cell = Piece ; Cell = empty ).

worth(Cells, Worth) :-
    exclude(==(empty), Cells, Pieces),
    length(Pieces, Count),
    (   sort(Pieces, [Owner]) -> nth1(Count, [1, 4, 16, 500], Size), ( Owner == x -> Worth = Size ; Worth is -Size )
    ;   Worth = 0
    ).
