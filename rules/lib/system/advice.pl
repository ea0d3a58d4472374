% What follows an error's first line: the source line with a caret, the calls that led there, and a hint.

:- module('$advice', ['$print_with_advice'/4, prompt_advice/2, '$advice'/4]).
:- use_module('$library'(explain/interpreter)).
:- use_module('$library'(explain/source)).
:- use_module('$library'(texts/reading)).
:- use_module('$library'(explain/display)).
:- use_module('$library'(explain/syntax)).
:- use_module('$library'(explain/hints)).
:- use_module('$library'(explain/loops)).
:- use_module('$library'(explain/replay)).

% '$print_with_advice'(+Kind, +Message, +Place, +Text)
'$print_with_advice'(Kind, Message, Place, Text) :-
    running(Running),
    '$advice'(Message, Place, Exact, Hints),
    '$print_heading'(Kind, Exact, Text),
    (   '$global'('$reported_goal', Goal), Goal = _:_, trail(Message, Goal, [], Running, Names, Trail, []), Trail \== []
    ->  Lines = Trail
    ;   Names = [], quoted_line(Exact, Lines)
    ),
    print_advice(Lines, Hints, Names).

print_advice(Lines, Hints, Names) :-
    findall(hint(Hint), member(Hint, Hints), Last),
    append(Lines, Last, All),
    print_lines(user_error, All, Names).

% Where no column is known, the caret goes to the start of the clause.
quoted_line(place(File, Line, Column), Lines) :-
    (   Line > 0, source_line(File, Line, Text),
        (   Column > 0 -> At = Column
        ;   string_chars(Text, Chars), nth1(At, Chars, Char), \+ char_type(Char, space) -> true
        )
    ->  Lines = [source(Text, At)]
    ;   Lines = []
    ).

% '$advice'(+Message, +Place, -Exact, -Hints): Exact is Place, or a better one within its clause.
'$advice'(Message, Place, Exact, Hints) :-
    (   Message = singletons(Singletons), singleton_site(Singletons, Place, Names, Exact)
    ->  findall(Hint, typo_hint(Singletons, Names, Hint), Hints)
    ;   Exact = Place,
        findall(Hint, once(hint(Message, Hint)), Hints)
    ).

hint(error(syntax_error(illegal_utf8), _), Hint) :- !,
    Hint = "save the file as UTF-8, or if it is Latin-1, begin it with :- encoding(iso_latin_1).".
hint(error(data_error(_, [More|_]), file(File, _, _, _)), Hint) :-
    '$data'(File, Given, facts(_, _, [])),
    append(Given, More, Options),
    '$short_name'(File, Name),
    format(string(Hint), "in a rule file, that is  :- ~W.",
           [load_data(Name, Options), [quoted(true), spacing(next_argument)]]).
hint(error(syntax_error(Reason), Context), Hint) :-
    atom(Reason),
    nonvar(Context),
    (   Context = file(File, _, _, Offset) -> source_text(File, Text)
    ;   Context = stream(In, _, _, Offset)
    ->  prolog_load_context(stream, In), source_location(File, _), source_text(File, Text)
    ;   Context = string(Text, Offset)
    ),
    syntax_cause(Reason, Text, Offset, Hint).
hint(error(existence_error(source_sink, File), Context), Hint) :-
    var(Context),           % so it was to be loaded, and not opened
    nearest_puzzle(File, Puzzle),
    format(string(Hint), "did you mean the puzzle ~w?", [Puzzle]).
hint(error(Formal, _), Hint) :- error_hint(Formal, Hint).
hint(singletons(Singletons), Hint) :- typo_hint(Singletons, Singletons, Hint).

singleton_site([Name|_], place(File, Start, _), Names, place(File, Line, Column)) :-
    '$source_module'(Module),
    with_source(File, In, (   source_term(In, Module, Term, Bindings, At-Layout),
                              ( At > Start -> !, fail ; At =:= Start ),
                              memberchk(Name = Variable, Bindings)
                          )),
    position_of(Variable, Term, Layout, Offset),
    site_at(File, Offset, File:Line, source(_, Column)),
    findall(Other, member(Other = _, Bindings), Names).

%! prompt_advice(+Query, +Error)
%  The text Query has just ended in Error. Prints on user_error what the prompt adds to the message: where the error
%  arose, and a hint.
prompt_advice(Query, Error) :-
    running(Running),
    catch('$query_goal'(Query, Goal, Outer), error(syntax_error(Reason), Context), true),
    (   var(Reason)
    ->  ( trail(Error, user:Goal, Outer, Running, Names, Lines, []) -> true ; Names = [], Lines = [] ),
        findall(Hint, once(( hint(Error, Hint) ; typing_hint(Error, Goal, Hint) )), Hints)
    ;   Context = string(Text, Offset),
        line_and_column(Text, Offset, Line, Column),
        split_string(Text, "\n", "", Texts),
        nth1(Line, Texts, Shown),
        Names = [], Lines = [source(Shown, Column)],
        findall(Hint, once(hint(error(syntax_error(Reason), Context), Hint)), Hints)
    ),
    print_advice(Lines, Hints, Names).

% What was typed may be a file's name, or a fact. Facts have plain values, and are typed by those who have none yet.
typing_hint(error(existence_error(procedure, Name/Arity), _), Goal, Hint) :-
    callable(Goal), functor(Goal, Name, Arity), \+ '$predicates'(user, Name, [_|_]), \+ '$absent_predicate'(Name, _),
    (   Arity =:= 0
    ->  atom_concat(Name, '.pl', File), catch(exists_file(File), error(_, _), fail),
        \+ ( source_file(Source), same_file(Source, File) ),
        format(string(Hint), "to load ~w, type [~q].", [File, Name])
    ;   \+ ( own_predicate(Module, Head), '$inspect'(Module:Head, _, _) ),
        Goal =.. [_|Arguments], maplist(atomic, Arguments),
        Hint = "the prompt takes queries; put facts in a file, or type [user]. first"
    ).

% The user's predicates that were running at the latest exception, each as Name/Arity-Place.
running(Running) :- '$thrown_from'(Indicators), convlist(placed_predicate, Indicators, Running).

placed_predicate(Indicator, Name/Arity-Place) :-
    strip_module(user:Indicator, Module, Name/Arity),
    functor(Head, Name, Arity),
    goal_kind(Head, Module, Kind),
    is_own(Kind, _),
    '$inspect'(Module:Head, _, Clause),
    !,
    clause_place(Clause, Place).

% trail(+Error, +Goal, +Outer, +Running, -Names)//: how Goal came to Error. A replay gives the calls with their values.
% Failing that, the machine knows which predicates were running.
trail(Error, Goal, Outer, Running, Names) -->
    (   { refusing_source(Error, Source) }
    ->  { Names = [], exclude(is_within(Source), Running, Callers) }, predicates(Callers)
    ;   { Error = error(Formal, _), nonvar(Formal), Formal \= resource_error(_) }
    ->  (   { error_origin(Goal, Outer, Formal, Origin) } -> origin(Origin, Formal, Goal, Names)
        ;   { Names = [] }, predicates(Running)
        )
    ;   { Names = [] },
        (   { \+ memberchk(Error, [error(resource_error(_), _), time_limit_exceeded, inference_limit_exceeded,
                                   unwind(stop)]) }
        ->  predicates(Running)
        ;   { endless_recursion(Goal, Calls, Details) } -> recursion(Calls, Details)
        ;   { Error = error(_, _) } -> predicates(Running)
        ;   []
        )
    ).

% A module that refuses a call to one of its exports, and says why, has said all that matters about its insides.
refusing_source(Error, Source) :-
    subsumes_term(error(_, context(_/_, _)), Error),
    Error = error(Formal, context(Indicator, Explanation)),
    atomic(Explanation),
    ground(Indicator),
    nonvar(Formal), Formal \= resource_error(_),
    '$exports'(Module, Source, Exports),
    memberchk(Indicator, Exports),
    \+ is_library(Module),
    !.

is_within(Source, _-(File:_)) :- ( File == Source -> true ; '$included'(Source, File) ).

origin(origin(Culprit, Place, Details, Calls, Names), Formal, Goal, Names) -->
    (   { Calls == [], strip_module(Goal, _, Typed), same_functor(Culprit, Typed) } -> []
    ;   ["It was raised by:"-[], goal(2, Culprit, Place)], source_lines(Details), call_lines(Calls)
    ),
    ( { culprit_hint(Formal, Culprit, Names, Hint) } -> [hint(Hint)] ; [] ).

predicates([]) --> [].
predicates([First|Others]) -->
    { clumped([First|Others], Runs) },
    ["It was raised within:"-[]],
    foldl(predicate, Runs),
    (   { member((Indicator-_)-Count, Runs), Count >= 8 }
    ->  ["  ... where ~q has called itself many times"-[Indicator]]
    ;   []
    ).

predicate((Indicator-Place)-_) --> [goal(2, Indicator, Place)].

recursion(Calls, Details) -->
    { findall(Call, limit(20, member(Call, Calls)), Shown) },
    ["This call repeats:"-[]],
    foldl(call_line, Shown),
    ["  ..."-[], hint(Hint)],
    { recursion_hint(Calls, Details, Hint) }.
