% Printing lists of character codes as text.

:- module(portray_text, [portray_text/1]).

%! portray_text(+Bool)
%  Says whether print/1 writes a list of three or more printable codes as text in back quotes.
portray_text(Bool) :-
    must_be(boolean, Bool),
    Hook = user:(portray(Term) :- portray_text:as_text(Term)),
    ignore(retract(Hook)),
    ( Bool == true -> assertz(Hook) ; true ).

as_text(Codes) :-
    is_list(Codes),
    Codes = [_, _, _|_],
    maplist(is_printable, Codes),
    put_char('`'), maplist(put_escaped, Codes), put_char('`').

is_printable(Code) :- integer(Code), ( between(32, 126, Code) -> true ; escape(Code, _) ).

put_escaped(Code) :- ( escape(Code, Letter) -> format("\\~w", [Letter]) ; put_code(Code) ).

escape(0'\n, n).
escape(0'\r, r).
escape(0'\t, t).
escape(0'\\, \).
escape(0'`, '`').
