% Random numbers, choices and shuffles. set_random(seed(N)) makes them repeatable.

:- module(random, [
    random/1, random/3, random_between/3, maybe/0, maybe/1, maybe/2, random_member/2, random_select/3,
    random_subseq/3, random_permutation/2, random_perm2/4, random_numlist/4, randseq/3, randset/3, getrand/1, setrand/1
]).

%! random(-Float)
%  Float is between 0.0 and 1.0, and equal to neither.
random(Float) :- Float is random_float.

%! random(+Low, +High, -Number)
%  Number is at least Low and less than High. It is an integer if both are, and otherwise a float.
random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   must_be(number, Low), must_be(number, High),
        Number is Low + (High - Low) * random_float
    ).

%! random_between(+Low, +High, -Integer)
%  Integer is from Low to High, both included. Fails if High is less than Low.
random_between(Low, High, Integer) :-
    ( integer(Low), integer(High) -> true ; must_be(integer, Low), must_be(integer, High) ),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%! maybe
%! maybe(+Probability)
%! maybe(+K, +N)
%  Succeeds half the time, with Probability, or K times in N.
maybe :- random(2) =:= 0.

maybe(Probability) :- require_probability(Probability), random_float < Probability.

require_probability(P) :- ( number(P), P >= 0.0, P =< 1.0 -> true ; must_be(between(0.0, 1.0), P) ).

maybe(K, N) :-
    must_be(nonneg, K),
    must_be(nonneg, N),
    ( K =< N -> random(N) < K ; domain_error(not_less_than_zero, N-K) ).

%! random_member(-Element, +List)
%  Element is drawn from List. Fails for the empty list.
random_member(X, List) :- random_index(List, Index), nth0(Index, List, X).

random_index(List, Index) :-
    ( proper_length(List, Length) -> true ; must_be(list, List) ),
    Length > 0,
    Index is random(Length).

%! random_select(?Element, ?List, ?Rest)
%  Takes a random Element out of List, or puts Element into Rest at a random place.
random_select(X, List, Rest) :-
    ( \+ is_list(List), is_list(Rest) -> random_index([X|Rest], Index) ; random_index(List, Index) ),
    nth0(Index, List, X, Rest).

%! random_subseq(?List, ?Chosen, ?Rest)
%  Deals each element of List to Chosen or to Rest with equal chance, or interleaves the two at random.
random_subseq(List, Chosen, Rest) :-
    (   is_list(List) -> deal(List, Chosen, Rest)
    ;   proper_length(Chosen, M), proper_length(Rest, N) -> interleave(M, N, Chosen, Rest, List)
    ;   must_be(list, List)
    ).

deal([], [], []).
deal([X|Xs], Chosen, Rest) :-
    ( maybe -> Chosen = [X|Ys], deal(Xs, Ys, Rest) ; Rest = [X|Ys], deal(Xs, Chosen, Ys) ).

interleave(M, N, Xs, Ys, List) :-
    (   M =:= 0 -> List = Ys
    ;   random(M + N) < M -> Xs = [Z|Later], List = [Z|Zs], M1 is M - 1, interleave(M1, N, Later, Ys, Zs)
    ;   Ys = [Z|Later], List = [Z|Zs], N1 is N - 1, interleave(M, N1, Xs, Later, Zs)
    ).

%! random_permutation(?List, ?Shuffled)
%  Shuffled has the elements of List in random order. Either may be given.
random_permutation(List, Shuffled) :-
    (   is_list(List) -> shuffle(List, Shuffled)
    ;   is_list(Shuffled) -> shuffle(Shuffled, List)
    ;   must_be(list, List)
    ).

shuffle(List, Shuffled) :- with_random_keys(List, Pairs), keysort(Pairs, Sorted), pairs_values(Sorted, Shuffled).

% Small integers are the keys that sort fastest.
with_random_keys([], []).
with_random_keys([X|Xs], [Key-X|Pairs]) :- Key is truncate(random_float * 1.0e18), with_random_keys(Xs, Pairs).

%! random_perm2(?A, ?B, ?X, ?Y)
%  X and Y are A and B, swapped half the time.
random_perm2(A, B, X, Y) :- ( maybe -> X = A, Y = B ; X = B, Y = A ).

%! random_numlist(+Probability, +Low, +High, -List)
%  List has each integer from Low to High with Probability, in order.
random_numlist(Probability, Low, High, List) :-
    require_probability(Probability),
    findall(X, (between(Low, High, X), random_float < Probability), List).

%! randset(+Count, +High, -Set)
%! randseq(+Count, +High, -List)
%  Count different integers from 1 to High, in ascending or in random order. Fails if Count exceeds High.
randset(Count, High, Set) :-
    must_be(nonneg, Count),
    must_be(integer, High),
    Count =< High,
    (   High < 16 * Count
    ->  sweep(Count, High, [], Set)
    ;   First is High - Count + 1, empty_assoc(None), sample(First, High, None, Drawn), assoc_to_keys(Drawn, Set)
    ).

randseq(Count, High, List) :- randset(Count, High, Set), shuffle(Set, List).

% Takes each number from Top down with the chance that leaves Count to be taken.
sweep(Count, Top, Above, Set) :-
    Next is Top - 1,
    (   Count =:= 0 -> Set = Above
    ;   random(Top) < Count -> Left is Count - 1, sweep(Left, Next, [Top|Above], Set)
    ;   sweep(Count, Next, Above, Set)
    ).

% Floyd's algorithm: one draw for each element, however large High is.
sample(Top, High, Drawn0, Drawn) :-
    (   Top > High
    ->  Drawn = Drawn0
    ;   X is 1 + random(Top),
        ( get_assoc(X, Drawn0, _) -> New = Top ; New = X ),
        put_assoc(New, Drawn0, drawn, Drawn1),
        Next is Top + 1,
        sample(Next, High, Drawn1, Drawn)
    ).

%! getrand(-State)
%! setrand(+State)
%  Saves or restores the state of the generator.
getrand(State) :- random_property(state(State)).

setrand(State) :- set_random(state(State)).
