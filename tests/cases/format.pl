% format/1,2,3.

case(terms, format("~w ~q ~k ~a", ['A'+1, 'A'+1, 'A'+1, 'A']), output('A+1 \'A\'+1 +(\'A\',1) A')).
case(no_arguments, format('a~nb'), output('a\nb')).
case(partial_list_is_one_argument, format("~w", [a|b]), output('[a|b]')).
case(text, format("~s~s~s", [[], [a], "é"]), output(aé)).
case(expressions, format("~d ~1f", [1+2, 1/4]), output('3 0.2')).
case(decimals, format("~3d ~1d ~2D", [-7, 0, -123456]), output('-0.007 0.0 -1,234.56')).
case(groups, format("~I ~2I", [1000000, 12345]), output('1_000_000 1_23_45')).
case(radix, format("~16r ~36R", [-255, 35]), output('-ff Z')).
case(bad_radix, format("~37r", [1]), error(domain_error(radix, 37))).
case(exact_rounding, format("~0f ~0f ~30f", [5r2, -5r2, 1r7]), output('3 -3 0.142857142857142857142857142857')).
case(floats, format("~1e ~3g ~g", [12345, 3.14159, 1.0e20]), output('1.2e+04 3.14 1e+20')).
case(not_finite, format("~2f ~e", [inf, nan]), output('inf nan')).
case(padding_is_shared, format("~ta~tb~t~10|", []), output('  a   b   ')).
case(wide_fill, format("~`─t~3|~*t~5|", [0'é]), output('───éé')).
case(overflow_moves_the_stop, format("abcdef~3|a~3+x", []), output('abcdefa  x')).
case(newline_forgets_the_stop, format("a~t~8|~t~nb~t~4+x", []), output('a       \nb   x')).
case(tab_counts_to_eight, format("\t~t~10|x", []), output('\t  x')).
case(fresh_line_after_earlier_output, (write(a), format("~Nb")), output('a\nb')).
case(goals_run_once_in_order, format("~@~w~@", [member(_, [1, 2]), -, (write(a), write(b))]), output('-ab')).
case(goal_output_is_padded, format("~t~@~4|", [format("~a", [x])]), output('   x')).
case(too_few, format("~w", []), error(format('not enough arguments'))).
case(too_many, format("", [a]), error(format('too many arguments'))).
case(truncated, format("~", []), error(format(_))).
case(unknown, format("~y", [a]), error(existence_error(format_character, y))).
case(wrong_argument, format("~a", [f(x)]), error(type_error(text, f(x)))).
case(not_an_integer, format("~d", [1.5]), error(type_error(integer, 1.5))).
case(error_names_format, format("~y", [a]), throws(error(_, context(format/2, _)))).
case(huge_count, format("~*c", [1000000000000000, 0'x]), error(resource_error(_))).
case(chars_with_tail, format(chars(L, [c]), "ab", []), true(L == [a, b, c])).
case(bad_sink, format(number(_), "1", []), error(domain_error(output_sink, _))).
case(overrun_keeps_later_widths, format("~w~5|~w~10|~w~15|.", [toolongtext, b, c]), output('toolongtextb    c    .')).
case(odd_padding_from_the_middle, format("~`at~`bt~`ct~`dt~11|."), output('aaabbcccddd.')).
case(text_before_an_error, catch(format("a ~w ~w b", [x]), error(format(_), _), true), output('a x ')).
case(current_output_by_name, format(current_output, "~w", [x]), output(x)).

case(start_is_written_before_a_mistake,
     (catch(format("a~db", [x]), _, true), catch(format("c~w", []), _, true)), output(ac)).
