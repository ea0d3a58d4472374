% Option lists, whose elements are Name(Value) or Name = Value. A dict may stand for one.

:- module(swi_option, [
    option/2, option/3, select_option/3, select_option/4, merge_options/3, meta_options/3, dict_options/2
]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options)
%! option(?Option, +Options, +Default)
%  Option unifies with the first of Options that has its name and arity; Name(Value) comes before Name = Value.
%  If there is none, option/2 fails, and option/3 unifies the value of Option with Default.
option(Option, Options) :- named_like(Option, Options, Found, _), Option = Found.

option(Option, Options, Default) :-
    ( named_like(Option, Options, Found, _) -> Option = Found ; arg(1, Option, Default) ).

%! select_option(?Option, +Options, -Rest)
%! select_option(?Option, +Options, -Rest, +Default)
%  As option/2 and option/3, and Rest is Options without the one found.
select_option(Option, Options, Rest) :-
    named_like(Option, Options, Found, Written),
    Option = Found,
    without(Written, Options, Rest).

select_option(Option, Options, Rest, Default) :-
    (   named_like(Option, Options, Found, Written)
    ->  Option = Found, without(Written, Options, Rest)
    ;   arg(1, Option, Default), Rest = Options
    ).

without(Written, Options, Rest) :-
    ( is_dict(Options) -> del_dict(Written, Options, _, Others) ; selectchk(Written, Options, Others) ),
    Rest = Others.

% Options has Found, in the form Written or under that key.
named_like(Option, Options, Found, Written) :-
    Options \== [],
    ( is_list(Options) -> true ; is_dict(Options) -> true ; must_be(list, Options) ),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   Options \= [_|_] -> Arity =:= 1, arg(1, Found, Value), get_dict(Name, Options, Value), Written = Name
    ;   memberchk(Found, Options) -> Written = Found
    ;   Arity =:= 1, arg(1, Found, Value), Written = (Name = Value), memberchk(Written, Options)
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old that New does not name, all as Name(Value). It is sorted unless
%  one of the lists is empty.
merge_options(New, Old, Merged) :-
    as_list(New, Winners),
    as_list(Old, Others),
    (   ( Winners == [] ; Others == [] ) -> append(Winners, Others, Merged)
    ;   with_unnamed(Others, Winners, All), sort(All, Merged)
    ).

as_list(Options, List) :- ( is_dict(Options) -> dict_options(Options, List) ; maplist(canonical, Options, List) ).

canonical(Option, Canonical) :-
    (   \+ callable(Option) -> must_be(callable, Option)
    ;   Option = (Name = Value) -> Canonical =.. [Name, Value]
    ;   Canonical = Option
    ).

with_unnamed([], Winners, Winners).
with_unnamed([Option|Options], Winners, All) :-
    functor(Option, Name, Arity),
    functor(Like, Name, Arity),
    ( memberchk(Like, Winners) -> All = More ; All = [Option|More] ),
    with_unnamed(Options, Winners, More).

%! meta_options(:IsMeta, :Options0, -Options)
%  Options is Options0 with the caller's module put on each value for which call(IsMeta, Name) holds.
meta_options(IsMeta, Qualified, Options) :-
    strip_module(Qualified, Module, Options0),
    (   is_dict(Options0, Tag)
    ->  dict_options(Options0, List), maplist(qualified(IsMeta, Module), List, New), dict_create(Options, Tag, New)
    ;   must_be(list, Options0), maplist(qualified(IsMeta, Module), Options0, Options)
    ).

qualified(IsMeta, Module, Option0, Option) :-
    (   Option0 = (Name = Value), call(IsMeta, Name) -> Option = (Name = (Module:Value))
    ;   Option0 =.. [Name, Value], call(IsMeta, Name) -> Option =.. [Name, Module:Value]
    ;   Option = Option0
    ).

%! dict_options(?Dict, ?Options)
%  Dict has a key for each option. Of options with the same name, the first counts.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs), maplist(pair_option, Pairs, Options)
    ;   as_list(Options, List), maplist(pair_option, Pairs, List),
        sort(1, @<, Pairs, Firsts), dict_pairs(Dict, _, Firsts)
    ).

pair_option(Name-Value, Option) :- Option =.. [Name, Value].
