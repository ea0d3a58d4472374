% Which goals may be run again without the user's asking. Whatever is not listed here is taken to have an effect.

:- module('$effects', [effect_of/3]).

%! effect_of(+Kind, +Goal, -Effect)
%  Effect is `none`, `output` to a named stream, a `change` to the clauses, or `other`. Writing to the current output
%  counts as none, since explanations discard it. Kind is as the interpreter gives it.
effect_of(Kind, Goal, Effect) :-
    functor(Goal, Name, Arity),
    (   ( Kind \= library(_) ; Kind = library(Module), is_pure(Module, Name) ) -> Effect = none
    ;   writes(Name, Plain) -> ( ( Arity =< Plain ; is_text_sink(Goal) ) -> Effect = none ; Effect = output )
    ;   memberchk(Name, [assert, asserta, assertz, retractall]) -> Effect = change
    ;   Effect = other
    ).

% writes(+Name, -Arity): up to that arity, it takes no stream.
writes(Name, 1) :- memberchk(Name, [write, writeln, writeq, print, write_canonical, tab, put_char, portray_clause]).
writes(Name, 0) :- memberchk(Name, [nl, flush_output, ttyflush, print_message, debug]).
writes(Name, 2) :- memberchk(Name, [format, write_term]).

is_text_sink(format(Sink, _, _)) :- compound(Sink), Sink =.. [_, Text], var(Text).

is_pure(Module, _) :-
    '$exports'(Module, Source, _),
    (   memberchk(Source, [
            aggregate, apply, assoc, clpfd, dif, error, heaps, lists, occurs, option, ordsets, pairs, rbtrees,
            solution_sequences, sort, statistics, strings, terms, ugraphs, when, yall, 'system/char_type',
            'system/freeze', 'system/grammar', 'system/limits', 'system/solutions', 'system/text'
        ])
    ;   member(Folder, ['clpfd/', 'dcg/']), sub_atom(Source, 0, _, _, Folder)
    ),
    !.
is_pure(system, Name) :-
    member(Prefix, [atom, b_, char_code, compound, copy_term, number, string, term_, @]),
    sub_atom(Name, 0, _, _, Prefix),
    !.
is_pure(_, Name) :-
    memberchk(Name, [
        =, \=, ==, \==, =@=, \=@=, is, =:=, =\=, <, >, =<, >=, =.., \+, not, once, ignore, forall, findall, catch,
        throw, fail, false, repeat, between, succ, plus, divmod, length, memberchk, arg, setarg, nb_setarg, functor,
        var, nonvar, integer, float, rational, callable, is_list, ground, compare, sort, msort, keysort, split_string,
        upcase_atom, downcase_atom, text_to_string, call, clause, current_predicate, current_op, nb_getval, tnot,
        subsumes_term, unify_with_occurs_check, get_attr, put_attr, with_output_to, setup_call_cleanup, statistics
    ]).
