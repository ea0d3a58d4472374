% Names from Quintus and SICStus Prolog.
:- module(quintus, [
    abs/2, acos/2, asin/2, atan/2, atan2/3, ceiling/2, cos/2, floor/2, log/2, log10/2, pow/3, round/2, sign/2, sin/2,
    sqrt/2, tan/2, atom_char/2, genarg/3, simple/1, otherwise/0, on_exception/3, raise_exception/1, prolog_flag/2,
    no_style_check/1, compile/1, (mode)/1, skip_line/0, skip_line/1
]).

:- meta_predicate on_exception(?, 0, 0), compile(:).

%! abs(+X, -Y)
%! acos(+X, -Y)
%! asin(+X, -Y)
%! atan(+X, -Y)
%! atan2(+Y, +X, -Angle)
%! ceiling(+X, -Y)
%! cos(+X, -Y)
%! floor(+X, -Y)
%! log(+X, -Y)
%! log10(+X, -Y)
%! pow(+X, +Y, -Power)
%! round(+X, -Y)
%! sign(+X, -Y)
%! sin(+X, -Y)
%! sqrt(+X, -Y)
%! tan(+X, -Y)
%  The arithmetic functions of these names, as predicates.
abs(X, Y) :- Y is abs(X).
acos(X, Y) :- Y is acos(X).
asin(X, Y) :- Y is asin(X).
atan(X, Y) :- Y is atan(X).
ceiling(X, Y) :- Y is ceiling(X).
cos(X, Y) :- Y is cos(X).
floor(X, Y) :- Y is floor(X).
log(X, Y) :- Y is log(X).
log10(X, Y) :- Y is log10(X).
round(X, Y) :- Y is round(X).
sign(X, Y) :- Y is sign(X).
sin(X, Y) :- Y is sin(X).
sqrt(X, Y) :- Y is sqrt(X).
tan(X, Y) :- Y is tan(X).
atan2(Y, X, Angle) :- Angle is atan2(Y, X).
pow(X, Y, Power) :- Power is X ** Y.

%! atom_char(?Char, ?Code)
%! genarg(?N, +Term, ?Argument)
%! prolog_flag(?Flag, ?Value)
%! compile(:Files)
%  As char_code/2, arg/3, current_prolog_flag/2 and consult/1.
atom_char(Char, Code) :- char_code(Char, Code).
genarg(N, Term, Argument) :- arg(N, Term, Argument).
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).
compile(Files) :- consult(Files).

%! simple(@Term)
%  Term is a variable or atomic.
simple(Term) :- \+ compound(Term).

%! otherwise
%  Succeeds: the last condition of a chain.
otherwise.

%! on_exception(?Catcher, :Goal, :Recovery)
%! raise_exception(+Ball)
%  As catch/3 and throw/1.
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).
raise_exception(Ball) :- throw(Ball).

%! no_style_check(+Style)
%  Turns off the warning `single_var` or `discontiguous`.
no_style_check(Style) :- ( Style == single_var -> style_check(-singleton) ; style_check(-Style) ).

%! mode(+Modes)
%  A declaration for the reader, which has no effect.
mode(_).

%! skip_line
%! skip_line(+Stream)
%  Reads up to and including the next newline.
skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).
