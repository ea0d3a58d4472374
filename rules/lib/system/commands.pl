% Rule files as commands. A file that defines run_as_command(Words, Options) is one: the program calls that with the
% words that follow the file's name. Its options and its help are the facts opt_type/3, opt_help/2 and opt_meta/2 of
% library(main), so the file still loads in any Prolog that lacks all this.

:- module('$commands', [prompt_command/2]).
:- use_module('$library'(texts/catalogue)).

%! prompt_command(+Request, -Result)
%  What the program asks about rule files that are commands. Request is one of these, and only the last runs anything:
%  is_command(File); `list`, for the text that names the built-in ones; greeting(Files), for the text that says what to
%  type at their prompt; and run(Files, Words), for the exit status. Each fails if no such file is a command.
prompt_command(is_command(File), true) :-
    (   catch(source_named(File, Source), error(_, _), fail)
    ->  Head = run_as_command(_, _),
        once(( written(Source, Clause), member(Form, [Head, (Head :- _), (Head => _), (Head, _ => _)]),
               subsumes_term(Form, Clause) ))
    ;   '$library'(explain/hints, _),
        use_module('$library'(explain/hints)),      % only now, since it is slow to load
        nearest_puzzle(File, _)                     % so that the complaint is about the name
    ).
prompt_command(list, Text) :-
    with_output_to(string(Text),
                   forall(( puzzle(Name, Source), once(written(Source, opt_help(help(header), Header))) ),
                          format("  ~w~t~14|~w~n", [Name, Header]))).
prompt_command(greeting(Files), Text) :-
    loaded_command(Files, File, Module),
    current_predicate(Module:opt_help/2),
    Module:opt_help(help(prompt), Query),
    !,
    bare_name(File, Name),
    format(string(Text), "Try this:  ~w~nFor more:  help(~q).~n", [Query, Name]).
prompt_command(run(Files, Words), Status) :-
    loaded_command(Files, File, Module),
    !,
    (   statistics(errors, 0)
    ->  catch(( run(File, Module, Words) -> Status = 0 ; Status = 1 ), Ball, ( complain(Ball), Status = 2 ))
    ;   Status = 2
    ).

% It goes by the files' names, since the sandbox would not let them be looked for again.
loaded_command(Files, File, Module) :-
    member(File, Files),
    bare_name(File, Name),
    '$source'(Source, Into),
    bare_name(Source, Name),
    ( '$exports'(Own, Source, _) -> Module = Own ; Module = Into ),
    '$definition'(Module:run_as_command(_, _), Module).

bare_name(File, Name) :- file_base_name(File, Base), ( atom_concat(Bare, '.pl', Base) -> Name = Bare ; Name = Base ).

run(File, Module, Words) :-
    '$command_options'(Module, Words, Positional, Options),
    (   Options == help
    ->  atom_concat('cornet ', File, Program),
        '$print_usage'(Module, Program)
    ;   Goal = Module:run_as_command(Positional, Options),
        catch(Goal, Ball, ( is_bad_input(Ball) -> throw(Ball) ; '$report'(Ball, Goal), halt(2) )),
        '$delays'([], [])
    ).

% These errors are the fault of whoever typed the command, who has no use for the calls that led to them. A builtin's
% complaint, which names the builtin and explains nothing, is more likely to be a bug in the file.
is_bad_input(error(Formal, Context)) :-
    nonvar(Formal),
    (   ( Formal = type_error(_, _) ; Formal = domain_error(_, _) )
    ->  \+ ( nonvar(Context), Context = context(Culprit, Explanation), nonvar(Culprit), var(Explanation) ),
        Formal \= type_error(evaluable, _)
    ;   memberchk(Formal, [syntax_error(_), existence_error(source_sink, _), permission_error(_, source_sink, _),
                           permission_error(_, encoding, _), permission_error(access, sandbox, _), opt_error(_)])
    ).

complain(Ball) :-
    ( is_bad_input(Ball) -> complaint(Ball, Text), print_message(error, format("~w", [Text])) ; throw(Ball) ).

complaint(error(Formal, Context), Text) :-
    (   Formal = opt_error(Problem) -> '$option_problem'(Problem, Text)
    ;   ( Formal = type_error(_, Culprit) ; Formal = domain_error(_, Culprit) ),
        nonvar(Context), Context = context(_, Explanation), atomic(Explanation)
    ->  briefly(Culprit, Shown),
        ( Shown == "" -> Text = Explanation ; format(string(Text), "~w: ~w", [Shown, Explanation]) )
    ;   ( nonvar(Context), Context = context(_, Why) -> Plain = context(_, Why) ; Plain = Context ),
        message_to_string(error(Formal, Plain), Text)
    ).

briefly(Culprit, Shown) :-
    format(string(Whole), "~W", [Culprit, [max_depth(30)]]),
    normalize_space(string(Line), Whole),
    (   sub_string(Line, 0, 100, After, Start), After > 0
    ->  string_concat(Start, "...", Shown)
    ;   Shown = Line
    ).
