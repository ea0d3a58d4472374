% library(gensym).

:- use_module(library(gensym)).

case(counts, (gensym(a_, X), gensym(b_, Y), gensym(a_, Z)), true([X, Y, Z] == [a_1, b_1, a_2])).
case(survives_backtracking, (between(1, 2, _), gensym(c_, X)), all(X, [c_1, c_2])).
case(reset_one, (gensym(d_, _), gensym(e_, _), reset_gensym(d_), gensym(d_, X), gensym(e_, Y)), true(X-Y == d_1-e_2)).
case(reset_all, (gensym(f_, _), reset_gensym, gensym(f_, X)), true(X == f_1)).
case(unbound_base, gensym(_, _), error(instantiation_error)).
