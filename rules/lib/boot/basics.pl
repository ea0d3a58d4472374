% Small predicates on numbers, lists and terms that can have several solutions, and the flags.

:- dynamic('$flag_value'/2).

%! between(+Low, +High, ?X)
%  X is an integer from Low to High, which may be `inf`.
between(Low, High, X) :-
    (   integer(Low), integer(High)
    ->  (   var(X) -> Low =< High, '$count'(Low, High, X)
        ;   integer(X) -> Low =< X, X =< High
        ;   '$not_integer'(X, between/3)
        )
    ;   \+ integer(Low) -> '$not_integer'(Low, between/3)
    ;   High \== inf, High \== infinite -> '$not_integer'(High, between/3)
    ;   var(X) -> '$count'(Low, X)
    ;   between(Low, X, X)
    ).

'$count'(N, High, X) :-
    (   N =:= High -> X = N
    ;   X = N
    ;   Next is N + 1, '$count'(Next, High, X)
    ).

'$count'(N, X) :- ( X = N ; Next is N + 1, '$count'(Next, X) ).

'$not_integer'(X, Where) :-
    ( var(X) -> Formal = instantiation_error ; Formal = type_error(integer, X) ),
    throw(error(Formal, context(Where, _))).

'$natural'(X, Where) :-
    (   \+ integer(X) -> '$not_integer'(X, Where)
    ;   X < 0 -> throw(error(type_error(not_less_than_zero, X), context(Where, _)))
    ;   true
    ).

%! succ(?N, ?Next)
%  N and Next are natural numbers, and Next is N + 1.
succ(N, Next) :-
    (   integer(N), N >= 0, var(Next) -> Next is N + 1
    ;   var(N) -> '$natural'(Next, succ/2), Next > 0, N is Next - 1
    ;   '$natural'(N, succ/2), '$natural'(Next, succ/2), Next =:= N + 1
    ).

%! plus(?A, ?B, ?Sum)
%  Sum is A + B. Any two must be numbers.
plus(A, B, Sum) :-
    (   var(A) -> A is Sum - B
    ;   var(B) -> B is Sum - A
    ;   Sum is A + B
    ).

%! length(?List, ?Length)
%  List has Length elements. If both are open, gives ever longer lists.
length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   Tail == [], var(Length) -> Length = Known
    ;   nonvar(Length), \+ integer(Length) -> '$not_integer'(Length, length/2)
    ;   integer(Length), Length < 0 -> throw(error(domain_error(not_less_than_zero, Length), context(length/2, _)))
    ;   Tail == [] -> Length = Known
    ;   nonvar(Tail) -> throw(error(type_error(list, List), context(length/2, _)))
    ;   integer(Length) -> Missing is Length - Known, Missing >= 0, '$fresh_list'(Missing, Tail)
    ;   Tail == Length -> throw(error(resource_error(memory), context(length/2, _)))
    ;   '$lengthen'(Tail, Known, Length)
    ).

'$lengthen'([], Length, Length).
'$lengthen'([_|Tail], Known, Length) :- Next is Known + 1, '$lengthen'(Tail, Next, Length).

%! memberchk(?Element, ?List)
%  Unifies Element with the first member of List that it can.
memberchk(Element, [First|Rest]) :- ( Element = First -> true ; memberchk(Element, Rest) ).

'$member'(Element, [First|Rest]) :- ( Rest == [] -> Element = First ; Element = First ; '$member'(Element, Rest) ).

%! arg(?N, +Term, ?Argument)
%  Argument is the Nth argument of Term, counting from 1.
arg(N, Term, Argument) :-
    (   var(N), compound(Term), \+ '$is_iso'
    ->  compound_name_arity(Term, _, Arity), Arity > 0, '$each_argument'(1, Arity, Term, N, Argument)
    ;   '$arg'(N, Term, Argument)
    ).

'$each_argument'(I, Arity, Term, N, Argument) :-
    arg(I, Term, Found),
    (   I =:= Arity -> N = I, Argument = Found
    ;   N = I, Argument = Found
    ;   Next is I + 1, '$each_argument'(Next, Arity, Term, N, Argument)
    ).

%! subsumes_term(@General, @Specific)
%  General can be made equal to Specific by binding only its own variables.
subsumes_term(General, Specific) :-
    '$subsumes'(General, Specific, Wakes),
    ( Wakes == false -> true ; \+ General \= Specific ).

%! set_prolog_flag(+Flag, +Value)
%! current_prolog_flag(?Flag, ?Value)
%  Change and read the flags.
set_prolog_flag(Flag, Value) :-
    (   atom(Flag), '$flag'(Flag, _, Value) -> true
    ;   ( Flag == argv ; Flag == verbose ), nonvar(Value) -> '$store_flag'(Flag, Value)
    ;   '$set_flag'(Flag, Value)
    ).

'$store_flag'(Flag, Value) :-
    '$require_effects',
    retractall('$flag_value'(Flag, _)),
    assertz('$flag_value'(Flag, Value)).

current_prolog_flag(Flag, Value) :-
    (   atom(Flag), ( '$flag_value'(Flag, Found) ; '$flag'(Flag, Found, Found) ) -> Value = Found
    ;   '$current_flag'(Flag, Value)
    ).

%! sleep(+Seconds)
%  Waits. Time limits and the host's stop request still apply, and the query can pause meanwhile.
sleep(Seconds) :- '$now'(time, Start), repeat, '$nap'(Start, Seconds), !.

%! statistics(+Key, -Value)
%  Key is cputime, process_cputime, runtime, walltime, real_time, inferences, atoms, modules, collections,
%  globalused, localused, trailused, stack, memory, memory_used, memory_limit, stack_limit, global_stack,
%  local_stack, table_space_used, epoch, errors or warnings. All processor time but process_cputime is that of the
%  calling thread.
statistics(Key, Value) :-
    (   Key == errors -> ( '$global'('$errors', Count) -> Value = Count ; Value = 0 )
    ;   '$statistic'(Key, Found) -> Value = Found
    ;   '$derived_statistic'(Key, Value)
    ).
