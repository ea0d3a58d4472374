% Goals that wait until their variables are instantiated enough.

:- module(when, [when/2]).
:- use_module(library(dif), []).
:- meta_predicate when(+, 0).

% A variable's attribute holds the goals that binding it wakes: waiting(Woken, Triggers, Condition, Goal), or two
% attributes as (Earlier, Later). Woken is bound by the first of the Triggers to wake the goal. If the condition is
% still unmet, the goal waits afresh. So that no work is done twice, a condition that has been tried has two more forms:
%
%     ground(X, Terms)                 X is ground when these terms are
%     asked(X, Y, Closed, Question)    ?=(X, Y), for which library(dif) watches the variables

%! when(+Condition, :Goal)
%  Runs Goal as soon as Condition holds. A condition is nonvar(X), ground(X) or ?=(X, Y), or two joined by `,` or `;`.
when(Condition, Goal) :-
    check_condition(Condition),
    try(Condition, [], Goal).

check_condition(Condition) :-
    (   var(Condition)
    ->  throw(error(instantiation_error, context(when/2, _)))
    ;   ( Condition = (A, B) ; Condition = (A ; B) )
    ->  check_condition(A), check_condition(B)
    ;   ( Condition = nonvar(_) ; Condition = ground(_) ; Condition = ?=(_, _) )
    ->  true
    ;   throw(error(domain_error(when_condition, Condition), context(when/2, _)))
    ).

% Earlier are the variables on which the goal has been waiting.
try(Condition, Earlier, Goal) :-
    (   unmet(Condition, Remaining, Triggers, [])
    ->  wait_on(Triggers, waiting(_, Triggers, Remaining, Goal)), release(Earlier)
    ;   release(Earlier), withdraw(Condition), call(Goal)
    ).

% unmet(+Condition, -Remaining)//: Remaining cannot hold until one of the variables listed is bound.
unmet(nonvar(X), nonvar(X)) --> { var(X) }, [X].
unmet(ground(X), Remaining) --> unmet(ground(X, [X]), Remaining).
unmet(ground(X, Terms), ground(X, [Var|Rest])) --> { first_variable(Terms, Var, Rest) }, [Var].
unmet(?=(X, Y), asked(X, Y, Closed, Question)) --> { dif:undecided(X, Y, Closed, Question) }, [Closed].
unmet(asked(X, Y, Closed, Question), Remaining) -->
    ( { var(Closed) } -> { Remaining = asked(X, Y, Closed, Question) }, [Closed] ; unmet(?=(X, Y), Remaining) ).
unmet((A ; B), (RestA ; RestB)) --> unmet(A, RestA), unmet(B, RestB).
unmet((A, B), Remaining) -->
    (   { A = (First, Second) } -> unmet((First, Second, B), Remaining)
    ;   unmet(A, RestA) -> { Remaining = (RestA, B) }
    ;   { withdraw(A) }, unmet(B, Remaining)
    ).

first_variable([Term|Terms], Var, Rest) :-
    (   var(Term) -> Var = Term, Rest = Terms
    ;   atomic(Term) -> first_variable(Terms, Var, Rest)
    ;   term_variables(Term, Inside, Terms), first_variable(Inside, Var, Rest)
    ).

% A disjunction may be met while a question in it is still open.
withdraw(Condition) :-
    (   Condition = asked(_, _, _, Question) -> dif:withdraw(Question)
    ;   Condition = (A ; B) -> withdraw(A), withdraw(B)
    ;   Condition = (A, _) -> withdraw(A)
    ;   true
    ).

wait_on([], _).
wait_on([Var|Vars], Waiting) :- attach(Var, Waiting), wait_on(Vars, Waiting).

attach(Var, Waiting) :-
    (   get_attr(Var, when, Earlier), trimmed(Earlier, Asleep)
    ->  put_attr(Var, when, (Asleep, Waiting))
    ;   put_attr(Var, when, Waiting)
    ).

attr_unify_hook(Waiting, Value) :- ( var(Value) -> attach(Value, Waiting), release([Value]) ; wake(Waiting) ).

wake((Earlier, Later)) :- wake(Earlier), wake(Later).
wake(waiting(Woken, Triggers, Condition, Goal)) :-
    ( var(Woken) -> Woken = true, try(Condition, Triggers, Goal) ; true ).

release([]).
release([Var|Vars]) :-
    (   var(Var), get_attr(Var, when, Waiting)
    ->  ( trimmed(Waiting, Asleep) -> put_attr(Var, when, Asleep) ; del_attr(Var, when) )
    ;   true
    ),
    release(Vars).

% Drops the latest goals, as far as one that has not been woken. Fails if there is none.
trimmed(Waiting, Asleep) :-
    (   Waiting = waiting(Woken, _, _, _) -> var(Woken), Asleep = Waiting
    ;   Waiting = (Earlier, (Middle, Latest)) -> trimmed(((Earlier, Middle), Latest), Asleep)
    ;   Waiting = (Earlier, waiting(Woken, _, _, _)),
        ( var(Woken) -> Asleep = Waiting ; trimmed(Earlier, Asleep) )
    ).

attribute_goals(Var) -->
    { get_attr(Var, when, Waiting) },
    residuals(Waiting).

% Marking a goal as woken shows it only once. The caller undoes that.
residuals((Earlier, Later)) --> residuals(Earlier), residuals(Later).
residuals(waiting(Woken, _, Condition, Goal)) -->
    ( { var(Woken), shown(Condition, Shown) } -> { Woken = true }, [when(Shown, Goal)] ; [] ).

% The parts of a condition that do not hold yet, as the rules would write them.
shown(nonvar(X), nonvar(X)) :- var(X).
shown(ground(X), ground(X)) :- \+ ground(X).
shown(ground(X, _), ground(X)).
shown(?=(X, Y), ?=(X, Y)) :- \+ ?=(X, Y).
shown(asked(X, Y, _, _), ?=(X, Y)).
shown((A ; B), (ShownA ; ShownB)) :- shown(A, ShownA), shown(B, ShownB).
shown((A, B), Shown) :-
    (   shown(A, ShownA)
    ->  ( shown(B, ShownB) -> Shown = (ShownA, ShownB) ; Shown = ShownA )
    ;   shown(B, Shown)
    ).
