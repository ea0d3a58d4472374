% Dicts, written Tag{Key: Value, ...}. Keys are listed and enumerated in the standard order.

:- module('$dicts', [
    is_dict/2, get_dict/3, get_dict/5, get_dict_ex/3, del_dict/4, dict_pairs/3, dict_same_keys/2, select_dict/3,
    (:<)/2, (>:<)/2, b_set_dict/3, nb_set_dict/3, nb_link_dict/3, '.'/3
]).

%! is_dict(@Term, ?Tag)
%  Term is a dict with this tag.
is_dict(Term, Tag) :- is_dict(Term), arg(1, Term, Tag).

%! get_dict(?Key, +Dict, ?Value)
%! get_dict_ex(?Key, +Dict, ?Value)
%  Dict has Value under Key. If it lacks a Key that is given, the first fails and the second raises an error.
get_dict(Key, Dict, Value) :-
    (   nonvar(Key) -> '$dict_value'(Key, Dict, Value)
    ;   must_be(dict, Dict), '$dict_pairs'(Dict, _, Pairs), '$member'(Key-Value, Pairs)
    ).

get_dict_ex(Key, Dict, Value) :-
    (   var(Key) -> get_dict(Key, Dict, Value)
    ;   '$dict_value'(Key, Dict, Found) -> Value = Found
    ;   no_key(Key, Dict)
    ).

no_key(Key, Dict) :- throw(error(existence_error(key, Key, Dict), _)).

%! get_dict(?Key, +Dict, ?Old, +New, -Result)
%  Dict has Old under Key, and Result has New there instead.
get_dict(Key, Dict, Old, New, Result) :- get_dict(Key, Dict, Old), put_dict(Key, Dict, New, Result).

%! del_dict(?Key, +Dict, ?Value, -Rest)
%  Dict has Value under Key, and Rest is Dict without that key.
del_dict(Key, Dict, Value, Rest) :-
    get_dict(Key, Dict, Value),
    '$dict_pairs'(Dict, Tag, Pairs),
    selectchk(Key-_, Pairs, Others),
    dict_create(Rest, Tag, Others).

%! dict_pairs(?Dict, ?Tag, ?Pairs)
%  Dict has this tag and these Key-Value pairs. To make a dict, they may be in any order and any form that
%  dict_create/3 takes.
dict_pairs(Dict, Tag, Pairs) :- ( var(Dict) -> dict_create(Dict, Tag, Pairs) ; '$dict_pairs'(Dict, Tag, Pairs) ).

%! dict_same_keys(?Dict1, ?Dict2)
%  Both have the same keys. If one is unbound, it gets new variables for its tag and values.
dict_same_keys(Dict1, Dict2) :-
    (   var(Dict1), nonvar(Dict2) -> dict_same_keys(Dict2, Dict1)
    ;   '$dict_pairs'(Dict1, _, Pairs),
        pairs_keys(Pairs, Keys),
        pairs_keys(Open, Keys),
        dict_pairs(Dict2, _, Open)
    ).

%! +Select :< +From
%! select_dict(+Select, +From, -Rest)
%  From has each key of Select, and their values and the tags unify. Rest has the other keys of From.
Select :< From :-
    '$dict_pairs'(Select, Tag, Pairs),
    as_dict(From, Dict),
    is_dict(Dict, Tag),
    maplist(has_pair(Dict), Pairs).

select_dict(Select, From, Rest) :-
    Select :< From,
    as_dict(Select, Taken),
    '$dict_pairs'(From, _, Pairs),
    exclude(has_key(Taken), Pairs, Others),
    dict_create(Rest, _, Others).

%! +Dict1 >:< +Dict2
%  The tags unify, and so do the values of the keys that both have.
Dict1 >:< Dict2 :-
    '$dict_pairs'(Dict1, Tag, Pairs),
    as_dict(Dict2, Dict),
    is_dict(Dict, Tag),
    include(has_key(Dict), Pairs, Shared),
    maplist(has_pair(Dict), Shared).

has_pair(Dict, Key-Value) :- '$dict_value'(Key, Dict, Value).
has_key(Dict, Key-_) :- '$dict_argument'(Key, Dict, _).

as_dict(Data, Dict) :- ( is_list(Data) -> dict_create(Dict, _, Data) ; must_be(dict, Data), Dict = Data ).

%! b_set_dict(+Key, +Dict, +Value)
%! nb_set_dict(+Key, +Dict, +Value)
%! nb_link_dict(+Key, +Dict, +Value)
%  Overwrite the value of a key that Dict has, as setarg/3, nb_setarg/3 and nb_linkarg/3 do.
b_set_dict(Key, Dict, Value) :- argument(Key, Dict, N), setarg(N, Dict, Value).
nb_set_dict(Key, Dict, Value) :- argument(Key, Dict, N), nb_setarg(N, Dict, Value).
nb_link_dict(Key, Dict, Value) :- argument(Key, Dict, N), nb_linkarg(N, Dict, Value).

argument(Key, Dict, N) :- ( '$dict_argument'(Key, Dict, N) -> true ; no_key(Key, Dict) ).

%! '.'(+Dict, ?Function, ?Value)
%  What `Dict.Function` in a clause or a query becomes. Function is a key, which must be there; get(Path), which fails
%  if it is not; get(Path, Default); put(New); or put(Path, Value). A Path is a key, or keys joined by `/`.
'.'(Dict, Function, Value) :-
    (   ( \+ compound(Dict) ; Dict = [_|_] ) -> as_dict(Dict, Made), '.'(Made, Function, Value)
    ;   compound(Function) -> function(Function, Dict, Value)
    ;   get_dict_ex(Function, Dict, Value)
    ).

function(Function, Dict, Value) :-
    (   Function = get(Path) -> get_path(Path, Dict, Value)
    ;   Function = get(Path, Default) -> ( get_path(Path, Dict, Found) *-> Value = Found ; Value = Default )
    ;   Function = put(New) -> put_dict(New, Dict, Value)
    ;   Function = put(Path, New) -> put_path(Path, Dict, New, Value)
    ;   compound_name_arity(Function, Name, Arity),
        Why = 'Cornet has no user-defined functions on dicts, only get and put',
        throw(error(existence_error(dict_function, Name/Arity), context(_, Why)))
    ).

get_path(Path, Dict, Value) :-
    (   nonvar(Path), Path = Way/Key -> get_path(Way, Dict, Inner), get_dict(Key, Inner, Value)
    ;   get_dict(Path, Dict, Value)
    ).

% Where the path leads to no dict, it makes one.
put_path(Path, Dict, Value, Result) :-
    (   nonvar(Path), Path = _/_ -> keys_of(Path, Keys, []), put_keys(Keys, Dict, Value, Result)
    ;   put_dict(Path, Dict, Value, Result)
    ).

keys_of(Path) --> ( { nonvar(Path), Path = Way/Key } -> keys_of(Way), [Key] ; [Path] ).

put_keys([], _, Value, Value).
put_keys([Key|Keys], Dict, Value, Result) :-
    ( '$dict_value'(Key, Dict, Inner), is_dict(Inner) -> true ; Inner = _{} ),
    put_keys(Keys, Inner, Value, Changed),
    put_dict(Key, Dict, Changed, Result).
