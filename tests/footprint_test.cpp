// What engines and clones take from the process.
// Needs: LINUX
#include <malloc.h>
#include <unistd.h>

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

TEST_CASE("clones that write copy little, and old versions are given back" * doctest::skip(is_sanitized)) {
    Engine engine;
    engine.ask("forall(between(1, 200000, N), (atom_concat(u, N, U), assertz(account(U, N)))), account(u1, _)");
    const auto write = [](Engine& own, int n) {
        REQUIRE(own.ask("atom_concat(u, N, U), retract(account(U, _)), atom_concat(v, N, V), assertz(account(V, N))",
                        {{"N", 1 + n * 97}}));
    };
    const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = allocated();
    std::vector<Engine> clones;
    for (int i = 0; i < 8; ++i) write(clones.emplace_back(engine.clone()), i);
    CHECK(allocated() - before < engine.statistics().memory / 4);

    const Footprint published;
    for (int i = 0; i < 1000; ++i) {
        write(engine, i);
        engine = (clones[static_cast<std::size_t>(i) % 8] = engine.clone()).clone();
    }
    CHECK(Footprint().resident < published.resident + engine.statistics().memory);
    CHECK(all_x(engine, "account(v98, X) ; account(u98, X) ; account(u99, X)") == "[98,99]");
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
