% Working on all the keys of a dict, and on lists of dicts.

:- module(dicts, [
    dict_keys/2, dict_size/2, mapdict/2, mapdict/3, mapdict/4, dicts_same_tag/2, dicts_same_keys/2,
    dicts_to_same_keys/3, dict_fill/4, dict_no_fill/3, dicts_join/3, dicts_join/4, dicts_slice/3, dicts_to_compounds/4
]).

:- meta_predicate
    mapdict(2, +), mapdict(3, +, ?), mapdict(4, +, ?, ?), dicts_to_same_keys(+, 3, -), dicts_to_compounds(?, +, 3, ?).

%! dict_keys(+Dict, -Keys)
%! dict_size(+Dict, -Count)
%  Its keys in order, and their number.
dict_keys(Dict, Keys) :- columns(Dict, _, Keys, _).
dict_size(Dict, Count) :- must_be(dict, Dict), functor(Dict, _, Arity), Count is Arity // 2.

%! mapdict(:Goal, +Dict)
%! mapdict(:Goal, +Dict, ?Dict2)
%! mapdict(:Goal, +Dict, ?Dict2, ?Dict3)
%  Calls Goal with each key and its value in each of the dicts, which have the same tag and keys.
mapdict(Goal, Dict) :- columns(Dict, _, Keys, Values), maplist(Goal, Keys, Values).

mapdict(Goal, Dict, Dict2) :-
    columns(Dict, Tag, Keys, Values),
    alike(Dict2, Tag, Keys, Values2),
    maplist(Goal, Keys, Values, Values2).

mapdict(Goal, Dict, Dict2, Dict3) :-
    columns(Dict, Tag, Keys, Values),
    alike(Dict2, Tag, Keys, Values2),
    alike(Dict3, Tag, Keys, Values3),
    maplist(Goal, Keys, Values, Values2, Values3).

columns(Dict, Tag, Keys, Values) :-
    must_be(dict, Dict),
    dict_pairs(Dict, Tag, Pairs),
    pairs_keys_values(Pairs, Keys, Values).

alike(Dict, Tag, Keys, Values) :- pairs_keys_values(Pairs, Keys, Values), dict_pairs(Dict, Tag, Pairs).

%! dicts_same_tag(+Dicts, ?Tag)
%! dicts_same_keys(+Dicts, ?Keys)
%  All the dicts have this tag, or these keys.
dicts_same_tag(Dicts, Tag) :- maplist(has_tag(Tag), Dicts).
dicts_same_keys(Dicts, Keys) :- maplist(has_keys(Keys), Dicts).

has_tag(Tag, Dict) :- is_dict(Dict, Tag).
has_keys(Keys, Dict) :- is_dict(Dict), dict_keys(Dict, Keys).

%! dicts_to_same_keys(+Dicts, :OnEmpty, -Filled)
%  Each dict gets the keys of all the others, with values from call(OnEmpty, Key, Dict, Value).
dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    maplist(dict_keys, Dicts, Sets),
    ord_union(Sets, Keys),
    maplist(filled(Keys, OnEmpty), Dicts, Filled).

filled(Keys, OnEmpty, Dict, Filled) :-
    maplist(value_or(OnEmpty, Dict), Keys, Values),
    is_dict(Dict, Tag),
    alike(Filled, Tag, Keys, Values).

value_or(OnEmpty, Dict, Key, Value) :-
    ( get_dict(Key, Dict, Found) -> Value = Found ; call(OnEmpty, Key, Dict, Value) ).

%! dict_fill(+Filler, +Key, +Dict, -Value)
%! dict_no_fill(+Key, +Dict, -Value)
%  For OnEmpty: the first gives a copy of Filler, and the second raises an existence error.
dict_fill(Filler, _, _, Value) :- copy_term(Filler, Value).
dict_no_fill(Key, Dict, Value) :- get_dict_ex(Key, Dict, Value).

%! dicts_join(+Key, +Dicts, -Joined)
%! dicts_join(+Key, +Dicts1, +Dicts2, -Joined)
%  Merges the dicts that have the same value for Key, and sorts them by it. Fails if two of those disagree.
dicts_join(Key, Dicts, Joined) :-
    map_list_to_pairs(get_dict_ex(Key), Dicts, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(joined, Groups, Joined).

dicts_join(Key, Dicts1, Dicts2, Joined) :- append(Dicts1, Dicts2, Dicts), dicts_join(Key, Dicts, Joined).

joined(_-[First|Others], Joined) :- foldl(merged, Others, First, Joined).

merged(Dict, Before, After) :- Dict >:< Before, put_dict(Dict, Before, After).

%! dicts_slice(+Keys, +Dicts, -Slices)
%  Each dict with only those of Keys that it has.
dicts_slice(Keys, Dicts, Slices) :- maplist(slice(Keys), Dicts, Slices).

slice(Keys, Dict, Slice) :-
    dict_pairs(Dict, Tag, Pairs),
    include(is_among(Keys), Pairs, Kept),
    dict_pairs(Slice, Tag, Kept).

is_among(Keys, Key-_) :- memberchk(Key, Keys).

%! dicts_to_compounds(?Dicts, +Keys, :OnEmpty, ?Compounds)
%  Each compound term is named by its dict's tag, or `row`, and has the values of Keys as its arguments.
dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :- maplist(as_compound(Keys, OnEmpty), Dicts, Compounds).

as_compound(Keys, OnEmpty, Dict, Compound) :-
    (   is_dict(Dict, Tag)
    ->  ( var(Tag) -> Name = row ; Name = Tag ),
        maplist(value_or(OnEmpty, Dict), Keys, Values),
        compound_name_arguments(Compound, Name, Values)
    ;   compound_name_arguments(Compound, Tag, Values),
        alike(Dict, Tag, Keys, Values)
    ).
