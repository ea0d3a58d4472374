% Running goals side by side, each on a clone of the engine.

:- module('$parallel', [
    concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4, concurrent_forall/2, concurrent_forall/3,
    concurrent/3, first_solution/3, '$work'/3
]).

% What the workers need is loaded here, so that each need not do so.
:- use_module('$library'(system/freeze)).
:- use_module('$library'(system/transactions)).

:- meta_predicate
    concurrent_maplist(1, ?), concurrent_maplist(2, ?, ?), concurrent_maplist(3, ?, ?, ?), concurrent_forall(0, 0),
    concurrent_forall(0, 0, +), concurrent(+, :, +), first_solution(?, :, +).

% A batch is a closure and some jobs. A job is a list of tasks, each Template-Arguments: the closure is called once with
% the arguments, and Template is what comes back. The outcome of a job is true(Answers), `false` or error(Ball), and one
% whose name is among Stops ends the whole batch. Workers find all this, and the global variables, as facts.
:- dynamic batch/4, job/5, global/3.    % batch(Batch, Shared, Closure, Stops), job(Batch, Number, Seed, Shared, Tasks)

%! concurrent_maplist(:Closure, ?List)
%! concurrent_maplist(:Closure, ?List1, ?List2)
%! concurrent_maplist(:Closure, ?List1, ?List2, ?List3)
%  As maplist, but each call is made once, and on its own in a clone of the engine. The clones run in as many threads
%  as the flag cpu_count says if the host permits threads, and otherwise in turn. A call's changes to the database are
%  its own: neither the caller nor another call sees them. The first failure or exception ends them all.
concurrent_maplist(Closure, As) :- same_lengths([As]), maplist(row, As, Rows), map_rows(Closure, Rows).
concurrent_maplist(Closure, As, Bs) :- same_lengths([As, Bs]), maplist(row, As, Bs, Rows), map_rows(Closure, Rows).
concurrent_maplist(Closure, As, Bs, Cs) :-
    same_lengths([As, Bs, Cs]), maplist(row, As, Bs, Cs, Rows), map_rows(Closure, Rows).

row(A, row(A)).
row(A, B, row(A, B)).
row(A, B, C, row(A, B, C)).

call_row(row(A), Closure) :- call(Closure, A).
call_row(row(A, B), Closure) :- call(Closure, A, B).
call_row(row(A, B, C), Closure) :- call(Closure, A, B, C).

same_lengths(Lists) :-
    ( '$member'(List, Lists), is_list(List) -> true ; Lists = [List|_], must_be(list, List) ),
    maplist(same_length(List), Lists).

map_rows(Closure, Rows) :-
    term_variables(Closure, Shared),
    maplist(with_variables(Shared), Rows, Tasks),
    current_prolog_flag(cpu_count, Workers),
    share_out(Closure, Tasks, Workers).

with_variables(Shared, Row, Variables-Row) :- term_variables(Row, Variables, Shared).

%! concurrent_forall(:Generator, :Test)
%! concurrent_forall(:Generator, :Test, +Options)
%  As forall/2, with the tests run as concurrent_maplist/2 runs its calls. The option threads(Count) stands in for the
%  flag cpu_count.
concurrent_forall(Generator, Test) :- concurrent_forall(Generator, Test, []).
concurrent_forall(Generator, Test, Options) :-
    must_be(list, Options),
    ( option(threads(Workers), Options) -> true ; current_prolog_flag(cpu_count, Workers) ),
    term_variables(Test, Variables),
    copy_term_nat(Variables-Test, Closure),
    forall(findnsols(16_384, []-row(Variables), Generator, Tasks), share_out(holds(Closure), Tasks, Workers)).

holds(Variables-Test, Variables) :- call(Test).

% How the tasks are divided does not depend on the workers, so neither do the random numbers that each gets.
share_out(Closure, Tasks, Workers) :-
    length(Tasks, Count),
    Size is max(1, Count // 256),
    pieces(Tasks, Size, Jobs),
    all_succeed(Closure, Jobs, Workers).

pieces(Tasks, Size, Pieces) :-
    (   Tasks == [] -> Pieces = []
    ;   length(Piece, Size), append(Piece, Rest, Tasks) -> Pieces = [Piece|More], pieces(Rest, Size, More)
    ;   Pieces = [Tasks]
    ).

%! concurrent(+Workers, :Goals, +Options)
%  Calls a list of goals as concurrent_maplist/2 makes its calls, in up to Workers threads. Options have no effect.
concurrent(Workers, Module:Goals, Options) :-
    must_be(list, Goals),
    must_be(list, Options),
    maplist(alone, Goals, Jobs),
    all_succeed(Module:call, Jobs, Workers).

alone(Goal, [Task]) :- with_variables([], row(Goal), Task).

all_succeed(Closure, Jobs, Workers) :-
    must_be(positive_integer, Workers),
    run(Closure, Jobs, [false, error], Workers, 100, Results),
    ( first_stop(Results, Stop) -> accept(Stop, _) ; maplist(accept_job, Results, Jobs) ).

accept_job(go(Outcome), Tasks) :- accept(Outcome, Tasks).

%! first_solution(?Template, :Goals, +Options)
%  Starts the goals, up to 64 at a time and each in a clone of the engine, and unifies Template with its value in the
%  first to succeed. If one fails or throws before that, so does this, unless the options have on_fail(continue) or
%  on_error(continue).
first_solution(Template, Module:Goals, Options) :-
    must_be(list, Goals),
    must_be(list, Options),
    findall(Outcome, stops_race(Options, Outcome), Stops),
    maplist(runner(Template), Goals, Jobs),
    length(Jobs, Workers),
    run(Module:call, Jobs, Stops, Workers, 0, Results),
    first_stop(Results, Stop),
    accept(Stop, [Template-_]).

runner(Template, Goal, [Template-row(Goal)]).

stops_race(_, true).
stops_race(Options, Outcome) :-
    '$member'(Outcome-Option, [false-on_fail(Action), error-on_error(Action)]),
    option(Option, Options, stop),
    must_be(oneof([stop, continue]), Action),
    Action == stop.

first_stop(Results, Stop) :- '$member'(Result, Results), nonvar(Result), Result = stop(Stop), !.

accept(true(Answers), Tasks) :- maplist(accept_answer, Answers, Tasks).
accept(error(Ball), _) :- throw(Ball).

accept_answer(Template-Constraints, Template-_) :- maplist(user:call, Constraints).

% run(+Closure, +Jobs, +Stops, +Workers, +Patience, -Results): see parallel/crew.hpp. Where the engine has no workers to
% offer, it does the jobs itself.
run(Closure, Jobs, Stops, Workers, Patience, Results) :-
    '$trie_handle'(Batch),
    length(Jobs, Count),
    (   '$definition'('$run_jobs'(_, _, _, _, _), _),
        call_cleanup(( post(Batch, Closure, Jobs, Stops), '$run_jobs'(Batch, Count, Workers, Patience, Found) ),
                     withdraw(Batch))
    ->  Results = Found
    ;   work_alone(Jobs, Closure, Stops, Results)
    ).

% The closure may be large, and is stored once. Each job has the closure's variables, and so their constraints.
post(Batch, Closure, Jobs, Stops) :-
    term_variables(Closure, Shared),
    copy_term_nat(batch(Batch, Shared, Closure, Stops), Plain),
    assertz(Plain),
    foldl(post_job(Batch, Shared), Jobs, 0, _),
    forall(nb_current(Name, Value), assertz(global(Batch, Name, Value))).

post_job(Batch, Shared, Tasks, Number, Next) :-
    Seed is random(1 << 60),
    assertz(job(Batch, Number, Seed, Shared, Tasks)),
    Next is Number + 1.

withdraw(Batch) :-
    retractall(batch(Batch, _, _, _)), retractall(job(Batch, _, _, _, _)), retractall(global(Batch, _, _)).

work_alone([], _, _, []).
work_alone([Tasks|Jobs], Closure, Stops, [Result|Results]) :-
    result(snapshot, Closure, Tasks, Stops, Result),
    ( Result = stop(_) -> Results = [] ; work_alone(Jobs, Closure, Stops, Results) ).

% '$work'(+Batch, +Number, -Result): what a worker calls.
'$work'(Batch, Number, Result) :-
    take_globals(Batch),
    batch(Batch, Shared, Closure, Stops),
    job(Batch, Number, Seed, Shared, Tasks),
    !,
    '$random_state'(_, Seed),
    result(without_trace, Closure, Tasks, Stops, Result).

take_globals(Batch) :-
    (   '$globals_stamp'(Stamp), '$global'('$taken', Batch-Stamp)
    ->  true
    ;   '$globals'(Names),
        maplist(nb_delete, Names),
        forall(global(Batch, Name, Value), nb_setval(Name, Value)),
        '$globals_stamp'(Stamp),
        nb_setval('$taken', Batch-Stamp)
    ).

% A table that is not incremental would show the next goal what this one had asserted.
without_trace(Goal) :-
    '$changes'(Before),
    call_cleanup(snapshot(Goal), ( '$changes'(Before) -> true ; abolish_all_tables )).

result(Isolation, Closure, Tasks, Stops, Result) :-
    catch(( maplist(answer(Isolation, Closure), Tasks, Answers) -> Outcome = true(Answers) ; Outcome = false ),
          Ball,
          Outcome = error(Ball)),
    functor(Outcome, Kind, _),
    ( memberchk(Kind, Stops) -> Result = stop(Outcome) ; Result = go(Outcome) ).

answer(Isolation, Closure, Template-Row, Answer) :-
    findall(Plain-Constraints,
            (   copy_term(Template, Plain, Known),
                call(Isolation, '$parallel':call_row(Row, Closure)),
                copy_term(Template, Plain, All),
                foldl(drop_known(Plain), Known, All, New),
                ( '$delays'([], []) -> Constraints = New ; Constraints = [undefined|New] )
            ),
            [Answer]).

% The caller still has the constraints that it sent. One may mention variables that Plain does not.
drop_known(Plain, Known, All, New) :-
    (   select(Goal, All, Rest), ( Goal == Known ; subsumes_term(Plain-Known, Plain-Goal) ) -> New = Rest
    ;   New = All
    ).
