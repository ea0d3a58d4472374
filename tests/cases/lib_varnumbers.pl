% library(varnumbers).

:- use_module(library(varnumbers)).

case(numbervars, numbervars(f(X, Y, X)), true(X-Y == '$VAR'(0)-'$VAR'(1))).
case(varnumbers, varnumbers(f('$VAR'(0), ['$VAR'(2)], '$VAR'(0), '$VAR'(a)), T), all(T, [f(X, [_], X, '$VAR'(a))])).
case(varnumbers_keeps_variables, varnumbers(f(X), T), true(T == f(X))).
case(varnumbers_from, varnumbers(f('$VAR'(0), '$VAR'(2)), 1, T), all(T, [f('$VAR'(0), _)])).
case(names, varnumbers_names(f('$VAR'('Y'), '$VAR'('X'), '$VAR'('Y')), T, N),
     all(T-N, [f(Y, X, Y)-['X' = X, 'Y' = Y]])).
case(max_var_number, max_var_number(f('$VAR'(3), ['$VAR'(1)]), 0, M), true(M == 3)).
case(max_var_number_none, max_var_number(f(_), -1, M), true(M == -1)).
