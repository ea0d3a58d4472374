% library(random).

:- use_module(library(random)).

% The different values that X takes in many runs of Goal.
outcomes(X, Goal, Set) :- set_random(seed(1)), findall(X, (between(1, 400, _), Goal), Xs), sort(Xs, Set).

verdicts(Goal, Set) :- outcomes(V, ( Goal -> V = yes ; V = no ), Set).

case(float, random(X), true((float(X), X > 0, X < 1))).
case(integer_range, outcomes(X, random(1, 4, X), S), true(S == [1, 2, 3])).
case(float_range, random(1, 2.0, X), true((float(X), X >= 1, X < 2))).
case(bad_range, random(a, 2, _), error(type_error(number, a))).
case(between, outcomes(X, random_between(-1, 1, X), S), true(S == [-1, 0, 1])).
case(between_empty, random_between(2, 1, _), fail).
case(maybe_0, verdicts(maybe, S), true(S == [no, yes])).
case(maybe_1, (member(P, [0, 0.5, 1]), verdicts(maybe(P), S)), all(S, [[no], [no, yes], [yes]])).
case(maybe_2, (between(0, 2, K), verdicts(maybe(K, 2), S)), all(S, [[no], [no, yes], [yes]])).
case(maybe_too_likely, maybe(2), error(type_error(_, 2))).
case(member, outcomes(X, random_member(X, [a, b, c]), S), true(S == [a, b, c])).
case(member_empty, random_member(_, []), fail).
case(member_non_list, random_member(_, foo), error(type_error(list, foo))).
case(select, outcomes(X-R, random_select(X, [a, b], R), S), true(S == [a-[b], b-[a]])).
case(select_inserts, outcomes(L, random_select(x, L, [a]), S), true(S == [[a, x], [x, a]])).
case(subseq, outcomes(C-R, random_subseq([a, b], C, R), S), true(S == [[]-[a, b], [a]-[b], [a, b]-[], [b]-[a]])).
case(subseq_interleaves, outcomes(L, random_subseq(L, [a], [b]), S), true(S == [[a, b], [b, a]])).
case(permutation, outcomes(P, random_permutation([1, 2, 3], P), S), true(findall(P, permutation([1, 2, 3], P), S))).
case(permutation_backwards, random_permutation(L, [a]), true(L == [a])).
case(permutation_unbound, random_permutation(_, _), error(instantiation_error)).
case(perm2, outcomes(X-Y, random_perm2(a, b, X, Y), S), true(S == [a-b, b-a])).
case(numlist, outcomes(L, random_numlist(0.5, 1, 2, L), S), true(S == [[], [1], [1, 2], [2]])).
case(randset, outcomes(L, randset(2, 3, L), S), true(S == [[1, 2], [1, 3], [2, 3]])).
case(randset_too_many, randset(3, 2, _), fail).
case(randseq, outcomes(L, randseq(2, 2, L), S), true(S == [[1, 2], [2, 1]])).
case(state, (getrand(S), random(X), setrand(S), random(Y)), true(X == Y)).
case(randset(N, High), randset(N, High, Set), true((length(Set, N), is_ordset(Set), ord_subset(Set, All)))) :-
    member(N-High, [0-5, 5-5, 3-9, 3-200]), numlist(1, High, All).
case(all_of_a_seed_counts,
     (Big is 2 ** 64 + 1, set_random(seed(Big)), random(X), set_random(seed(1)), random(Y)), true(X \== Y)).
case(a_seed_gives_the_same_on_every_system,
     (set_random(seed(7)), findall(X, (member(B, [1, 2, 6, 1000, 4294967296, 4294967297]), X is random(B)), L)),
     true(L == [0, 0, 4, 242, 4081710307, 511307584])).
