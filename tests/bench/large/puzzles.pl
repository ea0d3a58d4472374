% Three of the puzzles in rules/.
% peers: swipl
% checksum: 27-[0,0,6,7,2]-324

:- use_module('../../../rules/hyperjump').
:- use_module('../../../rules/grecian').
:- use_module('../../../rules/four_fours').

main :-
    score(full, [1, 8, 1, 8, 7, 4, 3, 7], Score),
    closest(misprinted, Turns, _),
    with_output_to(string(Table), show([3, 3, 3])),
    string_length(Table, Length),
    writeln(Score-Turns-Length).
