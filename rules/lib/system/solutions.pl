% Solutions in groups and in batches.

:- module('$solutions', [bagof/3, setof/3, (^)/2, findnsols/4, findnsols/5]).

:- meta_predicate bagof(?, ^, -), setof(?, ^, -), ^(?, 0), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

%! bagof(?Template, :Goal, -Bag)
%! setof(?Template, :Goal, -Set)
%  Like findall/3, but with one answer for each value of Goal's other variables, and none if there is no solution.
%  `Variables^Goal` leaves Variables out of the grouping. setof/3 sorts.
bagof(Template, Qualified, Bag) :-
    open_list(Bag),
    '$free_variables'(Template, Qualified, Variables, Goal),
    (   Variables == []
    ->  findall(Template, Goal, Bag),
        Bag \== []
    ;   ( Variables = [Witness] -> true ; Witness =.. [v|Variables] ),
        findall(Witness-Template, Goal, Pairs),
        share_variables(Pairs, _),
        keysort(Pairs, Sorted),
        group(Sorted, Witness, Bag)
    ).

setof(Template, Goal, Set) :- open_list(Set), bagof(Template, Goal, Bag), sort(Bag, Set).

open_list(List) :- '$skip_list'(_, List, Tail), ( ( var(Tail) ; Tail == [] ) -> true ; type_error(list, List) ).

% Witnesses that are variants become identical if they all take their variables, in order, from one list.
share_variables([], _).
share_variables([Witness-_|Pairs], Shared) :-
    ( atomic(Witness) -> true ; term_variables(Witness, Shared, _) ),
    share_variables(Pairs, Shared).

group([First-Item|Pairs], Witness, Bag) :-
    same_witness(Pairs, First, Items, Others),
    (   Others == []
    ->  Witness = First, Bag = [Item|Items]
    ;   Witness = First, Bag = [Item|Items]
    ;   group(Others, Witness, Bag)
    ).

same_witness([], _, [], []).
same_witness([Pair|Pairs], Witness, Items, Others) :-
    Pair = Key-Item,
    (   Key == Witness
    ->  Items = [Item|More], same_witness(Pairs, Witness, More, Others)
    ;   Items = [], Others = [Pair|Pairs]
    ).

%! ?Variables ^ :Goal
%  Outside bagof/3 and setof/3, just calls Goal. Under the iso flag it is no predicate.
Variables^Goal :- ( '$is_iso' -> '$undefined'(user, Variables^Goal) ; call(Goal) ).

%! findnsols(+Count, ?Template, :Goal, -Solutions)
%! findnsols(+Count, ?Template, :Goal, -Solutions, ?Tail)
%  Like findall/3, but gives at most Count solutions at a time, and the next batch on backtracking.
findnsols(Count, Template, Goal, Solutions) :- findnsols(Count, Template, Goal, Solutions, []).

findnsols(Size, Template, Goal, Solutions, Tail) :-
    ( nonvar(Size), Size = count(Count) -> true ; Count = Size ),
    must_be(nonneg, Count),
    copy_term(Template-Goal, Item-Generator),
    Batch = batch(0, []),
    (   Count =:= 0
    ->  Solutions = Tail
    ;   (   call_cleanup(Generator, Finished = true),
            add_to_batch(Batch, Item, Length),
            ( Finished == true -> ! ; Length >= Count )
        ;   true
        ),
        arg(2, Batch, Reversed),
        nb_setarg(1, Batch, 0),
        nb_setarg(2, Batch, []),
        reverse(Reversed, Items),
        append(Items, Tail, Solutions)
    ).

add_to_batch(Batch, Item, Length) :-
    Batch = batch(Before, Items),
    Length is Before + 1,
    duplicate_term(Item, Copy),
    nb_setarg(1, Batch, Length),
    nb_linkarg(2, Batch, [Copy|Items]).
