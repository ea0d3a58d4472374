// NOLINTBEGIN(bugprone-exception-escape): the smallest host lets an error end it
#include <cornet/cornet.hpp>
#include <iostream>

int main() {
    cornet::Engine engine;
    engine.consult_text("parent(ann, bob). parent(bob, cy). parent(bob, di).");
    for (const auto& answer : engine.query("parent(G, P), parent(P, Child)", {{"G", "ann"}})) {
        std::cout << answer.get<std::string>("Child") << '\n';
    }
}
// NOLINTEND(bugprone-exception-escape)
