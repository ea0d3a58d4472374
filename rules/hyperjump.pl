% Hyperjump, a game from Quanta Magazine. Draw digits from a pool, one after another, and finish with a 9.
% Each digit after the first two must be the last digit of a sum made from the digits just before it.

:- module(hyperjump, [hyperjump/3, solutions/4, score/3, print_solutions/2, print_solutions/3, play/1, play/2]).
:- encoding(utf8).

%! hyperjump(+Pool, +Length, -Sequence)
%  Sequence is Length digits from Pool and the closing 9, by the full rule. Gives each sequence once.
hyperjump(Pool, Length, Sequence) :-
    check_game(full, Pool, hyperjump/3),
    check_length(Length, hyperjump/3),
    fill(full, Length, Pool, [], Sequence).

%! solutions(+Rule, +Pool, +Length, -Sequences)
%  All the sequences of that length, in ascending order. Rule is `basic` or `full`.
solutions(Rule, Pool, Length, Sequences) :-
    check_game(Rule, Pool, solutions/4),
    check_length(Length, solutions/4),
    findall(Sequence, fill(Rule, Length, Pool, [], Sequence), Sequences).

% fill(+Rule, +Length, +Pool, +Before, -Digits): Digits carry on from Before, which lists the latest digit first.
fill(Rule, 0, _, Before, [9]) :-
    valid(Rule, Before, 9).
fill(Rule, Length, Pool, Before, [Digit|Digits]) :-
    Length > 0,
    pick(Digit, Pool, Rest),
    valid(Rule, Before, Digit),
    Shorter is Length - 1,
    fill(Rule, Shorter, Rest, [Digit|Before], Digits).

% pick(-Digit, +Pool, -Rest): take a digit out of the pool, smallest first. Equal digits are one choice.
pick(Digit, Pool, Rest) :-
    sort(Pool, Choices),
    member(Digit, Choices),
    selectchk(Digit, Pool, Rest).

% valid(+Rule, +Before, +Digit): the first two digits are free, and every later one needs a reason.
valid(_, [], _).
valid(_, [_], _).
valid(Rule, Before, Digit) :-
    reason(Rule, Before, Digit, _).

% reason(+Rule, +Before, +Digit, -Sum): the first sum that ends in Digit.
reason(Rule, Before, Digit, Sum) :-
    combo(Rule, Before, Sum),
    Sum mod 10 =:= Digit,
    !.

% combo(+Rule, +Before, -Sum): the sums that the latest digits offer.
combo(_, [B, A|_], A + B).
combo(_, [B, A|_], A * B).
combo(Rule, [B|Earlier], M - B) :-
    run(Rule, Earlier, M),
    M > B.
combo(Rule, [B|Earlier], M // B) :-
    B > 0,
    run(Rule, Earlier, M),
    M mod B =:= 0.

% run(+Rule, +Earlier, -Number): one digit or, by the full rule, several in a row read as one number.
run(_, [A|_], A).
run(full, [A|Earlier], Number) :-
    run(full, Earlier, Tens),
    Number is 10 * Tens + A.

% Scoring

% stage(?Length, ?Quota): the stages in order, and how many sequences each one asks for.
stage(5, 4).
stage(6, 3).
stage(7, 2).
stage(8, all).

%! score(+Rule, +Pool, -Score)
%  The best score: one point for each sequence, until a stage's quota cannot be filled.
score(Rule, Pool, Score) :-
    check_game(Rule, Pool, score/3),
    game(Rule, Pool, 5, Stages),
    points(Stages, Score).

% game(+Rule, +Pool, +Length, -Stages): a pair Length-Entries for each stage reached, from this one on.
game(Rule, Pool, Length, [Length-Entries|Later]) :-
    stage(Length, Quota),
    solutions(Rule, Pool, Length, Sequences),
    (   Quota \== all,
        length(Entries, Quota),
        prefix(Entries, Sequences)
    ->  Longer is Length + 1,
        game(Rule, Pool, Longer, Later)
    ;   Entries = Sequences,
        Later = []
    ).

points(Stages, Points) :-
    aggregate_all(count, (member(_-Entries, Stages), member(_, Entries)), Points).

% Printing

%! print_solutions(+Pool, +Length)
%! print_solutions(+Rule, +Pool, +Length)
%  Prints the sequences of that length, one to a line. Rule is `full` unless given.
print_solutions(Pool, Length) :-
    print_solutions(full, Pool, Length).

print_solutions(Rule, Pool, Length) :-
    check_game(Rule, Pool, print_solutions/3),
    check_length(Length, print_solutions/3),
    forall(fill(Rule, Length, Pool, [], Sequence),
           ( atomic_list_concat(Sequence, ' ', Line), writeln(Line) )).

%! play(+Pool)
%! play(+Rule, +Pool)
%  Prints the sequences to enter at each stage, the sum behind each step, and the score.
%  Rule is `full` unless given.
play(Pool) :-
    play(full, Pool).

play(Rule, Pool) :-
    check_game(Rule, Pool, play/2),
    print_game(Rule, Pool, _).

print_game(Rule, Pool, Score) :-
    game(Rule, Pool, 5, Stages),
    maplist(print_stage(Rule), Stages),
    points(Stages, Score),
    format("Score: ~d~n", [Score]).

print_stage(Rule, Length-Entries) :-
    stage(Length, Quota),
    length(Entries, Found),
    (   Quota == all
    ->  format("Length ~d: all ~d~n", [Length, Found])
    ;   format("Length ~d: ~d of ~d~n", [Length, Found, Quota])
    ),
    maplist(print_entry(Rule), Entries).

print_entry(Rule, Sequence) :-
    findall(Step, step(Rule, Sequence, Step), Steps),
    atomic_list_concat(Sequence, ' ', Digits),
    atomic_list_concat(Steps, ', ', Sums),
    format("  ~w   ~w~n", [Digits, Sums]).

step(Rule, Sequence, Step) :-
    append(Front, [Digit|_], Sequence),
    reverse(Front, Before),
    reason(Rule, Before, Digit, Sum),
    Sum =.. [Operator, Left, Right],
    sign(Operator, Sign),
    Result is Sum,
    format(atom(Step), "~d ~w ~d = ~d", [Left, Sign, Right, Result]).

sign(+, '+').
sign(*, '×').
sign(-, '−').
sign(//, '÷').

% Bad input

check_game(Rule, Pool, Caller) :-
    (   \+ ground(Rule-Pool)
    ->  refuse(instantiation_error, Caller, 'the rule and the whole pool must be given')
    ;   \+ memberchk(Rule, [basic, full])
    ->  refuse(domain_error(rule, Rule), Caller, 'the rule is basic or full')
    ;   \+ is_list(Pool)
    ->  refuse(type_error(list, Pool), Caller, 'a pool is a list of digits, such as [1,8,1,8,7,4,3,7]')
    ;   member(Digit, Pool),
        \+ ( integer(Digit), between(0, 9, Digit) )
    ->  refuse(type_error(digit, Digit), Caller, 'a pool holds only the digits 0 to 9')
    ;   true
    ).

check_length(Length, Caller) :-
    (   var(Length)
    ->  refuse(instantiation_error, Caller, 'the length must be given')
    ;   integer(Length), Length >= 0
    ->  true
    ;   refuse(type_error(nonneg, Length), Caller, 'the length is the number of digits to draw')
    ).

% As a command

:- include(common/input).

opt_help(help(header), "Finds what to enter in a day's game of Hyperjump.").
opt_help(help(usage), " [--basic] DIGITS").
opt_help(help(footer), "The eight digits may have spaces or commas between them: cornet hyperjump 18187437").
opt_help(help(prompt), "play([1,8,1,8,7,4,3,7]).").
opt_help(basic, "Subtract from and divide single digits only").

opt_type(basic, basic, boolean).

run_as_command(Words, Options) :-
    words_digits(Words, Pool),
    must_count(Words, Pool, 8, 8, digits),
    ( option(basic(true), Options) -> Rule = basic ; Rule = full ),
    print_game(Rule, Pool, Score),
    Score > 0.
