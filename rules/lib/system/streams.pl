% Inspecting streams, and capturing output.

:- module('$streams', [stream_property/2, current_stream/3, stream_position_data/3, with_output_to/2]).
:- meta_predicate with_output_to(?, 0).

%! stream_property(?Stream, ?Property)
%  An open stream has Property: input, output, mode(Mode), file_name(File), alias(Name), position(Position),
%  end_of_stream(not, at or past), eof_action(Action), reposition(Bool), type(Type), encoding(Encoding),
%  buffer(Buffering), bom(true), tty(true), file_no(N), newline(Mode) or representation_errors(Mode).
stream_property(Stream, Property) :-
    ( var(Stream) -> '$streams'(Property, Streams), '$member'(Stream, Streams), is_stream(Stream) ; true ),
    '$stream_properties'(Stream, Property, Properties),
    '$member'(Property, Properties).

%! current_stream(?File, ?Mode, ?Stream)
%  Stream is open on File, to `read` or `write`.
current_stream(File, Mode, Stream) :-
    stream_property(Stream, file_name(File)),
    ( stream_property(Stream, input) -> Mode = read ; Mode = write ).

%! stream_position_data(?Field, +Position, -Value)
%  A part of a stream position: char_count, line_count, line_position or byte_count.
stream_position_data(char_count, '$stream_position'(Characters, _, _, _), Characters).
stream_position_data(line_count, '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Bytes), Bytes).

%! with_output_to(+Sink, :Goal)
%  Calls Goal once, and gives what it writes to the current output to Sink, which is as in format/3.
with_output_to(Sink, Goal) :-
    '$redirect'(Sink, Capture),
    once(Goal),
    '$captured'(Capture, Sink),
    !.
