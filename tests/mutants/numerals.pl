% Roman numerals, both ways.
%? there_and_back(1994, 'MCMXCIV')
%? there_and_back(58, 'LVIII')

symbol(1000, 'M').
symbol(900, 'CM').
symbol(500, 'D').
symbol(100, 'C').
symbol(90, 'XC').
symbol(50, 'L').
symbol(10, 'X').
symbol(5, 'V').
symbol(4, 'IV').
symbol(1, 'I').

pieces(0, []) :- !.
pieces(Number, [Piece|Pieces]) :-
    symbol(Value, Piece),
    Value =< Number,
    !,
    Left is Number - Value,
    pieces(Left, Pieces).

worth([], 0).
worth([Piece|Pieces], Number) :- symbol(Value, Piece), worth(Pieces, Rest), Number is Value + Rest.

there_and_back(Number, Numeral) :-
    pieces(Number, Pieces),
    atomic_list_concat(Pieces, Numeral),
    worth(Pieces, Number).
