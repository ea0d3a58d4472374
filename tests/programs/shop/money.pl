:- module(money, [op(200, xf, cents), add_money/3, money//1]).

add_money(A cents, B cents, C cents) :- C is A + B.

money(C cents, S0, S) :- format(codes(S0, S), "$~2d", [C]).
