% Formatted output.

:- module('$format', [format/1, format/2, format/3]).
:- meta_predicate format(+, :), format(+, +, :).

%! format(+Format)
%! format(+Format, :Arguments)
%! format(+Sink, +Format, :Arguments)
%  Writes Format, with each directive replaced. Sink is a stream, atom(A), string(S), codes(Cs) or chars(Cs).
%  Terms: ~w write, ~q writeq, ~p print, ~k write_canonical, ~W write_term, ~a atom, ~s text, ~c character code.
%  Numbers: ~Nd and ~ND integer, ~NI in groups, ~Nr and ~NR in a radix, ~Nf, ~Ne and ~Ng with N digits.
%  Columns: ~N| stops at column N, ~N+ stops N after the last stop, and ~t or ~`ct marks where the padding goes.
%  Others: ~n newline, ~N newline unless at the start of one, ~i skips an argument, ~@ calls one, ~~ is a tilde.
%  N may be *, which takes it from the arguments.
format(Format) :-
    format(Format, []).

format(Format, Arguments) :-
    current_output(Stream),
    format(Stream, Format, Arguments).

format(Sink, Format, Arguments) :-
    '$format'(Sink, Format, Arguments, [], Goals),
    (   Goals == []
    ->  true
    ;   outputs(Goals, Texts),
        '$format'(Sink, Format, Arguments, Texts, _)
    ).

outputs([], []).
outputs([Goal|Goals], [Text|Texts]) :-
    with_output_to(string(Text), \+ \+ ignore(Goal)),
    outputs(Goals, Texts).
