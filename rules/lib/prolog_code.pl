% Taking goals and clause bodies apart, and building them.
:- module(prolog_code, [
    comma_list/2, semicolon_list/2, mkconj/3, mkdisj/3, pi_head/2, head_name_arity/3, most_general_goal/2,
    extend_goal/3, is_control_goal/1, is_predicate_indicator/1
]).

%! comma_list(?Conjunction, ?Goals)
%! semicolon_list(?Disjunction, ?Goals)
%  Goals lists the parts of a conjunction or disjunction, however it nests.
comma_list(Conjunction, Goals) :- joined(',', Conjunction, Goals).
semicolon_list(Disjunction, Goals) :- joined(;, Disjunction, Goals).

joined(Operator, Body, Goals) :-
    (   var(Body), is_list(Goals) -> Goals = [First|Rest], join(Rest, First, Operator, Body)
    ;   parts(Operator, Body, Goals, [])
    ).

join([], Last, _, Last).
join([Next|Rest], Goal, Operator, Body) :- Body =.. [Operator, Goal, More], join(Rest, Next, Operator, More).

parts(Operator, Body) -->
    (   { compound(Body), compound_name_arguments(Body, Operator, [Left, Right]) }
    ->  parts(Operator, Left), parts(Operator, Right)
    ;   [Body]
    ).

%! mkconj(?A, ?B, -Conjunction)
%! mkdisj(?A, ?B, -Disjunction)
%  Joins two goals, leaving out a `true` from a conjunction and a `false` or `fail` from a disjunction.
mkconj(A, B, Conjunction) :- ( A == true -> Conjunction = B ; B == true -> Conjunction = A ; Conjunction = (A, B) ).
mkdisj(A, B, Disjunction) :- ( fails(A) -> Disjunction = B ; fails(B) -> Disjunction = A ; Disjunction = (A ; B) ).

fails(Goal) :- ( Goal == false -> true ; Goal == fail ).

%! pi_head(?Indicator, ?Head)
%! head_name_arity(?Head, ?Name, ?Arity)
%  Head is a goal for this predicate. A module before one is also before the other.
pi_head(Indicator, Head) :-
    (   ( qualified(Indicator) ; qualified(Head) ) -> Indicator = Module:Plain, Head = Module:Goal, pi_head(Plain, Goal)
    ;   nonvar(Indicator), Indicator = Name//Reduced -> Arity is Reduced + 2, functor(Head, Name, Arity)
    ;   Indicator = Name/Arity, functor(Head, Name, Arity)
    ).

head_name_arity(Head, Name, Arity) :-
    (   ( qualified(Head) ; qualified(Name) ) -> Head = Module:Goal, Name = Module:Plain, functor(Goal, Plain, Arity)
    ;   functor(Head, Name, Arity)
    ).

qualified(Term) :- nonvar(Term), Term = _:_.

%! most_general_goal(+Goal, -General)
%  General is Goal with a new variable for each argument.
most_general_goal(Goal, General) :- pi_head(Indicator, Goal), pi_head(Indicator, General).

%! extend_goal(?Closure, +Arguments, -Goal)
%  Goal is Closure with more arguments.
extend_goal(Closure, Arguments, Goal) :-
    (   var(Closure) -> Goal =.. [call, Closure|Arguments]
    ;   Closure = Module:Plain -> Goal = Module:Extended, extend_goal(Plain, Arguments, Extended)
    ;   Closure =.. Parts, append(Parts, Arguments, All), Goal =.. All
    ).

%! is_control_goal(@Goal)
%  Goal is a conjunction, disjunction, condition or negation.
is_control_goal(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    memberchk(Name/Arity, [(',')/2, (;)/2, ('|')/2, (->)/2, (*->)/2, (\+)/1]).

%! is_predicate_indicator(@Term)
%  Term is Name/Arity or Name//Arity, with or without a module.
is_predicate_indicator(Term) :-
    ground(Term),
    strip_module(Term, _, Plain),
    ( Plain = Name/Arity -> true ; Plain = Name//Arity ),
    atom(Name), integer(Arity), Arity >= 0.
