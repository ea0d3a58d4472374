% Grammar rules that take other rules: repetition, separators and optional parts.

:- module(dcg_high_order, [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?), optional(//, //, ?, ?),
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%! sequence(:Element, ?List)//
%  call(Element, X) for each X in List. When parsing, the longest List comes first.
sequence(Element, List) --> repeated(List, Element).

repeated([X|Xs], Element) --> call(Element, X), repeated(Xs, Element).
repeated([], _) --> [].

%! sequence(:Element, :Separator, ?List)//
%! sequence(:Open, :Element, :Separator, :Close, ?List)//
%  The same with Separator between the elements, and Open and Close around them. An element must follow each
%  separator, and no shorter list is tried.
sequence(Element, Separator, List) -->
    (   { List = [X|Xs] }, call(Element, X)
    *-> separated(Xs, Element, Separator)
    ;   { List = [] }
    ).

sequence(Open, Element, Separator, Close, List) -->
    Open, sequence(Element, Separator, List), Close, !.

separated(List, Element, Separator) -->
    (   { List = [X|Xs] }, Separator
    ->  call(Element, X), separated(Xs, Element, Separator)
    ;   { List = [] }
    ).

%! optional(:Match, :Default)//
%  Match, once, if it applies; otherwise Default, which is often a goal in braces that binds a default value.
optional(Match, Default) --> ( Match -> [] ; Default -> [] ).

%! foreach(:Generator, :Element)//
%! foreach(:Generator, :Element, :Separator)//
%  An instance of Element for each solution of Generator, with Separator between them. The variables of Element
%  that are not in Generator are shared by all instances.
foreach(Generator, Element) --> foreach(Generator, Element, []).

foreach(Generator, Element, Separator) -->
    {   term_variables(Generator, Varying),
        term_variables(Varying-Element, All),
        append(Varying, Shared, All),
        findall(Varying, Generator, Rows)
    },
    instances(Rows, Shared, Shared-Varying-Element, Separator).

instances([], _, _, _) --> [].
instances([Row|Rows], Shared, Pattern, Separator) -->
    { copy_term_nat(Pattern, Shared-Row-Element) },
    Element,
    ( { Rows == [] } -> [] ; Separator, instances(Rows, Shared, Pattern, Separator) ).
