% Reading a line as a list of words.

:- module(readln, [readln/1, readln/2, readln/5]).
:- use_module(library(dcg/basics)).

%! readln(-Words)
%! readln(-Words, -Last)
%! readln(-Words, -Last, ?Stops, ?WordCodes, ?Case)
%  Reads the current input up to one of the codes in Stops, by default the end of the line. Words holds its words,
%  numbers and punctuation marks. Last is the code that ended it, or `end_of_file`. A word starts with a letter, and
%  goes on with letters and WordCodes, by default digits and `_`. If Case is `lowercase`, words lose their capitals.
readln(Words) :- readln(Words, _).

readln(Words, Last) :- readln(Words, Last, _, _, _).

readln(Words, Last, Stops, WordCodes, Case) :-
    codes_or(Stops, `\n`, Ends),
    codes_or(WordCodes, `_0123456789`, Extra),
    codes_until(Ends, Codes, Last),
    phrase(words(Extra, Found), Codes),
    ( Case == lowercase -> maplist(lowered, Found, Words) ; Words = Found ).

codes_or(Given, Default, Codes) :- ( var(Given) -> Codes = Default ; string_codes(Given, Codes) ).

codes_until(Ends, Codes, Last) :-
    get_code(Code),
    (   Code =:= -1 -> Codes = [], Last = end_of_file
    ;   memberchk(Code, Ends) -> Codes = [Code], Last = Code
    ;   Codes = [Code|More], codes_until(Ends, More, Last)
    ).

words(Extra, Words) --> blanks, ( word(Extra, Word) -> { Words = [Word|More] }, words(Extra, More) ; { Words = [] } ).

word(_, Number) --> \+ \+ digit(_), !, number(Number).
word(Extra, Word) -->
    [First],
    ( { code_type(First, alpha), First \== 0'_ } -> rest_of_word(Extra, Rest) ; { Rest = [] } ),
    { atom_codes(Word, [First|Rest]) }.

rest_of_word(Extra, [Code|Codes]) -->
    [Code], { code_type(Code, csymf), Code \== 0'_ ; memberchk(Code, Extra) }, !, rest_of_word(Extra, Codes).
rest_of_word(_, []) --> [].

lowered(Word, Lower) :- ( atom(Word) -> downcase_atom(Word, Lower) ; Lower = Word ).
