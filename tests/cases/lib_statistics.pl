% library(statistics)

:- use_module(library(statistics)).

% The lines that all the answers of Goal write to user_error.
reports(Goal, Lines) :-
    stream_property(Old, alias(user_error)),
    setup_call_cleanup(( open('errors.txt', write, Out), set_stream(Out, alias(user_error)) ),
                       forall(Goal, true),
                       ( set_stream(Old, alias(user_error)), close(Out) )),
    read_file_to_string('errors.txt', Text, []),
    string_lines(Text, Lines).

timing(Line) :- split_string(Line, " ", "", ["%", _, "inferences,", _, "CPU", "in", _, "seconds"|_]).

loop(0) :- !.
loop(N) :- M is N - 1, loop(M).

case(time, reports((time(X = 1), X == 1), L), true((L = [Line], timing(Line)))).
case(time_failure, reports(time(fail), L), true((L = [Line], timing(Line)))).
case(time_each_answer, reports(time((true ; true)), L), true((L = [_, _], maplist(timing, L)))).
case(time_throws, reports(time(throw(x)), _), throws(x)).
case(statistics, reports(statistics, L), true((member(S, L), sub_string(S, _, _, _, "seconds cpu time for")))).
case(call_time, (call_time(loop(1000), Used), option(inferences(N), Used), option(cpu(C), Used), option(wall(W), Used)),
     true((between(1000, 5000, N), C >= 0, W >= 0))).
case(call_time_answers, call_time(member(X, [a, b]), _), all(X, [a, b])).
case(call_time_fails, call_time(fail, _), fail).
case(call_time_result, call_time(fail, _, Result), true(Result == false)).
