% Goals that wait until their variables are instantiated enough.

:- module(when, [when/2]).
:- meta_predicate when(+, 0).

% A variable's attribute lists the terms waiting(Woken, Condition, Goal) that binding it wakes, newest first.
% Woken is bound by the first variable to do so. If the condition is still unmet, the goal waits afresh.

%! when(+Condition, :Goal)
%  Runs Goal as soon as Condition holds. A condition is nonvar(X), ground(X) or ?=(X, Y), or two joined by `,` or `;`.
when(Condition, Goal) :-
    check_condition(Condition),
    try(Condition, Goal).

check_condition(Condition) :-
    (   var(Condition)
    ->  throw(error(instantiation_error, context(when/2, _)))
    ;   ( Condition = (A, B) ; Condition = (A ; B) )
    ->  check_condition(A), check_condition(B)
    ;   ( Condition = nonvar(_) ; Condition = ground(_) ; Condition = ?=(_, _) )
    ->  true
    ;   throw(error(domain_error(when_condition, Condition), context(when/2, _)))
    ).

try(Condition, Goal) :-
    (   unmet(Condition, Remaining, Triggers)
    ->  term_variables(Triggers, Vars),
        wait_on(Vars, waiting(_, Remaining, Goal))
    ;   call(Goal)
    ).

% unmet(+Condition, -Remaining, -Triggers): Remaining cannot hold until a variable in Triggers is bound.
unmet(nonvar(X), nonvar(X), X) :- var(X).
unmet(ground(X), ground(X), Var) :- nonground(X, Var).
unmet(?=(X, Y), ?=(X, Y), Bindings) :- unifiable(X, Y, Bindings), Bindings \== [].
unmet((A ; B), (RestA ; RestB), TriggersA-TriggersB) :- unmet(A, RestA, TriggersA), unmet(B, RestB, TriggersB).
unmet((A, B), Remaining, Triggers) :-
    (   unmet(A, RestA, Triggers)
    ->  ( unmet(B, RestB, _) -> Remaining = (RestA, RestB) ; Remaining = RestA )
    ;   unmet(B, Remaining, Triggers)
    ).

wait_on([], _).
wait_on([Var|Vars], Waiting) :-
    ( get_attr(Var, when, Earlier) -> put_attr(Var, when, [Waiting|Earlier]) ; put_attr(Var, when, [Waiting]) ),
    wait_on(Vars, Waiting).

attr_unify_hook(Waiting, _) :-
    wake(Waiting).

wake([]).
wake([waiting(Woken, Condition, Goal)|Earlier]) :-
    wake(Earlier),
    (   var(Woken)
    ->  Woken = true, release(Condition), try(Condition, Goal)
    ;   true
    ).

% Only a disjunction or ?=/2 waits on several variables, which must forget a goal that one of them has woken.
release(nonvar(_)).
release(ground(_)).
release((A, _)) :- release(A).
release((A ; B)) :- forget_woken(A-B).
release(?=(X, Y)) :- forget_woken(X-Y).

forget_woken(Term) :-
    term_variables(Term, Vars),
    maplist(forget_woken_on, Vars).

forget_woken_on(Var) :-
    (   get_attr(Var, when, Waiting)
    ->  include(asleep, Waiting, Asleep),
        ( Asleep == [] -> del_attr(Var, when) ; put_attr(Var, when, Asleep) )
    ;   true
    ).

asleep(waiting(Woken, _, _)) :- var(Woken).

attribute_goals(Var) -->
    { get_attr(Var, when, Waiting) },
    residuals(Waiting, Var).

residuals([], _) --> [].
residuals([waiting(Woken, Condition, Goal)|Earlier], Var) -->
    residuals(Earlier, Var),
    ( { var(Woken), first_trigger(Condition, Woken, First), First == Var } -> [when(Condition, Goal)] ; [] ).

first_trigger(Condition, Woken, Var) :-
    term_variables(Condition, Vars),
    member(Var, Vars),
    get_attr(Var, when, Waiting),
    member(waiting(Other, _, _), Waiting),
    Other == Woken,
    !.
