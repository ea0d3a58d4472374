% `cornet --check` and its like: the problems that show without running a program.

:- module('$check', [check/0, check_files/1, '$warn_of_undefined'/0, '$warn_of_hiding'/3]).
:- use_module('$library'(explain/undefined)).

:- dynamic problem/3, skipped/1.

%! check
%  Warns of each call in the loaded program to a predicate that nothing defines. With the warnings that loading gave,
%  those are the checks of `cornet --check`.
check :- '$warn_of_undefined'.

'$warn_of_undefined' :-
    forall(undefined_call([], error(Formal, _), place(File, Line, Column)),
           print_message(warning, error(Formal, file(File, Line, Column, 0)))).

% '$warn_of_hiding'(+Module, +Name, +Arity): the host's facts are about to take a library's name.
'$warn_of_hiding'(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   call_to(Name, Arity, Caller, place(File, Line, _)),
        ( Caller == Module ; Module == user, \+ '$definition'(Caller:Head, Caller) )
    ->  '$at'(File, Line, print_message(warning, facts_hide(Name/Arity)))
    ;   true
    ).

%! check_files(+Files)
%  Loads the files, running only their declarations, and prints each problem as `file:line:column: message`. Fails if
%  there is any.
check_files(Files) :-
    must_be(list, Files),
    setup_call_cleanup(
        maplist(asserta, [(system:term_expansion((:- Directive), Kept) :- '$check':declarations(Directive, Kept)),
                          (system:term_expansion((?- Directive), Kept) :- '$check':declarations(Directive, Kept)),
                          (user:message_hook(Message, Kind, _) :- '$check':noted(Kind, Message))], Hooks),
        report(Files),
        ( maplist(erase, Hooks), retractall(problem(_, _, _)), retractall(skipped(_)) )).

report(Files) :-
    forall(member(File, Files),
           catch(consult(user:File), error(Formal, _), note(error, error(Formal, _), place(File, 1, 0)))),
    findall(Directive, skipped(Directive), Skipped),
    forall(undefined_call(Skipped, Error, Place), note(error, Error, Place)),
    findall(problem(Place, Kind, Text), problem(Place, Kind, Text), Found),
    sort(Found, Problems),
    forall(member(problem(Place, Kind, Text), Problems), '$print_heading'(Kind, Place, Text)),
    Problems == [].

declarations(Directive, Kept) :-
    (   nonvar(Directive), Directive = (First, Second)
    ->  declarations(First, Firsts), declarations(Second, Seconds), append(Firsts, Seconds, Kept)
    ;   callable(Directive), strip_module(Directive, _, Plain), functor(Plain, Name, _), is_declaration(Name)
    ->  Kept = [(:- Directive)]
    ;   '$source_module'(Module),
        source_location(File, Line),
        assertz(skipped(directive(Directive, Module, File:Line))),
        Kept = []
    ).

is_declaration(Name) :-
    memberchk(Name, [
        module, use_module, ensure_loaded, consult, '.', include, reexport, autoload, export, import, dynamic,
        discontiguous, multifile, table, meta_predicate, op, set_prolog_flag, style_check, encoding, begin_tests,
        end_tests, record, load_data
    ]).

noted(Kind, Message) :-
    memberchk(Kind, [error, warning]),
    (   subsumes_term(error(_, file(_, _, _, _)), Message) -> Message = error(_, file(File, Line, Column, _))
    ;   source_location(File, Line), Column = 0
    ),
    note(Kind, Message, place(File, Line, Column)).

note(Kind, Message, Place) :-
    '$advice'(Message, Place, place(File, Line, Column), Hints),
    message_to_string(Message, Words),
    atomic_list_concat([Words|Hints], '; ', Text),
    Shown is max(1, Column),
    assertz(problem(place(File, Line, Shown), Kind, Text)).
