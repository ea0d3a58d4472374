% The manual at the prompt, made from the comments of the library and of the user's own files.

:- module(prolog_help, [help/0, help/1, apropos/1]).
:- use_module('$library'(texts/catalogue)).
:- use_module('$library'(explain/manual)).
:- use_module('$library'(explain/hints)).

%! help
%  Prints the few things that a newcomer needs.
help :-
    forall(first_step(Query, Effect), format("~w~t~24|~w~n", [Query, Effect])).

first_step('[file].', 'load file.pl').
first_step('make.', 'load again the files that have changed').
first_step('[user].', 'type clauses here, up to Ctrl-D').
first_step('why.', 'explain the last answer or failure').
first_step('listing(name).', 'show the clauses of a predicate').
first_step('help(name).', 'describe a predicate, a library or a puzzle').
first_step('apropos(word).', 'find predicates by a word').
first_step('trace.', 'step through the next queries, until notrace.').
first_step('time(Goal).', 'measure a goal; profile(Goal) says where the time goes').
first_step('halt.', 'leave').

%! help(+Predicate)
%  Describes the predicates of a name, given as Name or Name/Arity. The user's own are described by their comments,
%  and those from a data file by their columns. The name of a puzzle, a library or a loaded file gives an overview.
help(Predicate) :-
    ( nonvar(Predicate), ( Predicate = Name/Arity ; Predicate = Name//Arity ) -> true ; Name = Predicate ),
    must_be(atom, Name),
    (   '$data'(_, _, facts(_, Name, [_|_]))
    ->  forall(( '$data'(File, _, facts(Module, Name, Columns)), Columns \== [] ),
               print_columns(File, Module, Name, Columns))
    ;   var(Arity), rule_file(Name, Source)
    ->  print_rule_file(Name, Source)
    ;   print_from_comments(Name, Arity)
    ).

% A predicate comes before a file of the same name, unless that is a puzzle or a command, and is loaded.
rule_file(Name, Source) :-
    (   source_file(Source), file_base_name(Source, Base), atom_concat(Name, '.pl', Base),
        (   '$exports'(Module, Source, _), '$definition'(Module:run_as_command(_, _), Module)
        ;   \+ '$predicates'(user, Name, [_|_]), \+ library_predicate(Name/_)
        )
    ->  true
    ;   puzzle(Name, Source), ( '$source'(Source, _) -> true ; \+ '$predicates'(user, Name, [_|_]) )
    ).

print_rule_file(Name, Source) :-
    opening_comment(Source, Comment),
    maplist(writeln, Comment),
    nl,
    forall(source_entry(Source, Entry), print_entry(Entry)),
    (   puzzle(Name, Source)
    ->  ( '$source'(Source, _) -> nl ; format("~nTo load it:    [~q].~n", [Name]) ),
        forall(written(Source, opt_help(help(prompt), Query)), format("Try this:      ~w~n", [Query])),
        format("From a shell:  cornet ~w --help~n", [Name])
    ;   true
    ).

print_library(Source) :-
    opening_comment(Source, Comment),
    maplist(writeln, Comment),
    findall(Indicator, ( offers(Source, Indicator), Indicator = Name/_, \+ is_internal_name(Name) ), Indicators),
    forall(findnsols(4, Indicator, member(Indicator, Indicators), [First|Others]),
           ( format("    ~q", [First]), forall(member(Other, Others), format(", ~q", [Other])), nl )).

print_from_comments(Name, Arity) :-
    findall(Entry, ( manual_entry(Entry), once(entry_name(Entry, Name)) ), Named),
    include(has_arity(Name, Arity), Named, Exact),
    (   Exact \== [] -> maplist(print_entry, Exact)
    ;   Named \== [] -> maplist(print_entry, Named)
    ;   '$predicates'(user, Name, [Own|_])
    ->  format("~q has no comment above its clauses; listing(~q) shows them.~n", [Own, Name])
    ;   library(Name) -> print_library(Name)
    ;   format("There is no help for ~q.~n", [Name]),
        forall(once(( nearest_puzzle(Name, Near) ; nearest_predicate(user, Name/_, Near/_) )),
               format("hint: did you mean ~q?~n", [Near]))
    ).

has_arity(Name, Arity, entry(Templates, _)) :-
    integer(Arity),
    member(Template, Templates),
    split_string(Template, "", "/", [Text]),
    string_chars(Text, Parts),
    exclude(is_mode, Parts, Plain),
    atomic_list_concat(Plain, Bare),
    catch(term_to_atom(Head, Bare), error(syntax_error(_), _), fail),
    functor(Head, Name, Arity),
    !.

is_mode(Char) :- memberchk(Char, [+, -, ?, @, :]).

print_entry(entry(Templates, Description)) :-
    maplist(writeln, Templates),
    forall(member(Line, Description), format("    ~w~n", [Line])).

print_columns(File, Module, Name, Columns) :-
    length(Columns, Arity),
    functor(Head, Name, Arity),
    '$short_name'(File, Short),
    ( predicate_property(Module:Head, number_of_clauses(Count)) -> true ; Count = 0 ),
    ( Count =:= 1 -> Noun = fact ; Noun = facts ),
    format("~q has ~D ~w. Its columns, from ~w:~n", [Name/Arity, Count, Noun, Short]),
    aggregate_all(max(Length), ( member(Column-_, Columns), write_length(Column, Length, [quoted(true)]) ), Widest),
    Gap is Widest + 2,
    forall(nth1(N, Columns, Column-Type),
           (   Type == json -> format("~t~d~5|  ~q~n", [N, Column])
           ;   format("~t~d~5|  ~|~q~t~*+~w~n", [N, Column, Gap, Type])
           )),
    (   clause(Module:Head, true)
    ->  format("The first is ~W.~n", [Head, [quoted(true), spacing(next_argument), max_depth(12)]])
    ;   true
    ).

%! apropos(+Word)
%  Lists the predicates whose name or description has Word in it, whatever its case.
apropos(Word) :-
    must_be(atomic, Word),
    string_lower(Word, Small),
    findall(Entry, ( manual_entry(Entry), mentions(Entry, Small) ), Entries),
    ( Entries == [] -> format("Nothing mentions ~q.~n", [Word]) ; maplist(print_summary, Entries) ).

mentions(entry(Templates, Description), Word) :-
    ( member(Line, Templates) ; member(Line, Description) ),
    string_lower(Line, Small),
    sub_string(Small, _, _, _, Word),
    !.

print_summary(entry([Template|_], Description)) :-
    atomic_list_concat(Description, ' ', Text),
    ( sub_atom(Text, Length, _, _, '. ') -> Stop is Length + 1, sub_atom(Text, 0, Stop, _, Summary) ; Summary = Text ),
    format("~w~n    ~w~n", [Template, Summary]).
