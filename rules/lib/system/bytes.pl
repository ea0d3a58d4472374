% Text as the bytes of an encoding.

:- module('$bytes', [string_bytes/3]).

%! string_bytes(?Text, ?Bytes, +Encoding)
%  Bytes is the list of bytes that spells Text in Encoding: utf8 or text, utf16le, utf16be, iso_latin_1, octet or
%  ascii. Raises a representation error if Encoding lacks a character of Text, or if Bytes is no text in it.
string_bytes(Text, Bytes, Encoding) :-
    must_be(atom, Encoding),
    ( scheme(Encoding, Scheme) -> true ; domain_error(encoding, Encoding) ),
    (   nonvar(Text)
    ->  text_to_string(Text, String),
        string_codes(String, Codes),
        ( encode(Scheme, Codes, Encoded) -> Bytes = Encoded ; representation_error(encoding) )
    ;   must_be(list(between(0, 255)), Bytes),
        ( decode(Scheme, Bytes, Codes) -> string_codes(Text, Codes) ; representation_error(encoding) )
    ).

% In utf16(First, Second), they say how far each byte of a unit is shifted.
scheme(utf8, utf8).
scheme(text, utf8).
scheme(utf16le, utf16(0, 8)).
scheme(utf16be, utf16(8, 0)).
scheme(iso_latin_1, up_to(0xFF)).
scheme(octet, up_to(0xFF)).
scheme(ascii, up_to(0x7F)).

encode(up_to(Highest), Codes, Codes) :- \+ ( member(Code, Codes), Code > Highest ).
encode(utf8, Codes, Bytes) :- to_utf8(Codes, Bytes).
encode(utf16(First, Second), Codes, Bytes) :- to_utf16(Codes, Units), unit_bytes(Units, First, Second, Bytes).

% Text has only one spelling, so whatever is not spelt the same again was no text.
decode(Scheme, Bytes, Codes) :-
    guess(Scheme, Bytes, Codes),
    \+ ( member(Code, Codes), ( Code > 0x10FFFF ; Code >> 11 =:= 0xD800 >> 11 ) ),
    encode(Scheme, Codes, Bytes).

guess(up_to(_), Bytes, Bytes).
guess(utf8, Bytes, Codes) :- from_utf8(Bytes, Codes).
guess(utf16(First, Second), Bytes, Codes) :- byte_units(Bytes, First, Second, Units), from_utf16(Units, Codes).

to_utf8([], []).
to_utf8([Code|Codes], [Lead|Bytes]) :-
    (   Code < 0x80
    ->  Lead = Code, Rest = Bytes
    ;   ( Code < 0x800 -> Count = 1 ; Code < 0x10000 -> Count = 2 ; Count = 3 ),
        Lead is (0xFF80 >> Count /\ 0xFF) \/ Code >> (6 * Count),
        to_tail(Count, Code, Bytes, Rest)
    ),
    to_utf8(Codes, Rest).

to_tail(0, _, Bytes, Bytes) :- !.
to_tail(Count, Code, [Byte|Bytes], Rest) :-
    Left is Count - 1,
    Byte is 0x80 \/ (Code >> (6 * Left) /\ 0x3F),
    to_tail(Left, Code, Bytes, Rest).

from_utf8([], []).
from_utf8([Lead|Bytes], [Code|Codes]) :-
    (   Lead < 0x80
    ->  Code = Lead, Rest = Bytes
    ;   ( Lead < 0xE0 -> Count = 1 ; Lead < 0xF0 -> Count = 2 ; Count = 3 ),
        High is Lead /\ 0x3F >> Count,
        from_tail(Count, High, Code, Bytes, Rest)
    ),
    from_utf8(Rest, Codes).

from_tail(0, Code, Code, Bytes, Bytes) :- !.
from_tail(Count, High, Code, [Byte|Bytes], Rest) :-
    Left is Count - 1,
    Higher is High << 6 \/ (Byte /\ 0x3F),
    from_tail(Left, Higher, Code, Bytes, Rest).

to_utf16([], []).
to_utf16([Code|Codes], Units) :-
    (   Code < 0x10000
    ->  Units = [Code|Rest]
    ;   High is 0xD800 + (Code - 0x10000) >> 10,
        Low is 0xDC00 + (Code /\ 0x3FF),
        Units = [High, Low|Rest]
    ),
    to_utf16(Codes, Rest).

from_utf16([], []).
from_utf16([Unit|Units], [Code|Codes]) :-
    (   Unit >> 10 =:= 0xD800 >> 10, Units = [Low|Rest]
    ->  Code is 0x10000 + (Unit /\ 0x3FF) << 10 + (Low /\ 0x3FF)
    ;   Code = Unit, Rest = Units
    ),
    from_utf16(Rest, Codes).

unit_bytes([], _, _, []).
unit_bytes([Unit|Units], First, Second, [A, B|Bytes]) :-
    A is Unit >> First /\ 0xFF,
    B is Unit >> Second /\ 0xFF,
    unit_bytes(Units, First, Second, Bytes).

byte_units([], _, _, []).
byte_units([A, B|Bytes], First, Second, [Unit|Units]) :-
    Unit is A << First \/ B << Second,
    byte_units(Bytes, First, Second, Units).
