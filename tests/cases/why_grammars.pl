% Why a grammar does not match its input.
% Needs: EXPLAIN TABLING
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

lines([Line|Lines]) --> line(Line), "\n", !, lines(Lines).
lines([]) --> [].
line(Count-Unit) --> integer(Count), { Count < 100 }, " ", unit(Unit).
unit(gram) --> "gram".
unit(litre) --> "litre".

list(Items) --> "[", sequence(item, ",", Items), "]", optional(mark, []).
item(Item) --> integer(Item).
mark --> "!", "?".

sentence --> [the], noun(Number), verb(Number).
noun(one) --> [cat].
noun(many) --> [cats].
verb(one) --> [sleeps].
verb(many) --> [sleep].

letters --> [a], letters.
letters --> [].

peek(Item), [Item] --> [Item].
peeking --> peek(_), [go], peek(_), [on].

:- table sum//0.
sum --> sum, [plus], [one].
sum --> [one].

detail(Goal, Detail) :- why_not(Goal, failed(_, _, Details)), memberchk(Detail, Details).
expects(Goal, Whats) :- detail(Goal, expected(Expected)), findall(What, member(expected(What, _, _), Expected), Whats).
says(Goal, Part) :- with_output_to(string(Text), Goal), once(sub_string(Text, _, _, _, Part)).
file(Text) :- setup_call_cleanup(open('lines.txt', write, Out), write(Out, Text), close(Out)).

case(place, detail(phrase(lines(_), `1 gram\n2 pint\n`), input(Place)), true(Place == text(none, 2, 3, "2 pint"))).
case(terminals, expects(phrase(lines(_), `2 pint\n`), Whats), true(Whats == [terminals(`gram`), terminals(`litre`)])).
case(text,
     says(why_not(phrase(lines(_), `2 pint\n`)), "  | 2 pint\n  |   ^\nThere it expected:\n  \"gram\" or \"litre\""),
     true).
case(no_codes_are_shown, says(why_not(phrase(lines(_), `2 pint\n`)), "112"), fail).
case(rules, detail(phrase(lines(_), `2 pint\n`), reading([_, rule(Rule, _:Line, Read)|_])),
     true(Rule-Line-Read == line//1-8-`2 `)).
case(library_rule, expects(phrase(lines(_), `1 gram\nx`), [What|_]), true(What =@= rule(integer(_)))).
case(test, expects(phrase(lines(_), `500 gram\n`), Whats), true(Whats == [test(500 < 100)])).
case(more_input_than_wanted, expects(phrase(unit(_), `grams`), Whats), true(Whats == [end])).
case(more_input_for_the_library, detail(phrase(integer(_), `12x`), input(text(_, _, Column, _))), true(Column == 3)).
case(combinator, detail(phrase(list(_), `[1,2,x]`), input(text(_, _, Column, _))), true(Column == 6)).
case(optional_part, expects(phrase(list(_), `[1]!.`), Whats), true(Whats == [terminals(`?`)])).
case(characters, detail(phrase(letters, [a, a, b]), input(Place)), true(Place == text(none, 1, 3, "aab"))).
case(tokens, detail(phrase(sentence, [the, dog, sleeps]), input(Place)), true(Place == items([the], [dog, sleeps]))).
case(agreement,
     expects(phrase(sentence, [the, cats, sleeps]), Whats), true(Whats == [rule(verb(many)), terminals([sleep])])).
case(input_ends_early, says(why_not(phrase(sentence, [the, cat])), "The parse got to the end of its input:"), true).
case(called_directly, detail(sentence([the, dog], []), input(Place)), true(Place == items([the], [dog]))).
case(pushback, detail(phrase(peeking, [go, off]), input(Place)), true(Place == items([go], [off]))).
case(tabled, detail(phrase(sum, [one, plus, one, plus, two]), input(items(_, After))), true(After == [two])).
case(file, (file("1 gram\r\n"), detail(phrase_from_file(lines(_), 'lines.txt'), input(Place))),
     true(Place == text('lines.txt', 1, 7, "1 gram\r"))).
case(unseen_character,
     says(why_not(phrase(lines(_), `1 gram\r\n`)), "^\nThere it has \"\\r\", which is character 13."), true).
case(stream, (open_string("1 gram\n2 x", In), detail(phrase_from_stream(lines(_), In), input(Place)), close(In)),
     true(Place == text(none, 2, 3, "2 x"))).
case(generating, detail((phrase(unit(_), Codes), Codes == []), input(_)), fail).
