% Grammars over files and streams, through a list of codes that is read only as the grammar needs it.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2,
                       syntax_error//1, lazy_list_location//1, lazy_list_character_count//1]).
:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

% The unread end of the list is a variable with the attribute unread(Stream, Block). Block is the last one read,
% block(Codes, Start, Next). Reading sets Next destructively, so backtracking never reads the stream twice.

%! phrase_from_file(:Grammar, +File)
%! phrase_from_file(:Grammar, +File, +Options)
%  The codes of File match Grammar. Options are those of open/4.
phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), phrase_from_stream(Grammar, Stream), close(Stream)).

%! phrase_from_stream(:Grammar, +Stream)
%  What is left of Stream matches Grammar.
phrase_from_stream(Grammar, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    phrase(Grammar, Codes).

%! stream_to_lazy_list(+Stream, -Codes)
%  Codes is what is left of Stream, read a block at a time as the list is unified.
stream_to_lazy_list(Stream, Codes) :-
    position(Stream, Start),
    put_attr(Unread, pure_input, unread(Stream, block([], Start, none))),
    Codes = Unread.

attr_unify_hook(unread(Stream, Last), Value) :-
    ( arg(3, Last, none) -> read_block(Stream, New), nb_setarg(3, Last, New) ; true ),
    arg(3, Last, Block),
    arg(1, Block, Codes),
    (   Codes == []
    ->  Value = []
    ;   \+ \+ ( var(Value) ; Codes = [First|_], Value = [First|_] ),
        put_attr(Unread, pure_input, unread(Stream, Block)),
        append(Codes, Unread, List),
        Value = List
    ).

attribute_goals(Unread) -->
    { get_attr(Unread, pure_input, unread(Stream, _)) },
    [stream_to_lazy_list(Stream, Unread)].

read_block(Stream, block(Codes, Start, none)) :-
    position(Stream, Start),
    ( at_end_of_stream(Stream) -> Codes = [] ; read_pending_codes(Stream, Codes, []) ).

position(Stream, at(Line, Column, Count)) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Count).

%! syntax_error(+Error)//
%  Throws error(syntax_error(Error), Location), with the location that lazy_list_location//1 gives.
syntax_error(Error) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Error), Location)) }.

%! lazy_list_location(-Location)//
%  Where the grammar has got to: file(Name, Line, Column, Count) or stream(Stream, Line, Column, Count), or
%  `end_of_file-Left` once the list has its end. Column is -1 if the grammar has backtracked out of the last block.
lazy_list_location(Location, Here, Here) :-
    '$skip_list'(Left, Here, End),
    (   get_attr(End, pure_input, unread(Stream, Block))
    ->  locate(Block, Here, Left, at(Line, Column, Count)),
        (   stream_property(Stream, file_name(File))
        ->  Location = file(File, Line, Column, Count)
        ;   Location = stream(Stream, Line, Column, Count)
        )
    ;   Location = end_of_file-Left
    ).

locate(block(Codes, Start, _), Here, Left, Position) :-
    length(Codes, Size),
    Distance is abs(Size - Left),
    length(Between, Distance),
    (   Left =< Size
    ->  append(Between, _, Codes), foldl(advance, Between, Start, Position)
    ;   append(Between, _, Here), foldl(retreat, Between, Start, Position)
    ).

advance(Code, at(Line0, Column0, Count0), at(Line, Column, Count)) :-
    Count is Count0 + 1,
    ( Code == 0'\n -> Line is Line0 + 1, Column = 0 ; Line = Line0, Column is Column0 + 1 ).

retreat(Code, at(Line0, _, Count0), at(Line, -1, Count)) :-
    Count is Count0 - 1,
    ( Code == 0'\n -> Line is Line0 - 1 ; Line = Line0 ).

%! lazy_list_character_count(-Count)//
%  How many characters come before this point, or `end_of_file-Left` once the list has its end.
lazy_list_character_count(Count, Here, Here) :-
    '$skip_list'(Left, Here, End),
    (   get_attr(End, pure_input, unread(_, block(Codes, at(_, _, Start), _)))
    ->  length(Codes, Size), Count is Start + Size - Left
    ;   Count = end_of_file-Left
    ).
