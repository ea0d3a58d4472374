% Flags and statistics.

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

case(defaults, (member(F, [bounded, double_quotes, unknown, iso, occurs_check]), current_prolog_flag(F, V)),
     all(V, [false, string, error, false, false])).
case(enumerates, (current_prolog_flag(F, V), F == max_integer), true(V == 9223372036854775807)).
case(no_such_flag, current_prolog_flag(nothing, _), fail).
case(read_only, set_prolog_flag(bounded, true), error(permission_error(modify, flag, bounded))).
case(bad_value, set_prolog_flag(double_quotes, none), error(domain_error(_, _))).
case(double_quotes, (member(V, [codes, chars, atom]), with_flag(double_quotes, V, term_to_atom(T, '"a"'))),
     all(T, [[97], [a], a])).
case(unknown_fails, with_flag(unknown, fail, no_such_predicate), fail).
case(unknown_still_autoloads, with_flag(unknown, fail, last([a], X)), true(X == a)).
case(prefer_rationals, with_flag(prefer_rationals, true, (E = 1/3, X is E)), true(X == 1r3)).
case(own_flag, (create_prolog_flag(mine, 1, []), create_prolog_flag(mine, 2, [keep(true)]), prolog_flag(mine, V)),
     true(V == 1)).
case(tuning_is_accepted,
     (set_prolog_flag(optimise, true), set_prolog_flag(stack_limit, 2_000_000_000), set_prolog_stack(global, limit(1))),
     true).
case(inferences_grow, (statistics(inferences, A), atom_length(a, _), length(_, 3), statistics(inferences, B)),
     true(B > A)).
case(times(Key), statistics(Key, [Total, Since]), true((integer(Total), Since =< Total))) :-
    member(Key, [runtime, walltime, real_time]).
case(cputime, statistics(cputime, T), true(float(T))).
case(bad_key, statistics(nothing, _), error(domain_error(key, nothing))).
case(no_silent_infinities, set_prolog_flag(float_zero_div, infinity), error(domain_error(flag_value, _))).
case(unknown_exchanged, (unknown(Old, fail), \+ nowhere_defined, unknown(Now, Old)), true(Old-Now == trace-fail)).
case(debugger_settings, (debug, leash(-all), visible(+all), predicate_options(p/1, 1, [])), true).
case(older_statistics,
     (statistics(global_stack, [Used, _]), statistics(local_stack, [_, Free]), statistics(stack_limit, Limit),
      statistics(process_epoch, Start), get_time(Now)),
     true((Used < Limit, Free < Limit, Start =< Now))).
case(created_read_only,
     (create_prolog_flag(mine, 1, [access(read_only)]), set_prolog_flag(mine, 2)), error(permission_error(_, _, _))).
case(created_typed,
     (create_prolog_flag(size, 1, [type(integer)]), set_prolog_flag(size, big)), error(type_error(_, _))).
case(created_kept, (create_prolog_flag(size, 2, [keep(true)]), current_prolog_flag(size, V)), true(V == 1)).
case(created_again, create_prolog_flag(mine, 3, []), error(permission_error(_, _, _))).
case(created_converts, (create_prolog_flag(lit, on, [type(boolean)]), current_prolog_flag(lit, V)), true(V == true)).
