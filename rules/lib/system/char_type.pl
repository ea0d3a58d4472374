% Classifying characters.

:- module('$char_type', [char_type/2, code_type/2]).

%! char_type(?Char, ?Type)
%! code_type(?Code, ?Type)
%  The character is of Type, by Unicode's rules. Either accepts a character or a code; they differ in what they give.
%  Types: alnum, alpha, csym, csymf, ascii, white, cntrl, digit, space, print, graph, lower, upper, punct, period,
%  quote, paren, newline, end_of_line, end_of_file, prolog_var_start, prolog_atom_start, prolog_identifier_continue,
%  prolog_symbol, digit(Weight), xdigit(Weight), code(Code), upper(Lower), lower(Upper), to_lower(Upper),
%  to_upper(Lower) and paren(Closing).
char_type(Char, Type) :-
    (   nonvar(Char), nonvar(Type)
    ->  true
    ;   nonvar(Char)
    ->  some_type(Type)
    ;   candidate(Type, Code),
        ( Code < 0 -> Char = end_of_file ; char_code(Char, Code) )
    ),
    '$char_type'(Char, Type).

code_type(Code, Type) :-
    (   nonvar(Code), nonvar(Type)
    ->  true
    ;   nonvar(Code)
    ->  some_type(Type)
    ;   candidate(Type, Code)
    ),
    '$code_type'(Code, Type).

some_type(Type) :-
    '$char_types'(Types),
    member(Type, Types).

candidate(Type, Code) :-
    ( var(Type) -> some_type(Type) ; true ),
    '$char_type_range'(Type, First, Last),
    (   First == Last
    ->  Code = First
    ;   between(First, Last, Code), \+ surrogate(Code), \+ \+ '$code_type'(Code, Type)
    ).

surrogate(Code) :- Code >= 0xD800, Code =< 0xDFFF.
