% `cornet --check`: the problems that show without running a program.

:- module('$check', ['$check_files'/1]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/source)).

:- dynamic problem/5, skipped/3, asserted/1.

% '$check_files'(+Files): prints each problem as file:line:column: message, and fails if there is any.
'$check_files'(Files) :-
    asserta((system:term_expansion((:- Directive), Kept) :- '$check':declarations(Directive, Kept))),
    asserta((system:term_expansion((?- Directive), Kept) :- '$check':declarations(Directive, Kept))),
    asserta((user:message_hook(Message, Kind, _) :- '$check':noted(Kind, Message))),
    forall(member(File, Files), catch(consult(user:File), error(Formal, _), note(error, error(Formal, _), File, 1, 0))),
    forall(( user_goal(Goal, _, _), asserts(Goal, Indicator) ), assertz(asserted(Indicator))),
    forall(user_goal(Goal, Module, Origin), check_goal(Goal, Module, Origin)),
    findall(problem(File, Line, Column, Kind, Text), problem(File, Line, Column, Kind, Text), Found),
    sort(Found, Problems),
    forall(member(problem(File, Line, Column, Kind, Text), Problems),
           '$print_heading'(Kind, place(File, Line, Column), Text)),
    Problems == [].

declarations(Directive, Kept) :-
    (   nonvar(Directive), Directive = (First, Second)
    ->  declarations(First, Firsts), declarations(Second, Seconds), append(Firsts, Seconds, Kept)
    ;   callable(Directive), strip_module(Directive, _, Plain), functor(Plain, Name, _), is_declaration(Name)
    ->  Kept = [(:- Directive)]
    ;   '$source_module'(Module),
        source_location(File, Line),
        assertz(skipped(Directive, Module, site(File, Line, 0))),
        Kept = []
    ).

is_declaration(Name) :-
    memberchk(Name, [
        module, use_module, ensure_loaded, consult, '.', include, reexport, autoload, export, import, dynamic,
        discontiguous, multifile, table, meta_predicate, op, set_prolog_flag, style_check, encoding, begin_tests,
        end_tests
    ]).

noted(Kind, Message) :-
    memberchk(Kind, [error, warning]),
    (   subsumes_term(error(_, file(_, _, _, _)), Message) -> Message = error(_, file(File, Line, Column, _))
    ;   source_location(File, Line), Column = 0
    ),
    note(Kind, Message, File, Line, Column).

note(Kind, Message, File, Line, Column) :-
    ( Message = singletons(_) -> prolog_load_context(variable_names, Bindings) ; Bindings = [] ),
    '$advice'(Message, place(File, Line, Column), Bindings, place(_, ExactLine, ExactColumn), Hints),
    '$message_text'(Message, Words),
    atomic_list_concat([Words|Hints], '; ', Text),
    short_name(File, Name),
    Shown is max(1, ExactColumn),
    assertz(problem(Name, ExactLine, Shown, Kind, Text)).

% user_goal(-Goal, -Module, -Origin): each goal in the user's clauses and skipped directives.
user_goal(Goal, Module, Site) :-
    skipped(Directive, Home, Site),
    goal_in(Directive, Home, Goal, Module, _).
user_goal(Goal, Module, in(Written, frame(Head, Clause, Body, none, [], 0, needed, 0, []))) :-
    current_module(Home),
    \+ is_library(Home),
    current_predicate(_, Home:Head),
    goal_kind(Head, Home, Kind),
    memberchk(Kind, [clauses(Home), tabled(Home)]),
    clause(Home:Head, Body, Clause),
    Body \== true,
    clause_place(Clause, _:_),
    goal_in(Body, Home, Goal, Module, Written).

% Written is the goal as it stands in the text, which for a closure lacks some arguments.
goal_in(Body, Home, Goal, Module, Written) :- goal_in(Body, 0, Home, Goal, Module, Written).

goal_in(Term, Extra, Home, Goal, Module, Written) :-
    callable(Term),
    (   Term = Other:Inner -> atom(Other), goal_in(Inner, Extra, Other, Goal, Module, Written)
    ;   Term = _^Inner -> goal_in(Inner, Extra, Home, Goal, Module, Written)
    ;   Term =.. Parts, length(More, Extra), append(Parts, More, All), Whole =.. All,
        (   Goal = Whole, Module = Home, Written = Term
        ;   goal_argument(Whole, Home, Inner, Missing), goal_in(Inner, Missing, Home, Goal, Module, Written)
        )
    ).

goal_argument(Goal, Module, Argument, Missing) :-
    (   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _)]) -> arg(_, Goal, Argument), Missing = 0
    ;   Goal =.. [call, Argument|Extra] -> length(Extra, Missing)
    ;   Goal =.. [>>, Parameters, Argument|Extra], is_list(Parameters) -> same_length(Parameters, Extra), Missing = 0
    ;   predicate_property(Module:Goal, meta_predicate(Declaration)),
        arg(N, Declaration, Mode),
        arg(N, Goal, Argument),
        ( integer(Mode) -> Missing = Mode ; Mode == (^), Missing = 0 )
    ).

asserts(Goal, Name/Arity) :-
    Goal =.. [Change, Qualified],
    memberchk(Change, [assert, asserta, assertz, retractall]),
    strip_module(Qualified, _, Clause),
    ( nonvar(Clause), Clause = (Head :- _) -> true ; Head = Clause ),
    callable(Head),
    functor(Head, Name, Arity).

check_goal(Goal, Module, Origin) :-
    functor(Goal, Name, Arity),
    (   ( predicate_property(Module:Goal, defined) ; asserted(Name/Arity) )
    ->  true
    ;   ( Origin = in(Written, Frame) -> call_site(Written, Frame, Site, _) ; Site = Origin ),
        Site = site(File, Line, Column),
        ( Module == user -> Indicator = Name/Arity ; Indicator = Module:Name/Arity ),
        note(error, error(existence_error(procedure, Indicator), _), File, Line, Column)
    ).
