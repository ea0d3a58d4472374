% Proofs: from the interpreter's steps to those that why/2 gives.

:- module('$proof', [proof/4]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(explain/wording)).

%! proof(+Goal, +N, +Depth, -Explanation)
%  Explanation is proof(Steps) or undefined(Steps), for the Nth answer to a qualified Goal. Fails if there is none.
proof(Goal, N, Depth, Explanation) :-
    as_declared('$proof':unwatched(Depth), Observer),
    '$delays'(Before, Before),
    call_nth(interpret(Goal, Observer, Done), N),
    '$delays'(Delays, Delays),
    ( same_term(Before, Delays) -> Explanation = proof(Steps) ; Explanation = undefined(Steps) ),
    empty_assoc(Nothing),
    empty_nb_set(Stuck),
    steps(Done, deriving(Observer, stuck(Stuck), Nothing, inf), Steps, Nothing, _),
    '$delays'(_, Delays).

unwatched(Depth, _, _, Frame, Run) :- checkpoint(Frame, Depth), call(Run).

% steps(+Done, +Deriving, -Steps)//: the state has the tables' answers that have been derived so far. Deriving is
% deriving(Observer, Stuck, Open, Levels): Open has those whose derivation is under way, and Levels more may follow.
steps(Done, Deriving, Steps) --> { reverse(Done, InOrder) }, foldl(step(Deriving), InOrder, Steps).

step(Deriving, step(Goal, How, Done), Step) -->
    (   { How = clause(Clause) }
    ->  { clause_place(Clause, Place), Step = step(Goal, clause(Place), Steps) },
        steps(Done, Deriving, Steps)
    ;   { How = table(Home) }
    ->  answer(Home:Goal, Deriving, Step)
    ;   { How = library(Module), is_undefined(Goal, Module, Negated) }
    ->  { Step = step(Goal, undefined, Steps) },
        blocker(Negated, Module, Deriving, Steps)
    ;   { How = library(_) }
    ->  steps(Done, Deriving, All),
        { maplist(own_steps, All, Nested), append(Nested, Steps), Step = step(Goal, library, Steps) }
    ;   { Step = step(Goal, How, []) }
    ).

% Under a library call stand only the user's own predicates that it called.
own_steps(Step, Steps) :- ( Step = step(_, library, Inner) -> Steps = Inner ; Steps = [Step] ).

% A negation that has succeeded, though its goal has an answer, can only be undefined.
is_undefined(undefined, _, none).
is_undefined(tnot(Goal), Module, Goal) :- \+ \+ Module:Goal.
is_undefined(not_exists(Goal), Module, Goal) :- \+ \+ Module:Goal.

% What an undefined negation rests on is followed until it comes back to a goal that has been shown.
blocker(Goal, Module, deriving(Observer, Stuck, Open, _), Steps) -->
    { Goal \== none, copy_term(Goal, Copy), query_frame(Copy, Frame) },
    { once(observe(Module:Copy, Frame, Observer)), arg(9, Frame, Done) },
    (   { Done = [step(Answer, table(Home), _)], get_assoc(Home:Answer, Open, _) }
    ->  { Steps = [step(Answer, proved, [])] }
    ;   steps(Done, deriving(Observer, Stuck, Open, inf), Steps)
    ),
    !.
blocker(_, _, _, []) --> [].

% The table has supplied the answer, and the clauses supply a derivation of it that does not rest on itself, nor if it
% is true on anything undefined. An answer with no derivation at all, such as a sum, rests on its table.
%
% Looking for one is a search through a graph. Short derivations are tried first. An answer that could not be derived is
% `stuck`, and is not tried again until some other has been, or the search would try every path.
answer(Home:Goal, Deriving, Step, Before, After) :-
    Deriving = deriving(Observer, Stuck, Open, Levels),
    (   get_assoc(Home:Goal, Before, _)
    ->  Step = step(Goal, proved, []), After = Before
    ;   gen_assoc(Home:Outer, Open, _), same_functor(Outer, Goal)
    ->  Levels > 0, derived(Home:Goal, Deriving, Step, Before, After)
    ;   member(Most, [1, 2, 3, 4, 6, 8, 12, 16, inf]),
        derived(Home:Goal, deriving(Observer, Stuck, Open, Most), Step, Before, After)
    ->  true
    ;   Step = step(Goal, table, []), After = Before
    ).

derived(Goal, deriving(Observer, Stuck, Open, Levels), Step, Before, After) :-
    \+ get_assoc(Goal, Open, _),
    \+ ( arg(1, Stuck, Tried), add_nb_set(Goal-Levels, Tried, false) ),
    put_assoc(Goal, Open, true, Inner),
    ( Levels == inf -> Fewer = inf ; Fewer is Levels - 1 ),
    (   derivation(Goal, Observer, Found),
        step(deriving(Observer, Stuck, Inner, Fewer), Found, Step, Before, Since)
    ->  put_assoc(Goal, Since, true, After),
        empty_nb_set(None),
        nb_setarg(1, Stuck, None)
    ;   arg(1, Stuck, Now), add_nb_set(Goal-Levels, Now), fail
    ).

derivation(Home:Goal, Observer, Step) :-
    copy_term(Goal, Copy),
    query_frame(Copy, Frame),
    Search = by_clauses(Home:Copy, Frame, Observer),
    ( \+ is_true(Home:Goal) -> call(Search) ; is_true(Search) ),
    Copy =@= Goal,
    Copy = Goal,
    arg(9, Frame, [Step]).
