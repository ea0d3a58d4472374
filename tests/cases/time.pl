% Dates and times.

case(epoch, stamp_date_time(0, D, 'UTC'), true(D == date(1970, 1, 1, 0, 0, 0.0, 0, 'UTC', -))).
case(before_the_epoch, stamp_date_time(-0.5, D, 0), true(D == date(1969, 12, 31, 23, 59, 59.5, 0, -, -))).
case(offset, stamp_date_time(0, D, -3600), true(D == date(1970, 1, 1, 1, 0, 0.0, -3600, -, -))).
case(leap_day, date_time_stamp(date(2000, 2, 29, 0, 0, 0, 0, -, -), S), true(S =:= 951782400)).
case(carries_over, (date_time_stamp(date(1900, 2, 29, 0, 0, 0, 0, -, -), S), stamp_date_time(S, D, 0)),
     true(D = date(1900, 3, 1, _, _, _, _, _, _))).
case(format(Format), format_time(atom(A), Format, date(2024, 3, 3, 0, 7, 9.25, 0, 'UTC', -)), true(A == Text)) :-
    member(Format-Text, ['%F %T'-'2024-03-03 00:07:09', '%a %e %b %y'-'Sun  3 Mar 24', '%A %B'-'Sunday March',
                         '%j %u %w'-'063 7 0', '%I %p %R'-'12 AM 00:07', '%D %%'-'03/03/24 %', '%3f %z'-'250 +0000',
                         '%c'-'Sun Mar  3 00:07:09 2024']).
case(now, get_time(T), true(float(T))).
case(parts, (stamp_date_time(90000, D, 0), date_time_value(date, D, Day), date_time_value(hour, D, H)),
     true(Day-H == date(1970, 1, 2)-1)).
case(day_numbers, (day_of_the_week(date(2024, 12, 31), W), day_of_the_year(date(2024, 12, 31), Y)), true(W-Y == 2-366)).
case(parse_date, parse_time('2020-01-02', T), true(T =:= 1577923200)).
case(parse_zone, parse_time('2020-01-02T03:04:05+02:00', F, T), true(F-T == iso_8601-1577927045.0)).
case(parse_nonsense, parse_time(yesterday, _), fail).
