% rules/grecian.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/grecian').

% Only a turn of 1 hides the 9 and makes every column 42.
small(discs([[[40,30,20], [2,9,22]], [[12,0,0]]])).
unsolvable(discs([[[40,31,20], [2,9,22]], [[12,0,0]]])).

% Turning the lower discs into place leaves two to search.
preset(Edition, discs([Face, Three, Four])) :-
    edition(Edition, [Zero, One, Two, Three, Four]),
    foldl(cover, [One-0, Two-6], Zero, Face).

cover(Disc-Turn, Below, Face) :-
    same_length(Disc, Covered), once(append(Outer, Covered, Below)),
    maplist(cover_ring(Turn), Disc, Covered, Inner),
    append(Outer, Inner, Face).

cover_ring(Turn, Ring, Below, Seen) :-
    findall(N, ( nth0(C, Below, L), From is (C - Turn) mod 12, nth0(From, Ring, U), ( U =:= 0 -> N = L ; N = U ) ),
            Seen).

case(the_one_solution, solution(correct, Turns, Rings),
     true((Turns == [0,0,6,7,2], Rings == [[1,5,9,7,12,8,6,8,10,3,10,12], [22,26,16,14,9,13,5,9,10,19,8,12],
                                           [11,4,14,7,15,13,21,14,15,9,9,12], [8,7,3,14,6,8,10,11,7,11,15,6]]))).
case(misprint, (edition(misprinted, [[Outer|_]|_]), nth1(10, Outer, N)), true(N == 8)).
case(misprint_spoils_it, (preset(misprinted, E), solution(E, _, _)), fail).
case(misprint_closest, (preset(misprinted, E), closest(E, Turns, Totals)),
     true(Turns-Totals == [0,7,2]-[42,42,42,42,42,42,42,42,42,47,42,42])).
case(own_discs, (small(E), solution(E, Turns, Rings)), true(Turns-Rings == [0,1]-[[40,30,20], [2,12,22]])).
case(one_disc, solution(discs([[[42,42]]]), Turns, _), true(Turns == [0])).
case(closest_is_the_solution, (small(E), closest(E, Turns, Totals)), true(Turns-Totals == [0,1]-[42,42,42])).
case(drawn, (small(E), print_solution(E)),
     output('Turns, bottom disc first: 0 1\n  40  30  20\n   2  12  22\n --- --- ---\n  42  42  42\n')).
case(drawn_closest, (unsolvable(E), print_closest(E)),
     output('Turns, bottom disc first: 0 1\n  40  31  20\n   2  12  22\n --- --- ---\n  42  43  42\n      ^^\n')).
case(says_when_unsolvable, (unsolvable(E), with_output_to(string(Text), print_solution(E))),
     true((sub_string(Text, 0, _, _, "There is no solution"), sub_string(Text, _, _, 0, "^^\n")))).
case(ragged, solution(discs([[[1,2], [3,4]], [[5]]]), _, _),
     throws(error(domain_error(ring, [5]), context(solution/3, _)))).
case(wider_than_the_bottom, closest(discs([[[1]], [[2], [3]]]), _, _), error(domain_error(disc, [[2], [3]]))).
case(not_a_number, solution(discs([[[1,x]]]), _, _), error(type_error(number, x))).
case(not_a_disc, solution(discs([[1,2]]), _, _), error(type_error(disc, [1,2]))).
case(no_discs, solution(discs([]), _, _), error(type_error(discs, []))).
case(unknown_edition, print_solution(deluxe), error(domain_error(edition, deluxe))).
case(no_edition, solution(_, _, _), error(instantiation_error)).
