% Formatted output in the Edinburgh style. New code should use format/2.

:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

%! writef(+Template)
%! writef(+Template, +Arguments)
%  Writes Template, filling in `%w` (write), `%p` (print), `%d` (no operators), `%s` (codes), `%n` (a code),
%  `%r` (a term, so many times) and `%Nl`, `%Nr`, `%Nc` (aligned in N columns). `%f` flushes the output.
%  The escapes are `\n`, `\l`, `\r`, `\t`, `\\`, `\%` and `\` before a decimal code.
writef(Template) :-
    writef(Template, []).

writef(Template, Arguments) :-
    text_to_string(Template, String),
    string_chars(String, Chars),
    emit(Chars, Arguments).

%! swritef(-String, +Template)
%! swritef(-String, +Template, +Arguments)
%  String is what writef/2 would write.
swritef(String, Template) :-
    swritef(String, Template, []).

swritef(String, Template, Arguments) :-
    with_output_to(string(String), writef(Template, Arguments)).

emit([], _).
emit([Char|Chars], Arguments) :-
    (   Char == '%', directive(Arguments, Left, Action, Chars, Rest)
    ->  call(Action), emit(Rest, Left)
    ;   Char == (\), escape(Escaped, Chars, Rest)
    ->  put_char(Escaped), emit(Rest, Arguments)
    ;   put_char(Char), emit(Chars, Arguments)
    ).

directive([Term|Left], Left, write(Term)) --> [w].
directive([Term|Left], Left, print(Term)) --> [p].
directive([Term|Left], Left, write_term(Term, [quoted(true), ignore_ops(true)])) --> [d].
directive([Codes|Left], Left, format("~s", [Codes])) --> [s].
directive([Code|Left], Left, format("~c", [Code])) --> [n].
directive([Term, Times|Left], Left, forall(between(1, Times, _), write(Term))) --> [r].
directive(Left, Left, flush_output) --> [f].
directive([Term|Left], Left, aligned(Side, Width, Term)) -->
    decimal(Width), [Letter], { downcase_atom(Letter, Side), memberchk(Side, [l, r, c]) }.

escape(Char) --> [Letter], { memberchk(Letter-Char, [n-'\n', l-'\n', r-'\r', t-'\t', (\)-(\), '%'-'%']) }.
escape(Char) --> decimal(Code), { char_code(Char, Code) }.

decimal(Number) --> digits([Digit|Digits]), { number_chars(Number, [Digit|Digits]) }.

digits([Digit|Digits]) --> [Digit], { Digit @>= '0', Digit @=< '9' }, !, digits(Digits).
digits([]) --> [].

% A term too wide for its columns is followed by one space.
aligned(Side, Width, Term) :-
    format(string(Text), "~w", [Term]),
    string_length(Text, Length),
    Spare is Width - Length,
    ( Spare < 0 -> Before = 0, After = 1 ; padding(Side, Spare, Before), After is Spare - Before ),
    tab(Before), write(Text), tab(After).

padding(l, _, 0).
padding(r, Spare, Spare).
padding(c, Spare, Before) :- Before is (Spare + 1) // 2.
