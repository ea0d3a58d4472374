% Goals that do not end: what repeats in a recursion, and which generators have no last solution.

:- module('$loops', [
    checkpoint/2, depth_limit/2, repeating/3, recursion_hint/3, is_endless/1, generate/3, stop_sampling/0
]).
:- use_module('$library'(explain/hints)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/source)).

%! depth_limit(+Forecast, -Depth)
%  How deep a goal with this forecast/3 may go before it counts as endless.
depth_limit(Forecast, Depth) :-
    ( Forecast == unending -> Depth = 20_000 ; Forecast == effect -> Depth = 250_000 ; Depth = inf ).

%! checkpoint(+Frame, +Depth)
%  For an observer within a budget. Stops at Depth, with endless(Limit, Failure) for why_not's stopped/2.
checkpoint(Frame, Limit) :-
    arg(6, Frame, Depth),
    (   Limit \== inf, Depth >= Limit
    ->  repeating(Frame, Calls, Details),
        Calls = [call(Goal, Place)|_],
        once(( enclosing(Frame, frame(Latest, Clause, _, _, _, _, _, _, _)), \+ atom(Clause) )),
        copy_term_nat(endless(depth(Depth, Latest), failed(Goal, Place, [repeats(Calls)|Details])), Stop),
        throw('$stop'(Stop))
    ;   true
    ).

%! repeating(+Frame, -Calls, -Details)
%  Frame is deep in a recursion. If its arguments go round in a cycle, Calls are those of the first round and the one
%  that begins the second, and otherwise the first few. Details has given(Steps) for the facts or sums that these calls
%  used, ends(Clauses) for those that would end the recursion, and calls(Callers) for what began it.
repeating(Frame, Calls, [given(Facts), ends(Ends), calls(Callers)|Shape]) :-
    own_frames(Frame, Frames),
    commonest(Frames, Head),
    include(is_call_of(Head), Frames, Latest),
    reverse(Latest, Recursion),
    (   cycle(Latest, Round) -> true
    ;   Recursion = [A, B, C|_] -> Round = [A, B, C]
    ;   Round = Recursion
    ),
    Round = [First|_],
    last(Round, Last),
    own_frames(Last, First, Between),
    ( length(Between, Count), Count =< 12 -> reverse(Between, Shown) ; Shown = Round ),
    maplist(placed, Shown, Calls),
    Between = [_|Finished],
    foldl(steps_used(fact), Finished, [], Used),
    ( Used == [] -> foldl(steps_used(sum), Finished, [], Facts) ; list_to_set(Used, Facts) ),
    ( maplist(has_only_begun, Finished) -> Shape = [left_recursion] ; Shape = [] ),
    arg(2, First, Clause),
    findall(End, limit(3, ending_clause(Head, Clause, End)), Ends),
    Recursion = [Outermost|_],
    arg(4, Outermost, Parent),
    calls(Parent, Callers).

placed(frame(Head, Clause, _, _, _, _, _, _, _), call(Head, Place)) :- clause_place(Clause, Place).

% The frames of the user's clauses, from the innermost out to Outermost.
own_frames(Frame, Frames) :- own_frames(Frame, none, Frames).

own_frames(Frame, Outermost, Frames) :-
    Frame = frame(_, Clause, _, Parent, _, _, _, _, _),
    ( atom(Clause) -> Frames = Outer ; Frames = [Frame|Outer] ),
    ( ( Parent == none ; same_term(Frame, Outermost) ) -> Outer = [] ; own_frames(Parent, Outermost, Outer) ).

% The predicate that most of the innermost calls are to. Of several that take turns, it is the one that was called
% first.
commonest(Frames, Head) :-
    findall(Name/Arity, limit(400, ( member(Frame, Frames), arg(1, Frame, Call), functor(Call, Name, Arity) )), All),
    msort(All, Sorted),
    clumped(Sorted, Counted),
    aggregate_all(max(Count), member(_-Count, Counted), Most),
    reverse(Frames, Outermost),
    member(frame(Outer, _, _, _, _, _, _, _, _), Outermost),
    functor(Outer, Name, Arity),
    memberchk(Name/Arity-Often, Counted),
    Often >= Most - 1,
    !,
    functor(Head, Name, Arity).

is_call_of(Head, Frame) :- arg(1, Frame, Call), same_functor(Call, Head).

% cycle(+Latest, -Round): counters and accumulators grow for ever, so only the arguments that come back are compared.
cycle(Latest, Round) :-
    Latest = [frame(Newest, _, _, _, _, _, _, _, _)|Earlier],
    findall(N, comes_back(Newest, Earlier, N), Positions),
    maplist(state(Positions), Latest, States),
    States = [State|Older],
    nth1(Period, Older, Same), Same == State,
    length(Skipped, Period),
    append(Skipped, Shifted, States),
    agreeing(States, Shifted, 0, Stretch),
    Stretch >= max(Period, 50),
    !,
    Length is max(Period, 2),
    Before is Stretch + Period - Length - 1,
    length(After, Before),
    length(Backwards, Length),
    append(After, [Again|Rest], Latest),
    append(Backwards, _, Rest),
    reverse([Again|Backwards], Round).

comes_back(Newest, Earlier, N) :-
    argument(N, Newest, Value),
    ground(Value),
    once(( limit(2000, member(frame(Call, _, _, _, _, _, _, _, _), Earlier)), arg(N, Call, Old), Old == Value )).

state(Positions, frame(Call, _, _, _, _, _, _, _, _), Values) :- maplist(argument_of(Call), Positions, Values).

argument_of(Call, N, Value) :- arg(N, Call, Value).

agreeing(As, Bs, Before, Count) :-
    (   As = [A|MoreA], Bs = [B|MoreB], A == B -> Next is Before + 1, agreeing(MoreA, MoreB, Next, Count)
    ;   Count = Before
    ).

has_only_begun(Frame) :- arg(8, Frame, 0).

steps_used(Sort, frame(_, Clause, _, _, _, _, _, _, Done), Later, Calls) :-
    foldl(step_used(Sort, Clause), Done, Later, Calls).

step_used(Sort, Outer, step(Goal, How, Done), Later, Calls) :-
    (   Sort == sum
    ->  ( Goal = (_ is _) -> goal_place(Goal, Outer, Place), Calls = [call(Goal, Place)|Later] ; Calls = Later )
    ;   How = clause(Clause), clause(_, true, Clause)
    ->  clause_place(Clause, Place), Calls = [call(Goal, Place)|Later]
    ;   foldl(step_used(Sort, Outer), Done, Later, Calls)
    ).

ending_clause(Head, Recurring, call(Head, Place)) :-
    '$clause_origin'(Recurring, Module:_, _, _),
    '$inspect'(Module:Head, Body, Clause),
    Clause \== Recurring,
    \+ ( sub_term(Goal, Body), callable(Goal), same_functor(Goal, Head) ),
    clause_place(Clause, Place).

%! recursion_hint(+Calls, +Details, -Hint)
%  What to do about a recursion, given as repeating/3 gives it.
recursion_hint(Calls, Details, Hint) :-
    last(Calls, call(Last, _)),
    functor(Last, Name, Arity),
    (   memberchk(left_recursion, Details), comes_again(Calls, Last)
    ->  format(string(Hint), "it makes no progress; declare :- table ~q. or put the recursive goal later", [Name/Arity])
    ;   comes_again(Calls, Last)
    ->  Hint = "it comes back to the same arguments; limit the depth, or keep a list of those already visited"
    ;   unevaluated_argument(Last, Hint) -> true
    ;   argument(N, Last, List), '$skip_list'(Length, List, Tail), Length > 100, var(Tail),
        term_variables(List, Variables), nth0(Length, Variables, _)
    ->  format(string(Hint), "argument ~d has no value, so ever longer lists are tried for it", [N])
    ;   Hint = "if it should have stopped, check the clause that ends it, and that tests come before the call"
    ).

comes_again(Calls, Last) :-
    append(_, [call(Earlier, _), _|_], Calls),
    ( Earlier =@= Last ; same_inputs(Earlier, Last) ).

% A grammar rule is given [] as its rest only in its outermost call.
same_inputs(Earlier, Later) :-
    Earlier =.. [Name|Old],
    Later =.. [Name|New],
    include(ground, Old, Inputs),
    include(ground, New, Same),
    Same \== [],
    ( Inputs == Same ; append(Same, [[]], Inputs) ).

%! is_endless(+Goal)
%  Goal is one of the library's, and has no last solution.
is_endless(between(_, High, X)) :- var(X), ( High == inf ; High == infinite ).
is_endless(length(List, Length)) :- var(Length), is_open_list(List).
is_endless(member(_, List)) :- is_open_list(List).
is_endless(append(Front, _, Whole)) :- is_open_list(Front), is_open_list(Whole).

is_open_list(List) :- '$skip_list'(_, List, Tail), var(Tail).

%! generate(+Goal, +Frame, +Run)
%! stop_sampling
%  In a goal that may never end, generate/3 runs an endless generator, and stops sampling once it has given many
%  solutions. That throws '$stop'(sampled(Calls)), with the latest generator on the way there, if any, as call(Goal,
%  Place).
generate(Goal, Frame, Run) :-
    copy_term_nat(Goal, Open),
    frame_clause(Frame, Clause),
    b_setval('$generators', [Open-Clause]),
    call_nth(Run, Count),
    ( Count > 2000 -> stop_sampling ; true ).

stop_sampling :-
    b_getval('$generators', Generators),
    findall(call(Goal, Place), ( member(Goal-Clause, Generators), goal_place(Goal, Clause, Place) ), Calls),
    throw('$stop'(sampled(Calls))).
