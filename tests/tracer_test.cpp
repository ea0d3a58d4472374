// The tracer's commands that change a goal's course, and trace/0 in compiled code.
// Needs: EXPLAIN TABLING CONSTRAINTS
#include "process.hpp"

namespace {

/// What the tracer shows when it is given one key to a line, without the indents.
std::string traced(std::string_view source, const std::string& query, std::string_view keys) {
    std::string input = query + ".\n";
    for (const char key : keys) input += {key, '\n'};
    const Run result = session(source, input);
    std::istringstream lines(result.errors + result.out);
    std::string shown;
    for (std::string line; std::getline(lines >> std::ws, line);) shown += line + '\n';
    return shown;
}

constexpr std::string_view two_facts = "n(1).\nn(2).\npair(X-Y) :- n(X), n(Y), X < Y.\n";

}  // namespace

TEST_CASE("tracer: retry starts a goal again from any of its ports") {
    CHECK(traced(two_facts, "trace, n(X), X > 2",
                 "crcccc"
                 "r"
                 "sccc"
                 "ccc"
                 "r"
                 "a") == R"(Call: (1) n(X) ? creep
Exit: (1) n(1) ? retry
Call: (1) n(X) ? creep
Exit: (1) n(1) ? creep
Call: (1) 1 > 2 ? creep
Fail: (1) 1 > 2 ? creep
Redo: (1) n(1) ? retry
Call: (1) n(X) ? skip
Exit: (1) n(1) ? creep
Call: (1) 1 > 2 ? creep
Fail: (1) 1 > 2 ? creep
Redo: (1) n(1) ? creep
Exit: (1) n(2) ? creep
Call: (1) 2 > 2 ? creep
Fail: (1) 2 > 2 ? retry
Call: (1) 2 > 2 ? abort
false.
)");
}

TEST_CASE("tracer: fail drops a goal's choices, and runs their cleanup handlers") {
    CHECK(traced(two_facts, "trace, (n(X) ; X = none)", "cfcn") ==
          "Call: (1) n(X) ? creep\nExit: (1) n(1) ? fail\nFail: (1) n(X) ? creep\nCall: (1) X = none ? nodebug\n"
          "X = none.\n");
    CHECK(traced(two_facts, "trace, call_cleanup(n(_), writeln(closed))", "sfc").ends_with("closed\nfalse.\n"));
}

TEST_CASE("tracer: up goes to the caller's end, and the goals are listed") {
    CHECK(traced(two_facts, "trace, pair(P)", "cgun") == R"(Call: (1) pair(P) ? creep
Call: (2) n(_) ? goals
(2) n(_)
(1) pair(_-_)
Call: (2) n(_) ? up
Exit: (1) pair(1-2) ? nodebug
P = 1-2 .
)");
    CHECK(mentions(traced("d(0) :- stop.\nd(N) :- M is N - 1, d(M).\nstop.\n", "spy(stop).\nd(30)", "ga"),
                   "(12) d(19)\n... 11 more\n"));
}

TEST_CASE("tracer: trace/0 acts at once, in its clause and in the callers") {
    const std::string source = R"(
        main(Z) :- before, inner(Y), after(Y, Z).
        before.
        inner(Y) :- member(X, [1, 2]), trace, Y is X * 10, Y > 10, !.
        after(Y, Y).
    )";
    CHECK(traced(source, "before, after(_, _), main(Z)", "") == R"(Call: (1) _ is 1*10 ? creep
Exit: (1) 10 is 1*10 ? creep
Call: (1) 10 > 10 ? creep
Fail: (1) 10 > 10 ? creep
Call: (1) _ is 2*10 ? creep
Exit: (1) 20 is 2*10 ? creep
Call: (1) 20 > 10 ? creep
Exit: (1) 20 > 10 ? creep
Call: (1) after(20, Z) ? creep
Exit: (1) after(20, 20) ? creep
Z = 20.
)");
    CHECK(traced(source, "main(Z)", "a") == "Call: (1) _ is 1*10 ? abort\nerror: the query was abandoned\n");
    CHECK(traced("p :- trace, q, notrace, q.\nq.\n", "p.\ns\ns\ns\nq", "") ==
          "Call: (1) q ? skip\nExit: (1) q ? skip\nCall: (1) notrace ? skip\ntrue.\ntrue.\n");
    CHECK(traced("trace :- write(mine).\np :- trace, q.\nq.\n", "p", "") == "mine\ntrue.\n");
}

TEST_CASE("tracer: trace/0 reaches a hot loop, and changes no answer") {
    const std::string source = R"(
        count(0) :- !.
        count(N) :- step(N), M is N - 1, count(M).
        step(N) :- ( N =:= 2 -> trace ; true ).
        :- table t/1.
        t(1). t(2).
        all(L, E, S) :-
            findall(X, ( trace, t(X) ), L0), msort(L0, L),
            catch(boom, E, true),
            ( \+ t(3), t(2) -> S = yes ; S = no ),
            forall(member(Y, L), Y > 0).
        boom :- throw(oops).
    )";
    CHECK(traced(source, "count(300000)", "sc") == "Call: (1) count(1) ? skip\nExit: (1) count(1) ? creep\ntrue.\n");
    for (const char* keys : {"", "n", "l"})
        CHECK(traced(source, "all(L, E, S)", keys).ends_with("L = [1, 2],\nE = oops,\nS = yes.\n"));
}

TEST_CASE("tracer: a trace/0 that is left in a program breaks nothing") {
    CHECK(traced(":- table p/1.\np(Y) :- trace, p(X), e(X, Y).\np(1).\ne(1, 2).\n", "p(2)", "") == "true.\n");
    const std::string loop = "go :- trace, count(3000000).\ncount(0) :- !.\ncount(N) :- M is N - 1, count(M).\n";
    CHECK(session(loop, "go.\nn\n", {"--max-memory", "50M"}).out == "true.\n");
    CHECK(session("go :- trace, on.\non.\n", "go.\n", {"--sandbox"}).errors.empty());
    CHECK(traced("p :- on, print_message(warning, format(\"hi\", [])).\non :- trace.\n", "p", "") ==
          "warning: hi\ntrue.\n");
}
