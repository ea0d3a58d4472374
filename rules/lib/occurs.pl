% Finding and counting subterms. The _term predicates match by unification, and the _var ones by identity.

:- module(occurs, [
    sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
    occurrences_of_term/3, occurrences_of_var/3, sub_term_shared_variables/3
]).

%! sub_term(?Sub, +Term)
%! sub_var(@Sub, +Term)
%  Sub unifies with, or is identical to, a subterm of Term. Term itself comes first, then its arguments' subterms.
sub_term(Term, Term).
sub_term(Sub, Term) :-
    compound(Term),
    compound_name_arity(Term, _, Arity),
    between(1, Arity, Index),
    arg(Index, Term, Argument),
    sub_term(Sub, Argument).

sub_var(Sub, Term) :- sub_term(Found, Term), Found == Sub.

%! contains_term(?Sub, +Term)
%! contains_var(@Sub, +Term)
%  As sub_term/2 and sub_var/2, for the first match only.
contains_term(Sub, Term) :- sub_term(Sub, Term), !.

contains_var(Sub, Term) :- sub_var(Sub, Term), !.

%! free_of_term(@Sub, +Term)
%! free_of_var(@Sub, +Term)
%  No subterm of Term unifies with, or is identical to, Sub.
free_of_term(Sub, Term) :- \+ sub_term(Sub, Term).

free_of_var(Sub, Term) :- \+ sub_var(Sub, Term).

%! occurrences_of_term(@Sub, +Term, -Count)
%! occurrences_of_var(@Sub, +Term, -Count)
%  Count subterms of Term unify with, or are identical to, Sub.
occurrences_of_term(Sub, Term, Count) :- aggregate_all(count, sub_term(Sub, Term), Count).

occurrences_of_var(Sub, Term, Count) :- aggregate_all(count, sub_var(Sub, Term), Count).

%! sub_term_shared_variables(+Sub, +Term, -Variables)
%  Variables is the ordered set of the variables of Sub, a subterm of Term, that also occur in Term outside it.
sub_term_shared_variables(Sub, Term, Variables) :-
    term_variables(Sub, Candidates),
    include(occurs_outside(Sub, Term), Candidates, Shared),
    sort(Shared, Variables).

occurs_outside(Sub, Term, Variable) :-
    occurrences_of_var(Variable, Sub, Inside),
    occurrences_of_var(Variable, Term, All),
    All > Inside.
