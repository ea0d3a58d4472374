% What the library offers, and the comments that describe it.

:- module('$manual', [
    library_predicate/1, is_internal_name/1, library/1, manual_entry/1, source_entry/2, opening_comment/2, entry_name/2
]).
:- use_module('$library'(texts/catalogue)).
:- use_module('$library'(texts/reading)).

%! library_predicate(-Name/Arity)
%  Each public predicate that is built in or can be autoloaded. Some come more than once.
library_predicate(Name/Arity) :-
    (   '$predicates'(system, _, Indicators),
        member(Name/Arity, Indicators)
    ;   library(Library), Library \== clpb,
        offers(Library, Name/Arity)
    ),
    \+ is_internal_name(Name).

%! is_internal_name(+Name)
%  Nobody would type it: it is the engine's own, or one by which the program and the library call each other.
is_internal_name(Name) :-
    (   sub_atom(Name, 0, _, _, $) -> true
    ;   memberchk(Name, [prompt_advice, prompt_answer, prompt_command, prompt_completions, prompt_explain,
                         prompt_read_key, prompt_show_progress, prompt_split, prompt_variables, check_files,
                         run_main_goal])
    ).

%! library(?Name)
%  Each text of the library that may define public predicates.
library(Name) :-
    '$libraries'(Names),
    member(Name, Names),
    \+ ( member(Folder, ['explain/', 'puzzles/', 'texts/']), sub_atom(Name, 0, _, _, Folder) ).

%! manual_entry(-Entry)
%  Each entry(Templates, Description), both lists of lines: the user's first, and then the library's.
manual_entry(Entry) :-
    (   '$source'(Source, _), ( source_file(Source) -> true ; puzzle(_, Source) )
    ;   Source = 'explain/builtins'
    ;   library(Source)
    ),
    ( source_file(Source) -> Plain = wanted ; Plain = ignored ),
    entry_in(Source, Plain, Entry).

%! source_entry(+Source, -Entry)
%  Each entry that one source marks with `%!`, whether or not it is loaded.
source_entry(Source, Entry) :- entry_in(Source, ignored, Entry).

entry_in(Source, Plain, Entry) :-
    ( File = Source ; part_of(Source, File) ),
    source_lines(File, Lines),
    entry(Lines, Plain, Entry),
    \+ ( Entry = entry([First|_], _), sub_string(First, 0, _, _, "'$") ).

part_of(Source, File) :-
    (   puzzle(_, Source)
    ->  written(Source, (:- include(Folder/Name))), '$library'(puzzles/Folder/Name, library(File))
    ;   '$included'(Source, File)
    ).

source_lines(File, Lines) :- source_text(File, Text), split_string(Text, "\n", "\r", Lines).

%! opening_comment(+Source, -Lines)
%  The comment with which a source starts.
opening_comment(Source, Comment) :- source_lines(Source, Lines), comments("%", Lines, Comment, _).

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
