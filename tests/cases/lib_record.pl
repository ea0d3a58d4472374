% library(record).

:- use_module(library(record)).

:- record point(x:integer=0, y=1), tag(name).

case(default, (default_point(P), point_y(P, Y), point_data(x, P, X)), true(X-Y == 0-1)).
case(make, make_point([y(5), z(1)], P, Others), true(P-Others == point(0, 5)-[z(1)])).
case(unknown_field, make_tag([z(1)], _), fail).
case(set, (set_x_of_point(2, point(0, 0), P), set_point_fields([y(3)], P, Q)), true(Q == point(2, 3))).
case(in_place, (P = point(0, 0), set_x_of_point(1, P), \+ \+ nb_set_y_of_point(2, P)), true(P == point(1, 2))).
case(typed, set_point_field(x(a), point(0, 0), _), error(type_error(integer, a))).
case(recognise, (is_point(point(1, a)), \+ is_point(point(a, a)), \+ is_point(_)), true).
