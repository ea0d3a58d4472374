% What why_not/2 says would make a goal hold, and its near misses.
% Needs: EXPLAIN TABLING CONSTRAINTS
member_of(ann, eng).
member_of(bob, sales).
member_of(cyd, legal).
grants(sales, crm, write).
grants(legal, deeds, read).
may(User, Action, Thing) :- member_of(User, Group), grants(Group, Thing, Action).

:- dynamic signed/1, stamped/1.
approved(Form) :- signed(Form), stamped(Form).

age(ann, 30).
age(bob, 17).
adult(Who) :- age(Who, Age), Age >= 18.

loan(first, ann).
loan(second, ann).
returned(first).
owes(Who) :- loan(Loan, Who), \+ returned(Loan).
may_borrow(Who) :- \+ owes(Who).

:- table left/2, right/2, cheapest(_, _, min), cached/1.
road(a, b, 1).
road(b, a, 1).
road(b, c, 1).
road(d, e, 1).
road(e, f, 1).
left(From, To) :- left(From, Via), road(Via, To, _).
left(From, To) :- road(From, To, _).
right(From, To) :- road(From, Via, _), right(Via, To).
right(From, To) :- road(From, To, _).
cheapest(From, To, Cost) :- road(From, To, Cost).
cheapest(From, To, Cost) :- cheapest(From, Via, A), road(Via, To, B), Cost is A + B.
walk(To, To, _).
walk(From, To, Seen) :- road(From, Via, _), \+ memberchk(Via, Seen), walk(Via, To, [Via|Seen]).
cached(Form) :- signed(Form).

size(small, 1).
size(large, 9).
first_size(Size) :- size(_, Size), !.
one_size(Size) :- once(size(_, Size)).

count([_|Items], N) :- count(Items, M), N is M + 1.

colour(apple, green).
colour(lime, green).
colour(pear, grene).
colour(plum, purple).
depot(4417, south).
turn(right, 90).
turn(_, 0).
angle(Side, Angle) :- ( Side == left -> Angle = -90 ; Angle = 0 ).
batch(batch2).
ferry(ayr, bute).
ferry(bute, ayr).
ferry(cork, dun).
ferry(eig, fair).
deal([Card|Cards], [Card|Hand]) :- deal(Cards, Hand).
area(sqaure(Side), Area) :- Area is Side * Side.
area(Shape, 0) :- atom(Shape).

detail(Goal, Detail) :- why_not(Goal, failed(_, _, Details)), memberchk(Detail, Details).
remedy(Goal, Remedy) :- detail(Goal, remedies(Remedies)), memberchk(Remedy, Remedies).
best(Goal, Remedy) :- detail(Goal, remedies([Remedy|_])).
miss(Goal, How) :- detail(Goal, near_misses([near_miss(_, _, How, _)|_])).
says(Goal, Part) :- with_output_to(string(Text), Goal), once(sub_string(Text, _, _, _, Part)).

case(missing_fact,
     best(may(ann, write, repo), add(Facts, Facts, _:Line)), true(Facts-Line == [grants(eng, repo, write)]-8)).
case(text, says(why_not(may(ann, write, repo)), "  add grants(eng, repo, write)  "), true).
case(value_from_the_rest_of_the_proof,
     best(may(dee, write, crm), add(Facts, _, _)), true(Facts == [member_of(dee, sales)])).
case(wrong_value, remedy(may(ann, write, crm), change(member_of(ann, eng), New, _:Line)),
     true(New-Line == member_of(ann, sales)-3)).
case(borrowed_value, best(adult(cyd), add([age(cyd, Age)], Example, _)), true((var(Age), Example == [age(cyd, 30)]))).
case(two_facts, best(approved(form), add(Facts, _, _)), true(Facts == [signed(form), stamped(form)])).
case(fact_that_would_not_help, remedy((may(ann, write, repo), fail), _), fail).
case(nothing_is_added, (why_not(approved(form), _), \+ signed(_)), true).
case(within_negations, best(may_borrow(ann), add(Facts, _, _)), true(Facts == [returned(second)])).
case(within_a_count, remedy(aggregate_all(count, (loan(L, ann), returned(L)), 2), add(Facts, _, _)),
     true(Facts == [returned(second)])).
case(left_recursion, best(left(a, f), add([road(From, To, _)], _, _)), true(From-To == c-d)).
case(right_recursion, best(right(a, f), add([road(From, To, _)], _, _)), true(From-To == c-d)).
case(plain_recursion, best(walk(a, f, [a]), add([road(From, To, _)], _, _)), true(From-To == c-d)).
case(table_with_a_mode, remedy(cheapest(a, c, 1), add(_, Facts, _)), true(Facts == [road(a, c, 1)])).
case(mode_is_respected, remedy(cheapest(a, c, 4), add(_, _, _)), fail).
case(tables_are_left_as_they_were, (why_not(left(a, f), _), \+ left(a, f), \+ current_table(prolog_trial:_, _)), true).
case(old_table, (\+ cached(new), assertz(signed(new)), best(cached(new), Remedy), retract(signed(new))),
     true(Remedy == abolish_tables)).
case(cut, best((first_size(S), S > 5), uncut(!, call(G, _), _:Line)), true(G-Line == first_size(9)-41)).
case(once, best((one_size(S), S > 5), uncut(once(_), call(G, _), _)), true(G == size(large, 9))).
case(harmless_cut, remedy((first_size(S), S > 10), uncut(_, _, _)), fail).
case(base_case, best(count([a, b], 2), add(_, Facts, _)), true(Facts == [count([], 0)])).

case(string_for_atom, miss(colour("apple", _), How), true(How == type("apple", apple))).
case(atom_for_number, miss(depot('4417', _), How), true(How == type('4417', 4417))).
case(float_for_integer, miss(depot(4417.0, _), How), true(How == type(4417.0, 4417))).
case(codes_for_atom, miss(colour(`lime`, _), How), true(How == type(`lime`, lime))).
case(misspelt_fact, miss(colour(pear, green), spelling(green, Slip)), true(colour(pear, Slip))).
case(misspelt_goal, miss(colour(aple, _), How), true(How == spelling(aple, apple))).
case(capital_and_space, miss(colour('Plum ', _), How), true(How == spelling('Plum ', plum))).
case(fact_that_a_search_passed_over, miss((colour(Fruit, green), Fruit == pear), spelling(green, Slip)),
     true(colour(pear, Slip))).
case(misspelt_rule, miss(area(square(2), _), How), true(How == spelling(square, sqaure))).
case(swapped, miss(colour(purple, plum), How), true(How == order(1, 2))).
case(general_clause_took_it, miss((turn("right", A), A > 0), How), true(How == type("right", right))).
case(in_a_condition, miss((angle("left", A), A < 0), How), true(How == type("left", left))).
case(in_a_list, miss(memberchk("b", [a, b]), How), true(How == type("b", b))).
case(another_number_is_no_slip, miss(batch(batch9), _), fail).
case(dead_end_is_no_swap, miss(road(c, _, _), _), fail).
case(miss_text, says(why_not(depot('4417', _)), "'4417' is an atom, and 4417 an integer"), true).
case(swapped_in_a_collection, miss(setof(Fruit, ( age(bob, 17), colour(purple, Fruit) ), _), How),
     true(How == order(1, 2))).
case(edge_both_ways_is_no_swap, miss((ferry(ayr, To), To == dun), _), fail).
case(base_case_of_lists, best(deal([a], _), add(_, Facts, _)), true(Facts == [deal([], [])])).
