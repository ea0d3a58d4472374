% Tables, dates and text.
:- use_module(library(csv)).
:- initialization(main, main).

portray(secret(_)) :- write('***').

main :-
    phrase(csv([Header|Rows]), `town,people,area\nZürich,421878,87.88\n"Biel, Bienne",55206,21.19\n`),
    Header =.. [_|Titles], format("~w~t~15|~t~w~10+~t~w~10+~n~`-t~35|~n", Titles),
    forall(member(row(T, P, A), Rows), format("~w~`.t~15|~t~D~10+~t~1f~10+~n", [T, P, A])),
    phrase(csv(Rows), Codes), atom_codes(Csv, Codes), writeq(Csv), nl,
    format("~`*t ~s ~`*t~30|~n", ["centre"]),
    format("~a ~q ~p ~i~w ~~ ~8r ~16R ~c~c~n", [a, 'B c', f(secret(1)), x, y, 64, 255, 104, 105]),
    format("~0f ~2f ~3e ~g ~2f~n", [2.5, 10, 1234.5, 0.1, 1r3]),
    date_time_stamp(date(2024, 2, 29, 13, 5, 0, 0, -, -), Stamp), stamp_date_time(Stamp, Date, 'UTC'),
    format_time(atom(When), '%A %d %B %Y, %I:%M %p', Date), writeln(When),
    date_time_value(year, Date, Year), day_of_the_week(date(Year, 12, 25), Day), writeln(Day),
    with_output_to(string(S), forall(member(X, [- 1, -(1), 1 - -1, 'a b', "s", {x, y}, [a|b], \+ (a, b)]),
                                     (writeq(X), put_char(' ')))),
    string_upper(S, Upper), writeln(Upper),
    sumlist([1, 2.0], Sum), atomic_list_concat([a, "b", Sum], -, Joined), writeq(Joined), nl,
    ansi_format([bold], "~w~n", [plain]).
