% How much time and how many inferences a goal takes.

:- module(prolog_statistics, [time/1, call_time/2, call_time/3, statistics/0]).
:- meta_predicate time(0), call_time(0, -), call_time(0, -, -).

%! time(:Goal)
%  Calls Goal, and reports on user_error the inferences and time it took to reach each answer, to fail or to throw.
time(Goal) :-
    measured(Goal, Used, Outcome),
    report(Used),
    ( Outcome = throw(Ball) -> throw(Ball) ; Outcome == true ).

report([cpu(Cpu), inferences(Inferences), wall(Wall)]) :-
    ( Wall > 0 -> Share is round(100 * Cpu / Wall) ; Share = ? ),
    ( Cpu > 0 -> Lips is round(Inferences / Cpu) ; Lips = 'Infinite' ),
    format(user_error, "% ~D inferences, ~3f CPU in ~3f seconds (~w% CPU, ~w Lips)~n",
           [Inferences, Cpu, Wall, Share, Lips]).

%! call_time(:Goal, -Used)
%! call_time(:Goal, -Used, -Result)
%  Calls Goal. Used is [cpu(Seconds), inferences(Count), wall(Seconds)], for each answer in turn.
%  With Result, failure is an answer too: Result is `true` or `false`.
call_time(Goal, Used) :-
    call_time(Goal, Used, true).

call_time(Goal, Used, Result) :-
    measured(Goal, Measured, Outcome),
    ( Outcome = throw(Ball) -> throw(Ball) ; Result = Outcome, Used = Measured ).

% The clock restarts whenever Goal is asked for another answer.
measured(Goal, Used, Outcome) :-
    now(Start),
    Clock = clock(Start),
    (   catch(call_cleanup(Goal, Last = true), Ball, true),
        since(Clock, Used),
        (   nonvar(Ball)
        ->  !, Outcome = throw(Ball)
        ;   Last == true
        ->  !, Outcome = true
        ;   ( Outcome = true ; now(Again), nb_setarg(1, Clock, Again), fail )
        )
    ;   since(Clock, Used), Outcome = false
    ).

now(now(Cpu, Inferences, Wall)) :-
    get_time(Wall),
    statistics(cputime, Cpu),
    statistics(inferences, Inferences).

since(clock(now(Cpu0, Inferences0, Wall0)), [cpu(Cpu), inferences(Inferences), wall(Wall)]) :-
    now(now(Cpu1, Inferences1, Wall1)),
    Cpu is Cpu1 - Cpu0,
    Inferences is Inferences1 - Inferences0,
    Wall is Wall1 - Wall0.

%! statistics
%  Reports on user_error the processor time and inferences used so far.
statistics :-
    now(now(Cpu, Inferences, _)),
    format(user_error, "% ~3f seconds cpu time for ~D inferences~n", [Cpu, Inferences]).
