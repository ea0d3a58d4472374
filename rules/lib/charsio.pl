% Reading from and writing to lists of character codes.

:- module(charsio, [format_to_chars/3, format_to_chars/4, write_to_chars/2, write_to_chars/3, atom_to_chars/2,
                    atom_to_chars/3, number_to_chars/2, number_to_chars/3, with_output_to_chars/2,
                    with_output_to_chars/3, with_output_to_chars/4, read_from_chars/2, read_term_from_chars/3,
                    open_chars_stream/2]).
:- meta_predicate with_output_to_chars(0, -), with_output_to_chars(0, -, ?), with_output_to_chars(0, -, -, ?).

%! format_to_chars(+Format, +Arguments, -Codes)
%! format_to_chars(+Format, +Arguments, -Codes, ?Tail)
%  What format/2 would write, as a list or a difference list.
format_to_chars(Format, Arguments, Codes) :- format_to_chars(Format, Arguments, Codes, []).
format_to_chars(Format, Arguments, Codes, Tail) :- with_output_to_chars(format(Format, Arguments), Codes, Tail).

%! write_to_chars(+Term, -Codes)
%! write_to_chars(+Term, -Codes, ?Tail)
%! atom_to_chars(+Atom, -Codes)
%! atom_to_chars(+Atom, -Codes, ?Tail)
%! number_to_chars(+Number, -Codes)
%! number_to_chars(+Number, -Codes, ?Tail)
%  What write/1 would write, as a list or a difference list.
write_to_chars(Term, Codes) :- write_to_chars(Term, Codes, []).
write_to_chars(Term, Codes, Tail) :- with_output_to_chars(write(Term), Codes, Tail).
atom_to_chars(Atom, Codes) :- write_to_chars(Atom, Codes, []).
atom_to_chars(Atom, Codes, Tail) :- write_to_chars(Atom, Codes, Tail).
number_to_chars(Number, Codes) :- write_to_chars(Number, Codes, []).
number_to_chars(Number, Codes, Tail) :- write_to_chars(Number, Codes, Tail).

%! with_output_to_chars(:Goal, -Codes)
%! with_output_to_chars(:Goal, -Codes, ?Tail)
%! with_output_to_chars(:Goal, -Stream, -Codes, ?Tail)
%  What Goal writes to the current output, which is Stream while it runs.
with_output_to_chars(Goal, Codes) :- with_output_to_chars(Goal, _, Codes, []).
with_output_to_chars(Goal, Codes, Tail) :- with_output_to_chars(Goal, _, Codes, Tail).
with_output_to_chars(Goal, Stream, Codes, Tail) :-
    with_output_to(codes(Written), ( current_output(Stream), Goal )),
    append(Written, Tail, Codes).

%! read_from_chars(+Codes, -Term)
%! read_term_from_chars(+Codes, -Term, +Options)
%  Reads a term, whose full stop is optional. Options are those of read_term/2.
read_from_chars(Codes, Term) :- read_term_from_chars(Codes, Term, []).
read_term_from_chars(Codes, Term, Options) :-
    string_codes(String, Codes),
    ( String == "" -> Read = end_of_file ; term_string(Read, String, Options) ),
    Term = Read.

%! open_chars_stream(+Codes, -Stream)
%  Opens a stream that reads Codes.
open_chars_stream(Codes, Stream) :- string_codes(String, Codes), open_string(String, Stream).
