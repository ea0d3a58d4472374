% What a rule file offers, found from its text, without loading it.

:- module('$catalogue', [puzzle/2, source_named/2, written/2, offers/2]).
:- use_module('$library'(texts/reading)).

%! puzzle(?Name, -Source)
%  Each puzzle that is built in.
puzzle(Name, Source) :-
    '$libraries'(Sources),
    member(Source, Sources),
    atomic_list_concat(Parts, /, Source),
    Parts = [puzzles, Name].

%! source_named(+File, -Source)
%  The file, or else the puzzle, that loading File would read.
source_named(File, Source) :- ( '$locate'(File, Found, _) -> Source = Found ; once(puzzle(File, Source)) ).

%! written(+Source, ?Term)
%  Source has a clause or a directive that is an instance of Term. One that needs the file's own operators is missed,
%  unless those are in force.
written(Source, Term) :-
    with_source(Source, In, findall(Term, ( source_term(In, user, Read, _, _), subsumes_term(Term, Read), Term = Read ),
                                    Terms)),
    member(Term, Terms).

%! offers(+Source, -Name/Arity)
%  The module in Source exports this predicate.
offers(Source, Name/Arity) :-
    with_source(Source, In, header(In, (:- module(_, Exports)))),
    member(Name/Arity, Exports).

% The library is written in the default dialect, whichever is in force.
header(In, Header) :-
    setup_call_cleanup('$flag'(iso, Iso, false), read_term(In, Header, [module(system)]), '$flag'(iso, _, Iso)).
