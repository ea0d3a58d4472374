% The type of a table's column: `text` or `numbers`.
%
% Its tally has Kind(Count, Line, Text) for each kind of cell in it, with the first of that kind: see data/cells.hpp.

:- module('$data_columns', ['$typed_column'/6, '$number_styles'/3]).

% '$typed_column'(+Names, +Tallies, +Options, +Index, -Name-Type, -Type(Index))
'$typed_column'(Names, Tallies, Options, Index, Name-Type, Argument) :-
    nth1(Index, Names, Name),
    nth1(Index, Tallies, Tally),
    (   member(Option, Options), Option =.. [Type, Column], memberchk(Type, [text, numbers]),
        memberchk(Column, [Name, Index])
    ->  true
    ;   type(Tally, Name, Options, Type),
        ( Type == numbers -> check_points(Tally, Tallies, Name, Options) ; true )
    ),
    Argument =.. [Type, Index].

% Among words, or beside a code such as 007, whole numbers are names too. Amounts seldom are, so it takes more words.
type(Tally, Name, Options, Type) :-
    (   memberchk(styled(Styled, Line, Text), Tally), '$number_styles'(Text, [], [_|_])
    ->  Wordy = [word]
    ;   Styled = 0, Wordy = [word, styled]
    ),
    maplist(count(Tally), [[whole], [measure, ambiguous], [marker], Wordy], [Wholes, Measures, Markers, Words]),
    Amounts is Measures + Styled,
    (   Wholes + Amounts =:= 0 -> Type = text
    ;   Words > Wholes + 4 * Amounts + Markers -> Type = text
    ;   Styled > 0 -> '$number_styles'(Text, Options, Styles), '$doubt'(styled(Name, Text, Styles), Line)
    ;   memberchk(code(_, At, Code), Tally) -> ( Amounts =:= 0 -> Type = text ; '$doubt'(code(Name, Code), At) )
    ;   first(Tally, [marker|Wordy], At, Word)
    ->  Odd is Words + Markers,
        first(Tally, [whole, measure, ambiguous], Start, _),
        ( At < Start, Odd =:= 1 -> Place = top ; Place = inside ),
        '$doubt'(odd_cell(Name, Word, Odd, Place), At)
    ;   Type = numbers
    ).

count(Tally, Kinds, Sum) :- aggregate_all(sum(Count), of_kind(Kinds, Tally, Count, _, _), Sum).

first(Tally, Kinds, Line, Text) :- aggregate_all(min(At, Cell), of_kind(Kinds, Tally, _, At, Cell), min(Line, Text)).

of_kind(Kinds, Tally, Count, Line, Text) :-
    member(Entry, Tally),
    Entry =.. [Kind, Count, Line, Text],
    memberchk(Kind, Kinds).

% '$number_styles'(+Text, +Options, -Styles): each list of further options under which Text is a number. None has an
% option that it does not need.
'$number_styles'(Text, Options, Styles) :-
    findall(Style,
            (   style(Text, Style),
                append(Options, Style, All),
                option(decimal(Decimal), All, '.'),
                \+ memberchk(thousands(Decimal), All),
                '$cell_kind'(Text, All, Kind),
                memberchk(Kind, [whole, measure, ambiguous])
            ),
            Found),
    findall(Style, ( member(Style, Found), \+ ( member(Less, Found), Less \== Style, subset(Less, Style) ) ), Styles).

style(Text, Style) :-
    member(Decimal, [[], [decimal(',')]]),
    mark_in(Text, thousands, [',', '.', ' ', '\'', '\xA0\', '\x202F\', '\x2019\'], Thousands),
    mark_in(Text, unit, [$, '\x20AC\', '\xA3\', '\xA5\', '\x20B9\', '%'], Unit),
    member(Signs, [[], [accounting(true)]]),
    append([Decimal, Thousands, Unit, Signs], Style).

mark_in(_, _, _, []).
mark_in(Text, Name, Marks, [Option]) :-
    member(Mark, Marks),
    once(sub_atom(Text, _, _, _, Mark)),
    Option =.. [Name, Mark].

% Semicolons are the separator where the comma is the decimal mark, and there 1.200 is twelve hundred.
check_points(Tally, Tallies, Name, Options) :-
    (   memberchk(ambiguous(_, Line, Text), Tally),
        Options = [separator(;)|_],
        \+ memberchk(decimal(_), Options),
        \+ ( member(Other, Tallies), memberchk(measure(_, _, Fraction), Other), sub_atom(Fraction, _, _, _, '.') )
    ->  '$doubt'(point(Name, Text), Line)
    ;   true
    ).
