% Lists whose elements are computed when unification reaches them. Each is computed once, even after backtracking.
:- module(lazy_lists, [
    lazy_list/2, lazy_list/3, lazy_list_materialize/1, lazy_list_length/2, lazy_get_codes/4, lazy_read_terms/4,
    lazy_read_lines/4, lazy_findall/3, lazy_findall/4, lazy_engine_next/4
]).

:- meta_predicate lazy_list(2, -), lazy_list(3, +, -), lazy_findall(?, 0, -), lazy_findall(+, ?, 0, -).

%! lazy_list(:Next, -List)
%  call(Next, Slice, Tail) gives the next elements of List as a difference list, with Tail = [] at the end.
lazy_list(Next, List) :- put_attr(List, lazy_lists, lazy(slices(Next), _)).

%! lazy_list(:Next, +State, -List)
%  call(Next, State, NewState, Element) gives the next element of List, or fails at the end.
lazy_list(Next, State, List) :- put_attr(List, lazy_lists, lazy(states(Next, State), _)).

attr_unify_hook(Lazy, Value) :-
    Lazy = lazy(Source, Known),
    ( var(Known) -> once(more(Source, Slice)), nb_setarg(2, Lazy, Slice) ; true ),
    arg(2, Lazy, Value).

more(slices(Next), Slice) :- call(Next, Slice, Tail), ( Tail == [] -> true ; lazy_list(Next, Tail) ).
more(states(Next, State), Slice) :-
    ( call(Next, State, New, Element) -> Slice = [Element|Tail], lazy_list(Next, New, Tail) ; Slice = [] ).

%! lazy_findall(?Template, :Goal, -List)
%! lazy_findall(+Chunk, ?Template, :Goal, -List)
%  Like findall/3, but an engine finds the solutions only as List is read: one at a time, or Chunk at a time.
lazy_findall(Template, Goal, List) :- lazy_findall(1, Template, Goal, List).

lazy_findall(Chunk, Template, Goal, List) :-
    must_be(positive_integer, Chunk),
    engine_create(Template, Goal, Engine),
    lazy_list(lazy_engine_next(Engine, Chunk), List).

%! lazy_engine_next(+Engine, +Count, -Slice, -Tail)
%  A source for lazy_list/2: Count of an engine's answers at a time. Destroys the engine after the last.
lazy_engine_next(Engine, Count, Slice, Tail) :-
    (   Count =:= 0 -> Slice = Tail
    ;   engine_next(Engine, Item) -> Slice = [Item|More], Left is Count - 1, lazy_engine_next(Engine, Left, More, Tail)
    ;   engine_destroy(Engine), Slice = [], Tail = []
    ).

%! lazy_list_materialize(?List)
%! lazy_list_length(?List, -Length)
%  Computes the whole of a lazy list.
lazy_list_materialize(List) :- lazy_list_length(List, _).
lazy_list_length(List, Length) :- count(List, 0, Length).

count(List, Before, Length) :-
    ( List = [_|Tail] -> Next is Before + 1, count(Tail, Next, Length) ; List = [], Length = Before ).

%! lazy_get_codes(+Stream, +Count, -Slice, -Tail)
%! lazy_read_terms(+Stream, +Options, -Slice, -Tail)
%! lazy_read_lines(+Stream, +Options, -Slice, -Tail)
%  Sources for lazy_list/2. Options are chunk(Count), those of read_term/3 for terms, and as(Type) for lines, where
%  Type is `string`, `atom`, `codes` or `chars`.
lazy_get_codes(Stream, Count, Slice, Tail) :- slice(Count, get_code(Stream), -1, Slice, Tail).

lazy_read_terms(Stream, Options, Slice, Tail) :-
    select_option(chunk(Count), Options, Others, 10),
    slice(Count, next_term(Stream, Others), end_of_file, Slice, Tail).

lazy_read_lines(Stream, Options, Slice, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    slice(Count, next_line(Stream, Type), -1, Slice, Tail).

next_term(Stream, Options, Term) :- read_term(Stream, Term, Options).

next_line(Stream, Type, Line) :-
    read_line_to_string(Stream, Text),
    ( Text == end_of_file -> Line = -1 ; Sink =.. [Type, Line], format(Sink, "~s", [Text]) ).

slice(Count, Read, End, Slice, Tail) :-
    (   Count =:= 0 -> Slice = Tail
    ;   call(Read, Item), Item \== End -> Slice = [Item|More], Left is Count - 1, slice(Left, Read, End, More, Tail)
    ;   Slice = [], Tail = []
    ).
