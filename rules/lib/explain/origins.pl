% Where the values in a goal came from.
%
% The proof so far is read backwards. A step that shares a constant with the goal is likely to have supplied it, and
% then the step's other constants are looked for in turn. That follows a chain of joins or sums without tracking any
% variable.

:- module('$origins', [origins/4, given/3, collects/2]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/proof)).
:- use_module('$library'(explain/source)).

%! origins(+Goal, +Frame, +Effort, -Origins)
%  Those of the latest Effort steps before Goal that it seems to rest on, each as origin(Goal, How, Clause).
origins(Goal, Frame, Effort, Origins) :- constants(Goal, Wanted), follow([Frame], Effort, Wanted, [], Origins).

% follow(+Agenda, +Effort, +Wanted, +Taken, -Origins): the agenda has frames, and lists of steps as Clause-Steps.
follow(Agenda, Effort, Wanted, Taken, Origins) :-
    (   Agenda = [Item|Later], Item \== none, Effort > 0, \+ nth1(8, Taken, _)
    ->  Less is Effort - 1,
        follow(Item, Later, Less, Wanted, Taken, Origins)
    ;   Origins = []
    ).

follow(Frame, _, Effort, Wanted, Taken, Origins) :-
    Frame = frame(_, _, _, Parent, _, _, _, _, Done),
    !,
    frame_clause(Frame, Clause),
    follow([Clause-Done, Parent], Effort, Wanted, Taken, Origins).
follow(_-[], Later, Effort, Wanted, Taken, Origins) :- !, follow(Later, Effort, Wanted, Taken, Origins).
follow(Outer-[Step|Steps], Later, Effort, Wanted, Taken, Origins) :-
    Step = step(Goal, How, Done),
    (   supplies(Step, Wanted)
    ->  (   ( is_large(Goal) ; member(Inner, Done), supplies(Inner, Wanted) ) -> More = Wanted
        ;   inputs(Goal, Own), ord_union(Own, Wanted, More)
        ),
        ( How = clause(Clause) -> true ; Clause = Outer ),
        functor(Goal, Name, _),
        (   is_news(Step, Name-Clause, Taken)
        ->  Origins = [origin(Goal, How, Clause)|Rest], Now = [Name-Clause|Taken]
        ;   Origins = Rest, Now = Taken
        ),
        follow([Clause-Done, Outer-Steps|Later], Effort, More, Now, Rest)
    ;   follow([Outer-Steps|Later], Effort, Wanted, Taken, Origins)
    ).

supplies(step(Goal, How, _), Wanted) :-
    How \== untrue,
    \+ only_tests(Goal),
    constants(Goal, Own),
    ord_intersect(Own, Wanted).

only_tests(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [
        =, \=, ==, \==, =:=, =\=, <, >, =<, >=, @<, @>, @=<, @>=, \+, not, forall, number, integer, atom, var, nonvar
    ]).

% A recursion is shown by one use of each clause, and a library call by the user's goals that it called.
is_news(step(Goal, How, Done), Name-Clause, Taken) :-
    \+ ( How = library(_), Done \== [] ),
    \+ ( Taken \== [], is_large(Goal), \+ collects(Goal, _) ),
    \+ memberchk(Name-Clause, Taken),
    \+ call_nth(member(Name-_, Taken), 5).

is_large(Term) :- call_nth(sub_term(_, Term), 24).

constants(Term, Constants) :-
    findall(Part, ( limit(40, sub_term(Part, Term)), is_constant(Part) ), All),
    sort(All, Constants).

is_constant(Term) :- ( atomic(Term) -> Term \== [] ; nonvar(Term), Term = [_|_], \+ is_large(Term), ground(Term) ).

% Small numbers turn up everywhere, so a list of them is looked for only as a whole.
inputs(Goal, Inputs) :-
    constants(Goal, Constants),
    exclude(is_listed(Constants), Constants, Inputs).

is_listed(Constants, Constant) :-
    member(List, Constants),
    List = [Head|Tail],
    ( number(Head), Head == Constant ; Tail == Constant ),
    !.

%! given(+Origins, +Budget, -Calls)
%  Calls has call(Goal, Place) for each. A table's answer, or a collection, is followed by the clauses that went into
%  it.
given(Origins, Budget, Calls) :- foldl(origin_calls(Budget), Origins, All, []), list_to_set(All, Calls).

origin_calls(Budget, origin(Goal, How, Clause)) -->
    { How = library(_) -> goal_place(Goal, Clause, Place) ; clause_place(Clause, Place) },
    ( { How = table(_) } -> [] ; [call(Goal, Place)] ),
    (   { ( How = table(Module) -> Inner = Goal ; How = library(Module), collects(Goal, Inner) ) }
    ->  { gathered(Call, limit(9, distinct(At, clause_behind(Module:Inner, Call, At))), Budget, Calls) }, Calls
    ;   []
    ).

% Key is the same for all uses of a rule, and differs between facts, of which several may share a line.
clause_behind(Goal, Call, Key) :-
    proof(Goal, _, inf, Explanation),
    arg(1, Explanation, Steps),
    clause_in(Steps, Call, Key).

clause_in(Steps, Call, Key) :-
    reverse(Steps, Latest),
    member(step(Goal, Reason, Inner), Latest),
    (   Reason = clause(Place), Call = call(Goal, Place), ( Inner == [] -> Key = Call ; Key = Place )
    ;   clause_in(Inner, Call, Key)
    ).

%! collects(+Goal, -Inner)
%  Goal gathers the solutions of Inner.
collects(Goal, Inner) :-
    memberchk(Goal, [
        findall(_, Quantified, _), aggregate_all(_, Quantified, _), bagof(_, Quantified, _), setof(_, Quantified, _),
        aggregate(_, Quantified, _)
    ]),
    unquantified(Quantified, Inner).

unquantified(Goal, Inner) :- ( nonvar(Goal), Goal = _^Scope -> unquantified(Scope, Inner) ; Inner = Goal ).
