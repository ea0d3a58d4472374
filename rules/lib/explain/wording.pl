% What a rule's author has declared with explain_as/2: words for a goal, or that it is a leaf, or hidden.

:- module('$wording', [as_declared/2, is_closed/1, wording/2, worded_callers/4, worded_proof/3, merged/2]).
:- use_module('$library'(explain/interpreter)).

declarations(Modules) :-
    findall(Module, ( current_predicate(Module:explain_as/2), \+ is_library(Module) ), All),
    sort(All, Modules).

% A declaration applies to the goals that are instances of its own.
declared(Modules, Goal, How) :-
    member(Module, Modules),
    copy_term_nat(Goal, Plain),
    copy_term(Plain, Asked),
    Module:explain_as(Asked, How),
    Asked =@= Plain.

%! as_declared(+Observer, -Obeying)
%  Obeying shows Observer a leaf as if it were built in, and shows it nothing of a hidden goal.
as_declared(Observer, Obeying) :-
    declarations(Modules),
    ( Modules == [] -> Obeying = Observer ; Obeying = '$wording':obey(Modules, Observer) ).

obey(Modules, Observer, Goal, Kind, Frame, Run) :-
    (   is_own(Kind, Home), is_marked(Modules, Goal, leaf)
    ->  as_leaf(Run, Leaf), call(Observer, Goal, library(Home), Frame, Leaf)
    ;   ( Goal = (\+ Plain) -> true ; Plain = Goal ), is_marked(Modules, Plain, hidden)
    ->  arg(9, Frame, Done), compiled(Run), setarg(9, Frame, Done)
    ;   call(Observer, Goal, Kind, Frame, Run)
    ).

%! is_closed(+Goal)
%  Goal is a leaf, or hidden.
is_closed(Goal) :- declarations(Modules), member(Mark, [leaf, hidden]), is_marked(Modules, Goal, Mark), !.

is_marked(Modules, Goal, Mark) :-
    callable(Goal),
    same_functor(Goal, General),
    member(Module, Modules),
    Module:explain_as(General, Mark),
    !.

%! wording(+Goal, -Text)
%  The author's words for Goal, with its values. Fails if there are none.
wording(Goal, Text) :- declarations(Modules), wording(Modules, Goal, Text).

wording(Modules, Goal, Text) :-
    declared(Modules, Goal, How),
    How \== leaf,
    How \== hidden,
    !,
    (   How = Format-Values -> true
    ;   Format = How, ( Goal = (\+ Plain) -> true ; Plain = Goal ), Plain =.. [_|Values]
    ),
    copy_term_nat(Values, Shown),
    term_variables(Shown, Unknown),
    maplist(=('_'), Unknown),
    catch(format(string(Text), Format, Shown), error(Formal, _), throw(error(Formal, context(explain_as/2, Format)))).

%! worded_callers(+Effort, +Goal, +Frame, -Texts)
%  The words for the calls that led to Goal, outermost first, and for Goal itself. It looks at most Effort calls back.
worded_callers(Effort, Goal, Frame, Texts) :-
    declarations(Modules),
    Most is min(max(Effort, 50), 1000),
    findall(Text,
            (   (   Call = Goal
                ;   limit(Most, enclosing(Frame, frame(Call, Clause, _, _, _, _, _, _, _))), Clause \== query
                ),
                wording(Modules, Call, Text)
            ),
            Innermost),
    reverse(Innermost, All),
    list_to_set(All, Texts).

%! worded_proof(+Steps, +Sense, -Reasons)
%  The words for the steps of a proof, as reason(Text, Reasons). With the Sense `against`, the proof is of something
%  that should not hold, and each step is worded as its opposite.
worded_proof(Steps, Sense, Reasons) :- declarations(Modules), phrase(foldl(worded(Modules, Sense), Steps), Reasons).

worded(Modules, Sense, step(Goal, Reason, Steps)) -->
    {   ( Reason == untrue -> opposite(Goal, Held) ; Held = Goal ),
        ( Sense == against -> opposite(Held, Said) ; Said = Held )
    },
    (   { wording(Modules, Said, Text) }
    ->  { phrase(foldl(worded(Modules, Sense), Steps), Reasons) }, [reason(Text, Reasons)]
    ;   foldl(worded(Modules, Sense), Steps)
    ).

opposite(Goal, Opposite) :- ( ( Goal = (\+ Plain) ; Goal = not(Plain) ) -> Opposite = Plain ; Opposite = (\+ Goal) ).

%! merged(+Reasons, -Merged)
%  Reasons with the same text become one.
merged([], []).
merged([reason(Text, Own)|Reasons], [reason(Text, Below)|Merged]) :-
    findall(Inner, member(reason(Text, Inner), Reasons), More),
    append([Own|More], All),
    merged(All, Below),
    exclude(subsumes_term(reason(Text, _)), Reasons, Others),
    merged(Others, Merged).
