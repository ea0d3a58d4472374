% An evaluator for a small language of expressions.
%? value(let(width, number(6), times(name(width), minus(name(width), number(2)))), [], 24)
%? value(choose(below(constant(dozen), constant(score)), plus(number(3), constant(dozen)), number(0)), [], 15)
%? value(choose(below(number(5), number(5)), number(1), number(7)), [], 7)

known(dozen, 12).
known(score, 20).
known(gross, 144).

value(number(N), _, N).
value(constant(Name), _, Value) :- known(Name, Value).
value(name(Name), Scope, Value) :- look_up(Name, Scope, Value).
value(plus(A, B), Scope, Value) :- value(A, Scope, X), value(B, Scope, Y), Value is X + Y.
value(minus(A, B), Scope, Value) :- value(A, Scope, X), value(B, Scope, Y), Value is X - Y.
value(times(A, B), Scope, Value) :- value(A, Scope, X), value(B, Scope, Y), Value is X * Y.
value(let(Name, Given, Body), Scope, Value) :- value(Given, Scope, X), value(Body, [Name-X|Scope], Value).
value(choose(Test, Then, _), Scope, Value) :- holds(Test, Scope), value(Then, Scope, Value).
value(choose(Test, _, Else), Scope, Value) :- \+ holds(Test, Scope), value(Else, Scope, Value).

holds(below(A, B), Scope) :- value(A, Scope, X), value(B, Scope, Y), X < Y.

look_up(Name, [Name-Value|_], Value).
look_up(Name, [Other-_|Scope], Value) :- Name \== Other, look_up(Name, Scope, Value).
