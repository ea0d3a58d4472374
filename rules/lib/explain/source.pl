% From clauses back to their text: places, source lines, and the names that the user gave to variables.

:- module('$source_text', [
    clause_place/2, call_site/4, calls/2, short_name/2, with_source/3, source_text/2, source_line/3, line_and_column/4,
    source_term/5, position_of/4, goal_text/4, place_text/2, print_goal/5, print_calls/3, own_clause/2
]).
:- use_module(library(explain/interpreter)).

:- meta_predicate with_source(+, -, 0).

%! clause_place(+Clause, -Place)
%  Place is File:Line, or `none` for a clause that came from no file.
clause_place(Clause, Place) :-
    ( \+ atom(Clause), '$clause_origin'(Clause, _, File, Line), Line > 0 -> Place = File:Line ; Place = none ).

%! calls(+Frame, -Calls)
%  The calls that led to Frame, innermost first, each as call(Goal, Place) with the place of the clause in use.
%  Of a long chain, the middle is left out as skipped(Count).
calls(Frame, Calls) :-
    heads(Frame, All),
    length(All, Count),
    (   Count > 5
    ->  Skipped is Count - 4,
        All = [A, B, C|_],
        last(All, Z),
        maplist(placed, [A, B, C, skipped(Skipped), Z], Calls)
    ;   maplist(placed, All, Calls)
    ).

heads(frame(Head, Clause, _, Parent, _, _, _, _, _), Heads) :-
    (   Clause == query -> Heads = []
    ;   Clause == library -> heads(Parent, Heads)
    ;   Heads = [Head-Clause|Outer], heads(Parent, Outer)
    ).

placed(skipped(Count), skipped(Count)).
placed(Goal-Clause, call(Goal, Place)) :- clause_place(Clause, Place).

%! own_clause(+Frame, -Kept)
%  Kept is enough for call_site/4, and cheap to copy: Frame without its proof, or the callers beyond its own clause.
own_clause(frame(Head, Clause, Body, Parent, _, _, _, _, _), frame(Head, Clause, Body, Kept, [], 0, needed, 0, [])) :-
    ( Clause == library -> own_clause(Parent, Kept) ; Kept = none ).

%! call_site(+Goal, +Frame, -Site, -Names)
%  Site is site(File, Line, Column), where Goal is written, or `none`. Names has Name = Value for the variables there.
call_site(Goal, frame(Head, Clause, Body, Parent, _, _, _, _, _), Site, Names) :-
    (   Clause == library
    ->  ( arg(3, Parent, Outer), contains(Outer, Goal) -> Written = Goal ; Written = Head ),
        call_site(Written, Parent, Site, Names)
    ;   clause_place(Clause, File:Line)
    ->  '$clause_origin'(Clause, Module:_, _, _),
        (   written_clause(File, Line, Module, (Head :- Body), Names, Layout),
            position_of(Goal, (Head :- Body), Layout, Offset),
            source_text(File, Text)
        ->  line_and_column(Text, Offset, GoalLine, Column),
            Site = site(File, GoalLine, Column)
        ;   Site = site(File, Line, 0), Names = []
        )
    ;   Site = none, Names = []
    ).

contains(Term, Part) :- sub_term(Sub, Term), Sub == Part, !.

written_clause(File, Line, Module, Instance, Names, Layout) :-
    with_source(File, In,
                (   source_term(In, Module, Term, Names, Start-Layout),
                    ( Start > Line -> !, fail ; Start =:= Line ),
                    copy_term_nat(Instance, Plain),
                    subsumes_term(Term, Plain)
                )),
    Term = Instance.

%! source_term(+Stream, +Module, -Term, -Names, -Line-Layout)
%  Each term that can be read from Stream.
source_term(In, Module, Term, Names, Line-Layout) :-
    repeat,
    catch(read_term(In, Term, [module(Module), variable_names(Names), term_position(Start), subterm_positions(Layout)]),
          error(syntax_error(_), _), fail),
    ( Term == end_of_file -> !, fail ; stream_position_data(line_count, Start, Line) ).

%! position_of(+Part, +Term, +Layout, -Offset)
%  The first place in Term's text that holds Part.
position_of(Part, Term, Layout, Offset) :-
    (   Layout = parentheses_term_position(_, _, Inner) -> position_of(Part, Term, Inner, Offset)
    ;   Part == Term -> arg(1, Layout, Offset)
    ;   compound(Term), Layout = term_position(_, _, _, _, Layouts),
        nth1(N, Layouts, Inner), arg(N, Term, Argument), position_of(Part, Argument, Inner, Offset)
    ->  true
    ).

%! with_source(+File, -Stream, :Goal)
%  Calls Goal once with a file or a built-in text open. Fails if it cannot be read.
with_source(File, In, Goal) :-
    (   '$open_library'(File, In) -> true
    ;   catch(( exists_file(File), open(File, read, In, [encoding(utf8)]) ), error(_, _), fail)
    ),
    call_cleanup(once(Goal), close(In)).

%! source_text(+File, -Text)
%! source_line(+File, +Number, -Text)
%  The whole of a source, or one line of it. They fail if it cannot be read.
source_text(File, Text) :- with_source(File, In, catch(read_string(In, _, Text), error(_, _), fail)).

source_line(File, Number, Line) :-
    with_source(File, In, catch(( forall(between(2, Number, _), skip(In, 0'\n)), read_line_to_string(In, Line) ),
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

%! short_name(+File, -Name)
%  A file's name from the working directory, if it is under it.
short_name(File, Name) :-
    (   catch(working_directory(Here, Here), error(_, _), fail), atom_concat(Here, Name, File) -> true
    ;   atom_concat('puzzles/', Puzzle, File) -> atom_concat(Puzzle, '.pl', Name)
    ;   Name = File
    ).

%! place_text(+Place, -Text)
%  A place or a site as `file:line`. Fails for `none`.
place_text(Place, Text) :-
    ( Place = File:Line -> true ; Place = site(File, Line, _) ),
    short_name(File, Name),
    format(string(Text), "~w:~d", [Name, Line]).

%! goal_text(+Goal, +Names, +Width, -Text)
%  Goal in about Width characters, with its deepest parts left out if need be. Unnamed variables are `_`.
goal_text(Goal, Names, Width, Text) :-
    copy_term_nat(Goal-Names, Copy-Labels),
    maplist(take_name, Labels),
    term_variables(Copy, Unnamed),
    maplist(=('$VAR'('_')), Unnamed),
    member(Depth, [30, 16, 12, 9, 7, 5, 4, 3]),
    with_output_to(string(Text), write_goal(Copy, Depth)),
    ( string_length(Text, Length), Length =< Width ; Depth =:= 3 ),
    !.

take_name(Name = Value) :- ( var(Value) -> Value = '$VAR'(Name) ; true ).

% Comparisons are spaced as people write them.
write_goal(Goal, Depth) :-
    (   compound(Goal), compound_name_arguments(Goal, Name, [Left, Right]),
        ( current_op(700, xfx, user:Name) -> true ; sub_atom(Name, 0, 1, _, #) ; memberchk(Name, [in, ins]) )
    ->  write_part(Left, Depth), format(" ~w ", [Name]), write_part(Right, Depth)
    ;   write_part(Goal, Depth)
    ).

write_part(Term, Depth) :-
    write_term(Term, [quoted(true), numbervars(true), max_depth(Depth), spacing(next_argument), priority(999),
                      module(user), constraint_operators(true)]).

%! print_goal(+Stream, +Indent, +Goal, +Names, +Remark)
%  Prints a goal on a line, and beside it a Remark, which is a place, a site, `none` or a string.
print_goal(Out, Indent, Goal, Names, Remark) :-
    Width is max(30, 80 - Indent),
    goal_text(Goal, Names, Width, Text),
    (   ( string(Remark) -> Words = Remark ; place_text(Remark, Words) )
    ->  format(Out, "~*c~w  ~t~48|% ~w~n", [Indent, 0'\s, Text, Words])
    ;   format(Out, "~*c~w~n", [Indent, 0'\s, Text])
    ).

%! print_calls(+Stream, +Calls, +Names)
%  Prints what calls/2 gave.
print_calls(Out, Calls, Names) :-
    ( Calls == [] -> true ; format(Out, "It was called from:~n", []) ),
    forall(member(Call, Calls),
           (   Call = call(Goal, Place) -> print_goal(Out, 2, Goal, Names, Place)
           ;   Call = skipped(Count), format(Out, "  ... ~D more calls~n", [Count])
           )).
