% The lines that tell of a failure, or of a recursion that does not end.

:- module('$failure_report', [failure_lines/3]).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/hints)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/page)).
:- use_module('$library'(explain/parse_report)).

%! failure_lines(+Failure, +Room, -Lines)
%  The most important Room lines about failed(Goal, Place, Details).
failure_lines(Failure, Room, Lines) :-
    Failure = failed(_, _, Details),
    option(variable_names(Names), Details, []),
    (   memberchk(repeats(Calls), Details)
    ->  findall(Names-Section, loop_section(Calls, Details, Section), Found)
    ;   findall(Names-Section, section(Failure, Section), Found)
    ),
    pairs_keys_values(Found, Copies, Sections),
    maplist(=(Names), Copies),
    fitted(Sections, Room, Plain),
    ( has_text(Failure) -> codes_as_text(Plain, Lines) ; Lines = Plain ).

has_text(failed(_, _, Details)) :-
    ( memberchk(input(text(_, _, _, _)), Details) ; memberchk(ways(Ways), Details), member(Way, Ways), has_text(Way) ).

section(failed(_, _, Details), Section) :-
    memberchk(endless(Calls), Details),
    calls_section("This goal has endless solutions, so the search may never fail:", 1, 0, Calls, Section).
section(failed(Goal, _, Details), section("This is a near miss:"-[], 1, 0, [[goal(2, Call, Place), Line]])) :-
    near_miss(Details, near_miss(call(Call, Place), Near, How, _)),
    Call \=@= Goal,
    miss_line(Near, How, Line).
section(failed(Goal, Place, Details), section("It fails at:"-[], 0, 1, [goal(2, Goal, Place)|Source])) :-
    ( memberchk(input(_), Details) -> Source = [] ; phrase(source_lines(Details), Source) ).
section(failed(Goal, _, Details), Section) :- cause_section(Goal, Details, Section).
section(failed(_, _, Details), Section) :-
    near_miss(Details, near_miss(_, _, _, Odd)),
    option(given(Given), Details, []),
    findall(call(Head, Place), ( member(call(Head, Place), Odd), \+ memberchk(call(_, Place), Given) ), Unshown),
    calls_section("The odd value is written in:", 2, 1, Unshown, Section).
section(failed(_, _, Details), section("In the words of the rules:"-[], 3, 3, Lines)) :-
    memberchk(wording(Texts), Details),
    findall("  ~w"-[Text], member(Text, Texts), Lines).
section(failed(_, _, Details), Section) :-
    \+ memberchk(input(_), Details),
    (   memberchk(given([First|Others]), Details)
    ->  ( has_blocker(Details) -> Calls = [First] ; Calls = [First|Others] ),
        calls_section("Its values came from:", 3, 1.5, Calls, Section)
    ;   \+ has_blocker(Details), memberchk(after(Goal), Details),
        calls_section("It came just after:", 4, 0, [call(Goal, none)], Section)
    ).
section(failed(_, _, Details), Section) :- callers_section(3, Details, Section).
section(failed(_, _, Details), section("Other attempts got as far, and failed at:"-[], 9, 2, Lines)) :-
    memberchk(others(Calls, Count), Details),
    phrase(( foldl(call_line, Calls), the_rest(Calls, Count) ), Lines).
section(failed(_, _, Details), section(Heading-[], 2, 0.5, Lines)) :-
    memberchk(remedies(Remedies), Details),
    ( Remedies = [_] -> Heading = "This change makes it hold:" ; Heading = "Any one of these changes makes it hold:" ),
    maplist(remedy_line, Remedies, Lines).
section(failed(_, _, Details), section("Its other ways fail at:"-[], Rank, 3, Lines)) :-
    memberchk(ways(Ways), Details),
    option(remedies(Remedies), Details, []),
    exclude(is_missed(Details), Ways, Others),
    partition(is_remedied(Remedies), Others, Remedied, New),
    maplist(way_lines, New, First),
    findall([[Way, Source]], ( member(Known, Remedied), way_lines(Known, [Way, Source|_]) ), Last),
    append(First, Last, All),
    limit(6, nth1(N, All, Lines)),
    Rank is 1.5 + N.
section(failed(Goal, _, Details), section(none, 3, 0, [hint(Hint)])) :- once(failure_hint(Goal, Details, Hint)).

near_miss(Details, Miss) :- memberchk(near_misses(Misses), Details), member(Miss, Misses).

% A negation has failed because one of the user's predicates holds.
has_blocker(Details) :- memberchk(because(Steps), Details), memberchk(step(_, clause(_), _), Steps).

callers_section(Rank, Details, Section) :-
    memberchk(calls(Calls), Details),
    calls_section("It was called from:", Rank, 2, Calls, Section).

the_rest(Shown, Count) -->
    { length(Shown, Some), More is Count - Some },
    ( { More > 0 } -> ["  ... ~D more"-[More]] ; [] ).

some_goals(Goals, Count, Lines) :- phrase(( foldl(plain_goal, Goals), the_rest(Goals, Count) ), Lines).

plain_goal(Goal) --> [goal(2, Goal, none)].

% Causes

cause_section(_, Details, section("With its values, that is:"-[], 1, 0, [goal(2, Goal, none)])) :-
    memberchk(values(Goal), Details).
cause_section(Goal, Details, section(none, 1, 0, [Line])) :- gives_line(0, Goal, Details, Line).
cause_section(_, Details, section(Heading, 3, 2, Lines)) :-
    memberchk(solutions(Solutions, Count), Details),
    (   Count =:= 0 -> Heading = none, Lines = ["Its goal has no solution."-[]]
    ;   Heading = "Its goal has these solutions:"-[], some_goals(Solutions, Count, Lines)
    ).
cause_section(_, Details, section("The negation fails because this holds:"-[], 1, 0.3, Lines)) :-
    (   memberchk(because([Step|Steps]), Details) -> phrase(proof_lines([Step|Steps], 2, 10), Lines)
    ;   memberchk(holds(Goal), Details), Lines = [goal(2, Goal, none)]
    ).
cause_section(Goal, Details, Section) :-
    (   near_miss(Details, near_miss(call(Call, _), Near, How, _)), Call =@= Goal
    ->  miss_line(Near, How, Line), Section = section("It nearly matches:"-[], 1, 0, [Line])
    ;   memberchk(nearest([]), Details)
    ->  Section = section(none, 1, 0, ["Its predicate has no clauses."-[]])
    ;   memberchk(nearest(Nearest), Details),
        maplist(nearest_line, Nearest, Lines),
        Section = section("No clause matches. The nearest:"-[], 1, 4, Lines)
    ).
cause_section(_, Details, section("Its variables were constrained by:"-[], 2, 2, Lines)) :-
    memberchk(constraints(Goals), Details),
    ( Goals = [A, B, C|_] -> Shown = [A, B, C] ; Shown = Goals ),
    length(Goals, Count),
    some_goals(Shown, Count, Lines).
cause_section(_, Details, Section) :- memberchk(input(Input), Details), parse_section(Input, Details, Section).

gives_line(Indent, Goal, Details, words(Indent, ["It gives ", term(Value), ", not ", term(Wanted), "."], none)) :-
    memberchk(gives(Value), Details),
    functor(Goal, _, Arity),
    arg(Arity, Goal, Wanted).

nearest_line(near(Head, Place, Differing), goal(2, Head, Remark)) :-
    (   Place = File:_, functor(Head, Table, _), '$data'(File, _, facts(_, Table, Columns))
    ->  Noun = column, findall(Name, ( member(N, Differing), nth1(N, Columns, Name-_) ), Names)
    ;   Noun = argument, Names = Differing
    ),
    atomic_list_concat(Names, ' and ', List),
    ( Differing = [_] -> Format = "~w ~w differs" ; Format = "~ws ~w differ" ),
    remark(Place, Format, [Noun, List], Remark).

miss_line(call(Head, Place), How, goal(2, Head, Remark)) :-
    difference(How, Format, Arguments),
    remark(Place, Format, Arguments, Remark).

difference(order(I, J), "with arguments ~d and ~d swapped", [I, J]).
difference(spelling(Given, Wanted), "it has ~w for ~w", [B, A]) :- maplist(short_text, [Given, Wanted], [A, B]).
difference(type(Given, Wanted), "~w is ~w, and ~w ~w", [A, TypeA, B, TypeB]) :-
    maplist(short_text, [Given, Wanted], [A, B]),
    maplist(type_name, [Given, Wanted], [TypeA, TypeB]).

type_name(Term, Name) :-
    member(Type-Name, [
        integer-'an integer', float-'a float', number-'a number', string-'a string', atom-'an atom',
        codes-'a list of codes', any-'a list of characters'
    ]),
    is_of_type(Type, Term),
    !.

% Remedies and other ways

remedy_line(add(Facts, Examples, Place), words(2, ["add "|Parts], Remark)) :-
    phrase(( listed(Facts), ( { Facts =@= Examples } -> [] ; [", such as "], listed(Examples) ) ), Parts),
    ( place_text(Place, At) -> string_concat("for ", At, Remark) ; Remark = none ).
remedy_line(change(Old, New, Place), words(2, ["change ", term(Old), " to ", term(New)], Place)).
remedy_line(uncut(Cut, Reached, Place), words(2, [Removal|Effect], Place)) :-
    ( Cut == ! -> Removal = "remove the cut" ; Removal = "remove the once/1" ),
    (   Reached = call(Goal, At)
    ->  Effect = [", which discards ", term(Goal)|From],
        ( At = _:Line -> format(string(Text), " from line ~d", [Line]), From = [Text] ; From = [] )
    ;   Effect = []
    ).
remedy_line(abolish_tables, "  call abolish_all_tables, since a table is older than the facts"-[]).

listed([Term|Terms]) --> [term(Term)], ( { Terms == [] } -> [] ; [" and "], listed(Terms) ).

is_missed(Details, failed(Goal, Place, _)) :- near_miss(Details, near_miss(call(Call, Place), _, _, _)), Call =@= Goal.

% Such a way is told last, and only if there is more to say of it.
is_remedied(Remedies, failed(Goal, Place, _)) :- member(add([Fact], _, Place), Remedies), subsumes_term(Goal, Fact).

way_lines(failed(Goal, Place, Details), [[named(Names, words(2, Parts, Remark))|Cause]|Sources]) :-
    (   way_cause(Goal, Details, Cause) -> Sources = []
    ;   Cause = [],
        option(given(Given), Details, []),
        ( memberchk(nearest(_), Details) -> Most = 1 ; Most = 2 ),
        findall(words(4, ["after ", term(Source)], At), limit(Most, member(call(Source, At), Given)), Sources)
    ),
    ( memberchk(values(Values), Details) -> Is = [", which is ", term(Values)] ; Is = [] ),
    ( memberchk(calls([call(Caller, _)|_]), Details) -> In = [", in ", term(Caller)] ; In = [] ),
    append([[term(Goal)], Is, In], Parts),
    ( memberchk(nearest(_), Details) -> remark(Place, "no clause matches", [], Remark) ; Remark = Place ),
    option(variable_names(Names), Details, []).

way_cause(Goal, Details, [Line]) :- gives_line(4, Goal, Details, Line).
way_cause(_, Details, Lines) :-
    has_blocker(Details),
    memberchk(because(Steps), Details),
    phrase(proof_lines(Steps, 4, 5), Lines).
way_cause(_, Details, [Heading|Lines]) :-
    memberchk(input(Input), Details),
    parse_section(Input, Details, section(Heading, _, _, Lines)).

% Loops

loop_section(Calls, _, section("These calls repeat:"-[], 0, 0.1, Lines)) :-
    (   nth1(19, Calls, _)
    ->  Calls = [call(First, Place)|Later],
        length(Later, Count),
        cycle_texts(Calls, Texts),
        filled_lines(Texts, Rows),
        Lines = [goal(2, First, Place), "  ... and so on through ~D calls, with:"-[Count]|Rows]
    ;   phrase(foldl(call_line, Calls), Lines)
    ).
loop_section(_, Details, Section) :-
    memberchk(given(Facts), Details),
    calls_section("They go by way of:", 3, 0.3, Facts, Section).
loop_section(_, Details, Section) :-
    memberchk(ends(Clauses), Details),
    calls_section("These clauses could end it, but do not:", 2, 1, Clauses, Section).
loop_section(_, Details, Section) :- callers_section(4, Details, Section).
loop_section(Calls, Details, section(none, 3, 0, [hint(Hint)])) :- recursion_hint(Calls, Details, Hint).

% A long cycle is told by the arguments that go round.
cycle_texts(Calls, Texts) :-
    findall(Call, member(call(Call, _), Calls), [First|Later]),
    last(Later, Again),
    findall(N, ( argument(N, First, Value), arg(N, Again, Same), Same == Value, \+ maplist(has(N, Value), Later) ), Ns),
    findall(Text,
            (   member(Call, [First|Later]),
                findall(Value, ( member(N, Ns), arg(N, Call, Value) ), Values),
                ( Values = [Shown] -> true ; Shown = Values ),
                short_text(Shown, Text)
            ),
            Texts).

has(N, Value, Call) :- arg(N, Call, Own), Own == Value.

filled_lines([], []).
filled_lines([Text|Texts], ["  ~w"-[Line]|Lines]) :- filled(Texts, Text, Line, Later), filled_lines(Later, Lines).

filled(Texts, Sofar, Line, Later) :-
    (   Texts = [Text|More], atomic_list_concat([Sofar, Text], ', ', Longer), atom_length(Longer, Length), Length < 78
    ->  filled(More, Longer, Line, Later)
    ;   Line = Sofar, Later = Texts
    ).
