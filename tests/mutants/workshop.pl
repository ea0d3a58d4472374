% Starting times for the jobs on a chair, within a deadline.
%? plan(12, _)

:- use_module(library(clpfd)).

lasts(cutting, 3).
lasts(sanding, 2).
lasts(gluing, 4).
lasts(painting, 3).

after(Earlier, Job, Later) :- lasts(Job, Hours), Earlier + Hours #=< Later.

plan(Deadline, [Cut, Sand, Glue, Paint]) :-
    [Cut, Sand, Glue, Paint] ins 0..20,
    after(Cut, cutting, Sand),
    after(Sand, sanding, Glue),
    after(Glue, gluing, Paint),
    after(Paint, painting, Deadline),
    Glue #>= 5,
    label([Cut, Sand, Glue, Paint]).
