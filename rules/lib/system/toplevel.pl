% The Prolog half of the prompt: finding where a query ends, running it, and putting its answers into words.

:- module('$toplevel', [prompt_split/3, prompt_answer/3, prompt_variables/2, '$query_goal'/3, '$fresh_line'/0]).

%! prompt_split(+Text, -Query, -Rest)
%  Query is Text up to its first full stop, or "" if Text is only layout. Fails if the query has yet to end.
prompt_split(Text, Query, Rest) :-
    (   read_first(Text, Term, _),
        Term == end_of_file
    ->  Query = "", Rest = ""
    ;   string_concat(Text, "\nmore", Longer),
        read_first(Longer, _, Length),
        sub_string(Text, 0, Length, After, Query),
        sub_string(Text, Length, After, 0, Rest)
    ).

% After a syntax error the reader skips to the full stop, so Length is right in any case.
read_first(Text, Term, Length) :-
    setup_call_cleanup('$open_string'(Text, Stream),
                       ( catch(read_term(Stream, Term, [module(user)]), error(syntax_error(_), _), true),
                         character_count(Stream, Length) ),
                       close(Stream)).

%! prompt_answer(+Query, +Options, -Answer)
%  Answer is the text of an answer to the text Query, as the prompt shows it but for the full stop. It is empty for a
%  command such as `why.` The option window(Columns, Rows) lays answers out for a terminal. The tracer takes its keys
%  from prompt_read_key(-Code) if the host has defined that. The option cells(Cells) gives the same for a table: a
%  Name-Text for each variable that has a value, and ''-Text for each constraint.
prompt_answer(Query, Options, Answer) :-
    (   memberchk(window(Columns, Rows), Options)
    ->  must_be(positive_integer, Columns), must_be(positive_integer, Rows), nb_setval('$window', window(Columns, Rows))
    ;   true
    ),
    '$query_goal'(Query, Goal, Names),
    (   sub_string(Query, 0, _, _, "?-")
    ->  format(user_error, "hint: the ?- is the prompt; there is no need to type it~n", [])
    ;   true
    ),
    (   atom(Goal), memberchk(Goal, [why, whole]), \+ '$definition'(user:Goal, _)
    ->  '$prompt_command'(Goal), Answer = ""
    ;   answer(Query, Goal, Names, Options, Answer)
    ),
    '$fresh_line'.

answer(Query, Goal, Names, Options, Answer) :-
    '$bookmark',
    '$random_state'(Random, Random),
    nb_setval('$last_random', Random),
    nb_setval('$last_query', Query-0),
    '$global'('$last_query', Last),
    b_setval('$query_names', Names),
    run(Goal),
    arg(2, Last, Before),
    Answers is Before + 1,
    nb_setarg(2, Last, Answers),
    '$trace_calls'(Traced, false),          % a portray/1 of the user's is no part of the query
    once(answer_lines(Names, Lines, Named)),
    with_output_to(string(Whole), write_lines(Lines, Named)),
    ( memberchk(cells(Cells), Options) -> findall(Cell, cell(Lines, Named, Cell), Cells) ; true ),
    '$trace_calls'(_, Traced),
    ( window(Window) -> '$fit_to_screen'(Whole, Window, Answer) ; Answer = Whole ).

%! prompt_variables(+Query, -Names)
%  Names are those of the variables that answers to the text Query show, in order.
prompt_variables(Query, Names) :-
    '$parse_query'(Query, _, All),
    shown_first(All, Shown, _),
    findall(Name, '$member'(Name = _, Shown), Names).

% '$query_goal'(+Query, -Goal, -Names)
'$query_goal'(Query, Goal, Names) :-
    '$parse_query'(Query, Parsed, Names),
    ( nonvar(Parsed), Parsed = (?- Inner) -> true ; Inner = Parsed ),
    expand_goal(user:Inner, user:Goal).

run(Goal) :-
    (   nonvar(Goal), Goal = (First, Rest), First == trace,
        predicate_property(user:trace, implementation_module(prolog_trace))
    ->  trace(user:Rest)
    ;   '$global'('$tracing', Mode), Mode \== off,
        \+ memberchk(Goal, [trace, notrace, nodebug, spy(_), nospy(_), nospyall, make, [_|_], listing(_), halt])
    ->  trace(user:Goal)
    ;   ( Goal == [user] ; Goal == consult(user) )
    ->  '$prompt_command'(user)
    ;   call(user:Goal)
    ).

window(Window) :- '$global'('$window', Window).

%! '$fresh_line'
%  Ends the line that a query has left unfinished, if any.
'$fresh_line' :-
    (   line_position(user_output, 0)
    ->  true
    ;   nl(user_output)
    ).

answer_lines(Names, Lines, AllNamed) :-
    shown_first(Names, Shown, Hidden),
    copy_term(Shown-Hidden, Copy, Constraints),
    '$factor_cycles'(Copy-Constraints, (Bindings-Others)-Goals, Cycles),
    group(Bindings, Groups),
    name_groups(Groups, Named, MoreNamed),
    group_lines(Groups, Cycles, OtherCycles, Lines, MoreLines),
    cycle_lines(OtherCycles, 1, MoreNamed, Others, MoreLines, GoalLines),
    ( '$delays'([], []) -> Last = [] ; Last = [goal(undefined)] ),
    goal_lines(Goals, GoalLines, Last),
    name_the_rest(Lines, Named, AllNamed).

shown_first([], [], []).
shown_first([Name=Value|Names], Shown, Hidden) :-
    (   sub_atom(Name, 0, 1, _, '_')
    ->  Hidden = [Name=Value|Others], shown_first(Names, Shown, Others)
    ;   Shown = [Name=Value|Others], shown_first(Names, Others, Hidden)
    ).

% group(+Bindings, -Groups): each group is Names-Value, for the variables that have one and the same value.
group([], []).
group([Name=Value|Bindings], [[Name|Aliases]-Value|Groups]) :-
    aliases(Bindings, Value, Aliases, Others),
    group(Others, Groups).

aliases([], _, [], []).
aliases([Name=Own|Bindings], Value, Aliases, Others) :-
    (   Own == Value
    ->  Aliases = [Name|More], aliases(Bindings, Value, More, Others)
    ;   Others = [Name=Own|More], aliases(Bindings, Value, Aliases, More)
    ).

% An unbound variable goes by the last of its names.
name_groups([], Named, Named).
name_groups([Names-Value|Groups], Named, End) :-
    (   var(Value)
    ->  last(Names, Name), Named = [Name=Value|More]
    ;   Named = More
    ),
    name_groups(Groups, More, End).

% A line is value(Names, Value), aliases(Names) or goal(Goal).
group_lines([], Cycles, Cycles, Lines, Lines).
group_lines([Names-Value|Groups], Cycles0, Cycles, Lines, End) :-
    (   nonvar(Value)
    ->  Lines = [value(Names, Value)|More], Cycles1 = Cycles0
    ;   select(Variable=Cycle, Cycles0, Cycles1), Variable == Value
    ->  Lines = [value(Names, Cycle)|More]
    ;   Cycles1 = Cycles0,
        ( Names = [_] -> Lines = More ; Lines = [aliases(Names)|More] )
    ),
    group_lines(Groups, Cycles1, Cycles, More, End).

% A cycle that is no variable's whole value gets a name of its own.
cycle_lines([], _, Named, Named, Lines, Lines).
cycle_lines([Variable=Cycle|Cycles], N, [Name=Variable|Named], NamedEnd, [value([Name], Cycle)|Lines], End) :-
    atom_concat('_S', N, Name),
    Next is N + 1,
    cycle_lines(Cycles, Next, Named, NamedEnd, Lines, End).

goal_lines([], End, End).
goal_lines([Qualified|Goals], [goal(Goal)|Lines], End) :-
    strip_module(Qualified, _, Goal),
    goal_lines(Goals, Lines, End).

% Any other variable is _ if it occurs once, and otherwise _A, _B, ... The first name given to a variable counts.
name_the_rest(Lines, Given, Named) :-
    unbound_names(Given, Unbound),
    term_singletons(Unbound-Lines-Unbound, Singletons),
    term_variables(Unbound-Singletons, Settled),
    term_variables(Settled-Lines, All),
    append(Settled, Repeated, All),
    letter_names(Repeated, 0, Given, Others, Anonymous),
    anonymous_names(Singletons, Anonymous),
    append(Unbound, Others, Named).

unbound_names([], []).
unbound_names([Name=Value|Names], Unbound) :-
    ( var(Value) -> Unbound = [Name=Value|More] ; Unbound = More ),
    unbound_names(Names, More).

letter_names([], _, _, End, End).
letter_names([Variable|Variables], N, Taken, Named, End) :-
    format(atom(Name), "_~W", ['$VAR'(N), [numbervars(true)]]),
    Next is N + 1,
    (   memberchk(Name=_, Taken)
    ->  letter_names([Variable|Variables], Next, Taken, Named, End)
    ;   Named = [Name=Variable|More], letter_names(Variables, Next, Taken, More, End)
    ).

anonymous_names([], []).
anonymous_names([Variable|Variables], ['_'=Variable|Named]) :-
    anonymous_names(Variables, Named).

write_lines([], _) :-
    write(true).
write_lines([Line|Lines], Named) :-
    write_line(Line, Named),
    (   Lines == []
    ->  true
    ;   write(',\n'), write_lines(Lines, Named)
    ).

write_line(aliases([Name, Alias|Names]), Named) :-
    format("~w = ~w", [Name, Alias]),
    (   Names == []
    ->  true
    ;   write(', '), write_line(aliases([Alias|Names]), Named)
    ).
write_line(value(Names, Value), Named) :-
    (   Names = [Name]
    ->  true
    ;   write_line(aliases(Names), Named), write(', '), last(Names, Name)
    ),
    format("~w = ", [Name]),
    write_part(Value, 699, Named).
write_line(goal(Goal), Named) :-
    write_part(Goal, 999, Named).

cell(Lines, Named, Name-Text) :-
    '$member'(Line, Lines),
    (   Line = aliases(Names) -> append(Others, [Text], Names), '$member'(Name, Others)
    ;   ( Line = value(Names, Term) -> true ; Line = goal(Term), Names = [''] ),
        with_output_to(string(Text), write_part(Term, 999, Named)),
        '$member'(Name, Names)
    ).

write_part(Term, Priority, Named) :-
    Options = [quoted(true), portray(true), spacing(next_argument), priority(Priority), variable_names(Named),
               module(user), constraint_operators(true)],
    (   atom(Term), current_op(_, _, user:Term)
    ->  format("(~q)", [Term])
    ;   window(window(Width, _))
    ->  current_output(Out), line_position(Out, Column), '$write_laid_out'(Term, Column, Width, Options)
    ;   write_term(Term, Options)
    ).
