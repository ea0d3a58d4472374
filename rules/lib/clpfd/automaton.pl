% Sequences that a finite automaton accepts. Each step has a variable for its state, and a table of the arcs links it
% to the next. A chain of tables loses nothing: every value that is left belongs to some accepted sequence.

:- module(clpfd_automaton, [automaton/3, automaton/8]).
:- use_module(library(clpfd)).

%! automaton(+Labels, +Nodes, +Arcs)
%  Labels are the integers along some path from a source to a sink. Nodes lists source(Node) and sink(Node) terms, and
%  Arcs lists arc(From, Label, To) terms.
automaton(Labels, Nodes, Arcs) :- automaton(Labels, _, Labels, Nodes, Arcs, [], [], _).

%! automaton(?Sequence, ?Template, +Labels, +Nodes, +Arcs, +Counters, +Initials, ?Finals)
%  The same with Counters, a list of variables whose values go from Initials to Finals. An arc(From, Label, To, Updates)
%  gives an expression for each counter's next value. Those may use the counters and the variables of Template, which
%  stands for the step's element of Sequence.
automaton(Sequence, Template, Labels, Nodes, Arcs, Counters, Initials, Finals) :-
    maplist(must_be(list), [Labels, Nodes, Arcs, Counters, Initials]),
    ( var(Sequence) -> Sequence = Labels ; must_be(list, Sequence) ),
    maplist(arc_parts(Counters), Arcs, Named, Updates),
    empty_assoc(Empty),
    foldl(numbered_arc, Named, Table, Empty-0, Numbering),
    foldl(numbered_node, Nodes, Ends, Numbering, _),
    one_of(source, Ends, First),
    one_of(sink, Ends, Last),
    foldl(step, Labels, Steps, First, Last),
    (   Counters == []
    ->  tuples_in(Steps, Table),
        Finals = []
    ;   foldl(with_index, Table, Indexed, 1, _),
        maplist(with_arc, Steps, Choices, Tuples),
        tuples_in(Tuples, Indexed),
        foldl(count(rules(Template, Counters, Updates)), Sequence, Choices, Initials, Finals)
    ).

arc_parts(Counters, Arc, [From, Label, To], Updates) :-
    (   var(Arc) -> instantiation_error(Arc)
    ;   Arc = arc(From, Label, To) -> Updates = Counters
    ;   Arc = arc(From, Label, To, Updates) -> true
    ;   type_error(arc, Arc)
    ).

numbered_arc([From, Label, To], [I, Label, J]) --> state_number(From, I), state_number(To, J).

numbered_node(Node, Role-Number) -->
    { Node =.. [Role, Name], memberchk(Role, [source, sink]) -> true ; domain_error(automaton_node, Node) },
    state_number(Name, Number).

% Nodes are told apart by ==, so a variable is as good a name as any.
state_number(Name, Number, Known-Count, Numbering) :-
    (   get_assoc(Name, Known, Number)
    ->  Numbering = Known-Count
    ;   Number is Count + 1,
        put_assoc(Name, Known, Number, More),
        Numbering = More-Number
    ).

one_of(Role, Ends, State) :-
    findall([Number], member(Role-Number, Ends), Numbers),
    tuples_in([[State]], Numbers).

step(Label, [From, Label, To], From, To).

with_index(Row, [Index|Row], Index, Next) :- Next is Index + 1.

with_arc(Step, Arc, [Arc|Step]).

count(Rules, Element, Arc, Before, After) :-
    copy_term_nat(Rules, rules(Element, Before, Updates)),
    maplist(maplist(#=), Updates, Outcomes),
    transpose(Outcomes, Candidates),
    maplist(element(Arc), Candidates, After).
