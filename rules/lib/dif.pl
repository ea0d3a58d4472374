% Sound disequality: a constraint that two terms never become identical.

:- module(dif, [dif/2]).

% Whether X and Y become identical is a question(Closed, Open, Asker, X, Y), which dif/2 and when/2 ask. It is split
% into the bindings that would unify the terms. Each is a pair(Done, Left, Right, Question), and Open counts those that
% are not done. The attribute of a variable lists the pairs of which it is a side, newest first. A binding thus costs
% only the pairs that it touches, however long the terms are.

%! dif(?X, ?Y)
%  X and Y are different terms. If that is not yet known, any later unification that makes them identical fails.
dif(X, Y) :-
    (   unifiable(X, Y, Bindings)
    ->  Bindings \== [], watch(Bindings, 0, question(_, _, dif, X, Y))
    ;   true
    ).

% undecided(+X, +Y, -Closed, -Question): ?=(X, Y) does not hold, and will not until Closed is bound.
undecided(X, Y, Closed, Question) :-
    unifiable(X, Y, Bindings),
    Bindings \== [],
    Question = question(Closed, _, when, X, Y),
    watch(Bindings, 0, Question).

watch([], Open, Question) :- setarg(2, Question, Open).
watch([Var = Value|Bindings], Open, Question) :-
    Pair = pair(_, Var, Value, Question),
    attach(Var, Pair),
    ( var(Value) -> attach(Value, Pair) ; true ),
    More is Open + 1,
    watch(Bindings, More, Question).

attach(Var, Pair) :-
    ( get_attr(Var, dif, Pairs) -> put_attr(Var, dif, [Pair|Pairs]) ; put_attr(Var, dif, [Pair]) ).

% Joining two variables decides only pairs that both have, so the longer list is kept as it is.
attr_unify_hook(Pairs, Value) :-
    (   nonvar(Value) -> recheck(Pairs)
    ;   get_attr(Value, dif, Others)
    ->  ( longer(Pairs, Others) -> put_attr(Value, dif, Pairs), recheck(Others) ; recheck(Pairs) )
    ;   put_attr(Value, dif, Pairs), release(Value)
    ).

longer([_|Xs], Others) :- ( Others = [_|Ys] -> longer(Xs, Ys) ; true ).

recheck([]).
recheck([pair(Done, Left, Right, Question)|Pairs]) :-
    Question = question(Closed, Open, Asker, X, Y),
    (   ( nonvar(Done) ; nonvar(Closed) ) -> true
    ;   unifiable(Left, Right, Bindings)
    ->  Done = true,
        release(Left),
        release(Right),
        Others is Open - 1,
        (   Others =:= 0, Bindings == [] -> Asker == when, Closed = true
        ;   Others > 0, rival(Bindings, Question) -> withdraw(Question), ( Asker == dif -> dif(X, Y) ; true )
        ;   watch(Bindings, Others, Question)
        )
    ;   Open =:= 1 -> Closed = true  % both sides are bound, so no variable has the pair
    ;   withdraw(Question)
    ),
    recheck(Pairs).

% Pairs that each unify also do so together, unless two give one variable different values. The question must then
% be asked afresh. Overlooking that costs dif/2 only an idle attribute, so it looks no further than is cheap.
rival([Var = Value|Bindings], Question) :-
    (   get_attr(Var, dif, Pairs),
        Question = question(Closed, Open, Asker, _, _),
        ( Asker == dif -> Open < 8, Pairs = [Pair|_] ; member(Pair, Pairs) ),
        Pair = pair(Done, Left, Right, question(Other, _, _, _, _)),
        Other == Closed, var(Done), Left == Var, Right \== Value
    ->  true
    ;   rival(Bindings, Question)
    ).

withdraw(question(Closed, _, _, X, Y)) :-
    ( var(Closed) -> term_variables(X-Y, Vars), Closed = true, release_all(Vars) ; true ).

release_all([]).
release_all([Var|Vars]) :- release(Var), release_all(Vars).

% Drops the pairs that are finished, as far as the first that is not.
release(Term) :- ( get_attr(Term, dif, Pairs) -> keep_unfinished(Pairs, Term) ; true ).

keep_unfinished([], Var) :- del_attr(Var, dif).
keep_unfinished(Pairs, Var) :-
    Pairs = [pair(Done, _, _, question(Closed, _, _, _, _))|Older],
    ( var(Done), var(Closed) -> put_attr(Var, dif, Pairs) ; keep_unfinished(Older, Var) ).

attribute_goals(Var) -->
    { get_attr(Var, dif, Pairs) },
    residuals(Pairs).

% Closing a question shows it only once. The caller undoes that.
residuals([]) --> [].
residuals([pair(_, _, _, question(Closed, _, Asker, X, Y))|Older]) -->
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
