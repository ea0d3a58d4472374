% library(plunit)

:- use_module(library(plunit)).
:- dynamic event/1, heard/1.

:- dynamic user:message_hook/3.
:- multifile user:message_hook/3.
user:message_hook(_, Kind, _) :- nb_current(listening, true), assertz(heard(Kind)).

% Runs Goal, keeping the kinds of its messages in place of printing them.
quietly(Goal) :-
    retractall(heard(_)), retractall(event(_)),
    setup_call_cleanup(nb_setval(listening, true), once(Goal), nb_setval(listening, false)).

events(Spec, Events) :- ignore(quietly(run_tests(Spec))), findall(E, event(E), Events).
note(Event) :- assertz(event(Event)).
saved(File, Text) :- setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).

:- begin_tests(good).
:- dynamic stored/1.
helper(good).
word --> [w].
test(plain) :- true.
test(own_helper, X == good) :- helper(X).
test(own_dynamic, X == 1) :- assertz(stored(1)), retract(stored(X)).
test(own_grammar) :- phrase(word, [w]).
test(true, [true(X > 1)]) :- X = 2.
test(arithmetic, X =:= 2) :- X = 1 + 1.
test(variant, X =@= f(_)) :- X = f(_).
test(all, all(X == [b, a])) :- member(X, [b, a]).
test(set, set(X == [a, b])) :- member(X, [b, a, b]).
test(fail, fail) :- 1 > 2.
test(throws, throws(ball(_))) :- throw(ball(1)).
test(error, error(type_error(_, _))) :- atom_length(f(x), _).
test(nondet, nondet) :- member(_, [1, 2]).
test(forall, [forall(member(X-Y, [1-2, 2-4])), true(Z == Y)]) :- Z is 2 * X.
test(blocked, blocked(later)) :- fail.
test(condition, condition(fail)) :- fail.
:- end_tests(good).

:- begin_tests(bad).
helper(bad).
test(own_helper, X == bad) :- helper(X).
test(fails) :- fail.
test(throws) :- throw(ball).
test(wrong, X == 1) :- X = 2.
test(wrong_all, all(X == [1])) :- member(X, [1, 2]).
test(wrong_set, set(X == [1])) :- X = 2.
test(succeeds, fail) :- true.
test(wrong_ball, throws(a)) :- throw(b).
test(no_ball, throws(a)) :- true.
test(one_of_many, forall(member(X, [1, 0]))) :- X > 0.
test(assertion) :- assertion(1 > 2).
test(choice_point) :- ( true ; true ).
test(known, fixme(later)) :- fail.
:- end_tests(bad).

:- begin_tests(fixtures, [setup(note(open)), cleanup(note(close))]).
test(shared, [setup((X = 1, note(setup))), cleanup(note(cleanup(X)))]) :- note(body(X)).
test(after_failure, cleanup(note(cleanup))) :- fail.
test(running) :- retractall(user:heard(_)), running_tests, once(user:heard(informational)).
:- end_tests(fixtures).

:- begin_tests(skipped, [condition(fail)]).
test(never) :- note(ran).
:- end_tests(skipped).

case(all_options_pass, quietly(run_tests(good)), true(\+ ( heard(K), memberchk(K, [warning, error]) ))).
case(each_fault_is_found,
     findall(T, ( current_test(bad, T, _, _, _), \+ quietly(run_tests(bad:T)) ), Failed),
     true(Failed == [fails, throws, wrong, wrong_all, wrong_set, succeeds, wrong_ball, no_ball, one_of_many,
                     assertion])).
case(everything, quietly(run_tests), fail).
case(list_of_specs, quietly(run_tests([good:[plain, all], bad:own_helper])), true).
case(choice_point_warns, (quietly(run_tests(bad:choice_point)), once(heard(warning))), true).
case(fixtures, events(fixtures:shared, E), true(E == [open, setup, body(1), cleanup(1), close])).
case(cleanup_after_failure, events(fixtures:after_failure, E), true(E == [open, cleanup, close])).
case(unit_condition, events(skipped, E), true(E == [])).
case(running_tests, quietly(run_tests(fixtures:running)), true).
case(test_report, (quietly(run_tests(bad:known)), quietly(test_report(fixme)), once(heard(_))), true).
case(unknown_report, test_report(other), error(domain_error(report_class, other))).
case(unknown_unit, quietly(run_tests(absent)), error(existence_error(unit_test, absent))).
case(units, current_test_unit(Unit, _), all(Unit, [good, bad, fixtures, skipped])).
case(unit_options, current_test_unit(skipped, Options), true(Options == [condition(fail)])).
case(test_options, current_test(good, own_helper, Line, _, Options),
     true((integer(Line), Options = [true(_ == good)]))).
case(helpers_stay_inside, catch(helper(_), error(existence_error(_, _), _), fail), fail).
case(load_test_files,
     ( saved('half.pl', ':- module(half, []).\nhalf(X, Y) :- Y is X // 2.\n'),
       saved('half.plt', ':- begin_tests(half).\ntest(four, Y == 2) :- half(4, Y).\n:- end_tests(half).\n'),
       use_module(half), quietly(load_test_files([])), quietly(run_tests(half)) ), true).
case(silent, (set_test_options([silent(true)]), quietly(run_tests(good:plain))), true(\+ heard(informational))).
case(load_never,
     ( saved('unwanted.pl', ':- begin_tests(unwanted).\ntest(a) :- fail.\n:- end_tests(unwanted).\n'),
       set_test_options([load(never)]), consult(unwanted), current_test(unwanted, _, _, _, _) ), fail).
case(unknown_setting, set_test_options([colour(red)]), error(domain_error(_, colour(red)))).
case(refused_option, set_test_options([sto(true)]), error(domain_error(_, sto(true)))).
case(run_by_make,
     (   set_test_options([load(always)]),
         Tests = ":- begin_tests(made).\ntest(a) :- note(ran).\n:- end_tests(made).\n",
         saved('made.pl', Tests), consult(made), set_test_options([run(make)]),
         quietly(make), findall(Event, event(Event), Unchanged),
         sleep(0.02), saved('made.pl', Tests),
         quietly(make), findall(Event, event(Event), Changed),
         set_test_options([run(manual)])
     ),
     true(Unchanged-Changed == []-[ran])).
