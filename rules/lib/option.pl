% Option lists, whose elements are Name(Value) or Name = Value.

:- module(swi_option, [option/2, option/3, select_option/3, select_option/4, merge_options/3, meta_options/3]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options)
%! option(?Option, +Options, +Default)
%  Option unifies with the first of Options that has its name and arity; Name(Value) comes before Name = Value.
%  If there is none, option/2 fails, and option/3 unifies the value of Option with Default.
option(Option, Options) :- select_option(Option, Options, _).

option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest)
%! select_option(?Option, +Options, -Rest, +Default)
%  As option/2 and option/3, and Rest is Options without the one found.
select_option(Option, Options, Rest) :- named_like(Option, Options, Found, Others), Option = Found, Rest = Others.

select_option(Option, Options, Rest, Default) :-
    (   named_like(Option, Options, Found, Others)
    ->  Option = Found, Rest = Others
    ;   arg(1, Option, Default), Rest = Options
    ).

named_like(Option, Options, Found, Rest) :-
    ( is_list(Options) -> true ; must_be(list, Options) ),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Rest)
    ->  true
    ;   Arity =:= 1, arg(1, Found, Value), selectchk(Name = Value, Options, Rest)
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old that New does not name, all as Name(Value). It is sorted unless
%  one of the lists is empty.
merge_options(New, Old, Merged) :-
    maplist(canonical, New, Winners),
    maplist(canonical, Old, Others),
    exclude(overridden(Winners), Others, Kept),
    append(Winners, Kept, All),
    ( ( New == [] ; Old == [] ) -> Merged = All ; sort(All, Merged) ).

canonical(Option, Canonical) :-
    must_be(callable, Option),
    ( Option = (Name = Value) -> Canonical =.. [Name, Value] ; Canonical = Option ).

overridden(Winners, Option) :- named_like(Option, Winners, _, _).

%! meta_options(:IsMeta, :Options0, -Options)
%  Options is Options0 with the caller's module put on each value for which call(IsMeta, Name) holds.
meta_options(IsMeta, Qualified, Options) :-
    strip_module(Qualified, Module, Options0),
    must_be(list, Options0),
    maplist(qualified(IsMeta, Module), Options0, Options).

qualified(IsMeta, Module, Option0, Option) :-
    (   Option0 = (Name = Value), call(IsMeta, Name) -> Option = (Name = (Module:Value))
    ;   Option0 =.. [Name, Value], call(IsMeta, Name) -> Option =.. [Name, Module:Value]
    ;   Option = Option0
    ).
