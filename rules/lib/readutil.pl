% Reading whole lines, streams and files.

:- module(read_util, [read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2,
                      read_stream_to_codes/3, read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3]).

%! read_line_to_string(+Stream, -String)
%  The next line without its line end, or `end_of_file`.
read_line_to_string(Stream, String) :-
    read_string(Stream, "\n", "\r", End, Line),
    ( End == -1, Line == "" -> String = end_of_file ; String = Line ).

%! read_line_to_codes(+Stream, -Codes)
%  The codes of the next line without its line end, or `end_of_file`.
read_line_to_codes(Stream, Codes) :-
    read_string(Stream, "\n", "", End, Line),
    (   End == -1, Line == ""
    ->  Codes = end_of_file
    ;   End \== -1, string_length(Line, Last), string_code(Last, Line, 0'\r)
    ->  sub_string(Line, 0, _, 1, Bare), string_codes(Bare, Read), Codes = Read
    ;   string_codes(Line, Read), Codes = Read
    ).

%! read_line_to_codes(+Stream, -Codes, ?Tail)
%  The next line with its line end, as a difference list. At the end of the stream, Tail is [].
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, "\n", "", End, Line),
    string_codes(Line, Read),
    ( End == -1 -> Tail = [], Codes = Read ; append(Read, [End|Tail], Codes) ).

%! read_stream_to_codes(+Stream, -Codes)
%! read_stream_to_codes(+Stream, -Codes, ?Tail)
%  All that is left of a stream, as a list or a difference list. A binary stream gives its bytes.
read_stream_to_codes(Stream, Codes) :-
    read_stream_to_codes(Stream, Codes, []).

read_stream_to_codes(Stream, Codes, Tail) :-
    (   nonvar(Stream), is_stream(Stream), stream_property(Stream, type(binary))
    ->  get_byte(Stream, Byte), bytes(Byte, Stream, Read)
    ;   read_string(Stream, _, String), string_codes(String, Read)
    ),
    ( Tail == [] -> Codes = Read ; append(Read, Tail, Codes) ).

bytes(-1, _, []) :- !.
bytes(Byte, Stream, [Byte|Bytes]) :- get_byte(Stream, Next), bytes(Next, Stream, Bytes).

%! read_file_to_string(+File, -String, +Options)
%  The text of a file. Options are those of absolute_file_name/3 and open/4.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_file(File, Options, Stream), read_string(Stream, _, Text), close(Stream)),
    String = Text.

%! read_file_to_codes(+File, -Codes, +Options)
%  The codes of a file. Options are those of read_file_to_string/3, and tail(Tail) for a difference list.
read_file_to_codes(File, Codes, Options) :-
    setup_call_cleanup(open_file(File, Options, Stream),
                       ( tail(Options, Tail), read_stream_to_codes(Stream, Codes, Tail) ),
                       close(Stream)).

%! read_file_to_terms(+File, -Terms, +Options)
%  The terms in a file. Options are those of read_file_to_codes/3, and those of read_term/3 that say how to read.
%  One that asks about a single term is an error.
read_file_to_terms(File, Terms, Options) :-
    must_be(list, Options),
    ( options_for(results, Options, [Option|_]) -> domain_error(read_file_option, Option) ; true ),
    setup_call_cleanup(open_file(File, Options, Stream),
                       ( options_for(read, Options, Syntax), tail(Options, Tail), terms(Stream, Syntax, Read, Tail) ),
                       close(Stream)),
    Terms = Read.

terms(Stream, Syntax, Terms, Tail) :-
    read_term(Stream, Term, Syntax),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|More], terms(Stream, Syntax, More, Tail) ).

tail(Options, Tail) :- option(tail(Tail), Options, []).

open_file(File, Options, Stream) :-
    ( is_list(Options) -> true ; must_be(list, Options) ),
    options_for(search, Options, Search),
    options_for(open, Options, Open),
    merge_options(Search, [access(read)], Readable),
    absolute_file_name(File, Path, Readable),
    open(Path, read, Stream, Open).

options_for(_, [], []) :- !.
options_for(Use, [Option|Options], Chosen) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    option_names(Use, Names),
    ( memberchk(Name, Names) -> Chosen = [Option|More] ; Chosen = More ),
    options_for(Use, Options, More).

option_names(search, [access, expand, extensions, file_errors, file_type, relative_to, solutions]).
option_names(open, [alias, bom, buffer, close_on_abort, create, encoding, eof_action, locale, lock, newline, reposition,
                    type, wait]).
option_names(read, [back_quotes, backquoted_string, character_escapes, cycles, dotlists, double_quotes, module,
                    syntax_errors, var_prefix]).
option_names(results, [comments, singletons, subterm_positions, term_position, variable_names, variables]).
