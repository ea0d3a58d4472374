% Term and goal expansion.

:- module('$expansion', [expand_term/2, expand_goal/2, '$expand_term'/3, '$expand_start'/1, '$goal_arguments'/3]).

%! expand_term(+Term, -Expanded)
%  Applies term_expansion/2, the translation of grammar rules and functional notation, and goal_expansion/2, as loading
%  does. The hooks of the module being loaded come first, then those of `user` and `system`.
expand_term(Term, Expanded) :- '$source_module'(Module), '$expand_term'(Module, Term, Expanded).

%! expand_goal(+Goal, -Expanded)
%  Expands functional notation, and applies goal_expansion/2 to each goal in a body until nothing changes.
expand_goal(Goal, Expanded) :-
    '$source_module'(Module),
    ( '$has_dots'(Goal) -> '$expand_dots_in_goal'(Module, Goal, Plain) ; Plain = Goal ),
    body(Module, [], Plain, Expanded).

%! term_expansion(+Term, -Expanded)
%! goal_expansion(+Goal, -Expanded)
%  Hooks that a program may define, to rewrite the terms and goals that are loaded after them. A file starts with
%  the term `begin_of_file`, and ends with `end_of_file`.

'$expand_start'(Module) :-
    '$expand_term'(Module, begin_of_file, Expanded),
    forall(( some(Expanded, Term), Term \== begin_of_file ), '$load_term'(Term)).

'$expand_term'(Module, Term, Expanded) :-
    hook_modules(Module, Modules),
    by_hooks(Modules, Term, Terms),
    each(clause_goals(Module), Terms, Expanded).

hook_modules(Module, Modules) :- ( Module == user -> Modules = [user, system] ; Modules = [Module, user, system] ).

has_hook(Module, Hook) :- '$definition'(Module:Hook, Module).

by_hooks([], Term, Term).
by_hooks([Module|Modules], Term, Expanded) :-
    each(by_hook(Module), Term, Next),
    by_hooks(Modules, Next, Expanded).

by_hook(Module, Term, Expanded) :-
    (   nonvar(Term),
        '$member'(Hook, [term_expansion(Term, _, Result, _), term_expansion(Term, Result)]),
        has_hook(Module, Hook),
        Module:Hook
    ->  Expanded = Result
    ;   Expanded = Term
    ).

% A list of terms expands to one flat list.
each(Step, Term, Expanded) :-
    (   is_list(Term)
    ->  findall(Result, ('$member'(One, Term), call(Step, One, Some), some(Some, Result)), Expanded)
    ;   call(Step, Term, Expanded)
    ).

some(Terms, Term) :- ( is_list(Terms) -> '$member'(Term, Terms) ; Term = Terms ).

clause_goals(Module, Written, Expanded) :-
    ( '$has_dots'(Written) -> '$expand_dots'(Module, Written, Term) ; Term = Written ),
    (   var(Term) -> Expanded = Term
    ;   Term = (_ --> _) -> dcg_translate_rule(Term, Clause), clause_goals(Module, Clause, Expanded)
    ;   Term = (Head :- Body) -> Expanded = (Head :- New), body(Module, [], Body, New)
    ;   Term = (Left => Body), nonvar(Left), Left = (Head, Guard)
    ->  Expanded = (Head, Test => New), body(Module, [], Guard, Test), body(Module, [], Body, New)
    ;   Term = (Head => Body) -> Expanded = (Head => New), body(Module, [], Body, New)
    ;   Term = (:- Body) -> Expanded = (:- New), body(Module, [], Body, New)
    ;   Expanded = Term
    ).

% Done holds the goals that this one came from, which are not expanded again.
body(Module, Done, Goal, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( '$member'(Earlier, Done), Earlier =@= Goal ),
        hook_modules(Module, Modules),
        '$member'(Owner, Modules),
        '$member'(Hook, [goal_expansion(Goal, _, Next, _), goal_expansion(Goal, Next)]),
        has_hook(Owner, Hook),
        Owner:Hook
    ->  body(Module, [Goal|Done], Next, Expanded)
    ;   Goal = Other:Inner, atom(Other)
    ->  Expanded = Other:New,
        body(Other, Done, Inner, New)
    ;   '$goal_arguments'(Module, Goal, Modes)
    ->  Goal =.. [Name|Arguments],
        arguments(Modes, Arguments, Module, Done, News),
        Expanded =.. [Name|News]
    ;   Expanded = Goal
    ).

% '$goal_arguments'(+Module, +Goal, -Modes): Goal calls some of its arguments, which are marked as by meta_predicate/1.
'$goal_arguments'(Module, Goal, Modes) :-
    (   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _)]) -> Modes = [0, 0]
    ;   Goal = _^_ -> Modes = [?, 0]
    ;   Goal = @(_, _) -> Modes = [0, ?]
    ;   Goal =.. [call, _|Extra] -> length(Extra, Count), length(Others, Count), Modes = [Count|Others]
    ;   Goal \= _:_,
        predicate_property(Module:Goal, meta_predicate(Declaration)),
        Declaration =.. [_|Modes]
    ).

arguments([], [], _, _, []).
arguments([Mode|Modes], [Argument|Arguments], Module, Done, [New|News]) :-
    (   ( Mode == 0 ; Mode == (^) ; integer(Mode), subsumes_term(_>>_, Argument) ) -> body(Module, Done, Argument, New)
    ;   integer(Mode), callable(Argument), Argument = Other:Inner
    ->  ( atom(Other) -> New = Other:Plain, arguments([Mode], [Inner], Other, Done, [Plain]) ; New = Argument )
    ;   integer(Mode), callable(Argument) -> closure(Module, Done, Mode, Argument, New)
    ;   Mode == (//), callable(Argument) -> grammar_body(Module, Done, Argument, New)
    ;   New = Argument
    ),
    arguments(Modes, Arguments, Module, Done, News).

% A closure whose goal expands becomes a lambda that shares its variables.
closure(Module, Done, Count, Closure, New) :-
    length(Extra, Count),
    Closure =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All,
    body(Module, Done, Goal, Expanded),
    ( Expanded == Goal -> New = Closure ; New = {Closure}/Extra>>Expanded ).

% So does a grammar body. One that cannot be translated is left to raise its error when it runs.
grammar_body(Module, Done, Body, New) :-
    (   catch(dcg_translate_rule((start --> Body), (start(Before, After) :- Goal)), error(_, _), fail),
        \+ ( sub_term(Part, Goal), subsumes_term(phrase(_, _, _), Part) ),  % a part of Body that is not known yet
        body(Module, Done, Goal, Expanded),
        Expanded \== Goal
    ->  New = call({Body}/[Before, After]>>Expanded)
    ;   New = Body
    ).
