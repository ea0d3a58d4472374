% Splitting text into words. Of SWI-Prolog's library of this name, Cornet has no stemming.

:- module(porter_stem, [tokenize_atom/2]).
:- use_module(library(dcg/basics)).

%! tokenize_atom(+Text, -Tokens)
%  Tokens holds the numbers, the words and the other visible characters of Text.
tokenize_atom(Text, Tokens) :- string_codes(Text, Codes), phrase(tokens(Found), Codes), Tokens = Found.

tokens(Tokens) --> blanks, ( token(Token) -> { Tokens = [Token|More] }, tokens(More) ; { Tokens = [] } ).

token(Number) --> \+ "+", number(Number), !.
token(Word) -->
    [First],
    ( { code_type(First, alnum) } -> rest_of_word(Rest) ; { Rest = [] } ),
    { atom_codes(Word, [First|Rest]) }.

rest_of_word([Code|Codes]) --> [Code], { code_type(Code, alnum) }, !, rest_of_word(Codes).
rest_of_word([]) --> [].
