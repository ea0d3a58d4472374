% Character classes under their Quintus names. Each takes a code or a character, and can enumerate codes.

:- module(ctypes, [is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1, is_digit/3,
                   is_endfile/1, is_endline/1, is_graph/1, is_lower/1, is_newline/1, is_newpage/1, is_paren/2,
                   is_period/1, is_print/1, is_punct/1, is_quote/1, is_space/1, is_upper/1, is_white/1, to_lower/2,
                   to_upper/2, upper_lower/2]).

%! is_alnum(?Code)
%! is_ascii(?Code)
%! is_cntrl(?Code)
%! is_csym(?Code)
%! is_csymf(?Code)
%! is_digit(?Code)
%! is_graph(?Code)
%! is_lower(?Code)
%! is_newline(?Code)
%! is_period(?Code)
%! is_punct(?Code)
%! is_quote(?Code)
%! is_space(?Code)
%! is_upper(?Code)
%! is_white(?Code)
%  Code has the code_type/2 of that name.
is_alnum(Code) :- code_type(Code, alnum).
is_ascii(Code) :- code_type(Code, ascii).
is_cntrl(Code) :- code_type(Code, cntrl).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_digit(Code) :- code_type(Code, digit).
is_graph(Code) :- code_type(Code, graph).
is_lower(Code) :- code_type(Code, lower).
is_newline(Code) :- code_type(Code, newline).
is_period(Code) :- code_type(Code, period).
is_punct(Code) :- code_type(Code, punct).
is_quote(Code) :- code_type(Code, quote).
is_space(Code) :- code_type(Code, space).
is_upper(Code) :- code_type(Code, upper).
is_white(Code) :- code_type(Code, white).

%! is_alpha(?Code)
%  Code is a letter.
is_alpha(Code) :- code_type(Code, alnum), \+ code_type(Code, digit).

%! is_print(?Code)
%  As is_graph/1.
is_print(Code) :- code_type(Code, graph).

%! is_endfile(?Code)
%! is_endline(?Code)
%! is_newpage(?Code)
%  Code ends a file (-1), a line (10 to 13) or a page (12).
is_endfile(-1).
is_endline(Char) :- code(Char, Code), between(10, 13, Code).
is_newpage(Char) :- code(Char, 12).

%! is_paren(?Open, ?Close)
%  Open and Close are matching brackets.
is_paren(Open, Close) :- code(Open, Left), code(Close, Right), brackets(Left, Right).

brackets(0'(, 0')).
brackets(0'[, 0']).
brackets(0'{, 0'}).

%! is_digit(?Code, +Base, ?Weight)
%  Code is the digit for Weight in Base, which is at most 36.
is_digit(Char, Base, Weight) :-
    code(Char, Code),
    ( var(Code) -> digit_weight(Code, Base, Weight) ; to_lower(Code, Lower), once(digit_weight(Lower, Base, Weight)) ).

digit_weight(Code, Base, Weight) :-
    Top is min(Base, 36) - 1,
    between(0, Top, Weight),
    ( Weight < 10 -> Code is 0'0 + Weight ; Code is 0'a + Weight - 10 ).

%! to_lower(+Code, -Lower)
%! to_upper(+Code, -Upper)
%  The same letter in the other case. Any other code stays as it is.
to_lower(Code, Lower) :- convert(downcase_atom, upcase_atom, Code, Lower).
to_upper(Code, Upper) :- convert(upcase_atom, downcase_atom, Code, Upper).

%! upper_lower(?Upper, ?Lower)
%  Upper and Lower are one letter in its two cases.
upper_lower(Upper, Lower) :-
    ( var(Upper), nonvar(Lower) -> is_lower(Lower), to_upper(Lower, Upper) ; is_upper(Upper), to_lower(Upper, Lower) ).

convert(Forward, Backward, From, To) :-
    ( var(From) -> change_case(Backward, To, From) ; change_case(Forward, From, To) ).

change_case(Change, From, To) :-
    code(From, Code),
    char_code(Char, Code),
    call(Change, Char, Changed),
    code(To, Result),
    ( atom_codes(Changed, [Single]) -> Result = Single ; Result = Code ).

code(Char, Code) :- ( atom(Char) -> char_code(Char, Code) ; Code = Char ).
