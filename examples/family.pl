parent(tom, bob).
parent(bob, ann).
parent(bob, pat).

grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
childless(X) :- parent(_, X), \+ parent(X, _).

ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z).
ancestor(X, Y) :- parent(X, Y).

generations(X, 0) :- childless(X).
generations(X, N) :- parent(X, Y), N is Below + 1, generations(Y, Below).
