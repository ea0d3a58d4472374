% The likely cause of a syntax error, guessed from the text around it.

:- module('$syntax_causes', [syntax_cause/4]).
:- use_module('$library'(texts/reading)).

%! syntax_cause(+Reason, +Text, +Offset, -Cause)
%  Cause is a sentence about the error that the reader met at Offset in Text. Fails if there is no good guess.
syntax_cause(Reason, Text, Offset, Cause) :-
    Length is min(Offset, 4000),
    Start is Offset - Length,
    sub_string(Text, Start, Length, _, Window),
    sub_string(Text, Offset, _, 0, After),
    string_chars(Window, Chars),
    scan(Chars, Start, seen([], none, none), Seen),
    once(cause(Reason, Window, After, Seen, Text, Format-Arguments)),
    format(string(Cause), Format, Arguments).

% seen(Open, Quote, Last) is what the clause holds so far, each item as Character-Offset: its open brackets, innermost
% first, its first quote that runs over a line's end, and its last character that is not layout.
scan([], _, Seen, Seen).
scan([Char|Chars], At, seen(Open, Quote, Last), Seen) :-
    (   passage([Char|Chars], Closer, Inside, Opening)
    ->  skip_to(Inside, Closer, Opening, Length, Rest, Lines),
        Next is At + Length,
        (   Closer = [Char] -> ( Quote == none, Lines == many -> Quote1 = Char-At ; Quote1 = Quote ), Last1 = Char-At
        ;   Quote1 = Quote, Last1 = Last
        ),
        scan(Rest, Next, seen(Open, Quote1, Last1), Seen)
    ;   Next is At + 1,
        after(Char, Chars, At, seen(Open, Quote, Last), Now),
        scan(Chars, Next, Now, Seen)
    ).

passage(['%'|Inside], ['\n'], Inside, 1).
passage([/, *|Inside], [*, /], Inside, 2).
passage(['0', '\'', Char|Inside], [], Inside, 3) :- Char \== '\n'.
passage([Quote|Inside], [Quote], Inside, 1) :- memberchk(Quote, ['\'', '"', '`']).

skip_to(Chars, Closer, Before, Length, Rest, Lines) :-
    (   append(Closer, Rest, Chars) -> length(Closer, Count), Length is Before + Count
    ;   Chars = [] -> Length = Before, Rest = []
    ;   Chars = [\, _|More], Closer = [Quote], Quote \== '\n'
    ->  Next is Before + 2, skip_to(More, Closer, Next, Length, Rest, Lines)
    ;   Chars = [Char|More],
        ( Char == '\n' -> Lines = many ; true ),
        Next is Before + 1,
        skip_to(More, Closer, Next, Length, Rest, Lines)
    ).

after(Char, Rest, At, seen(Open, Quote, Last), Seen) :-
    (   char_type(Char, space) -> Seen = seen(Open, Quote, Last)
    ;   Char == '.', Rest = [Next|_], char_type(Next, space), Quote == none -> Seen = seen([], none, none)
    ;   brackets(Char, _) -> Seen = seen([Char-At|Open], Quote, Char-At)
    ;   Open = [Opener-_|Outer], brackets(Opener, Char) -> Seen = seen(Outer, Quote, Char-At)
    ;   Seen = seen(Open, Quote, Char-At)
    ).

brackets('(', ')').
brackets('[', ']').
brackets('{', '}').

cause(end_of_file_in_block_comment, _, _, _, _, "this comment is never closed with */"-[]).
cause(_, _, _, seen(_, Quote-At, _), Text, Cause) :-
    line_and_column(Text, At, Line, Column),
    Cause = "the ~w at line ~d, column ~d is probably not closed"-[Quote, Line, Column].
cause(Reason, _, _, _, _, "this quote is never closed"-[]) :-
    memberchk(Reason, [end_of_file_in_quoted, end_of_line_in_quoted]).
cause(_, Before, _, _, _, Cause-[]) :-
    split_string(Before, "\n", " \t", Lines),
    last(Lines, Line),
    (   member(Mark, ["//", "#"]), starts(Line, Mark) -> Cause = "a comment starts with %"
    ;   split_string(Line, " (", "", Words), memberchk("if", Words)
    ->  Cause = "if-then-else is written ( Condition -> Then ; Else )"
    ).
cause(_, _, After, _, _, "put the file's name in quotes, or leave out the .pl"-[]) :-
    starts(After, ".pl").
cause(key_expected, _, After, _, _, "a key is not in double quotes; write name or 'Full name'"-[]) :-
    starts(After, "\"").
cause(colon_expected, _, After, _, _, "put a space after the colon"-[]) :-
    starts(After, ":").
cause(colon_expected, _, _, _, _, "a name that touches a { starts a dict; if none is meant, put a comma between"-[]).
cause(operator_expected, _, After, _, _, Cause-[]) :-
    starts(After, "."),
    (   current_prolog_flag(iso, true) -> Cause = "a full stop needs a space after it, and ISO Prolog has no dicts"
    ;   Cause = "a full stop needs a space after it, and a dot must follow a variable or a dict"
    ).
cause(_, Before, After, _, _, "write ~w instead of ~w"-[Right, Shown]) :-
    member(Wrong-Right, [
        "<="-"=<", "=>"-">=", "!="-"\\= or =\\=", "<>"-"\\= or =\\=", "&&"-"a comma", "and "-"a comma",
        "||"-"a semicolon", "or "-"a semicolon"
    ]),
    ( starts(After, Wrong) ; sub_string(Before, _, 1, 0, Last), string_concat(Last, After, Both), starts(Both, Wrong) ),
    normalize_space(string(Shown), Wrong).
cause(operator_expected, Before, After, seen(_, _, Char-_), _, Cause) :-
    starts(After, "("),
    char_type(Char, csym),
    (   sub_string(Before, _, 1, 0, " ") -> Cause = "remove the space between the name and its ("-[]
    ;   sub_string(Before, _, 1, 0, Last), atom_string(Char, Last)
    ->  Cause = "the name before a ( must start with a small letter"-[]
    ).
cause(_, Before, After, seen([Opener-At|_], _, _), Text, Cause) :-
    ( ends_clause(After) ; closer(After, _) ; sub_string(Before, _, 1, 0, "\n") ),
    \+ ( closer(After, Closer), brackets(Opener, Closer) ),
    line_and_column(Text, At, Line, Column),
    Cause = "the ~w at line ~d, column ~d is not closed"-[Opener, Line, Column].
cause(_, _, After, seen([], _, _), _, "this ~w closes nothing"-[Closer]) :-
    closer(After, Closer).
cause(_, _, After, seen(_, _, (',')-_), _, "there is nothing after the last comma"-[]) :-
    ( ends_clause(After) ; closer(After, _) ).
cause(Reason, Before, After, seen([], _, _-At), Text, "~w is probably missing at the end of line ~d"-[What, Line]) :-
    memberchk(Reason, [operator_expected, end_of_file]),
    line_and_column(Text, At, Line, _),
    string_length(Text, Size), string_length(After, Left), Offset is Size - Left,
    line_and_column(Text, Offset, Here, _),
    (   ( After == "" ; sub_string(Before, _, 1, 0, "\n") ) -> What = "a full stop"
    ;   Here > Line, What = "a comma"
    ).
cause(operator_expected, _, _, _, _, "a comma or an operator is probably missing before this"-[]).
cause(operator_clash, _, After, _, _, "the clause before this one may end in a comma instead of a full stop"-[]) :-
    starts(After, ":-").

starts(Text, Prefix) :- sub_string(Text, 0, _, _, Prefix).

ends_clause(After) :- ( After == "" ; starts(After, ".") ).

closer(After, Closer) :- sub_string(After, 0, 1, _, First), atom_string(Closer, First), brackets(_, Closer).
