% library(main)

:- use_module(library(main)).

main(Arguments) :- writeq(Arguments).

tool:opt_type(v, verbose, boolean).
tool:opt_type(verbose, verbose, boolean).
tool:opt_type(n, count, integer).
tool:opt_type(count, count, integer).
tool:opt_type(dry_run, dry_run, boolean).
tool:opt_type(mode, mode, oneof([a, b])).
tool:opt_type(r, rank, between(1, 5)).
tool:opt_type(t, goal, term).
tool:opt_type(s, text, string).
tool:opt_type(x, scale, float).
tool:opt_type(f, input, file(read)).
tool:opt_type(j, jobs, (natural|oneof([auto]))).
tool:opt_help(count, "How many").
tool:opt_help(help(usage), " [options] file").
tool:opt_meta(count, 'N').

typed(Argv, Positional, Options) :- argv_options(tool:Argv, Positional, Options, [on_error(error)]).

usage(Lines) :-
    stream_property(Old, alias(user_error)),
    setup_call_cleanup(( open('usage.txt', write, Out), set_stream(Out, alias(user_error)) ),
                       argv_usage(tool:debug),
                       ( set_stream(Old, alias(user_error)), close(Out) )),
    read_file_to_string('usage.txt', Text, []),
    string_lines(Text, Lines).

case(main, (set_prolog_flag(argv, [a, '-b']), main), output('[a,\'-b\']')).
case(untyped, argv_options([a, '--x=1', '--full-name=a=b', '--no-y', '--z', b], P, O),
     true(P-O == [a, b]-[x(1), full_name('a=b'), y(false), z(true)])).
case(end_of_options, argv_options(['--a', '--', '--b'], P, O), true(P-O == ['--b']-[a(true)])).
case(typed, typed(['-v', a, '-n', '3', -, '--mode=b'], P, O), true(P-O == [a, -]-[verbose(true), count(3), mode(b)])).
case(short_flags_together, typed(['-vn3'], _, O), true(O == [verbose(true), count(3)])).
case(long_with_next_word, typed(['--count', '4'], _, O), true(O == [count(4)])).
case(switches, typed(['--dry-run', '--no-verbose', '--noverbose', '--dry_run=off'], _, O),
     true(O == [dry_run(true), verbose(false), verbose(false), dry_run(false)])).
case(conversions, typed(['-t', 'f(a)', '-s', a, '-x', '1', '-r5'], _, O),
     true(O == [goal(f(a)), text("a"), scale(1.0), rank(5)])).
case(either_type, typed(['-j', auto, '-j2'], _, O), true(O == [jobs(auto), jobs(2)])).
case(options_first, argv_options(tool:[a, '-v'], P, O, [options_after_arguments(false)]), true(P-O == [a, '-v']-[])).
case(unknown_option, typed(['--zip'], _, _), error(opt_error(unknown_option(tool:zip)))).
case(missing_value, typed(['-n'], _, _), error(opt_error(missing_value(n, integer)))).
case(wrong_value, typed(['-r', '7'], _, _), error(opt_error(value_type(r, between(1, 5), '7')))).
case(missing_file, typed(['-f', absent], _, _), error(opt_error(access_file(absent, read)))).
case(usage, usage([First|L]),
     true((sub_string(First, _, _, 0, " [options] file"), memberchk("-n N, --count=N How many", L)))).
case(debug_options, (cli_parse_debug_options([debug(net), a(1)], O), debugging(net)), true(O == [a(1)])).
case(no_entry_point, (abolish(main/1), main), error(existence_error(entry_point, main))).
case(negative_number_is_no_option, argv_options(['-5'], Words, Options), true(Words-Options == ['-5']-[])).
case(refused_debug_option, cli_parse_debug_options([gspy(a)], _), error(domain_error(_, gspy(a)))).
