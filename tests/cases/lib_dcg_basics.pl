% library(dcg/basics).

:- use_module(library(dcg/basics)).

case(string, phrase(string(S), `ab`, _), all(S, [[], `a`, `ab`])).
case(string_without, phrase(string_without(`,;`, S), `ab;c`, R), true(S-R == `ab`-`;c`)).
case(string_without_string, phrase(string_without(",", S), `ab`), true(S == `ab`)).
case(remainder, phrase(("a", remainder(R)), `abc`), true(R == `bc`)).
case(eos, (member(L, [[], `a`]), phrase(eos, L, _)), all(L, [[]])).
case(eol, (member(L, [`\na`, `\r\nb`, [], `\rc`, `d`]), phrase(eol, L, R)), all(R, [`a`, `b`, []])).
case(blank, phrase(blank, `\n `, R), true(R == ` `)).
case(blanks, phrase(blanks, ` \t\nx`, R), true(R == `x`)).
case(blanks_generate_nothing, phrase((blanks, whites), L), true(L == [])).
case(blanks_to_nl, (member(L, [` \n a`, ` `, ` b`]), phrase(blanks_to_nl, L, R)), all(R, [` a`, []])).
case(white, (member(L, [` `, `\t`, `\n`]), phrase(white, L)), all(L, [` `, `\t`])).
case(whites, phrase(whites, ` \t\nx`, R), true(R == `\nx`)).
case(nonblank, (member(L, [`!`, ` `]), phrase(nonblank(C), L)), all(C, [0'!])).
case(nonblanks, phrase(nonblanks(W), `a-1 b`, R), true(W-R == `a-1`-` b`)).
case(alpha_to_lower, (member(L, [`A`, `b`, `1`, `_`]), phrase(alpha_to_lower(C), L)), all(C, `ab`)).
case(alpha_to_lower_generates, phrase(alpha_to_lower(0'a), L), true(L == `a`)).
case(digit, (member(L, [`/`, `0`, `9`, `:`]), phrase(digit(C), L)), all(C, `09`)).
case(digits, phrase(digits(D), `12x`, R), true(D-R == `12`-`x`)).
case(digits_generate, phrase(digits(`12`), L), true(L == `12`)).
case(integer, (member(L, [`-12`, `+7`, `007`, `-`, `1.5`]), phrase(integer(X), L)), all(X, [-12, 7, 7])).
case(integer_big, phrase(integer(X), `100000000000000000000`), true(X =:= 10 ** 20)).
case(integer_from_chars, phrase(integer(X), ['1', '2']), true(X == 12)).
case(integer_generates, phrase(integer(-42), L), true(L == `-42`)).
case(number, (member(L, [`12`, `-1.5`, `1e2`, `2.5E-1`, `.5`]), phrase(number(X), L)), all(X, [12, -1.5, 100.0, 0.25])).
case(number_before_full_stop, phrase(number(X), `1.`, R), true(X-R == 1-`.`)).
case(number_generates, phrase(number(1.5), L), true(L == `1.5`)).
case(float, (member(L, [`12`, `1.25`]), phrase(float(X), L)), all(X, [1.25])).
case(xdigit, phrase(xdigit(W), `B`), true(W == 11)).
case(xdigit_generates, phrase(xdigit(10), L), true(L == `a`)).
case(xdigits, phrase(xdigits(W), `1Fg`, R), true(W-R == [1, 15]-`g`)).
case(xinteger, phrase(xinteger(X), `-fF`), true(X == -255)).
case(xinteger_generates, phrase(xinteger(255), L), true(L == `ff`)).
case(atom, phrase((atom(ab), atom(c)), L), true(L == `abc`)).
case(atom_unbound, phrase(atom(_), `a`), error(instantiation_error)).
case(prolog_var_name, (member(L, [`_a1 `, `Xy+`, `x`]), phrase(prolog_var_name(N), L, _)), all(N, ['_a1', 'Xy'])).
