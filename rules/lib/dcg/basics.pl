% Grammar rules for the small parts of text, given as a list of codes: blanks, words and numbers.

:- module(dcg_basics, [
    string//1, string_without//2, remainder//1, eos//0, eol//0, blank//0, blanks//0, blanks_to_nl//0, white//0,
    whites//0, nonblank//1, nonblanks//1, alpha_to_lower//1, digit//1, digits//1, integer//1, float//1, number//1,
    xdigit//1, xdigits//1, xinteger//1, atom//1, prolog_var_name//1
]).

%! string(-Codes)//
%  Any codes: none at first, and one more on each retry.
string([]) --> [].
string([C|Cs]) --> [C], string(Cs).

%! string_without(+Stops, -Codes)//
%  All codes up to the first that is in Stops, a list of codes or a string, or up to the end.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    up_to(List, Codes).

up_to(Stops, [C|Cs]) --> [C], { \+ memberchk(C, Stops) }, !, up_to(Stops, Cs).
up_to(_, []) --> [].

%! remainder(-Codes)//
%  All that is left of the input.
remainder(Codes, Codes, []).

%! eos//
%  The end of the input.
eos([], []).

%! eol//
%  A line feed, a carriage return and line feed, or the end of the input.
eol --> ( [0'\n] -> [] ; [0'\r, 0'\n] -> [] ; eos ).

%! blank//
%! blanks//
%  One white-space character, line ends included, or as many as there are. When generating, blanks//0 is empty.
blank --> [C], { nonvar(C), code_type(C, space) }.

blanks --> ( blank -> blanks ; [] ).

%! blanks_to_nl//
%  White space up to and including a line feed, or up to the end of the input.
blanks_to_nl --> ( [0'\n] -> [] ; blank -> blanks_to_nl ; eos ).

%! white//
%! whites//
%  One space or tab, or as many as there are.
white --> [C], { nonvar(C), code_type(C, white) }.

whites --> ( white -> whites ; [] ).

%! nonblank(-Code)//
%! nonblanks(-Codes)//
%  One visible character, or as many as there are.
nonblank(C) --> [C], { code_type(C, graph) }.

nonblanks([C|Cs]) --> nonblank(C), !, nonblanks(Cs).
nonblanks([]) --> [].

%! alpha_to_lower(?Lower)//
%  A letter of either case, whose lower-case code is Lower.
alpha_to_lower(Lower) -->
    [C],
    {   var(C)
    ->  C = Lower
    ;   code_type(C, alnum), \+ code_type(C, digit),
        atom_codes(Letter, [C]), downcase_atom(Letter, Small), atom_codes(Small, [Lower])
    }.

%! digit(?Code)//
%! digits(?Codes)//
%  One decimal digit, or as many as there are.
digit(C) --> [C], { integer(C) -> C >= 0'0, C =< 0'9 ; code_type(C, digit) }.

digits([C|Cs]) --> digit(C), !, digits(Cs).
digits([]) --> [].

%! integer(?Integer)//
%  Decimal digits with an optional sign. If Integer is given, its usual text.
integer(Integer) --> { nonvar(Integer) }, !, { must_be(integer, Integer) }, atom(Integer).
integer(Integer) --> sign(Sign), digit(C), digits(Cs), { number_codes(Size, [C|Cs]), Integer is Sign * Size }.

sign(Sign) --> ( [0'-] -> { Sign = -1 } ; [0'+] -> { Sign = 1 } ; { Sign = 1 } ).

%! number(?Number)//
%! float(?Float)//
%  An integer with an optional fraction and exponent; float//1 needs one of the two. If the number is given, its
%  usual text.
number(Number) --> { nonvar(Number) }, !, { must_be(number, Number) }, atom(Number).
number(Number) -->
    sign(Sign), digit(C), digits(Cs), fraction(Fraction), exponent(Exponent),
    { magnitude([C|Cs], Fraction, Exponent, Size), ( Sign < 0 -> Number is -Size ; Number = Size ) }.

float(Float) --> number(Float), { float(Float) }.

fraction(Digits) --> ( [0'.], digit(C) -> digits(Cs), { Digits = [C|Cs] } ; { Digits = [] } ).

exponent(Codes) -->
    (   ( [0'e] ; [0'E] ), integer(Power)
    ->  { number_codes(Power, Codes) }
    ;   { Codes = [] }
    ).

% Spells a float out in full, which is the one form that the reader takes under every flag.
magnitude(Whole, [], [], Size) :- !, number_codes(Size, Whole).
magnitude(Whole, Fraction, Exponent, Size) :-
    append([Whole, [0'.], Fraction, [0'0, 0'e]], Front),
    ( Exponent == [] -> append(Front, [0'0], Codes) ; append(Front, Exponent, Codes) ),
    number_codes(Size, Codes).

%! xdigit(?Weight)//
%! xdigits(?Weights)//
%  One hexadecimal digit, or as many as there are, each as its value from 0 to 15.
xdigit(Weight) -->
    [C],
    {   var(C)
    ->  between(0, 15, Weight), ( Weight < 10 -> C is 0'0 + Weight ; C is 0'a + Weight - 10 )
    ;   code_type(C, xdigit(Weight))
    }.

xdigits([W|Ws]) --> xdigit(W), !, xdigits(Ws).
xdigits([]) --> [].

%! xinteger(?Integer)//
%  Hexadecimal digits with an optional sign. If Integer is given, its text in lower case.
xinteger(Integer) --> { nonvar(Integer) }, !, formatted('~16r', Integer).
xinteger(Integer) --> sign(Sign), xdigit(W), xdigits(Ws), { hexadecimal(Ws, W, Size), Integer is Sign * Size }.

hexadecimal([], Value, Value).
hexadecimal([W|Ws], Value0, Value) :- Value1 is 16 * Value0 + W, hexadecimal(Ws, Value1, Value).

%! atom(+Term)//
%  The text that write/1 gives for Term.
atom(Term) --> { var(Term) -> instantiation_error(Term) ; true }, formatted('~w', Term).

formatted(Format, Term, List, Rest) :- format(codes(Codes, Rest), Format, [Term]), List = Codes.

%! prolog_var_name(-Name)//
%  The name of a Prolog variable, as an atom.
prolog_var_name(Name) -->
    [C], { code_type(C, prolog_var_start) }, !,
    name_rest(Cs), { atom_codes(Name, [C|Cs]) }.

name_rest([C|Cs]) --> [C], { code_type(C, prolog_identifier_continue) }, !, name_rest(Cs).
name_rest([]) --> [].
