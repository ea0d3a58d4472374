% Who may do what to which document.
%? may(ann, write, roadmap)
%? may(dev, read, payroll)
%? may(cleo, read, handbook)
%? may(boris, write, sketches)

in_team(ann, backend).
in_team(boris, design).
in_team(cleo, support).
in_team(dev, accounts).
in_team(elke, backend).
part_of(backend, engineering).
part_of(design, product).
part_of(support, operations).
part_of(accounts, finance).
part_of(engineering, company).
part_of(operations, company).
grants(engineering, roadmap, write).
grants(product, roadmap, read).
grants(finance, payroll, write).
grants(company, handbook, read).
owner(sketches, boris).
owner(minutes, elke).
suspended(elke).
implies(write, read).

within(User, Team) :- in_team(User, Team).
within(User, Group) :- in_team(User, Team), above(Team, Group).

above(Inner, Outer) :- part_of(Inner, Outer).
above(Inner, Outer) :- part_of(Inner, Middle), above(Middle, Outer).

covers(Right, Right).
covers(Right, Action) :- implies(Right, Action).

may(User, _, Document) :- owner(Document, User), \+ suspended(User).
may(User, Action, Document) :-
    \+ suspended(User),
    within(User, Group),
    grants(Group, Document, Right),
    covers(Right, Action).
