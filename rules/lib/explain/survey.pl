% The observer that why_not starts with. It runs a goal once, and keeps two lists.
%
% The *dead ends* are where the goal's ways ended. Most failures say nothing: they happen inside a call that goes on to
% succeed. So a call that has a solution forgets those that were noted within it, and what is left at the end has led,
% from caller to caller, to the failure of the whole. Of these it keeps one for each *route*, which is a goal in the
% source and the chain of clauses that leads to it, with recursion folded away: the one that came furthest.
%
% The *sightings* are the distinct, small calls and failed tests from the early part of the run, wherever they stood.
% They are what near misses and remedies are looked for in.
%
% Copying a goal at every failure would take quadratic time over a long input. So goals are numbered, and where a run
% can be repeated, the first keeps only numbers and a second takes the *scenes* that are to be shown. Late in a long
% run, a goal that seldom fails has its scene taken at once, which may spare the second run.

:- module('$survey', [survey/5, revisit/4, with_plan/2, has_match/1]).
:- use_module('$library'(explain/budget)).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/parse)).
:- use_module('$library'(explain/wording)).

:- meta_predicate with_plan(+, 0).

%! survey(+Goal, +Plan, -Outcome, -DeadEnds, -Sightings)
%  Runs a qualified Goal. Plan is plan(When, Camera, Depth, Options): a scene is what call(Camera, Effort, Goal, Kind,
%  Frame, Scene) gives, and When is `now` or `later`. Outcome is as for limited/3, with `undefined` too.
%
%  DeadEnds, the furthest first, has dead_end(Progress, Scenes, Count): the best few of Count attempts that came as far,
%  each a scene or else the number that revisit/4 takes. Sightings has seen(Number, Kind, Goal, Clause-Position, Role).
survey(Goal, Plan, Outcome, DeadEnds, Sightings) :-
    run(Goal, Plan, [], Outcome, Survey),
    arg(2, Survey, Records),
    maplist(dead_end, Records, Unsorted),
    sort(1, @>=, Unsorted, DeadEnds),
    arg(4, Survey, log(Latest, _, _)),
    reverse(Latest, Sightings).

dead_end(record(_, Progress, Count, Slots), dead_end(Progress, Scenes, Count)) :-
    Slots =.. [_|Attempts],
    exclude(==(none), Attempts, Filled),
    keysort(Filled, Sorted),
    pairs_values(Sorted, Scenes).

%! revisit(+Goal, +Plan, +Attempts, -Scenes)
%  Runs Goal again. Scenes has Number-Scene for each of the Attempts that is still a number.
revisit(Goal, Plan, Attempts, Scenes) :-
    include(integer, Attempts, Numbers),
    sort(Numbers, Wanted),
    ( Wanted == [] -> Scenes = [] ; run(Goal, Plan, Wanted, _, Survey), arg(6, Survey, Scenes) ).

%! with_plan(+Plan, :Goal)
%  Calls Goal, which makes one run, with the effects that Plan allows.
with_plan(plan(_, _, _, Options), Goal) :- rehearsing(Goal, Options).

%! has_match(+Sighting)
%  It is a call that matches the head of some clause.
has_match(seen(_, Kind, Goal, _, _)) :-
    is_own(Kind, Home),
    \+ \+ '$inspect'(Home:Goal, _, _).

% survey(Number, Records, Failures, Log, Wanted, Scenes, Context, Plan). Only Context is undone by backtracking.
run(Goal, Plan, Wanted, Outcome, Survey) :-
    Plan = plan(_, _, _, Options),
    empty_nb_set(Seen),
    findall(0, between(1, 2039, _), Zeros),
    Counts =.. [counts|Zeros],
    Survey = survey(0, [], 0, log([], Seen, Counts), Wanted, [], context(0, [query-0]), Plan),
    as_declared('$survey':watch(Survey), Observer),
    b_setval('$generators', []),
    '$delays'(Before, Before),
    statistics(inferences, Start),
    limited(( interpret(Goal, Observer, _), '$delays'(After, Before) ), Options, Ending),
    (   Ending == true, \+ same_term(Before, After) -> Outcome = undefined
    ;   Ending = stopped(sampled(Generators))
    ->  statistics(inferences, End), Spent is End - Start, Outcome = stopped(sampled(inferences(Spent), Generators))
    ;   Outcome = Ending
    ).

watch(Survey, Goal, Kind, Frame, Run) :-
    Survey = survey(Last, _, _, _, Wanted, _, _, plan(_, _, Depth, _)),
    Number is Last + 1,
    nb_setarg(1, Survey, Number),
    checkpoint(Frame, Depth),
    ( Number =:= 1_000_000 -> give_up(Survey, Frame) ; true ),
    Call = call(Number, Goal, Kind, Frame, Run),
    ( Wanted = [Number|Later] -> take_scene(Survey, Call, Later) ; true ),
    follow(Kind, Call, Survey).

% What compiled code could not finish, the interpreter will not either. Unless it was given a budget, a sample will do.
give_up(Survey, Frame) :-
    (   arg(8, Survey, plan(_, _, Depth, Options)), depth_limit(unending, Depth), \+ memberchk(inferences(_), Options)
    ->  checkpoint(Frame, 200), stop_sampling
    ;   true
    ).

follow(cut, Call, Survey) :-
    arg(5, Call, Run),
    has_choices(Run, Truth),
    ( Truth == true -> sight(Survey, Call) ; true ),
    call(Run).
follow(unknown, call(_, _, _, _, Run), _) :- call(Run).
follow(clauses(_), Call, Survey) :- arg(5, Call, Run), sight(Survey, Call), enter(Survey, Call, Run).
follow(tabled(Home), Call, Survey) :-
    Call = call(Number, Goal, _, Frame, Run),
    sight(Survey, Call),
    (   \+ is_early(Number), \+ \+ call(Run) -> call(Run)
    ;   arg(1, Frame, Head), Head =@= Goal, \+ arg(2, Frame, query) -> call(Run)      % left recursion is no failure
    ;   has_a_value(Home:Goal) -> ( call(Run) *-> true ; note(Survey, Call), fail )
    ;   enter(Survey, Call, ( explore(Run, ( arg(1, Survey, Now), \+ is_early(Now) )), Run ))
    ).
follow(library(_), Call, Survey) :-
    Call = call(_, Goal, _, _, Run),
    (   is_nested(Run)
    ->  ( Goal = once(_) -> sight(Survey, Call) ; true ),
        ( enter(Survey, Call, Run) *-> true ; is_judged_whole(Goal), sight(Survey, Call), fail )
    ;   arg(8, Survey, plan(_, _, Depth, _)), depth_limit(unending, Depth), is_endless(Goal)
    ->  arg(4, Call, Frame), generate(Goal, Frame, Run)
    ;   call(Run) *-> true
    ;   sight(Survey, Call), note(Survey, Call), fail
    ).

is_judged_whole(Goal) :- memberchk(Goal, [\+ _, findall(_, _, _), aggregate_all(_, _, _)]).

% Goal's table aggregates an argument that Goal gives, and has some value for it.
has_a_value(Home:Goal) :-
    '$aggregation'(Home:Goal, Keys, Values, _),
    \+ maplist(var, Values),
    same_functor(Goal, Open),
    '$aggregation'(Home:Open, Keys, _, _),
    \+ \+ rehearsed(Home:Open, Goal).

% A call with goals inside it. What a parse tries is for parse.pl to tell, and so it counts as one goal.
enter(Survey, Call, Inside) :-
    Call = call(Number, Goal, Kind, Frame, Run),
    (   \+ arg(7, Frame, needed)
    ->  ( \+ is_early(Number), arg(8, Survey, plan(_, _, inf, _)) -> compiled(Run) ; call(Inside) )
    ;   arg(4, Survey, log(_, Known, _)), is_parse(Goal, Kind, Known)
    ->  ( as_test(Frame, Inside) *-> true ; note(Survey, Call), fail )
    ;   may_hurry(Survey, Number, Goal, Kind)
    ->  '$statistic'(generation, Generation),
        (   compiled(Run) *-> true
        ;   '$statistic'(generation, Generation) -> look_inside(Survey, Call, Inside)
        ;   note(Survey, Call), fail                                % to run it again would repeat its changes
        )
    ;   look_inside(Survey, Call, Inside)
    ).

% Later in a long run, a call is tried as compiled code first, since if it succeeds nothing inside it matters. A
% recursive one is not, or each level would run all those below it again.
may_hurry(survey(_, _, _, _, _, _, context(_, Route), plan(later, _, _, _)), Number, Goal, Kind) :-
    \+ is_early(Number),
    ( Kind = clauses(Home) -> '$may_have_rules'(Home:Goal) ; true ),
    functor(Goal, Name, Arity),
    \+ from_predicate(Route, Name, Arity, _).

% Standing has the records from before the call, or from before it was last asked for another solution. Each solution
% brings them back, and so does running out of solutions after there has been one.
look_inside(Survey, Call, Inside) :-
    Call = call(_, Goal, Kind, Frame, _),
    Survey = survey(_, Records, Failures, _, _, _, Outer, _),
    Standing = standing(Records, Failures, unsolved),
    (   inner_context(Outer, Goal, Frame, Inner),
        setarg(7, Survey, Inner),
        '$barrier'(Before), call(Inside), '$barrier'(After),
        setarg(7, Survey, Outer),
        forget(Survey, Standing),
        ( Before == After -> ! ; nb_setarg(3, Standing, solved), ( true ; stand(Survey, Standing), fail ) )
    ;   (   arg(3, Standing, solved) -> forget(Survey, Standing)
        ;   arg(3, Survey, Failures),                               % nothing inside it is to blame,
            \+ ( Kind = tabled(Home), '$inspect'(Home:Goal, _, _) ) % nor was when its table was explored
        ->  note(Survey, Call)
        ),
        fail
    ).

% The list of records is never changed in place, so to go back to an earlier one is to forget what came since.
forget(Survey, standing(Records, Failures, _)) :-
    ( arg(3, Survey, Failures) -> true ; nb_linkarg(2, Survey, Records), nb_setarg(3, Survey, Failures) ).

stand(survey(_, Records, Failures, _, _, _, _, _), Standing) :-
    nb_linkarg(1, Standing, Records),
    nb_setarg(2, Standing, Failures).

% Progress counts the calls that are open, and the goals before each in its clause. A route is a list of Predicate-Hash,
% innermost first, in which no predicate stands twice.
inner_context(context(Base, Route), Goal, Frame, context(Progress, Inner)) :-
    arg(8, Frame, Count),
    Progress is Base + Count + 1,
    functor(Goal, Name, Arity),
    (   from_predicate(Route, Name, Arity, Inner) -> true
    ;   way(Route, Goal, Frame, Hash), Inner = [Name/Arity-Hash|Route]
    ).

from_predicate(Route, Name, Arity, From) :-
    Route = [Predicate-_|Outer],
    ( Predicate = Name/Arity -> From = Route ; from_predicate(Outer, Name, Arity, From) ).

way([_-Outer|_], Goal, Frame, Hash) :-
    site(Goal, Frame, Site),
    term_hash(Outer-Site, Hash).

site(Goal, frame(_, Clause, _, Parent, _, _, _, Count, _), Site) :-
    ( Clause == library -> site(Goal, Parent, Site) ; functor(Goal, Name, _), Site = Clause-(Count-Name) ).

% Dead ends

note(Survey, Call) :-
    Call = call(_, Goal, _, Frame, _),
    Survey = survey(_, Records, Failures, _, Wanted, _, context(Base, Route), _),
    (   Frame = frame(_, _, _, _, _, _, needed, Count, _), Wanted == []
    ->  More is Failures + 1,
        nb_setarg(3, Survey, More),
        Progress is Base + Count,
        way(Route, Goal, Frame, Way),
        (   member(Record, Records), Record = record(Way, Best, _, _), Progress =< Best
        ->  ( Progress =:= Best -> add_attempt(Survey, Call, Record) ; true )
        ;   duplicate_term(record(Way, Progress, 0, slots(none, none, none, none)), New),
            add_attempt(Survey, Call, New),
            nb_linkarg(2, Survey, []),
            forall(( member(Other, Records), \+ arg(1, Other, Way) ), push(2, Survey, Other)),
            push(2, Survey, New)
        )
    ;   true
    ).

% Item must be a term that backtracking leaves alone.
push(N, Owner, Item) :-
    arg(N, Owner, List),
    Cell = [_|_],
    nb_linkarg(1, Cell, Item),
    nb_linkarg(2, Cell, List),
    nb_linkarg(N, Owner, Cell).

% Of attempts that came as far, the first are kept, or of comparisons those that missed by least.
add_attempt(Survey, call(Number, Goal, Kind, Frame, Run), Record) :-
    Record = record(Way, _, Count, Slots),
    More is Count + 1,
    nb_setarg(3, Record, More),
    margin(Goal, Margin),
    (   ( More =< 4 -> N = More ; widest(Slots, N, Widest), Margin < Widest )
    ->  (   ( arg(8, Survey, plan(now, _, _, _)) ; \+ is_early(Number), is_seldom(Survey, Way, 8) )
        ->  scene(Survey, Goal, Kind, Frame, Run, Scene)
        ;   Scene = Number
        ),
        nb_setarg(N, Slots, Margin-Scene)
    ;   true
    ).

widest(slots(A-_, B-_, C-_, D-_), N, Widest) :-
    Widest is max(max(A, B), max(C, D)),
    ( D =:= Widest -> N = 4 ; C =:= Widest -> N = 3 ; B =:= Widest -> N = 2 ; N = 1 ).

margin(Goal, Margin) :-
    (   compound(Goal), compound_name_arguments(Goal, Name, [Left, Right]), number(Left), number(Right),
        memberchk(Name, [=:=, <, >, =<, >=]),
        catch(Gap is float(abs(Left - Right)), error(_, _), fail)
    ->  Margin = Gap
    ;   Margin = 0.0
    ).

% Scenes

scene(Survey, Goal, Kind, Frame, Run, Scene) :-
    Survey = survey(Number, _, _, _, _, _, _, plan(When, Camera, _, _)),
    ( Kind = library(_) -> caller_module(Run, Module), Placed = library(Module) ; Placed = Kind ),
    ( When == later -> Effort = inf ; Number < 20_000 -> Effort = 300 ; Effort = 8 ),
    call(Camera, Effort, Goal, Placed, Frame, Scene).

take_scene(Survey, call(Number, Goal, Kind, Frame, Run), Later) :-
    scene(Survey, Goal, Kind, Frame, Run, Scene),
    duplicate_term(Number-Scene, Kept),
    push(6, Survey, Kept),
    nb_setarg(5, Survey, Later),
    ( Later == [] -> throw('$stop'(done)) ; true ).

% Sightings

is_early(Number) :- Number < 60_000.

sight(Survey, call(Number, Goal, Kind, Frame, _)) :-
    (   is_early(Number),
        Survey = survey(_, _, _, Log, [], _, _, _),
        within(Goal, 100, _),
        site(Goal, Frame, Site),
        copy_term_nat(Goal, Plain),
        arg(2, Log, Seen),
        \+ add_nb_set(Site-Plain, Seen, false),
        is_seldom(Survey, Site, 200)
    ->  add_nb_set(Site-Plain, Seen),
        arg(7, Frame, Role),
        duplicate_term(seen(Number, Kind, Plain, Site, Role), Sighting),
        push(1, Log, Sighting)
    ;   true
    ).

% This has been asked about Key fewer than Most times. Keys may share a counter, which only makes for fewer successes.
is_seldom(Survey, Key, Most) :-
    arg(4, Survey, log(_, _, Counts)),
    term_hash(Key, Hash),
    functor(Counts, _, Size),
    Slot is Hash mod Size + 1,
    arg(Slot, Counts, Count),
    Count < Most,
    More is Count + 1,
    nb_setarg(Slot, Counts, More).

% Term has at most Room compound parts.
within(Term, Room, Left) :-
    (   compound(Term)
    ->  Room > 0, Less is Room - 1, compound_name_arguments(Term, _, Arguments), foldl(within, Arguments, Less, Left)
    ;   Left = Room
    ).
