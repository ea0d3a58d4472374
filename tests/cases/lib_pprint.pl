% library(pprint) and library(portray_text).

case(fits, print_term([a-1, 'B'], []), output('[a-1,\'B\']')).
case(arguments, print_term(f(a, [1, 2]), [right_margin(8)]), output('f(a,\n  [1,2])')).
case(elements, print_term([k-[one, two]|t], [right_margin(10)]), output('[ k - [ one,\n    two\n  ]\n| t\n]')).
case(tabs, print_term(elements(a, b), [right_margin(10)]), output('elements(a,\n\t b)')).
case(cyclic, (X = f(X), with_output_to(string(S), print_term(X, [right_margin(1)]))), true(S \== "")).
case(text, (portray_text(true), portray_text(true), print([`a\nb`, `ab`, [1, 2, 3]])),
     output('[`a\\nb`,[97,98],[1,2,3]]')).
case(codes_again, (portray_text(false), print(`abc`)), output('[97,98,99]')).
case(no_tabs, print_term(elements(a, b), [right_margin(10), tab_width(0)]), output('elements(a,\n         b)')).
case(indented, print_term(f(a, b), [right_margin(4), indent_arguments(1)]), output('f(\n a,\n b)')).
case(one_line, print_term(f(a, b), [right_margin(4), indent_arguments(false)]), output('f(a,b)')).
case(no_operators, print_term(aa + b, [right_margin(4), operators(false)]), output('+(aa,\n  b)')).
case(full_stop, (print_term(a, [fullstop(true), nl(true)]), print_term(+, [fullstop(true)])), output('a.\n+ .')).
