% The parts of a date.
:- module(date, [date_time_value/3, day_of_the_week/2, day_of_the_year/2]).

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
