% Fitting an explanation to a page.
%
% There is often more to say than fits. A section is section(Heading, Rank, Step, Lines), in the order of the page. Its
% first line has that Rank and each further one is Step less important, and the least important lines are left out. A
% list among the lines stays together. Sections that follow each other may share a heading, which may also be `none`.

:- module('$page', [fitted/3, calls_section/5, proof_lines//3]).
:- use_module('$library'(explain/display)).

%! fitted(+Sections, +Room, -Lines)
%  At most Room lines, or the most important one alone if even that is more.
fitted(Sections, Room, Lines) :-
    findall(Rank-(N-Count),
            (   nth1(N, Sections, section(_, First, Step, Own)),
                nth1(Count, Own, _),
                Rank is float(First + Step * (Count - 1))
            ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Wanted),
    foldl(admit(Sections), Wanted, Room-[], _-Admitted),
    phrase(admitted_lines(Sections, 1, Admitted, none), Lines).

admit(Sections, N-Count, Room-Before, Left-Admitted) :-
    nth1(N, Sections, section(Heading, _, _, Lines)),
    nth1(Count, Lines, Line),
    (   ( Heading == none ; member(Other-_, Before), nth1(Other, Sections, section(Same, _, _, _)), Same == Heading )
    ->  Extra = 0
    ;   Extra = 1
    ),
    height(Line, Height),
    Previous is Count - 1,
    (   ( Height + Extra =< Room ; Before == [] ), ( Count =:= 1 ; memberchk(N-Previous, Before) )
    ->  Left is Room - Height - Extra, Admitted = [N-Count|Before]
    ;   Left = Room, Admitted = Before
    ).

height(Line, Height) :-
    (   is_list(Line) -> maplist(height, Line, Heights), sum_list(Heights, Height)
    ;   Line = source(_, _) -> Height = 2
    ;   Line = hint(Text) -> string_length(Text, Length), Height is 1 + Length // 85
    ;   Height = 1
    ).

admitted_lines([], _, _, _) --> [].
admitted_lines([section(Heading, _, _, Lines)|Sections], N, Admitted, Last) -->
    (   { memberchk(N-Count, Admitted) }
    ->  ( { Heading == none ; Heading == Last } -> [] ; [Heading] ),
        { length(Kept, Count), append(Kept, _, Lines), flatten(Kept, Flat), Shown = Heading },
        Flat
    ;   { Shown = Last }
    ),
    { Next is N + 1 },
    admitted_lines(Sections, Next, Admitted, Shown).

%! calls_section(+Heading, +Rank, +Step, +Calls, -Section)
%  A section with a line for each call(Goal, Place). A count of calls that are skipped stays with the call after it.
calls_section(Heading, Rank, Step, Calls, section(Heading-[], Rank, Step, Lines)) :- grouped_lines(Calls, Lines).

grouped_lines([], []).
grouped_lines([Call|Calls], [Lines|Later]) :-
    ( Call = skipped(_), Calls = [Next|Rest] -> Group = [Call, Next] ; Group = [Call], Rest = Calls ),
    phrase(foldl(call_line, Group), Lines),
    grouped_lines(Rest, Later).

%! proof_lines(+Steps, +Indent, +Room)//
%  A proof in about Room lines, with its deepest levels folded.
proof_lines(Steps, Indent, Room) --> { levels_that_fit(Steps, Room, Levels) }, foldl(step(Indent, Levels), Steps).

levels_that_fit(Level, Room, Levels) :-
    length(Level, Count),
    (   Count > 0, Count =< Room
    ->  maplist(arg(3), Level, Lists),
        append(Lists, Below),
        Left is Room - Count,
        levels_that_fit(Below, Left, Deeper),
        Levels is Deeper + 1
    ;   Levels = 0
    ).

step(Indent, Levels, step(Goal, Reason, Steps)) -->
    { shown_step(Reason, Goal, Shown, Remark), Inner is Indent + 2, Fewer is Levels - 1 },
    [goal(Indent, Shown, Remark)],
    (   { Fewer > 0 ; Steps == [] ; Steps = [step(_, _, [])] } -> foldl(step(Inner, Fewer), Steps)
    ;   { foldl(count_steps, Steps, 0, Count) }, ["~*c... ~D steps"-[Inner, 0'\s, Count]]
    ).

count_steps(step(_, _, Steps), Before, Count) :- Next is Before + 1, foldl(count_steps, Steps, Next, Count).

shown_step(clause(Place), Goal, Goal, Place).
shown_step(library, Goal, Goal, none).
shown_step(untrue, Goal, Shown, none) :- ( Goal = (\+ Shown) -> true ; Shown = (\+ Goal) ).
shown_step(proved, Goal, Goal, "as above").
shown_step(table, Goal, Goal, "from its table").
shown_step(undefined, Goal, Goal, "undefined").
