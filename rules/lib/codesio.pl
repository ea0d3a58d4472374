% Reading from and writing to lists of codes.
:- module(codesio, [
    format_to_codes/3, format_to_codes/4, write_to_codes/2, write_to_codes/3, write_term_to_codes/3,
    write_term_to_codes/4, with_output_to_codes/2, with_output_to_codes/3, read_from_codes/2, read_term_from_codes/3,
    open_codes_stream/2
]).

:- meta_predicate with_output_to_codes(0, -), with_output_to_codes(0, -, ?).

%! format_to_codes(+Format, +Arguments, -Codes)
%! format_to_codes(+Format, +Arguments, -Codes, ?Tail)
%! write_to_codes(+Term, -Codes)
%! write_to_codes(+Term, -Codes, ?Tail)
%! write_term_to_codes(+Term, -Codes, +Options)
%! write_term_to_codes(+Term, -Codes, ?Tail, +Options)
%! with_output_to_codes(:Goal, -Codes)
%! with_output_to_codes(:Goal, -Codes, ?Tail)
%  Codes is what format/2, write/1, write_term/2 or Goal writes.
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).
write_to_codes(Term, Codes) :- with_output_to(codes(Codes), write(Term)).
write_to_codes(Term, Codes, Tail) :- with_output_to(codes(Codes, Tail), write(Term)).
write_term_to_codes(Term, Codes, Options) :- with_output_to(codes(Codes), write_term(Term, Options)).
write_term_to_codes(Term, Codes, Tail, Options) :- with_output_to(codes(Codes, Tail), write_term(Term, Options)).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).

%! read_from_codes(+Codes, -Term)
%! read_term_from_codes(+Codes, -Term, +Options)
%! open_codes_stream(+Codes, -Stream)
%  Reads from a list of codes.
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).
read_term_from_codes(Codes, Term, Options) :- string_codes(Text, Codes), term_string(Term, Text, Options).
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).
