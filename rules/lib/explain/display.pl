% How explanations and advice look. They are lists of lines, each one of
%
%     Format-Arguments
%     goal(Indent, Goal, Remark)      Remark is File:Line, a string or `none`
%     words(Indent, Parts, Remark)    the same for strings, with term(Term) among them
%     named(Names, Line)              one of those two, with its own names for its variables
%     source(Text, Column)            a line of source, and a caret under it
%     hint(Text)

:- module('$display', [
    print_lines/3, goal_text/4, short_text/2, place_text/2, remark/4, source_lines//1, call_lines//1, call_line//1,
    query_names/1, fits/2
]).

%! print_lines(+Stream, +Lines, +Names)
%  Goals are abridged to the window's width. Names has Name = Variable; other variables are `_`, or _A, _B and so on.
print_lines(Out, Lines, Names) :-
    ( '$global'('$window', window(Columns, _)) -> Width is max(60, Columns - 1) ; Width = 100 ),
    maplist(abridged(Width), Lines, Short),
    all_names(Short, Names, All),
    maplist(worded(All), Short, Worded),
    print_blocks(Worded, Out, Width).

% Remarks are aligned within each run of indented lines.
print_blocks([], _, _).
print_blocks([First|Lines], Out, Width) :-
    once(( append(Block, Later, Lines), \+ ( Later = [Next|_], is_indented(Next) ) )),
    convlist(row_lengths, [First|Block], Rows),
    aggregate_all(max(Remark), member(_-Remark, [0-0|Rows]), Widest),
    aggregate_all(max(Length), ( Length = 0 ; member(Length-_, Rows), Length + Widest + 4 =< Width ), Most),
    maplist(print_line(Out, Most, Width), [First|Block]),
    print_blocks(Later, Out, Width).

row_lengths(row(Text, Words), Length-Remark) :- string_length(Text, Length), string_length(Words, Remark).

is_indented(Line) :- ( Line = Format-_ -> string_chars(Format, [Char|_]), memberchk(Char, [' ', ~]) ; true ).

abridged(Width, Line, Short) :-
    (   Line = goal(Indent, Goal, Remark)
    ->  abridged(Width, words(Indent, [term(Goal)], Remark), Short)
    ;   Line = words(Indent, Parts, Remark)
    ->  ( string(Remark) -> Words = Remark ; place_text(Remark, Words) -> true ; Words = "" ),
        partition(string, Parts, Strings, Terms),
        atomics_to_string([Words|Strings], Fixed),
        string_length(Fixed, Length),
        Room is max(40, Width - Indent - Length - 4),
        maplist(arg(1), Terms, Whole),
        shares(Whole, Room, Shares),
        foldl(abridged_part, Parts, Shown, Shares, []),
        Short = words(Indent, Shown, Words)
    ;   Line = named(Names, Inner)
    ->  abridged(Width, Inner, Shown), all_names(Shown, Names, All), worded(All, Shown, Short)
    ;   Short = Line
    ).

abridged_part(Part, Shown) -->
    ( { Part = term(Term) } -> [Room], { abridge(Term, Room, Short), Shown = term(Short) } ; { Shown = Part } ).

worded(Names, Line, Worded) :-
    (   Line = words(Indent, Parts, Words)
    ->  format(string(Text), "~*c~@", [Indent, 0'\s, maplist(write_words(Names), Parts)]),
        ( Words == "" -> Worded = "~w"-[Text] ; Worded = row(Text, Words) )
    ;   Worded = Line
    ).

write_words(Names, Part) :- ( Part = term(Term) -> write_goal(Term, Names) ; write(Part) ).

print_line(Out, _, _, Format-Arguments) :- format(Out, Format, Arguments), nl(Out).
print_line(Out, _, Width, hint(Text)) :-
    split_string(Text, " ", "", Words),
    write(Out, 'hint:'),
    foldl(fill(Out, Width), Words, 5, _),
    nl(Out).
print_line(Out, Longest, _, row(Text, Words)) :-
    string_length(Text, Length),
    Gap is 2 + max(0, Longest - Length),
    format(Out, "~w~*c% ~w~n", [Text, Gap, 0'\s, Words]).
print_line(Out, _, Width, source(Line, Column)) :-
    string_length(Line, Length),
    ( Column < Width - 4 -> Start = 0 ; Start is max(0, min(Length, Column) - Width // 2) ),
    Count is min(Length - Start, Width - 4),
    sub_string(Line, Start, Count, _, Part),
    ( Start =:= 0 -> Shown = Part ; sub_string(Part, 3, _, 0, Rest), string_concat("...", Rest, Shown) ),
    string_chars(Shown, Chars),
    findall(Blank, ( nth1(N, Chars, Char), Start + N < Column, blank_for(Char, Blank) ), Blanks),
    format(Out, "  | ~w~n  | ~s^~n", [Shown, Blanks]).

fill(Out, Width, Word, Used, Now) :-
    string_length(Word, Length),
    (   Used + Length < Width -> format(Out, " ~w", [Word]), Now is Used + 1 + Length
    ;   format(Out, "~n      ~w", [Word]), Now is 6 + Length
    ).

blank_for(Char, Blank) :- ( Char == '\t' -> Blank = Char ; Blank = ' ' ).

%! source_lines(+Details)//
%! call_lines(+Calls)//
%! call_line(+Call)//
%  The source line among what call_site/4 gave, if any; and what calls/2 gave, or one of those.
source_lines(Details) --> ( { memberchk(source(Text, Column), Details) } -> [source(Text, Column)] ; [] ).

call_lines([]) --> [].
call_lines([Call|Calls]) --> ["It was called from:"-[]], foldl(call_line, [Call|Calls]).

call_line(call(Goal, Place)) --> [goal(2, Goal, Place)].
call_line(skipped(Count)) --> { Count =:= 1 -> Noun = call ; Noun = calls }, ["  ... ~D more ~w"-[Count, Noun]].

%! place_text(+Place, -Text)
%  File:Line as text. Fails for `none`.
place_text(File:Line, Text) :- '$short_name'(File, Name), format(string(Text), "~w:~d", [Name, Line]).

%! remark(+Place, +Format, +Arguments, -Remark)
%  The place, if there is one, and then some words.
remark(Place, Format, Arguments, Remark) :-
    format(string(Words), Format, Arguments),
    ( place_text(Place, At) -> format(string(Remark), "~w, ~w", [At, Words]) ; Remark = Words ).

%! short_text(+Term, -Text)
%! goal_text(+Goal, +Names, +Room, -Text)
%  Goal in about Room characters, or Term in about 20.
short_text(Term, Text) :- goal_text(Term, [], 20, Text).

goal_text(Goal, Names, Room, Text) :-
    abridge(Goal, Room, Shown),
    all_names(Shown, Names, All),
    with_output_to(string(Text), write_goal(Shown, All)).

% Names

%! query_names(-Names)
%  The variables of the query that the prompt is running, if it is.
query_names(Names) :- ( '$global'('$query_names', Found), is_list(Found) -> Names = Found ; Names = [] ).

% Each variable has one name, and each name one variable. Those that come first win.
all_names(Term, Given, All) :-
    term_variables(Term, Variables),
    foldl(add_given(Variables), Given, [], Named),
    term_singletons(Term, Singletons),
    foldl(add_invented(Singletons), Variables, 0-Named, _-All).

add_given(Variables, Name = Value, Before, Names) :-
    (   var(Value), is_among(Value, Variables), \+ memberchk(Name = _, Before), \+ has_name(Value, Before)
    ->  Names = [Name = Value|Before]
    ;   Names = Before
    ).

add_invented(Singletons, Variable, N-Before, Next-Names) :-
    (   has_name(Variable, Before) -> Next = N, Names = Before
    ;   is_among(Variable, Singletons) -> Next = N, Names = ['_' = Variable|Before]
    ;   between(N, inf, Free),
        format(atom(Name), "_~W", ['$VAR'(Free), [numbervars(true)]]),
        \+ memberchk(Name = _, Before)
    ->  Next is Free + 1, Names = [Name = Variable|Before]
    ).

is_among(Variable, Variables) :- member(Other, Variables), Other == Variable, !.

has_name(Variable, Names) :- member(_ = Other, Names), Other == Variable, !.

% Writing

% Comparisons and negations are spaced as people write them.
write_goal(Goal, Names) :-
    (   compound(Goal), compound_name_arguments(Goal, Name, [Left, Right]), is_comparison(Name)
    ->  write_part(Left, 699, Names), format(" ~w ", [Name]), write_part(Right, 699, Names)
    ;   compound(Goal), compound_name_arguments(Goal, Name, [Left, Right]), is_connective(Name)
    ->  write_operand(Left, Names), format(" ~w ", [Name]), write_operand(Right, Names)
    ;   compound(Goal), Goal = '.'(Dict, Key, Value), ( is_dict(Dict) ; var(Dict) )
    ->  write_goal('$dot'(Dict, Key) = Value, Names)
    ;   compound(Goal), Goal = (\+ Negated)
    ->  write('\\+ '), write_goal(Negated, Names)
    ;   compound(Goal), Goal = (_, _)
    ->  write('('), write_conjunction(Goal, Names), write(')')
    ;   write_part(Goal, 999, Names)
    ).

write_operand(Goal, Names) :-
    (   compound(Goal), compound_name_arity(Goal, Name, 2), is_connective(Name)
    ->  write('('), write_goal(Goal, Names), write(')')
    ;   write_goal(Goal, Names)
    ).

write_conjunction(Goal, Names) :-
    (   compound(Goal), Goal = (First, Rest)
    ->  write_goal(First, Names), write(', '), write_conjunction(Rest, Names)
    ;   write_goal(Goal, Names)
    ).

is_comparison(Name) :- ( current_op(700, xfx, user:Name) ; memberchk(Name, [#=, #\=, #<, #>, #=<, #>=, in, ins]) ), !.

is_connective(Name) :- memberchk(Name, [#==>, #<==, #<==>, #\/, #/\]).

write_part(Term, Priority, Names) :-
    write_term(Term, [quoted(true), variable_names(Names), spacing(next_argument), priority(Priority), module(user),
                      constraint_operators(true)]).

% Abridging

%! fits(+Term, +Room)
%  Term can be written in about Room characters.
fits(Term, Room) :- spend(Term, Room, _).

% abridge(+Term, +Room, -Shown): small arguments stay whole, and the large ones share the room that is left.
abridge(Term, Room, Shown) :-
    (   ( var(Term) ; fits(Term, Room) ) -> Shown = Term
    ;   atomic(Term) -> abridge_constant(Term, Room, Shown)
    ;   Term = [First|Rest]
    ->  Inside is Room - 7,
        (   spend(First, Inside, Left) -> Shown = [First|More], leading(Rest, Left, More)
        ;   Inside < 10 -> Shown = [...]
        ;   abridge(First, Inside, Start), ( Rest == [] -> Shown = [Start] ; Shown = [Start, ...] )
        )
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs), Inside is Room - 12, leading_entries(Pairs, Inside, Kept),
        dict_pairs(Shown, Tag, Kept)
    ;   compound_name_arguments(Term, Name, Arguments),
        length(Arguments, Arity),
        own_width(Name, Arity, Own),
        Inside is Room - Own,
        (   Inside >= Arity
        ->  shares(Arguments, Inside, Shares), maplist(abridge, Arguments, Shares, Parts)
        ;   Parts = [...]
        ),
        ( Parts == [...], current_op(_, _, user:Name) -> Shown = ... ; compound_name_arguments(Shown, Name, Parts) )
    ).

abridge_constant(Constant, Room, Shown) :-
    Kept is max(24, Room),
    format(string(Text), "~w", [Constant]),
    (   sub_string(Text, 0, Kept, After, Start), After > 3
    ->  ( string(Constant) -> string_concat(Start, "...", Shown) ; atom_concat(Start, '...', Shown) )
    ;   Shown = Constant
    ).

leading(List, Room, Shown) :-
    (   \+ ( nonvar(List), List = [_|_] ) -> abridge(List, Room, Shown)
    ;   List = [Next|Rest], Spaced is Room - 2, spend(Next, Spaced, Left)
    ->  Shown = [Next|More], leading(Rest, Left, More)
    ;   Shown = [...]
    ).

% The first key that there is no room for stands for all the rest.
leading_entries([], _, []).
leading_entries([Key-Value|Pairs], Room, Kept) :-
    (   spend(Key-Value, Room, Left)
    ->  Kept = [Key-Value|More], Spaced is Left - 2, leading_entries(Pairs, Spaced, More)
    ;   Pairs == [] -> abridge(Value, Room, Short), Kept = [Key-Short]
    ;   Kept = [Key- ...]
    ).

shares(Arguments, Room, Shares) :-
    maplist(need(Room), Arguments, Shares, Needs),
    keysort(Needs, Sorted),
    length(Sorted, Count),
    foldl(take_share, Sorted, Count-Room, _).

need(Room, Term, Share, Need-Share) :- ( spend(Term, Room, Left) -> Need is Room - Left ; Need = Room ).

take_share(Need-Share, Count-Room, Fewer-Left) :-
    Share is min(Need, Room // Count),
    Fewer is Count - 1,
    Left is Room - Share.

% spend(+Term, +Room, -Left): Term can be written in Room characters, with about Left to spare.
spend(Term, Room, Left) :-
    Room > 0,
    (   var(Term) -> Left is Room - 2
    ;   atomic(Term) -> write_length(Term, Length, [quoted(true)]), Left is Room - Length
    ;   Term = [First|Rest]
    ->  Inside is Room - 2,
        spend(First, Inside, After),
        ( Rest == [] -> Left = After ; spend(Rest, After, Left) )
    ;   compound_name_arity(Term, Name, Arity),
        own_width(Name, Arity, Own),
        Inside is Room - Own,
        Inside >= 0,
        compound_name_arguments(Term, Name, Arguments),
        foldl(spend, Arguments, Inside, Left)
    ),
    Left >= 0.

own_width(Name, Arity, Width) :-
    atom_length(Name, Length),
    ( Arity =< 2, current_op(_, _, user:Name) -> Width is max(1, Length) ; Width is Length + 2 * Arity ).
