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
case(fields(Format), format_time(atom(A), Format, date(2021, 1, 2, 15, 7, 9, -19800, 'IST', -)), true(A == Text)) :-
    member(Format-Text, ['%C %G %g %V %U %W'-'20 2020 20 53 00 00', '%h|%k|%l|%P'-'Jan|15| 3|pm', '%r'-'03:07:09 PM',
                         '%x %X'-'01/02/21 15:07:09', '%z %:z %Z'-'+0530 +05:30 IST', '%s'-'1609580229',
                         '%+'-'Sat Jan  2 15:07:09 2021', 'é%0f%tλ'-'é\tλ']).
case(fraction_rounds, format_time(atom(A), '%3f %f %1f %9f', 1709209800.123), true(A == '123 123000 1 122999907')).
case(bad_field(Format), format_time(atom(_), Format, 0), error(existence_error(format, Format))) :-
    member(Format, ['%', '%Q', '%:', '%999f']).
case(locale, format_time(atom(A), '%a', 0, posix), true(A == 'Thu')).
case(bad_locale, format_time(atom(_), '%a', 0, french), error(domain_error(locale, french))).
case(bad_time, format_time(atom(_), '%a', noon), error(type_error(time, noon))).
case(bad_zone, stamp_date_time(0, _, mars), error(domain_error(timezone, mars))).
case(local, stamp_date_time(0, D, local), true(D == date(1970, 1, 1, 0, 0, 0.0, 0, 'UTC', false))).
case(far_future, stamp_date_time(1.0e15, D, 0), true(D == date(31690708, 7, 5, 1, 46, 40.0, 0, -, -))).
case(beyond_the_calendar, stamp_date_time(1.0e300, _, 0), error(representation_error(time))).
case(negative_fields, date_time_stamp(date(2024, -5, -3), S), true(S == 1687824000.0)).
case(offset_filled_in, date_time_stamp(date(1970, 1, 1, 0, 0, 0, O, Z, D), _), true(O-Z-D == 0-'UTC'-false)).
case(parse(Text), (parse_time(Text, iso_8601, T), format_time(atom(A), '%F %T.%1f', T)), true(A == Time)) :-
    member(Time-Texts,
           ['2024-02-29 00:00:00.0'-['20240229', '2024-060', '2024060', '2024-W09-4', '2024W094', '2024-02-28T24:00'],
            '2024-02-29 12:30:00.0'-['20240229T1230Z', '2024-02-29 14:00+0130', '2024-060T11:30-01', '2024-060T12.5'],
            '2024-02-29 12:30:01.5'-['2024-02-29T12:30:01.5', '20240229T123001,50Z'],
            '2021-01-04 00:00:00.0'-['2021-W01', '2021W011'], '2021-01-03 00:00:00.0'-['2020-W53-7'],
            '2024-02-01 00:00:00.0'-['2024-02'], '-44-03-15 00:00:00.0'-['-0044-03-15']]),
    member(Text, Texts).
case(parse_rfc, parse_time('Thu, 29 Feb 2024 13:30:00 +0100', F, T), true(F-T == rfc_1123-1709209800.0)).
case(parse_gmt, parse_time("Thu, 29 Feb 2024 12:30:00 GMT", T), true(T == 1709209800.0)).
case(refused(Text), parse_time(Text, _), fail) :-
    member(Text, ['29-02-2024', '2024-13-45', '2023-02-29', '2024-2-9', '2023-366', '2024-W53-1', '2024-W09-8',
                  '2024-0229', '202402', '2024-02T12', '2024-02-29T25', '2024-02-29T24:01', '2024-02-29T12:3015',
                  '2024-02-29T', '2024-02-29 ', 'Thu, 30 Feb 2024 12:30:00 GMT']).
