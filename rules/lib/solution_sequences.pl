% Changing the sequence of a goal's solutions, as SQL's DISTINCT, LIMIT, OFFSET, ORDER BY and GROUP BY do.

:- module(solution_sequences, [
    distinct/1, distinct/2, reduced/1, reduced/3, limit/2, offset/2, call_nth/2, order_by/2, group_by/4
]).

:- meta_predicate
    distinct(0), distinct(?, 0), reduced(0), reduced(?, 0, +), limit(+, 0), offset(+, 0), call_nth(0, ?),
    order_by(+, 0), group_by(?, ?, 0, -).

%! distinct(:Goal)
%! distinct(?Witness, :Goal)
%  The solutions of Goal, without those in which Witness (or the whole Goal) is a variant of an earlier one.
distinct(Goal) :- term_variables(Goal, Witness), distinct(Witness, Goal).

distinct(Witness, Goal) :- empty_nb_set(Seen), call(Goal), add_nb_set(Witness, Seen, true).

%! reduced(:Goal)
%! reduced(?Witness, :Goal, +Options)
%  As distinct, in bounded memory: it forgets all it has seen once that exceeds the option size_limit(Count),
%  10000 by default, so some duplicates may get through.
reduced(Goal) :- term_variables(Goal, Witness), reduced(Witness, Goal, []).

reduced(Witness, Goal, Options) :-
    option(size_limit(Limit), Options, 10000),
    empty_nb_set(First),
    State = seen(First),
    call(Goal),
    arg(1, State, Seen),
    add_nb_set(Witness, Seen, true),
    size_nb_set(Seen, Size),
    ( Size > Limit -> empty_nb_set(Empty), nb_setarg(1, State, Empty) ; true ).

%! limit(+Count, :Goal)
%  The first Count solutions of Goal. Count may be infinite.
limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        numbered(Goal, Nth),
        ( Nth >= Count -> ! ; true )
    ).

numbered(Goal, Nth) :-
    State = count(0),
    call(Goal),
    arg(1, State, Before),
    Count is Before + 1,
    nb_setarg(1, State, Count),
    Nth = Count.

%! offset(+Count, :Goal)
%  The solutions of Goal after the first Count.
offset(Count, Goal) :-
    ( Count < 0 -> domain_error(not_less_than_zero, Count) ; true ),
    numbered(Goal, Nth),
    Nth > Count.

%! call_nth(:Goal, ?Nth)
%  Goal succeeds for the Nth time, counting from 1. If Nth is given, the search ends there.
call_nth(Goal, Nth) :-
    (   var(Nth) -> numbered(Goal, Nth)
    ;   \+ integer(Nth) -> type_error(integer, Nth)
    ;   Nth < 1 -> domain_error(not_less_than_one, Nth)
    ;   numbered(Goal, Nth) -> true
    ).

%! order_by(+Keys, :Goal)
%  The solutions of Goal sorted by Keys, a list of asc(Term) and desc(Term). Ties keep their order.
order_by(Keys, Goal) :-
    must_be(list, Keys),
    ( Keys == [] -> domain_error(non_empty_list, Keys) ; true ),
    maplist(key_order, Keys, Terms, Orders),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Terms],
    findall(Row, Goal, Rows),
    sort_columns(Orders, 2, Rows, Sorted),
    member(Row, Sorted).

key_order(Key, Term, Order) :-
    (   var(Key) -> instantiation_error(Key)
    ;   Key = asc(Term) -> Order = (@=<)
    ;   Key = desc(Term) -> Order = (@>=)
    ;   domain_error(order_specifier, Key)
    ).

% sort/4 is stable, so the most significant column is sorted last.
sort_columns([], _, Rows, Rows).
sort_columns([Order|Orders], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_columns(Orders, Next, Rows, Partly),
    sort(Column, Order, Partly, Sorted).

%! group_by(+By, +Template, :Goal, -Bag)
%  For each binding of By, Bag has the instances of Template. As bagof/3 with only the variables of By free.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Free),
    term_variables(Free-Goal, All),
    append(Free, Hidden, All),
    bagof(Template, Hidden^Goal, Bag).
