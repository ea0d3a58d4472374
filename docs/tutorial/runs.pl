% offer(+Before, -Sum): a sum that the digits so far offer. Before lists the latest digit first.
offer([B, A|_], A + B).
offer([B, A|_], A * B).
offer([B|Earlier], M - B) :- operand(Earlier, M), M > B.
offer([B|Earlier], M // B) :- operand(Earlier, M), B > 0, M mod B =:= 0.

operand([A|_], A).
operand([A|Earlier], M) :- operand(Earlier, Tens), M is 10 * Tens + A.
