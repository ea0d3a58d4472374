% The predicates on atoms and strings that can have several solutions.

:- module('$text', [atom_concat/3, string_concat/3, text_concat/3, sub_atom/5, sub_string/5, atomic_concat/3,
                   atom_prefix/2]).

%! atom_concat(?Front, ?Back, ?Whole)
%! string_concat(?Front, ?Back, ?Whole)
%  Whole is Front followed by Back. With only Whole given, enumerates the ways to split it.
atom_concat(Front, Back, Whole) :-
    (   var(Front), var(Back)
    ->  '$sub_atom'(Whole, 0, _, _, _, Size),
        split(atom, Whole, Size, Front, Back)
    ;   '$atom_concat'(Front, Back, Whole)
    ).

string_concat(Front, Back, Whole) :-
    (   var(Front), var(Back)
    ->  '$sub_string'(Whole, 0, _, _, _, Size),
        split(string, Whole, Size, Front, Back)
    ;   '$string_concat'(Front, Back, Whole)
    ).

split(Form, Whole, Size, Front, Back) :-
    between(0, Size, Length),
    Rest is Size - Length,
    '$substring'(Form, Whole, 0, Length, Front),
    '$substring'(Form, Whole, Length, Rest, Back).

%! atomic_concat(+Front, +Back, -Atom)
%  Joins two atomic terms.
atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

%! atom_prefix(+Atom, +Prefix)
%  Atom starts with Prefix.
atom_prefix(Atom, Prefix) :- must_be(atomic, Prefix), sub_atom(Atom, 0, _, _, Prefix).

%! text_concat(?Front, ?Back, ?Whole)
%  As atom_concat/3, for any text. The results are strings or lists if one of the given texts is.
text_concat(Front, Back, Whole) :-
    Texts = [Front, Back, Whole],
    ( member(Text, Texts), nonvar(Text), form(Text, Sink) -> true ; Sink = atom ),
    maplist(given_string, Texts, [A, B, C]),
    string_concat(A, B, C),
    maplist(result(Sink), Texts, [A, B, C]).

form(Text, string) :- string(Text).
form([First|_], Form) :- ( integer(First) -> Form = codes ; Form = chars ).

given_string(Text, String) :- ( var(Text) -> true ; text_to_string(Text, String) ).

result(Form, Text, String) :- ( var(Text) -> Sink =.. [Form, Text], format(Sink, '~s', [String]) ; true ).

%! sub_atom(+Whole, ?Before, ?Length, ?After, ?Part)
%! sub_string(+Whole, ?Before, ?Length, ?After, ?Part)
%  Part has Length characters, and in Whole has Before characters before it and After after it.
sub_atom(Whole, Before, Length, After, Part) :-
    '$sub_atom'(Whole, Before, Length, After, Part, Size),
    sub_text(atom, Whole, Size, Before, Length, After, Part).

sub_string(Whole, Before, Length, After, Part) :-
    '$sub_string'(Whole, Before, Length, After, Part, Size),
    sub_text(string, Whole, Size, Before, Length, After, Part).

sub_text(Form, Whole, Size, Before, Length, After, Part) :-
    var(Before), nonvar(Length), var(After), var(Part), !,
    Last is Size - Length, Last >= 0,
    window(Form, Whole, 0, Last, Before, Length, After, Part).
sub_text(Form, Whole, Size, Before, Length, After, Part) :-
    (   nonvar(Before) -> true
    ;   nonvar(Length), nonvar(After) -> Before is Size - Length - After, Before >= 0
    ;   nonvar(Part) -> '$find_text'(Whole, Part, 0, First), occurrence(Whole, Part, First, Before)
    ;   nonvar(After) -> Last is Size - After, between(0, Last, Before)
    ;   between(0, Size, Before)
    ),
    Rest is Size - Before,
    (   nonvar(Length) -> true
    ;   nonvar(After) -> Length is Rest - After, Length >= 0
    ;   between(0, Rest, Length)
    ),
    After is Rest - Length,
    '$substring'(Form, Whole, Before, Length, Part).

% Each part of a given length, from left to right.
window(Form, Whole, Skipped, Left, Before, Length, After, Part) :-
    (   Left =:= 0 -> Before = Skipped, After = 0, '$substring'(Form, Whole, Skipped, Length, Part)
    ;   Before = Skipped, After = Left, '$substring'(Form, Whole, Skipped, Length, Part)
    ;   Next is Skipped + 1, Fewer is Left - 1, window(Form, Whole, Next, Fewer, Before, Length, After, Part)
    ).

% Looks one occurrence ahead, so that the last leaves no choice point.
occurrence(Whole, Part, Found, Before) :-
    From is Found + 1,
    (   '$find_text'(Whole, Part, From, Next)
    ->  ( Before = Found ; occurrence(Whole, Part, Next, Before) )
    ;   Before = Found
    ).
