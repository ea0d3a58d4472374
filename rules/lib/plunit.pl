% Unit tests. Write clauses test(Name) or test(Name, Options) between `:- begin_tests(Unit).` and
% `:- end_tests(Unit).`, and run them with run_tests/0.

:- module(plunit, [begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, running_tests/0,
                   load_test_files/1, set_test_options/1, test_report/1, current_test/5, current_test_unit/2]).

:- multifile test_case/5.       % test_case(Unit, Name, File:Line, Options, Body), owned by the file that holds it
:- dynamic test_case/5.
:- dynamic unit/3.              % unit(Unit, Module, Options)
:- dynamic open_unit/3.         % open_unit(Unit, Module, File), innermost first
:- dynamic setting/1, running/3.
:- dynamic result/4.            % result(Unit, Name, File:Line, Verdict), from the latest run

% Loading

%! begin_tests(+Unit)
%! begin_tests(+Unit, +Options)
%  Starts a unit. Its other clauses go to a module of its own, which sees the enclosing module's predicates.
%  Options are blocked(Reason), condition(Goal), setup(Goal) and cleanup(Goal). A test takes these too, and
%  true(Check), all(Template == List), set(Template == List), fail, throws(Ball), error(Formal), nondet,
%  forall(Generator), fixme(Reason), timeout(Seconds) and occurs_check(Mode). A bare comparison is a Check.
%  sto(finite_trees) means occurs_check(true), and sto(rational_trees) is the default.
begin_tests(Unit) :-
    begin_tests(Unit, []).

begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    must_be(list, Options),
    maplist(check_option(unit_option), Options),
    atom_concat(plunit_, Unit, Module),
    ( prolog_load_context(module, Outer), Outer \== user -> '$module'(Module, Outer) ; true ),
    ( prolog_load_context(source, File) -> true ; File = user ),
    retractall(unit(Unit, _, _)),
    assertz(unit(Unit, Module, Options)),
    retractall(open_unit(Unit, _, _)),
    asserta(open_unit(Unit, Module, File)).

%! end_tests(+Unit)
%  Ends the unit that begin_tests/1 started.
end_tests(Unit) :-
    (   once(open_unit(Innermost, _, _)), Innermost == Unit
    ->  retractall(open_unit(Unit, _, _))
    ;   throw(error(existence_error(open_unit, Unit), context(end_tests/1, 'it does not match a begin_tests')))
    ).

check_option(Kind, Option) :-
    must_be(nonvar, Option),
    ( call(Kind, Option) -> true ; domain_error(plunit:Kind, Option) ).

unit_option(Option) :-
    memberchk(Option, [blocked(_), condition(_), setup(_), cleanup(_), timeout(_), occurs_check(_), sto(_)]).

test_option(Option) :-
    (   unit_option(Option)
    ;   memberchk(Option, [true(_), all(_), set(_), fail, throws(_), nondet, forall(_), fixme(_)])
    ).

global_test_option(Option) :-
    memberchk(Option, [load(never), load(normal), load(always), run(manual), run(make), run(make(all)), silent(_),
                       cleanup(_), timeout(_), occurs_check(_), sto(false), concurrent(_)]).

expansion(end_of_file, Unit, _, _) :-
    !,
    retractall(open_unit(Unit, _, _)),
    print_message(warning, format("Unit ~q has no end_tests", [Unit])),
    fail.
expansion((:- Directive), _, Module, Expanded) :-
    !,
    \+ file_directive(Directive),
    (   setting(load(never))
    ->  Expanded = []
    ;   Directive =.. [Name, Subject], memberchk(Name, [dynamic, discontiguous, table, initialization])
    ->  Local =.. [Name, Module:Subject], Expanded = (:- Local)
    ;   Expanded = (:- Module:Directive)
    ).
expansion(_, _, _, []) :-
    setting(load(never)),
    !.
expansion(Clause, Unit, Module, plunit:test_case(Unit, Name, File:Line, Options, Module:Body)) :-
    ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
    ( Head = test(Name), Written = [] ; Head = test(Name, Written) ),
    !,
    ( source_location(File, Line) -> true ; File = user, Line = 0 ),
    ( is_list(Written) -> List = Written ; List = [Written] ),
    maplist(normal_option, List, Options),
    maplist(check_option(test_option), Options).
expansion((Head --> Body), _, Module, Module:Clause) :-
    !,
    dcg_translate_rule((Head --> Body), Clause).
expansion(Clause, _, Module, Module:Clause).

% These change how the rest of the file is read, so they act on the enclosing module.
file_directive(Directive) :-
    functor(Directive, Name, _),
    memberchk(Name, [begin_tests, end_tests, use_module, ensure_loaded, include, op, set_prolog_flag, style_check,
                     encoding, if, elif, else, endif]).

normal_option(Option, _) :- var(Option), !, instantiation_error(Option).
normal_option(true, true(true)) :- !.
normal_option(false, fail) :- !.
normal_option(error(Formal), throws(error(Formal, _))) :- !.
normal_option(error(Formal, Context), throws(error(Formal, Context))) :- !.
normal_option(exception(Ball), throws(Ball)) :- !.
normal_option(Check, true(Check)) :- functor(Check, Name, 2), memberchk(Name, [=, ==, =:=, =@=]), !.
normal_option(Option, Option).

%! load_test_files(+Options)
%  For each loaded file, loads the file beside it with the extension `.plt`, if there is one.
%  Options are those of load_files/2.
load_test_files(Options) :-
    forall(( source_file(Source),
             file_name_extension(Base, Extension, Source), Extension \== plt,
             file_name_extension(Base, plt, Tests), exists_file(Tests), \+ source_file(Tests)
           ),
           ( ( module_property(Module, file(Source)) -> true ; Module = user ), load_files(Module:Tests, Options) )).

%! set_test_options(+Options)
%  load(never) skips the units in files loaded later; silent(true) reports only problems; cleanup(true) forgets
%  units once they have run. timeout(Seconds) and occurs_check(Mode) are defaults for all tests. With run(make),
%  make/0 runs the units in the files that it reloads, and with run(make(all)) every unit; run(manual) is the default.
%  concurrent(Bool) is a hint and changes nothing. sto(true) is refused.
set_test_options(Options) :-
    must_be(list, Options),
    maplist(check_option(global_test_option), Options),
    forall(member(Option, Options),
           ( functor(Option, Name, 1), functor(Old, Name, 1), retractall(setting(Old)), assertz(setting(Option)) )).

%! current_test_unit(?Unit, ?Options)
%  Unit is loaded, and has these options.
current_test_unit(Unit, Options) :-
    unit(Unit, _, Options).

%! current_test(?Unit, ?Name, ?Line, ?Body, ?Options)
%  Unit has this test, at that line of its file.
current_test(Unit, Name, Line, Body, Options) :-
    unit(Unit, _, _),
    test_case(Unit, Name, _:Line, Options, Body).

% Running

%! run_tests
%! run_tests(+Spec)
%  Runs every test, or those of Spec: a unit, `Unit:Test`, `Unit:Tests` or a list of these. Fails if any test fails.
run_tests :-
    findall(Unit, unit(Unit, _, _), Units),
    run_tests(Units).

run_tests(Spec) :-
    must_be(nonvar, Spec),
    ( is_list(Spec) -> Specs = Spec ; Specs = [Spec] ),
    retractall(result(_, _, _, _)),
    forall(member(One, Specs), ( One = Unit:Names -> run_unit(Unit, Names) ; run_unit(One, _) )),
    summary,
    \+ result(_, _, _, failed).

:- multifile prolog:make_hook/2.

prolog:make_hook(after, Files) :-
    Files \== [],
    (   setting(run(make(all))) -> run_tests
    ;   setting(run(make)),
        setof(Unit, in_files(Unit, Files), Units),
        run_tests(Units)
    ),
    fail.

in_files(Unit, Files) :- test_case(Unit, _, File:_, _, _), memberchk(File, Files).

run_unit(Unit, Names) :-
    ( unit(Unit, Module, Options) -> true ; existence_error(unit_test, Unit) ),
    guarded(Module, Options, test(Unit, -, unit),
            forall(( test_case(Unit, Name, Where, Own, Body), selected(Name, Names) ),
                   run_test(test(Unit, Name, Where), Module, Own, Options, Body))),
    ( setting(cleanup(true)) -> retractall(unit(Unit, _, _)), retractall(test_case(Unit, _, _, _, _)) ; true ).

selected(Name, Names) :-
    ( is_list(Names) -> \+ \+ memberchk(Name, Names) ; \+ Name \= Names ).

run_test(test(Unit, Name, Where), Module, Options, Defaults, Body) :-
    findall(Setting, setting(Setting), Settings),
    append([Options, Defaults, Settings], Limits),
    (   memberchk(forall(Generator), Options), \+ memberchk(blocked(_), Options)
    ->  term_variables(Generator, Values), Label = Name-Values
    ;   Generator = true, Label = Name
    ),
    Test = test(Unit, Label, Where),
    catch(forall(Module:Generator, guarded(Module, Options, Test, attempt(Test, Module, Options, Limits, Body))),
          error(Formal, Context),
          record(Test, failed("its generator threw ~q", [error(Formal, Context)]))).

% guarded(+Module, +Options, +Subject, +Goal): runs Goal, as the options common to units and tests allow.
guarded(Module, Options, Subject, Goal) :-
    (   memberchk(blocked(Reason), Options)
    ->  record(Subject, blocked(Reason))
    ;   fixture(condition, Module, Options, Subject),
        fixture(setup, Module, Options, Subject)
    ->  call_cleanup(once(Goal), ignore(fixture(cleanup, Module, Options, Subject)))
    ;   true
    ).

fixture(Kind, Module, Options, Subject) :-
    Option =.. [Kind, Goal],
    (   \+ memberchk(Option, Options)
    ->  true
    ;   memberchk(Option, Options), catch(Module:Goal, Ball, true)
    ->  ( var(Ball) -> true ; record(Subject, failed("its ~w threw ~q", [Kind, Ball])), fail )
    ;   Kind \== condition, record(Subject, failed("its ~w failed", [Kind])), fail
    ).

attempt(Test, Module, Options, Limits, Body) :-
    Test = test(Unit, Name, Where),
    setup_call_cleanup(asserta(running(Unit, Name, Where)),
                       catch(limited(Limits, outcome(Options, Body, Outcome)), Ball, Outcome = threw(Ball)),
                       once(retract(running(_, _, _)))),
    catch(verdict(Outcome, Module, Options, Verdict), Error, Verdict = failed("its check threw ~q", [Error])),
    (   memberchk(fixme(Reason), Options)
    ->  functor(Verdict, How, _), record(Test, fixme(Reason, How))
    ;   record(Test, Verdict)
    ).

limited(Limits, Goal) :-
    ( memberchk(timeout(Seconds), Limits), Seconds > 0 -> Timed = call_with_time_limit(Seconds, Goal) ; Timed = Goal ),
    (   ( memberchk(occurs_check(Mode), Limits) ; memberchk(sto(finite_trees), Limits), Mode = true )
    ->  current_prolog_flag(occurs_check, Old),
        setup_call_cleanup(set_prolog_flag(occurs_check, Mode), once(Timed), set_prolog_flag(occurs_check, Old))
    ;   call(Timed)
    ).

outcome(Options, Body, Outcome) :-
    (   member(Option, Options), Option =.. [Kind, Comparison], memberchk(Kind, [all, set])
    ->  Comparison =.. [Compare, Template, Wanted],
        findall(Template, Body, Found),
        (   Kind == set
        ->  sort(Found, Got), sort(Wanted, Expected)
        ;   Got = Found, Expected = Wanted
        ),
        Outcome = answers(Compare, Got, Expected)
    ;   call_cleanup(Body, Finished = true),
        ( Finished == true -> Outcome = succeeded(det) ; Outcome = succeeded(nondet) )
    ->  true
    ;   Outcome = failed
    ).

verdict(threw(Ball), _, Options, Verdict) :-
    (   memberchk(throws(Wanted), Options)
    ->  (   subsumes_term(Wanted, Ball)
        ->  Verdict = passed
        ;   Verdict = failed("wrong error: expected ~q, got ~q", [Wanted, Ball])
        )
    ;   Verdict = failed("threw ~q", [Ball])
    ).
verdict(failed, _, Options, Verdict) :-
    ( memberchk(fail, Options) -> Verdict = passed ; Verdict = failed("failed", []) ).
verdict(answers(Compare, Got, Expected), Module, _, Verdict) :-
    (   maplist(Module:Compare, Got, Expected)
    ->  Verdict = passed
    ;   Verdict = failed("wrong answers: expected ~q, got ~q", [Expected, Got])
    ).
verdict(succeeded(How), Module, Options, Verdict) :-
    (   memberchk(fail, Options)
    ->  Verdict = failed("succeeded, but should fail", [])
    ;   memberchk(throws(Wanted), Options)
    ->  Verdict = failed("succeeded, but should throw ~q", [Wanted])
    ;   member(true(Check), Options), \+ Module:Check
    ->  (   Check =.. [Compare, Got, Expected], memberchk(Compare, [=, ==, =:=, =@=])
        ->  Verdict = failed("wrong answer (compared using ~w): expected ~q, got ~q", [Compare, Expected, Got])
        ;   Verdict = failed("wrong answer: ~q does not hold", [Check])
        )
    ;   How == nondet, \+ memberchk(nondet, Options)
    ->  Verdict = nondet
    ;   Verdict = passed
    ).

% Reporting

record(Test, Verdict) :-
    (   Verdict = failed(Format, Arguments)
    ->  report(error, Test, Format, Arguments), Kept = failed
    ;   Verdict == nondet
    ->  report(warning, Test, "succeeded with a choice point", []), Kept = passed
    ;   Kept = Verdict
    ),
    Test = test(Unit, Name, Where),
    assertz(result(Unit, Name, Where, Kept)).

report(Level, test(Unit, Name, Where), Format, Arguments) :-
    format(string(Text), Format, Arguments),
    (   Where = File:Line
    ->  print_message(Level, format("~w:~w: test ~q: ~w", [File, Line, Unit:Name, Text]))
    ;   print_message(Level, format("unit ~q: ~w", [Unit, Text]))
    ).

summary :-
    maplist(tally, [passed, failed, fixme(_, _)], [Passed, Failed, Flagged]),
    ( setting(silent(true)) -> Level = silent ; Level = informational ),
    forall(result(Unit, Name, Where, blocked(Reason)), report(Level, test(Unit, Name, Where), "blocked: ~w", [Reason])),
    ( Flagged > 0 -> print_message(Level, format("Tests flagged fixme: ~D", [Flagged])) ; true ),
    (   Failed > 0
    ->  Total is Passed + Failed, print_message(error, format("~D of ~D tests failed", [Failed, Total]))
    ;   Passed =:= 0
    ->  print_message(Level, format("No tests to run", []))
    ;   Passed =:= 1
    ->  print_message(Level, format("test passed", []))
    ;   print_message(Level, format("All ~D tests passed", [Passed]))
    ).

tally(Verdict, Count) :-
    aggregate_all(count, result(_, _, _, Verdict), Count).

%! running_tests
%  Prints which test is running.
running_tests :-
    forall(running(Unit, Name, Where), report(informational, test(Unit, Name, Where), "running", [])).

%! test_report(+Kind)
%  Kind is `fixme`: prints how each test with that option fared in the latest run.
test_report(Kind) :-
    ( Kind == fixme -> true ; domain_error(report_class, Kind) ),
    forall(result(Unit, Name, Where, fixme(Reason, How)),
           report(warning, test(Unit, Name, Where), "fixme (~w): ~w", [How, Reason])).

:- multifile system:term_expansion/2.
:- dynamic system:term_expansion/2.

system:term_expansion(Term, Expanded) :-
    open_unit(Unit, Module, File),
    prolog_load_context(source, File),
    !,
    nonvar(Term),
    expansion(Term, Unit, Module, Expanded).
