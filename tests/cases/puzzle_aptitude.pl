% rules/aptitude.pl
% Needs: PUZZLES TABLING CONSTRAINTS

:- use_module('../../rules/aptitude').

case(the_only_answers, (answers(Letters), atomic_list_concat(Letters, Word)), all(Word, [dadbeddedabadbadbabe])).
case(without_the_last_question, aggregate_all(count, answers_without([20], _), Count), true(Count == 4)).
case(short_quiz, print_answers(short), output('  1  2  3  4  5\n  B  B  D  A  B\nNo other answers fit.\n')).
case(own_quiz,
     quiz_answers([question(answer(2) = L, L, [b, a]), question(count(a) = N, N, [1, 1])], Letters),
     all(Letters, [[a, b], [b, a]])).
case(paradox, print_answers([question(answer(1) = L, L, [b, a])]), output('No answers fit.\n')).
case(unknown_quiz, quiz_answers(long, _), error(domain_error(quiz, long))).
case(unknown_statement, quiz_answers([question(wise(N), N, [1])], _), error(domain_error(statement, wise(1)))).
case(no_such_question, quiz_answers([question(answer(N) = a, N, [2])], _), error(domain_error(value, answer(2)))).
case(skipping_no_such_question, answers_without([21], _), error(_)).
