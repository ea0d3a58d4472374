% Debug messages that are switched on by topic, and assertions.

:- module(prolog_debug, [debug/1, nodebug/1, debug/3, debugging/1, debugging/2, list_debug_topics/0,
                         list_debug_topics/1, debug_message_context/1, assertion/1]).
:- meta_predicate debug(+, +, :), assertion(0).
:- multifile prolog:debug_print_hook/3, prolog:assertion_failed/2.
:- dynamic prolog:debug_print_hook/3, prolog:assertion_failed/2.
:- dynamic topic/2, time_format/1.     % topic(Topic, Streams): a topic that is off has no streams

%! debug(+Topic)
%  Switches on the topics that unify with Topic. `Topic > Output` sends them to a stream or appends them to a file.
debug(Spec) :-
    ( nonvar(Spec), Spec = (Topic > Output) -> output_stream(Output, Stream) ; Topic = Spec, Stream = user_error ),
    ( topic(Known, _), subsumes_term(Known, Topic) -> true ; assertz(topic(Topic, [])) ),
    update(Topic, add(Stream)).

%! nodebug(+Topic)
%  Switches off the topics that unify with Topic. `Topic > Output` stops only that output.
nodebug(Spec) :-
    (   nonvar(Spec), Spec = (Topic > Output)
    ->  forall(open_output(Output, Stream), update(Topic, remove(Stream)))
    ;   update(Spec, clear)
    ).

output_stream(Output, Stream) :-
    ( open_output(Output, Stream) -> true ; open(Output, append, Stream, [encoding(utf8)]) ).

open_output(Output, Stream) :-
    (   is_stream(Output)
    ->  Stream = Output
    ;   stream_property(Stream, file_name(File)), stream_property(Stream, mode(append)), same_file(File, Output)
    ).

update(Pattern, Change) :-
    findall(Topic-Streams, retract(topic(Topic, Streams)), Topics),
    forall(member(Topic-Old, Topics),
           ( ( Topic \= Pattern -> New = Old ; changed(Change, Old, New) ), assertz(topic(Topic, New)) )).

changed(add(Stream), Old, New) :- union(Old, [Stream], New).
changed(remove(Stream), Old, New) :- delete(Old, Stream, New).
changed(clear, _, []).

%! debugging(?Topic)
%! debugging(?Topic, ?On)
%  Topic is switched on. With On, Topic has been named to debug/1, and On is `true` or `false`.
debugging(Topic) :-
    topic(Topic, [_|_]).

debugging(Topic, On) :-
    topic(Topic, Streams),
    ( Streams == [] -> On = false ; On = true ).

%! debug(+Topic, +Format, :Arguments)
%  If Topic is on, prints a message as format/2 would, unless prolog:debug_print_hook/3 succeeds for it.
debug(Topic, Format, Arguments) :-
    (   \+ topic(Topic, [_|_])
    ->  true
    ;   strip_module(Arguments, Module, Plain),
        (   prolog:debug_print_hook(Topic, Format, Plain)
        ->  true
        ;   format(string(Text), Format, Module:Plain),
            forall(( once(( topic(Topic, Streams), Streams \== [] )), member(Stream, Streams) ), emit(Stream, Text))
        )
    ).

emit(Stream, Text) :-
    ( time_format(Format) -> get_time(Now), format_time(string(Stamp), Format, Now), Gap = " " ; Stamp = "", Gap = "" ),
    split_string(Text, "\n", "", Lines),
    forall(member(Line, Lines), format(Stream, "% ~w~w~w~n", [Stamp, Gap, Line])),
    flush_output(Stream).

%! debug_message_context(+Change)
%  `+time` or `+time(Format)` starts each debug message with the time, and `-time` stops that.
debug_message_context(+Context) :-
    (   Context == time
    ->  debug_message_context(+time('%T.%3f'))
    ;   Context = time(Format)
    ->  retractall(time_format(_)), assertz(time_format(Format))
    ;   true
    ).
debug_message_context(-Context) :-
    ( functor(Context, time, _) -> retractall(time_format(_)) ; true ).

%! list_debug_topics
%! list_debug_topics(+Options)
%  Prints the known topics and where their messages go. Options are active(Bool), search(Text) and output(Stream).
list_debug_topics :-
    list_debug_topics([]).

list_debug_topics(Options) :-
    ( is_list(Options) -> List = Options ; List = [search(Options)] ),
    format(user_error, "% Debug topic~30|On~37|To~n", []),
    forall(( topic(Topic, Streams),
             ( Streams == [] -> On = false ; On = true ),
             forall(member(Option, List), selected(Option, Topic, On, Streams))
           ),
           ( numbervars(Topic, 0, _), format(user_error, "% ~p ~30|~w ~37|~p~n", [Topic, On, Streams]) )).

selected(active(Wanted), _, On, _) :- !, Wanted == On.
selected(output(Stream), _, _, Streams) :- !, memberchk(Stream, Streams).
selected(search(Text), Topic, _, _) :- !, term_to_atom(Topic, Name), sub_atom_icasechk(Name, _, Text).
selected(_, _, _, _).

%! assertion(:Goal)
%  Proves Goal without binding anything. If it fails or throws, prints that and throws
%  error(assertion_error(Reason, Goal), _), unless prolog:assertion_failed(Reason, Goal) succeeds.
assertion(Goal) :-
    (   catch(\+ \+ Goal, Ball, true)
    ->  ( var(Ball) -> true ; interruption(Ball) -> throw(Ball) ; violated(Ball, Goal) )
    ;   violated(fail, Goal)
    ).

interruption(time_limit_exceeded).
interruption(inference_limit_exceeded).
interruption('$aborted').
interruption(unwind(_)).

violated(Reason, Goal) :-
    (   prolog:assertion_failed(Reason, Goal)
    ->  true
    ;   print_message(error, format("Assertion failed: ~q", [Goal])),
        throw(error(assertion_error(Reason, Goal), _))
    ).
