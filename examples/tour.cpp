// The rest of the API, a few lines at a time, as docs/embedding.md shows it.
#include <cornet/cornet.hpp>
#include <iostream>
#include <map>

using namespace std::chrono_literals;

namespace {

void ask(cornet::Engine& engine) {
    const bool sorted = engine.ask("msort(L, L)", {{"L", std::vector{1, 2, 3}}});
    const auto first =
        engine.once("member(K-V, Pairs), V > 1", {{"Pairs", std::map<std::string, int>{{"a", 1}, {"b", 2}}}});
    const cornet::Prepared power = engine.prepare("Y is 2 ^ X");
    const cornet::Term big = engine.once(power, {{"X", 100}}).value()["Y"];

    std::cout << sorted << ' ' << first->get<std::string>("K") << ' ' << big << '\n';
}

void define(cornet::Engine& engine) {
    engine.define("even", [](int n) { return n % 2 == 0; });                          // even/1
    engine.define("divide", [](int a, int b) -> std::optional<std::pair<int, int>> {  // divide/4
        if (b == 0) return std::nullopt;
        return std::pair(a / b, a % b);
    });
    engine.define("near", [](int n) { return std::vector{n - 1, n, n + 1}; });  // near/2, with three solutions

    std::cout << engine.once("near(9, N), even(N), divide(N, 5, _, 0)")->get<int>("N") << '\n';
}

void load(cornet::Engine& engine) {
    try {
        engine.consult_text("good(1).\ngood(2 3).", "rules");
    } catch (const cornet::LoadError& error) {
        for (const cornet::Message& message : error.messages()) {
            std::cout << message.position.file << " line " << message.position.line << '\n';
        }
    }
}

void limit(cornet::Engine& engine) {
    engine.consult_text("stubborn :- catch((repeat, fail), _, stubborn).");
    try {
        engine.ask("stubborn", {}, {.time = 20ms, .memory = 16 << 20});
    } catch (const cornet::BudgetError& error) {
        std::cout << error.what() << '\n';
    }
}

}  // namespace

int main() {
    cornet::Engine engine;
    ask(engine);
    define(engine);
    load(engine);
    limit(engine);
}
