% Control, and the predicates that nearly every program needs. Boot files hold only plain clauses and declarations.

:- meta_predicate((
    \+(0), not(0), once(0), ignore(0), forall(0, 0), findall(?, 0, -), findall(?, 0, -, ?), catch(0, ?, 0),
    setup_call_cleanup(0, 0, 0), setup_call_catcher_cleanup(0, 0, ?, 0), reset(0, ?, -), phrase(//, ?), phrase(//, ?, ?),
    tnot(0), not_exists(0)
)).

:- '$iso'([
    (',')/2, (;)/2, (->)/2, (*->)/2, (:)/2, !/0, true/0, fail/0, false/0, call/1, call/2, call/3, call/4, call/5,
    call/6, call/7, call/8, catch/3, throw/1, (\+)/1, once/1, repeat/0, halt/0, halt/1, (=)/2, (\=)/2,
    unify_with_occurs_check/2, subsumes_term/2, var/1, nonvar/1, atom/1, number/1, integer/1, float/1, atomic/1,
    compound/1, callable/1, ground/1, acyclic_term/1, (==)/2, (\==)/2, (@<)/2, (@=<)/2, (@>)/2, (@>=)/2, compare/3,
    sort/2, keysort/2, functor/3, arg/3, (=..)/2, copy_term/2, term_variables/2, (is)/2, (=:=)/2, (=\=)/2, (<)/2,
    (=<)/2, (>)/2, (>=)/2, clause/2, current_predicate/1, asserta/1, assertz/1, retract/1, retractall/1, abolish/1,
    findall/3, bagof/3, setof/3, current_input/1, current_output/1, set_input/1, set_output/1, open/3, open/4,
    close/1, close/2, flush_output/0, flush_output/1, stream_property/2, at_end_of_stream/0, at_end_of_stream/1,
    set_stream_position/2, get_char/1, get_char/2, peek_char/1, peek_char/2, put_char/1, put_char/2, nl/0, nl/1,
    get_code/1, get_code/2, peek_code/1, peek_code/2, put_code/1, put_code/2, get_byte/1, get_byte/2, peek_byte/1,
    peek_byte/2, put_byte/1, put_byte/2, read_term/2, read_term/3, read/1, read/2, write_term/2, write_term/3,
    write/1, write/2, writeq/1, writeq/2, write_canonical/1, write_canonical/2, op/3, current_op/3,
    char_conversion/2, current_char_conversion/2, atom_length/2, atom_concat/3, sub_atom/5, atom_chars/2,
    atom_codes/2, char_code/2, number_chars/2, number_codes/2, set_prolog_flag/2, current_prolog_flag/2
]).

% The compiler turns each of the following goals into instructions, so these clauses are not circular: they are what
% call/N finds.

%! true
%! fail
%! false
%! !
%  Succeed; fail; and commit to the choices made since the predicate was called.
true.
fail :- fail.
false :- fail.
!.

%! $
%  A cut, after which the rest of the body must succeed and leave no choice point. If not, that is a determinism_error.
($).

%! ?A = ?B
%! @A \= @B
%  A and B unify, or do not.
A = B :- A = B.
A \= B :- A \= B.

%! @A == @B
%! @A \== @B
%! @A @< @B
%! @A @=< @B
%! @A @> @B
%! @A @>= @B
%  Compare terms by the standard order of compare/3.
A == B :- A == B.
A \== B :- A \== B.
A @< B :- A @< B.
A @=< B :- A @=< B.
A @> B :- A @> B.
A @>= B :- A @>= B.

%! -Value is +Expression
%! +A =:= +B
%! +A =\= +B
%! +A < +B
%! +A =< +B
%! +A > +B
%! +A >= +B
%  Evaluate and compare arithmetic expressions. current_arithmetic_function/1 lists the functions.
A is B :- A is B.
A =:= B :- A =:= B.
A =\= B :- A =\= B.
A < B :- A < B.
A =< B :- A =< B.
A > B :- A > B.
A >= B :- A >= B.

%! var(@Term)
%! nonvar(@Term)
%! atom(@Term)
%! number(@Term)
%! integer(@Term)
%! float(@Term)
%! atomic(@Term)
%! compound(@Term)
%! callable(@Term)
%  Test the type of a term.
var(X) :- var(X).
nonvar(X) :- nonvar(X).
atom(X) :- atom(X).
number(X) :- number(X).
integer(X) :- integer(X).
float(X) :- float(X).
atomic(X) :- atomic(X).
compound(X) :- compound(X).
callable(X) :- callable(X).

%! \+ :Goal
%! not(:Goal)
%  Goal has no solution.
\+ Goal :- \+ Goal.
not(Goal) :- \+ Goal.

%! once(:Goal)
%! ignore(:Goal)
%  Take the first solution of Goal. ignore/1 succeeds even if there is none.
once(Goal) :- once(Goal).
ignore(Goal) :- ignore(Goal).

%! forall(:Condition, :Action)
%  Action succeeds for every solution of Condition.
forall(Condition, Action) :- forall(Condition, Action).

%! findall(?Template, :Goal, -Solutions)
%! findall(?Template, :Goal, -Solutions, ?Tail)
%  Solutions holds a copy of Template for each solution of Goal, in order.
findall(Template, Goal, Solutions) :- findall(Template, Goal, Solutions).

findall(Template, Goal, Solutions, Tail) :-
    '$bag_open'(Bag),
    (   call(Goal), '$bag_add'(Bag, Template), fail
    ;   '$bag_close'(Bag, Solutions, Tail)
    ).

'$barrier'(Barrier) :- '$choice'(Choice), Barrier = Choice.

% '$meta'(+Body, +How, +Barrier) runs the control constructs of a goal that was built at run time. How is the module to
% call its goals in. An interpreter gives a closure instead, which is called with goal(Goal, Barrier) for each goal,
% cut(Barrier) for a cut, condition(If) for the condition of an if-then-else, and untrue(If) when that has failed.
'$meta'((First, Second), How, Cut) :- !,
    (   First == $
    ->  '$cut'(Cut), '$determinate'(( '$barrier'(Local), '$meta'(Second, How, Local) ), call/1)
    ;   '$meta'(First, How, Cut), '$meta'(Second, How, Cut)
    ).
'$meta'((If -> Then ; Else), How, Cut) :- !,
    (   ( atom(How) -> '$choice'(Local), '$meta'(If, How, Local) ; call(How, condition(If)) )
    ->  '$meta'(Then, How, Cut)
    ;   ( atom(How) -> true ; call(How, untrue(If)) ), '$meta'(Else, How, Cut)
    ).
'$meta'((If *-> Then ; Else), How, Cut) :- !,
    (   ( atom(How) -> '$choice'(Local), '$meta'(If, How, Local) ; call(How, condition(If)) )
    *-> '$meta'(Then, How, Cut)
    ;   ( atom(How) -> true ; call(How, untrue(If)) ), '$meta'(Else, How, Cut)
    ).
'$meta'((Either ; Or), How, Cut) :- !,
    ( '$meta'(Either, How, Cut) ; '$meta'(Or, How, Cut) ).
'$meta'((If -> Then), How, Cut) :- !,
    ( '$choice'(Local), '$meta'(If, How, Local) -> '$meta'(Then, How, Cut) ).
'$meta'((If *-> Then), How, Cut) :- !,
    '$choice'(Local),
    '$meta'(If, How, Local),
    '$meta'(Then, How, Cut).
'$meta'(!, How, Cut) :- !,
    ( atom(How) -> '$cut'(Cut) ; call(How, cut(Cut)) ).
'$meta'($, _, Cut) :- !,
    '$cut'(Cut).
'$meta'(Goal, How, Cut) :-
    ( atom(How) -> How:Goal ; call(How, goal(Goal, Cut)) ).

%! catch(:Goal, ?Catcher, :Recovery)
%  Calls Goal. If it throws a ball that unifies with Catcher, undoes its bindings and calls Recovery.
catch(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%! reset(:Goal, ?Ball, -Continuation)
%  Calls Goal. Continuation is 0 if it runs to its end, or else the goal that goes on after its shift(Ball).
reset(Goal, Ball, Continuation) :-
    '$delimiting'(call(Goal), 0, Ball, Continuation).

%! setup_call_cleanup(:Setup, :Goal, :Cleanup)
%! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup)
%  Calls Setup once, then Goal, and Cleanup as soon as Goal can give no more solutions. Catcher says why: `exit`,
%  `fail`, `!`, exception(Ball), or external_exception(Ball) if that was thrown after Goal had given a solution.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    setup_call_catcher_cleanup(Setup, Goal, _, Cleanup).

setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    '$reserve_scope',
    '$enter_shelter',
    ( Setup -> true ; '$leave_shelter', fail ),
    strip_module(Cleanup, _, Plain),
    ( callable(Plain) -> true ; must_be(callable, Plain) ),
    Thrown = thrown(exception),
    (   '$open_cleanup'(Catcher-Cleanup, Scope),
        call(Goal),
        '$exit_cleanup'(Scope, Finished),
        (   Finished == true -> '$clean_up'(Catcher-Cleanup, exit), '$leave_shelter'
        ;   nb_setarg(1, Thrown, external_exception)
        ;   nb_setarg(1, Thrown, exception), fail
        )
    ;   '$fallen_cleanup'(How),
        (   How = unwinding(Ball, Target)
        ->  Thrown = thrown(Kind),
            Why =.. [Kind, Ball],
            reset(catch('$clean_up'(Catcher-Cleanup, Why), _, true), _, _),  % no shift/1 can carry it off
            '$unwind'(Ball, Target)
        ;   '$clean_up'(Catcher-Cleanup, fail),
            '$leave_shelter',
            fail
        )
    ).

'$clean_up'(Catcher-Cleanup, Why) :- ignore((Catcher = Why, Cleanup)).

% The machine calls this when a cut has ended cleanup scopes. An error in one handler must not keep back the others.
'$run_cleanups'([]) :- '$leave_shelter'.
'$run_cleanups'([Handler|Handlers]) :-
    catch('$clean_up'(Handler, !), Ball, (catch('$run_cleanups'(Handlers), _, true), throw(Ball))),
    '$run_cleanups'(Handlers).

% The machine calls this to close a query or an engine. It ends by failing.
'$close' :-
    '$take_cleanup'(Handler),
    catch('$clean_up'(Handler, !), _, true),
    '$leave_shelter',
    '$close'.

% The machine calls this with Attributes-Value for each attributed variable that has been bound.
'$wake_up'([Attributes-Value|Others]) :-
    (   Others == []
    ->  '$call_hooks'(Attributes, Value)
    ;   '$call_hooks'(Attributes, Value),
        '$wake_up'(Others)
    ).

'$call_hooks'([], _).
'$call_hooks'(att(Module, Attribute, More), Value) :-
    (   More == []
    ->  '$call'(attr_unify_hook(Attribute, Value), Module)
    ;   '$call'(attr_unify_hook(Attribute, Value), Module),
        '$call_hooks'(More, Value)
    ).

%! repeat
%  Succeeds again on every backtrack.
repeat.
repeat :- repeat.

%! halt
%! halt(+Status)
%  Ends the query, after its cleanup handlers, and asks the host to exit with Status or 0. No catch/3 stops it.
halt :- halt(0).

halt(Status) :-
    ( integer(Status) -> true ; '$not_integer'(Status, halt/1) ),
    '$require_effects',
    ( '$global'('$at_halt', _) -> '$run_halt_goals' ; true ),
    '$halt'(Status).

%! phrase(:Body, ?List)
%! phrase(:Body, ?List, ?Rest)
%  The grammar body describes List, or the part of it before Rest.
phrase(Body, List) :- phrase(Body, List, []).

phrase(Body, List, Rest) :-
    '$list_start'(List),
    '$list_start'(Rest),
    strip_module(Body, Module, Plain),
    (   '$grammar_construct'(Plain)
    ->  '$phrase_body'(Module, Plain, List, Rest)
    ;   call(Body, List, Rest)
    ).

'$list_start'(List) :-
    (   var(List) -> true
    ;   List == [] -> true
    ;   List = [_|_] -> true
    ;   throw(error(type_error(list, List), context(phrase/3, _)))
    ).

'$grammar_construct'(Body) :-
    nonvar(Body),
    ( string(Body) -> true ; functor(Body, Name, Arity), '$grammar_construct'(Name, Arity) ).

'$grammar_construct'(',', 2).
'$grammar_construct'(;, 2).
'$grammar_construct'('|', 2).
'$grammar_construct'(->, 2).
'$grammar_construct'(*->, 2).
'$grammar_construct'(\+, 1).
'$grammar_construct'({}, 0).
'$grammar_construct'({}, 1).
'$grammar_construct'(!, 0).
'$grammar_construct'([], 0).
'$grammar_construct'('.', 2).
