% library(quintus), library(arithmetic), library(codesio) and library(ansi_term).

:- arithmetic_function(double/1).

double(X, Y) :- Y is 2 * X.
above(X) :- double(X + 1) > double(2).

case(function(Name), (call(Name, 0.5, Y), Expression =.. [Name, 0.5]), true(Y =:= Expression)) :-
    member(Name, [abs, acos, asin, atan, ceiling, cos, floor, log, log10, round, sign, sin, sqrt, tan]).
case(two_arguments, (pow(2, 5, P), atan2(0, 1, A)), true(P-A == 32-0.0)).
case(terms, (atom_char(a, C), genarg(N, f(x), x), simple(_), \+ simple(f(x)), otherwise), true(C-N == 97-1)).
case(exceptions, on_exception(Ball, raise_exception(x), true), true(Ball == x)).
case(skip_line, (open_codes_stream(`a\nb`, In), skip_line(In), get_char(In, C), close(In)), true(C == b)).
case(declared_function, (above(2), \+ above(1)), true).
case(function_at_run_time, arithmetic_expression_value(1 + double(double(2)), V), true(V == 9)).
case(to_codes,
     (format_to_codes("~a", [a], L, M), write_to_codes(b, M, N), write_term_to_codes('C', N, O, [quoted(true)]),
      with_output_to_codes(write(d), O)),
     true(L == `ab'C'd`)).
case(from_codes, read_from_codes(`f(x).`, T), true(T == f(x))).
case(no_colour_in_text, ansi_format([bold, fg(red)], "~w", [a]), output(a)).
case(cursor, tty_goto(2, 0), output('\e[1;3H')).
case(size, tty_size(Rows, Columns), true((integer(Rows), integer(Columns)))).
