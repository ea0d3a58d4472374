% Questions in English: split the text, parse it into a logical form with agreement and gaps, and answer from facts.
% peers: swipl
% checksum: 703389763

main :-
    findall(Text, sample(Text), Texts),
    numlist(1, 250, Rounds),
    foldl(round(Texts), Rounds, 0, Sum),
    writeln(Sum).

round(Texts, _, Sum0, Sum) :- foldl(ask, Texts, Sum0, Sum).

ask(Text, Sum0, Sum) :-
    words(Text, Words),
    findall(Question, phrase(question(Question), Words), Readings),
    maplist(answer, Readings, Answers),
    format(atom(Reply), "~w", [Answers]),
    atom_length(Reply, Length),
    Sum is (Sum0 * 31 + Length) mod 1000000007.

sample("Which rivers cross a country that borders Austria?").
sample("Does every country that borders a country that the Rhine crosses contain a city?").
sample("Which large countries does no river cross?").
sample("Which cities lie in a country that borders France and contains a large city?").
sample("How many countries border a country that the Danube crosses?").
sample("Which countries contain a city in a country that borders no large country?").
sample("Does some river that crosses Germany cross a small country with a large city?").

words(Text, Words) :-
    string_lower(Text, Lower),
    split_string(Lower, " ", "?", Parts),
    maplist([Part, Word]>>atom_string(Word, Part), Parts, Words).

question(which(X, (N, P))) --> [which], nominal(Number, X, N), predicate(Number, X, P, nogap).
question(which(X, (N, P))) --> [which], nominal(_, X, N), inverted(P, gap(X)).
question(count(X, (N, P))) --> [how, many], nominal(plural, X, N), predicate(plural, X, P, nogap).
question(whether(P)) --> inverted(P, nogap).

inverted(S, Gap) --> auxiliary(Number), noun_phrase(Number, X, P, S, nogap), predicate(plural, X, P, Gap).

auxiliary(singular) --> [does].
auxiliary(plural) --> [do].

noun_phrase(_, X, P, P, gap(X)) --> [].
noun_phrase(singular, X, P, P, nogap) --> ( [the] ; [] ), [X], { proper(X) }.
noun_phrase(Number, X, P, S, nogap) --> [Word], { determiner(Word, Number, N, P, S) }, nominal(Number, X, N).

nominal(Number, X, (N, A)) --> [Word], { adjective(Word, X, A) }, nominal(Number, X, N).
nominal(Number, X, (N, M)) --> [Word], { noun(Word, Number, X, N) }, modifiers(Number, X, M).

modifiers(_, _, true) --> [].
modifiers(Number, X, P) --> [that], predicate(Number, X, P, nogap).
modifiers(_, X, S) --> [that], noun_phrase(Number, Y, P, S, nogap), predicate(Number, Y, P, gap(X)).
modifiers(Number, X, (S, M)) -->
    [Word], { preposition(Word, X, Y, P) }, noun_phrase(_, Y, P, S, nogap), modifiers(Number, X, M).

predicate(Number, X, P, Gap) --> verb_phrase(Number, X, P, Gap).
predicate(Number, X, (P, Q), nogap) --> verb_phrase(Number, X, P, nogap), [and], predicate(Number, X, Q, nogap).

verb_phrase(Number, X, S, Gap) --> verb(Number, X, Y, P), noun_phrase(_, Y, P, S, Gap).

verb(singular, X, Y, P) --> [Word], { verb_entry(Word, _, Particles, X, Y, P) }, exactly(Particles).
verb(plural, X, Y, P) --> [Word], { verb_entry(_, Word, Particles, X, Y, P) }, exactly(Particles).

exactly([]) --> [].
exactly([Word|Words]) --> [Word], exactly(Words).

determiner(a, singular, N, P, some((N, P))).
determiner(some, _, N, P, some((N, P))).
determiner(every, singular, N, P, \+ (N, \+ P)).
determiner(no, _, N, P, \+ (N, P)).

noun(Word, singular, X, N) :- noun_entry(Word, _, X, N).
noun(Word, plural, X, N) :- noun_entry(_, Word, X, N).

noun_entry(country, countries, X, country(X, _)).
noun_entry(city, cities, X, city(X, _, _)).
noun_entry(river, rivers, X, river(X, _)).
adjective(large, X, large(X)).
adjective(small, X, \+ large(X)).
preposition(in, X, Y, city(X, Y, _)).
preposition(with, X, Y, city(Y, X, _)).
verb_entry(borders, border, [], X, Y, borders(X, Y)).
verb_entry(crosses, cross, [], X, Y, crosses(X, Y)).
verb_entry(contains, contain, [], X, Y, city(Y, X, _)).
verb_entry(lies, lie, [in], X, Y, city(X, Y, _)).

proper(X) :- ( country(X, _) ; river(X, _) ; city(X, _, _) ), !.

answer(which(X, P), Xs) :- ( setof(X, holds(X, P), Xs) -> true ; Xs = [] ).
answer(count(X, P), N) :- aggregate_all(set(X), P, Xs), length(Xs, N).
answer(whether(P), Answer) :- ( call(P) -> Answer = yes ; Answer = no ).

holds(X, P) :- findall(X, P, Xs), member(X, Xs).
some(P) :- once(P).

large(X) :- country(X, Millions), Millions > 30.
large(X) :- city(X, _, Thousands), Thousands > 1000.
crosses(River, Country) :- river(River, Countries), member(Country, Countries).
borders(X, Y) :- ( frontier(X, Y) ; frontier(Y, X) ).

country(france, 68). country(germany, 84). country(austria, 9). country(italy, 59). country(spain, 48).
country(portugal, 10). country(switzerland, 9). country(hungary, 10). country(netherlands, 18). country(belgium, 12).
frontier(france, germany). frontier(france, italy). frontier(france, spain). frontier(france, switzerland).
frontier(france, belgium). frontier(spain, portugal). frontier(germany, austria). frontier(germany, switzerland).
frontier(germany, netherlands). frontier(germany, belgium). frontier(austria, italy). frontier(austria, hungary).
frontier(austria, switzerland). frontier(italy, switzerland). frontier(belgium, netherlands).
river(rhine, [switzerland, austria, germany, france, netherlands]). river(danube, [germany, austria, hungary]).
river(tagus, [spain, portugal]). river(meuse, [france, belgium, netherlands]). river(rhone, [switzerland, france]).
city(paris, france, 2100). city(lyon, france, 520). city(berlin, germany, 3700). city(bonn, germany, 330).
city(vienna, austria, 2000). city(rome, italy, 2700). city(turin, italy, 840). city(madrid, spain, 3300).
city(lisbon, portugal, 550). city(bern, switzerland, 130). city(budapest, hungary, 1700). city(ghent, belgium, 260).
city(utrecht, netherlands, 370).
