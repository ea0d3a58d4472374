% What the library offers, and the comments that describe it.

:- module('$manual', [library_predicate/1, manual_entry/1, entry_name/2]).
:- use_module('$library'(explain/source)).

%! library_predicate(-Name/Arity)
%  Each public predicate that is built in or can be autoloaded. Some come more than once.
library_predicate(Name/Arity) :-
    (   '$predicates'(system, _, Indicators),
        member(Name/Arity, Indicators)
    ;   library(Library),
        with_source(Library, In, header(In, (:- module(_, Exports)))),
        member(Name/Arity, Exports)
    ),
    \+ sub_atom(Name, 0, _, _, $).

% The library is written in the default dialect, whichever is in force.
header(In, Header) :-
    setup_call_cleanup('$flag'(iso, Iso, false), read_term(In, Header, [module(system)]), '$flag'(iso, _, Iso)).

library(Name) :-
    '$libraries'(Names),
    member(Name, Names),
    \+ sub_atom(Name, 0, _, _, 'explain/'),
    \+ sub_atom(Name, 0, _, _, 'puzzles/').

%! manual_entry(-Entry)
%  Each entry(Templates, Description), both lists of lines: the user's first, and then the library's.
manual_entry(Entry) :-
    (   '$source'(File, _), ( source_file(File) -> true ; sub_atom(File, 0, _, _, 'puzzles/') )
    ;   File = 'explain/builtins'
    ;   library(File)
    ),
    source_text(File, Text),
    split_string(Text, "\n", "\r", Lines),
    ( source_file(File) -> Plain = wanted ; Plain = ignored ),
    entry(Lines, Plain, Entry),
    \+ ( Entry = entry([First|_], _), sub_string(First, 0, _, _, "'$") ).

% In the user's files, a plain comment counts too, for the clause that stands directly under it.
entry(Lines, Plain, Entry) :-
    Lines = [_|Later],
    (   comments("%!", Lines, Templates, Rest), Templates \== []
    ->  comments("%", Rest, Description, After),
        ( Entry = entry(Templates, Description) ; entry(After, Plain, Entry) )
    ;   Plain == wanted, comments("%", Lines, Description, [Clause|After]), Description \== [], head_text(Clause, Head)
    ->  ( Entry = entry([Head], Description) ; entry(After, Plain, Entry) )
    ;   entry(Later, Plain, Entry)
    ).

comments(Mark, Lines, Comments, Rest) :-
    (   Lines = [Line|Later], string_concat(Mark, Padded, Line), \+ sub_string(Padded, 0, _, _, "!")
    ->  ( string_concat("  ", Comment, Padded) -> true ; split_string(Padded, "", " ", [Comment]) ),
        Comments = [Comment|More],
        comments(Mark, Later, More, Rest)
    ;   Comments = [], Rest = Lines
    ).

head_text(Line, Head) :-
    string_code(1, Line, First),
    code_type(First, lower),
    ( member(Neck, [":-", "-->"]), sub_string(Line, Length, _, _, Neck) -> true ; string_length(Line, Length) ),
    sub_string(Line, 0, Length, _, Padded),
    split_string(Padded, "", " .", [Head]).

%! entry_name(+Entry, ?Name)
%  Entry describes a predicate of this name, which stands first in a template or else between its operands.
entry_name(entry(Templates, _), Name) :-
    member(Template, Templates),
    split_string(Template, " ", "", [First|Words]),
    (   Words = [Second, _|_], sub_string(First, 0, 1, _, Mode), sub_string("?+-@:(", _, _, _, Mode),
        \+ sub_string(First, _, 1, 0, ",")
    ->  Word = Second
    ;   split_string(First, "(", "'", [Word|_])
    ),
    atom_string(Name, Word).
