% Changes to dynamic predicates that take effect together or not at all.

:- module('$transactions', [transaction/1, snapshot/1]).

:- meta_predicate transaction(0), snapshot(0).

%! transaction(:Goal)
%  Calls Goal once. If it fails or throws, its changes to dynamic predicates are taken back. Other queries see none of
%  them until it has succeeded. If one has meanwhile removed a clause that Goal removed too, the changes are taken back
%  with a permission error.
transaction(Goal) :- '$begin'(facts, Transaction), once(Goal), '$commit'(Transaction), !.

%! snapshot(:Goal)
%  Calls Goal once, and then takes back its changes to dynamic predicates. Other queries never see them.
snapshot(Goal) :- '$begin'(facts, _), once(Goal), !.
