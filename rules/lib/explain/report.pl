% The lines in which an explanation is printed.

:- module('$report', [report//3]).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/hints)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/near)).

%! report(+Explanation, +Options, -Names)//
%  Lines for print_lines/3, and the names of their variables. Fails if Explanation is not one.
report(proof(Steps), Options, []) -->
    { option(lines(Room), Options, 40) },
    ( { Steps == [] } -> [goal(0, true, none)] ; proof(Steps, 0, Room) ).
report(undefined(Steps), Options, []) --> ["It is undefined, neither true nor false:"-[]], report(proof(Steps), Options, _).
report(none, _, []) --> ["No goal failed outright."-[]].
report(succeeds(Goal), _, []) --> ["It does not fail:"-[], goal(2, Goal, none)].
report(worded(_, Reasons), _, []) --> foldl(reason(0), Reasons).
report(stopped(Limit, Failure), Options, Names) -->
    stop(Limit),
    (   { Failure == none } -> { Names = [] }
    ;   { option(lines(Room), Options, 30), Less is Room - 2 }, report(Failure, [lines(Less)], Names)
    ).
report(conflict(Calls, Details), Options, Names) -->
    ( { Calls = [_] } -> ["This cannot hold:"-[]] ; ["These cannot all hold, but any fewer can:"-[]] ),
    { option(variable_names(Given), Details, []), foldl(by_names(Given), Calls, Shown, [], Labels) },
    {   ( memberchk(behind(Behind), Details) -> true ; same_length(Behind, Shown), maplist(=([]), Behind) ),
        maplist(conflict_section, Shown, Behind, Sections),
        length(Shown, Count), option(lines(Room), Options, 30), Left is max(Count, Room - 2),
        fitted(Sections, Left, Lines)
    },
    Lines,
    ( { memberchk(domains(Domains), Details) } -> domains(Domains) ; [] ),
    { append(Labels, Given, Names) }.
report(failed(Goal, Place, Details), Options, Names) -->
    {   option(lines(Room), Options, 30),
        option(variable_names(Names), Details, []),
        findall(Names-Section, section(Goal, Place, Details, Section), Found),
        pairs_keys_values(Found, Copies, Sections),
        maplist(=(Names), Copies),
        fitted(Sections, Room, Plain),
        ( has_text(Details) -> mapsubterms(as_text, Plain, Lines) ; Lines = Plain )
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

% Proofs

proof(Steps, Indent, Room) --> { levels_that_fit(Steps, Room, Levels) }, foldl(step(Indent, Levels), Steps).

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

% Conflicts

conflict_section(call(Goal, Place), Behind, section(none, 0, 1, [goal(2, Goal, Place)|Lines])) :-
    maplist([call(Inner, At), goal(4, Inner, At)]>>true, Behind, Lines).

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

% Failures
%
% There is often more to say than fits. A section is section(Heading, Rank, Step, Lines), in the order of the page. Its
% first line has that Rank and each further one is Step less important, and the least important lines are left out.
% Sections that follow each other may share a heading.

fitted(Sections, Room, Lines) :-
    findall(Rank-(N-Count),
            (   nth1(N, Sections, section(_, First, Step, Own)), nth1(Count, Own, _), Rank is First + Step * (Count - 1) ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Wanted),
    foldl(admit(Sections), Wanted, Room-[], _-Admitted),
    phrase(admitted_lines(Sections, 1, Admitted, none), Lines).

admit(Sections, N-Count, Room-Before, Left-Admitted) :-
    nth1(N, Sections, section(Heading, _, _, Lines)),
    nth1(Count, Lines, Line),
    ( ( Heading == none ; member(Other-_, Before), nth1(Other, Sections, section(Same, _, _, _)), Same == Heading ) -> Extra = 0 ; Extra = 1 ),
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

section(_, _, Details, Section) :-
    memberchk(repeats(Calls), Details),
    !,
    loop_section(Calls, Details, Section).
section(Goal, _, Details, section("This is a near miss:"-[], 1, 0, [[goal(2, Call, Place), Line]])) :-
    detail(near_misses(Misses), Details),
    member(near_miss(call(Call, Place), Near, How), Misses),
    Call \=@= Goal,
    miss_line(Near, How, Line).
section(Goal, Place, Details, section("It fails at:"-[], 0, 1, [goal(2, Goal, Place)|Source])) :-
    ( memberchk(input(_), Details) -> Source = [] ; phrase(source_lines(Details), Source) ).
section(Goal, _, Details, Section) :- cause_section(Goal, Details, Section).
section(_, _, Details, section("The odd value is written in:"-[], 2, 1, Lines)) :-
    detail(odd(Clauses), Details),
    option(given(Given), Details, []),
    findall(Clause, ( member(Clause, Clauses), Clause = call(_, Place), \+ memberchk(call(_, Place), Given) ), Unshown),
    Unshown \== [],
    phrase(foldl(call_line, Unshown), Lines).
section(_, _, Details, section("In the words of the rules:"-[], 3, 3, Lines)) :-
    detail(wording(Texts), Details),
    findall("  ~w"-[Text], member(Text, Texts), Lines).
section(_, _, Details, Section) :-
    \+ memberchk(input(_), Details),
    \+ memberchk(because([step(_, clause(_), _)|_]), Details),
    (   detail(given(Calls), Details)
    ->  phrase(foldl(call_line, Calls), Lines), Section = section("Its values came from:"-[], 3, 1.5, Lines)
    ;   memberchk(after(Goal), Details), Section = section("It came just after:"-[], 4, 0, [goal(2, Goal, none)])
    ).
section(_, _, Details, section("It was called from:"-[], 3, 2, Lines)) :-
    detail(calls(Calls), Details),
    caller_lines(Calls, Lines).
section(_, _, Details, section("Other attempts got as far, and failed at:"-[], 9, 2, Lines)) :-
    memberchk(others(Calls, Count), Details),
    phrase(( foldl(call_line, Calls), the_rest(Calls, Count) ), Lines).
section(_, _, Details, section(Heading-[], 2, 0.5, Lines)) :-
    detail(remedies(Remedies), Details),
    ( Remedies = [_] -> Heading = "This change makes it hold:" ; Heading = "Any one of these changes makes it hold:" ),
    maplist(remedy_line, Remedies, Lines).
section(_, _, Details, section("Its other ways fail at:"-[], Rank, 3, Lines)) :-
    detail(ways(Ways), Details),
    option(remedies(Remedies), Details, []),
    convlist(way_lines(Remedies), Ways, All),
    limit(7, nth1(N, All, Lines)),
    Rank is 1.5 + N.
section(Goal, _, Details, section(none, 3, 0, [hint(Hint)])) :- once(failure_hint(Goal, Details, Hint)).

detail(Detail, Details) :- memberchk(Detail, Details), \+ arg(1, Detail, []).

% A count of calls that are skipped stays with the call after it.
caller_lines([], []).
caller_lines([Call|Calls], [Lines|Later]) :-
    ( Call = skipped(_), Calls = [Next|Rest] -> Group = [Call, Next] ; Group = [Call], Rest = Calls ),
    phrase(foldl(call_line, Group), Lines),
    caller_lines(Rest, Later).

the_rest(Shown, Count) -->
    { length(Shown, Some), More is Count - Some },
    ( { More > 0 } -> ["  ... ~D more"-[More]] ; [] ).

plain_goal(Goal) --> [goal(2, Goal, none)].

cause_section(_, Details, section("With its values, that is:"-[], 1, 0, [goal(2, Goal, none)])) :-
    memberchk(values(Goal), Details).
cause_section(Goal, Details, section(none, 1, 0, [Line])) :- gives_line(0, Goal, Details, Line).
cause_section(_, Details, section(Heading, 3, 2, Lines)) :-
    memberchk(solutions(Solutions, Count), Details),
    (   Count =:= 0 -> Heading = none, Lines = ["Its goal has no solution."-[]]
    ;   Heading = "Its goal has these solutions:"-[],
        phrase(( foldl(plain_goal, Solutions), the_rest(Solutions, Count) ), Lines)
    ).
cause_section(_, Details, section("The negation fails because this holds:"-[], 1, 0.3, Lines)) :-
    blocker_lines(Details, 2, 10, Lines).
cause_section(Goal, Details, Section) :-
    (   memberchk(near_misses(Misses), Details), member(near_miss(call(Call, _), Near, How), Misses), Call =@= Goal
    ->  miss_line(Near, How, Line), Section = section("It nearly matches:"-[], 1, 0, [Line])
    ;   memberchk(nearest(Nearest), Details),
        (   Nearest == [] -> Section = section(none, 1, 0, ["Its predicate has no clauses."-[]])
        ;   maplist(nearest_line, Nearest, Lines), Section = section("No clause matches. The nearest:"-[], 1, 4, Lines)
        )
    ).
cause_section(_, Details, section("Its variables were constrained by:"-[], 2, 2, Lines)) :-
    memberchk(constraints(Goals), Details),
    ( Goals = [A, B, C|_] -> Shown = [A, B, C] ; Shown = Goals ),
    length(Goals, Count),
    phrase(( foldl(plain_goal, Shown), the_rest(Shown, Count) ), Lines).
cause_section(_, Details, Section) :- memberchk(input(Place), Details), parse_section(Place, Details, Section).

gives_line(Indent, Goal, Details, words(Indent, ["It gives ", term(Value), ", not ", term(Wanted)], none)) :-
    memberchk(gives(Value), Details),
    functor(Goal, _, Arity),
    arg(Arity, Goal, Wanted).

blocker_lines(Details, Indent, Room, Lines) :-
    (   detail(because(Steps), Details) -> phrase(proof(Steps, Indent, Room), Lines)
    ;   memberchk(holds(Goal), Details), Lines = [goal(Indent, Goal, none)]
    ).

nearest_line(near(Head, Place, Differing), goal(2, Head, Remark)) :-
    atomic_list_concat(Differing, ' and ', List),
    ( Differing = [_] -> Format = "argument ~w differs" ; Format = "arguments ~w differ" ),
    remark(Place, Format, [List], Remark).

miss_line(call(Head, Place), How, goal(2, Head, Remark)) :-
    difference(How, Format, Arguments),
    remark(Place, Format, Arguments, Remark).

difference(order(I, J), "with arguments ~d and ~d swapped", [I, J]).
difference(spelling(Given, Wanted), "it has ~w for ~w", [B, A]) :- maplist(short_text, [Given, Wanted], [A, B]).
difference(type(Given, Wanted), "~w is ~w, and ~w ~w", [A, TypeA, B, TypeB]) :-
    maplist(short_text, [Given, Wanted], [A, B]),
    maplist(type_name, [Given, Wanted], [TypeA, TypeB]).

short_text(Term, Text) :- goal_text(Term, [], 20, Text).

type_name(Term, Name) :-
    once(( member(Type-Name, [integer-'an integer', float-'a float', number-'a number', string-'a string', atom-'an atom',
                              codes-'a list of codes', any-'a list of characters']),
           is_of_type(Type, Term) )).

remark(Place, Format, Arguments, Remark) :-
    format(string(Words), Format, Arguments),
    ( place_text(Place, At) -> format(string(Remark), "~w, ~w", [At, Words]) ; Remark = Words ).

remedy_line(add(Facts, Examples, Place), words(2, ["add "|Parts], Remark)) :-
    phrase(( listed(Facts, " and "), ( { Facts =@= Examples } -> [] ; [", such as "], listed(Examples, " and ") ) ), Parts),
    ( place_text(Place, At) -> string_concat("for ", At, Remark) ; Remark = none ).
remedy_line(abolish_tables, "  call abolish_all_tables, since a table is older than the facts; or make it incremental"-[]).
remedy_line(change(Old, New, Place), words(2, ["change ", term(Old), " to ", term(New)], Place)).
remedy_line(uncut(Cut, Reached, Place), words(2, [Removal|Effect], Place)) :-
    ( Cut == ! -> Removal = "remove the cut" ; Removal = "remove the once/1" ),
    (   Reached = call(Goal, At)
    ->  Effect = [", which discards ", term(Goal)|From],
        ( At = _:Line -> format(string(Text), " from line ~d", [Line]), From = [Text] ; From = [] )
    ;   Effect = []
    ).

listed([Term|Terms], Word) --> [term(Term)], ( { Terms == [] } -> [] ; [Word], listed(Terms, Word) ).

% A way that a remedy names has its own line only if there is more to say.
way_lines(Remedies, failed(Goal, Place, Details), Lines) :-
    (   gives_line(4, Goal, Details, Line) -> Below = [Line]
    ;   memberchk(because([step(_, clause(_), _)|_]), Details) -> blocker_lines(Details, 4, 5, Below)
    ;   memberchk(input(Input), Details) -> once(parse_section(Input, Details, section(Heading, _, _, Shown))), Below = [Heading|Shown]
    ;   Below = []
    ),
    (   Below == [], memberchk(given(Given), Details)
    ->  ( memberchk(nearest(_), Details) -> Most = 1 ; Most = 2 ),
        findall(words(4, ["after ", term(Source)], At), limit(Most, member(call(Source, At), Given)), Sources)
    ;   Sources = []
    ),
    \+ ( Below-Sources == []-[], member(add([Fact], _, Place), Remedies), subsumes_term(Goal, Fact) ),
    ( memberchk(values(Values), Details) -> Is = [", which is ", term(Values)] ; Is = [] ),
    ( memberchk(calls([call(Caller, _)|_]), Details) -> In = [", in ", term(Caller)] ; In = [] ),
    append([[term(Goal)], Is, In], Parts),
    ( memberchk(nearest(_), Details) -> remark(Place, "no clause matches", [], Remark) ; Remark = Place ),
    option(variable_names(Names), Details, []),
    Lines = [[named(Names, words(2, Parts, Remark))|Below]|Sources].

% Grammars

parse_section(text(File, Line, Column, Text), _, section(Heading, 0, 0, [source(Text, Column)])) :-
    ( File == none -> Name = "the text" ; Name = File ),
    Heading = "The parse got as far as line ~d, column ~d of ~w:"-[Line, Column, Name].
parse_section(items(Before, After), _, section(Heading, 0, 0, [source(Text, Column)])) :-
    length([_|Before], Number),
    ( After == [] -> Heading = "The parse got to the end of its input:"-[] ; Heading = "The parse got as far as item ~D:"-[Number] ),
    Skipped is max(0, Number - 7),
    findall(Shown, ( offset(Skipped, member(Item, Before)), short_text(Item, Shown) ), Read),
    findall(Shown, ( limit(6, member(Item, After)), short_text(Item, Shown) ), Unread),
    ( Skipped > 0 -> Left = [...|Read] ; Left = Read ),
    ( nth1(7, After, _) -> append(Unread, [...], Right) ; Right = Unread ),
    append(Left, Right, All),
    atomic_list_concat(All, ', ', Text),
    foldl([Word, Start, End]>>( atom_length(Word, Length), End is Start + Length + 2 ), Left, 1, Column).
parse_section(Input, Details, section("There it expected:"-[], 1, 0.5, Lines)) :-
    detail(expected(Attempts), Details),
    findall(Rule, member(expected(_, Rule, _), Attempts), All),
    list_to_set(All, Tried),
    reverse(Tried, Rules),
    foldl(expected_lines(Input, Attempts), Rules, Lines, []).
parse_section(Input, Details, section("It was in the middle of:"-[], 3, 2, Lines)) :-
    detail(reading(Rules), Details),
    convlist(reading_line(Input), Rules, Lines),
    Lines \== [].

reading_line(Input, rule(Rule, Place, Items), words(2, [term(Rule), ", after ", term(Read)], Place)) :-
    Items \== [],
    ( Input = text(_, _, _, _) -> text_to_string(Items, Read) ; Read = Items ).

% The terminals that one rule expected stand together, but for any that the input nearly has.
expected_lines(Input, Attempts, Rule) -->
    {   findall(What-Place, member(expected(What, Rule, Place), Attempts), Found),
        partition(stands_alone(Input), Found, Single, Others)
    },
    rows(Single, 1, Input, Rule),
    rows(Others, 8, Input, Rule).

stands_alone(_, test(_)-_).
stands_alone(Input, terminals(Items)-_) :-
    (   Input = text(_, _, Column, Line)
    ->  catch(text_to_string(Items, Wanted), error(_, _), fail),
        string_length(Wanted, Length),
        Start is Column - 1,
        member(Extra, [0, 1, -1]), Count is Length + Extra, Count > 2,
        sub_string(Line, Start, Count, _, Given)
    ;   Input = items(_, [Item|_]), Items = [Expected], atomic(Item), atomic(Expected),
        atom_string(Item, Given), atom_string(Expected, Wanted)
    ),
    is_misspelling(Given, Wanted).

rows([], _, _, _) --> [].
rows([First|Others], Most, Input, Rule) -->
    {   length([First|Others], Count), Taken is min(Count, Most), length(Row, Taken), append(Row, Later, [First|Others]),
        findall([" or "|Parts], ( member(What-_, Row), expectation(What, Input, Parts) ), Lists),
        append(Lists, [_|Words]),
        First = _-Place,
        ( Rule == none -> Remark = Place ; remark(Place, "in ~q", [Rule], Remark) )
    },
    [words(2, Words, Remark)],
    rows(Later, Most, Input, Rule).

expectation(end, _, ["the end of the input"]).
expectation(rule(Rule), _, [term(Rule)]).
expectation(test(Goal), _, [term(Goal), " to hold"]).
expectation(terminals(Items), Input, Parts) :-
    (   Items = [Item], var(Item) -> Parts = ["more input"]
    ;   Input = text(_, _, _, _), catch(text_to_string(Items, Text), error(_, _), fail) -> Parts = [term(Text)]
    ;   Items = [Item] -> Parts = [term(Item)]
    ;   Parts = [term(Items)]
    ).

% Where a parse is concerned, a list of codes is text.
has_text(Details) :-
    (   memberchk(input(text(_, _, _, _)), Details) -> true
    ;   memberchk(ways(Ways), Details), member(failed(_, _, Inner), Ways), has_text(Inner) -> true
    ).

as_text(Line, Line) :- nonvar(Line), Line = Format-_, string(Format).
as_text(Codes, Text) :-
    is_list(Codes),
    Codes = [_|_],
    forall(member(Code, Codes), ( integer(Code), ( between(32, 0x10FFFF, Code) ; memberchk(Code, [9, 10, 13]) ) )),
    string_codes(Text, Codes).

% Loops

loop_section(Calls, _, section(Heading-[], 0, 0.1, Lines)) :-
    Heading = "These calls repeat:",
    length(Calls, Count),
    (   Count =< 20 -> phrase(foldl(call_line, Calls), Lines)
    ;   Calls = [call(First, Place)|_], last(Calls, call(Again, _)),
        findall(N, ( arg(N, First, Value), arg(N, Again, Same), Value == Same,
                     once(( member(call(Other, _), Calls), arg(N, Other, Differing), Differing \== Value )) ), Positions),
        findall(Text, ( member(call(Call, _), Calls), findall(Value, ( member(N, Positions), arg(N, Call, Value) ), Values),
                        ( Values = [Shown] -> true ; Shown = Values ), short_text(Shown, Text) ), Texts),
        filled_lines(Texts, Rows),
        Round is Count - 1,
        Lines = [goal(2, First, Place), "  ... and so on through ~D calls, with:"-[Round]|Rows]
    ).
loop_section(_, Details, section("They use these facts:"-[], 3, 0.3, Lines)) :-
    detail(given(Calls), Details),
    phrase(foldl(call_line, Calls), Lines).
loop_section(_, Details, section("These clauses could end it, but do not:"-[], 2, 1, Lines)) :-
    detail(ends(Calls), Details),
    phrase(foldl(call_line, Calls), Lines).
loop_section(_, Details, section("It was called from:"-[], 4, 2, Lines)) :-
    detail(calls(Calls), Details),
    caller_lines(Calls, Lines).
loop_section(Calls, _, section(none, 3, 0, [hint(Hint)])) :- recursion_hint(Calls, Hint).

filled_lines([], []).
filled_lines([Text|Texts], ["  ~w"-[Line]|Lines]) :- filled(Texts, Text, Line, Later), filled_lines(Later, Lines).

filled(Texts, Sofar, Line, Later) :-
    (   Texts = [Text|More], atomic_list_concat([Sofar, Text], ', ', Longer), atom_length(Longer, Length), Length < 78
    ->  filled(More, Longer, Line, Later)
    ;   Line = Sofar, Later = Texts
    ).
