% A four-port tracer. It interprets the goal, so compiled code pays nothing.

:- module(prolog_trace, [trace/0, notrace/0, nodebug/0, trace/1, spy/1, nospy/1, nospyall/0, '$traced'/1]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/display)).

:- meta_predicate trace(0).
:- dynamic spied/2.

%! trace
%! notrace
%  Start and stop tracing, at once and for the later queries typed at the prompt. While there are spy points, queries
%  still stop at those. Within a clause, trace/0 shows the rest of that clause, and then whichever of the program's own
%  predicates its callers go on to call.
trace :- '$require_effects', nb_setval('$tracing', creep), set_mode(creep), '$trace_calls'(_, true).
notrace :- rest_mode(Mode), nb_setval('$tracing', Mode), set_mode(Mode), '$trace_calls'(_, false).

rest_mode(Mode) :- ( spied(_, _) -> Mode = leap ; Mode = off ).

% '$tracing' says how the next query starts, and the mode where this one stops next: see stops/3.
set_mode(Mode) :- nb_setval('$trace_mode', Mode).

%! nodebug
%  Stops tracing, and removes the spy points.
nodebug :- retractall(spied(_, _)), notrace.

%! spy(+Predicate)
%! nospy(+Predicate)
%! nospyall
%  Set and remove spy points, at which the tracer stops even when leaping. Predicate is Name or Name/Arity.
spy(Predicate) :-
    indicator(Predicate, Name, Arity),
    assertz(spied(Name, Arity)),
    settle.

nospy(Predicate) :- indicator(Predicate, Name, Arity), retractall(spied(Name, Arity)), settle.

nospyall :- retractall(spied(_, _)), settle.

indicator(Qualified, Name, Arity) :-
    strip_module(Qualified, _, Predicate),
    ( nonvar(Predicate), Predicate = Name/Arity -> true ; Name = Predicate ),
    must_be(atom, Name).

settle :- ( '$global'('$tracing', creep) -> true ; notrace ).

%! trace(:Goal)
%  Calls Goal, and stops at each Call, Exit, Redo and Fail to read a command: Enter or `c` creeps to the next port, `s`
%  skips to the end of this goal and `u` to that of its caller, `l` leaps to the next spy point, `r` retries this goal
%  and `f` makes it fail, `g` lists the goals that led here, `n` runs on untraced, and `a` abandons Goal.
%  If the prompt is only watching spy points, it starts by leaping.
trace(Goal) :-
    ( '$global'('$tracing', leap) -> set_mode(leap) ; set_mode(creep) ),
    catch(interpret(Goal, ports, _), '$stop'(abandoned), fail).

% '$traced'(+Goal): compiled code calls this for each goal after a trace/0, and the machine for each call to a user's
% predicate while '$trace_calls' is on. That is off while the interpreter has the goal, and on again however it ends.
'$traced'(Goal) :-
    (   '$trace_calls'(true, false)
    ->  (   '$barrier'(Before),
            catch(interpret(Goal, ports, _), Ball, pass_on(Ball)),
            '$barrier'(After),
            go_on_tracing,
            ( Before == After -> ! ; true )
        ;   go_on_tracing, fail
        )
    ;   call(Goal)
    ).

pass_on(Ball) :- ( Ball == '$stop'(abandoned) -> abort ; go_on_tracing, throw(Ball) ).

go_on_tracing :- ( '$global'('$trace_mode', off) -> true ; '$trace_calls'(_, true) ).

% A goal that leaves no choice has no Redo port, and so no Fail port after its Exit. The commands to retry and to fail
% cut back to the choice between these three branches, and a retry leaves word in the box for the third.
ports(_, cut, _, Run) :- !, call(Run).
ports(Goal, Kind, Frame, Run) :-
    Box = box(Goal, Frame, _, onward),
    (   '$barrier'(Before),
        arg(3, Box, Before),
        show('Call', Box),
        go_on(Kind, Run),
        '$barrier'(After),
        (   Before == After
        ->  show('Exit', Box), !
        ;   ( show('Exit', Box) ; show('Redo', Box), fail )
        )
    ;   arg(4, Box, onward),
        show('Fail', Box),
        fail
    ;   arg(4, Box, retry),
        ports(Goal, Kind, Frame, Run)
    ).

go_on(Kind, Run) :-
    (   '$global'('$trace_mode', off) -> compiled(Run)
    ;   ( Kind = tabled(_) -> explore(Run, fail) ; true ), call(Run)
    ).

% An interpreted trace/0 has no need of the machine's help.
show(Port, Box) :-
    '$trace_calls'(_, false),
    Box = box(Goal, Frame, _, _),
    arg(6, Frame, Depth),
    '$global'('$trace_mode', Mode),
    (   stops(Mode, Goal, Depth)
    ->  '$fresh_line',
        format(user_error, "~t~w:~8| ", [Port]),
        write_call(Goal, Depth),
        write(user_error, ' ? '),
        read_command(Command),
        obey(Command, Port, Box, Depth)
    ;   true
    ).

write_call(Goal, Depth) :-
    query_names(Names),
    goal_text(Goal, Names, 100, Text),
    Level is Depth + 1,
    format(user_error, "(~d) ~w", [Level, Text]).

stops(creep, _, _).
stops(skip(Level), _, Depth) :- Depth =< Level.
stops(leap, Goal, _) :- functor(Goal, Name, Arity), spied(Name, Arity).

read_command(Command) :-
    read_key(Key),
    ( command(Keys, Command), sub_atom(Keys, _, 1, _, Key) -> true ; Command = help ),
    format(user_error, "~w~n", [Command]).

% A terminal gives single keys. Elsewhere, each command is a line.
read_key(Key) :-
    (   '$definition'(user:prompt_read_key(_), _) -> user:prompt_read_key(Code), char_code(Key, Code)
    ;   read_line_to_string(user_input, Line), string(Line), string_chars(Line, [Key|_]) -> true
    ;   Key = c
    ).

command('c \n\r', creep).
command(s, skip).
command(u, up).
command(l, leap).
command(r, retry).
command(f, fail).
command(g, goals).
command(n, nodebug).
command('a\x3\\x4\', abort).

obey(creep, _, _, _) :- set_mode(creep).
obey(leap, _, _, _) :- rest_mode(Mode), set_mode(Mode).
obey(nodebug, _, _, _) :- set_mode(off).
obey(skip, _, _, Depth) :- set_mode(skip(Depth)).
obey(up, _, _, Depth) :- Outer is Depth - 1, set_mode(skip(Outer)).
obey(retry, _, Box, _) :- nb_setarg(4, Box, retry), leave(Box).
obey(fail, _, Box, _) :- leave(Box).
obey(abort, _, _, _) :- throw('$stop'(abandoned)).
obey(goals, Port, Box, _) :- print_goals(Box), show(Port, Box).
obey(help, Port, Box, _) :-
    format(user_error, "Enter or c: creep, s: skip, u: up, l: leap, r: retry, f: fail, g: list the goals,~n", []),
    format(user_error, "n: no more tracing, a: abandon the query~n", []),
    show(Port, Box).

% At the Fail port the goal's choices are gone already.
leave(box(_, _, Before, _)) :-
    set_mode(creep),
    nonvar(Before),
    '$cut'(Before),
    fail.

% A frame's depth is that of the goals in its body.
print_goals(box(Goal, Frame, _, _)) :-
    arg(6, Frame, Depth),
    print_goal(Goal, Depth),
    forall(limit(20, ( enclosing(Frame, frame(Head, _, _, _, _, Inner, _, _, _)), Inner > 0 )),
           ( Outer is Inner - 1, print_goal(Head, Outer) )),
    ( Depth > 20 -> More is Depth - 20, format(user_error, "~t~9|... ~D more~n", [More]) ; true ).

print_goal(Goal, Depth) :- format(user_error, "~t~9|", []), write_call(Goal, Depth), nl(user_error).
