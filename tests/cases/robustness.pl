% Rules that once crashed, hung or leaked.

:- if(has_part(constraints)).
:- use_module(library(clpfd)).
record_of(Record) :- X #< _, get_attr(X, clpfd, Record).
:- endif.

tree(_, 0, Leaf, Leaf) :- !.
tree(How, Depth, Leaf, f(Left, Right)) :-
    Less is Depth - 1,
    tree(How, Less, Leaf, Left),
    ( How == shared -> Right = Left ; tree(How, Less, Leaf, Right) ).

:- if(has_part(constraints)).
case(forged_record,
     (record_of(R), functor(R, Name, N), functor(_, Name, N)), error(permission_error(create, sealed_term, _))).
case(forged_by_univ, (record_of(R), R =.. Parts, _ =.. Parts), error(permission_error(create, sealed_term, _))).
case(lookalike_record, (record_of(R), functor(Own, '$fd_variable', 9)), true(Own \= R)).
case(changed_record, (record_of(R), setarg(1, R, a)), error(permission_error(modify, sealed_term, _))).
case(changed_watchers, (record_of(R), arg(6, R, W), nb_setarg(1, W, a)), error(permission_error(modify, _, _))).
case(record_is_written, (record_of(R), format(atom(A), "~q", [R])), true(sub_atom(A, 0, 1, _, @))).
:- endif.
case(cyclic_declaration, (L = [a/1|L], dynamic(L)), error(representation_error(acyclic_term))).
case(cyclic_path, (P = P/a, consult(P)), error(representation_error(max_path_length))).
case(endless_setup, call_with_inference_limit(setup_call_cleanup((repeat, fail), true, true), 100, R),
     true(R == inference_limit_exceeded)).
case(limit_after_failed_setup,
     ( \+ setup_call_cleanup(fail, true, true), call_with_inference_limit(numlist(1, 500, _), 100, R) ),
     true(R == inference_limit_exceeded)).
case(cyclic_attributes, (A = att(a, 1, A), put_attrs(_, A)), error(type_error(attributes, _))).
case(hash_ignores_sharing, (tree(shared, 12, X, A), tree(apart, 12, X, B), maplist(variant_hash, [A, B], [H, H])),
     true).
