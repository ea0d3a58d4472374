% Counts, sums, extremes and collections over the solutions of a goal.

:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2, free_variables/4]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

%! aggregate_all(+Template, :Goal, -Result)
%  Result sums up all solutions of Goal. Template is count, sum(Expr), max(Expr), min(Expr), max(Expr, Witness),
%  min(Expr, Witness), bag(X), set(X), or a compound of these such as r(count, sum(X)). With no solutions, max and
%  min fail. A lone count, sum, max or min runs in constant space.
aggregate_all(Template, Goal, Result) :-
    ( var(Template) -> instantiation_error(Template) ; over_all(Template, Goal, Value) ),
    Result = Value.

over_all(count, Goal, Count) :- !,
    State = count(0),
    (   call(Goal), arg(1, State, Count0), Count1 is Count0 + 1, nb_setarg(1, State, Count1), fail
    ;   arg(1, State, Count)
    ).
over_all(sum(Expr), Goal, Sum) :- !,
    State = sum(0),
    (   call(Goal), arg(1, State, Sum0), Sum1 is Sum0 + Expr, nb_setarg(1, State, Sum1), fail
    ;   arg(1, State, Sum)
    ).
over_all(max(Expr), Goal, Max) :- !,
    State = max(none),
    (   call(Goal),
        arg(1, State, Max0),
        ( Max0 == none -> Max1 is Expr ; Max1 is max(Max0, Expr), Max1 \== Max0 ),
        nb_setarg(1, State, Max1),
        fail
    ;   arg(1, State, Max), Max \== none
    ).
over_all(min(Expr), Goal, Min) :- !,
    State = min(none),
    (   call(Goal),
        arg(1, State, Min0),
        ( Min0 == none -> Min1 is Expr ; Min1 is min(Min0, Expr), Min1 \== Min0 ),
        nb_setarg(1, State, Min1),
        fail
    ;   arg(1, State, Min), Min \== none
    ).
over_all(max(Expr, Witness), Goal, max(Max, Best)) :- !, extreme(1, Expr, Witness, Goal, Max, Best).
over_all(min(Expr, Witness), Goal, min(Min, Best)) :- !, extreme(-1, Expr, Witness, Goal, Min, Best).
over_all(Template, Goal, Result) :-
    plan(Template, Row, Plan),
    unquantified(Goal, Plain),
    findall(Row, Plain, Rows),
    summary(Plan, Rows, Result).

% The first solution for which Sign * Expr is largest.
extreme(Sign, Expr, Witness, Goal, Extreme, Best) :-
    State = best(none, none),
    (   call(Goal),
        Value is Expr,
        arg(1, State, Leader),
        ( Leader == none -> true ; Sign * Value > Sign * Leader ),
        nb_setarg(1, State, Value),
        nb_setarg(2, State, Witness),
        fail
    ;   State = best(Extreme, Best), Extreme \== none
    ).

unquantified(Goal, Plain) :-
    strip_module(Goal, Module, Inner),
    ( nonvar(Inner), Inner = _^Scope -> unquantified(Module:Scope, Plain) ; Plain = Module:Inner ).

%! aggregate_all(+Template, @Discriminator, :Goal, -Result)
%  As aggregate_all/3, but solutions that agree on Discriminator and on Template's values count once.
aggregate_all(Template, Discriminator, Goal, Result) :-
    plan(Template, Row, Plan),
    unquantified(Goal, Plain),
    findall(Discriminator-Row, Plain, Found),
    sort(Found, Pairs),
    pairs_values(Pairs, Rows),
    summary(Plan, Rows, Result).

%! aggregate(+Template, :Goal, -Result)
%! aggregate(+Template, @Discriminator, :Goal, -Result)
%  As aggregate_all, but like bagof/3 there is one Result for each binding of the free variables of Goal, Var^Goal
%  hides a variable, and no solutions means failure.
aggregate(Template, Goal, Result) :-
    plan(Template, Row, Plan),
    bagof(Row, Goal, Rows),
    summary(Plan, Rows, Result).

aggregate(Template, Discriminator, Goal, Result) :-
    plan(Template, Row, Plan),
    setof(Discriminator-Row, Goal, Pairs),
    pairs_values(Pairs, Rows),
    summary(Plan, Rows, Result).

% Row is what Template needs from each solution, and Plan is how to sum the rows up.
plan(Template, Row, Plan) :-
    (   compound(Template), \+ operation(Template, _, _)
    ->  compound_name_arguments(Template, Name, Parts),
        maplist(column_plan, Parts, Row, Plans),
        Plan = columns(Name, Plans)
    ;   column_plan(Template, Row, Plan)
    ).

column_plan(Template, Cell, Plan) :-
    (   var(Template) -> instantiation_error(Template)
    ;   operation(Template, Cell, Plan) -> true
    ;   domain_error(aggregate_template, Template)
    ).

operation(count, 1, sum).
operation(sum(X), X, sum).
operation(max(X), X, max).
operation(min(X), X, min).
operation(max(X, Witness), X-Witness, max_witness).
operation(min(X, Witness), X-Witness, min_witness).
operation(bag(X), X, bag).
operation(set(X), X, set).

summary(sum, Xs, Sum) :- sum_list(Xs, Sum).
summary(max, Xs, Max) :- max_list(Xs, Expr), Value is Expr, Max = Value.
summary(min, Xs, Min) :- min_list(Xs, Expr), Value is Expr, Min = Value.
summary(max_witness, [Expr-Witness|Pairs], max(Max, Best)) :- X is Expr, leader(Pairs, 1, X-Witness, Max-Best).
summary(min_witness, [Expr-Witness|Pairs], min(Min, Best)) :- X is Expr, leader(Pairs, -1, X-Witness, Min-Best).
summary(bag, Xs, Xs).
summary(set, Xs, Set) :- sort(Xs, Set).
summary(columns(Name, Plans), Rows, Result) :-
    column_summaries(Plans, Rows, Values),
    compound_name_arguments(Whole, Name, Values),
    Result = Whole.

leader([], _, Best, Best).
leader([Expr-Witness|Pairs], Sign, Value0-Witness0, Best) :-
    Value is Expr,
    (   Sign * Value > Sign * Value0
    ->  leader(Pairs, Sign, Value-Witness, Best)
    ;   leader(Pairs, Sign, Value0-Witness0, Best)
    ).

column_summaries([], _, []).
column_summaries([Plan|Plans], Rows, [Value|Values]) :-
    first_column(Rows, Column, Rest),
    summary(Plan, Column, Value),
    column_summaries(Plans, Rest, Values).

first_column([], [], []).
first_column([[X|Row]|Rows], [X|Column], [Row|Rest]) :- first_column(Rows, Column, Rest).

%! foreach(:Generator, :Goal)
%  Calls the conjunction of one instance of Goal for each solution of Generator. Unlike forall/2, it keeps what
%  they bind: the variables of Goal that are not in Generator are shared by all instances.
foreach(Generator, Goal) :-
    other_variables(Generator, Goal, Shared),
    other_variables(Shared, Goal, Varying),
    findall(Varying, Generator, Rows),
    instances(Rows, Shared, Shared-Varying-Goal).

instances([], _, _).
instances([Row|Rows], Shared, Pattern) :-
    copy_term_nat(Pattern, Shared-Row-Goal),
    call(Goal),
    instances(Rows, Shared, Pattern).

% Others has the variables of Term that are not in Known.
other_variables(Known, Term, Others) :-
    term_variables(Known, Variables),
    term_variables(Variables-Term, All),
    append(Variables, Others, All).

%! free_variables(+Goal, @Template, +Known, -Free)
%  Free has the variables of Goal that are not in Template or Known, followed by Known. Variables under \+, left
%  of ^, or in the template of an inner bagof/3 or setof/3 are not free there.
free_variables(Goal, Template, Known, Free) :-
    phrase(unbound_in(Goal, Template-Known), Found),
    term_variables(Found, New),
    append(New, Known, Free).

unbound_in(Term, Bound) --> { var(Term) }, !, ( { other_variables(Bound, Term, [_]) } -> [Term] ; [] ).
unbound_in(\+ _, _) --> !.
unbound_in(not(_), _) --> !.
unbound_in(Hidden^Goal, Bound) --> !, unbound_in(Goal, Hidden-Bound).
unbound_in(bagof(Hidden, Goal, List), Bound) --> !, unbound_in(Goal-List, Hidden-Bound).
unbound_in(setof(Hidden, Goal, List), Bound) --> !, unbound_in(Goal-List, Hidden-Bound).
unbound_in(Term, Bound) --> { compound(Term) }, !,
    { compound_name_arguments(Term, _, Arguments) },
    unbound_in_each(Arguments, Bound).
unbound_in(_, _) --> [].

unbound_in_each([], _) --> [].
unbound_in_each([Term|Terms], Bound) --> unbound_in(Term, Bound), unbound_in_each(Terms, Bound).
