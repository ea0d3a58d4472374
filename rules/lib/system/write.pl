% Writing terms with options, and the portray/1 hook.

:- module('$write', [write_term/2, write_term/3, print/1, print/2]).

%! write_term(+Term, +Options)
%! write_term(+Stream, +Term, +Options)
%  Writes a term. These options take true or false: quoted, ignore_ops, numbervars, dotlists, brace_terms, cycles,
%  character_escapes, character_escapes_unicode, quote_non_ascii, partial, portray, fullstop, nl. The others are
%  max_depth(N), priority(N), spacing(standard or next_argument), variable_names(Pairs), attributes(ignore or dots),
%  back_quotes(string), module(Module), portray_goal(Goal), and constraint_operators(true) to add those of
%  library(clpfd).
write_term(Term, Options) :-
    current_output(Stream),
    write_term(Stream, Term, Options).

write_term(Stream, Term, Options) :-
    (   '$write_term'(Stream, Term, Options)
    ->  true
    ;   ( memberchk(portray_goal(Goal), Options) -> Hook = goal(Goal, Options) ; Hook = portray ),
        ( acyclic_term(Term) -> portrayed(Hook, Term, Rest, Texts, []) ; Rest = Term, Texts = [] ),
        '$write_term'(Stream, Rest, ['$portrayed'(Texts)|Options])
    ).

%! print(+Term)
%! print(+Stream, +Term)
%  As writeq/1, except that user:portray/1 may write any subterm in its own way.
print(Term) :-
    current_output(Stream),
    print(Stream, Term).

print(Stream, Term) :-
    write_term(Stream, Term, [portray(true), numbervars(true), quoted(true)]).

% Each subterm that the hook writes becomes a variable, which is named by what the hook wrote.
portrayed(Hook, Term, Rest) -->
    (   { var(Term) }
    ->  { Rest = Term }
    ;   { with_output_to(atom(Text), \+ \+ call_hook(Hook, Term)) }
    ->  [Text = Rest]
    ;   { Term = [_|_] }
    ->  portrayed_list(Hook, Term, Rest)
    ;   { compound(Term), Term \= '$VAR'(_) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        portrayed_list(Hook, Arguments, Others),
        { compound_name_arguments(Rest, Name, Others) }
    ;   { Rest = Term }
    ).

portrayed_list(Hook, List, Rest) -->
    (   { List == [] }
    ->  { Rest = [] }
    ;   { nonvar(List), List = [Head|Tail] }
    ->  { Rest = [First|Others] },
        portrayed(Hook, Head, First),
        portrayed_list(Hook, Tail, Others)
    ;   portrayed(Hook, List, Rest)
    ).

call_hook(portray, Term) :- user:portray(Term).
call_hook(goal(Goal, Options), Term) :- call(user:Goal, Term, Options).
