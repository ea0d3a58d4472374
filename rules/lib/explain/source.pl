% From clauses back to their text: places, source lines, and the names that the user gave to variables.

:- module('$places', [
    clause_place/2, clause_parts/3, calls/2, calls/3, own_clause/2, frame_clause/2, call_site/4, goal_place/3,
    is_grammar_rule/1, site_at/4, position_of/4
]).
:- use_module('$library'(texts/reading)).

%! clause_place(+Clause, -Place)
%  Place is File:Line, or `none` for a clause that came from no file.
clause_place(Clause, Place) :-
    ( \+ atom(Clause), '$clause_origin'(Clause, _, File, Line), Line > 0 -> Place = File:Line ; Place = none ).

%! clause_parts(+Clause, -Head, -Body)
%  Head has no module. Fails for `query` and `library`.
clause_parts(Clause, Head, Body) :- \+ atom(Clause), clause(Qualified, Body, Clause), strip_module(Qualified, _, Head).

%! calls(+Frame, -Calls)
%! calls(+Frame, +Most, -Calls)
%  The calls that led to Frame, innermost first, each as call(Goal, Place) with the place of the clause in use.
%  In a long chain, skipped(Count) stands for the rest of a recursion and for what lies in the middle. Only
%  the innermost Most are looked at.
calls(Frame, Calls) :- calls(Frame, inf, Calls).

calls(Frame, Most, Calls) :-
    heads(Frame, Most, Heads),
    ( Heads = [_, _, _, _, _|_] -> thinned(Heads, none, 0, 3, Calls) ; maplist(placed, Heads, Calls) ).

heads(frame(Head, Clause, _, Parent, _, _, _, _, _), Most, Heads) :-
    (   ( Clause == query ; Most < 1 ) -> Heads = []
    ;   Clause == library -> heads(Parent, Most, Heads)
    ;   Heads = [Head-Clause|Outer], Fewer is Most - 1, heads(Parent, Fewer, Outer)
    ).

thinned([], _, _, _, []).
thinned([Head-Clause|Outer], Inner, Skipped, Room, Calls) :-
    (   Outer \== [], ( Room =:= 0 ; same_functor(Head, Inner) )
    ->  More is Skipped + 1,
        thinned(Outer, Inner, More, Room, Calls)
    ;   placed(Head-Clause, Call),
        ( Skipped =:= 0 -> Calls = [Call|Rest] ; Calls = [skipped(Skipped), Call|Rest] ),
        Left is Room - 1,
        thinned(Outer, Head, 0, Left, Rest)
    ).

placed(Goal-Clause, call(Goal, Place)) :- clause_place(Clause, Place).

%! own_clause(+Frame, -Kept)
%  Kept is enough for call_site/4, and cheap to copy: Frame without its proof, or the callers beyond its own clause.
own_clause(frame(Head, Clause, Body, Parent, _, _, _, _, _), frame(Head, Clause, Body, Kept, [], 0, needed, 0, [])) :-
    ( Clause == library -> own_clause(Parent, Kept) ; Kept = none ).

%! frame_clause(+Frame, -Clause)
%  The user's clause in which the goals of Frame are written, or `query`.
frame_clause(frame(_, Own, _, Parent, _, _, _, _, _), Clause) :-
    ( Own == library -> frame_clause(Parent, Clause) ; Clause = Own ).

%! is_grammar_rule(+Clause)
%  Clause is written with -->.
is_grammar_rule(Clause) :-
    clause_place(Clause, File:Line),
    '$clause_origin'(Clause, Module:_, _, _),
    clause_parts(Clause, Head, Body),
    written_clause(File, Line, Module, (Head :- Body), Term, _, _),
    Term = (_ --> _).

%! call_site(+Goal, +Frame, -Place, -Details)
%  Goal is written at Place. If its source can be read, Details has source(Text, Column) for that line, and
%  variable_names(Bindings) for its clause. If not, Place is the clause's.
call_site(Goal, frame(Head, Clause, Body, Parent, _, _, _, _, _), Place, Details) :-
    (   Clause == library
    ->  ( arg(3, Parent, Outer), contains(Outer, Goal) -> Written = Goal ; Written = Head ),
        call_site(Written, Parent, Place, Details)
    ;   clause_place(Clause, File:Line),
        '$clause_origin'(Clause, Indicator, _, _),
        strip_module(user:Indicator, Module, _),
        written_clause(File, Line, Module, (Head :- Body), Term, Names, Layout),
        once(( as_written(Goal, Written), position_of(Written, Term, Layout, Offset) )),
        site_at(File, Offset, Place, Source)
    ->  Details = [Source, variable_names(Names)]
    ;   clause_place(Clause, Place), Details = []
    ).

%! goal_place(+Goal, +Clause, -Place)
%  Where Clause has a goal of which this is an instance.
goal_place(Goal, Clause, Place) :-
    (   clause_parts(Clause, Head, Body), sub_term(Own, Body), nonvar(Own), subsumes_term(Own, Goal)
    ->  call_site(Own, frame(Head, Clause, Body, none, [], 0, needed, 0, []), Place, _)
    ;   clause_place(Clause, Place)
    ).

contains(Term, Part) :- acyclic_term(Term), sub_term(Sub, Term), Sub == Part, !.

% A nonterminal is written without its last two arguments, and call/N and phrase/2,3 add some.
as_written(terminals(Items), Written) :- ( Written = Items ; is_of_type(codes, Items), string_codes(Written, Items) ).
as_written(Goal, Goal).
as_written(Goal, Written) :-
    Goal =.. [Name|Arguments],
    reverse(Arguments, Reversed),
    append([_|_], Fewer, Reversed),
    reverse(Fewer, Front),
    Written =.. [Name|Front].

% Reading starts at the clause's own line. If that begins inside a comment or a quote, it starts again from the top.
written_clause(File, Line, Module, Instance, Term, Names, Layout) :-
    copy_term_nat(Instance, Plain),
    member(From, [Line, 1]),
    with_source(File, In,
                (   forall(between(2, From, _), skip(In, 0'\n)),
                    source_term(In, Module, Term, Names, Start-Layout),
                    ( Start > Line -> !, fail ; Start =:= Line ),
                    ( Term = (_ --> _) -> catch(dcg_translate_rule(Term, Rule), error(_, _), fail) ; Rule = Term ),
                    as_stored(Rule, Module, Clause),
                    subsumes_term(Clause, Plain)
                )),
    !,
    Clause = Instance.

%! site_at(+File, +Offset, -Place, -Source)
%  The character at Offset is at Place, and Source is source(Text, Column) for its line.
site_at(File, Offset, File:Line, source(Text, Column)) :-
    source_text(File, Whole),
    line_and_column(Whole, Offset, Line, Column),
    source_line(File, Line, Text).

%! position_of(+Part, +Term, +Layout, -Offset)
%  The first place in Term's text that holds Part. In a rule, the body comes before the head.
position_of(Part, Term, Layout, Offset) :-
    (   Layout = parentheses_term_position(_, _, Inner) -> position_of(Part, Term, Inner, Offset)
    ;   ( Part == Term ; is_written_with_dots(Part, Term) ) -> arg(1, Layout, Offset)
    ;   inner_part(Layout, Term, Argument, Inner), position_of(Part, Argument, Inner, Offset) -> true
    ).

% A clause keeps a variable where its text has `Dict.key`, and a call to '.'/3 before that goal.
is_written_with_dots(Part, Term) :-
    compound(Part),
    compound(Term),
    (   Term = '$dot'(Dict, Key)
    ->  Part = '.'(Found, Function, _), stands_for(Found, Dict), stands_for(Function, Key)
    ;   same_functor(Part, Term), '$has_dots'(Term), mapargs(stands_for, Part, Term)
    ).

stands_for(Part, Term) :- ( Part == Term ; subsumes_term('$dot'(_, _), Term) ; is_written_with_dots(Part, Term) ), !.

inner_part(dict_position(_, _, _, _, Entries), Dict, Value, Layout) :-
    member(key_value_position(_, _, _, _, Key, _, Layout), Entries),
    get_dict(Key, Dict, Value).
inner_part(term_position(_, _, _, _, Layouts), Term, Argument, Layout) :-
    ( ( Term = (_ :- _) ; Term = (_ --> _) ) -> member(N, [2, 1]) ; true ),
    nth1(N, Layouts, Layout),
    arg(N, Term, Argument).
inner_part(brace_term_position(_, _, Layout), {Argument}, Argument, Layout).
inner_part(list_position(_, _, Layouts, Tail), List, Element, Layout) :-
    same_length(Layouts, Elements),
    append(Elements, Rest, List),
    ( nth1(N, Layouts, Layout), nth1(N, Elements, Element) ; Tail \== none, Element = Rest, Layout = Tail ).
