% Raising the standard errors, and checking types. Add a type with a clause for the multifile error:has_type/2.

:- module(error, [
    must_be/2, is_of_type/2, current_type/3,
    instantiation_error/1, uninstantiation_error/1, type_error/2, domain_error/2, existence_error/2,
    existence_error/3, permission_error/3, representation_error/1, resource_error/1, syntax_error/1
]).

% Dynamic, so that current_type/3 may read the clauses under the iso flag too.
:- dynamic has_type/2.
:- multifile has_type/2.

%! instantiation_error(@Culprit)
%  Throws error(instantiation_error, _): Culprit is not bound enough.
instantiation_error(_) :- throw(error(instantiation_error, _)).

%! uninstantiation_error(@Culprit)
%! type_error(+Type, @Culprit)
%! domain_error(+Domain, @Culprit)
%! existence_error(+Kind, @Culprit)
%! existence_error(+Kind, @Culprit, @Collection)
%! permission_error(+Action, +Kind, @Culprit)
%! representation_error(+Limit)
%! resource_error(+Resource)
%! syntax_error(+Problem)
%  Each throws error(Formal, _), where Formal is the goal itself.
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).
existence_error(Kind, Culprit, Collection) :- throw(error(existence_error(Kind, Culprit, Collection), _)).
permission_error(Action, Kind, Culprit) :- throw(error(permission_error(Action, Kind, Culprit), _)).
representation_error(Limit) :- throw(error(representation_error(Limit), _)).
resource_error(Resource) :- throw(error(resource_error(Resource), _)).
syntax_error(Problem) :- throw(error(syntax_error(Problem), _)).

%! must_be(+Type, @Term)
%  Throws the fitting error unless Term has Type. The types are any, var, nonvar, ground, acyclic, cyclic, atom,
%  symbol, atomic, constant, string, callable, compound, number, integer, rational, float, nonneg, positive_integer,
%  negative_integer, between(Low, High), boolean, oneof(List), pair, list, proper_list, list(Type),
%  list_or_partial_list, char, code, chars, codes, text, assoc, stream, encoding and type.
must_be(Type, Term) :-
    ( var(Type) -> instantiation_error(Type) ; has_type(Type, Term) -> true ; reject(Type, Term) ).

reject(Type, _) :- \+ current_type(Type, _, _), !, existence_error(type, Type).
reject(var, Term) :- !, uninstantiation_error(Term).
reject(ground, Term) :- !, instantiation_error(Term).
reject(cyclic, Term) :- !, domain_error(cyclic_term, Term).
reject(acyclic, Term) :- !, domain_error(acyclic_term, Term).
reject(_, Term) :- var(Term), !, instantiation_error(Term).
reject(list, Term) :- !, reject_list(list, Term).
reject(list_or_partial_list, Term) :- !, type_error(list, Term).
reject(chars, Term) :- !, reject(list(char), Term).
reject(codes, Term) :- !, reject(list(code), Term).
reject(list(Type), Term) :- !, ( is_list(Term) -> reject_element(Term, Type) ; reject_list(list(Type), Term) ).
reject(Type, Term) :- type_error(Type, Term).

reject_list(Type, Term) :-
    '$skip_list'(_, Term, Tail),
    ( var(Tail) -> instantiation_error(Term) ; type_error(Type, Term) ).

reject_element([X|Xs], Type) :- must_be(Type, X), reject_element(Xs, Type).

%! is_of_type(+Type, @Term)
%  Term has Type, as in must_be/2.
is_of_type(Type, Term) :- ( var(Type) -> instantiation_error(Type) ; has_type(Type, Term) -> true ).

%! current_type(?Type, @Term, -Test)
%  Type is known to must_be/2, and the goal Test checks that Term has it.
current_type(Type, Term, Test) :- clause(has_type(Type, Term), Test).

has_type(any, _).
has_type(var, X) :- var(X).
has_type(nonvar, X) :- nonvar(X).
has_type(ground, X) :- ground(X).
has_type(acyclic, X) :- acyclic_term(X).
has_type(cyclic, X) :- \+ acyclic_term(X).
has_type(atom, X) :- atom(X).
has_type(symbol, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(constant, X) :- atomic(X).
has_type(string, X) :- string(X).
has_type(callable, X) :- callable(X).
has_type(compound, X) :- compound(X).
has_type(number, X) :- number(X).
has_type(integer, X) :- integer(X).
has_type(rational, X) :- rational(X).
has_type(float, X) :- float(X).
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(between(Low, High), X) :- in_range(Low, High, X).
has_type(boolean, X) :- ( X == true -> true ; X == false ).
has_type(oneof(List), X) :- nonvar(X), \+ \+ memberchk(X, List).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(list, X) :- is_list(X).
has_type(proper_list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), all_of_type(X, Type).
has_type(list_or_partial_list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) -> true ; Tail == [] ).
has_type(char, X) :- all_chars([X]).
has_type(code, X) :- all_codes([X]).
has_type(chars, X) :- is_list(X), all_chars(X).
has_type(codes, X) :- is_list(X), all_codes(X).
has_type(text, X) :- once(( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) )).
has_type(dict, X) :- is_dict(X).
has_type(assoc, X) :- is_assoc(X).
has_type(stream, X) :- is_stream(X).
has_type(encoding, X) :- atom(X), memberchk(X, [utf8, octet, ascii, iso_latin_1, text]).
has_type(type, X) :- nonvar(X), \+ \+ current_type(X, _, _).

% A range with integer bounds holds only integers.
in_range(Low, High, X) :-
    (   integer(Low), ( High == inf ; High == infinite )
    ->  integer(X), X >= Low
    ;   ( integer(Low), integer(High) -> integer(X) ; number(X) ),
        X >= Low, X =< High
    ).

all_of_type([], _).
all_of_type([X|Xs], Type) :- ( var(Type) -> instantiation_error(Type) ; has_type(Type, X) -> all_of_type(Xs, Type) ).

all_chars([]).
all_chars([X|Xs]) :- atom(X), atom_length(X, 1), all_chars(Xs).

all_codes([]).
all_codes([X|Xs]) :- integer(X), X >= 0, X =< 0x10FFFF, all_codes(Xs).
