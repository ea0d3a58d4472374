% Delayed goals, and the goals that describe attributed variables.

:- module('$freeze', [freeze/2, frozen/2, copy_term/3, call_residue_vars/2, (?=)/2]).

:- meta_predicate freeze(?, 0), call_residue_vars(0, -).

%! freeze(?Variable, :Goal)
%  Calls Goal as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   nonvar(Variable) -> call(Goal)
    ;   get_attr(Variable, freeze, Earlier) -> put_attr(Variable, freeze, (Earlier, Goal))
    ;   put_attr(Variable, freeze, Goal)
    ).

freeze:attr_unify_hook(Goal, Other) :- freeze(Other, Goal).

freeze:attribute_goals(Variable) --> { get_attr(Variable, freeze, Goal) }, delayed(Goal, Variable).

delayed((First, Second), Variable) --> !, delayed(First, Variable), delayed(Second, Variable).
delayed(Goal, Variable) --> [freeze(Variable, Goal)].

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the goals delayed on the variables of Term, or `true`. It shares their variables.
frozen(Term, Goal) :-
    term_attvars(Term, Attributed),
    maplist(get_attrs, Attributed, Attributes),
    term_variables(Attributed-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    pairs_keys_values(Pairs, Copies, Variables),
    sort(1, @<, Pairs, Distinct),
    include(unbound_copy, Distinct, Shared),
    pairs_keys_values(Shared, Originals, Originals),
    conjunction(Goals, Goal).

% attribute_goals//1 may bind the variables in an attribute, which must not reach the originals.
unbound_copy(Copy-_) :- var(Copy).

conjunction([], true).
conjunction([Goal|Goals], All) :- ( Goals == [] -> All = Goal ; All = (Goal, Rest), conjunction(Goals, Rest) ).

%! copy_term(+Term, -Copy, -Goals)
%  Copy is Term without attributes, and Goals would put them back. Each module's attribute_goals//1 gives its own.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain, ( once(residuals(Variables, Found, [])), copy_term_nat(Term-Found, Plain) ), [Copy-Goals])
    ).

residuals([]) --> [].
residuals([Variable|Variables]) -->
    ( { get_attrs(Variable, Attributes) } -> attribute_residuals(Attributes, Variable) ; [] ),
    residuals(Variables).

attribute_residuals([], _) --> [].
attribute_residuals(att(Module, Value, More), Variable) -->
    (   { nonvar(Variable) } -> []
    ;   { '$definition'(Module:attribute_goals(_, _, _), Module) }, Module:attribute_goals(Variable) -> []
    ;   [put_attr(Variable, Module, Value)]
    ),
    attribute_residuals(More, Variable).

%! call_residue_vars(:Goal, -Variables)
%  Calls Goal. Variables are the attributed variables that can then be reached from it.
call_residue_vars(Goal, Variables) :- call(Goal), term_attvars(Goal, Variables).

%! ?=(@A, @B)
%  A and B are identical or cannot unify, so no binding can change which.
?=(A, B) :- ( unifiable(A, B, Bindings) -> Bindings == [] ; true ).
