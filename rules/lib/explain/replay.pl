% Finding where an error came from. Compiled code keeps no record of its calls, so the query is run again, briefly, in
% the interpreter. A replay must change nothing: it skips output and changes to the database, gives up at any other
% effect, and is believed only if it ends in the same error.

:- module('$replay', [error_origin/3, endless_recursion/2]).
:- use_module(library(explain/interpreter)).
:- use_module(library(explain/source)).

%! error_origin(+Goal, +Formal, -Origin)
%  The qualified Goal raises error(Formal, _) at Origin, which is origin(Query, Culprit, Site, Names, Calls). Query is
%  Goal as it was bound by then.
error_origin(Goal, Formal, origin(Query, Culprit, Site, Names, Calls)) :-
    Last = last(none),
    catch(replay(Goal, harmless(Last), _), error(Again, _), true),
    nonvar(Again),
    Again =@= Formal,
    arg(1, Last, Query-Culprit-Frame-Calls),
    call_site(Culprit, Frame, Site, Names).

%! endless_recursion(+Goal, -Calls)
%  The qualified Goal recurs very deeply, through Calls: the first few of the predicate that repeats, outermost first.
endless_recursion(Goal, Calls) :-
    catch(replay(Goal, harmless(last(none)), stopped(repeating(Calls))), error(_, _), fail).

replay(Goal, Observer, Outcome) :-
    within_budget(( interpret(Goal, Observer, _), fail ), [inferences(10_000_000), time(2)], Outcome).

harmless(Last, Goal, Kind, Frame, Run) :-
    (   arg(6, Frame, 10_000) -> repeating(Frame, Calls), throw('$stop'(repeating(Calls)))
    ;   ( Kind = clauses(_) ; Kind = tabled(_) ) -> call(Run)
    ;   functor(Goal, Name, _), is_skipped(Name) -> true
    ;   is_pure(Kind, Goal) -> catch(Run, error(Formal, Context), blame(Last, Goal, Frame, error(Formal, Context)))
    ;   throw('$stop'(effect))
    ).

% An error passes through the library calls around the one that raised it, and they are not to blame.
blame(Last, Goal, Frame, Error) :-
    (   arg(1, Last, _-_-_-_), predicate_property(user:Goal, meta_predicate(_))
    ->  true
    ;   once(( enclosing(Frame, Root), arg(2, Root, query) )),
        arg(1, Root, Query),
        calls(Frame, Calls),
        own_clause(Frame, Kept),
        copy_term_nat(Query-Goal-Kept-Calls, Snapshot),
        nb_setarg(1, Last, Snapshot)
    ),
    throw(Error).

repeating(Frame, Calls) :-
    once(( enclosing(Frame, Inner), arg(2, Inner, Clause), \+ atom(Clause) )),
    heads_in(Frame, Clause, [], Heads),
    clause_place(Clause, Place),
    findall(call(Head, Place), limit(3, member(Head, Heads)), Calls).

heads_in(none, _, Heads, Heads).
heads_in(frame(Head, Own, _, Parent, _, _, _, _, _), Clause, Inner, Heads) :-
    ( Own == Clause -> heads_in(Parent, Clause, [Head|Inner], Heads) ; heads_in(Parent, Clause, Inner, Heads) ).

is_skipped(Name) :-
    memberchk(Name, [write, writeln, writeq, print, write_term, write_canonical, nl, tab, put_char, flush_output,
                     print_message, portray_clause, assert, asserta, assertz, retractall]).

is_pure(unknown, _).
is_pure(library(Module), Goal) :-
    functor(Goal, Name, Arity),
    (   memberchk(Module, [lists, apply, aggregate, error, assoc, pairs, ordsets, yall, dif, solution_sequences, clpfd])
    ;   '$exports'(Module, Source, _), sub_atom(Source, 0, _, _, 'clpfd/')
    ;   Name == format, ( Arity < 3 ; arg(1, Goal, Sink), compound(Sink), Sink =.. [_, Text], var(Text) )
    ;   predicate_property(system:Goal, system),
        (   member(Prefix, [atom, string_, number, sub_, char_, term_, @]), sub_atom(Name, 0, _, _, Prefix)
        ;   memberchk(Name, [
                =, \=, ==, \==, is, =:=, =\=, <, >, =<, >=, =.., \+, not, once, ignore, forall, findall, bagof, setof,
                catch, throw, fail, false, repeat, between, succ, plus, length, memberchk, arg, functor, copy_term,
                var, nonvar, integer, float, string, compound, callable, is_list, ground, compare, sort, msort,
                keysort, predsort, split_string, upcase_atom, downcase_atom, call
            ])
        )
    ),
    !.
