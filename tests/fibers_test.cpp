// Open queries are independent: each has its own stacks, limits, output, variables and unfinished tables.
#include <atomic>
#include <random>
#include <thread>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::BudgetError;
using cornet::Engine;
using cornet::Query;
using cornet::StopError;
using cornet::Term;

namespace {

/// An engine whose queries can be paused where they call `here`.
struct Pausable {
    Pausable() {
        engine.define("may_pass", [this] { return ++visits, is_open; });
        engine.consult_text("here :- repeat, may_pass, !.  spin(0) :- !.  spin(N) :- M is N - 1, spin(M).");
    }

    Query pause(std::string_view goal, const cornet::Budget& budget = {}) {
        is_open = false;
        Query query = engine.query(goal, {}, budget);
        for (visits = 0; visits == 0;) REQUIRE_FALSE(query.run_for(0s));
        is_open = true;
        return query;
    }

    Engine engine;
    bool is_open = true;
    int visits = 0;
};

std::string next_x(Query& query) {
    const auto answer = query.next();
    return answer ? (*answer)["X"].to_string() : "none";
}

}  // namespace

TEST_CASE("queries of every size give the same answers in any order as alone" *
          doctest::skip(!CORNET_TABLING || !CORNET_CONSTRAINTS)) {
    Engine engine;
    engine.consult_text(R"(
        :- use_module(library(clpfd)).
        :- dynamic fact/1.  fact(1).  fact(2).  fact(3).
        :- table reach/2.  reach(_, 0).  reach(Last, N) :- reach(Last, M), M < Last, N is M + 1.
        job(0, Size, X) :- numlist(1, Size, L), fact(K), Big is 7 ** 90, sum_list(L, S), X is (S * K + Big) mod 1000.
        job(1, Size, X) :- findall(N-"text", between(1, Size, N), L), between(1, 4, K), garbage_collect, nth1(K, L, X).
        job(2, Size, X) :- length(L, Size), b_setval(own, L), T = t(0), fact(K), setarg(1, T, K), b_getval(own, M),
                           length(M, N), X = N-T.
        job(3, Size, X) :- call((fact(A), A > 1, ( fact(B) ; B = Size, ! ))), X = A-B.
        job(4, Size, X) :- [A, B] ins 1..3, A #< B, freeze(A, numlist(1, Size, _)), label([A, B]), X = A-B.
        job(5, Size, X) :- Last is min(Size, 300), aggregate_all(count, reach(Last, _), N), fact(K), X = N-K.
        job(6, Size, X) :- engine_create(Y, job(1, Size, Y), E), between(1, 3, _), engine_next(E, X).
    )");
    const cornet::Prepared job = engine.prepare("job(Kind, Size, X)");
    std::mt19937 random(7);
    struct Turns {
        Query query;
        std::string expected;
        std::string found;
    };
    std::vector<Turns> open;
    for (int i = 0; i < (is_emulated ? 21 : 140); ++i) {
        const cornet::Bindings given{{"Kind", i % 7}, {"Size", i % 3 == 0 ? 3000 + i : 4 + i}};
        std::string expected;
        for (const auto& answer : engine.query(job, given)) expected += answer["X"].to_string() + ' ';
        open.push_back({engine.query(job, given), expected + "none ", ""});
    }
    REQUIRE(engine.ask("abolish_all_tables"));
    while (!open.empty()) {
        Turns& turns = open[random() % open.size()];
        if (random() % 200 == 0) REQUIRE(engine.ask("garbage_collect_atoms"));
        if (random() % 2 == 0 && !turns.query.run_for(0s)) continue;
        turns.found += next_x(turns.query) + ' ';
        if (!turns.found.ends_with("none ")) continue;
        CHECK(turns.found == turns.expected);
        std::swap(turns, open.back());
        open.pop_back();
    }
}

TEST_CASE("a small query that waits takes under 16 KB, whatever garbage it has made") {
    Engine engine;
    engine.consult_text("litter :- numlist(1, 2000, _).");
    const cornet::Prepared goal = engine.prepare("litter, between(1, inf, X)");
    REQUIRE(engine.ask(goal));
    constexpr std::size_t count = 2000;
    const std::size_t before = engine.statistics().memory;
    std::vector<Query> queries;
    for (std::size_t i = 0; i < count; ++i) REQUIRE(next_x(queries.emplace_back(engine.query(goal))) == "1");
    CHECK(engine.statistics().memory - before < count * (16 << 10));
    for (Query& query : queries) REQUIRE(next_x(query) == "2");
    queries.clear();
    CHECK(engine.statistics().memory < before + (1 << 20));
}

TEST_CASE_FIXTURE(Pausable, "a paused query's limits are its own, and others' inferences do not count against them") {
    Query timed = pause("call_with_time_limit(0.05, here)");
    Query counted = pause("call_with_inference_limit((here, spin(1000)), 50000, X)");
    Query budgeted = pause("here, spin(1000), X = within", {.inferences = 50'000});
    std::this_thread::sleep_for(60ms);
    CHECK(engine.ask("spin(200000)"));
    CHECK(next_x(counted) == "!");
    CHECK(next_x(budgeted) == "within");
}

TEST_CASE("a query's memory budget does not wear out by waiting, and is not spent by others") {
    Engine engine;
    const cornet::Prepared goal = engine.prepare("repeat, numlist(1, 3000, _)");
    std::vector<Query> queries;
    queries.reserve(4);
    for (int i = 0; i < 4; ++i) queries.push_back(engine.query(goal, {}, {.memory = 600 << 10}));
    for (int round = 0; round < 100; ++round) {
        for (Query& query : queries) REQUIRE(query.next());
        REQUIRE(engine.ask("length(L, 1000), assertz(large(L))"));
    }
}

TEST_CASE_FIXTURE(Pausable, "a paused query's output is its own, until it ends") {
    std::string output;
    engine.redirect_output([&](std::string_view text) { output += text; });
    Query capturing = pause("with_output_to(atom(X), (write(a), here, write(b)))");
    Query dropped = pause("with_output_to(atom(_), setup_call_cleanup(true, here, write(lost)))");
    Query silencing = pause("open_null_stream(S), set_output(S), here");
    engine.ask("write(first)");
    dropped.close();
    CHECK(next_x(capturing) == "ab");
    engine.ask("write(second)");
    silencing.close();
    engine.ask("write(third)");
    CHECK(output == "firstsecond");
}

TEST_CASE_FIXTURE(Pausable, "backtrackable globals are a query's own, and the others are shared") {
    engine.consult_text("count :- nb_getval(counter, C), arg(1, C, N), M is N + 1, nb_setarg(1, C, M).");
    engine.ask("nb_setval(user, nobody), nb_setval(counter, count(0))");
    std::vector<Query> queries;
    queries.reserve(5);
    for (int i = 0; i < 5; ++i)
        queries.push_back(engine.query("b_setval(user, me(I)), repeat, count, b_getval(user, X)", {{"I", i}}));
    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 5; ++i) REQUIRE(next_x(queries[i]) == "me(" + std::to_string(i) + ")");
        REQUIRE(engine.ask("count, b_getval(user, nobody)"));
    }
    CHECK(all_x(engine, "nb_getval(counter, X)") == "[count(120)]");
    engine.ask("nb_delete(counter)");
    CHECK_THROWS_AS(queries[0].next(), cornet::Error);
}

TEST_CASE("queries that follow each other do not copy a global's value") {
    Engine engine;
    engine.ask("numlist(1, 200000, L), nb_setval(large, L)");
    CHECK(engine.ask("nb_getval(large, [1|_])", {}, {.memory = 64 << 10}));
}

TEST_CASE("a host predicate's query has its caller's variables, output and limits") {
    Engine engine;
    engine.define("via_host", [&](const Term& goal) { return engine.ask("G", {{"G", goal}}); });
    CHECK(engine.ask("b_setval(v, f(1)), via_host(via_host(b_getval(v, f(1))))"));
    CHECK(all_x(engine, "with_output_to(atom(X), via_host(write(inner)))") == "[inner]");
    CHECK(all_x(engine, "call_with_inference_limit(via_host((repeat, fail)), 1000, X)") ==
          "[inference_limit_exceeded]");
}

TEST_CASE("a host predicate may advance any other query, and keep one open") {
    Engine engine;
    Query older = engine.query("between(1, inf, X)");
    std::optional<Query> kept;
    engine.define("older", [&] { return older.next().value()["X"]; });
    engine.define("keep", [&] { return kept.emplace(engine.query("member(X, [a, b])")).next().value()["X"]; });
    CHECK(next_x(older) == "1");
    CHECK(all_x(engine, "keep(A), between(1, 2, _), older(N), X = A-N") == "[a-2,a-3]");
    CHECK(next_x(kept.value()) == "b");
    CHECK(next_x(older) == "4");
}

TEST_CASE_FIXTURE(Pausable, "a half-filled table is its query's own, and is dropped if it was abolished meanwhile" *
                                doctest::skip(!CORNET_TABLING)) {
    engine.consult_text(":- dynamic m/1.  m(1).  :- table t/1.  t(X) :- m(X).  t(X) :- t(Y), Y < 2, here, X = 5.");
    Query first = pause("setof(N, t(N), X)");
    CHECK(all_x(engine, "setof(N, t(N), X)") == "[[1,5]]");
    CHECK(next_x(first) == "[1,5]");

    engine.ask("abolish_all_tables");
    Query stale = pause("setof(N, t(N), X)");
    engine.ask("retractall(m(_)), abolish_all_tables");
    CHECK(next_x(stale) == "[1,5]");
    CHECK(all_x(engine, "t(X)") == "[]");
}

TEST_CASE("waiting queries keep the clauses, tables and atoms that they will come to" *
          doctest::skip(!CORNET_TABLING)) {
    Engine engine;
    engine.consult_text(":- table t/1.  t(X) :- member(N, [1, 2]), atom_concat(tabled, N, X).");
    engine.ask("forall(member(N, [1, 2]), (atom_concat(stored, N, A), assertz((rule(X) :- atom(A), X = A))))");
    std::vector<Query> queries;
    for (int i = 0; i < 6; ++i) next_x(queries.emplace_back(engine.query(i % 2 == 0 ? "rule(X)" : "t(X)")));
    engine.ask("retractall(rule(_)), abolish_all_tables, garbage_collect_atoms");
    const std::size_t before = engine.statistics().memory;
    engine.ask("forall(between(1, 20000, N), (assertz(rule(N)), retract(rule(N))))");
    CHECK(engine.statistics().memory < before + (256 << 10));
    for (int i = 0; i < 6; ++i) CHECK(next_x(queries[i]) == (i % 2 == 0 ? "stored2" : "tabled2"));
}

TEST_CASE_FIXTURE(Pausable, "a query can pause inside an engine, which another may then take over") {
    engine.ask("engine_create(N, (here, member(N, [1, 2])), numbers)");
    Query asking = pause("engine_next(numbers, X)");
    CHECK(formal_of(engine, "engine_next(numbers, _)") == "permission_error(resume,engine,numbers)");
    asking.close();
    CHECK(all_x(engine, "engine_next(numbers, X)") == "[1]");
}

TEST_CASE_FIXTURE(Pausable, "a query's stop is its own, and the engine's is for all that are open") {
    Query stopped = pause("setup_call_cleanup(true, (here, repeat, fail), assertz(cleaned))");
    std::array others{pause("here, X = 1"), pause("here, spin(9000)"), pause("here, spin(9000)")};
    Query unopened = engine.query("X = 2");
    stopped.stop();
    CHECK(next_x(others[0]) == "1");
    CHECK_THROWS_AS(stopped.next(), StopError);
    CHECK(engine.ask("cleaned"));
    engine.stop();
    CHECK(engine.ask("spin(9000)"));
    CHECK_THROWS_AS(others[1].next(), StopError);
    CHECK_THROWS_AS(others[2].next(), StopError);
    CHECK(next_x(unopened) == "2");
}

TEST_CASE("another thread can stop one query") {
    Engine engine;
    std::atomic<bool> started = false;
    engine.define("started", [&] { started = true; });
    Query bystander = engine.query("member(X, [1, 2])");
    CHECK(next_x(bystander) == "1");
    Query endless = engine.query("started, repeat, fail");
    std::thread stopper([&] {
        while (!started) std::this_thread::yield();
        endless.stop();
    });
    CHECK_THROWS_AS(endless.next(), StopError);
    stopper.join();
    CHECK(next_x(bystander) == "2");
}

TEST_CASE("the shortest slices make progress, whatever limits there are") {
    Engine engine;
    const std::string_view goal = "call_with_inference_limit(numlist(1, 9000, _), 100000, _)";
    std::array queries{engine.query(goal, {}, {.inferences = 1'000'000}), engine.query(goal)};
    for (int slices = 0; !(static_cast<int>(queries[0].run_for(0s)) & static_cast<int>(queries[1].run_for(0s)));) {
        REQUIRE(++slices < 1000);
    }
}

TEST_CASE_FIXTURE(Pausable, "a query that has loaded a library can pause inside engines") {
    Query query = pause("engine_create(N, (engine_create(1, here, F), engine_next(F, N)), E), engine_next(E, X)");
    CHECK(next_x(query) == "1");
}

TEST_CASE_FIXTURE(Pausable, "a query that has paused inside an engine has the limits of whoever advances it now") {
    std::optional<Query> inner;
    engine.define("slice", [&] { inner.value().run_for(0s); });
    engine.define("finish", [&] { inner.value().next(); });
    inner = pause("engine_create(1, (here, spin(100000)), E), engine_next(E, X)");
    CHECK(all_x(engine, "call_with_inference_limit(slice, 10000, X)") == "[!]");
    CHECK(next_x(inner.value()) == "1");
    inner = pause("engine_create(1, (here, repeat, fail), E), engine_next(E, X)");
    CHECK(all_x(engine, "call_with_inference_limit(finish, 10000, X)") == "[inference_limit_exceeded]");
}

TEST_CASE_FIXTURE(Pausable, "a query that runs in slices gives its cleanup handlers their time, and ends") {
    for (const std::string_view goal :
         {"setup_call_cleanup(true, (repeat, fail), (spin(10000), assertz(cleaned)))",
          "assertz(cleaned), setup_call_cleanup((repeat, fail), true, true)",
          "engine_create(x, call_cleanup((repeat, fail), (spin(10000), assertz(cleaned))), e), engine_next(e, _)"}) {
        CAPTURE(goal);
        Query query = engine.query(goal, {}, {.inferences = 50'000});
        const auto run = [&] {
            for (int slices = 0; slices < 1000 && !query.run_for(0s); ++slices) engine.ask("spin(5000)");
        };
        CHECK_THROWS_AS(run(), BudgetError);
        CHECK(engine.ask("retract(cleaned)"));
    }
    CHECK(engine.ask("\\+ catch(engine_next(e, _), error(_, _), fail)"));
}

TEST_CASE_FIXTURE(Pausable, "the output that a query has set does not pass to one that happens to end it") {
    Query silencing = pause("open_null_stream(S), set_stream(S, alias(silent)), set_output(S), here");
    engine.define("finish", [&] { silencing.next(), silencing.close(); });
    CHECK(all_x(engine, "with_output_to(atom(X), (write(a), finish, write(b)))") == "[ab]");
    CHECK(engine.ask("current_output(S), stream_property(S, alias(silent))"));
}
