% What the C++ API asks of Prolog. Each call from the host has one result, which is the last argument.

:- module('$host', [
    '$host_consult'/2, '$host_consult_text'/3, '$host_add_facts'/4, '$host_remove_facts'/2, '$host_solutions'/3,
    '$host_text'/2
]).

:- dynamic '$host_text'/2.      % Name, Text: kept so that explanations can quote it

%! '$host_consult'(+File, -Messages)
%! '$host_consult_text'(+Name, +Text, -Messages)
'$host_consult'(File, Messages) :-
    '$collect_messages'(load(File, []), Messages).

'$host_consult_text'(Name, Text, Messages) :-
    retractall('$host_text'(Name, _)),
    ( string_length(Text, Length), Length =< 65_536 -> assertz('$host_text'(Name, Text)) ; true ),
    setup_call_cleanup(open_string(Text, Stream),
                       '$collect_messages'(load(Name, [stream(Stream)]), Messages),
                       close(Stream)).

load(Source, Options) :-
    catch(load_files(user:Source, Options), error(Formal, Context), print_message(error, error(Formal, Context))).

%! '$host_add_facts'(+Name, +Arity, +Facts, -Nothing)
'$host_add_facts'(Name, Arity, Facts, []) :-
    (   Facts == []
    ->  dynamic(user:Name/Arity)
    ;   add_facts(Facts)
    ).

add_facts([]).
add_facts([Fact|Facts]) :-
    assertz(user:(Fact :- true)),
    add_facts(Facts).

%! '$host_remove_facts'(+Patterns, -Count)
'$host_remove_facts'(Patterns, Count) :-
    findall(x, ( member(Pattern, Patterns), retract(user:(Pattern :- true)) ), Removed),
    length(Removed, Count).

%! '$host_solutions'(+Index, +Inputs, ?Outputs)
%  Runs a host predicate that returns a range, and releases the range however the call ends.
'$host_solutions'(Index, Inputs, Outputs) :-
    setup_call_cleanup('$host_open'(Index, Inputs, Walk), row(Walk, Outputs), '$host_close'(Walk)).

row(Walk, Outputs) :-
    '$host_next'(Walk, Row),
    (   Outputs = Row
    ;   row(Walk, Outputs)
    ).
