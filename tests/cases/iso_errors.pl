% The errors that the standard asks for, many of which the default dialect forgives.

fixed(1).

case(Goal, Goal, error(Formal)) :- raises(Goal, Formal).

raises(atom_length(1.23, _), type_error(atom, 1.23)).
raises(atom_length(a, -1), domain_error(not_less_than_zero, -1)).
raises(atom_chars(_, [a|_]), instantiation_error).
raises(atom_chars(_, [a, f(b)]), type_error(character, f(b))).
raises(atom_concat(1, a, _), type_error(atom, 1)).
raises(sub_atom(f(a), _, _, _, _), type_error(atom, f(a))).
raises(char_code(_, -1), representation_error(character_code)).
raises(number_codes(_, "1 "), syntax_error(_)).
raises(arg(_, f(a), a), instantiation_error).
raises(arg(1, a, _), type_error(compound, a)).
raises(functor(_, f, -1), domain_error(not_less_than_zero, -1)).
raises(functor(_, f(a), 1), type_error(atomic, f(a))).
raises(_ =.. [], domain_error(non_empty_list, [])).
raises(compare(less, a, b), domain_error(order, less)).
raises(sort([a|_], _), instantiation_error).
raises(keysort([a], _), type_error(pair, a)).
raises(term_variables(a, b), type_error(list, b)).
raises(findall(_, true, a), type_error(list, a)).
raises(setof(_, 1, _), type_error(callable, 1)).
raises(call((fail, 1)), type_error(callable, (fail, 1))).
raises(throw(_), instantiation_error).
raises(halt(a), type_error(integer, a)).
raises(clause(fixed(_), _), permission_error(access, private_procedure, fixed/1)).
raises(assertz(fixed(2)), permission_error(modify, static_procedure, fixed/1)).
raises(assertz((a :- 1)), type_error(callable, 1)).
raises(abolish(fixed/1), permission_error(modify, static_procedure, fixed/1)).
raises(abolish(a/(-1)), domain_error(not_less_than_zero, -1)).
raises(current_predicate(a), type_error(predicate_indicator, a)).
raises(_ is 1 / 0, evaluation_error(zero_divisor)).
raises(_ is 1.0 mod 2, type_error(integer, 1.0)).
raises(_ is 2 ^ -1, type_error(float, 2)).
raises(_ is log(0), evaluation_error(undefined)).
raises(_ is a, type_error(evaluable, a/0)).
raises(op(1201, xfx, a), domain_error(operator_priority, 1201)).
raises(op(200, xfx, ','), permission_error(modify, operator, ',')).
raises(current_op(_, yfy, _), domain_error(operator_specifier, yfy)).
raises(set_prolog_flag(nothing, on), domain_error(prolog_flag, nothing)).
raises(set_prolog_flag(unknown, no), domain_error(flag_value, unknown+no)).
raises(current_prolog_flag(1, _), type_error(atom, 1)).
case(unknown_warns_and_fails,
     setup_call_cleanup(set_prolog_flag(unknown, warning), nowhere_defined, set_prolog_flag(unknown, error)), fail).
