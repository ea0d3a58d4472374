% The recorded database, flags and global variables.

:- module('$records', [
    recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, current_key/1, instance/2, flag/3, get_flag/2,
    set_flag/2, current_flag/1, nb_current/2
]).

:- dynamic record/2, flag_value/2.

%! recorda(+Key, +Term)
%! recorda(+Key, +Term, -Reference)
%! recordz(+Key, +Term)
%! recordz(+Key, +Term, -Reference)
%  Stores a copy of Term, with its attributes, first, or last, under Key. Of a compound key only the name and
%  arity count.
recorda(Key, Term) :- key(Key, Plain), asserta(record(Plain, Term)).
recorda(Key, Term, Reference) :- key(Key, Plain), asserta(record(Plain, Term), Reference).
recordz(Key, Term) :- key(Key, Plain), assertz(record(Plain, Term)).
recordz(Key, Term, Reference) :- key(Key, Plain), assertz(record(Plain, Term), Reference).

key(Key, Plain) :-
    (   compound(Key) -> compound_name_arity(Key, Name, Arity), compound_name_arity(Plain, Name, Arity)
    ;   ( blob(Key, _) ; integer(Key) ) -> Plain = Key
    ;   var(Key) -> instantiation_error(Key)
    ;   type_error(key, Key)
    ).

%! recorded(?Key, ?Term)
%! recorded(?Key, ?Term, ?Reference)
%! current_key(?Key)
%  Term is recorded under Key.
recorded(Key, Term) :- record(Key, Term).
recorded(Key, Term, Reference) :- clause(record(Key, Term), true, Reference).
current_key(Key) :- distinct(Key, record(Key, _)).

%! instance(+Reference, -Term)
%  The record or clause that Reference names.
instance(Reference, Term) :-
    must_be(nonvar, Reference),
    clause(Qualified, Body, Reference),
    strip_module(Qualified, Module, Head),
    ( Module == '$records' -> arg(2, Head, Term) ; Body == true -> Term = Head ; Term = (Head :- Body) ).

%! flag(+Key, -Old, +New)
%! get_flag(+Key, -Value)
%! set_flag(+Key, +Value)
%! current_flag(?Key)
%  A flag holds a number or an atom, and starts at 0. New is evaluated unless it is an atom.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    ( atom(New) -> Value = New ; Value is New ),
    set_flag(Key, Value).

get_flag(Key, Value) :- key(Key, Plain), ( flag_value(Plain, Found) -> Value = Found ; Value = 0 ).

set_flag(Key, Value) :-
    key(Key, Plain),
    ( ( atom(Value) ; number(Value) ) -> true ; type_error(flag_value, Value) ),
    retractall(flag_value(Plain, _)),
    assertz(flag_value(Plain, Value)).

current_flag(Key) :- flag_value(Key, _).

%! nb_current(?Name, ?Value)
%  Name is a global variable with this value.
nb_current(Name, Value) :-
    ( var(Name) -> '$globals'(Found), sort(Found, Names), '$member'(Name, Names) ; true ),
    '$global'(Name, Value).
