% Numbered atoms: each base has a counter, which backtracking does not undo.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic issued/2.

%! gensym(+Base, -Atom)
%  Atom is Base followed by the next number for that base, starting at 1.
gensym(Base, Atom) :-
    ( atom(Base) -> Key = Base ; atomic_list_concat([Base], Key) ),
    ( retract(issued(Key, Last)) -> Next is Last + 1 ; Next = 1 ),
    assertz(issued(Key, Next)),
    atomic_list_concat([Key, Next], Atom).

%! reset_gensym
%! reset_gensym(+Base)
%  Starts all counters, or that of Base, again from 1.
reset_gensym :- retractall(issued(_, _)).

reset_gensym(Base) :- atomic_list_concat([Base], Key), retractall(issued(Key, _)).
