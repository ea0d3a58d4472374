% Rules cannot reach the engine's own predicates, and their own $ names mean nothing to it.

:- if(has_part(constraints)).
:- use_module(library(clpfd)).
:- endif.

'$wake_up'(_) :- throw(confused).
'$catching'(X) :- X = own.
'$own':'$choice'(own).

is_internal(Name) :- atom(Name), atom_codes(Name, Codes), atom_codes(Spelled, Codes), Spelled \== Name.
leaks(Term) :- sub_term(Part, Term), callable(Part), functor(Part, Name, _), is_internal(Name).

case(by_name, '$enter_shelter', error(existence_error(procedure, _))).
case(in_system, system:'$halt'(0), error(existence_error(procedure, _))).
case(in_a_library, (last([1], _), lists:'$skip_list'(_, [], _)), error(existence_error(procedure, _))).
case(made_up, (atom_concat('$', open_source, Name), call(system:Name, a, _)), error(existence_error(procedure, _))).
case(asserted_in_system, (assertz(system:(probe :- '$enter_shelter')), probe), error(existence_error(procedure, _))).
case(loaded_into_system,
     ( open_string(":- module('$fake', [probe2/0]). probe2 :- '$enter_shelter'.", S),
       load_files(system:lists2, [stream(S)]), '$fake':probe2 ),
     error(existence_error(procedure, _))).
case(internal_library, use_module(library(explain/interpreter)), error(existence_error(_, _))).
case(own_predicate, (freeze(X, true), X = 1), true).
case(own_construct, ( '$catching'(X) ; X = other ), all(X, [own, other])).
case(own_module, ('$own':'$choice'(X), current_module('$own')), true(X == own)).
case(own_global, (nb_setval('$load', junk), nb_setval('$errors', junk), last([1], _), statistics(errors, N),
                  nb_current('$load', V)),
     true(N-V == 0-junk)).
case(not_listed, ( current_module(M), ( T = M ; current_predicate(M:T) ; module_property(M, T) ), leaks(T) ), fail).
case(no_global_listed, (nb_current(Name, _), is_internal(Name)), fail).
case(not_in_properties, (predicate_property(format(_, _), P), leaks(P)), fail).
:- if(has_part(constraints)).
case(not_in_clauses, clause(_ #= _, _), error(permission_error(access, private_procedure, _))).
:- endif.
case(plain_library_clauses_are_read, ( last([1], _), once(clause(last(_, _), _)) ), true).
case(frames_are_sealed, (reset((shift(a), true), a, call_continuation([Frame|_])), setarg(1, Frame, x)),
     error(permission_error(modify, sealed_term, _))).
