% Comparing, mapping and generalising whole terms. term_hash/2, term_variables/3 and cyclic_term/1 are built in.

:- module(terms, [
    variant/2, subsumes/2, subsumes_chk/2, term_subsumer/3, term_factorized/3, same_functor/2, same_functor/3,
    same_functor/4, mapargs/3, mapsubterms/3, mapsubterms_var/3, foldsubterms/4, foldsubterms/5, term_size/2
]).

:- meta_predicate
    mapargs(2, ?, ?), mapsubterms(2, ?, ?), mapsubterms_var(2, ?, ?), foldsubterms(3, +, +, -),
    foldsubterms(4, +, ?, +, -).

%! variant(@Term1, @Term2)
%  The terms are the same but for the names of their variables, as with =@=.
variant(Term1, Term2) :- Term1 =@= Term2.

%! subsumes_chk(@General, @Specific)
%! subsumes(?General, @Specific)
%  Specific is an instance of General. subsumes/2 also unifies them.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

%! term_subsumer(+Term1, +Term2, -General)
%  General is the most specific term of which both are instances.
term_subsumer(Term1, Term2, General) :-
    must_be(acyclic, Term1-Term2),
    empty_assoc(None),
    generalise(Term1, Term2, Found, None, _),
    General = Found.

% Each pair of subterms that differ stands for one variable, wherever it occurs.
generalise(A, B, General, Known0, Known) :-
    (   A == B
    ->  General = A, Known = Known0
    ;   compound(A), compound(B), same_functor(A, B)
    ->  same_functor(A, General),
        maplist(arguments, [A, B, General], [As, Bs, Gs]),
        foldl(generalise, As, Bs, Gs, Known0, Known)
    ;   get_assoc(A-B, Known0, General)
    ->  Known = Known0
    ;   put_assoc(A-B, Known0, General, Known)
    ).

arguments(Term, Arguments) :- compound_name_arguments(Term, _, Arguments).

%! term_factorized(+Term, -Skeleton, -Bindings)
%  Skeleton is Term with a variable for each compound that occurs more than once, and Bindings is the list of
%  Variable = Value that restores it. A cyclic Term gives a finite Skeleton and Bindings.
term_factorized(Term, Skeleton, Bindings) :-
    empty_assoc(None),
    tally(Term, None, Uses),
    assoc_to_list(Uses, Pairs),
    convlist(binding(Uses), Pairs, Bindings),
    abbreviated(Uses, Term, Skeleton).

% Maps each compound to once or to shared(Variable).
tally(Term, Uses0, Uses) :-
    (   \+ compound(Term) -> Uses = Uses0
    ;   get_assoc(Term, Uses0, _) -> put_assoc(Term, Uses0, shared(_), Uses)
    ;   put_assoc(Term, Uses0, once, Uses1), arguments(Term, Arguments), foldl(tally, Arguments, Uses1, Uses)
    ).

binding(Uses, Term-shared(Variable), Variable = Value) :- mapargs(abbreviated(Uses), Term, Value).

abbreviated(Uses, Term, Short) :-
    (   \+ compound(Term) -> Short = Term
    ;   get_assoc(Term, Uses, shared(Variable)) -> Short = Variable
    ;   mapargs(abbreviated(Uses), Term, Short)
    ).

%! same_functor(?Term1, ?Term2)
%! same_functor(?Term1, ?Term2, ?Arity)
%! same_functor(?Term1, ?Term2, ?Name, ?Arity)
%  Both terms have Name and Arity. One of the terms, or both Name and Arity, must be given.
same_functor(Term1, Term2) :- same_functor(Term1, Term2, _, _).

same_functor(Term1, Term2, Arity) :- same_functor(Term1, Term2, _, Arity).

same_functor(Term1, Term2, Name, Arity) :-
    (   nonvar(Term1) -> shaped_like(Term1, Term2, Name, Arity)
    ;   nonvar(Term2) -> shaped_like(Term2, Term1, Name, Arity)
    ;   functor(Term1, Name, Arity), functor(Term2, Name, Arity)
    ).

shaped_like(Model, Term, Name, Arity) :-
    (   compound(Model)
    ->  compound_name_arity(Model, Name, Arity), \+ atomic(Term), compound_name_arity(Term, Name, Arity)
    ;   Term = Model, Name = Model, Arity = 0
    ).

%! mapargs(:Goal, ?Term1, ?Term2)
%  The terms have the same functor, and Goal relates their arguments in the same place.
mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    ( compound(Term1) -> arguments(Term1, As), arguments(Term2, Bs), maplist(Goal, As, Bs) ; true ).

%! mapsubterms(:Goal, +Term0, -Term)
%! mapsubterms_var(:Goal, +Term0, -Term)
%  Term is Term0 with each outermost subterm Old for which call(Goal, Old, New) succeeds replaced by New. Only the
%  second tries Goal on variables.
mapsubterms(Goal, Term0, Term) :- rewrite(Term0, Term, nonvar, stateless(Goal), none, _).

mapsubterms_var(Goal, Term0, Term) :- rewrite(Term0, Term, all, stateless(Goal), none, _).

stateless(Goal, Old, New, State, State) :- call(Goal, Old, New).

%! foldsubterms(:Goal, +Term, +Start, -End)
%! foldsubterms(:Goal, +Term0, ?Term, +Start, -End)
%  Threads a value through the outermost non-variable subterms for which call(Goal, Old, Before, After) succeeds.
%  The second calls call(Goal, Old, New, Before, After), and replaces them as mapsubterms/3 does.
foldsubterms(Goal, Term, Start, End) :- rewrite(Term, _, nonvar, unchanged(Goal), Start, End).

foldsubterms(Goal, Term0, Term, Start, End) :- rewrite(Term0, Term, nonvar, Goal, Start, End).

unchanged(Goal, Term, Term, State0, State) :- call(Goal, Term, State0, State).

rewrite(Old, New, Scope, Goal, State0, State) :-
    (   var(Old), Scope == nonvar
    ->  New = Old, State = State0
    ;   call(Goal, Old, Replacement, State0, State1)
    ->  New = Replacement, State = State1
    ;   compound(Old)
    ->  same_functor(Old, New), arguments(Old, Olds), arguments(New, News),
        rewrite_all(Olds, News, Scope, Goal, State0, State)
    ;   New = Old, State = State0
    ).

rewrite_all([], [], _, _, State, State).
rewrite_all([Old|Olds], [New|News], Scope, Goal, State0, State) :-
    (   Olds == []
    ->  rewrite(Old, New, Scope, Goal, State0, State)
    ;   rewrite(Old, New, Scope, Goal, State0, State1),
        rewrite_all(Olds, News, Scope, Goal, State1, State)
    ).

%! term_size(@Term, -Cells)
%  One for each compound term in Term, and one for each of its arguments. Shared parts count each time.
term_size(Term, Cells) :-
    must_be(acyclic, Term),
    cells(Term, 0, Cells).

cells(Term, Before, Cells) :-
    (   \+ compound(Term) -> Cells = Before
    ;   Term = [Head|Tail] -> Own is Before + 3, cells(Head, Own, Middle), cells(Tail, Middle, Cells)
    ;   compound_name_arity(Term, _, Arity), Own is Before + Arity + 1, argument_cells(Arity, Term, Own, Cells)
    ).

argument_cells(N, Term, Before, Cells) :-
    (   N =:= 0 -> Cells = Before
    ;   arg(N, Term, Argument), cells(Argument, Before, Middle),
        Left is N - 1, argument_cells(Left, Term, Middle, Cells)
    ).
