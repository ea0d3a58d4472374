% The way back from numbervars/3: turning '$VAR'(N) terms into variables again.

:- module(varnumbers, [numbervars/1, varnumbers/2, varnumbers/3, varnumbers_names/3, max_var_number/3]).

%! numbervars(+Term)
%  Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on.
numbervars(Term) :- numbervars(Term, 0, _).

%! varnumbers(+Term, -Copy)
%! varnumbers(+Term, +Start, -Copy)
%  Copy is Term with one new variable for each '$VAR'(N) whose N is an integer from Start (by default 0) up.
varnumbers(Term, Copy) :- varnumbers(Term, 0, Copy).

varnumbers(Term, Start, Copy) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    foldsubterms(numbered_variable(Start), Term, Copy, None, _).

numbered_variable(Start, '$VAR'(N), Variable, Known0, Known) :-
    integer(N), N >= Start,
    named_variable('$VAR'(N), Variable, Known0, Known).

named_variable('$VAR'(Name), Variable, Known0, Known) :-
    ( get_assoc(Name, Known0, Variable) -> Known = Known0 ; put_assoc(Name, Known0, Variable, Known) ).

%! varnumbers_names(+Term, -Copy, -Names)
%  Copy is Term with one new variable for each '$VAR'(Name), and Names is the sorted list of Name = Variable.
varnumbers_names(Term, Copy, Names) :-
    must_be(acyclic, Term),
    empty_assoc(None),
    foldsubterms(named_variable, Term, Copy, None, Known),
    assoc_to_list(Known, Pairs),
    maplist(equation, Pairs, Names).

equation(Name-Variable, Name = Variable).

%! max_var_number(+Term, +Start, -Max)
%  Max is the greatest of Start and every integer N in a '$VAR'(N) within Term.
max_var_number(Term, Start, Max) :- must_be(acyclic, Term), foldsubterms(higher, Term, Start, Max).

higher('$VAR'(N), Max0, Max) :- integer(N), Max is max(Max0, N).
