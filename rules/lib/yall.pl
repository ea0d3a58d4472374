% Lambda expressions: Parameters>>Body, Free/Parameters>>Body and Free/Closure.

:- module(yall, [
    (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
    (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
    is_lambda/1, lambda_calls/2, lambda_calls/3
]).

:- meta_predicate
    '>>'(?, 0), '>>'(?, :, ?), '>>'(?, :, ?, ?), '>>'(?, :, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    '/'(?, 0), '/'(?, 1, ?), '/'(?, 2, ?, ?), '/'(?, 3, ?, ?, ?), '/'(?, 4, ?, ?, ?, ?),
    '/'(?, 5, ?, ?, ?, ?, ?), '/'(?, 6, ?, ?, ?, ?, ?, ?), '/'(?, 7, ?, ?, ?, ?, ?, ?, ?).

%! >>(+Parameters, :Body)
%! >>(+Parameters, :Body, ?A)
%! >>(+Parameters, :Body, ?A, ?B)
%! >>(+Parameters, :Body, ?A, ?B, ?C)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Copies the lambda, unifies the list Parameters with the first arguments, and calls Body with those left over.
%  Variables that are unbound at the call are fresh in each copy, except X and Y in {X, Y}/Parameters>>Body.
'>>'(Head, Body) :- fresh(Head, Body, Parameters, Goal), enter(Parameters, [], Goal).
'>>'(Head, Body, A) :-
    fresh(Head, Body, Parameters, Goal),
    (   Parameters = [X|More], More == []
    ->  X = A, call(Goal)
    ;   enter(Parameters, [A], Goal)
    ).
'>>'(Head, Body, A, B) :-
    fresh(Head, Body, Parameters, Goal),
    (   Parameters = [X, Y|More], More == []
    ->  X = A, Y = B, call(Goal)
    ;   enter(Parameters, [A, B], Goal)
    ).
'>>'(Head, Body, A, B, C) :-
    fresh(Head, Body, Parameters, Goal),
    (   Parameters = [X, Y, Z|More], More == []
    ->  X = A, Y = B, Z = C, call(Goal)
    ;   enter(Parameters, [A, B, C], Goal)
    ).
'>>'(Head, Body, A, B, C, D) :-
    fresh(Head, Body, Parameters, Goal),
    (   Parameters = [W, X, Y, Z|More], More == []
    ->  W = A, X = B, Y = C, Z = D, call(Goal)
    ;   enter(Parameters, [A, B, C, D], Goal)
    ).
'>>'(Head, Body, A, B, C, D, E) :- fresh(Head, Body, Parameters, Goal), enter(Parameters, [A, B, C, D, E], Goal).
'>>'(Head, Body, A, B, C, D, E, F) :- fresh(Head, Body, Parameters, Goal), enter(Parameters, [A, B, C, D, E, F], Goal).
'>>'(Head, Body, A, B, C, D, E, F, G) :-
    fresh(Head, Body, Parameters, Goal),
    enter(Parameters, [A, B, C, D, E, F, G], Goal).

fresh(Head, Body, Parameters, Goal) :-
    (   nonvar(Head), Head = Free/List
    ->  copy_sharing(Free, List-Body, Parameters-Goal)
    ;   copy_term_nat(Head-Body, Parameters-Goal)
    ).

copy_sharing(Free, Term, Copy) :-
    (   is_free_set(Free) -> copy_term_nat(Free-Term, Free-Copy)
    ;   var(Free) -> instantiation_error(Free)
    ;   type_error(lambda_free, Free)
    ).

is_free_set(Free) :- nonvar(Free), ( Free = {_} -> true ; Free == {} ).

enter(Parameters, Arguments, Body) :- applied(Parameters, Arguments, Body, Goal), call(Goal).

% Goal is what remains to be called once Parameters have taken their share of Arguments.
applied(Parameters, Arguments, Body, Goal) :-
    ( is_list(Parameters) -> true ; must_be(list, Parameters) ),
    (   split_like(Parameters, Arguments, Taken, Extra)
    ->  Parameters = Taken,
        extended(Extra, Body, Goal)
    ;   domain_error(lambda_parameters, Parameters>>Body)
    ).

split_like([], Extra, [], Extra).
split_like([_|Parameters], [A|Arguments], [A|Taken], Extra) :- split_like(Parameters, Arguments, Taken, Extra).

extended([], Goal, Goal).
extended([A|As], Closure, Goal) :-
    (   \+ callable(Closure) -> must_be(callable, Closure)
    ;   Closure = Module:Inner -> Goal = Module:Extended, extended([A|As], Inner, Extended)
    ;   Closure =.. Front, append(Front, [A|As], Whole), Goal =.. Whole
    ).

%! /(+Free, :Closure)
%! /(+Free, :Closure, ?A)
%! /(+Free, :Closure, ?A, ?B)
%! /(+Free, :Closure, ?A, ?B, ?C)
%! /(+Free, :Closure, ?A, ?B, ?C, ?D)
%! /(+Free, :Closure, ?A, ?B, ?C, ?D, ?E)
%! /(+Free, :Closure, ?A, ?B, ?C, ?D, ?E, ?F)
%! /(+Free, :Closure, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Calls a copy of Closure that shares only the variables of Free, a term such as {X, Y}.
'/'(Free, Closure) :- copy_sharing(Free, Closure, Copy), call(Copy).
'/'(Free, Closure, A) :- copy_sharing(Free, Closure, Copy), call(Copy, A).
'/'(Free, Closure, A, B) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B).
'/'(Free, Closure, A, B, C) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B, C).
'/'(Free, Closure, A, B, C, D) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B, C, D).
'/'(Free, Closure, A, B, C, D, E) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B, C, D, E).
'/'(Free, Closure, A, B, C, D, E, F) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B, C, D, E, F).
'/'(Free, Closure, A, B, C, D, E, F, G) :- copy_sharing(Free, Closure, Copy), call(Copy, A, B, C, D, E, F, G).

%! is_lambda(@Term)
%  Term is a well-formed lambda expression.
is_lambda(Term) :-
    nonvar(Term),
    lambda_parts(Term, Free, Parameters, Body),
    is_free_set(Free),
    is_list(Parameters),
    callable(Body).

lambda_parts(Head>>Body, Free, Parameters, Body) :-
    ( nonvar(Head), Head = Free/Parameters -> true ; Free = {}, Parameters = Head ).
lambda_parts(Free/Body, Free, [], Body).

%! lambda_calls(+Call, -Goal)
%! lambda_calls(+Lambda, +Arguments, -Goal)
%  Goal is what a lambda would call, given a list or a count of arguments. Call has them after the body.
lambda_calls(Call, Goal) :-
    compound_name_arguments(Call, Name, [Head, Body|Arguments]),
    compound_name_arguments(Lambda, Name, [Head, Body]),
    lambda_calls(Lambda, Arguments, Goal).

lambda_calls(Lambda, Given, Goal) :-
    must_be(nonvar, Lambda),
    ( integer(Given) -> length(Arguments, Given) ; must_be(list, Given), Arguments = Given ),
    lambda_parts(Lambda, Free, Parameters0, Body0),
    copy_sharing(Free, Parameters0-Body0, Parameters-Body),
    applied(Parameters, Arguments, Body, Goal).
