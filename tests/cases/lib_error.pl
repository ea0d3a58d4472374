% library(error).

:- use_module(library(error)).

:- multifile error:has_type/2.
error:has_type(even, X) :- integer(X), X mod 2 =:= 0.

% sample(Type, Good, Bad)
sample(atom, a, 1).
sample(symbol, a, "a").
sample(atomic, 1, f(x)).
sample(constant, 1, f(x)).
sample(string, "a", a).
sample(callable, f(x), 1).
sample(compound, f(x), a).
sample(number, 1.5, a).
sample(integer, 1, 1.0).
sample(rational, 1r3, 0.5).
sample(float, 1.0, 1).
sample(nonneg, 0, -1).
sample(positive_integer, 1, 0).
sample(negative_integer, -1, 0).
sample(between(1, 3), 3, 1.5).
sample(between(1.0, 3.0), 2, 4).
sample(between(1, inf), 99, 0).
sample(boolean, false, no).
sample(oneof([a, b]), b, c).
sample(pair, a-b, a).
sample(list, [a], [a|b]).
sample(proper_list, [], a).
sample(list(integer), [1], a).
sample(char, a, ab).
sample(code, 97, -1).
sample(text, [0'a], [1, a]).
sample(stream, user_output, nowhere).
sample(type, integer, colour).
sample(even, 2, 3).

refusal(Type, Term, Formal) :- catch((must_be(Type, Term), Formal = none), error(Formal, _), true).

case(good_samples, (sample(T, X, _), \+ (must_be(T, X), is_of_type(T, X))), all(T, [])).
case(bad_samples, (sample(T, _, X), ( is_of_type(T, X) ; \+ refusal(T, X, type_error(T, X)) )), all(T, [])).
case(unbound_samples, (sample(T, _, _), \+ refusal(T, _, instantiation_error)), all(T, [])).
case(encoding, (must_be(encoding, utf8), must_be(encoding, morse)), error(type_error(encoding, morse))).
case(any, must_be(any, _), true).
case(var, must_be(var, a), error(uninstantiation_error(a))).
case(nonvar, must_be(nonvar, _), error(instantiation_error)).
case(ground, must_be(ground, f(_)), error(instantiation_error)).
case(cyclic, must_be(cyclic, a), error(domain_error(cyclic_term, a))).
case(acyclic, (X = f(X), is_of_type(acyclic, X)), fail).
case(partial_list, must_be(list, [a|_]), error(instantiation_error)).
case(partial_list_allowed, must_be(list_or_partial_list, [a|_]), true).
case(partial_list_refused, must_be(list_or_partial_list, a), error(type_error(list, a))).
case(list_element, must_be(list(integer), [1, a]), error(type_error(integer, a))).
case(chars, must_be(chars, [a, 1]), error(type_error(char, 1))).
case(codes, must_be(codes, foo), error(type_error(list(code), foo))).
case(unknown_type, must_be(colour, red), error(existence_error(type, colour))).
case(unbound_type, must_be(_, a), error(instantiation_error)).
case(current_type, current_type(integer, X, Test), true((strip_module(Test, _, G), G == integer(X)))).
case(instantiation_error, instantiation_error(_), error(instantiation_error)).
case(uninstantiation_error, uninstantiation_error(a), error(uninstantiation_error(a))).
case(type_error, type_error(t, a), error(type_error(t, a))).
case(domain_error, domain_error(d, a), error(domain_error(d, a))).
case(existence_error_2, existence_error(k, a), error(existence_error(k, a))).
case(existence_error_3, existence_error(k, a, s), error(existence_error(k, a, s))).
case(permission_error, permission_error(do, k, a), error(permission_error(do, k, a))).
case(representation_error, representation_error(r), error(representation_error(r))).
case(resource_error, resource_error(r), error(resource_error(r))).
case(syntax_error, syntax_error(s), error(syntax_error(s))).
