% The parts of a date.
:- module(date, [date_time_value/3, day_of_the_week/2, day_of_the_year/2, parse_time/2, parse_time/3]).
:- use_module(library(dcg/basics)).

%! date_time_value(?Key, +DateTime, ?Value)
%  Key is year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or time.
date_time_value(Key, Date, Value) :- ( nonvar(Key) -> once(part(Key, Date, Value)) ; part(Key, Date, Value) ).

part(Key, Date, Value) :-
    nth1(N, [year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving], Key),
    arg(N, Date, Value),
    Value \== (-).
part(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
part(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%! day_of_the_week(+Date, -Day)
%! day_of_the_year(+Date, -Day)
%  Date is date(Year, Month, Day). Monday and the first of January are 1.
day_of_the_week(Date, Day) :- numeric('%u', Date, Day).
day_of_the_year(Date, Day) :- numeric('%j', Date, Day).

numeric(Format, Date, Number) :-
    date_time_stamp(Date, Stamp),
    format_time(atom(Digits), Format, Stamp),
    atom_number(Digits, Number).

%! parse_time(+Text, -Stamp)
%! parse_time(+Text, ?Format, -Stamp)
%  Reads a time such as 2024-02-29 or 2024-02-29T12:30:00+01:00. The only Format is `iso_8601`.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

parse_time(Text, iso_8601, Stamp) :-
    string_codes(Text, Codes),
    once(phrase(moment(Date), Codes)),
    date_time_stamp(Date, Stamp).

moment(date(Year, Month, Day, Hour, Minute, Second, Offset, -, -)) -->
    natural(Year), "-", natural(Month), "-", natural(Day),
    (   ( "T" ; " " )
    ->  natural(Hour), ":", natural(Minute), ( ":" -> number(Second) ; { Second = 0 } ), zone(Offset)
    ;   { Hour = 0, Minute = 0, Second = 0, Offset = 0 }
    ).

% Seconds west of Greenwich.
zone(0) --> "Z" ; [].
zone(Offset) -->
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ), two_digits(Hours),
    ( ":" ; [] ), ( two_digits(Minutes) ; { Minutes = 0 } ),
    { Offset is Sign * (Hours * 60 + Minutes) * 60 }.

natural(N) --> \+ \+ digit(_), integer(N).
two_digits(N) --> digit(A), digit(B), { number_codes(N, [A, B]) }.
