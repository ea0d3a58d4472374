% A rule file that is a command: cornet examples/gcd.pl 84 126

opt_help(help(header), "Finds the greatest common divisor of some numbers.").
opt_help(help(usage), " [--above N] NUMBERS").
opt_help(above, "Fail unless it is greater than N").
opt_type(above, above, integer).

run_as_command(Words, Options) :-
    foldl(with_word, Words, 0, Divisor),
    option(above(Floor), Options, 0),
    Divisor > Floor,
    writeln(Divisor).

with_word(Word, Before, Divisor) :-
    (   atom_number(Word, Number), integer(Number)
    ->  Divisor is gcd(Before, Number)
    ;   throw(error(type_error(integer, Word), context(_, 'this is not a whole number')))
    ).
