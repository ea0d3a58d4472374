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

% job(Batch, Number, Seed, job(Template, Goals, Stops)): calls each of the goals once. Its outcome is `true`, `false` or
% `error`, and one that is among Stops ends the whole batch.
:- dynamic job/4.

%! concurrent_maplist(:Closure, ?List)
%! concurrent_maplist(:Closure, ?List1, ?List2)
%! concurrent_maplist(:Closure, ?List1, ?List2, ?List3)
%  As maplist, but each call is made once, and on its own in a clone of the engine. The clones run in as many threads
%  as the flag cpu_count says if the host permits threads, and otherwise in turn. A call's changes to the database are
%  its own: neither the caller nor another call sees them. The first failure or exception ends them all.
concurrent_maplist(Closure, As) :-
    same_lengths([As]), maplist(call_of(Closure), As, Goals), share_out(Goals, bindings, []).
concurrent_maplist(Closure, As, Bs) :-
    same_lengths([As, Bs]), maplist(call_of(Closure), As, Bs, Goals), share_out(Goals, bindings, []).
concurrent_maplist(Closure, As, Bs, Cs) :-
    same_lengths([As, Bs, Cs]), maplist(call_of(Closure), As, Bs, Cs, Goals), share_out(Goals, bindings, []).

call_of(Closure, A, call(Closure, A)).
call_of(Closure, A, B, call(Closure, A, B)).
call_of(Closure, A, B, C, call(Closure, A, B, C)).

same_lengths(Lists) :-
    ( '$member'(List, Lists), is_list(List) -> true ; Lists = [List|_], must_be(list, List) ),
    maplist(same_length(List), Lists).

%! concurrent_forall(:Generator, :Test)
%! concurrent_forall(:Generator, :Test, +Options)
%  As forall/2, with the tests run as concurrent_maplist/2 runs its calls. The option threads(Count) stands in for the
%  flag cpu_count.
concurrent_forall(Generator, Test) :- concurrent_forall(Generator, Test, []).
concurrent_forall(Generator, Test, Options) :-
    must_be(list, Options),
    forall(findnsols(16_384, Test, Generator, Tests), share_out(Tests, nothing, Options)).

% How the goals are divided does not depend on the workers, so neither do the random numbers that each gets.
share_out(Goals, Wanted, Options) :-
    ( option(threads(Workers), Options) -> true ; current_prolog_flag(cpu_count, Workers) ),
    length(Goals, Count),
    Size is max(1, Count // 256),
    pieces(Goals, Size, Pieces),
    all_succeed(Pieces, Wanted, Workers).

pieces(Goals, Size, Pieces) :-
    (   Goals == [] -> Pieces = []
    ;   length(Piece, Size), append(Piece, Rest, Goals) -> Pieces = [Piece|More], pieces(Rest, Size, More)
    ;   Pieces = [Goals]
    ).

%! concurrent(+Workers, :Goals, +Options)
%  Calls a list of goals as concurrent_maplist/2 makes its calls, in up to Workers threads. Options have no effect.
concurrent(Workers, Module:Goals, Options) :-
    must_be(list, Goals),
    must_be(list, Options),
    maplist(alone(Module), Goals, Pieces),
    all_succeed(Pieces, bindings, Workers).

alone(Module, Goal, [Module:Goal]).

all_succeed(Pieces, Wanted, Workers) :-
    must_be(positive_integer, Workers),
    maplist(needed(Wanted), Pieces, Jobs),
    run(Jobs, Workers, 100, Results),
    ( first_stop(Results, Stop) -> accept(Stop, _) ; maplist(accept_job, Results, Jobs) ).

needed(Wanted, Goals, job(Template, Goals, [false, error])) :-
    ( Wanted == bindings -> term_variables(Goals, Template) ; Template = [] ).

accept_job(go(Outcome), job(Template, _, _)) :- accept(Outcome, Template).

%! first_solution(?Template, :Goals, +Options)
%  Starts all the goals, each in a clone of the engine, and unifies Template with its value in the first to succeed.
%  If one fails or throws before that, so does this, unless the options have on_fail(continue) or on_error(continue).
first_solution(Template, Module:Goals, Options) :-
    must_be(list, Goals),
    must_be(list, Options),
    findall(Outcome, stops_race(Options, Outcome), Stops),
    maplist(runner(Template, Module, Stops), Goals, Jobs),
    length(Jobs, Workers),
    run(Jobs, Workers, 0, Results),
    first_stop(Results, Stop),
    accept(Stop, Template).

runner(Template, Module, Stops, Goal, job(Template, [Module:Goal], Stops)).

stops_race(_, true).
stops_race(Options, Outcome) :-
    '$member'(Outcome-Option, [false-on_fail(Action), error-on_error(Action)]),
    option(Option, Options, stop),
    must_be(oneof([stop, continue]), Action),
    Action == stop.

first_stop(Results, Stop) :- '$member'(Result, Results), nonvar(Result), Result = stop(Stop), !.

accept(true(Template, Constraints), Template) :- maplist(impose, Constraints).
accept(error(Ball), _) :- throw(Ball).

impose(Goal) :- call(user:Goal).

% run(+Jobs, +Workers, +Patience, -Results): see parallel/crew.hpp. Where the engine has no workers to offer, it does the
% jobs itself.
run(Jobs, Workers, Patience, Results) :-
    '$trie_handle'(Batch),
    length(Jobs, Count),
    setup_call_cleanup(
        true,
        (   foldl(post(Batch), Jobs, 0, _),
            (   '$definition'('$run_jobs'(_, _, _, _, _), _), '$run_jobs'(Batch, Count, Workers, Patience, Found)
            ->  Results = Found
            ;   work_alone(Jobs, Results)
            )
        ),
        retractall(job(Batch, _, _, _))).

post(Batch, Job, Number, Next) :-
    Seed is random(1 << 60),
    assertz(job(Batch, Number, Seed, Job)),
    Next is Number + 1.

work_alone([], []).
work_alone([Job|Jobs], [Result|Results]) :-
    findall(Found, result(Job, Found), [Result]),
    ( Result = stop(_) -> Results = [] ; work_alone(Jobs, Results) ).

% '$work'(+Batch, +Number, -Result): what a worker calls.
'$work'(Batch, Number, Result) :- job(Batch, Number, Seed, Job), !, '$random_state'(_, Seed), result(Job, Result).

result(job(Template, Goals, Stops), Result) :-
    catch(outcome(Goals, Template, Outcome), Ball, Outcome = error(Ball)),
    functor(Outcome, Kind, _),
    ( memberchk(Kind, Stops) -> Result = stop(Outcome) ; Result = go(Outcome) ).

outcome(Goals, Template, Outcome) :-
    (   maplist(snapshot, Goals)
    ->  copy_term(Template, Plain, Residue),
        ( '$delays'([], []) -> Constraints = Residue ; Constraints = [undefined|Residue] ),
        Outcome = true(Plain, Constraints)
    ;   Outcome = false
    ).
