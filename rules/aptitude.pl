% Jim Propp's Self-Referential Aptitude Test: twenty questions, each about the answers to the others.
% The rules only say what must be true. The solver does the searching.

:- module(aptitude, [answers/1, answers_without/2, quiz_answers/2, print_answers/0, print_answers/1]).
:- use_module(library(clpfd)).

% question(?Quiz, ?Number, -Statement, -Blank, -Options): each option, from A on, is a way to fill in the blank.
question(propp,  1, first(N, all, answered(b)),             N,       [1, 2, 3, 4, 5]).
question(propp,  2, only(N, 1..19, answered_like_next),     N,       [6, 7, 8, 9, 10]).
question(propp,  3, count(e) = N,                           N,       [0, 1, 2, 3, 4]).
question(propp,  4, count(a) = N,                           N,       [4, 5, 6, 7, 8]).
question(propp,  5, answer(5) = answer(N),                  N,       [1, 2, 3, 4, 5]).
question(propp,  6, one_of(answer(17), Letters),            Letters, [[c], [d], [e], [a, b], []]).
question(propp,  7, distance(answer(7), answer(8)) = N,     N,       [4, 3, 2, 1, 0]).
question(propp,  8, count(a) + count(e) = N,                N,       [4, 5, 6, 7, 8]).
question(propp,  9, first(N, 10..20, answered(answer(9))),  N,       [10, 11, 12, 13, 14]).
question(propp, 10, answer(16) = Letter,                    Letter,  [d, a, e, b, c]).
question(propp, 11, count(b, 1..10) = N,                    N,       [0, 1, 2, 3, 4]).
question(propp, 12, count(b) + count(c) + count(d) is Kind, Kind,    [even, odd, square, prime, multiple_of(5)]).
question(propp, 13, only(N, odd, answered(a)),              N,       [9, 11, 13, 15, 17]).
question(propp, 14, count(d) = N,                           N,       [6, 7, 8, 9, 10]).
question(propp, 15, answer(12) = Letter,                    Letter,  [a, b, c, d, e]).
question(propp, 16, answer(10) = Letter,                    Letter,  [d, c, b, a, e]).
question(propp, 17, one_of(answer(6), Letters),             Letters, [[c], [d], [e], [a, b], []]).
question(propp, 18, Claim,                                  Claim,
         [count(a) = count(b), count(a) = count(c), count(a) = count(d), count(a) = count(e),
          not(one_of(count(a), [count(b), count(c), count(d), count(e)]))]).
question(propp, 19, answer(19) = Letter,                    Letter,  [a, b, c, d, e]).
% A standardised test is to intelligence as a barometer is to what? This one takes knowledge of the world.
question(propp, 20, known(Thing, all),                      Thing,   [temperature, wind, latitude, longitude, all]).

question(short,  1, first(N, all, answered(d)),             N,       [2, 3, 4, 5]).
question(short,  2, count(a) = N,                           N,       [0, 1, 2, 3]).
question(short,  3, only(N, 1..4, answered_like_next),      N,       [4, 3, 2, 1]).
question(short,  4, distance(answer(1), answer(5)) = N,     N,       [0, 1, 2, 3]).
question(short,  5, count(b) + count(c) is Kind,            Kind,    [multiple_of(5), prime, square, even]).

%! answers(-Letters)
%! answers_without(+Numbers, -Letters)
%  Letters answer Propp's twenty questions. Those whose Numbers are listed may have any answer.
answers(Letters) :-
    quiz_answers(propp, Letters).

answers_without(Numbers, Letters) :-
    must_be(list(between(1, 20)), Numbers),
    questions(propp, Questions),
    solve(Questions, Numbers, Letters).

%! quiz_answers(+Quiz, -Letters)
%  Quiz is `propp`, `short`, or a list of question(Statement, Blank, Options) terms.
quiz_answers(Quiz, Letters) :-
    questions(Quiz, Questions),
    solve(Questions, [], Letters).

% The sheet has a variable for each answer, with 1 for A, 2 for B, and so on.
solve(Questions, Skipped, Letters) :-
    maplist(has_an_answer, Questions, Sheet),
    findall(Number, ( nth1(Number, Questions, _), \+ memberchk(Number, Skipped) ), Numbers),
    maplist(answered_truly(Questions, Sheet), Numbers),
    labeling([ff], Sheet),
    maplist(letter, Sheet, Letters).

has_an_answer(question(_, _, Options), Answer) :-
    length(Options, Count),
    Answer in 1..Count.

answered_truly(Questions, Sheet, Number) :-
    nth1(Number, Questions, question(Statement, Blank, Options)),
    nth1(Number, Sheet, Answer),
    foldl(true_if_chosen(Sheet, Answer, Blank-Statement), Options, 1, _).

% The one rule: choosing an option implies its statement.
true_if_chosen(Sheet, Answer, Form, Option, Position, Next) :-
    copy_term(Form, Option-Statement),
    formula(Sheet, Statement, Formula),
    Answer #= Position #==> Formula,
    Next is Position + 1.

% The vocabulary

% formula(+Sheet, +Statement, -Formula): the constraint that says what Statement says.
formula(Sheet, Statement, Formula) :-
    ( nonvar(Statement), says(Statement, Sheet, Formula) -> true ; not_understood(statement, Statement) ).

says(A = B, Sheet, X #= Y) :-
    value(Sheet, A, X),
    value(Sheet, B, Y).
says(not(Statement), Sheet, #\ Formula) :-
    formula(Sheet, Statement, Formula).
says(every(Statements), Sheet, Formula) :-
    maplist(formula(Sheet), Statements, Formulas),
    foldl(and, Formulas, 1, Formula).
says(one_of(A, Values), Sheet, Formula) :-
    findall(not(A = B), member(B, Values), Differences),
    formula(Sheet, not(every(Differences)), Formula).
says(A is Kind, Sheet, Formula) :-
    length(Sheet, Most),
    findall(N, ( between(0, Most, N), is_a(Kind, N) ), Values),
    formula(Sheet, one_of(A, Values), Formula).
says(first(N, Among, Property), Sheet, Formula) :-
    findall(not(has(M, Property)), ( among(Sheet, Among, M), M < N ), Earlier),
    formula(Sheet, every([has(N, Property)|Earlier]), Formula).
says(only(N, Among, Property), Sheet, Formula) :-
    findall(not(has(M, Property)), ( among(Sheet, Among, M), M =\= N ), Others),
    formula(Sheet, every([has(N, Property)|Others]), Formula).
says(has(N, answered(Letter)), Sheet, Formula) :-
    formula(Sheet, answer(N) = Letter, Formula).
says(has(N, answered_like_next), Sheet, Formula) :-
    Next is N + 1,
    formula(Sheet, answer(N) = answer(Next), Formula).
says(known(Thing, Fact), _, Truth) :-
    ( Thing == Fact -> Truth = 1 ; Truth = 0 ).

and(Formula, Before, Before #/\ Formula).

% value(+Sheet, +Term, -Expression): the number that Term stands for.
value(Sheet, Term, Expression) :-
    ( nonvar(Term), means(Term, Sheet, Expression) -> true ; not_understood(value, Term) ).

means(Integer, _, Integer) :-
    integer(Integer).
means(Letter, _, Position) :-
    letter(Position, Letter).
means(answer(N), Sheet, Answer) :-
    nth1(N, Sheet, Answer).
means(count(Letter), Sheet, Count) :-
    means(count(Letter, all), Sheet, Count).
means(count(Letter, Among), Sheet, Count) :-
    findall(has(N, answered(Letter)), among(Sheet, Among, N), Statements),
    maplist(truth(Sheet), Statements, Truths),
    sum(Truths, #=, Count).
means(A + B, Sheet, X + Y) :-
    value(Sheet, A, X),
    value(Sheet, B, Y).
means(distance(A, B), Sheet, abs(X - Y)) :-
    value(Sheet, A, X),
    value(Sheet, B, Y).

truth(Sheet, Statement, Truth) :-
    formula(Sheet, Statement, Formula),
    Truth #<==> Formula.

% among(+Sheet, +Kind, -Number): the numbers of the questions of that kind.
among(Sheet, Kind, Number) :-
    nth1(Number, Sheet, _),
    is_a(Kind, Number).

is_a(Kind, N) :-
    ( nonvar(Kind), test(Kind, N, Test) -> once(Test) ; not_understood(kind_of_number, Kind) ).

test(all, _, true).
test(Low..High, N, between(Low, High, N)).
test(even, N, N mod 2 =:= 0).
test(odd, N, N mod 2 =:= 1).
test(multiple_of(Factor), N, N mod Factor =:= 0).
test(square, N, ( between(0, N, Root), Root * Root =:= N )).
test(prime, N, ( N > 1, \+ ( between(2, N, Factor), Factor < N, N mod Factor =:= 0 ) )).

letter(Position, Letter) :-
    nth1(Position, [a, b, c, d, e, f, g, h], Letter),
    !.

% Printing

%! print_answers
%! print_answers(+Quiz)
%  Prints every way to answer a quiz, Propp's unless another is given, and says how many there are.
print_answers :-
    print_answers(propp).

print_answers(Quiz) :-
    print_sheets(Quiz, _).

print_sheets(Quiz, Count) :-
    findall(Letters, quiz_answers(Quiz, Letters), Sheets),
    maplist(print_sheet, Sheets),
    length(Sheets, Count),
    (   Count =:= 0 -> writeln('No answers fit.')
    ;   Count =:= 1 -> writeln('No other answers fit.')
    ;   format("These ~d sets of answers fit, and no others.~n", [Count])
    ).

print_sheet(Letters) :-
    forall(nth1(Number, Letters, _), format("~|~t~d~3+", [Number])),
    nl,
    forall(member(Letter, Letters), ( upcase_atom(Letter, Capital), format("  ~w", [Capital]) )),
    nl.

% Bad input

questions(Quiz, Questions) :-
    (   atom(Quiz), question(Quiz, 1, _, _, _)
    ->  findall(question(Statement, Blank, Options), question(Quiz, _, Statement, Blank, Options), Questions)
    ;   is_list(Quiz), maplist(well_formed, Quiz)
    ->  Questions = Quiz
    ;   fault(quiz, Quiz, Formal),
        refuse(Formal, quiz_answers/2,
               'a quiz is propp, short or a list of question(Statement, Blank, Options) with 1-8 options')
    ).

well_formed(question(_, Blank, Options)) :-
    var(Blank),
    is_list(Options),
    length(Options, Count),
    letter(Count, _).

not_understood(What, Term) :-
    fault(What, Term, Formal),
    refuse(Formal, quiz_answers/2, 'it is not in the vocabulary, or names a question that the quiz does not have').

fault(What, Term, Formal) :-
    ( var(Term) -> Formal = instantiation_error ; Formal = domain_error(What, Term) ).

% As a command

:- include(common/input).

opt_help(help(header), "Answers a quiz whose questions are about its own answers.").
opt_help(help(usage), " propp | short").
opt_help(help(footer), "propp is Jim Propp's Self-Referential Aptitude Test, and short has five questions.").
opt_help(help(prompt), "print_answers.").

run_as_command(Words, _) :-
    only_one(Words, Words, quiz, Quiz),
    ( question(Quiz, 1, _, _, _) -> true ; refuse_input(Quiz, 'the quizzes are propp and short') ),
    print_sheets(Quiz, Count),
    Count > 0.
