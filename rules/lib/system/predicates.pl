% Asking about predicates, modules and clauses.

:- module('$predicates', [
    current_predicate/1, current_predicate/2, predicate_property/2, current_module/1, module_property/2, nth_clause/3,
    clause_property/2, abolish/2, (dynamic)/2, disassemble/1
]).

:- meta_predicate
    current_predicate(:), current_predicate(?, :), predicate_property(:, ?), nth_clause(:, ?, ?), abolish(:, +),
    dynamic(:, +), disassemble(:).

%! current_predicate(:Name/Arity)
%! current_predicate(?Name, :Head)
%  The program defines or has imported this predicate.
current_predicate(Module:Spec) :-
    nonvar(Spec), Spec = Name/Arity, atom(Name), integer(Arity), Arity >= 0, atom(Module), !,
    '$is_defined'(Module, Name, Arity).
current_predicate(Context:Spec) :-
    (   nonvar(Spec), Spec = Module:Indicator -> true
    ;   nonvar(Spec), Spec = Left/Count, nonvar(Left), Left = Module:Plain -> Indicator = Plain/Count
    ;   Module = Context, Indicator = Spec
    ),
    (   nonvar(Indicator), Indicator = Name//Reduced
    ->  ( integer(Reduced) -> Arity is Reduced + 2 ; true ),
        defined(Module, Name, Arity),
        Reduced is Arity - 2, Reduced >= 0
    ;   Indicator = Name/Arity, ( var(Name) ; atom(Name) ), ( var(Arity) ; integer(Arity), Arity >= 0 )
    ->  defined(Module, Name, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ).

current_predicate(Name, Qualified) :-
    unqualified(Qualified, Module, Head),
    ( nonvar(Head) -> functor(Head, Name, Arity) ; true ),
    defined(Module, Name, Arity),
    functor(Head, Name, Arity).

unqualified(Context:Term, Module, Plain) :-
    ( nonvar(Term), Term = Module:Plain -> true ; Module = Context, Plain = Term ).

defined(Module, Name, Arity) :-
    (   atom(Module), atom(Name), integer(Arity)
    ->  true
    ;   current_module(Module),
        '$predicates'(Module, Name, Indicators),
        '$member'(Name/Arity, Indicators)
    ),
    '$is_defined'(Module, Name, Arity).

%! predicate_property(:Head, ?Property)
%  Property is defined, visible, static, dynamic, built_in, system, iso, foreign, multifile, discontiguous, tabled,
%  interpreted, exported, number_of_clauses(N), number_of_rules(N), meta_predicate(Head), imported_from(Module),
%  implementation_module(Module), file(File) or line_count(Line).
predicate_property(Qualified, Property) :-
    unqualified(Qualified, Module, Head),
    (   nonvar(Head), nonvar(Module)
    ->  callable(Head),
        ( '$definition'(Module:Head, _) -> true ; '$autoload'(Module:Head) )
    ;   current_predicate(_, Module:Head)
    ),
    (   var(Property) -> has_property(Module, Head, Property)
    ;   is_derived(Property) -> once(has_property(Module, Head, Property))
    ;   '$definition'(Module:Head, _, Property, [Property])
    ).

is_derived(defined).
is_derived(visible).
is_derived(interpreted).
is_derived(implementation_module(_)).
is_derived(imported_from(_)).
is_derived(exported).
is_derived(number_of_rules(_)).
is_derived(line_count(_)).

has_property(Module, Head, Property) :-
    (   Property == defined
    ->  true
    ;   ( nonvar(Property), Property \== interpreted -> Needed = system ; true ),
        '$definition'(Module:Head, Home, Needed, Stated),
        functor(Head, Name, Arity),
        functor(General, Name, Arity),
        property(Property, Module, Home:General, Stated)
    ).

property(Property, _, _, Stated) :- '$member'(Property, [defined, visible|Stated]).
property(interpreted, _, _, Stated) :- \+ memberchk(foreign, Stated).
property(implementation_module(Shown), _, Home:_, Stated) :-
    ( memberchk(system, Stated) -> Shown = system ; Shown = Home ).
property(imported_from(From), Module, Home:_, Stated) :-
    ( memberchk(system, Stated) -> From = system ; From = Home ),
    From \== Module.
property(exported, _, Home:Head, _) :- functor(Head, Name, Arity), exports(Home, All), memberchk(Name/Arity, All).
property(number_of_rules(Count), _, Head, Stated) :-
    \+ memberchk(system, Stated),
    aggregate_all(count, ( readable_clause(Head, Body, _), Body \== true ), Count).
property(line_count(Line), _, Head, Stated) :-
    \+ memberchk(system, Stated),
    once(readable_clause(Head, _, Reference)),
    clause_property(Reference, line_count(Line)).

readable_clause(Head, Body, Reference) :-
    catch(clause(Head, Body, Reference), error(permission_error(_, _, _), _), fail).

%! current_module(?Module)
%! module_property(?Module, ?Property)
%  Module exists. Property is exports(Indicators), exported_operators(Operators), file(File) or class(Class).
current_module(Module) :- '$modules'(Module, Modules), '$member'(Module, Modules).

module_property(Module, Property) :- current_module(Module), module_has(Property, Module).

module_has(exports(Indicators), Module) :- exports(Module, Indicators).
module_has(exported_operators(Operators), Module) :-
    '$exports'(Module, _, Exports),
    findall(op(Priority, Type, Name), '$member'(op(Priority, Type, Name), Exports), Operators).
module_has(file(File), Module) :- '$exports'(Module, File, _), source_file(File).
module_has(class(Class), Module) :-
    (   Module == system -> Class = system
    ;   '$exports'(Module, Source, _), '$library'(Source, _) -> Class = library
    ;   Class = user
    ).

exports(Module, Indicators) :-
    findall(Name/Arity,
            (   '$exports'(Module, _, Exports),
                '$member'(Export, Exports),
                ( Export = Name//Reduced -> Arity is Reduced + 2 ; Export = Name/Arity )
            ),
            Indicators).

%! nth_clause(:Head, ?N, ?Reference)
%  Reference names the Nth clause of Head's predicate.
nth_clause(Module:Head, N, Reference) :-
    (   nonvar(Reference) -> '$clause_origin'(Reference, Home:Name/Arity, _, _)
    ;   Home = Module, functor(Head, Name, Arity)
    ),
    functor(General, Name, Arity),
    findall(Each, clause(Home:General, _, Each), References),
    ( nonvar(Reference) -> once(nth1(N, References, Reference)), Head = General ; nth1(N, References, Reference) ).

%! clause_property(+Reference, ?Property)
%  Property is erased, fact, predicate(Indicator), file(File) or line_count(Line).
clause_property(Reference, Property) :-
    (   '$clause_origin'(Reference, Predicate, File, Line)
    ->  (   Property = predicate(Predicate)
        ;   Line > 0, '$member'(Property, [file(File), source(File), line_count(Line)])
        ;   Property = fact, clause(_, true, Reference)
        )
    ;   Property = erased
    ).

%! abolish(:Name, +Arity)
%  The same as abolish(Name/Arity).
abolish(Module:Name, Arity) :- abolish(Module:Name/Arity).

%! dynamic(:Indicators, +Options)
%  As dynamic/1, with incremental(true), multifile(true) and discontiguous(true). Other options have no effect.
dynamic(Indicators, Options) :-
    must_be(list, Options),
    option(incremental(Incremental), Options, false),
    must_be(boolean, Incremental),
    ( Incremental == true -> dynamic(Indicators as incremental) ; dynamic(Indicators) ),
    ( option(multifile(true), Options) -> multifile(Indicators) ; true ),
    ( option(discontiguous(true), Options) -> discontiguous(Indicators) ; true ).

%! disassemble(:Name/Arity)
%  Prints a predicate's bytecode.
disassemble(Module:Name/Arity) :-
    functor(Head, Name, Arity),
    ( predicate_property(Module:Head, defined) -> true ; existence_error(procedure, Name/Arity) ),
    '$disassemble'(Module:Head, Listings),
    forall(( '$member'(Listing, Listings), '$member'(Address-Instruction, Listing) ),
           (   Instruction =.. [Operation|Operands],
               format("~t~d~5|  ~w", [Address, Operation]),
               forall('$member'(Operand, Operands), format(" ~q", [Operand])),
               nl
           )).
