% Sound disequality: a constraint that two terms never become identical.

:- module(dif, [dif/2]).

% A variable's attribute lists the constraints dif(Settled, X, Y) that binding it could decide.
% Settled identifies a constraint, and is bound once X and Y can no longer unify.

%! dif(?X, ?Y)
%  X and Y are different terms. If that is not yet known, any later unification that makes them identical fails.
dif(X, Y) :-
    X \== Y,
    (   unifiable(X, Y, Bindings)
    ->  watch_bindings(Bindings, dif(_, X, Y))
    ;   true
    ).

watch_bindings([], _).
watch_bindings([Var = Value|Bindings], Constraint) :-
    watch(Var, Constraint),
    ( var(Value) -> watch(Value, Constraint) ; true ),
    watch_bindings(Bindings, Constraint).

watch(Var, Constraint) :-
    (   get_attr(Var, dif, Constraints)
    ->  ( listed(Constraints, Constraint) -> true ; put_attr(Var, dif, [Constraint|Constraints]) )
    ;   put_attr(Var, dif, [Constraint])
    ).

listed([Listed|Constraints], Constraint) :-
    ( Listed = dif(A, _, _), Constraint = dif(B, _, _), A == B -> true ; listed(Constraints, Constraint) ).

attr_unify_hook(Constraints, Value) :-
    recheck(Constraints, Value).

% An atomic value brings in no new variables to watch.
recheck([], _).
recheck([Constraint|Constraints], Value) :-
    Constraint = dif(Settled, X, Y),
    (   nonvar(Settled)
    ->  true
    ;   unifiable(X, Y, Bindings)
    ->  Bindings \== [],
        ( atomic(Value) -> true ; watch_bindings(Bindings, Constraint) )
    ;   Settled = true,
        term_variables(X-Y, Vars),
        release(Vars)
    ),
    recheck(Constraints, Value).

release([]).
release([Var|Vars]) :-
    (   get_attr(Var, dif, Constraints)
    ->  unsettled(Constraints, Open),
        ( Open == [] -> del_attr(Var, dif) ; put_attr(Var, dif, Open) )
    ;   true
    ),
    release(Vars).

unsettled([], []).
unsettled([Constraint|Constraints], Open) :-
    ( Constraint = dif(Settled, _, _), var(Settled) -> Open = [Constraint|Rest] ; Open = Rest ),
    unsettled(Constraints, Rest).

attribute_goals(Var) -->
    { get_attr(Var, dif, Newest), unsettled(Newest, Open), reverse(Open, Constraints) },
    residuals(Constraints, Var).

residuals([], _) --> [].
residuals([Constraint|Constraints], Var) -->
    ( { residual(Constraint, Var, Goal) } -> [Goal] ; [] ),
    residuals(Constraints, Var).

% A constraint is shown once, by the first variable that watches it, and only the undecided parts are shown.
residual(Constraint, Var, Goal) :-
    Constraint = dif(_, X, Y),
    term_variables(X-Y, Vars),
    once(( member(First, Vars), get_attr(First, dif, Constraints), listed(Constraints, Constraint) )),
    First == Var,
    unifiable(X, Y, Bindings),
    sides(Vars, Bindings, Lefts, Rights),
    (   var(X)
    ->  Goal = dif(X, Y)
    ;   Lefts = [Left], Rights = [Right]
    ->  Goal = dif(Left, Right)
    ;   Left =.. [f|Lefts], Right =.. [f|Rights], Goal = dif(Left, Right)
    ).

sides([], _, [], []).
sides([Var|Vars], Bindings, Lefts, Rights) :-
    (   member(Bound = Value, Bindings), Bound == Var
    ->  Lefts = [Var|MoreLefts], Rights = [Value|MoreRights]
    ;   Lefts = MoreLefts, Rights = MoreRights
    ),
    sides(Vars, Bindings, MoreLefts, MoreRights).
