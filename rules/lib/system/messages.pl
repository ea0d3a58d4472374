% Errors, warnings and other messages, in plain words.

:- module('$messages', [
    print_message/2, print_message_lines/3, message_to_codes/3, message_to_string/2, translate_message//1,
    '$message_text'/2, '$collect_messages'/2, '$print_heading'/3, '$short_name'/2
]).

:- meta_predicate '$collect_messages'(0, -).
:- multifile prolog:message//1, prolog:error_message//1.
:- dynamic prolog:message//1, prolog:error_message//1, '$collected'/2.

%! print_message(+Kind, +Message)
%  Prints an `error`, `warning`, `informational` or other message on user_error, after its file and line while
%  loading. Message is an error term, format(Format, Arguments), or a term that prolog:message//1 describes.
%  user:message_hook/3 may take the message instead. The `silent` message progress(Done, Total) puts a percentage on
%  the program's status line.
print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    lines(Message, Lines),
    (   \+ '$rehearsal'(0, 0) -> true
    ;   \+ \+ user:message_hook(Message, Kind, Lines) -> true
    ;   Kind == silent, nonvar(Message), Message = progress(Done, Total) -> show_progress(Done, Total)
    ;   is_silent(Kind) -> true
    ;   place(Message, Place),
        text(Lines, Text),
        count(Kind),
        deliver(Kind, Message, Place, Text)
    ).

show_progress(Done, Total) :-
    (   '$definition'(user:prompt_show_progress(_), _), number(Done), number(Total), Total > 0
    ->  Percent is truncate(max(0, min(100, 100 * Done / Total))), user:prompt_show_progress(Percent)
    ;   true
    ).

is_silent(silent).
is_silent(debug(_)).
is_silent(informational) :- current_prolog_flag(verbose, silent).
is_silent(banner) :- current_prolog_flag(verbose, silent).

count(Kind) :-
    (   memberchk(Kind-Counter, [error-'$errors', warning-'$warnings'])
    ->  ( '$global'(Counter, Old) -> New is Old + 1 ; New = 1 ),
        nb_setval(Counter, New)
    ;   true
    ).

deliver(Kind, Message, place(File, Line, Column), Text) :-
    (   '$global'('$collector', Collector), Collector \== none
    ->  assertz('$collected'(Collector, message(Kind, Message, File, Line, Column, Text)))
    ;   wants_advice(Kind, Message)
    ->  '$print_with_advice'(Kind, Message, place(File, Line, Column), Text)
    ;   '$print_heading'(Kind, place(File, Line, Column), Text)
    ).

% Advice reads the source again, so a flood of messages gets it only at the start.
wants_advice(Kind, Message) :-
    ( Kind == error -> Counter = '$errors' ; Kind == warning, Counter = '$warnings' ),
    ( Message = error(_, _) ; Message = singletons(_) ),
    ( '$global'('$load', Load), Load \== none -> '$global'(Counter, Count), Count =< 50 ; true ),
    '$has_part'('$print_with_advice'/4),
    !.

'$print_heading'(Kind, Place, Text) :-
    where(Place, Where),
    label(Kind, Label),
    format(user_error, "~w~w~w~n", [Where, Label, Text]).

where(place(File, Line, Column), Where) :-
    (   Line =:= 0, \+ '$data'(File, _, _) -> Where = ""
    ;   '$short_name'(File, Name),
        (   Line =:= 0 -> format(string(Where), "~w: ", [Name])
        ;   Column =:= 0 -> format(string(Where), "~w:~d: ", [Name, Line])
        ;   format(string(Where), "~w:~d:~d: ", [Name, Line, Column])
        )
    ).

% '$short_name'(+File, -Name): a file's name from the working directory, if it is under it.
'$short_name'(File, Name) :-
    (   catch(working_directory(Here, Here), error(_, _), fail), atom_concat(Here, Name, File) -> true
    ;   atom_concat('puzzles/', Puzzle, File) -> atom_concat(Puzzle, '.pl', Name)
    ;   Name = File
    ).

label(Kind, Label) :-
    (   Kind == error -> Label = 'error: '
    ;   Kind == warning -> Label = 'warning: '
    ;   Kind == informational -> Label = '% '
    ;   Label = ''
    ).

% Lines and columns count from 1, and are 0 where they are not known.
place(Message, place(File, Line, Column)) :-
    (   subsumes_term(error(_, file(_, _, _, _)), Message) -> Message = error(_, file(File, Line, Column, _))
    ;   subsumes_term(error(_, stream(_, _, _, _)), Message), Message = error(_, stream(In, Line, Column, _)),
        is_loading(In)
    ->  source_location(File, _)
    ;   '$global'('$place', File:Line) -> Column = 0
    ;   source_location(File, Line) -> Column = 0
    ;   File = '', Line = 0, Column = 0
    ).

is_loading(Stream) :- '$global'('$load', load(_, _, Loading, _, _)), Loading == Stream.

% '$collect_messages'(:Goal, -Messages): message(Kind, Term, File, Line, Column, Text) for each that Goal would print.
'$collect_messages'(Goal, Messages) :-
    ( '$global'('$collector', Outer) -> true ; Outer = none ),
    statistics(inferences, Collector),
    b_setval('$collector', Collector),
    setup_call_cleanup(true,
                       ( once(Goal), findall(Message, '$collected'(Collector, Message), Messages) ),
                       retractall('$collected'(Collector, _))),
    b_setval('$collector', Outer).

% '$message_text'(+Message, -Text): for an exception that reaches the host, with its place if that is in a file.
'$message_text'(Message, Text) :-
    message_to_string(Message, Words),
    (   subsumes_term(error(_, file(_, _, _, _)), Message), place(Message, Place), ground(Place)
    ->  where(Place, Where), string_concat(Where, Words, Text)
    ;   Text = Words
    ).

%! message_to_codes(+Kind, +Message, -Codes)
%  The words that print_message/2 would print, without the place and the label.
message_to_codes(_, Message, Codes) :- message_to_string(Message, Text), string_codes(Text, Codes).

%! message_to_string(+Message, -String)
%! translate_message(+Message)//
%  The same words as a string, and as lines for print_message_lines/3.
message_to_string(Message, String) :- lines(Message, Lines), text(Lines, String).
translate_message(Message, Lines, Rest) :- lines(Message, Found), append(Found, Rest, Lines).

%! print_message_lines(+Stream, +Prefix, +Lines)
%  Prints message lines, a list of `Format-Arguments`, formats and `nl`, with Prefix at the start of each.
print_message_lines(Stream, Prefix, Lines) :-
    ( Prefix = kind(Kind) -> label(Kind, Start) ; format(string(Start), Prefix, []) ),
    text(Lines, Text),
    split_string(Text, "\n", "", Parts),
    forall('$member'(Part, Parts), format(Stream, "~w~w~n", [Start, Part])).

text(Lines, Text) :-
    catch(with_output_to(string(Text), forall('$member'(Line, Lines), write_line(Line))),
          error(_, _),
          format(string(Text), "~q", [Lines])).

write_line(Line) :-
    (   Line == nl -> nl
    ;   Line == flush -> true
    ;   ( Line = Format-Arguments ; Line = ansi(_, Format, Arguments) ) -> format(Format, Arguments)
    ;   format(Line, [])
    ).

lines(Message, Lines) :-
    (   nonvar(Message), ( prolog:message(Message, Lines, []) ; message(Message, Lines, []) ) -> true
    ;   term(Message, Lines, [])
    ).

% A term from the user's data may be of any size, so only its top is shown.
term(Term) -->
    { copy_term_nat(Term, Copy), term_variables(Copy, Variables), maplist(=('$VAR'('_')), Variables) },
    ['~W'-[Copy, [quoted(true), numbervars(true), max_depth(12), spacing(next_argument)]]].

words(Name) -->
    { atom(Name), !, atomic_list_concat(Parts, '_', Name), atomic_list_concat(Parts, ' ', Words) },
    ['~w'-[Words]].
words(Term) --> term(Term).

message(format(Format, Arguments)) --> [Format-Arguments].
message(error(Formal, Context)) -->
    { nonvar(Formal) },
    culprit(Formal, Context),
    ( prolog:error_message(Formal) -> [] ; problem(Formal) -> [] ; term(Formal) ),
    explanation(Context).
message(unhandled_exception(Ball)) -->
    ( { subsumes_term(error(_, _), Ball) }, message(Ball) -> [] ; ['uncaught exception: '], term(Ball) ).
message(time_limit_exceeded) --> ['time limit exceeded'].
message('$aborted') --> ['the query was abandoned'].
message(directive_failed(Qualified)) --> { strip_module(Qualified, _, Goal) }, ['goal failed: '], term(Goal).
message(singletons(Names)) -->
    { atomic_list_concat(Names, ', ', List), ( Names = [_] -> Plural = '' ; Plural = s ) },
    ['singleton variable~w: ~w'-[Plural, List]].
message(discontiguous(Predicate)) -->
    ['the clauses of ~q are not together; if that is meant, declare :- discontiguous(~q).'-[Predicate, Predicate]].
message(ignored_option(Option)) -->
    ['the option '], term(Option), [' has no effect: tables follow only what is declared incremental'].
message(redefined(Predicate, File)) -->
    { '$short_name'(File, Name) },
    ['~q replaces the definition in ~w'-[Predicate, Name]].
message(facts_hide(Predicate)) -->
    ['the facts for ~q hide the library predicate that this rule calls'-[Predicate]],
    ['; if that is meant, declare :- dynamic(~q).'-[Predicate]].
message(data_hides(Predicate)) -->
    ['these facts hide the library predicate ~q; load_data/2 can give them another name'-[Predicate]].
message(columns_changed(Predicate, Before, Now)) -->
    ['the columns of ~q were ~q, and are now ~q; the option columns/1 keeps them in place'-[Predicate, Before, Now]].
message(overrides_import(Predicate, Module)) --> ['~q replaces the one imported from ~q'-[Predicate, Module]].
message(undefined_export(Module, Predicate)) --> ['~q exports ~q but does not define it'-[Module, Predicate]].
message(import_clash(Predicate, Into, Kept)) -->
    ['~q is not imported into ~q, which has that name from ~q'-[Predicate, Into, Kept]].

culprit(Formal, Context) -->
    (   { nonvar(Context), Context = context(Where, _), nonvar(Where), Formal \= existence_error(procedure, _) }
    ->  { strip_module(Where, _, Predicate) }, ['~q: '-[Predicate]]
    ;   []
    ).

explanation(Context) -->
    (   { var(Context) } -> []
    ;   { Context = context(_, Text), atomic(Text) } -> [' (~w)'-[Text]]
    ;   { Context = string(_, Offset) } -> { Character is Offset + 1 }, [' (at character ~d)'-[Character]]
    ;   { Context = stream(In, Line, Column, _), \+ is_loading(In) } -> [' (line ~d, column ~d)'-[Line, Column]]
    ;   []
    ).

problem(instantiation_error) --> ['an argument is unbound where a value is needed'].
problem(uninstantiation_error(Found)) --> ['expected an unbound variable, found '], term(Found).
problem(type_error(evaluable, Found)) --> term(Found), [' is not a number or an arithmetic function'].
problem(type_error(Type, Found)) --> ['type error: expected '], words(Type), [', found '], term(Found).
problem(domain_error(Domain, Found)) --> ['domain error: expected '], words(Domain), [', found '], term(Found).
problem(existence_error(procedure, Predicate)) --> ['unknown procedure ~q'-[Predicate]], other_arities(Predicate).
problem(existence_error(source_sink, File)) --> ['cannot find the file '], term(File).
problem(existence_error(matching_rule, Goal)) --> ['no rule matches '], term(Goal).
problem(existence_error(key, Key, Dict)) --> ['there is no key ~q in '-[Key]], term(Dict).
problem(duplicate_key(Key)) --> ['the key ~q comes twice'-[Key]].
problem(data_error(Cause, Remedies)) -->
    ['~w'-[Cause]], remedies(Remedies, '. To settle it, add to the options of load_data/2: ').
problem(syntax_error(json(Why))) --> ['syntax error in JSON: ~w'-[Why]].
problem(existence_error(Kind, Name)) --> ['there is no '], words(Kind), [' '], term(Name).
problem(permission_error(access, sandbox, What)) --> ['the sandbox does not allow access to '], term(What).
problem(permission_error(Action, Kind, Name)) -->
    ['no permission to '], words(Action), [' '], words(Kind), [' '], term(Name).
problem(representation_error(What)) --> ['cannot represent this: the limit is '], words(What).
problem(evaluation_error(zero_divisor)) --> ['division by zero'].
problem(evaluation_error(undefined)) --> ['the result of this arithmetic is undefined'].
problem(evaluation_error(What)) --> ['arithmetic error: '], words(What).
problem(resource_error(memory)) -->
    { statistics(memory_limit, Bytes), Megabytes is Bytes >> 20 },
    ['out of memory: the budget of ~D MB is used up'-[Megabytes]].
problem(resource_error(What)) --> ['out of resources: '], words(What).
problem(syntax_error(Why)) --> ['syntax error: '], ( { atom(Why), syntax_words(Why, Text) } -> [Text] ; words(Why) ).
problem(determinism_error(Qualified, det, Found, _)) -->
    { strip_module(Qualified, _, Goal), ( Found == fail -> Words = failed ; Words = 'left a choice point' ) },
    term(Goal), [' should succeed exactly once, but it ~w'-[Words]].
problem(format(Text)) --> ['~w'-[Text]].
problem(io_error(Action, Stream)) --> ['cannot ~w '-[Action]], term(Stream).

remedies([], _) --> [].
remedies([Options|Others], Before) -->
    [Before, '~W'-[Options, [quoted(true), spacing(next_argument)]]],
    ( { Others = [_] } -> remedies(Others, ' or ') ; remedies(Others, ', ') ).

syntax_words(end_of_file, 'the text ends inside a clause').
syntax_words(end_of_file_in_quoted, 'the text ends inside quotes').
syntax_words(end_of_file_in_block_comment, 'the text ends inside a comment').
syntax_words(end_of_clause, 'the clause ends too soon').
syntax_words(illegal_utf8, 'the text is not valid UTF-8').
syntax_words(key_expected, 'a key of a dict is an atom or an integer').
syntax_words(colon_expected, 'a key of a dict needs a colon after it').
syntax_words(duplicate_key, 'this dict has a key twice').
syntax_words(cannot_start_term, 'a term was expected').

other_arities(Predicate) -->
    (   { ( Predicate = Module:Name/_ -> true ; Predicate = Name/_, Module = user ),
          atom(Name), atom(Module), '$predicates'(Module, Name, [Other|_]) }
    ->  [', though there is ~q'-[Other]]
    ;   { strip_module(Predicate, _, Missing/_), atom(Missing), '$absent_predicate'(Missing, Feature) }
    ->  [' (Cornet has no ~w)'-[Feature]]
    ;   []
    ).
