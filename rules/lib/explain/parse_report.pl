% The lines that tell where a parse stopped, in the terms of its input.

:- module('$parse_report', [parse_section/3, codes_as_text/2]).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/near)).
:- use_module('$library'(explain/parse)).

%! parse_section(+Input, +Details, -Section)
%  The sections for a failure whose Details have input(Input). The first is the place in the input.
parse_section(text(File, Line, Column, Text), _, section(Heading, 0, 0, [source(Shown, Column)|Unseen])) :-
    string_codes(Text, Codes),
    maplist(visible, Codes, Pictures),
    string_codes(Shown, Pictures),
    (   nth1(Column, Codes, Code), \+ ( code_type(Code, graph), Code =\= 0xFEFF )
    ->  string_codes(Blank, [Code]), Unseen = ["There it has ~q, which is character ~d."-[Blank, Code]]
    ;   Unseen = []
    ),
    ( File == none -> Name = "the text" ; Name = File ),
    Heading = "The parse got as far as line ~d, column ~d of ~w:"-[Line, Column, Name].
parse_section(items(Before, After), _, section(Heading, 0, 0, [source(Text, Column)])) :-
    length([_|Before], Number),
    (   After == [] -> Heading = "The parse got to the end of its input:"-[]
    ;   Heading = "The parse got as far as item ~D:"-[Number]
    ),
    Skipped is max(0, Number - 7),
    findall(Shown, ( offset(Skipped, member(Item, Before)), short_text(Item, Shown) ), Read),
    findall(Shown, ( limit(6, member(Item, After)), short_text(Item, Shown) ), Unread),
    ( Skipped > 0 -> Left = [...|Read] ; Left = Read ),
    ( nth1(7, After, _) -> append(Unread, [...], Right) ; Right = Unread ),
    append(Left, Right, All),
    atomic_list_concat(All, ', ', Text),
    aggregate_all(sum(Length + 2), ( member(Word, Left), string_length(Word, Length) ), Width),
    Column is Width + 1.
parse_section(Input, Details, section("There it expected:"-[], 1, 0.5, Lines)) :-
    memberchk(expected(Attempts), Details),
    findall(Rule, member(expected(_, Rule, _), Attempts), All),
    list_to_set(All, Tried),
    reverse(Tried, Rules),
    foldl(expected_lines(Input, Attempts), Rules, Lines, []).
parse_section(Input, Details, section("It was trying:"-[], 3, 2, Lines)) :-
    memberchk(reading(Rules), Details),
    maplist(reading_line(Input), Rules, Lines).

% A control character is shown by Unicode's picture of it, and does nothing to the terminal.
visible(Code, Shown) :- ( Code < 32, Code =\= 0'\t -> Shown is 0x2400 + Code ; Shown = Code ).

reading_line(Input, rule(Rule, Place, Items), words(2, [term(Rule)|After], Place)) :-
    ( Input = text(_, _, _, _) -> text_to_string(Items, Read) ; Read = Items ),
    ( Items == [] -> After = [] ; After = [", after ", term(Read)] ).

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
    {   ( length(Row, Most), append(Row, Later, [First|Others]) -> true ; Row = [First|Others], Later = [] ),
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

%! codes_as_text(+Lines, -Shown)
%  Each list of codes in Lines becomes a string.
codes_as_text(Lines, Shown) :- mapsubterms(as_text, Lines, Shown).

as_text(Line, Line) :- nonvar(Line), Line = Format-_, string(Format).
as_text(Codes, Text) :- is_list(Codes), Codes = [First|_], integer(First), is_text(Codes), string_codes(Text, Codes).
