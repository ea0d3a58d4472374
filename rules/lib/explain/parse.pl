% Why a grammar does not match its input: the furthest place that it came to, and all that it tried there.
%
% Which call failed says little, since a grammar that meets bad input backs out and offers a shorter parse. So every
% failure counts here, and only its place in the input matters. One run finds the furthest, and a second collects.

:- module('$parse', [is_parse/3, is_nonterminal/2, parse_failure/2, is_text/1]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(texts/reading)).

%! is_parse(+Goal, +Kind, !Known)
%  Goal gives a grammar its input. Known is a set that remembers which predicates are grammar rules.
is_parse(Goal, library(_), _) :-
    (   ( Goal = phrase(_, Input), Rest = [] ; Goal = phrase(_, Input, Rest) )
    ->  is_whole_input(Input, Rest)
    ;   functor(Goal, phrase_from_file, _)
    ).
is_parse(Goal, Kind, Known) :-
    is_own(Kind, Home),
    lists_of(Goal, Input, Rest),
    is_whole_input(Input, Rest),
    is_nonterminal(Home:Goal, Known).

%! is_nonterminal(+Module:Goal, !Known)
%  Goal's predicate is written as grammar rules.
is_nonterminal(Home:Goal, Known) :-
    functor(Goal, Name, Arity),
    (   add_nb_set(examined(Home:Name/Arity), Known, true)
    ->  functor(Head, Name, Arity),
        once('$inspect'(Home:Head, _, Clause)),
        is_grammar_rule(Clause),
        add_nb_set(rule(Home:Name/Arity), Known)
    ;   add_nb_set(rule(Home:Name/Arity), Known, false)
    ).

is_whole_input(Input, Rest) :- nonvar(Input), Input = [First|_], nonvar(First), ( var(Rest) -> true ; Rest == [] ).

% lists_of(+Goal, -Input, -Rest)
lists_of(Goal, Input, Rest) :-
    compound(Goal),
    compound_name_arity(Goal, _, Arity),
    Arity >= 2,
    Before is Arity - 1,
    arg(Before, Goal, Input),
    arg(Arity, Goal, Rest).

nonterminal(Goal, Nonterminal) :- Goal =.. Parts, once(append(Front, [_, _], Parts)), Nonterminal =.. Front.

%! parse_failure(+Goal, -Details)
%  For a qualified Goal for which is_parse/3 holds, Details has input(Place), expected(Attempts) and reading(Rules).
parse_failure(Module:Goal, [input(Place), expected(Expected), reading(Rules)]) :-
    input_of(Goal, File, Input, Parse),
    length(Input, Length),
    Listener = listener(at(Input, 0), [], Length, -1, none),
    \+ interpret(Module:Parse, listen(Listener), _),
    arg(4, Listener, Furthest),
    Furthest >= 0,
    nb_setarg(5, Listener, []),
    \+ interpret(Module:Parse, listen(Listener), _),
    arg(5, Listener, Attempts),
    place(Input, Furthest, File, Place),
    pairs_keys_values(Attempts, Latest, Stacks),
    reverse(Latest, Expected),
    Stacks = [Stack|_],
    include(is_in_all(Stacks), Stack, Common),
    findall(rule(Rule, At, Read),
            (   limit(4, distinct(Rule, member(rule(Rule, At, Start), Common))),
                ( Furthest - Start > 60 -> Count = 0 ; Count is max(0, Furthest - Start) ),
                findall(Item, limit(Count, offset(Start, member(Item, Input))), Read)
            ),
            Rules).

input_of(Goal, File, Input, Parse) :-
    (   ( Goal = phrase_from_file(Body, File), Options = [] ; Goal = phrase_from_file(Body, File, Options) )
    ->  read_file_to_codes(File, Input, Options), Parse = phrase(Body, Input)
    ;   ( Goal = phrase(_, Input) -> true ; lists_of(Goal, Input, _) ), is_list(Input), File = none, Parse = Goal
    ).

is_in_all(Stacks, rule(Rule, _, Start)) :-
    forall(member(Stack, Stacks), memberchk(rule(Rule, _, Start), Stack)).

% listener(Here, Starts, Length, Furthest, Attempts). Here is at(Rest, Offset), the latest place in the input that is
% known, and Starts has the offset at which each rule that is open began. Backtracking undoes those two.
listen(Listener, Goal, Kind, Frame, Run) :-
    (   Kind == cut
    ->  call(Run)
    ;   Goal = (A = B), ( A == [] -> Sides = [B-A, A-B] ; Sides = [A-B, B-A] ), member(Input-Pattern, Sides),
        offset(Listener, Input, At)
    ->  terminals(Listener, Input, At, Pattern, Goal, Frame, Run)
    ;   lists_of(Goal, Input, Rest), offset(Listener, Input, At)
    ->  setarg(1, Listener, at(Input, At)),
        arg(2, Listener, Starts),
        ( Kind = library(_) -> true ; setarg(2, Listener, [At|Starts]) ),
        rule(Kind, Listener, Goal, At, Frame, Run),
        setarg(2, Listener, Starts),
        move_to(Listener, Rest)
    ;   ( Goal = phrase(_, _) -> call(Run) ; compiled(Run) )
    *-> true
    ;   Goal \= phrase(_, _),
        test_offset(Listener, Frame, At),
        attempt(Listener, At, test(Goal), Goal, Frame)
    ).

% The input is recognised by its address, a short way ahead of the latest place, so a long one costs nothing more.
offset(Listener, List, Offset) :-
    ( List == [] -> true ; nonvar(List), List = [_|_] ),
    arg(1, Listener, at(Known, At)),
    Last is At + 500,
    ahead(Known, At, Last, List, Offset).

ahead(Known, At, Last, List, Offset) :-
    (   same_term(Known, List) -> Offset = At
    ;   At < Last, Known = [_|Later], Next is At + 1, ahead(Later, Next, Last, List, Offset)
    ).

% What is left after a table or a pushback is a new list, which only its length can place.
move_to(Listener, Rest) :-
    (   offset(Listener, Rest, At) -> setarg(1, Listener, at(Rest, At))
    ;   is_list(Rest)
    ->  length(Rest, Left), arg(3, Listener, Length), At is Length - Left, setarg(1, Listener, at(Rest, At))
    ;   true
    ).

terminals(Listener, Input, At, Pattern, Goal, Frame, Run) :-
    (   '$skip_list'(Count, Pattern, _), call(Run)
    ->  (   Count > 0 -> Skip is Count - 1, length(Read, Skip), append(Read, Last, Input), move_to(Listener, Last)
        ;   true
        )
    ;   mismatch(Input, At, Pattern, Where, What),
        attempt(Listener, Where, What, Goal, Frame)
    ).

rule(library(_), Listener, Goal, At, Frame, Run) :-
    (   call(Run) *-> true
    ;   \+ is_nested(Run),
        nonterminal(Goal, Rule),
        lists_of(Goal, Input, Rest),
        caller_module(Run, Module),
        (   Rest == [], phrase(Module:Rule, Input, Left) -> move_to(Listener, Left), arg(1, Listener, at(_, End)),
            attempt(Listener, End, end, Goal, Frame)
        ;   attempt(Listener, At, rule(Rule), Goal, Frame)
        )
    ).
rule(clauses(Home), Listener, Goal, At, Frame, Run) :- ( heads(Listener, Home:Goal, At, Frame) ; call(Run) ).
rule(tabled(Home), Listener, Goal, At, Frame, Run) :-
    ( heads(Listener, Home:Goal, At, Frame) ; explore(Run, fail), call(Run) ).

% The terminals that begin a rule are in its head, where no observer sees them fail. This looks at each head, and fails.
heads(Listener, Home:Goal, At, Frame) :-
    arg(4, Listener, Furthest),
    At + 20 >= Furthest,
    lists_of(Goal, Input, Rest),
    same_functor(Goal, Head),
    lists_of(Head, Pattern, Own),
    '$inspect'(Home:Head, Body, Clause),
    Goal \= Head,
    Own = Rest,
    nonterminal(Goal, Wanted),
    nonterminal(Head, Offered),
    (   Input \= Pattern -> Wanted = Offered, mismatch(Input, At, Pattern, Where, What)
    ;   Where = At, What = rule(Wanted)
    ),
    attempt(Listener, Where, What, none, frame(Head, Clause, Body, Frame, [], 0, needed, 0, [])).

% mismatch(+Input, +At, +Pattern, -Where, -What): a piece of text is missed as a whole, and other items one by one.
mismatch(Input, At, Pattern, Where, What) :-
    after_matches(Input, Pattern, At, Differing, Unmatched),
    (   Unmatched == [] -> Where = Differing, What = end
    ;   items(Pattern, Items), is_text(Items) -> Where = At, What = terminals(Items)
    ;   Unmatched = [Item|_], Where = Differing, What = terminals([Item])
    ).

after_matches(Input, Pattern, At, Differing, Unmatched) :-
    (   nonvar(Pattern), Input = [Item|Items], Pattern = [Item|More]
    ->  Next is At + 1, after_matches(Items, More, Next, Differing, Unmatched)
    ;   Differing = At, Unmatched = Pattern
    ).

items(Pattern, Items) :- '$skip_list'(Count, Pattern, _), length(Items, Count), append(Items, _, Pattern).

%! is_text(+Items)
%  They are all codes that can be shown, or all characters.
is_text(Items) :- ( maplist(is_printable, Items) -> true ; maplist(is_of_type(char), Items) ).

is_printable(Code) :- integer(Code), ( between(32, 0x10FFFF, Code) -> true ; memberchk(Code, [9, 10, 13]) ).

% A goal in braces is about the last terminal that its rule has read, as in `[C], { code_type(C, alpha) }`.
test_offset(Listener, Frame, At) :-
    arg(1, Listener, at(_, Here)),
    (   Frame = frame(_, Clause, _, _, _, _, _, 0, _), clause_parts(Clause, Head, _),
        lists_of(Head, Pattern, _), '$skip_list'(Count, Pattern, _), Count > 0
    ->  At is Here + Count - 1
    ;   At = Here
    ).

% Notes that What was expected at the offset At, by Goal in Frame, and fails.
attempt(Listener, At, What, Goal, Frame) :-
    Listener = listener(_, Starts, _, Furthest, Attempts),
    (   Attempts == none
    ->  At > Furthest, nb_setarg(4, Listener, At)
    ;   At =:= Furthest,
        \+ ( member(expected(Known, _, _)-_, Attempts), Known =@= What ),
        \+ nth1(60, Attempts, _),
        open_rules(Frame, Starts, 12, Rules),
        ( Rules = [rule(In, _, _)|_] -> true ; In = none ),
        (   Goal == none -> arg(2, Frame, Clause), clause_place(Clause, Place)
        ;   What = terminals(_) -> call_site(What, Frame, Place, _)
        ;   call_site(Goal, Frame, Place, _)
        ),
        copy_term_nat(expected(What, In, Place)-Rules, Attempt),
        nb_setarg(5, Listener, [Attempt|Attempts])
    ),
    fail.

open_rules(frame(Head, Clause, _, Parent, _, _, _, _, _), Starts, Most, Rules) :-
    (   Clause == library -> open_rules(Parent, Starts, Most, Rules)
    ;   Most > 0, Clause \== query, Starts = [Start|Outer]
    ->  nonterminal(Head, Rule), functor(Rule, Name, Arity), clause_place(Clause, Place), Fewer is Most - 1,
        Rules = [rule(Name//Arity, Place, Start)|More],
        open_rules(Parent, Outer, Fewer, More)
    ;   Rules = []
    ).

% place(+Input, +Offset, +File, -Place)
place(Input, Offset, File, Place) :-
    (   is_text(Input)
    ->  text_to_string(Input, Text),
        line_and_column(Text, Offset, Line, Column),
        split_string(Text, "\n", "", Lines),
        nth1(Line, Lines, Shown),
        Place = text(File, Line, Column, Shown)
    ;   length(Before, Offset),
        append(Before, After, Input),
        Place = items(Before, After)
    ).
