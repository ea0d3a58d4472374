% The flags that C++ does not read, and the statistics that are worked out from others.

:- module('$flags', [
    create_prolog_flag/3, unknown/2, set_prolog_stack/2, '$set_flag'/2, '$current_flag'/2, '$derived_statistic'/2
]).

:- dynamic created/2.                   % Flag, and `fixed` or type(Type)

engine_flag(iso).
engine_flag(prefer_rationals).
engine_flag(char_conversion).
engine_flag(double_quotes).
engine_flag(back_quotes).
engine_flag(unknown).
engine_flag(occurs_check).

% default(?Flag, ?Value, ?Allowed): Allowed is `fixed`, `any`, or the list of values that it may be set to.
default(bounded, false, fixed).
default(max_integer, 9223372036854775807, fixed).
default(min_integer, -9223372036854775808, fixed).
default(max_tagged_integer, 1152921504606846975, fixed).
default(min_tagged_integer, -1152921504606846976, fixed).
default(integer_rounding_function, toward_zero, fixed).
default(max_arity, unbounded, fixed).
default(max_procedure_arity, 1024, fixed).
default(dialect, swi, fixed).
default(cornet, true, fixed).
default(version, 90004, fixed).
default(version_data, swi(9, 0, 4, []), fixed).
default(Family, true, fixed) :- '$system_family'(Family).
default(threads, false, fixed).
default(encoding, utf8, [utf8]).
default(character_escapes, true, [true]).
default(float_overflow, error, [error]).
default(float_zero_div, error, [error]).
default(float_undefined, error, [error]).
default(float_underflow, ignore, [ignore]).
default(float_rounding, to_nearest, [to_nearest]).
default(rational_syntax, compatibility, [compatibility]).
default(var_prefix, false, [false]).
default(allow_variable_name_as_functor, false, [false]).
default(debug, Off, [on, off, true, false]) :- ( '$is_iso' -> Off = off ; Off = false ).
default(argv, [cornet], any).
default(verbose, normal, any).
default(cpu_count, Count, any) :- '$statistic'(cpu_count, Count).
default(stack_limit, Bytes, any) :- statistics(memory_limit, Bytes).
default(table_space, Bytes, any) :- '$has_part'((table)/1), '$table_space'(Bytes).

'$current_flag'(Flag, Value) :-
    (   var(Flag)
    ->  setof(Name, Any^Allowed^( engine_flag(Name) ; default(Name, Any, Allowed) ; '$flag_value'(Name, Any) ), Names),
        '$member'(Flag, Names),
        current_prolog_flag(Flag, Value)
    ;   default(Flag, Default, _) -> Value = Default
    ;   must_be(atom, Flag), '$is_iso', domain_error(prolog_flag, Flag)
    ).

'$set_flag'(Flag, Value) :-
    must_be(nonvar, Value),
    must_be(atom, Flag),
    (   engine_flag(Flag) -> Allowed = []
    ;   ( default(Flag, _, Allowed) ; created(Flag, Allowed) ) -> true
    ;   '$is_iso', \+ '$flag_value'(Flag, _) -> domain_error(prolog_flag, Flag)
    ;   Allowed = any
    ),
    (   Allowed == fixed -> permission_error(modify, flag, Flag)
    ;   Flag == table_space, '$has_part'((table)/1) -> '$set_table_space'(Value)
    ;   Allowed = type(Type) -> typed(Type, Value, Kept), '$store_flag'(Flag, Kept)
    ;   ( Allowed == any ; memberchk(Value, Allowed) ) -> '$store_flag'(Flag, Value)
    ;   Allowed = [Only]
    ->  format(atom(Why), 'in Cornet it is always ~w', [Only]),
        throw(error(domain_error(flag_value, Flag+Value), context(set_prolog_flag/2, Why)))
    ;   domain_error(flag_value, Flag+Value)
    ).

%! create_prolog_flag(+Flag, +Value, +Options)
%  Makes a flag. With keep(true), one that exists keeps its value. With access(read_only) it cannot be set, and with
%  type(boolean, atom, integer, float or term) only to such a value.
create_prolog_flag(Flag, Value, Options) :-
    (   option(keep(true), Options), atom(Flag), ( '$flag_value'(Flag, _) ; engine_flag(Flag) ; default(Flag, _, _) )
    ->  true
    ;   must_be(atom, Flag), ( engine_flag(Flag) ; default(Flag, _, _) ; created(Flag, fixed) )
    ->  set_prolog_flag(Flag, Value)
    ;   option(type(Kind), Options, term),
        must_be(oneof([boolean, atom, integer, float, term]), Kind),
        option(access(Access), Options, read_write),
        must_be(oneof([read_write, read_only]), Access),
        ( Kind == term -> Type = any ; Type = Kind ),
        typed(Type, Value, Kept),
        '$require_room',
        '$store_flag'(Flag, Kept),
        retractall(created(Flag, _)),
        ( Access == read_only -> assertz(created(Flag, fixed)) ; assertz(created(Flag, type(Type))) )
    ).

typed(Type, Value, Kept) :-
    (   Type == boolean, atom(Value), memberchk(Value-Truth, [on-true, off-false]) -> Kept = Truth
    ;   Type == float, integer(Value) -> Kept is float(Value)
    ;   must_be(Type, Value), Kept = Value
    ).

%! unknown(-Old, +New)
%  Exchanges the value of the flag `unknown`. Here `trace` is another name for `error`.
unknown(Old, New) :-
    current_prolog_flag(unknown, Value),
    ( Value == error -> Old = trace ; Old = Value ),
    ( New == trace -> set_prolog_flag(unknown, error) ; set_prolog_flag(unknown, New) ).

%! set_prolog_stack(+Stack, +Property)
%  Accepted for compatibility: the stacks share the one memory budget.
set_prolog_stack(Stack, _) :- must_be(oneof([global, local, trail]), Stack).

'$derived_statistic'(Key, Value) :-
    ( derived(Key, Found) -> Value = Found ; domain_error(key, Key) ).

derived(runtime, Times) :- Now is truncate(cputime * 1000), since_last('$runtime', Now, Times).
derived(walltime, Times) :- statistics(uptime, Now), since_last('$walltime', Now, Times).
derived(real_time, Times) :- Now is realtime, since_last('$real_time', Now, Times).
derived(warnings, Count) :- ( '$global'('$warnings', Count) -> true ; Count = 0 ).
derived(stack, Bytes) :-
    statistics(globalused, Heap), statistics(localused, Frames), statistics(trailused, Trail),
    Bytes is Heap + Frames + Trail.
derived(stack_limit, Bytes) :- statistics(memory_limit, Bytes).
derived(global_stack, [Used, Free]) :- statistics(globalused, Used), derived(memory, [_, Free]).
derived(local_stack, [Used, Free]) :- statistics(localused, Used), derived(memory, [_, Free]).
derived(epoch, Start) :- get_time(Now), statistics(uptime, Milliseconds), Start is Now - Milliseconds / 1000.
derived(process_epoch, Start) :- derived(epoch, Start).
derived(memory, [Used, Free]) :- statistics(memory_used, Used), statistics(memory_limit, Limit), Free is Limit - Used.

since_last(Name, Now, [Now, Since]) :-
    ( '$global'(Name, Last) -> Since is Now - Last ; Since = Now ),
    nb_setval(Name, Now).
