// Host predicates whose results come later.
#include <future>
#include <map>
#include <thread>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::Engine;
using cornet::Later;
using cornet::Query;
using cornet::Term;

namespace {

struct Lookups {
    Lookups() {
        engine.define("age", [this](const std::string& name) { return asked[name]; });
    }
    Query waiting(std::string_view goal, const cornet::Budget& budget = {}) {
        Query query = engine.query(goal, {}, budget);
        REQUIRE_FALSE(query.run_for(100s));
        REQUIRE(query.is_waiting());
        return query;
    }
    static std::string x_of(Query& query) {
        REQUIRE(query.run_for(100s));
        const auto answer = query.next();
        return answer ? (*answer)["X"].to_string() : "none";
    }

    std::map<std::string, Later<std::optional<int>>> asked;
    Engine engine;
};

}  // namespace

TEST_CASE_FIXTURE(Lookups, "queries wait for their results, and go on in any order") {
    Query sum = waiting("findall(A, (member(P, [ann, bob]), age(P, A)), As), sum_list(As, X)");
    Query same = waiting("age(ann, X)");
    Query absent = waiting("( age(cy, X) -> true ; X = unknown )");
    CHECK(engine.ask("garbage_collect_atoms"));
    CHECK_FALSE(sum.run_for(1s));
    CHECK_THROWS_AS(sum.next(), cornet::UsageError);
    asked["cy"].set(std::nullopt);
    CHECK(x_of(absent) == "unknown");
    asked["ann"].set(30);
    CHECK_FALSE(sum.is_waiting());
    CHECK_FALSE(sum.run_for(100s));
    asked["bob"].set(12);
    CHECK(x_of(sum) == "42");
    CHECK(x_of(same) == "30");
    CHECK(engine.ask("age(ann, 30), \\+ age(ann, 31)"));  // a result that is there needs no pause
    CHECK_THROWS_AS(asked["ann"].set(1), cornet::UsageError);
}

TEST_CASE_FIXTURE(Lookups, "an error that comes later is raised as if the callable had thrown it") {
    Query caught = waiting("catch(age(ann, _), X, true)");
    Query passed = waiting("call_cleanup(catch(age(bob, _), _, true), assertz(tidied))");
    Query broken = waiting("age(cy, _)");
    asked["ann"].set_error(cornet::Error(Term::parse("error(timeout, _)")));
    asked["bob"].set_error(std::range_error("host"));
    asked.erase("cy");
    CHECK(x_of(caught) == "error(timeout,context(age/2,_1))");
    CHECK_THROWS_AS(passed.next(), std::range_error);
    CHECK(engine.ask("tidied"));
    CHECK_THROWS_AS(broken.next(), cornet::UsageError);
}

TEST_CASE_FIXTURE(Lookups, "a query can wait inside every kind of context" * doctest::skip(!CORNET_TABLING)) {
    engine.consult_text(":- table t/1. t(0). t(X) :- t(Y), Y < 1, age(tabled, X).");
    const std::map<std::string, std::string> goals{
        {"tabled", "t(X), X > 0"},
        {"engine", "engine_create(A, age(engine, A), E), engine_next(E, X)"},
        {"woken", "freeze(G, age(woken, X)), G = go"},
        {"output", "with_output_to(atom(T), (age(output, A), write(A))), atom_number(T, X)"},
        {"setup", "setup_call_cleanup(age(setup, X), true, true)"},
        {"cleanup", "call_cleanup(true, age(cleanup, X))"},
        {"unwinding", "catch(call_cleanup(throw(e), (age(unwinding, A), nb_setval(a, A))), e, nb_getval(a, X))"},
    };
    std::vector<Query> queries;
    queries.reserve(goals.size());
    for (const auto& named : goals) queries.push_back(waiting(named.second));
    for (auto& named : asked) named.second.set(5);
    for (Query& query : queries) CHECK(x_of(query) == "5");
}

TEST_CASE_FIXTURE(Lookups, "waiting where the query cannot pause is the host's mistake") {
    engine.define("inner", [](Engine& own) { return own.ask("age(ann, _)"); });
    const std::string text = thrown_by<cornet::UsageError>([&] { engine.ask("catch(age(ann, _), _, true)"); }).what();
    CHECK(text.starts_with("age/2 has no result yet"));
    CHECK_THROWS_AS(engine.consult_text(":- age(ann, _)."), cornet::UsageError);
    CHECK_THROWS_AS(engine.query("inner").run_for(100s), cornet::UsageError);
    if (!CORNET_PARALLEL) return;
    CHECK_THROWS_AS(engine.query("concurrent(1, [age(ann, _)], [])").run_for(100s), cornet::UsageError);
}

TEST_CASE_FIXTURE(Lookups, "a waiting query can be stopped, closed or timed out, and spends none of its budget") {
    Query patient = waiting("age(bob, X)", {.time = 1s});
    Query stopped = waiting("age(ann, _)");
    Query closed = waiting("call_cleanup(age(ann, _), assertz(tidied))");
    Query timed = waiting("catch(call_with_time_limit(1, age(ann, _)), X, true)");
    bool is_woken = false;
    closed.on_ready([&] { is_woken = true; });
    closed.close();
    CHECK(engine.ask("tidied"));
    stopped.stop();
    CHECK_FALSE(stopped.is_waiting());
    CHECK_THROWS_AS(stopped.run_for(1s), cornet::StopError);
    std::this_thread::sleep_for(1100ms);
    CHECK(x_of(timed) == "time_limit_exceeded");
    for (auto& named : asked) named.second.set(1);
    CHECK_FALSE(is_woken);
    CHECK(x_of(patient) == "1");
}

TEST_CASE("another thread gives the results, and wakes the query") {
    Engine engine;
    std::vector<std::thread> threads;
    engine.define("twice", [&](int n) {
        Later<std::pair<int, std::string>> result;
        threads.emplace_back([=] { result.set({2 * n, "ok"}); });
        return result;
    });
    Query query = engine.query("aggregate_all(sum(D), (between(1, 50, N), twice(N, D, ok)), X)");
    while (!query.run_for(100s)) {
        const auto ready = std::make_shared<std::promise<void>>();  // MinGW's semaphores can miss a release
        query.on_ready([ready] { ready->set_value(); });
        ready->get_future().wait();
    }
    CHECK(query.next().value().get<int>("X") == 2550);
    for (std::thread& thread : threads) thread.join();
}
