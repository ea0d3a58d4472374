% Sentences whose subject and verb agree.
%? sentence([the, small, heron, watches, some, frogs])
%? sentence([some, frogs, sleep, under, the, bridge])

sentence(Words) :- phrase(statement, Words).

statement --> noun_phrase(Number), verb_phrase(Number).

noun_phrase(Number) --> [Word], { article(Word, Number) }, described(Number).

described(Number) --> [Word], { noun(Word, Number) }.
described(Number) --> [Word], { adjective(Word) }, described(Number).

verb_phrase(Number) --> [Word], { verb(Word, Number, object) }, noun_phrase(_).
verb_phrase(Number) --> [Word], { verb(Word, Number, alone) }, place.

place --> [under], noun_phrase(_).
place --> [].

article(the, singular).
article(the, plural).
article(some, plural).
adjective(small).
adjective(green).
noun(heron, singular).
noun(bridge, singular).
noun(frogs, plural).
noun(reeds, plural).
verb(watches, singular, object).
verb(watch, plural, object).
verb(sleep, plural, alone).
verb(sleeps, singular, alone).
