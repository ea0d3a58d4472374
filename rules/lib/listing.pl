% Printing clauses and predicates as source text.

:- module(prolog_listing, [listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2, portray_clause/3]).
:- use_module('$library'(texts/reading), [source_text/2, as_stored/3]).
:- meta_predicate listing(:), listing(:, +), portray_clause(+, +, :).

%! listing
%! listing(:Spec)
%! listing(:Spec, +Options)
%  Prints the predicates named by Spec, or all those of `user`. Spec is Name, Name/Arity, Name//Arity,
%  a head that selects clauses, or a list of these. Clauses from a file keep its variable names,
%  unless Options holds variable_names(generated). With source(true) they are shown as the file has them.
listing :- list_module(user).

list_module(Module) :-
    forall(( predicates(Module, _, _, Found), member(Module:Name/Arity, Found), \+ sub_atom(Name, 0, _, _, $) ),
           ( functor(Head, Name, Arity), nl, list_predicate(Module, Head, []) )).

listing(Spec) :-
    listing(Spec, []).

listing(Qualified, Options) :-
    strip_module(Qualified, Context, Plain),
    ( nonvar(Plain), Plain = Module:Spec -> true ; Module = Context, Spec = Plain ),
    (   is_list(Spec)
    ->  forall(member(One, Spec), listing(Module:One, Options))
    ;   pattern(Spec, Name, Arity, Head),
        visible_predicates(Module, Name, Arity, Found),
        ( Found == [] -> existence_error(procedure, Spec) ; true ),
        forall(member(Home:Name/Arity, Found),
               ( functor(Head, Name, Arity), list_predicate(Home, Head, Options), nl ))
    ).

pattern(Spec, _, _, _) :- var(Spec), !, instantiation_error(Spec).
pattern(Name/Arity, Name, Arity, _) :- !.
pattern(Name//Written, Name, Arity, _) :- !, ( var(Written) -> true ; Arity is Written + 2 ).
pattern(Name, Name, _, _) :- atom(Name), !.
pattern(Head, Name, Arity, Head) :- must_be(callable, Head), functor(Head, Name, Arity).

% The module's own predicates, or else those that it can call, or else those of any module.
visible_predicates(Module, Name, Arity, Found) :-
    (   predicates(Module, Name, Arity, Found), Found \== []
    ->  true
    ;   atom(Module), atom(Name),
        findall(Home:Name/Arity, callable_predicate(Module, Name, Arity, Home), Found), Found \== []
    ->  true
    ;   predicates(_, Name, Arity, Found)
    ).

predicates(Module, Name, Arity, Sorted) :-
    findall(Module:Name/Arity,
            (   ( var(Module) -> current_module(Module) ; true ),
                ( atom(Name), integer(Arity) -> functor(Head, Name, Arity) ; true ),
                current_predicate(Name, Module:Head),
                \+ predicate_property(Module:Head, imported_from(_)),
                functor(Head, Name, Arity)
            ),
            Found),
    sort(Found, Sorted).

callable_predicate(Module, Name, Arity, Home) :-
    ( integer(Arity) -> true ; between(0, 10, Arity) ),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined),
    ( predicate_property(Module:Head, imported_from(From)) -> Home = From ; Home = Module ).

list_predicate(Module, Head, _) :-
    predicate_property(Module:Head, foreign),
    !,
    functor(Head, Name, Arity),
    format("%   Foreign: ~q~n", [Module:Name/Arity]).
list_predicate(Module, Head, Options) :-
    findall(Declaration, declaration(Module, Head, Declaration), Declarations),
    forall(member(Keyword-Subject, Declarations), format(":- ~w ~q.~n", [Keyword, Subject])),
    ( Declarations == [] -> true ; nl ),
    source_clauses(Module, Head, Options, Sources),
    forall(clause(Module:Head, Body), list_clause(Module, (Head :- Body), Sources, Options)).

list_clause(Module, Clause, Sources, Options) :-
    (   \+ empty_assoc(Sources), variant_hash(Clause, Key), get_assoc(Key, Sources, Alike),
        member(source(Source, Names, Line, Text), Alike), Source =@= Clause
    ->  Source = Clause
    ;   Names = []
    ),
    Clause = (Head :- _),
    (   nonvar(Text), option(source(true), Options)
    ->  predicate_property(Module:Head, file(File)), format("% From ~w:~d~n~s~n", [File, Line, Text])
    ;   current_output(Out),
        portray_clause(Out, Clause, [module(Module), variable_names(Names)])
    ).

declaration(Module, Head, Keyword-Subject) :-
    functor(Head, Name, Arity),
    Indicator = Name/Arity,
    ( predicate_property(Module:Head, incremental) -> Declared = (Indicator as incremental) ; Declared = Indicator ),
    member(Property-Keyword-Subject, [tabled-(table)-Declared, (dynamic)-(dynamic)-Declared,
                                      (multifile)-(multifile)-Indicator, meta_predicate(Spec)-(meta_predicate)-Spec]),
    once(predicate_property(Module:Head, Property)).

% The clauses that the predicate's file holds for it, as far as they are needed. Sources leads from the variant
% hash of a clause to terms source(Clause, Names, Line, Text).
source_clauses(Module, Head, Options, Sources) :-
    (   (   option(source(true), Options) -> Wanted = all
        ;   \+ option(variable_names(generated), Options),
            \+ \+ ( clause(Module:Head, Body), \+ ground(Head-Body) ), Wanted = with_variables
        ),
        predicate_property(Module:Head, file(File)),
        source_text(File, Text)
    ->  setup_call_cleanup(open_string(Text, In),
                           findall(Pair, source_clause(In, Text, Module:Head, Wanted, Pair), Pairs),
                           close(In)),
        keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), ord_list_to_assoc(Groups, Sources)
    ;   empty_assoc(Sources)
    ).

source_clause(In, Whole, Module:Head, Wanted, Key-source(Clause, Names, Line, Text)) :-
    repeat,
    catch(read_term(In, Term, [module(Module), variable_names(Names), term_position(Start)]),
          error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  !, fail
    ;   ( Wanted == all -> true ; Names \== [] ), as_rule(Term, Rule), \+ Rule \= (Head :- _),
        as_stored(Rule, Module, Clause),
        variant_hash(Clause, Key),
        stream_position_data(line_count, Start, Line),
        stream_position_data(char_count, Start, Before),
        character_count(In, After),
        Length is After - Before,
        sub_string(Whole, Before, Length, _, Spelt),
        split_string(Spelt, "", " \t\r\n", [Text])
    ).

as_rule(Term, Rule) :-
    (   Term = (_ :- _) -> Rule = Term
    ;   Term = (_ --> _) -> catch(dcg_translate_rule(Term, Rule), error(_, _), fail)
    ;   Rule = (Term :- true)
    ).

%! portray_clause(+Clause)
%! portray_clause(+Stream, +Clause)
%! portray_clause(+Stream, +Clause, :Options)
%  Writes a clause so that it reads back, one goal to a line, with variables named A, B and so on, or `_` if they
%  occur once. Options are variable_names(Bindings), indent(Columns), and those of write_term/2. There is always a
%  full stop and a line end, and priority(N) is that of a goal.
portray_clause(Clause) :-
    current_output(Out),
    portray_clause(Out, Clause, user:[]).

portray_clause(Out, Clause) :-
    portray_clause(Out, Clause, user:[]).

portray_clause(Out, Term, Qualified) :-
    strip_module(Qualified, Context, Options),
    option(variable_names(Given), Options, []),
    option(indent(Indent), Options, 0),
    option(module(Module), Options, Context),
    option(spacing(Spacing), Options, next_argument),
    option(priority(Priority), Options, 999),
    exclude(is_layout_option, Options, Others),
    merge_options(Others, [quoted(true), numbervars(true)], Writing),
    copy_term_nat(Term-Given, Copy-Bindings),
    ( cyclic_term(Copy) -> term_factorized(Copy, Skeleton, Cycles), Clause = @(Skeleton, Cycles) ; Clause = Copy ),
    name_variables(Clause, Bindings, Names),
    Style = style(Module, goals(Priority, Spacing), [module(Module), variable_names(Names), '$for'(Out)|Writing]),
    with_output_to(string(Text), ( tab(Indent), layout_clause(Clause, Indent, Style) )),
    write(Out, Text),
    write_term(Out, '.', [partial(true), nl(true)]).

is_layout_option(Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    memberchk(Name, [variable_names, indent, module, spacing, priority, fullstop, nl]).

% The variables of a copy are bound to their names, which are then paired with the original's variables.
name_variables(Clause, Bindings, Names) :-
    term_variables(Clause, Vars),
    (   Vars == []
    ->  Names = []
    ;   term_singletons(Clause, Singletons),
        copy_term(Vars-Singletons-Bindings, Labels-Anonymous-Given),
        maplist(take_name, Given),
        maplist(take_underscore, Anonymous),
        fresh_names(Vars, Labels, 0, Bindings, Names)
    ).

take_name(Name = Label) :- ( var(Label) -> Label = Name ; true ).
take_underscore(Label) :- take_name('_' = Label).

fresh_names([], [], _, _, []).
fresh_names([Var|Vars], [Label|Labels], Count, Taken, [Label = Var|Names]) :-
    ( var(Label) -> fresh_name(Count, Taken, Label, Next) ; Next = Count ),
    fresh_names(Vars, Labels, Next, Taken, Names).

fresh_name(Count, Taken, Name, Next) :-
    format(atom(Candidate), "~W", ['$VAR'(Count), [numbervars(true)]]),
    Following is Count + 1,
    (   memberchk(Candidate = _, Taken)
    ->  fresh_name(Following, Taken, Name, Next)
    ;   Name = Candidate, Next = Following
    ).

% Layout. Each predicate starts writing at column Indent, and leaves the last line open.

layout_clause(Clause, Indent, Style) :-
    (   var(Clause)
    ->  term(Clause, 1200, Style)
    ;   Clause = (Head :- Body), Body == true
    ->  term(Head, 1199, Style)
    ;   compound(Clause), compound_name_arguments(Clause, Neck, [Head, Body]), memberchk(Neck, [:-, -->, =>])
    ->  term(Head, 1199, Style), format(" ~w", [Neck]),
        Inner is Indent + 4, newline(Inner), body(Body, Inner, Style)
    ;   ( Clause = (:- Body) ; Clause = (?- Body) )
    ->  functor(Clause, Neck, 1), format("~w ", [Neck]),
        Inner is Indent + 3, body(Body, Inner, Style)
    ;   control(Clause)
    ->  body(Clause, Indent, Style)
    ;   term(Clause, 1199, Style)
    ).

body(Body, Indent, Style) :-
    (   nonvar(Body), Body = (First, Rest)
    ->  goal(First, Indent, Style), write(','), newline(Indent), body(Rest, Indent, Style)
    ;   goal(Body, Indent, Style)
    ).

goal(Goal, Indent, Style) :-
    (   \+ compound(Goal)
    ->  term(Goal, 999, Style)
    ;   Goal = (_, _)
    ->  enclosed('(', Goal, ')', Indent, Style)
    ;   Goal = {Inside}
    ->  enclosed('{', Inside, '}', Indent, Style)
    ;   control(Goal)
    ->  write('(   '), branches(Goal, Indent, Style), newline(Indent), write(')')
    ;   Goal = (\+ Negated)
    ->  write('\\+ '), Inner is Indent + 3, goal(Negated, Inner, Style)
    ;   meta_arguments(Goal, Style, Kinds)
    ->  arguments(Goal, Kinds, Indent, Style)
    ;   wrapped(Goal, Indent, Style)
    ).

control(Goal) :-
    nonvar(Goal),
    ( Goal = (_, _) ; Goal = (_ ; _) ; Goal = (_ -> _) ; Goal = (_ *-> _) ),
    !.

enclosed(Open, Body, Close, Indent, Style) :-
    format("~w ", [Open]), Inner is Indent + 2, body(Body, Inner, Style), newline(Indent), write(Close).

branches(Goal, Indent, Style) :-
    (   nonvar(Goal), Goal = (Either ; Or)
    ->  branch(Either, Indent, Style), newline(Indent), write(';   '), branches(Or, Indent, Style)
    ;   branch(Goal, Indent, Style)
    ).

branch(Goal, Indent, Style) :-
    Inner is Indent + 4,
    (   nonvar(Goal), ( Goal = (If -> Then), Arrow = '->  ' ; Goal = (If *-> Then), Arrow = '*-> ' )
    ->  body(If, Inner, Style), newline(Indent), write(Arrow), body(Then, Inner, Style)
    ;   body(Goal, Inner, Style)
    ).

% A call such as findall/3 is spread over lines if one of its goal arguments is a control construct.
meta_arguments(Goal, style(Module, _, _), Kinds) :-
    compound_name_arguments(Goal, Name, Arguments),
    once(( member(Argument, Arguments), control(Argument) )),
    \+ current_op(_, _, Module:Name),
    predicate_property(Module:Goal, meta_predicate(Spec)),
    Spec =.. [_|Kinds].

arguments(Term, Kinds, Indent, Style) :-
    compound_name_arguments(Term, Name, Arguments),
    format(string(Opening), "~q(", [Name]),
    write(Opening),
    string_length(Opening, Width),
    Inner is Indent + Width,
    items(Arguments, Kinds, Inner, Style),
    write(')').

items([Item|Items], [Kind|Kinds], Indent, Style) :-
    ( ( Kind == 0 ; Kind == (^) ) -> goal(Item, Indent, Style) ; wrapped(Item, Indent, Style) ),
    ( nonvar(Items), Items = [_|_] -> write(','), newline(Indent), items(Items, Kinds, Indent, Style) ; true ).

% A term that passes the right margin gets a line for each argument or element, unless it has an operator.
wrapped(Term, Indent, Style) :-
    Style = style(Module, goals(Priority, _), Options),
    (   compound(Term),
        compound_name_arity(Term, Name, Arity), Arity > 0, \+ memberchk(Name, [{}, '$dict', '$dot']),
        with_output_to(string(Text), write_term(Term, Options)),
        string_length(Text, Width), Indent + Width > 78,
        ( is_list(Term) -> true ; Term \= [_|_], \+ current_op(_, _, Module:Name) )
    ->  (   is_list(Term)
        ->  write('[ '), Inner is Indent + 2, items(Term, _, Inner, Style), newline(Indent), write(']')
        ;   arguments(Term, _, Indent, Style)
        )
    ;   term(Term, Priority, Style)
    ).

term(Term, Priority, style(_, goals(_, Spacing), Options)) :-
    write_term(Term, [priority(Priority), spacing(Spacing)|Options]).

newline(Indent) :- nl, tab(Indent).
