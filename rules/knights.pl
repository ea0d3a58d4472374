% Knights and knaves, after Raymond Smullyan. On an island, knights always tell the truth and knaves always lie. From
% what some islanders say, work out which each of them is.
%
% Each islander is a Boolean, with 1 for a knight. So "A says P" means only this: A is a knight exactly if P is true.

:- module(knights, [knights/2, print_knights/1, sample_knights/2]).
:- use_module(library(clpb)).

%! knights(+Puzzle, -Kinds)
%  Kinds pairs each islander's name with `knight` or `knave`, in a way that fits. Puzzle is the name of a sample, or a
%  text of sentences such as "Ann says Bob is a knave. Bob says we are both knights."
knights(Puzzle, Kinds) :-
    constrained(Puzzle, Islanders),
    pairs_values(Islanders, Bits),
    labeling(Bits),
    maplist(with_kind, Islanders, Kinds).

with_kind(Name-1, Name-knight).
with_kind(Name-0, Name-knave).

% constrained(+Puzzle, -Islanders): pairs of a name and a Boolean, constrained by all that is said.
constrained(Puzzle, Islanders) :-
    statements(Puzzle, Statements),
    findall(Name, ( sub_term(Part, Statements), Part = knight(Name) ), Mentions),
    list_to_set(Mentions, Names),
    pairs_keys_values(Islanders, Names, _),
    maplist(formula(Islanders), Statements, Formulas),
    maplist(sat, Formulas).

% formula(+Islanders, +Claim, -Formula)
formula(Islanders, knight(Name), Bit) :-
    memberchk(Name-Bit, Islanders).
formula(Islanders, not(Claim), ~Formula) :-
    formula(Islanders, Claim, Formula).
formula(Islanders, join(Connective, Left, Right), Formula) :-
    formula(Islanders, Left, A),
    formula(Islanders, Right, B),
    Formula =.. [Connective, A, B].
formula(Islanders, count(Quantity, Kind), card([Range], Members)) :-
    pairs_values(Islanders, Bits),
    length(Bits, All),
    range(Quantity, All, Range),
    maplist(has_kind(Kind), Bits, Members).

range(exactly(N), _, N-N).
range(at_least(N), All, N-All).
range(at_most(N), _, 0-N).
range(all, All, All-All).

has_kind(knight, Bit, Bit).
has_kind(knave, Bit, ~Bit).

%! sample_knights(?Name, -Text)
%  The samples are `pair`, `trio` and `council`.
sample_knights(pair, "Ann says at least one of us is a knave. Bob says Ann and I are alike.").
sample_knights(trio, "A says we are all knaves. B says exactly one of us is a knight. C says B is a knave.").
sample_knights(council, "Ada says Eve is a knight or Cy is a knave. Bo says Ada and Di are different. \c
                         Cy says Bo says Eve is a knave. Di says at least three of us are knaves. \c
                         Eve says if Di is a knight then I am a knave.").

% The language. Each rule is given the speaker, who is the meaning of "I". `and` binds more tightly than `or`.

statement(Claim) --> name(none, Speaker), says, !, said_by(Speaker, Claim).
statement(Claim) --> claim(none, Claim).

says --> ( word(says) ; word(said) ), optional(:), optional(that).
says --> word(:).

said_by(Speaker, join(=:=, knight(Speaker), Claim)) --> claim(Speaker, Claim).

claim(Me, join(=<, If, Then)) --> word(if), !, claim(Me, If), word(then), claim(Me, Then).
claim(Me, Claim) --> optional(either), conjunction(Me, First), joined(or, +, claim(Me), First, Claim).

conjunction(Me, Claim) --> simple(Me, First), joined(and, *, conjunction(Me), First, Claim).

joined(Word, Connective, Others, First, join(Connective, First, Rest)) --> word(Word), call(Others, Rest).
joined(_, _, _, Claim, Claim) --> [].

simple(Me, Claim) --> name(Me, Other), says, said_by(Other, Claim).
simple(Me, Claim) --> name(Me, Name), verb, polarity(Positive, Claim), kind(Kind), { is_kind(Kind, Name, Positive) }.
simple(Me, Claim) --> optional(both), name(Me, A), word(and), name(Me, B), verb, about_two(A, B, Claim).
simple(_, count(Quantity, Kind)) --> quantity(Quantity), word(of), word(us), verb, kind(Kind).
simple(_, count(all, Kind)) --> word(we), verb, ( word(all) ; word(both) ; [] ), kind(Kind).

% "Not knaves" is said of each of the two, and "not both knaves" of the pair.
about_two(A, B, join(*, not(First), not(Second))) --> word(not), each(A, B, First, Second).
about_two(A, B, join(*, First, Second)) --> each(A, B, First, Second).
about_two(A, B, Claim) --> polarity(Positive, Claim), together(A, B, Positive).

together(A, B, join(*, First, Second)) --> word(both), each(A, B, First, Second).
together(A, B, join(=:=, knight(A), knight(B))) --> word(alike) ; word(the), word(same), optional(kind).
together(A, B, join(=\=, knight(A), knight(B))) --> word(different).

each(A, B, First, Second) --> kind(Kind), { is_kind(Kind, A, First), is_kind(Kind, B, Second) }.

is_kind(knight, Name, knight(Name)).
is_kind(knave, Name, not(knight(Name))).

quantity(at_least(N)) --> word(at), word(least), amount(N).
quantity(at_most(N)) --> word(at), word(most), amount(N).
quantity(exactly(N)) --> ( word(exactly) ; word(only) ), amount(N).
quantity(exactly(0)) --> word(none) ; word(neither).
quantity(all) --> word(all) ; word(both).

amount(N) --> word(Word), { nth1(N, [one, two, three, four, five, six, seven, eight, nine, ten], Word) }.
amount(N) --> word(Word), { atom_number(Word, N), integer(N), N >= 0 }.

polarity(Claim, not(Claim)) --> word(not).
polarity(Claim, Claim) --> [].

kind(knight) --> optional(a), ( word(knight) ; word(knights) ).
kind(knave) --> optional(a), ( word(knave) ; word(knaves) ).

verb --> word(is) ; word(am) ; word(are).

% A name is one word that starts with a capital, which tells it from the words of the language.
name(Me, Me) --> ['I'], !, { Me \== none }.
name(_, Name) -->
    [Name],
    { sub_atom(Name, 0, 1, _, First), char_type(First, upper), downcase_atom(Name, Small),
      \+ memberchk(Small, [we, he, she, they, you, it, both, either]) }.

optional(Word) --> word(Word) ; [].

word(Word) --> [Written], { downcase_atom(Written, Word) }.

% Printing

%! print_knights(+Puzzle)
%  Prints what each islander must be, and how many solutions there are.
print_knights(Puzzle) :-
    ignore(print_kinds(Puzzle)).

% Fails if there is no solution. The constraints bind whatever all the solutions agree on, so there is no search.
print_kinds(Puzzle) :-
    (   constrained(Puzzle, Islanders)
    ->  maplist(print_islander, Islanders),
        pairs_values(Islanders, Bits),
        sat_count(+([1|Bits]), Count),
        ( Count =:= 1 -> writeln('This is the only solution.') ; format("There are ~D solutions.~n", [Count]) )
    ;   writeln('There is no solution.'),
        fail
    ).

print_islander(Name-Bit) :-
    (   var(Bit)
    ->  format("~w could be either.~n", [Name])
    ;   with_kind(Name-Bit, _-Kind), format("~w is a ~w.~n", [Name, Kind])
    ).

% Reading

statements(Puzzle, Statements) :-
    (   var(Puzzle) -> refuse(instantiation_error, knights/2, 'the puzzle must be given')
    ;   sample_knights(Puzzle, Text) -> true
    ;   is_of_type(text, Puzzle) -> text_to_string(Puzzle, Text)
    ;   refuse(type_error(text, Puzzle), knights/2, 'put the sentences in quotes')
    ),
    split_string(Text, ".;!\n", "", Sentences),
    convlist(sentence_statement, Sentences, Statements),
    ( Statements == [] -> refuse(domain_error(puzzle, Puzzle), knights/2, 'a puzzle needs a sentence') ; true ).

% Fails if there are no words.
sentence_statement(Sentence, Statement) :-
    atomic_list_concat(Parts, :, Sentence),
    atomic_list_concat(Parts, ' : ', Spaced),
    split_string(Spaced, "\"\r\x201C\\x201D\", "", Unquoted),
    pieces(Unquoted, Words),
    Words \== [],
    (   length(Words, Length), Length =< 100, phrase(statement(Statement), Words)
    ->  true
    ;   atomic_list_concat(Words, ' ', Shown),
        refuse(domain_error(sentence, Shown), knights/2, 'expected a sentence like: Ann says Bob is a knave')
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Tells truthful knights from lying knaves, by what they say.").
opt_help(help(usage), " SENTENCES | FILE | pair | trio | council").
opt_help(help(footer), "For example: cornet knights 'Ann says Bob is a knave. Bob says we are both knights.'").
opt_help(help(footer), "One can say: I am a knight; X is not a knave; X and Y are alike, different or both knights;").
opt_help(help(footer), "at least, at most or exactly N of us are knaves; X says ...; and; or; if ... then ...").
opt_help(help(prompt), "print_knights(council).").

% Each of several quoted arguments is a sentence.
run_as_command(Words, _) :-
    (   Words = [Word], sample_knights(Word, _)
    ->  print_kinds(Word)
    ;   Words = [Word], ( is_file(Word) ; \+ has_space(Word) )
    ->  file_lines(Word, 'it is neither pair, trio, council nor a file', Lines),
        pairs_values(Lines, Sentences),
        lines_text(Sentences, Text),
        about_file(Word, print_kinds(Text))
    ;   ( maplist(has_space, Words) -> Gap = '. ' ; Gap = ' ' ),
        atomic_list_concat(Words, Gap, Text),
        print_kinds(Text)
    ).

has_space(Word) :- sub_atom(Word, _, _, _, ' ').
