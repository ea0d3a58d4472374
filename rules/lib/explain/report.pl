% The lines in which an explanation is printed.

:- module('$report', [report//3]).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/failure_report)).
:- use_module('$library'(explain/page)).

%! report(+Explanation, +Options, -Names)//
%  Lines for print_lines/3, and the names of their variables. Fails if Explanation is not one.
report(proof(Steps), Options, []) -->
    { option(lines(Room), Options, 40) },
    ( { Steps == [] } -> [goal(0, true, none)] ; proof_lines(Steps, 0, Room) ).
report(undefined(Steps), Options, []) -->
    ["It is undefined, neither true nor false:"-[]],
    report(proof(Steps), Options, _).
report(none, _, []) --> ["No goal failed outright."-[]].
report(succeeds(Goal), _, []) --> ["It does not fail:"-[], goal(2, Goal, none)].
report(worded(Truth, Reasons), _, []) -->
    { memberchk(Truth-Verdict, [true-"Met", false-"Not met", undefined-"Undecided", unknown-"Not known"]) },
    ( { Reasons == [] } -> ["~w."-[Verdict]] ; ["~w:"-[Verdict]], foldl(reason(2), Reasons) ).
report(stopped(Limit, Failure), Options, Names) -->
    stop(Limit),
    (   { Failure == none } -> { Names = [] }
    ;   { option(lines(Room), Options, 30), Less is Room - 2 }, report(Failure, [lines(Less)], Names)
    ).
report(conflict(Calls, Details), Options, Names) -->
    ( { Calls = [_] } -> ["This cannot hold:"-[]] ; ["These cannot all hold, but any fewer can:"-[]] ),
    {   option(variable_names(Given), Details, []),
        foldl(by_names(Given), Calls, Shown, [], Labels),
        append(Labels, Given, Names),
        ( memberchk(behind(Behind), Details) -> true ; findall([], member(_, Calls), Behind) ),
        maplist(conflict_section, Shown, Behind, Sections),
        option(lines(Room), Options, 30),
        length(Calls, Count),
        Left is max(Count, Room - 2),
        fitted(Sections, Left, Lines)
    },
    Lines,
    ( { memberchk(domains(Domains), Details) } -> domains(Domains) ; [] ).
report(failed(Goal, Place, Details), Options, Names) -->
    {   option(lines(Room), Options, 30),
        option(variable_names(Names), Details, []),
        failure_lines(failed(Goal, Place, Details), Room, Lines)
    },
    Lines.

reason(Indent, reason(Text, Reasons)) -->
    ["~*c~w"-[Indent, 0'\s, Text]],
    { Inner is Indent + 2 },
    foldl(reason(Inner), Reasons).

stop(inferences(Count)) --> ["Stopped early, after ~D inferences."-[Count]].
stop(time(Seconds)) --> ["Stopped early, after ~w seconds."-[Seconds]].
stop(depth(Depth, _)) --> ["Stopped early, ~D calls deep. The recursion may be endless."-[Depth]].
stop(effect(Goal)) --> ["Stopped early, before a goal that could change something:"-[], goal(2, Goal, none)].

% Conflicts

conflict_section(call(Goal, Place), Behind, section(none, 0, 1, [goal(2, Goal, Place)|Lines])) :-
    maplist(behind_line, Behind, Lines).

behind_line(call(Goal, Place), goal(4, Goal, Place)).

% The parts of a model are passed all its variables. Such a large argument is shown by its name in the source.
by_names(Given, call(Goal, Place), call(Shown, Place), Before, Labels) :-
    Goal =.. [Name|Arguments],
    foldl(by_name(Given), Arguments, Named, Before, Labels),
    Shown =.. [Name|Named].

by_name(Given, Argument, Shown, Before, Labels) :-
    (   \+ fits(Argument, 40), member(Name = Value, Given), Value == Argument
    ->  ( memberchk(Name = Shown, Before) -> Labels = Before ; Labels = [Name = Shown|Before] )
    ;   Shown = Argument, Labels = Before
    ).

domains(Domains) -->
    { findall(Place, member(call(_, Place), Domains), All), sort(All, Places), convlist(place_text, Places, Texts) },
    (   { Texts == [] } -> ["given the domains of their variables."-[]]
    ;   { atomic_list_concat(Texts, ', ', List) }, ["given the domains set at ~w."-[List]]
    ).
