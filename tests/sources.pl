% For the cases that load files: writes them in the working directory, and collects the messages.

:- dynamic hearing/0, heard/2.
:- multifile user:message_hook/3.

user:message_hook(Message, Kind, _) :- hearing, memberchk(Kind, [error, warning]), assertz(heard(Kind, Message)).

% saved(+File, +Text): each character of Text becomes one byte.
saved(File, Text) :-
    file_directory_name(File, Folder),
    make_directory_path(Folder),
    setup_call_cleanup(open(File, write, Out, [encoding(octet)]), write(Out, Text), close(Out)).

messages(Goal, Messages) :-
    setup_call_cleanup(assertz(hearing), once(Goal), retractall(hearing)),
    findall(Kind-Message, retract(heard(Kind, Message)), Messages).

loaded(File, Text, Messages) :- saved(File, Text), messages(consult(File), Messages).

% Loads with no error or warning.
loaded(File, Text) :- loaded(File, Text, Messages), ( Messages == [] -> true ; throw(unexpected(Messages)) ).
