% The parts of a date.
:- module(date, [date_time_value/3, day_of_the_week/2, day_of_the_year/2, parse_time/2, parse_time/3]).

%! date_time_value(?Key, +DateTime, ?Value)
%  Key is year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or time.
date_time_value(Key, Date, Value) :- ( nonvar(Key) -> once(part(Key, Date, Value)) ; part(Key, Date, Value) ).

part(Key, Date, Value) :- position(Key, N), arg(N, Date, Value), Value \== (-).
part(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
part(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

position(year, 1).
position(month, 2).
position(day, 3).
position(hour, 4).
position(minute, 5).
position(second, 6).
position(utc_offset, 7).
position(time_zone, 8).
position(daylight_saving, 9).

%! day_of_the_week(+Date, -Day)
%! day_of_the_year(+Date, -Day)
%  Date is date(Year, Month, Day). Monday and the first of January are 1.
day_of_the_week(Date, Day) :- day_number(Date, Days), Day is (Days + 3) mod 7 + 1.
day_of_the_year(Date, Day) :- format_time(string(Digits), '%j', Date), number_string(Day, Digits).

% Days since 1970, on the date's own clock.
day_number(Date, Days) :-
    date_time_stamp(Date, Stamp),
    ( arg(7, Date, Offset) -> true ; Offset = 0 ),
    Days is floor((Stamp - Offset) / 86400).

%! parse_time(+Text, -Stamp)
%! parse_time(+Text, ?Format, -Stamp)
%  Reads a time, and fails if Text is none or its day does not exist. Format is `rfc_1123`, as in
%  `Thu, 29 Feb 2024 12:30:00 GMT`, or `iso_8601`, as in 2024-02-29, 2024-060, 2024-W09-4, 20240229T1230Z and
%  2024-02-29T12:30:00.5+01:00. A time without a zone is in UTC.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    moment(Format, Days, Seconds, Codes, []),
    !,
    Stamp is float(Days * 86400 + Seconds).

moment(iso_8601, Days, Seconds) -->
    year(Year),
    ( "-" -> day(extended, Year, Days, Precision) ; day(basic, Year, Days, Precision) ),
    (   { Precision == day }, ( "T" ; " " )
    ->  time(Clock), zone(Offset), { Seconds is Clock + Offset }
    ;   { Seconds = 0 }
    ).
moment(rfc_1123, Days, Seconds) -->
    one_of(days('Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'), _), ",", spaces,
    ( two_digits(1, 31, Day) -> [] ; digit(Day) ), spaces,
    one_of(months('Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'), Month), spaces,
    year(Year), spaces,
    time(Clock), spaces,
    ( "GMT" -> { Offset = 0 } ; zone(Offset) ),
    { calendar_day(Year, Month, Day, Days), Seconds is Clock + Offset }.

year(Year) -->
    ( "-" -> { Sign = -1 } ; "+" -> { Sign = 1 } ; { Sign = 1 } ),
    two_digits(0, 99, Century), two_digits(0, 99, Rest),
    { Year is Sign * (Century * 100 + Rest) }.

% day(+Form, +Year, -Days, -Precision)//: a whole month or week stands for its first day.
day(Form, Year, Days, day) -->
    two_digits(1, 12, Month), dash(Form), two_digits(1, 31, Day), { calendar_day(Year, Month, Day, Days) }.
day(Form, Year, Days, Precision) -->
    "W", two_digits(1, 53, Week),
    ( dash(Form), digit(Day) -> { between(1, 7, Day), Precision = day } ; { Day = 1, Precision = week } ),
    { day_number(date(Year, 1, 4), InFirstWeek),
      Monday is InFirstWeek - (InFirstWeek + 3) mod 7 + (Week - 1) * 7,
      before(date(Year, 12, 29), Monday),
      Days is Monday + Day - 1 }.
day(_, Year, Days, day) -->
    digit(Hundreds), two_digits(0, 99, Rest),
    { Day is Hundreds * 100 + Rest, Day > 0, day_number(date(Year, 1, Day), Days), before(date(Year, 13, 1), Days) }.
day(extended, Year, Days, month) --> two_digits(1, 12, Month), { day_number(date(Year, Month, 1), Days) }.

dash(basic) --> [].
dash(extended) --> "-".

calendar_day(Year, Month, Day, Days) :-
    Day > 0,
    day_number(date(Year, Month, Day), Days),
    ( Day =< 28 -> true ; Next is Month + 1, before(date(Year, Next, 1), Days) ).

before(Date, Days) :- day_number(Date, Limit), Days < Limit.

% Seconds since midnight. The last part that is given may have a fraction, and the last second may be a leap second.
time(Seconds) -->
    two_digits(0, 24, Hour),
    (   colon(Form), two_digits(0, 59, Minute)
    ->  ( colon(Form), two_digits(0, 60, Second) -> { Unit = 1 } ; { Second = 0, Unit = 60 } )
    ;   { Minute = 0, Second = 0, Unit = 3600 }
    ),
    ( ( "." ; "," ) -> digit(First), fraction(First, 10, Fraction) ; { Fraction = 0 } ),
    { Seconds is (Hour * 60 + Minute) * 60 + Second + Fraction * Unit, ( Hour < 24 -> true ; Seconds =:= 86400 ) }.

colon(Form) --> ( ":" -> { Form = extended } ; { Form = basic } ).

fraction(Digits, Scale, Fraction) -->
    (   digit(Digit)
    ->  { More is Digits * 10 + Digit, Finer is Scale * 10 }, fraction(More, Finer, Fraction)
    ;   { Fraction is Digits / Scale }
    ).

% Seconds west of Greenwich.
zone(Offset) -->
    (   ( "+", { Sign = -1 } ; "-", { Sign = 1 } )
    ->  two_digits(0, 23, Hours),
        ( colon(_), two_digits(0, 59, Minutes) -> [] ; { Minutes = 0 } ),
        { Offset is Sign * (Hours * 60 + Minutes) * 60 }
    ;   ( "Z" ; "UTC" ; [] ) -> { Offset = 0 }
    ).

one_of(Names, Index) --> [A, B, C], { atom_codes(Name, [A, B, C]), once(arg(Index, Names, Name)) }.

spaces --> ( ( " " ; "\t" ) -> spaces ; [] ).

two_digits(Low, High, N) --> digit(Tens), digit(Units), { N is Tens * 10 + Units, N >= Low, N =< High }.

digit(N) --> [Code], { Code >= 0'0, Code =< 0'9, N is Code - 0'0 }.
