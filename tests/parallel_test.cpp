// concurrent/3 and its like, as the host sees them. The rules' side is in cases/parallel.pl.
// Needs: PARALLEL
#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::BudgetError;
using cornet::Engine;

namespace {

/// Runs a test with the permission for threads, and without.
void both_ways(const std::function<void(Engine&, bool)>& test) {
    for (const bool threads : {false, true}) {
        CAPTURE(threads);
        Engine engine({.max_memory = 64 << 20});
        engine.set_permissions({.threads = threads});
        engine.consult_text("loop :- loop. grow(L) :- grow([L|L]), nonvar(L). :- set_prolog_flag(cpu_count, 3).");
        test(engine, threads);
        CHECK(all_x(engine, "concurrent_maplist(succ, [1, 2], X)") == "[[2,3]]");
    }
}

}  // namespace

TEST_CASE("workers use threads only with permission") {
    both_ways([](Engine& engine, bool threads) {
        const auto here = std::this_thread::get_id();
        engine.define("elsewhere", [here] { return cornet::Term(std::this_thread::get_id() != here); });
        CHECK(engine.ask("concurrent(2, [elsewhere(T), elsewhere(T)], [])", {{"T", threads}}));
        // Neither ends unless both are under way.
        const auto arrived = std::make_shared<std::atomic<int>>();
        engine.define("arrive", [arrived] { ++*arrived; });
        engine.define("all_here", [arrived] { return *arrived == 2; });
        CHECK(engine.ask("G = (arrive, repeat, all_here), concurrent(2, [G, G], [])"));
    });
}

TEST_CASE("workers, in threads or not, spend the caller's budgets") {
    both_ways([](Engine& engine, bool /*threads*/) {
        const auto spent = [&](const char* goal, const cornet::Budget& budget) {
            return thrown_by<BudgetError>([&] { engine.ask(goal, {}, budget); }).resource();
        };
        using enum BudgetError::Resource;
        CHECK(spent("catch(concurrent(2, [catch(loop, _, loop), sleep(100)], []), _, true)", {.time = 50ms}) == time);
        CHECK(spent("concurrent(1, [_ is 7 ** 15000000], [])", {.time = 20ms}) == time);
        CHECK(spent("concurrent(2, [loop, concurrent(2, [loop, loop], [])], [])", {.inferences = 200'000}) ==
              inferences);
        CHECK(spent("concurrent_forall(between(1, 50, _), forall(between(1, 9000, N), N > 0))",
                    {.inferences = 200'000}) == inferences);
        CHECK(spent("concurrent(2, [grow(a), loop], [])", {}) == memory);
        CHECK(spent("concurrent(1, [numlist(1, 900000, _)], [])", {.memory = 4 << 20}) == memory);
        CHECK(spent("length(L, 200), concurrent_maplist(numlist(1, 5000), L)", {.memory = 4 << 20}) == memory);
    });
}

TEST_CASE("there are only as many workers as the caller has memory for, in threads or not") {
    both_ways([](Engine& engine, bool /*threads*/) {
        const auto copies = std::make_shared<int>();
        engine.define("engines", [copies] { return copies.use_count() - 1; });
        engine.ask("forall(between(1, 10000, N), (atom_concat(p, N, P), assertz(P)))");
        const auto counts = engine.once("length(L, 64), maplist([N, engines(N)]>>true, L, Gs), concurrent(64, Gs, [])");
        CHECK(std::ranges::max(counts.value().get<std::vector<int>>("L")) < 10);
    });
}

TEST_CASE("a stop, a halt or the host's exception ends all the workers and their threads") {
    both_ways([](Engine& engine, bool /*threads*/) {
        std::atomic<int> tidied = 0;
        engine.define("stop", [&engine] { engine.stop(); });
        engine.define("tidy", [&] { ++tidied; });
        engine.define("panic", [] { throw std::range_error("host"); });
        CHECK_THROWS_AS(engine.ask("concurrent(2, [loop, call_cleanup((stop, loop), tidy)], [])"), cornet::StopError);
        CHECK(tidied == 1);
        CHECK(thrown_by<cornet::HaltError>([&] { engine.ask("concurrent(2, [loop, halt(3)], [])"); }).status() == 3);
        CHECK_THROWS_AS(engine.ask("catch(concurrent(2, [loop, panic], []), _, true)"), std::range_error);
    });
}

TEST_CASE("what workers write, in threads or not, reaches the host from the caller's") {
    both_ways([](Engine& engine, bool /*threads*/) {
        std::string output;
        std::set<std::thread::id> writers;
        engine.redirect_output([&](std::string_view text) {
            output += text;
            writers.insert(std::this_thread::get_id());
        });
        CHECK(engine.ask("concurrent_forall(between(1, 4, _), forall(between(1, 200, _), format('~`xt~999|~n')))"));
        CHECK(output.size() == 800'000);
        CHECK_THROWS_AS(engine.ask("concurrent(1, [(write(bye), halt)], [])"), cornet::HaltError);
        CHECK(output.ends_with("bye"));
        CHECK(writers == std::set{std::this_thread::get_id()});
        engine.redirect_output([](std::string_view /*text*/) { throw std::range_error("host"); });
        CHECK_THROWS_AS(engine.ask("concurrent(2, [loop, (repeat, writeln(x), fail)], [])"), std::range_error);
        engine.redirect_output(nullptr);
    });
}

TEST_CASE("workers in threads read and change shared facts, inside the sandbox") {
    both_ways([](Engine& engine, bool /*threads*/) {
        engine.add_facts("n", numbers(20'000));
        engine.consult_text("left(K, C) :- forall((n(N), N mod 8 < K), retract(n(N))), aggregate_all(count, n(_), C).");
        CHECK(all_x(engine, "concurrent_maplist(left, [1, 7, 4, 0], X)") == "[[17500,2500,10000,20000]]");
        CHECK(
            formal_of(engine, "concurrent(1, [getenv('HOME', _)], [])").starts_with("permission_error(access,sandbox"));
    });
}
