% Sound disequality: a constraint that two terms never become identical.

:- module(dif, [dif/2]).

% Whether X and Y become identical is a question(Closed, Start-End, Asker, X, Y), which dif/2 and when/2 ask. It is
% split into the bindings that would unify the terms, each a pair(Done, In-Out, Left, Right, Question). The attribute
% of a variable lists the pairs of which it is a side, newest first, so a binding costs only the pairs that it touches.
%
% The pairs are the gaps in a circuit of variables from Start to End. One whose sides become identical joins its In and
% Out, so a pair is the only one left when its gap is Start-End. Unlike a counter, this survives being copied.

%! dif(?X, ?Y)
%  X and Y are different terms. If that is not yet known, any later unification that makes them identical fails.
dif(X, Y) :-
    (   unifiable(X, Y, Bindings)
    ->  Bindings \== [], Question = question(_, Start-End, dif, X, Y), watch(Bindings, Start, End, Question)
    ;   true
    ).

% undecided(+X, +Y, -Closed, -Question): ?=(X, Y) does not hold, and will not until Closed is bound.
undecided(X, Y, Closed, Question) :-
    unifiable(X, Y, Bindings),
    Bindings \== [],
    Question = question(Closed, Start-End, when, X, Y),
    watch(Bindings, Start, End, Question).

% unifiable/3 lists the last binding first. Starting from the other end makes the first variable the oldest, so that
% joining the variables from left to right builds no chain of references.
watch([], Joined, Joined, _).
watch([Var = Value|Bindings], In, Out, Question) :-
    watch(Bindings, Next, Out, Question),
    Pair = pair(_, In-Next, Var, Value, Question),
    attach(Var, Pair),
    ( var(Value) -> attach(Value, Pair) ; true ).

attach(Var, Pair) :-
    ( get_attr(Var, dif, Listed) -> unfinished(Listed, Pairs) ; Pairs = [] ),
    put_attr(Var, dif, [Pair|Pairs]).

% Drops the pairs that are finished, as far as the first that is not.
unfinished([], []).
unfinished(Listed, Pairs) :-
    Listed = [pair(Done, _, _, _, question(Closed, _, _, _, _))|Older],
    ( var(Done), var(Closed) -> Pairs = Listed ; unfinished(Older, Pairs) ).

% Joining two variables decides only pairs that both have, so the longer list is kept as it is.
attr_unify_hook(Pairs, Value) :-
    (   nonvar(Value) -> recheck(Pairs, Value)
    ;   get_attr(Value, dif, Others)
    ->  ( longer(Pairs, Others) -> put_attr(Value, dif, Pairs), recheck(Others, Value) ; recheck(Pairs, Value) )
    ;   put_attr(Value, dif, Pairs), release(Value)
    ).

longer([_|Xs], Others) :- ( Others = [_|Ys] -> longer(Xs, Ys) ; true ).

recheck([], _).
recheck([pair(Done, Gap, Left, Right, Question)|Pairs], Value) :-
    Question = question(Closed, Circuit, Asker, _, _),
    (   ( nonvar(Done) ; nonvar(Closed) ) -> true
    ;   Gap == Circuit, atomic(Value), ( var(Left) ; var(Right) ) -> true  % the other side still has the only pair
    ;   unifiable(Left, Right, Bindings)
    ->  Done = true,
        (   Gap == Circuit, Bindings == [] -> Asker == when, Closed = true
        ;   Gap \== Circuit, clash(Bindings, Asker, Closed) -> withdraw(Question)
        ;   Gap = In-Out, watch(Bindings, In, Out, Question)
        ),
        release(Left),
        release(Right)
    ;   Gap == Circuit -> Closed = true  % both sides are bound, so no variable has the only pair
    ;   withdraw(Question)
    ),
    recheck(Pairs, Value).

% Pairs that each unify also do so together, unless two give one variable different values. when/2 must not miss that,
% and asks afresh if in doubt. To dif/2 it means only an idle attribute, so that looks at just the newest pair.
clash([Var = Value|Bindings], Asker, Closed) :-
    (   get_attr(Var, dif, Listed), unfinished(Listed, Pairs),
        (   Asker == dif
        ->  Pairs = [Pair|_], gives(Pair, Closed, Var, Other), \+ unifiable(Other, Value, _)
        ;   nth1(Count, Pairs, Pair), ( Count > 16 ; gives(Pair, Closed, Var, Other), Other \== Value )
        )
    ->  true
    ;   clash(Bindings, Asker, Closed)
    ).

gives(pair(Done, _, Left, Value, question(Own, _, _, _, _)), Closed, Var, Value) :-
    Own == Closed, var(Done), Left == Var.

withdraw(question(Closed, _, _, X, Y)) :-
    ( var(Closed) -> term_variables(X-Y, Vars), Closed = true, release_all(Vars) ; true ).

release_all([]).
release_all([Var|Vars]) :- release(Var), release_all(Vars).

release(Term) :-
    (   get_attr(Term, dif, Listed)
    ->  unfinished(Listed, Pairs), ( Pairs == [] -> del_attr(Term, dif) ; put_attr(Term, dif, Pairs) )
    ;   true
    ).

attribute_goals(Var) -->
    { get_attr(Var, dif, Pairs) },
    residuals(Pairs).

% Closing a question shows it only once. The caller undoes that.
residuals([]) --> [].
residuals([pair(_, _, _, _, question(Closed, _, Asker, X, Y))|Older]) -->
    residuals(Older),
    (   { Asker == dif, var(Closed) }
    ->  { Closed = true }, ( { residual(X, Y, Goal) } -> [Goal] ; [] )
    ;   []
    ).

% Only the undecided parts are shown.
residual(X, Y, Goal) :-
    unifiable(X, Y, Bindings),
    sides(Bindings, [], Lefts, [], Rights),
    (   var(X) -> Goal = dif(X, Y)
    ;   Lefts = [Left], Rights = [Right] -> Goal = dif(Left, Right)
    ;   Left =.. [f|Lefts], Right =.. [f|Rights], Goal = dif(Left, Right)
    ).

sides([], Lefts, Lefts, Rights, Rights).
sides([Var = Value|Earlier], Lefts0, Lefts, Rights0, Rights) :-
    sides(Earlier, [Var|Lefts0], Lefts, [Value|Rights0], Rights).
