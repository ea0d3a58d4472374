% Who may read what, through groups inside groups.

:- dynamic (inside/2, grants/2, barred/1) as incremental.
inside(ann, backend).
inside(backend, engineering).
grants(engineering, roadmap).

:- table (within/2, may_read/2) as incremental.
within(Member, Group) :- inside(Member, Group).
within(Member, Group) :- within(Member, Inner), inside(Inner, Group).

may_read(User, Document) :- within(User, Group), grants(Group, Document), \+ barred(User).
