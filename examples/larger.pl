% keep_larger(+Numbers, +Limit, -Larger)
keep_larger([], _, []).
keep_larger([X|Xs], Limit, [X|Larger]) :- X > Limit, !, keep_larger(Xs, Limit, Larger).
keep_larger([_|Xs], Limit, Larger) :- keep_larger(Xs, Limit, Larger).
