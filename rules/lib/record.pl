% Compound terms whose arguments have names.
:- module(record, [(record)/1, op(1150, fx, record)]).

:- meta_predicate record(:).

%! record(:Declarations)
%  The directive `:- record point(x:integer=0, y).` defines `point_x(Point, X)`, `point_data(Name, Point, Value)`,
%  `default_point(Point)`, `is_point(Term)`, `make_point(Fields, Point)`, `make_point(Fields, Point, Others)`,
%  `set_x_of_point(X, Old, New)`, `set_x_of_point(X, Point)`, `nb_set_x_of_point(X, Point)`,
%  `set_point_field(Field, Old, New)`, `set_point_fields(Fields, Old, New)` and
%  `set_point_fields(Fields, Old, New, Others)`. A field is written `x(1)`. Types and defaults are optional.
record(Module:Declarations) :-
    comma_list(Declarations, Each),
    forall(member(Declaration, Each),
           (   must_be(compound, Declaration),
               Declaration =.. [Name|Specifications],
               maplist(field, Specifications, Fields),
               forall(definition(Name, Fields, Clause), compile_aux_clauses([Module:Clause]))
           )).

field(Specification, field(Name, Type, Default)) :-
    ( Specification = (Typed = Default) -> true ; Typed = Specification ),
    ( Typed = Name:Type -> true ; Name = Typed, Type = any ),
    must_be(atom, Name).

definition(Name, Fields, Head) :-
    argument(Name, Fields, field(Field, _, _), _, Record, Value),
    goal([Name, Field], [Record, Value], Head).
definition(Name, Fields, Head) :-
    argument(Name, Fields, field(Field, _, _), _, Record, Value),
    goal([Name, data], [Field, Record, Value], Head).
definition(Name, Fields, Head) :-
    maplist(arg(3), Fields, Defaults),
    Record =.. [Name|Defaults],
    goal([default, Name], [Record], Head).
definition(Name, Fields, (Head :- nonvar(Term), Term = Record, record:typed(Fields, Values))) :-
    same_length(Fields, Values),
    Record =.. [Name|Values],
    goal([is, Name], [Term], Head).
definition(Name, Fields, (Head :- must_be(Type, Value))) :-
    replaced(Name, Fields, field(Field, Type, _), Value, Old, New),
    goal([set, Field, of, Name], [Value, Old, New], Head).
definition(Name, Fields, (Head :- must_be(Type, Value), call(Change, N, Record, Value))) :-
    member(Verb-Change, [set-setarg, nb_set-nb_setarg]),
    nth1(N, Fields, field(Field, Type, _)),
    goal([Verb, Field, of, Name], [Value, Record], Head).
definition(Name, Fields, (Head :- must_be(Type, Value))) :-
    replaced(Name, Fields, field(Field, Type, _), Value, Old, New),
    Setting =.. [Field, Value],
    goal([set, Name, field], [Setting, Old, New], Head).
definition(Name, _, (Head :- context_module(Module), record:set_fields(Settings, Module:Set, Old, New, Others))) :-
    goal([set, Name, field], [], Set),
    goal([set, Name, fields], [Settings, Old, New, Others], Head).
definition(Name, _, (Head :- Set)) :-
    goal([set, Name, fields], [Settings, Old, New], Head),
    goal([set, Name, fields], [Settings, Old, New, []], Set).
definition(Name, _, (Head :- Default, Set)) :-
    member(Others, [[], [_]]),
    goal([make, Name], [Settings, Record|Others], Head),
    goal([default, Name], [Start], Default),
    goal([set, Name, fields], [Settings, Start, Record|Others], Set).

goal(Words, Arguments, Goal) :- atomic_list_concat(Words, '_', Name), Goal =.. [Name|Arguments].

argument(Name, Fields, Field, N, Record, Value) :-
    nth1(N, Fields, Field),
    length(Fields, Arity),
    functor(Record, Name, Arity),
    arg(N, Record, Value).

replaced(Name, Fields, Field, Value, Old, New) :-
    argument(Name, Fields, Field, N, Old, _),
    Old =.. [_|Before],
    nth1(N, Before, _, Kept),
    nth1(N, After, Value, Kept),
    New =.. [Name|After].

typed([], []).
typed([field(_, Type, _)|Fields], [Value|Values]) :-
    ( var(Value) -> true ; is_of_type(Type, Value) ),
    typed(Fields, Values).

set_fields([], _, Record, Record, []).
set_fields([Setting|Settings], Set, Old, New, Others) :-
    ( call(Set, Setting, Old, Next) -> Others = More ; Next = Old, Others = [Setting|More] ),
    set_fields(Settings, Set, Next, New, More).
