% library(option).

:- use_module(library(option)).

case(option, option(a(X), [b(1), a(2), a(3)]), true(X == 2)).
case(option_equation, option(a(X), [a = 1]), true(X == 1)).
case(option_first_only, option(a(2), [a(1), a(2)]), fail).
case(option_missing, option(a(_), [b(1)]), fail).
case(default_used, option(a(X), [b(1)], d), true(X == d)).
case(default_unused, option(a(2), [a(1)], 2), fail).
case(select, select_option(a(X), [b = 1, a = 2, c(3)], R), true(X-R == 2-[b = 1, c(3)])).
case(select_default, select_option(a(X), [b(1)], R, d), true(X-R == d-[b(1)])).
case(merge, merge_options([b(1), a = 2], [c(3), a(4)], M), true(M == [a(2), b(1), c(3)])).
case(merge_nothing, merge_options([], [c = 3, a(4)], M), true(M == [c(3), a(4)])).
case(meta, meta_options(==(goal), m:[goal(x), n(y), goal = z], O), true(O == [goal(m:x), n(y), goal = (m:z)])).
