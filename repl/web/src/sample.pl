% Facts: who is whose parent.
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(pat, jim).

% Rules: what follows from them.
ancestor(Elder, Child) :-
    parent(Elder, Child).
ancestor(Elder, Later) :-
    parent(Elder, Child),
    ancestor(Child, Later).

% Run the query, and ask "Why?" of an answer.
% Then try ancestor(liz, jim), and ask "Why not?".
