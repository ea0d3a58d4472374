% Several modules, with unit tests.
:- module(project, []).
:- use_module(shop/stock).
:- use_module('shop/money', [add_money/3 as plus_money]).
:- initialization(main, main).

line(Name, Price) :- phrase(money(Price), Codes), format("~w~t~12|~s~n", [Name, Codes]).

:- begin_tests(shop).
test(sum, X == 3 cents) :- plus_money(1 cents, 2 cents, X).
test(typed, error(type_error(integer, free))) :- stock(air, [price(free)]).
test(all, all(X == [1, 2])) :- member(X, [1, 2]).
test(each, [forall(member(X, [1, 2])), true(Y > 1)]) :- succ(X, Y).
test(no, fail) :- total(0 cents).
:- end_tests(shop).

main :-
    stock(tea, [price(1250)]), stock(bun, []),
    each_item(line), total(T), line(total, T), writeq(T), nl,
    module_property(stock, exports(Es)), msort(Es, Sorted), writeq(Sorted), nl,
    predicate_property(add_money(_, _, _), imported_from(M)), writeln(M),
    catch(item(_), error(E, _), (writeq(E), nl)),
    ( with_output_to(string(_), run_tests) -> writeln(passed) ; writeln(failed) ).
