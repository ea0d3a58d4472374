% Who may use which machine in a shared workshop.
joined(ada).
joined(ben).
joined(cleo).
trained(ada, lathe).
trained(ada, bandsaw).
trained(ben, bandsaw).
trained(ben, kiln).
trained(cleo, badnsaw).
supervisor(cleo, lathe).
owes(ben, 35).

may_use(Person, Machine) :- joined(Person), \+ suspended(Person), trained(Person, Machine).
may_use(Person, Machine) :- supervisor(Person, Machine).

suspended(Person) :- owes(Person, Pounds), Pounds > 20.

explain_as(may_use(Person, Machine), "the ~w is open to ~w"-[Machine, Person]).
explain_as(trained(_, _), "~w must be trained on the ~w").
explain_as(supervisor(_, _), "~w must supervise the ~w").
explain_as(\+ suspended(_), "~w must have paid up").
