% Sets of integers as values. A set is a domain as fd_dom/2 gives it, or 1..0 if it is empty. The solver does the work.

:- module(clpfd_sets, [
    (in_set)/2, fd_set/2, is_fdset/1, empty_fdset/1, empty_interval/2,
    range_to_fdset/2, fdset_to_range/2, list_to_fdset/2, fdset_to_list/2,
    fdset_singleton/2, fdset_interval/3, fdset_parts/4, fdset_min/2, fdset_max/2, fdset_size/2, fdset_member/2,
    fdset_eq/2, fdset_subset/2, fdset_intersect/2, fdset_disjoint/2,
    fdset_union/2, fdset_union/3, fdset_intersection/3, fdset_subtract/3, fdset_complement/2,
    fdset_add_element/3, fdset_del_element/3
]).
:- use_module(library(clpfd)).

%! ?X in_set +Set
%! fd_set(?X, -Set)
%  X is in Set, and Set is all that X may now be. A set is also a domain for in/2, which can be reified.
X in_set Set :- X in Set.
fd_set(X, Set) :- fd_dom(X, Set).

%! is_fdset(@Term)
%! empty_fdset(?Set)
%! empty_interval(+Low, +High)
%  Term is a set of integers; Set is the empty one; no integer lies from Low to High.
is_fdset(Term) :- catch(range_to_fdset(Term, Set), error(_, _), fail), Set == Term.
empty_fdset(1..0).
empty_interval(Low, High) :- ( Low == sup -> true ; High == inf -> true ; \+ _ in Low..High ).

% Set holds the values that Goal leaves to X.
such_that(X, Goal, Set) :- ( Goal -> fd_dom(X, Set) ; empty_fdset(Set) ).

%! range_to_fdset(+Domain, -Set)
%! fdset_to_range(+Set, -Domain)
%! list_to_fdset(+Integers, -Set)
%! fdset_to_list(+Set, -Integers)
%  Convert between sets, domains and lists. A set must be finite to be listed.
range_to_fdset(Domain, Set) :- such_that(X, X in Domain, Set).
fdset_to_range(Set, Domain) :- range_to_fdset(Set, Domain).
list_to_fdset(Integers, Set) :- must_be(list(integer), Integers), fdset_union(Integers, Set).
fdset_to_list(Set, Integers) :- findall(X, fdset_member(X, Set), Integers).

%! fdset_singleton(?Set, ?X)
%! fdset_interval(?Set, ?Low, ?High)
%! fdset_parts(?Set, ?Low, ?High, ?Rest)
%  Set holds only X; or the integers from Low to High; or those and, after a gap, the greater ones in Rest.
fdset_singleton(Set, X) :- fdset_interval(Set, X, X).
fdset_interval(Set, Low, High) :- empty_fdset(Rest), fdset_parts(Set, Low, High, Rest).
fdset_parts(Set, Low, High, Rest) :-
    (   var(Set)
    ->  \+ empty_interval(Low, High),
        fdset_union(Low..High, Rest, Set)
    ;   true
    ),
    first_interval(Set, Low, High),
    fdset_subtract(Set, Low..High, Rest).

first_interval(Set, Low, High) :-
    (   Set = First \/ _ -> first_interval(First, Low, High)
    ;   X in Set, fd_inf(X, Low), fd_sup(X, High)
    ).

%! fdset_min(+Set, -Least)
%! fdset_max(+Set, -Greatest)
%! fdset_size(+Set, -Size)
%! fdset_member(?X, +Set)
%  The bounds, the size and, in ascending order, the members of Set. The empty set has no bounds.
fdset_min(Set, Least) :- X in Set, fd_inf(X, Least).
fdset_max(Set, Greatest) :- X in Set, fd_sup(X, Greatest).
fdset_size(Set, Size) :- ( X in Set -> fd_size(X, Size) ; Size = 0 ).
fdset_member(X, Set) :- X in Set, indomain(X).

%! fdset_eq(+A, +B)
%! fdset_subset(+A, +B)
%! fdset_intersect(+A, +B)
%! fdset_disjoint(+A, +B)
%  A and B have the same members; B has all of A's; they share some; they share none.
fdset_eq(A, B) :- fdset_subset(A, B), fdset_subset(B, A).
fdset_subset(A, B) :- fdset_subtract(A, B, Rest), empty_fdset(Rest).
fdset_intersect(A, B) :- X in A, X in B.
fdset_disjoint(A, B) :- \+ fdset_intersect(A, B).

%! fdset_union(+Sets, -Set)
%! fdset_union(+A, +B, -Set)
%! fdset_intersection(+A, +B, -Set)
%! fdset_subtract(+A, +B, -Set)
%! fdset_complement(+A, -Set)
%! fdset_add_element(+A, +X, -Set)
%! fdset_del_element(+A, +X, -Set)
%  The operations on sets.
fdset_union(Sets, Set) :- must_be(list, Sets), foldl(widen, Sets, 1..0, Domain), range_to_fdset(Domain, Set).
fdset_union(A, B, Set) :- range_to_fdset(A \/ B, Set).
fdset_intersection(A, B, Set) :- such_that(X, ( X in A, X in B ), Set).
fdset_subtract(A, B, Set) :- such_that(X, ( X in A, #\ X in B ), Set).
fdset_complement(A, Set) :- fdset_subtract(inf..sup, A, Set).
fdset_add_element(A, X, Set) :- must_be(integer, X), fdset_union(A, X, Set).
fdset_del_element(A, X, Set) :- must_be(integer, X), fdset_subtract(A, X, Set).

widen(Set, Domain, Domain \/ Set).
