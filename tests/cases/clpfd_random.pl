% library(clpfd) against brute force. A seeded model is a few constraints on four variables with small domains, and
% labelling must give exactly the assignments for which the plain definitions below hold.
% Needs: CONSTRAINTS

:- use_module(library(clpfd)).
:- dynamic model/1.

% disagreement(+Family, +Seeds, -Report)
disagreement(Family, Seeds, seed(Seed, Domains, Shown)) :-
    between(1, Seeds, Seed),
    nb_setval(seed, Seed),
    Xs = [_, _, _, _],
    maplist(some_values(Family), Xs, Domains),
    some(1, 2, constraint(Family, Xs), Constraints),
    copy_term(Xs-Constraints, Shown),
    one([true, true, true, alias(Xs)], Alias),
    one([domains_first, domains_last, from_residue, compiled], Order),
    one([[], [ff], [down, bisect], [ffc, enum], [min], [max, down]], Options),
    findall(Xs, ( maplist(member, Xs, Domains), Alias, maplist(holds, Constraints) ), Expected),
    findall(Ys, ( post(Order, Xs, Domains, Constraints, Alias, Ys), labeling(Options, Ys) ), Found),
    \+ msort(Found, Expected).

alias([X, X|_]).

post(domains_first, Xs, Domains, Constraints, Alias, Xs) :-
    maplist(among, Xs, Domains), maplist(call, Constraints), Alias.
post(domains_last, Xs, Domains, Constraints, Alias, Xs) :-
    maplist(call, Constraints), Alias, maplist(among, Xs, Domains).
post(compiled, Xs, Domains, [First|Others], Alias, Xs) :-
    retractall(model(_)), assertz((model(Xs) :- First)), maplist(among, Xs, Domains), Alias,
    maplist(call, Others), Xs = [X, Y, Z, _], label([X, Y, Z]), model(Xs).
post(from_residue, Xs, Domains, Constraints, Alias, Ys) :-
    post(domains_first, Xs, Domains, Constraints, Alias, _), copy_term(Xs, Ys, Goals), maplist(call, Goals).

among(X, Values) :- as_domain(Values, Domain), X in Domain.

as_domain([Value|Values], Domain) :- foldl([V, D, D \/ V]>>true, Values, Value, Domain).

% Random choices, the same in any Prolog.

roll(Low, High, N) :-
    nb_getval(seed, Seed),
    Next is (Seed * 48271 + 12345) mod 2147483647,
    nb_setval(seed, Next),
    N is Low + (Next >> 4) mod (High - Low + 1).

one(Items, Item) :- length(Items, Count), roll(1, Count, I), nth1(I, Items, Item).

some(Least, Most, Maker, Items) :- roll(Least, Most, Count), length(Items, Count), maplist(Maker, Items).

some_values(Family, _, Values) :- some(2, 5, value(Family), Items), sort(Items, Values).

value(Family, Value) :-
    (   Family == wide -> roll(-3, 3, Rough), roll(-1, 1, Fine), Value is 40 * Rough + Fine
    ;   Family == huge -> one([0, 0, 2^30, 2^60, -(2^60), 2^64], Rough), roll(-2, 2, Fine), Value is Rough + Fine
    ;   Family == global -> roll(-1, 4, Value)
    ;   roll(-4, 4, Value)
    ).

% Random models

constraint(linear, Xs, C) :- comparison([+, +, -, scaled, negated], 3, Xs, C).
constraint(nonlinear, Xs, C) :- functions(Functions), comparison(Functions, 2, Xs, C).
constraint(function, [X, Y, Z|Xs], E #= Z) :- functions(Fs), one(Fs, F), leaf([Y|Xs], B), applied(F, X, B, E).
constraint(reified, Xs, C) :- connective(2, Xs, C).
constraint(global, Xs, C) :- roll(1, 15, Which), global(Which, Xs, C).
constraint(weighted, Xs, C) :- weighted_sum(Xs, C).
constraint(wide, Xs, C) :- constraint(huge, Xs, C).
constraint(huge, Xs, C) :-
    comparison([+, -, *, //, div, mod, rem, abs, min, max, /\, xor, squared], 1, Xs, Plain),
    Xs = [A, B, D, E],
    some(1, 9, [[U, V]]>>(value(wide, U), value(huge, V)), Rows),
    one([Plain, Plain, Plain, Plain #\/ A #< B, A + B #= D, all_distinct(Xs), all_different(Xs),
         element(A, [B, D], E), tuples_in([[A, B]], Rows)], C).

% The weights lie about the limits of each kind of number, and the total is one that some small values reach.
weighted_sum(Xs, C) :-
    one([50, 54, 58, 62, 64, 126, 128, 190, 246, 250, 256, 400], Bits),
    maplist(weight(Bits), Xs, Weights),
    some(4, 4, roll(-2, 2), Values),
    foldl(plus_product, Weights, Values, 0, Near),
    worth(Near, Total),
    foldl(plus_product, Weights, Xs, 0, Sum),
    relation(Relation),
    Plain =.. [Relation, Sum, Total],
    Xs = [A, B|_],
    one([Plain, Plain, Plain #<==> A #< B], C).

weight(Bits, _, Weight) :- roll(-3, 3, Rough), roll(-1, 1, Fine), Weight is Rough * 2^Bits + Fine.

plus_product(Weight, X, Sum, Sum + Weight * X).

functions([+, -, *, *, //, div, mod, rem, ^, abs, min, max, /\, \/, xor, <<, >>, \, msb, lsb, popcount, squared]).

comparison(Functions, Depth, Xs, C) :-
    relation(Relation),
    expression(Functions, Depth, Xs, A),
    expression(Functions, 1, Xs, B),
    C =.. [Relation, A, B].

relation(Relation) :- one([#=, #=, #\=, #<, #>, #=<, #>=], Relation).

expression(Functions, Depth, Xs, E) :-
    (   roll(0, Depth, 0)
    ->  leaf(Xs, E)
    ;   Less is Depth - 1,
        one(Functions, F),
        expression(Functions, Less, Xs, A),
        ( memberchk(F, [^, <<, >>]) -> leaf(Xs, B) ; expression(Functions, Less, Xs, B) ),
        applied(F, A, B, E)
    ).

applied(F, A, B, E) :-
    (   F == scaled -> roll(-3, 3, K), E = K * A
    ;   F == negated -> E = -A
    ;   F == squared -> E = A * A
    ;   memberchk(F, [abs, \, msb, lsb, popcount]) -> E =.. [F, A]
    ;   E =.. [F, A, B]
    ).

leaf(Xs, Leaf) :- roll(-3, 3, N), one([N|Xs], Leaf).

formula(Depth, Xs, F) :-
    roll(1, 8, Which),
    (   Which =< 3, Depth > 0 -> connective(Depth, Xs, F)
    ;   Which =:= 4 -> one(Xs, X), some_values(reified, X, Values), as_domain(Values, Domain), F = (X in Domain)
    ;   Which =:= 5 -> global(6, Xs, F)
    ;   Which =:= 6 -> constraint(linear, Xs, F)
    ;   constraint(nonlinear, Xs, F)
    ).

connective(Depth, Xs, F) :-
    Less is Depth - 1,
    formula(Less, Xs, P),
    formula(Less, Xs, Q),
    one([P #<==> Q, P #==> Q, P #<== Q, P #\/ Q, P #/\ Q, P #\ Q, #\ P], F).

global(1, Xs, all_different(Ys)) :- some(2, 3, leaf(Xs), Ys).
global(2, Xs, all_distinct([N|Xs])) :- roll(-1, 4, N).
global(3, Xs, sum(Ys, Relation, Z)) :- some(0, 4, leaf(Xs), Ys), relation(Relation), leaf(Xs, Z).
global(4, Xs, scalar_product(Ks, Xs, Relation, Z)) :- some(4, 4, roll(-3, 3), Ks), relation(Relation), leaf(Xs, Z).
global(5, Xs, element(I, Ys, V)) :- one(Xs, I), some(1, 4, leaf(Xs), Ys), leaf(Xs, V).
global(6, Xs, tuples_in(Tuples, Rows)) :-
    some(1, 2, some(2, 2, one(Xs)), Tuples), some(0, 20, some(2, 2, roll(-1, 3)), Rows).
global(7, [X|Xs], global_cardinality(Xs, [-1-A, 0-B, 2-X, 3-1])) :- one([0, 1, X], A), roll(0, 1, B).
global(8, Xs, chain(Ys, Relation)) :- some(0, 3, leaf(Xs), Ys), one([#=, #<, #>, #=<, #>=], Relation).
global(9, Xs, lex_chain(Lists)) :- some(2, 3, some(2, 2, leaf(Xs)), Lists).
global(10, Xs, circuit(Xs)).
global(11, [A, B, C, D], cumulative(Tasks, [limit(Limit)])) :-
    Tasks = [task(A, 2, _, 1, a), task(B, D, _, Use, b), task(C, 1, _, 2, c)],
    one([0, 1, 2, A], Use), roll(2, 3, Limit).
global(12, [_|Xs], serialized(Xs, Durations)) :- some(3, 3, roll(0, 2), Durations).
global(13, [A, B, C, D], disjoint2([r(A, 2, B, Height), r(C, Width, D, 1), r(0, 1, 1, 2)])) :-
    roll(1, 3, Height), roll(1, 3, Width).
global(14, Xs, automaton(Xs, [source(0), sink(0), sink(1)], Arcs)) :-
    some(6, 12, [arc(From, Label, To)]>>(roll(0, 2, From), roll(-1, 3, Label), roll(0, 2, To)), Arcs).
global(15, Xs, zcompare(Order, A, B)) :- one([<, =, >], Order), leaf(Xs, A), leaf(Xs, B).

% What the constraints mean

holds(C) :- \+ \+ true_of(C).

true_of(C) :- C =.. [Relation, A, B], arithmetic(Relation, Test), !, worth(A, X), worth(B, Y), call(Test, X, Y).
true_of(X in Domain) :- sub_term(X, Domain).
true_of(#\ P) :- \+ holds(P).
true_of(P #/\ Q) :- holds(P), holds(Q).
true_of(P #\/ Q) :- ( holds(P) ; holds(Q) ).
true_of(P #==> Q) :- holds(#\ P #\/ Q).
true_of(P #<== Q) :- holds(Q #==> P).
true_of(P #<==> Q) :- ( holds(P) -> holds(Q) ; \+ holds(Q) ).
true_of(P #\ Q) :- \+ holds(P #<==> Q).
true_of(all_different(Xs)) :- is_set(Xs).
true_of(all_distinct(Xs)) :- is_set(Xs).
true_of(sum(Xs, Relation, Z)) :- sum_list(Xs, Sum), C =.. [Relation, Sum, Z], holds(C).
true_of(scalar_product(Ks, Xs, Relation, Z)) :-
    maplist([K, X, P]>>(P is K * X), Ks, Xs, Ps), holds(sum(Ps, Relation, Z)).
true_of(element(I, Xs, V)) :- nth1(J, Xs, V), J =:= I.
true_of(tuples_in(Tuples, Rows)) :- subset(Tuples, Rows).
true_of(global_cardinality(Xs, Pairs)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
true_of(chain(Xs, Relation)) :- forall(nextto(A, B, Xs), ( C =.. [Relation, A, B], holds(C) )).
true_of(lex_chain(Lists)) :- msort(Lists, Lists).
true_of(circuit(Xs)) :- msort(Xs, [1, 2, 3, 4]), nth1(1, Xs, A), nth1(A, Xs, B), nth1(B, Xs, C), is_set([1, A, B, C]).
true_of(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(Time, Duration, _, Own, _), Tasks),
           (   Duration > 0, Own >= 0,
               aggregate_all(sum(Use), ( member(task(S, D, _, Use, _), Tasks), S =< Time, Time < S + D ), Total),
               Total =< Limit
           )).
true_of(serialized(Starts, Durations)) :-
    pairs_keys_values(Tasks, Starts, Durations),
    \+ ( two(Tasks, A-D, B-E), overlap(A, D, B, E) ).
true_of(disjoint2(Rectangles)) :-
    \+ ( two(Rectangles, r(X, W, Y, H), r(U, V, S, T)), overlap(X, W, U, V), overlap(Y, H, S, T) ).
true_of(automaton(Labels, Nodes, Arcs)) :-
    member(source(First), Nodes), foldl(follows(Arcs), Labels, First, Last), member(sink(Last), Nodes).
true_of(zcompare(Order, A, B)) :- compare(Order, A, B).

arithmetic(#=, =:=).
arithmetic(#\=, =\=).
arithmetic(#<, <).
arithmetic(#>, >).
arithmetic(#=<, =<).
arithmetic(#>=, >=).

two(Items, A, B) :- append(_, [A|Rest], Items), member(B, Rest).
overlap(A, LengthA, B, LengthB) :- A < B + LengthB, B < A + LengthA.
follows(Arcs, Label, From, To) :- member(arc(From, Label, To), Arcs).

% Fails if the expression has no integer value.
worth(E, Value) :-
    (   integer(E)
    ->  Value = E
    ;   E =.. [F|Arguments], maplist(worth, Arguments, Values), Call =.. [F|Values], \+ undefined(Call), Value is Call
    ).

undefined(Call) :- Call =.. [F, _, 0], memberchk(F, [//, div, mod, rem]).
undefined(X ^ Y) :- Y < 0, abs(X) =\= 1.
undefined(msb(X)) :- X < 1.
undefined(lsb(X)) :- X < 1.
undefined(popcount(X)) :- X < 0.

% State that is kept from one change to the next

% long_disagreement(+Seeds, -Seed): the model's four variables are scattered among so many others that the sum is
% divided into parts. The others become 0 in stages, between which the state is disturbed.
long_disagreement(Seeds, Seed) :-
    between(1, Seeds, Seed),
    nb_setval(seed, Seed),
    Xs = [_, _, _, _],
    maplist(some_values(long), Xs, Domains),
    some(4, 4, some(35, 70, [_]>>true), Groups),
    one([0, 0, 70, 300], Bits),
    maplist(weight(Bits), Xs, Weights),
    foldl(padded, Weights, Xs, Groups, 0, Sum),
    relation(Relation),
    weight(Bits, _, Total),
    Plain =.. [Relation, Sum, Total],
    Xs = [A, B|_],
    one([Plain, Plain, Plain #<==> A #< B], C),
    one([true, true, alias(Xs)], Alias),
    one([-1..1, 0..1, 0..sup, inf..sup], Range),
    some(2, 2, one([as_it_is, collected, backtracked, copied, from_residue]), [First, Second]),
    findall(Xs, ( maplist(zeros, Groups), maplist(member, Xs, Domains), Alias, holds(C) ), Expected),
    findall(Zs, (   Older #\= _, append(Groups, Padding), Padding ins Range, C, maplist(among, Xs, Domains),
                    disturbed(First, Xs-Groups, Ys-[Early|Late]), zeros(Early),
                    ( Alias == true -> true ; alias(Ys) ), last(Ys, Older),
                    disturbed(Second, Ys-Late, Zs-Rest), Zs = [Z|_], indomain(Z), maplist(zeros, Rest), label(Zs)
                ), Found),
    Found \== Expected.

padded(Weight, X, Group, Before, Sum) :- foldl(plus_product(1), Group, Before + Weight * X, Sum).

zeros(Xs) :- maplist(=(0), Xs).

disturbed(as_it_is, Model, Model).
disturbed(collected, Model, Model) :- garbage_collect.
disturbed(backtracked, Xs-Groups, Xs-Groups) :- ( maplist(zeros, Groups), garbage_collect, label(Xs), fail ; true ).
disturbed(copied, Model, Copy) :- copy_term(Model, Copy).
disturbed(from_residue, Model, Copy) :- copy_term(Model, Copy, Goals), maplist(call, Goals).

% hole_disagreement(+Seeds, -Seed): hundreds of values and ranges are taken out of one domain, in any order.
hole_disagreement(Seeds, Seed) :-
    between(1, Seeds, Seed),
    nb_setval(seed, Seed),
    one([0, 2^60 - 500, -(2^64)], Origin),
    Low is Origin,
    High is Low + 1000,
    some(2, 2, some(50, 200, hole(Low)), [Holes, Undone]),
    findall(V, ( member(From..To, Holes), between(From, To, V) ), Removed),
    numlist(Low, High, All),
    sort(Removed, Sorted),
    ord_subtract(All, Sorted, Expected),
    X in Low..High,
    maplist(outside(X), Holes),
    ignore(\+ ( maplist(outside(X), Undone), garbage_collect )),
    copy_term(X, Y),
    fd_dom(Y, Domain),
    \+ ( fd_size(X, Size), length(Expected, Size), findall(X, indomain(X), Expected), list_to_fdset(Expected, Domain) ).

hole(Low, From..To) :-
    roll(0, 1000, At), From is Low + At, roll(0, 99, Dice), To is From + Dice // 99 * 300 + Dice // 90.

outside(X, From..To) :- ( From == To -> X #\= From ; #\ X in From..To ).

case(linear, disagreement(linear, 40, _), fail).
case(one_function, disagreement(function, 120, _), fail).
case(nested_functions, disagreement(nonlinear, 60, _), fail).
case(reified, disagreement(reified, 60, _), fail).
case(global, disagreement(global, 120, _), fail).
case(wide_domains, disagreement(wide, 40, _), fail).
case(huge_integers, disagreement(huge, 40, _), fail).
case(large_weights, disagreement(weighted, 100, _), fail).
case(long_sums, long_disagreement(30, _), fail).
case(many_holes, hole_disagreement(12, _), fail).
