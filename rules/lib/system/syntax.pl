% Enumerating the operators and character conversions in force.

:- module('$syntax', [current_op/3, current_char_conversion/2]).
:- meta_predicate current_op(?, ?, :).

%! current_op(?Priority, ?Type, :Name)
%  Name is an operator in the calling module.
current_op(Priority, Type, Name) :-
    '$operators'(Priority, Type, Name, Operator, Operators),
    member(Operator, Operators).

%! current_char_conversion(?From, ?To)
%  The reader takes From for To. Enumerates the first 256 characters and any others that are converted.
current_char_conversion(From, To) :-
    '$char_conversions'(From, To, Pairs),
    member(From-To, Pairs).
