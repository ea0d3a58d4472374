% Engines: goals that run apart from their caller, and hand over one answer at a time.

:- module('$engines', [engine_create/3, engine_create/4, engine_next_reified/2, engine_post/3, current_engine/1]).

:- meta_predicate engine_create(?, 0, ?), engine_create(?, 0, -, +).

%! engine_create(?Template, :Goal, ?Engine)
%! engine_create(?Template, :Goal, -Engine, +Options)
%  Makes an engine for a copy of Goal, whose answers are the instances of Template. It starts at the first
%  engine_next/2, and runs on the budget of whichever query asks. An atom for Engine, or the option alias(Atom), names
%  it. Other options concern threads and the sizes of stacks, and mean nothing here.
engine_create(Template, Goal, Engine) :-
    ( '$take_orphan'(Orphan), is_engine(Orphan) -> engine_destroy(Orphan) ; true ),
    '$engine_create'(Template, Goal, Engine).

engine_create(Template, Goal, Engine, Options) :-
    must_be(list, Options),
    ( option(alias(Alias), Options) -> must_be(atom, Alias), Engine = Alias ; true ),
    engine_create(Template, Goal, Engine).

%! engine_next_reified(+Engine, -Reply)
%  The same as engine_next/2, but Reply is the(Term), `no` or exception(Ball).
engine_next_reified(Engine, Reply) :-
    (   catch(engine_next(Engine, Term), Ball, true)
    ->  ( var(Ball) -> Reply = the(Term) ; Reply = exception(Ball) )
    ;   Reply = no
    ).

%! engine_post(+Engine, +Term, -Reply)
%  engine_post/2 and then engine_next/2.
engine_post(Engine, Term, Reply) :- engine_post(Engine, Term), engine_next(Engine, Reply).

%! current_engine(?Engine)
%  Engine exists.
current_engine(Engine) :-
    ( var(Engine) -> '$engines'(Found), sort(Found, Engines), '$member'(Engine, Engines) ; true ),
    is_engine(Engine).
