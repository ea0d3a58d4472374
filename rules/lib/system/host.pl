% What the C++ API asks of Prolog. Each call from the host has one result, which is the last argument.

:- module('$host', [
    '$host_consult'/2, '$host_consult_text'/3, '$host_load_data'/3, '$host_check'/1, '$host_add_facts'/5,
    '$host_remove_facts'/3, '$host_build_index'/2, '$host_solutions'/3, '$host_result'/3, '$keep_text'/2, '$keep_file'/1
]).

:- dynamic '$host_text'/1.              % an internal name, so that a full engine has room for it

%! '$host_consult'(+File, -Messages)
%! '$host_consult_text'(+Name, +Text, -Messages)
'$host_consult'(File, Messages) :-
    '$collect_messages'(load(File, [keep_text(true)]), Messages).

'$host_consult_text'(Name, Text, Messages) :-
    forget_spent_text(Name),
    forget_spent_text(Name),
    ( '$host_text'(Name) -> true ; assertz('$host_text'(Name)) ),
    setup_call_cleanup('$open_string'(Text, Stream),
                       '$collect_messages'(load(Name, [stream(Stream)]), Messages),
                       close(Stream)),
    '$keep_text'(Name, Text).

% A host may load texts without end. Each load therefore looks at the two that have waited longest, and forgets one of
% which nothing is left.
forget_spent_text(Next) :-
    (   retract('$host_text'(Name))
    ->  (   ( Name == Next ; '$has_clauses'(Name) ; '$exports'(_, Name, _) ; '$included'(Name, _) )
        ->  assertz('$host_text'(Name))
        ;   '$forget_records'(Name)
        )
    ;   true
    ).

% '$keep_text'(+Source, +Text)
% '$keep_file'(+Source)
% Explanations quote the source, which the rules may be unable to read later. So a source that is not large is kept.
'$keep_text'(Source, Text) :-
    retractall(system:'$kept_text'(Source, _)),
    ( string_length(Text, Length), is_small(Length) -> assertz(system:'$kept_text'(Source, Text)) ; true ).

'$keep_file'(Source) :-
    ( \+ '$is_data'(Source), catch(small_file(Source, Text), error(_, _), fail) -> '$keep_text'(Source, Text)
    ; true
    ).

small_file(Source, Text) :-
    size_file(Source, Size),
    Size > 0,
    is_small(Size),
    setup_call_cleanup('$open_source'(Source, Stream), read_string(Stream, _, Text), close(Stream)).

is_small(Size) :- Size =< 65_536.

load(Source, Options) :- reporting(load_files(user:Source, Options)).

reporting(Goal) :- catch(Goal, error(Formal, Context), print_message(error, error(Formal, Context))).

%! '$host_load_data'(+File, +Options, -Messages)
'$host_load_data'(File, Options, Messages) :- '$collect_messages'(reporting(load_data(user:File, Options)), Messages).

%! '$host_check'(-Messages)
'$host_check'(Messages) :- '$collect_messages'('$warn_of_undefined', Messages).

%! '$host_add_facts'(+Module, +Name, +Arity, +Facts, -Nothing)
'$host_add_facts'(Module, Name, Arity, Facts, []) :-
    (   '$is_from_library'(Module, Name, Arity), '$has_part'('$warn_of_hiding'/3)
    ->  '$warn_of_hiding'(Module, Name, Arity)
    ;   true
    ),
    ( Facts == [] -> dynamic(Module:Name/Arity) ; '$add_facts'(Module:Facts) ).

%! '$host_remove_facts'(+Module, +Patterns, -Count)
'$host_remove_facts'(Module, Patterns, Count) :-
    findall(x, ( '$member'(Pattern, Patterns), retract(Module:(Pattern :- true)) ), Removed),
    length(Removed, Count).

%! '$host_build_index'(+Text, -Nothing)
'$host_build_index'(Text, []) :- '$parse_query'(Text, Pattern, _), '$build_index'(user:Pattern).

%! '$host_result'(+Called, +Inputs, ?Outputs)
%  Runs a host predicate that returns a Later.
'$host_result'(Called, Inputs, Outputs) :-
    setup_call_cleanup('$host_open'(Called, Inputs, Walk),
                       ( '$host_await'(Walk), '$host_next'(Walk, Row) ),
                       '$host_close'(Walk)),
    Outputs = Row.

%! '$host_solutions'(+Called, +Inputs, ?Outputs)
%  Runs a host predicate that returns a range, and releases the range however the call ends.
'$host_solutions'(Called, Inputs, Outputs) :-
    setup_call_cleanup('$host_open'(Called, Inputs, Walk), row(Walk, Outputs), '$host_close'(Walk)).

row(Walk, Outputs) :-
    '$host_await'(Walk),
    '$host_next'(Walk, Row),
    (   Outputs = Row
    ;   row(Walk, Outputs)
    ).
