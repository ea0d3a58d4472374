// Explanations at the prompt, for a host, and of runs that are long or endless. The rest is in cases/why*.pl.
// Needs: EXPLAIN TABLING CONSTRAINTS
#include "process.hpp"

namespace {

constexpr std::string_view relatives = R"(parent(tom, bob).
parent(bob, ann).
grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
)";

std::string why_not(std::string_view source, const std::string& goal) {
    return session(source, "", {"-e", "why_not(" + goal + ")"}).out;
}

}  // namespace

TEST_CASE("why. explains the last answer or failure") {
    CHECK(session(relatives, "parent(P, C).\n;\nwhy.\n").out.ends_with("C = ann.\nparent(bob, ann)  % a.pl:2\n"));
    const std::string reason = R"(false.
It fails at:
  parent(bob, sue)  % a.pl:3
  | grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
  |                                    ^
No clause matches. The nearest:
  parent(bob, ann)  % a.pl:2, argument 2 differs
Its values came from:
  parent(tom, bob)  % a.pl:1
It was called from:
  grandparent(tom, sue)  % a.pl:3
Any one of these changes makes it hold:
  add parent(bob, sue)                         % for a.pl:3
  change parent(bob, ann) to parent(bob, sue)  % a.pl:2
)";
    CHECK(session(relatives, "grandparent(tom, sue).\nwhy.\n").out == reason);
    CHECK(session(relatives, "grandparent(tom, sue).\nwhy.\n", {"--iso"}).out == reason);
    const std::string rolled = session("roll(X) :- X is random(1 << 60).", "roll(X).\nwhy.\n").out;
    CHECK(rolled.find("roll(" + rolled.substr(4, rolled.find('.') - 4) + ")") != std::string::npos);
    CHECK(session("", "why.\n").out == "There is no query to explain yet.\n");
    CHECK(session("", "X is a.\nwhy.\n").out == "The last query ended in an error.\n");
}

TEST_CASE("why. starts where the query did, and repeats no change") {
    CHECK(session("", "assertz(a(1)).\nwhy.\nfindall(X, a(X), Xs).\n").out == "true.\nassertz(a(1))\nXs = [1].\n");
    CHECK(session("", "nb_setval(a, 1).\nwhy.\n").out == R"(true.
Stopped early, before a goal that could change something:
  nb_setval(a, 1)
hint: why(Goal) and why_not(Goal) run the goal again with all its effects
)");
    constexpr std::string_view loading = R"(:- dynamic row/1, left/1.
left(1).
rows :- read(Row), ( Row == end_of_file -> true ; \+ row(Row), assertz(row(Row)), rows ).
check :- see('rows.txt'), rows, seen, row(c).
take :- retract(left(N)), M is N - 1, assertz(left(M)), M > 0.
)";
    const Folder folder;
    folder.write("a.pl", loading);
    folder.write("rows.txt", "a. b.\n");
    const std::string twice = run({"a.pl"}, "check.\nwhy.\nwhy.\nfindall(R, row(R), Rows).\n", folder).out;
    CHECK(twice.starts_with("false.\nIt fails at:\n  row(c)  % a.pl:4\n"));
    CHECK(twice.rfind("It fails at:\n  row(c)") > twice.find("It fails at:"));
    CHECK(twice.ends_with("Rows = [a, b].\n"));
    CHECK(session(loading, "take.\nwhy.\n").out.starts_with("false.\nThe query removed clauses of left/1. This"));
}

TEST_CASE("why_not shows the whole cycle of a loop" * doctest::test_suite("slow")) {
    constexpr std::string_view loops = R"(spin(N, Turns) :- M is N * 2 mod 7, More is Turns + 1, spin(M, More).
ping(N) :- pong(N).
pong(N) :- M is 1 - N, ping(M).
wide(N) :- M is (N + 1) mod 40, wide(M).
sum(A + B) --> sum(A), [+], [B].
up(N) :- M is N + 1, up(M).
lists(L) :- length(L, _), L = [a, b|_], L == [].
)";
    CHECK(mentions(why_not(loops, "spin(9, 0)"),
                   "repeat:\n  spin(4, 1)  % a.pl:1\n  spin(1, 2)  % a.pl:1\n  spin(2, 3)  % a.pl:1\n  spin(4, 4) "));
    CHECK(mentions(why_not(loops, "ping(0)"), "  pong(0)  % a.pl:3\n  ping(1)  % a.pl:2\n  pong(1)  % a.pl:3\n"));
    CHECK(mentions(why_not(loops, "wide(0)"), "through 40 calls, with:\n  0, 1, 2, 3, "));
    CHECK(mentions(why_not(loops, "phrase(sum(_), [1, +, 2])"), "declare :- table sum/3."));
    CHECK(session(loops, "why(up(0)).\n").out.starts_with("Stopped early, 20,000 calls deep. The recursion may be"));
    CHECK(mentions(why_not(loops, "catch(up(0), _, fail)"), "These calls repeat:\n  up(0)"));
    CHECK(mentions(why_not(loops, "lists(_)"), "so the search may never fail:\n  length(_, _)  % a.pl:7\n"));
}

TEST_CASE("a failure deep in an ordinary recursion is not endless" * doctest::test_suite("slow")) {
    constexpr std::string_view deep = R"(down(0).
down(N) :- N > 0, allowed(N), M is N - 1, down(M).
allowed(N) :- N =\= 7.
size([], 0).
size([_|Xs], N) :- size(Xs, M), N is M + 1.
)";
    CHECK(why_not(deep, "down(100000)").starts_with("It fails at:\n  7 =\\= 7  % a.pl:3\n"));
    CHECK(why_not(deep, "(numlist(1, 50000, L), size(L, 3))").starts_with("It fails at:\n  3 is 49999+1  % a.pl:5\n"));
    CHECK(session(deep, "", {"-e", "numlist(1, 30000, _L), why(size(_L, N), proof(_))"}).out == "N = 30000.\n");
}

TEST_CASE("a host in the sandbox gets explanations as terms and as text") {
    constexpr std::string_view rules = "adult(Name) :-\n    age(Name, Age),\n    Age >= 18.\nage(bob, 17).\n";
    const Folder folder;
    const std::string file = folder.write("rules.pl", rules);
    cornet::Engine from_text;
    from_text.consult_text(rules, file);
    cornet::Engine from_file;
    from_file.consult(file);
    for (cornet::Engine* engine : {&from_text, &from_file}) {
        const auto found = engine->once(
            "why_not(adult(Who), Why), Why = failed(Goal, File:Line, _),"
            "with_output_to(string(Text), print_explanation(Why))",
            {{"Who", "bob"}});
        REQUIRE(found);
        CHECK((*found)["Goal"].to_string() == "17>=18");
        CHECK(found->get<std::string>("File") == file);
        CHECK(found->get<int>("Line") == 3);
        CHECK(found->get<std::string>("Text").find("  |     Age >= 18.\n") != std::string::npos);
        CHECK(all_x(*engine, "why(age(_, _), proof([step(X, clause(_:4), [])]))") == "[age(bob,17)]");
        engine->consult_text("adult(Name) :-\n    Name == ann.\n", file);
        CHECK(all_x(*engine, "why_not(adult(bob), failed(_, _:X, _))") == "[2]");
        CHECK_THROWS_AS(engine->ask("why_not((repeat, fail), _)", {}, {.inferences = 200'000}), cornet::BudgetError);
    }
}

TEST_CASE("an explanation makes do with the host's budget") {
    cornet::Engine engine;
    engine.consult_text("pair(X, Y) :- between(1, 30, X), between(1, 30, Y), known(X, Y).\nknown(0, 0).\n");
    CHECK(engine.ask("why_not(pair(_, _), failed(known(_, _), _, _))", {}, {.inferences = 1'000'000}));
    CHECK(engine.ask("why_not(pair(_, _), failed(_, _, Details)), memberchk(remedies(_), Details)"));
}

TEST_CASE("no other query sees what an explanation supposes or asserts") {
    cornet::Engine engine;
    engine.consult_text(R"(
        :- table reach/2.
        :- dynamic noted/0.
        edge(A, B) :- between(1, 15, A), B is A + 1.
        bridge(0, 0).
        reach(A, B) :- edge(A, B) ; bridge(A, B).
        reach(A, C) :- reach(A, B), ( edge(B, C) ; bridge(B, C) ).
    )");
    cornet::Query explaining = engine.query(
        "why_not((assertz(noted), reach(1, 99)), failed(_, _, _Details), [effects(snapshot)]),"
        "memberchk(remedies([add([bridge(_, To)], _, _)|_]), _Details)");
    using namespace std::chrono_literals;
    bool has_leaked = false;
    while (!explaining.run_for(100us)) has_leaked = has_leaked || engine.ask("noted ; reach(1, 99)");
    CHECK(!has_leaked);
    CHECK(explaining.next().value().get<int>("To") == 99);
}
