% Relatives.
%? cousin(gita, ivan)
%? aunt(dora, ivan)
%? ancestor(alma, juno)

parent(alma, carl).
parent(alma, dora).
parent(bert, carl).
parent(carl, ivan).
parent(dora, gita).
parent(emil, gita).
parent(gita, juno).
woman(alma).
woman(dora).
woman(gita).

sibling(One, Other) :- parent(Parent, One), parent(Parent, Other), One \== Other.

cousin(One, Other) :- parent(A, One), sibling(A, B), parent(B, Other).

aunt(Aunt, Child) :- woman(Aunt), sibling(Aunt, Parent), parent(Parent, Child).

ancestor(Elder, Child) :- parent(Elder, Child).
ancestor(Elder, Child) :- parent(Elder, Middle), ancestor(Middle, Child).
