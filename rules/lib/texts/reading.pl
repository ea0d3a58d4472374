% Reading a source as text or as terms, without loading it.

:- module('$source_text', [with_source/3, source_text/2, source_line/3, line_and_column/4, source_term/5, as_stored/3]).

:- meta_predicate with_source(+, -, 0).

%! with_source(+File, -Stream, :Goal)
%  Calls Goal once with a file, a built-in text or a kept text open. Fails if it cannot be read, or is a data file.
with_source(File, In, Goal) :- \+ '$data'(File, _, _), with_text(File, In, Goal).

with_text(File, In, Goal) :-
    (   '$kept_text'(File, Text) -> '$open_string'(Text, In)
    ;   '$open_library'(File, In) -> true
    ;   catch(( exists_file(File), open(File, read, In, [encoding(utf8)]) ), error(_, _), fail)
    ),
    call_cleanup(once(Goal), close(In)).

%! source_text(+File, -Text)
%! source_line(+File, +Number, -Text)
%  The whole of a source, or one line of it. They fail if it cannot be read.
source_text(File, Text) :- with_source(File, In, catch(read_string(In, _, Text), error(_, _), fail)).

source_line(File, Number, Line) :-
    with_text(File, In, catch(( forall(between(2, Number, _), skip(In, 0'\n)), read_line_to_string(In, Line) ),
                              error(_, _), fail)),
    string(Line).

%! line_and_column(+Text, +Offset, -Line, -Column)
%  Where a character is, counting from 1.
line_and_column(Text, Offset, Line, Column) :-
    sub_string(Text, 0, Offset, _, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line),
    last(Lines, Last),
    string_length(Last, Length),
    Column is Length + 1.

%! source_term(+Stream, +Module, -Term, -Names, -Line-Layout)
%  Each term that can be read from Stream.
source_term(In, Module, Term, Names, Line-Layout) :-
    repeat,
    catch(read_term(In, Term, [module(Module), variable_names(Names), term_position(Start), subterm_positions(Layout)]),
          error(syntax_error(_), _), fail),
    ( Term == end_of_file -> !, fail ; stream_position_data(line_count, Start, Line) ).

%! as_stored(+Written, +Module, -Clause)
%  Clause is what Module keeps of the clause Written.
as_stored(Written, Module, Clause) :-
    ( '$has_dots'(Written) -> catch('$expand_dots'(Module, Written, Rule), error(_, _), fail) ; Rule = Written ),
    (   nonvar(Rule), Rule = (Head :- Body)
    ->  '$plain_body'(Body, Module, Plain), Clause = (Head :- Plain)
    ;   Clause = Rule
    ).
