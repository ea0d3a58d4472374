% May a student join a course?
%? may_join(imke, compilers)
%? may_join(jonas, statistics)
%? may_join(kaori, compilers)

requires(compilers, algorithms).
requires(compilers, logic).
requires(statistics, calculus).
mark(imke, algorithms, 71).
mark(imke, logic, 40).
mark(jonas, calculus, 58).
mark(jonas, logic, 22).
mark(kaori, algorithms, 64).
exempt(kaori, logic).
pass_mark(40).
fees(imke, paid).
fees(jonas, paid).
fees(kaori, waived).
fees(lars, owing).
seats(compilers, 3).
seats(statistics, 1).
joined(lars, compilers).
joined(mina, compilers).

passed(Student, Course) :- mark(Student, Course, Mark), pass_mark(Least), Mark >= Least.
passed(Student, Course) :- exempt(Student, Course).

lacks(Student, Course) :- requires(Course, Earlier), \+ passed(Student, Earlier).

settled(Student) :- fees(Student, paid).
settled(Student) :- fees(Student, waived).

has_room(Course) :-
    seats(Course, Seats),
    findall(Student, joined(Student, Course), Students),
    length(Students, Count),
    Count < Seats.

may_join(Student, Course) :- settled(Student), has_room(Course), \+ lacks(Student, Course).
