% A grammar for the entries of a diary.
%? entries("3 March at 9:30 dentist\n31 July all day harvest\n14 October at 23:05 eclipse\n", _)

:- use_module(library(dcg/basics)).

entries(Text, Entries) :- string_codes(Text, Codes), phrase(diary(Entries), Codes).

diary([Entry|Entries]) --> entry(Entry), "\n", diary(Entries).
diary([]) --> [].

entry(entry(Date, Time, What)) --> date(Date), " ", time(Time), " ", what(What).

date(Month-Day) --> integer(Day), " ", month(Month), { days(Month, Most), Day =< Most }.

month(march) --> "March".
month(july) --> "July".
month(october) --> "October".
month(april) --> "April".

days(march, 31).
days(april, 30).
days(july, 31).
days(october, 31).

time(Hour:Minute) --> "at ", integer(Hour), ":", integer(Minute), { Hour < 24, Minute < 60 }.
time(whole) --> "all day".

what(What) --> string_without("\n", Codes), { atom_codes(What, Codes) }.
