// What the program says about mistakes, and its commands, through a pipe.
// Needs: EXPLAIN TABLING CONSTRAINTS PUZZLES
#include "process.hpp"

namespace {

std::string complaint(std::string_view source, std::string_view input = {}) { return session(source, input).errors; }

/// The last hint.
std::string hint(std::string_view source, std::string_view input = {}) {
    const std::string errors = complaint(source, input);
    const std::size_t start = errors.rfind("hint: ");
    return start == std::string::npos ? errors : errors.substr(start + 6, errors.find('\n', start) - start - 6);
}

constexpr std::string_view family = R"(parent(tom, bob).
parent(bob, ann).
%! grandparent(?Elder, ?Child)
%  Two generations apart.
grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
% Has no children.
childless(X) :- \+ parent(X, _).
)";

}  // namespace

TEST_CASE("advice: a syntax error has its line, a caret and its likely cause") {
    CHECK(complaint("a(1)\na(2).\n") == R"(a.pl:2:1: error: syntax error: operator expected
  | a(2).
  | ^
hint: a full stop is probably missing at the end of line 1
)");
    CHECK(complaint("", "X = 1 Y = 2.\n") == R"(error: syntax error: operator expected (at character 7)
  | X = 1 Y = 2.
  |       ^
hint: a comma or an operator is probably missing before this
)");
    CHECK(hint("foo (a).\n") == "remove the space between the name and its (");
    CHECK(hint("Foo(a).\n") == "the name before a ( must start with a small letter");
    CHECK(hint("a(X) :- X <= 3.\n") == "write =< instead of <=");
    CHECK(hint("a(X) :- X => 3.\n") == "write >= instead of =>");
    CHECK(hint("a :- b and c.\n") == "write a comma instead of and");
    CHECK(hint("a :- b([1, 2).\n") == "the [ at line 1, column 8 is not closed");
    CHECK(hint("a :- b(1.\n") == "the ( at line 1, column 7 is not closed");
    CHECK(hint("a :- b).\n") == "this ) closes nothing");
    CHECK(hint("a :- write('hi).\n") == "this quote is never closed");
    CHECK(hint("a('hi).\nb('ho').\n") == "the ' at line 1, column 3 is probably not closed");
    CHECK(hint("a.\n/* b.\n") == "this comment is never closed with */");
    CHECK(hint("a :- b,\n  c\n  d.\n") == "a comma is probably missing at the end of line 2");
    CHECK(hint("a :- b, .\n") == "there is nothing after the last comma");
    CHECK(hint("a :- b,\nc :- d.\n") == "the clause before this one may end in a comma instead of a full stop");
    CHECK(hint("a :- b.\n  c, d.\n") == "the line before this one may end in a full stop instead of a comma");
    CHECK(hint("a(X) :- if X then b.\n") == "if-then-else is written ( Condition -> Then ; Else )");
    CHECK(hint("// a note\na.\n") == "a comment starts with %");
    CHECK(hint("", "[a.pl].\n") == "put the file's name in quotes, or leave out the .pl");
}

TEST_CASE("advice: a singleton suggests the typo, and disturbs nothing") {
    CHECK(complaint("a([]).\na([_|Tail]) :- a(Tial), a(Tail).\na(end).\n") ==
          R"(a.pl:2:18: warning: singleton variable: Tial
  | a([_|Tail]) :- a(Tial), a(Tail).
  |                  ^
hint: did you mean Tail instead of Tial?
)");
    CHECK(hint("a([_|Tail]) :- a(Tial).\n") == "are Tail and Tial meant to be the same variable?");
}

TEST_CASE("advice: an unknown predicate suggests the nearest") {
    CHECK(hint(family, "grandparnet(X, Y).\n") == "did you mean grandparent/2?");
    CHECK(hint("", "lenght([], N).\n") == "did you mean length/2?");
    CHECK(complaint(family, "parent(tom).\n") == "error: unknown procedure parent/1, though there is parent/2\n");
    CHECK(hint(":- module(a, []).\nhidden.\n", "hidden.\n") ==
          "module a has it, but does not export it here; call a:hidden");
}

TEST_CASE("advice: a run-time error shows its calls and names the unbound variable") {
    const std::string source = "main :- area(2, A), write(A).\narea(W, A) :-\n    A is W * Height, Height = 3.\n";
    const std::string trail = R"(error: an argument is unbound where a value is needed
It was raised by:
  A is 2*Height  % a.pl:3
  |     A is W * Height, Height = 3.
  |     ^
It was called from:
  area(2, A)  % a.pl:2
  main        % a.pl:1
hint: Height has no value yet, and arithmetic needs one; bind it earlier, or use #=
)";
    CHECK(complaint(source, "main.\n") == trail);
    CHECK(session(source, "", {"-g", "main"}).errors == trail);
    CHECK(session(source, "main.\n", {"--sandbox"}).errors.ends_with(trail.substr(trail.find("hint"))));
    CHECK(session(source, "main.\n", {"--iso"}).errors == trail);
    CHECK(complaint(source + ":- initialization(main).\n") == "a.pl:4: " + trail);
    CHECK(complaint(source + ":- initialization(main, main).\n") == trail);
    CHECK(hint("half(X, Y) :- X > 0, Y is x / 2.\n", "half(1, Y).\n") ==
          "a variable starts with a capital letter; did you mean X?");
    CHECK(complaint(":- table t/1.\nt(1).\nt(X) :- t(Y), X is Y + a.\n", "t(X).\n").find("X is 1+a  % a.pl:3") !=
          std::string::npos);
}

TEST_CASE("advice: looking for an error's origin repeats no effect") {
    const Run once = session("a :- flag(n, N, N + 1), b(N), true(N).\nb(N) :- X is 1 / N, write(X).\n",
                             "write(hi), catch(a, other, true).\nflag(n, N, N).\n");
    CHECK(once.out == "hi\nN = 1.\n");
    CHECK(once.errors.ends_with("division by zero\nIt was raised within:\n  b/1  % a.pl:2\n  a/0  % a.pl:1\n"));
}

TEST_CASE("advice: nor one that a woken, applied, formatted or tabled goal has") {
    const Run result = session(R"(
        :- table logged/1.
        log(Word) :- open('log.txt', append, Out), format(Out, "~w ", [Word]), close(Out).
        logged(Word) :- catch(log(Word), _, true), raise(foo).
        raise(Expression) :- _ is Expression + 1.
        :- freeze(X, log(woken)), X = 1, raise(foo).
        :- apply(log, [applied]), raise(foo).
        :- format("~@", [log(formatted)]), raise(foo).
        :- logged(tabled).
        :- read_file_to_string('log.txt', Text, []), write(Text).
    )",
                               "", {"-t", "halt"});
    CHECK(result.out == "woken applied formatted tabled ");
}

TEST_CASE("advice: endless recursion shows the call that repeats") {
    const auto runaway = [](std::string_view source, const std::string& query) {
        const Run spent = session(source, "", {"--max-memory", "48M", "-e", query});
        CHECK(spent.status == 2);
        return spent.errors.substr(spent.errors.find('\n') + 1);
    };
    CHECK(runaway("above(X, Z) :- above(X, Y), on(Y, Z).\n", "above(a, Z)") == R"(This call repeats:
  above(a, _)  % a.pl:1
  above(a, _)  % a.pl:1
  above(a, _)  % a.pl:1
  ...
hint: it makes no progress; declare :- table above/2. or put the recursive goal later
)");
    CHECK(runaway("down(0).\ndown(N) :- down(N-1).\n", "down(3)")
              .ends_with(
                  "hint: 3-1 is a term, not a number: arguments are not evaluated, so compute it first with is/2\n"));
    CHECK(runaway("up(N, [N|Ns]) :- M is N + 1, up(M, Ns).\n", "up(0, L)")
              .ends_with("check the clause that ends it, and that tests come before the call\n"));
    CHECK(runaway("deep :- deep, true(_).\n", "nb_setval(n, 1), deep") ==
          "It was raised within:\n  deep/0  % a.pl:1\n  ... where deep/0 has called itself many times\n");
    CHECK(runaway("walk(At, [At|Path]) :- To = At, walk(To, Path).\n", "walk(a, P)")
              .ends_with("same arguments; limit the depth, or keep a list of those already visited\n"));
    CHECK(runaway("turn(0) :- turn(1), 1 > 0.\nturn(1) :- turn(2), 1 > 0.\nturn(2) :- turn(1), 1 > 0.\n", "turn(0)")
              .starts_with("This call repeats:\n  turn(1)  % a.pl:2\n  turn(2)  % a.pl:3\n  turn(1)  % a.pl:2\n"));
}

TEST_CASE("advice: the usual mistakes at the prompt get a hint") {
    CHECK(hint("", "a(X) :- b(X).\n") == "the prompt takes queries; put rules in a file, or type [user]. first");
    CHECK(hint("", "colour(sky, blue).\n") == "the prompt takes queries; put facts in a file, or type [user]. first");
    CHECK(hint("", ":- true.\n") == "at the prompt, leave out the :-");
    CHECK(hint("", "exit.\n") == "to leave, type halt. or press Ctrl-D");
    CHECK(hint("", "N = 3, length(L, N-1).\n") ==
          "3-1 is a term, not a number: arguments are not evaluated, so compute it first with is/2");
    CHECK(hint("a(1).\n", "assertz(a(2)).\n") ==
          "to change its clauses while the program runs, declare :- dynamic a/1.");
    CHECK(hint("write(_).\n") == "that predicate is built in; give yours another name");
    const Run pasted = session("", "?- X = 1.\n");
    CHECK(pasted.out == "X = 1.\n");
    CHECK(pasted.errors == "hint: the ?- is the prompt; there is no need to type it\n");
}

TEST_CASE("advice: --check reports one problem to a line, and runs nothing") {
    const Run checked = session(R"(:- write(ran), main.
:- dynamic seen/1.
go(List) :- seen(List), kept(List), assertz(kept(1)), maplist(pritn, List).
go(Lsit) :- go.
a (1).
s --> [a], t.
)",
                                "", {"--check"});
    CHECK(checked.status == 1);
    CHECK(checked.out.empty());
    CHECK(checked.errors == R"(a.pl:3:63: error: unknown procedure pritn/1; did you mean print/1?
a.pl:4:4: warning: singleton variable: Lsit
a.pl:4:13: error: unknown procedure go/0, though there is go/1
a.pl:5:3: error: syntax error: operator expected; remove the space between the name and its (
a.pl:6:12: error: unknown procedure t/2
)");
    const Run clean = session(family, "", {"--check"});
    CHECK(clean.status == 0);
    CHECK(clean.errors.empty());
    CHECK(session("a :- b ; c.\nb.\n", "", {"--check", "--iso"}).errors.starts_with("a.pl:1:10: error: unknown"));
    CHECK(run({"--check", "missing.pl"}).status == 1);
}

TEST_CASE("commands: [user]. adds clauses that can be quoted") {
    const Run typed =
        session("", "[user].\na(1).\na (2).\nend_of_file.\n[user].\nb(X) :- a(X).\nend_of_file.\nwhy(b(_)).\n");
    CHECK(session("", "[user].\nsame(It, It).\nend_of_file.\nlisting(same).\n").out ==
          "true.\nsame(It, It).\n\ntrue.\n");
    CHECK(session("a.\n", "[a].\n[user].\nb.\nend_of_file.\n").errors.empty());
    CHECK(typed.errors.starts_with("user1:2:3: error: syntax error: operator expected\n  | a (2).\n"));
    CHECK(typed.out == "true.\ntrue.\nb(1)    % user2:1\n  a(1)  % user1:1\ntrue.\n");
}

TEST_CASE("commands: help, apropos and listing") {
    const auto said = [](std::string_view query) { return session(family, query).out; };
    CHECK(said("help(grandparent).") == "grandparent(?Elder, ?Child)\n    Two generations apart.\ntrue.\n");
    CHECK(said("help(childless/1).") == "childless(X)\n    Has no children.\ntrue.\n");
    CHECK(said("help(parent).") == "parent/2 has no comment above its clauses; listing(parent) shows them.\ntrue.\n");
    CHECK(said("help(append/3).") == "append(?Front, ?Back, ?List)\n    List is Front followed by Back.\ntrue.\n");
    CHECK(said("help(get_time).").starts_with("get_time(-Seconds)\n"));
    CHECK(said("help(apend).") == "There is no help for apend.\nhint: did you mean append?\ntrue.\n");
    CHECK(said("help.").starts_with("[file].                 load file.pl\n"));
    CHECK(said("apropos('generations apart').") == "grandparent(?Elder, ?Child)\n    Two generations apart.\ntrue.\n");
    CHECK(said("listing(childless).").starts_with("childless(X) :-\n"));
}

TEST_CASE("commands: time and profile") {
    constexpr std::string_view loops = "a(0) :- !.\na(N) :- b(N).\nb(N) :- M is N - 1, a(M).\n";
    CHECK(complaint(loops, "time(a(10)).").find(" inferences, ") != std::string::npos);
    const std::string shares = session(loops, "profile((a(100000), fail)).").out;
    CHECK(shares.starts_with("  share   seconds  predicate\n"));
    CHECK(shares.find("  a/1\n") != std::string::npos);
    CHECK(shares.find("  b/1\n") != std::string::npos);
    CHECK(shares.ends_with("false.\n"));
    CHECK(session("a :- numlist(1, 50000, L), maplist([X]>>(atom(X) ; b), L), !.\nb.\n", "profile(a).")
              .out.find("  lambdas and goal arguments\n") != std::string::npos);
}

TEST_CASE("commands: the tracer creeps, skips and leaps") {
    CHECK(complaint(family, "trace, parent(P, C), C = ann.\n") == R"(   Call: (1) parent(P, C) ? creep
   Exit: (1) parent(tom, bob) ? creep
   Call: (1) bob = ann ? creep
   Fail: (1) bob = ann ? creep
   Redo: (1) parent(tom, bob) ? creep
   Exit: (1) parent(bob, ann) ? creep
   Call: (1) ann = ann ? creep
   Exit: (1) ann = ann ? creep
)");
    CHECK(complaint(family, "trace.\ngrandparent(tom, G).\ns\nc\nnotrace.\nparent(tom, _).\n") ==
          "   Call: (1) grandparent(tom, G) ? skip\n   Exit: (1) grandparent(tom, ann) ? creep\n");
    const Run spied = session(family, "spy(parent/2).\ngrandparent(tom, G).\nl\nl\na\nnodebug.\nchildless(ann).\n");
    CHECK(spied.errors == R"(   Call: (2) parent(tom, _) ? leap
   Exit: (2) parent(tom, bob) ? leap
   Call: (2) parent(bob, G) ? abort
)");
    CHECK(spied.out == "true.\nfalse.\ntrue.\ntrue.\n");
}

TEST_CASE("advice: bytes that are not UTF-8 may be Latin-1") {
    CHECK(hint("drink('caf\xE9').\n").find(":- encoding(iso_latin_1).") != std::string::npos);
    CHECK(complaint(":- encoding(iso_latin_1).\ndrink('caf\xE9').\n").empty());
}

TEST_CASE("advice: a hint is given only where it is likely to be right") {
    for (const char* query : {"ls", "edit(foo)", "shell(true)", "cd('/')", "male(X)", "dog(X)", "edge(X, Y)",
                              "point(X)", "size(X, Y)", "go", "rule(X, Y)", "frobnicate([a], f(b))"}) {
        CHECK_MESSAGE(!mentions(complaint("", query + std::string(".\n")), "hint"), query);
    }
    CHECK(!mentions(complaint("cat(tom).\n", "likes(tom, fish).\nbat.\nat(X).\n"), "hint"));
    CHECK(hint("cat(tom).\n", "cta(X).\n") == "did you mean cat/1?");
    CHECK(hint("", "lenght(X).\n") == "did you mean length/2?");
    CHECK(hint("", "nth(1, [a], X).\n") == "did you mean nth0/3?");
    CHECK(hint("", "X in 0..9, labeling([X]).\n") == "did you mean labeling/2?");
    CHECK(hint("", "sat(X + Y).\n") == "for Boolean constraints, add :- use_module(library(clpb)).");
    CHECK(mentions(run({}, "help(hyperjmp).\n").out, "did you mean hyperjump?"));
    CHECK(hint("", "wrte(a).\n") == "did you mean write/1?");
    CHECK(hint("", "atom_lenght(a, N).\n") == "did you mean atom_length/2?");
    CHECK(mentions(complaint("", "edit(foo).\n"), "Cornet has no editor"));

    CHECK(
        run({}, "play([1, 2]).\n").errors.ends_with("that is in the puzzle hyperjump; type [hyperjump]. to load it\n"));
    CHECK(mentions(run({"sudoku"}, "tiles.\n").errors, "type [tiles]. to load it"));
    const Folder folder;
    folder.write("family.pl", "");
    CHECK(run({}, "family.\n", folder).errors.ends_with("hint: to load family.pl, type [family].\n"));
}

TEST_CASE("advice: a module's refusal is reported without its insides") {
    CHECK(run({"hyperjump"}, "play([1, a]).\n").errors ==
          "error: play/2: type error: expected digit, found a (a pool holds only the digits 0 to 9)\n");
    CHECK(complaint(":- use_module(sudoku).\nmain :- sudoku(easy, _), nl.\n", "main.\n")
              .ends_with("gentle and hard)\nIt was raised within:\n  main/0  % a.pl:2\n"));
}

TEST_CASE("commands: help describes puzzles, libraries and files") {
    const std::string puzzle = run({}, "help(four_fours).\n").out;
    for (const char* part :
         {"Four 4s, after", "first_gap(+Variant", "new_year(+Year)", "[four_fours].", "show([4,4,4,4])."})
        CHECK_MESSAGE(mentions(puzzle, part), part);
    CHECK(mentions(run({}, "help(sudoku/2).\n[sudoku].\nhelp(sudoku/2).\n").out, "true.\nsudoku(+Puzzle, -Rows)\n"));
    CHECK(mentions(run({}, "help(clpb).\n").out, "    sat/1, taut/2"));
    CHECK(session("% Fruit.\n\n%! pear\n%  Is ripe.\npear.\n", "help(a).\n").out ==
          "Fruit.\n\npear\n    Is ripe.\ntrue.\n");
    CHECK(session("% Mine.\ntiles(1).\n", "help(tiles).\n").out == "tiles(1)\n    Mine.\ntrue.\n");
}
