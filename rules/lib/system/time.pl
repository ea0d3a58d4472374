% Dates and times. Cornet knows no time zones: local time is UTC.

:- module('$time', [stamp_date_time/3, date_time_stamp/2, format_time/3]).

%! stamp_date_time(+Stamp, -DateTime, +Zone)
%  DateTime is date(Year, Month, Day, Hour, Minute, Seconds, Offset, Name, -) at Stamp seconds since 1970. Zone is
%  'UTC', `local`, or an offset in seconds west of Greenwich.
stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, Offset, Name, -), Zone) :-
    ( integer(Zone) -> Offset = Zone, Name = (-) ; must_be(oneof([local, 'UTC']), Zone), Offset = 0, Name = 'UTC' ),
    Minutes is floor((Stamp - Offset) / 60),
    Seconds is float(Stamp - Offset - Minutes * 60),
    Minute is Minutes mod 60,
    Hour is Minutes div 60 mod 24,
    Days is Minutes div 1440,
    Latest is 1971 + Days div 365 + abs(Days) // 100000,
    once(( between(0, inf, Back), Year is Latest - Back, day_number(Year, 1, 1, NewYear), NewYear =< Days )),
    once(( between(0, 11, Earlier), Month is 12 - Earlier, day_number(Year, Month, 1, First), First =< Days )),
    Day is Days - First + 1.

%! date_time_stamp(+DateTime, -Stamp)
%  The inverse, for date/3 and date/9. Fields out of range carry over.
date_time_stamp(Date, Stamp) :-
    (   Date = date(Year, Month, Day) -> Hour = 0, Minute = 0, Seconds = 0
    ;   Date = date(Year, Month, Day, Hour, Minute, Seconds, Offset, _, _) -> true
    ;   type_error(date, Date)
    ),
    ( var(Offset) -> Offset = 0 ; true ),
    day_number(Year, Month, Day, Days),
    Stamp is float(((Days * 24 + Hour) * 60 + Minute) * 60 + Seconds + Offset).

% Days since 1970. Counting years from March puts the leap day last.
day_number(Year, Month, Day, Days) :-
    Y is Year + (Month - 3) div 12,
    M is (Month - 3) mod 12,
    Days is 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * M + 2) // 5 + Day - 719469.

%! format_time(+Sink, +Format, +StampOrDate)
%  Writes a time to a stream or a sink of format/3. Format may use %a %A %b %B %c %d %D %e %F %H %I %j %m %M %n %p %R
%  %s %S %t %T %u %w %y %Y %z %Z %% and, for fractions of a second, %f or %3f.
format_time(Sink, Format, Time) :-
    (   number(Time) -> Stamp = Time, Zone = local
    ;   date_time_stamp(Time, Stamp), ( arg(7, Time, Zone) -> true ; Zone = 0 )
    ),
    stamp_date_time(Stamp, Date, Zone),
    text_to_string(Format, Text),
    string_chars(Text, Characters),
    with_output_to(string(Result), write_time(Characters, Date)),
    format(Sink, "~s", [Result]).

write_time([], _).
write_time([Character|Characters], Date) :-
    (   Character \== '%' -> put_char(Character), Rest = Characters
    ;   ( Characters = [f|Rest], Places = 6 ; Characters = [Digit, f|Rest], char_type(Digit, digit(Places)) )
    ->  arg(6, Date, Seconds), padded(floor(float_fractional_part(Seconds) * 10^Places), Places)
    ;   Characters = [Letter|Rest], field(Letter, Date) -> true
    ;   domain_error(time_format, [Character|Characters])
    ),
    write_time(Rest, Date).

field('%', _) :- put_char('%').
field(n, _) :- nl.
field(t, _) :- put_char('\t').
field(Letter, Date) :-
    memberchk(Letter-Format, ['F'-'%Y-%m-%d', 'T'-'%H:%M:%S', 'R'-'%H:%M', 'D'-'%m/%d/%y', c-'%a %b %e %T %Y']),
    atom_chars(Format, Characters),
    write_time(Characters, Date).
field('I', Date) :- arg(4, Date, Hour), padded((Hour + 11) mod 12 + 1, 2).
field(p, Date) :- arg(4, Date, Hour), ( Hour < 12 -> write('AM') ; write('PM') ).
field(w, Date) :- weekday(Date, Weekday), padded(Weekday mod 7, 1).
field('Z', _) :- write('UTC').
field('Y', Date) :- arg(1, Date, Year), write(Year).
field(y, Date) :- arg(1, Date, Year), padded(Year mod 100, 2).
field(m, Date) :- arg(2, Date, Month), padded(Month, 2).
field(d, Date) :- arg(3, Date, Day), padded(Day, 2).
field(e, Date) :- arg(3, Date, Day), format("~|~t~d~2+", [Day]).
field('H', Date) :- arg(4, Date, Hour), padded(Hour, 2).
field('M', Date) :- arg(5, Date, Minute), padded(Minute, 2).
field('S', Date) :- arg(6, Date, Seconds), padded(floor(Seconds), 2).
field(s, Date) :- date_time_stamp(Date, Stamp), padded(floor(Stamp), 1).
field(u, Date) :- weekday(Date, Weekday), write(Weekday).
field('A', Date) :- weekday_name(Date, Name), write(Name).
field(a, Date) :- weekday_name(Date, Name), short(Name).
field('B', Date) :- month_name(Date, Name), write(Name).
field(b, Date) :- month_name(Date, Name), short(Name).
field(j, date(Year, Month, Day, _, _, _, _, _, _)) :-
    day_number(Year, Month, Day, Days), day_number(Year, 1, 0, Before), padded(Days - Before, 3).
field(z, Date) :-
    arg(7, Date, Offset),
    ( Offset > 0 -> put_char(-) ; put_char(+) ),
    padded(abs(Offset) // 3600 * 100 + abs(Offset) // 60 mod 60, 4).

padded(Expression, Width) :- Number is Expression, format("~|~`0t~d~*+", [Number, Width]).

short(Name) :- sub_atom(Name, 0, 3, _, Short), write(Short).

weekday(date(Year, Month, Day, _, _, _, _, _, _), Weekday) :-
    day_number(Year, Month, Day, Days),
    Weekday is (Days + 3) mod 7 + 1.

weekday_name(Date, Name) :-
    weekday(Date, N),
    arg(N, days('Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'), Name).

month_name(Date, Name) :-
    arg(2, Date, N),
    arg(N, months('January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
                  'November', 'December'), Name).
