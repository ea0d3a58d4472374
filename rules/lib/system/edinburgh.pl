% Input and output in the style of Edinburgh Prolog, where files are named instead of streams.

:- module('$edinburgh', [see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0]).

% '$opened'(Direction, File, Stream, Previous): Stream was opened here, when Previous was current.
:- dynamic '$opened'/4.

%! see(+Source)
%! tell(+Sink)
%! append(+Sink)
%  Makes a stream, a file or `user` the current input or output. A file is opened unless one of these has it open.
see(Source) :- switch(input, read, Source).
tell(Sink) :- switch(output, write, Sink).
append(Sink) :- switch(output, append, Sink).

%! seeing(-Source)
%! telling(-Sink)
%  The current input or output stream, or `user` for the standard one.
seeing(Source) :- named(input, Source).
telling(Sink) :- named(output, Sink).

%! seen
%! told
%  Closes the current input or output, and goes back to the one before.
seen :- finish(input).
told :- finish(output).

switch(Direction, Mode, Name) :-
    (   Name == user
    ->  standard(Direction, Stream)
    ;   is_stream(Name)
    ->  Stream = Name
    ;   nonvar(Name), '$opened'(Direction, Name, Stream, _), is_stream(Stream)
    ->  true
    ;   current(Direction, Previous),
        open(Name, Mode, Stream),
        forget_closed,
        asserta('$opened'(Direction, Name, Stream, Previous))
    ),
    choose(Direction, Stream).

named(Direction, Name) :-
    standard(Direction, Alias),
    current(Direction, Stream),
    ( stream_property(Stream, alias(Alias)) -> Name = user ; Name = Stream ).

finish(Direction) :-
    current(Direction, Stream),
    ( '$opened'(Direction, _, Stream, Previous), is_stream(Previous) -> true ; standard(Direction, Previous) ),
    choose(Direction, Previous),
    close(Stream).

% Not as each is closed, since a rehearsal closes its own behind this module's back.
forget_closed :- forall(( '$opened'(_, _, Stream, _), \+ is_stream(Stream) ), retractall('$opened'(_, _, Stream, _))).

standard(input, user_input).
standard(output, user_output).

current(input, Stream) :- current_input(Stream).
current(output, Stream) :- current_output(Stream).

choose(input, Stream) :- set_input(Stream).
choose(output, Stream) :- set_output(Stream).
