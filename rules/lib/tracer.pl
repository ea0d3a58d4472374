% A four-port tracer. It interprets the goal, so compiled code pays nothing.

:- module(prolog_trace, [trace/0, notrace/0, nodebug/0, trace/1, spy/1, nospy/1, nospyall/0]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/display)).

:- meta_predicate trace(0).
:- dynamic spied/2.

%! trace
%! notrace
%  Start and stop tracing the queries typed at the prompt. While there are spy points, queries still stop at those.
trace :- '$require_effects', nb_setval('$tracing', creep).
notrace :- ( spied(_, _) -> nb_setval('$tracing', leap) ; nb_setval('$tracing', off) ).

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
%  skips to the end of this goal, `l` leaps to the next spy point, `n` runs on untraced, and `a` abandons Goal.
%  If the prompt is only watching spy points, it starts by leaping.
trace(Goal) :-
    ( '$global'('$tracing', leap) -> Mode = leap ; Mode = creep ),
    catch(interpret(Goal, ports(state(Mode)), _), '$stop'(abandoned), fail).

% A goal that leaves no choice has no Redo port, and so no Fail port after its Exit.
ports(_, _, cut, _, Run) :- !, call(Run).
ports(State, Goal, Kind, Frame, Run) :-
    arg(6, Frame, Depth),
    show(State, 'Call', Goal, Depth),
    (   ( Kind = tabled(_) -> explore(Run, fail) ; true ),
        '$barrier'(Before),
        call(Run),
        '$barrier'(After),
        (   Before == After
        ->  !, show(State, 'Exit', Goal, Depth)
        ;   ( show(State, 'Exit', Goal, Depth) ; show(State, 'Redo', Goal, Depth), fail )
        )
    ;   show(State, 'Fail', Goal, Depth),
        fail
    ).

show(State, Port, Goal, Depth) :-
    arg(1, State, Mode),
    (   stops(Mode, Goal, Depth)
    ->  query_names(Names),
        goal_text(Goal, Names, 100, Text),
        Level is Depth + 1,
        '$fresh_line',
        format(user_error, "~t~w:~8| (~d) ~w ? ", [Port, Level, Text]),
        read_command(Command),
        obey(Command, State, Port, Goal, Depth)
    ;   true
    ).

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
command(l, leap).
command(n, nodebug).
command('a\x3\\x4\', abort).

obey(abort, _, _, _, _) :- !, throw('$stop'(abandoned)).
obey(help, State, Port, Goal, Depth) :- !,
    format(user_error, "Enter or c: creep, s: skip, l: leap, n: no more tracing, a: abandon the query~n", []),
    show(State, Port, Goal, Depth).
obey(skip, State, _, _, Depth) :- !, nb_setarg(1, State, skip(Depth)).
obey(Mode, State, _, _, _) :- nb_setarg(1, State, Mode).
