// The promises of docs/limits.md, tried on the programs in endurance/.
// Needs: CHECKED LINUX TABLING CONSTRAINTS
#include <pthread.h>

#include <future>
#include <iostream>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::BudgetError;
using cornet::Engine;
using cornet::Term;

namespace {

Engine engine_with(const std::string& program) {
    Engine engine;
    engine.redirect_output([](std::string_view) {});
    engine.redirect_errors([](std::string_view) {});
    REQUIRE(engine.consult(CORNET_SOURCE_DIR "/tests/endurance/" + program).empty());
    return engine;
}

std::vector<Term> each_x(Engine& engine, std::string_view goal) {
    std::vector<Term> values;
    for (const auto& answer : engine.query(goal)) values.push_back(answer["X"]);
    REQUIRE_FALSE(values.empty());
    return values;
}

void on_small_stack(std::function<void()> work) {
    constexpr std::size_t stack_bytes = std::size_t{256} << 10;
    std::packaged_task<void()> task(std::move(work));
    const auto run = [](void* given) -> void* {
        (*static_cast<decltype(task)*>(given))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, stack_bytes) == 0);
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, run, &task) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    task.get_future().get();
}

/// Runs a goal, but stops it at the Nth time that the engine looks at its limits. False if it was stopped.
bool ends_within(int n, Engine& engine, const cornet::Prepared& goal, cornet::Bindings bindings,
                 const cornet::Budget& budget = {}) {
    engine.on_progress(0s, [&engine, n]() mutable {
        if (--n > 0) return;
        CHECK(engine.backtrace(100).size() <= 100);
        if (n == 0) engine.stop();
    });
    bool has_ended = true;
    try {
        const bool succeeds = engine.ask(goal, bindings, budget);
        CHECK(succeeds);
    } catch (const cornet::StopError&) {
        has_ended = false;
    }
    engine.on_progress(0s, nullptr);
    return has_ended;
}

struct Holdings {
    std::int64_t bytes;
    int streams;
};

Holdings holdings(Engine& engine) {
    const cornet::Answer answer = engine.once("holds(Bytes, Streams)").value();
    return {answer.get<std::int64_t>("Bytes"), answer.get<int>("Streams")};
}

/// A stack is paid for in steps of this size.
constexpr std::int64_t granule = 64 << 10;

/// Cuts each job short at its first opportunity, then its second, and so on until it gets through. `is_cut_short` runs
/// the job for a given N. Each N is tried on an engine that has yet to compile the job, and on one that lives on.
void try_every_failure(const std::function<bool(Engine&, const Term& job, int n)>& is_cut_short) {
    Engine original = engine_with("workload.pl");
    const cornet::Prepared whole = original.prepare("job(Job, 1)");
    for (const Term& job : each_x(original, "job(X)")) {
        CAPTURE(job);
        REQUIRE(original.ask(whole, {{"Job", job}}));
        const int streams = holdings(original).streams;
        int n = 1;
        for (bool more = true; more; n += size_from("CORNET_STRIDE", 11)) {
            CAPTURE(n);
            Engine engine = original.clone();
            more = is_cut_short(engine, job, n);
            REQUIRE(engine.ask(whole, {{"Job", job}}));
        }
        Engine engine = original.clone();
        const auto after_passes = [&](int passes) {
            Holdings held{};
            for (; passes > 0; --passes) {
                for (n = 0; n == 0 || is_cut_short(engine, job, n); ++n) {
                    REQUIRE_MESSAGE(engine.ask(whole, {{"Job", job}}), n);
                }
                held = holdings(engine);
            }
            return held;
        };
        const Holdings warm = after_passes(2);
        const Holdings later = after_passes(8);
        CHECK(n > 3);
        CHECK(later.bytes - warm.bytes < 8 * 24);  // 24 bytes are the least that an allocation costs
        CHECK(later.streams == streams);
    }
}

}  // namespace

TEST_CASE("deep, cyclic and shared terms give the right answers on a small stack" * doctest::test_suite("slow")) {
    on_small_stack([] {
        Engine engine = engine_with("shapes.pl");
        CHECK(engine.ask("forall(member(Shape, [deep, shared, cyclic]), holds(Shape))"));
        for (const Term& name : each_x(engine, "clause(holds(X), _), nonvar(X)")) {
            CHECK_MESSAGE(engine.ask("holds(Name)", {{"Name", name}}), name);
        }
    });
}

TEST_CASE("the host's terms take every shape on a small stack" * doctest::test_suite("slow")) {
    on_small_stack([] {
        Engine engine = engine_with("shapes.pl");
        engine.define("same", [](const Term& term) { return term; });
        for (const std::string_view shape : {"deep", "shared", "cyclic"}) {
            CAPTURE(shape);
            const Term term = engine.once("call(Shape, a, X)", {{"Shape", shape}}).value()["X"];
            CHECK(term.is_cyclic() == (shape == "cyclic"));
            CHECK(bool(engine.once("same(X, Y), Y == X", {{"X", term}}).value()["Y"] == term));
            CHECK(bool(thrown_by([&] { engine.ask("throw(X)", {{"X", term}}); }).term() == term));
            CHECK_THROWS_AS((void)term.as<std::vector<int>>(), cornet::ConversionError);
        }
        Term built = 0;
        for (int i = 0; i < 1'000'000; ++i) built = Term::compound("+", {built, 1});
        CHECK(engine.once("Y is X", {{"X", built}}).value().get<int>("Y") == 1'000'000);
        CHECK(bool(Term::parse(built.to_string()) == built));
    });
}

TEST_CASE("every predicate survives arguments of every type" * doctest::test_suite("slow")) {
    Engine original = engine_with("arguments.pl");
    REQUIRE(original.ask("load_everything"));
    const cornet::Prepared trial = original.prepare("P = p(M, N, A), with_samples(M, N, A)");
    const cornet::Prepared check = original.prepare("atom_length(abc, 3)");
    const std::vector<Term> predicates = each_x(original, "offered(M, N, A), X = p(M, N, A)");
    CHECK(predicates.size() > 1000);
    constexpr std::size_t per_engine = 20;
    Engine engine;
    for (std::size_t i = 0; i < predicates.size(); ++i) {
        CAPTURE(predicates[i]);
        if (i % per_engine == 0) {
            engine = original.clone();
            REQUIRE(engine.ask("make_samples(Seed)", {{"Seed", i}}));
        }
        for (int round = size_from("CORNET_ROUNDS", 20); round > 0; --round) {
            try {
                engine.ask(trial, {{"P", predicates[i]}}, {.time = 20ms, .inferences = 3000, .memory = 4 << 20});
            } catch (const cornet::Error&) {
                continue;  // a budget, a halt, or a ball that was thrown past the catch
            }
        }
        REQUIRE(engine.ask(check));
    }
}

TEST_CASE("every predicate in C++ ends on every shape of term, on a small stack" * doctest::test_suite("slow")) {
    on_small_stack([] {
        Engine original = engine_with("arguments.pl");
        REQUIRE(original.ask("load_everything"));
        const cornet::Prepared trial = original.prepare("P = p(M, N, A), ignore(with_shape(M, N, A, Number))");
        const int depth = size_from("CORNET_DEPTH", 10'000);
        for (const std::string_view kind : {"deep", "cyclic", "shared"}) {
            Engine shaped = original.clone();
            const auto made = shaped.once("make_shapes(Kind, Depth, Count)", {{"Kind", kind}, {"Depth", depth}});
            const cornet::Budget budget{.memory = kind == "deep" ? std::size_t{1} << 30 : 2 << 20};
            for (const Term& predicate : each_x(original, "offered(M, N, A), is_native(M, N, A), X = p(M, N, A)")) {
                CAPTURE(predicate);
                CAPTURE(kind);
                Engine engine = shaped.clone();
                for (int number = 1; number <= made.value().get<int>("Count"); ++number) {
                    const bool ends = ends_within(depth, engine, trial, {{"P", predicate}, {"Number", number}}, budget);
                    if (ends) continue;
                    CHECK_MESSAGE(original.ask("may_go_on(K, P)", {{"K", kind}, {"P", predicate}}), number);
                }
            }
        }
    });
}

TEST_CASE("whichever allocation is refused, the error is clean and nothing leaks" * doctest::test_suite("slow")) {
    try_every_failure([](Engine& engine, const Term& job, int n) {
        const cornet::Answer answer =
            engine.once("refusing(N, job(Job, 1), Outcome)", {{"N", n}, {"Job", job}}).value();
        REQUIRE(answer["Outcome"] != "wrong");
        return answer["Outcome"] != "untroubled";
    });
}

TEST_CASE("at whichever step a query is stopped, nothing leaks" * doctest::test_suite("slow")) {
    try_every_failure([](Engine& engine, const Term& job, int n) {
        return !ends_within(n, engine, engine.prepare("test_check_always, job(Job, 1)"), {{"Job", job}});
    });
}

TEST_CASE("a loop of any one job stays flat" * doctest::test_suite("slow")) {
    constexpr int rounds = 500;
    Engine engine = engine_with("workload.pl");
    for (const Term& job : each_x(engine, "job(X)")) {
        CAPTURE(job);
        const auto churn = [&](int first) {
            REQUIRE(engine.ask("Last is First + Rounds, forall(between(First, Last, Round), job(Job, Round))",
                               {{"First", first}, {"Rounds", rounds}, {"Job", job}}));
            return holdings(engine).bytes;
        };
        const std::int64_t warm = churn(10'000);
        CHECK(churn(20'000) - warm < rounds);
    }
}

// Nothing asks for a collection here. CORNET_SOAK_SECONDS=600 makes it a soak test that prints its figures.
TEST_CASE("all the jobs together stay flat in one engine" * doctest::test_suite("slow")) {
    constexpr int stretches = 10;
    constexpr int least_rounds = 2000;  // enough for several sweeps
    const int seconds = size_from("CORNET_SOAK_SECONDS", 0);
    Engine engine = engine_with("workload.pl");
    const cornet::Prepared all = engine.prepare("forall(job(Job), job(Job, Round))");
    std::vector<std::size_t> peaks;
    for (int round = 0; peaks.size() < stretches;) {
        const auto end = std::chrono::steady_clock::now() + seconds * 1000ms / stretches;
        std::size_t peak = 0;
        for (const int least = round + least_rounds; round < least || std::chrono::steady_clock::now() < end; ++round) {
            REQUIRE(engine.ask(all, {{"Round", round}}));
            peak = std::max(peak, engine.statistics().memory);
        }
        peaks.push_back(peak);
        if (seconds == 0) continue;
        std::size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        std::cout << round << " rounds, peak " << peak << " bytes, resident " << pages << " pages" << std::endl;
    }
    const auto middle = peaks.begin() + stretches / 2;
    CHECK(*std::max_element(middle, peaks.end()) <= *std::max_element(peaks.begin(), middle) + 4 * granule);
}
