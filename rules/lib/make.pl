% Reloading what has been edited.

:- module(make, [make/0]).
:- use_module('$library'(explain/undefined)).

:- multifile prolog:make_hook/2.
:- dynamic seen/2.      % File, its time of modification when make/0 last looked

%! make
%  Loads again each source file that has changed since it was loaded, or that includes one that has. Then
%  warns of calls to predicates that are not defined, and calls prolog:make_hook(after, Files).
make :-
    findall(Source, ( source_file(Source), part(Source, File), has_changed(File) ), Found),
    list_to_set(Found, Sources),
    forall(member(Source, Sources), reload(Source)),
    forall(( Sources \== [], undefined_call([], error(Formal, _), place(File, Line, Column)) ),
           print_message(warning, error(Formal, file(File, Line, Column, 0)))),
    ignore(prolog:make_hook(after, Sources)).

part(Source, File) :- ( File = Source ; '$included'(Source, File) ), exists_file(File).

% Loading keeps no times, so at first a file has changed if it is newer than the engine.
has_changed(File) :-
    time_file(File, Modified),
    (   retract(seen(File, Before))
    ->  assertz(seen(File, Modified)),
        Modified =\= Before
    ;   assertz(seen(File, Modified)),
        get_time(Now),
        '$statistic'(uptime, Milliseconds),
        Modified > Now - Milliseconds / 1000
    ).

reload(Source) :-
    once('$source'(Source, Module)),
    consult(Module:Source),
    file_base_name(Source, Name),
    print_message(informational, format("reloaded ~w", [Name])).
