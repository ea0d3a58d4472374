% What happens when a program ends.

:- module('$halting', [at_halt/1, abort/0, '$run_halt_goals'/0]).

:- meta_predicate at_halt(0).
:- dynamic halt_goal/1.

%! at_halt(:Goal)
%  Calls Goal when the program halts, before the goals that were given earlier.
at_halt(Goal) :- asserta(halt_goal(Goal)), nb_setval('$at_halt', true).

'$run_halt_goals' :- ( retract(halt_goal(Goal)) -> '$guarded'('$directive'(Goal)), '$run_halt_goals' ; true ).

%! abort
%  Gives up the current query, by throwing '$aborted'.
abort :- throw('$aborted').
