% Scripts: the entry point, and command-line options.

:- module(prolog_main, [
    main/0, argv_options/3, argv_options/4, argv_usage/1, cli_parse_debug_options/2,
    '$command_options'/4, '$option_problem'/2, '$print_usage'/2
]).
:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%! main
%  Calls the program's main/1 with the command-line arguments. Use it as `:- initialization(main, main).`
main :-
    (   ( Module = user ; source_module(Module) ), current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Arguments),
        call(Module:main, Arguments)
    ;   throw(error(existence_error(entry_point, main), context(_, 'the program defines neither main/0 nor main/1')))
    ).

% A script that is a module has main/1 there.
source_module(Module) :- source_file(File), module_property(Module, file(File)).

%! argv_options(:Argv, -Positional, -Options)
%! argv_options(:Argv, -Positional, -Options, +Settings)
%  Separates options from other arguments. `--name=value` gives name(Value), `--name` name(true) and `--no-name`
%  name(false); `--` ends the options. If the calling module has facts opt_type(Flag, Name, Type), only those flags
%  are allowed, short ones too, their values are checked, and `-h` or `--help` prints the usage and halts.
%  Types are boolean, boolean(Default), integer, nonneg, natural, number, float, between(Low, High), atom,
%  oneof(Atoms), string, file, file(Access), directory, directory(Access), term, term(ReadOptions) and `A|B`.
%  Settings are on_error(halt(Status)), the default with status 1, on_error(error) and options_after_arguments(false).
argv_options(Argv, Positional, Options) :-
    argv_options(Argv, Positional, Options, []).

argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Argv),
    must_be(list, Argv),
    option(options_after_arguments(Mixed), Settings, true),
    option(on_error(OnError), Settings, halt(1)),
    ( declared(Module, opt_type(_, _, _)) -> Parser = typed(Module) ; Parser = untyped ),
    catch(arguments(Argv, Parser, Mixed, Words, Parsed), error(opt_error(Problem), _), refuse(OnError, Problem)),
    (   Parser = typed(_), asks_for_help(Module, Parsed)
    ->  argv_usage(Module:debug), halt(0)
    ;   Positional = Words, Options = Parsed
    ).

% '$command_options'(+Module, +Argv, -Positional, -Options): for system/commands.pl. Options may be `help`.
'$command_options'(Module, Argv, Positional, Options) :-
    arguments(Argv, typed(Module), true, Positional, Parsed),
    ( asks_for_help(Module, Parsed) -> Options = help ; Options = Parsed ).

asks_for_help(Module, Options) :- memberchk(help(true), Options), \+ declared(Module, opt_type(_, help, _)).

declared(Module, Fact) :-
    functor(Fact, Name, Arity),
    current_predicate(Module:Name/Arity),
    call(Module:Fact).

arguments([], _, _, [], []).
arguments([Word|Words], Parser, Mixed, Positional, Options) :-
    (   Word == (--)
    ->  Positional = Words, Options = []
    ;   flags(Parser, Word, Words, Rest, Options, More)
    ->  arguments(Rest, Parser, Mixed, Positional, More)
    ;   Mixed == false
    ->  Positional = [Word|Words], Options = []
    ;   Positional = [Word|More], arguments(Words, Parser, Mixed, More, Options)
    ).

% flags(+Parser, +Word, +Words, -Rest, -Options, ?Tail): fails if Word is no option.
flags(untyped, Word, Words, Words, [Option|Tail], Tail) :-
    atom_concat(--, Long, Word),
    (   assignment(Long, Flag, Text)
    ->  ( atom_number(Text, Number) -> Value = Number ; Value = Text )
    ;   atom_concat('no-', Flag, Long)
    ->  Value = false
    ;   Flag = Long, Value = true
    ),
    underscored(Flag, Name),
    Option =.. [Name, Value].
flags(typed(Module), Word, Words, Rest, Options, Tail) :-
    (   atom_concat(--, Long, Word)
    ->  long_flag(Long, Module, Words, Rest, Name, Value), Option =.. [Name, Value], Options = [Option|Tail]
    ;   atom_chars(Word, [-, Letter|Letters]),
        \+ ( char_type(Letter, digit), \+ flag_type(Module, Letter, _, _) ),        % a negative number
        short_flags([Letter|Letters], Module, Words, Rest, Options, Tail)
    ).

long_flag(Long, Module, Words, Rest, Name, Value) :-
    (   assignment(Long, Flag, Text)
    ->  known_flag(Module, Flag, Name, Type), value(Long, Type, Text, Value), Rest = Words
    ;   \+ flag_type(Module, Long, _, _),
        member(No, ['no-', no_, no]), atom_concat(No, Flag, Long),
        flag_type(Module, Flag, Name, Type), switch(Type, On)
    ->  ( On == true -> Value = false ; Value = true ), Rest = Words
    ;   known_flag(Module, Long, Name, Type),
        ( switch(Type, Value) -> Rest = Words ; next_value(Long, Type, Words, Rest, Value) )
    ).

short_flags([], _, Words, Words, Tail, Tail).
short_flags([Flag|Letters], Module, Words, Rest, [Option|Options], Tail) :-
    known_flag(Module, Flag, Name, Type),
    Option =.. [Name, Value],
    (   switch(Type, Value)
    ->  short_flags(Letters, Module, Words, Rest, Options, Tail)
    ;   ( Letters == [] -> Following = Words ; atom_chars(Text, Letters), Following = [Text|Words] ),
        next_value(Flag, Type, Following, Rest, Value),
        Options = Tail
    ).

assignment(Long, Flag, Text) :-
    once(sub_atom(Long, Before, 1, After, =)),
    sub_atom(Long, 0, Before, _, Flag),
    sub_atom(Long, _, After, 0, Text).

underscored(Flag, Name) :-
    atomic_list_concat(Parts, -, Flag),
    atomic_list_concat(Parts, '_', Name).

known_flag(Module, Flag, Name, Type) :-
    ( flag_type(Module, Flag, Name, Type) -> true ; problem(unknown_option(Module:Flag)) ).

flag_type(Module, Written, Name, Type) :-
    ( underscored(Written, Flag) ; Flag = Written ),
    any_flag(Module, Flag, Name, Type).

any_flag(Module, Flag, help, boolean) :-
    \+ declared(Module, opt_type(_, help, _)),
    member(Flag, [h, ?, help]),
    \+ declared(Module, opt_type(Flag, _, _)).
any_flag(Module, Flag, Name, Type) :-
    declared(Module, opt_type(Flag, Name, Type)).

switch(boolean, true).
switch(boolean(Value), Value).

next_value(Flag, Type, Words, Rest, Value) :-
    ( Words = [Text|Rest] -> value(Flag, Type, Text, Value) ; problem(missing_value(Flag, Type)) ).

value(Flag, Type, Text, Value) :-
    ( converted(Type, Text, Value) -> true ; problem(value_type(Flag, Type, Text)) ).

converted('|'(A, B), Text, Value) :- ( converted(A, Text, Value) ; converted(B, Text, Value) ).
converted(boolean, Text, Value) :- downcase_atom(Text, Word), truth(Word, Value).
converted(boolean(_), Text, Value) :- converted(boolean, Text, Value).
converted(number, Text, Value) :- atom_number(Text, Value).
converted(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
converted(nonneg, Text, Value) :- converted(integer, Text, Value), Value >= 0.
converted(natural, Text, Value) :- converted(integer, Text, Value), Value >= 1.
converted(float, Text, Value) :- atom_number(Text, Number), Value is float(Number).
converted(between(Low, High), Text, Value) :-
    ( ( float(Low) ; float(High) ) -> converted(float, Text, Value) ; converted(integer, Text, Value) ),
    Value >= Low, Value =< High.
converted(atom, Text, Text).
converted(oneof(Atoms), Text, Text) :- memberchk(Text, Atoms).
converted(string, Text, Value) :- atom_string(Text, Value).
converted(file, Text, Text).
converted(file(Access), Text, Text) :-
    ( ( Text == (-) ; access_file(Text, Access) ) -> true ; problem(access_file(Text, Access)) ).
converted(directory, Text, Text) :- exists_directory(Text).
converted(directory(Access), Text, Text) :- \+ exists_file(Text), access_file(Text, Access).
converted(term, Text, Value) :- converted(term([]), Text, Value).
converted(term(Options), Text, Value) :-
    copy_term(Options, Fresh),
    catch(term_string(Term, Text, Fresh), error(syntax_error(_), _), fail),
    ( memberchk(variable_names(Names), Fresh) -> Value = Term-Names ; Value = Term ).

truth(Word, true) :- memberchk(Word, [true, on, yes, '1']).
truth(Word, false) :- memberchk(Word, [false, off, no, '0']).

problem(Problem) :-
    throw(error(opt_error(Problem), _)).

refuse(halt(Status), Problem) :-
    !,
    '$option_problem'(Problem, Text),
    print_message(error, format("~w", [Text])),
    halt(Status).
refuse(_, Problem) :-
    problem(Problem).

'$option_problem'(Problem, Text) :- explanation(Problem, Format, Arguments), format(string(Text), Format, Arguments).

explanation(unknown_option(_:Flag), "Unknown option: ~w (-h for help)", [Dashed]) :- dashed(Flag, Dashed).
explanation(missing_value(Flag, Type), "Option ~w needs a value of type ~p", [Dashed, Type]) :- dashed(Flag, Dashed).
explanation(value_type(Flag, Type, Text), "Option ~w needs a value of type ~p, not ~w", [Dashed, Type, Text]) :-
    dashed(Flag, Dashed).
explanation(access_file(File, Access), "Cannot open ~w to ~w", [File, Access]).

dashed(Flag, Dashed) :-
    ( atom_length(Flag, 1) -> atom_concat(-, Flag, Dashed) ; atom_concat(--, Flag, Dashed) ).

%! argv_usage(:Level)
%  Prints the usage on user_error, unless Level is `silent`. It is made from the calling module's opt_type/3,
%  opt_help(Name, Text) and opt_meta(Name, Placeholder). The names help(header), help(usage) and help(footer)
%  give the text around the options.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, Level),
    ( current_prolog_flag(associated_file, File) -> file_base_name(File, Program) ; Program = cornet ),
    (   Level == silent -> true
    ;   with_output_to(string(Text), '$print_usage'(Module, Program)), write(user_error, Text)
    ).

'$print_usage'(Module, Program) :-
    forall(help_text(Module, help(header), Header), writeln(Header)),
    ( help_text(Module, help(usage), Usage) -> true ; Usage = " [options]" ),
    format("Usage: ~w~w~n~nOptions:~n", [Program, Usage]),
    findall(Name, any_flag(Module, _, Name, _), Repeated),
    list_to_set(Repeated, Names),
    maplist(synopsis(Module), Names, Synopses),
    aggregate_all(max(Length), ( member(Synopsis, Synopses), atom_length(Synopsis, Length) ), Width),
    maplist(usage_line(Module, Width), Names, Synopses),
    forall(help_text(Module, help(footer), Footer), writeln(Footer)).

synopsis(Module, Name, Synopsis) :-
    findall(Form, ( member(Short, [true, false]), flag_form(Module, Name, Short, Form) ), Forms),
    atomic_list_concat(Forms, ', ', Synopsis).

flag_form(Module, Name, Short, Form) :-
    any_flag(Module, Flag, Name, Type),
    ( atom_length(Flag, 1) -> Short = true, Joint = ' ' ; Short = false, Joint = (=) ),
    dashed(Flag, Dashed),
    (   switch(Type, _)
    ->  Form = Dashed
    ;   ( declared(Module, opt_meta(Name, Meta)) -> true ; functor(Type, Kind, _), upcase_atom(Kind, Meta) ),
        atomic_list_concat([Dashed, Joint, Meta], Form)
    ).

usage_line(Module, Width, Name, Synopsis) :-
    (   ( help_text(Module, Name, Help) ; Name == help, Help = "Show this help message and exit" )
    ->  format("~w~*| ~w~n", [Synopsis, Width, Help])
    ;   writeln(Synopsis)
    ).

% Help is text, or a list of message elements.
help_text(Module, Name, Text) :-
    declared(Module, opt_help(Name, Help)),
    ( is_list(Help) -> with_output_to(string(Text), maplist(help_element, Help)) ; Text = Help ).

help_element(nl) :- !, nl.
help_element(Format-Arguments) :- !, format(Format, Arguments).
help_element(ansi(_, Format, Arguments)) :- !, format(Format, Arguments).
help_element(Text) :- write(Text).

%! cli_parse_debug_options(+Options, -Others)
%  Calls debug/1 for each debug(Topic) in Options, and spy/1 for each spy(Predicate). Others are the remaining options.
%  gspy(Predicate) and interactive(true) are refused.
cli_parse_debug_options([], []).
cli_parse_debug_options([Option|Options], Others) :-
    (   Option =.. [Name, Text], memberchk(Name, [debug, spy])
    ->  ( atom(Text) -> term_to_atom(Subject, Text) ; Subject = Text ), call(Name, Subject), Others = More
    ;   memberchk(Option, [gspy(_), interactive(true)]) -> domain_error(supported_debug_option, Option)
    ;   Others = [Option|More]
    ),
    cli_parse_debug_options(Options, More).
