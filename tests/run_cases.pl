% Runs the case files loaded with it, in Cornet or in SWI-Prolog:
%
%     cornet -q -g run_cases -t halt tests/run_cases.pl tests/cases/NAME.pl
%
% A case file is plain Prolog: supporting clauses, and facts case(Name, Goal, Expected), which run in order.
%
%     true                 Goal has exactly one solution
%     true(Check)          Goal has exactly one solution, and Check holds for it
%     fail                 Goal fails
%     all(Template, List)  the solutions, in order, are a variant of List
%     error(Formal)        Goal throws error(E, _), and Formal subsumes E
%     throws(Ball)         Goal throws a term that Ball subsumes
%     output(Text)         Goal succeeds, having written exactly Text

:- multifile(case/3).
:- discontiguous(case/3).

% For `:- if` around the cases that need a part which a build may leave out.
has_part(tabling) :- predicate_property(tnot(_), defined).
has_part(constraints) :- exists_source(library(clpfd)).
has_part(data) :- exists_source(library(http/json)).

run_cases :-
    findall(Verdict, (case(Name, Goal, Expected), case_verdict(Name, Goal, Expected, Verdict)), Verdicts),
    case_count(passed, Verdicts, Passed),
    case_count(failed, Verdicts, Failed),
    write(Passed), write(' passed, '), write(Failed), write(' failed'), nl,
    (   Failed =:= 0, Passed > 0
    ->  true
    ;   halt(1)
    ).

case_count(Verdict, Verdicts, Count) :-
    findall(x, case_element(Verdicts, Verdict), Matches),
    length(Matches, Count).

case_element([X|_], X).
case_element([_|Xs], X) :- case_element(Xs, X).

case_verdict(Name, Goal, Expected, Verdict) :-
    catch(case_outcome(Expected, Goal, Outcome), Ball, Outcome = threw(Ball)),
    (   \+ \+ catch(case_met(Expected, Outcome), _, fail)
    ->  Verdict = passed
    ;   Verdict = failed,
        write('FAILED '), writeq(Name), nl,
        write('    expected: '), writeq(Expected), nl,
        write('    got:      '), writeq(Outcome), nl
    ).

case_outcome(true(Check), Goal, solutions(Solutions)) :- !, findall(Check, Goal, Solutions).
case_outcome(true, Goal, solutions(Solutions)) :- !, findall(true, Goal, Solutions).
case_outcome(all(Template, _), Goal, solutions(Solutions)) :- !, findall(Template, Goal, Solutions).
case_outcome(output(_), Goal, Outcome) :- !,
    ( with_output_to(atom(Text), Goal) -> Outcome = wrote(Text) ; Outcome = failed ).
case_outcome(_, Goal, Outcome) :- ( call(Goal) -> Outcome = succeeded(Goal) ; Outcome = failed ).

case_met(true, solutions([_])).
case_met(true(_), solutions([Check])) :- call(Check).
case_met(fail, failed).
case_met(all(_, List), solutions(Solutions)) :- =@=(List, Solutions).
case_met(error(Formal), threw(error(Thrown, _))) :- subsumes_term(Formal, Thrown).
case_met(throws(Ball), threw(Thrown)) :- subsumes_term(Ball, Thrown).
case_met(output(Text), wrote(Atom)) :- atom_codes(Atom, Codes), atom_codes(Text, Codes).
