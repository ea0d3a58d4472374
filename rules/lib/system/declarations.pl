% Declarations and hints that programs make for other systems, and that change no answers here.

:- module('$declarations', [
    (thread_local)/1, (module_transparent)/1, (public)/1, (volatile)/1, det/1, non_terminal/1, require/1,
    redefine_system_predicate/1, expects_dialect/1, set_module/1, license/1,
    trim_stacks/0, debug/0, leash/1, visible/1, predicate_options/3
]).

:- meta_predicate thread_local(:).

%! thread_local(:Indicators)
%  The same as dynamic/1, since no two threads share a database.
thread_local(Indicators) :- dynamic(Indicators).

%! module_transparent(+Indicators)
%  Warns that these predicates will run in their own module. Use meta_predicate/1.
module_transparent(Indicators) :-
    Text = "module_transparent has no effect on ~q: declare meta_predicate instead",
    print_message(warning, format(Text, [Indicators])).

%! public(+Indicators)
%! volatile(+Indicators)
%! det(+Indicators)
%! non_terminal(+Indicators)
%! require(+Indicators)
%! redefine_system_predicate(+Head)
%! expects_dialect(+Dialect)
%! set_module(+Property)
%! license(+License)
%! predicate_options(+Indicator, +Argument, +Options)
%! debug
%! leash(+Ports)
%! visible(+Ports)
%  Accepted, with no effect.
public(_).
volatile(_).
det(_).
non_terminal(_).
require(_).
redefine_system_predicate(_).
expects_dialect(_).
set_module(_).
license(_).
predicate_options(_, _, _).
debug.
leash(_).
visible(_).

%! trim_stacks
%  The same as garbage_collect/0.
trim_stacks :- garbage_collect.
