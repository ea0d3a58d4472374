#include <malloc.h>
#include <unistd.h>

#include <thread>

#include "support.hpp"

using cornet::Engine;

namespace {

struct Footprint {
    Footprint() {
        std::ifstream("/proc/self/statm") >> mapped >> resident;
        mapped *= static_cast<std::size_t>(getpagesize());
        resident *= static_cast<std::size_t>(getpagesize());
    }

    std::size_t allocated = mallinfo2().uordblks;
    std::size_t mapped = 0;
    std::size_t resident = 0;
};

}  // namespace

TEST_CASE("a clone has all that the original has, and shares nothing with it") {
    std::optional<Engine> original(std::in_place);
    original->consult_text(R"(
        :- op(700, xfx, likes).
        :- use_module(library(assoc)).
        :- dynamic item/1.
        item(3). item(gone).
        ann likes "tea".
        :- asserta(item(2)), asserta(item(1)), retract(item(gone)), assertz(item(4), R), assertz(named(R)).
        :- nb_setval(global, f(10000000000000000000000)).
    )");
    original->define("ticket", [count = 0]() mutable { return ++count; });
    original->set_budget({.inferences = 100'000});
    CHECK(original->ask("set_prolog_flag(double_quotes, codes), ticket(1)"));

    Engine clone = original->clone();
    CHECK(original->ask("retractall(item(_)), ticket(2), ticket(3)"));
    original.reset();
    CHECK(all_x(clone, "named(R), erase(R), asserta(item(0)), item(X)") == "[0,1,2,3]");
    CHECK(all_x(clone, "ann likes X ; ticket(X) ; X = \"a\" ; empty_assoc(X)") == "[\"tea\",2,[97],t]");
    CHECK(all_x(clone, "garbage_collect, nb_getval(global, X)") == "[f(10000000000000000000000)]");
    CHECK_THROWS_AS(clone.ask("repeat, fail"), cornet::BudgetError);

    cornet::Query open = clone.query("repeat");
    open.next();
    CHECK_THROWS_AS((void)clone.clone(), cornet::UsageError);
}

TEST_CASE("eight threads run an engine each") {
    Engine original;
    original.consult_text(
        ":- nb_setval(base, 3). total(N, T) :- numlist(1, N, L), sum_list(L, S), T is S + 7^40 - 7^40.");
    original.define("square", [](int n) { return n * n; });
    const cornet::Prepared goal = original.prepare("square(N, Q), total(Q, T), assertz(seen(Shared)), garbage_collect");
    const cornet::Term shared = cornet::Term::parse("f(X, [a, \"b\"], X)");
    std::array<long, 8> totals{};
    std::vector<std::thread> threads;
    threads.reserve(totals.size());
    for (long& total : totals) {
        threads.emplace_back([&] {
            Engine engine = original.clone();
            for (int n = 1; n <= 20; ++n) total += engine.once(goal, {{"N", n}, {"Shared", shared}})->get<long>("T");
            total += Engine().once("atom_length(abc, N), format(atom(_), '~w', [N])")->get<long>("N");
        });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(std::ranges::count(totals, 362'771) == 8);
}

TEST_CASE("ten thousand engines leak nothing" * doctest::test_suite("slow")) {
    const auto use_one = [] { REQUIRE(Engine().ask("true")); };
    for (int i = 0; i < 10; ++i) use_one();
    const Footprint before;
    for (int i = 0; i < 10'000; ++i) use_one();
    const Footprint after;
    CHECK(after.allocated < before.allocated + 10'000);
    CHECK(after.mapped < before.mapped + (std::size_t{1} << 30));
}

TEST_CASE("a thousand idle engines take under 256 MB" * doctest::skip(is_sanitized)) {
    malloc_trim(0);
    const Footprint before;
    std::vector<Engine> engines(1000);
    for (Engine& engine : engines) REQUIRE(engine.ask("true"));
    CHECK(Footprint().resident - before.resident < 256'000'000);
}
