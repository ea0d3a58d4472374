% Colours and the cursor, on terminals that follow ECMA-48.
:- module(ansi_term, [ansi_format/3, tty_clear/0, tty_goto/2, tty_size/2]).

:- meta_predicate ansi_format(+, +, :).

%! ansi_format(+Attributes, +Format, :Arguments)
%  As format/2. On a terminal, the text has the Attributes: `bold`, `faint`, `italic`, `underline`, `negative`, and
%  fg(Colour), bg(Colour), hfg(Colour) or hbg(Colour) for the eight standard colours. Others are ignored.
ansi_format(Attributes, Format, Module:Arguments) :-
    (   current_output(Stream), stream_property(Stream, tty(true))
    ->  flatten([Attributes], List),
        convlist(code, List, Codes),
        atomic_list_concat(Codes, ;, Parameters),
        setup_call_cleanup(format("\e[~wm", [Parameters]), Module:format(Format, Arguments), format("\e[0m"))
    ;   Module:format(Format, Arguments)
    ).

code(Attribute, Code) :- memberchk(Attribute-Code, [bold-1, faint-2, italic-3, underline-4, negative-7]).
code(Attribute, Code) :-
    memberchk(Attribute-Black, [fg(Colour)-30, bg(Colour)-40, hfg(Colour)-90, hbg(Colour)-100]),
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Black + Offset.

%! tty_clear
%! tty_goto(+Column, +Row)
%  Clears the screen, and moves the cursor. The top left corner is 0, 0.
tty_clear :- format("\e[H\e[2J").
tty_goto(Column, Row) :- X is Column + 1, Y is Row + 1, format("\e[~d;~dH", [Y, X]).

%! tty_size(-Rows, -Columns)
%  The environment's LINES and COLUMNS, or else 24 and 80.
tty_size(Rows, Columns) :- size('LINES', 24, Rows), size('COLUMNS', 80, Columns).

size(Variable, Default, Size) :- ( getenv(Variable, Text), atom_number(Text, Found) -> Size = Found ; Size = Default ).
