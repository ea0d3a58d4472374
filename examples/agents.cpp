// Game agents: the rules hold the host's own objects, wait for a slow path finder, and try a move before making it.
#include <cornet/cornet.hpp>
#include <iostream>

using namespace std::chrono_literals;

struct Unit {
    std::string name;
    int position = 0;
};

template <>
struct cornet::Convert<std::shared_ptr<Unit>> : cornet::AsHandle<Unit, "unit"> {};

constexpr std::string_view rules = R"(
    :- dynamic taken/1.
    crowded :- taken(A), taken(B), B =:= A + 1.

    plan(Unit, Goal) :-
        member(Goal, [10, 11, 12]),
        distance(Unit, Goal, Steps), Steps < 12,
        \+ taken(Goal), \+ snapshot(( assertz(taken(Goal)), crowded )), !,
        assertz(taken(Goal)).
)";

int main() {
    cornet::Engine engine;
    std::vector<std::function<void()>> paths_to_find;
    engine.define("distance", [&](const std::shared_ptr<Unit>& unit, int goal) {
        cornet::Later<int> steps;
        paths_to_find.emplace_back([=] { steps.set(std::abs(goal - unit->position)); });
        return steps;
    });
    engine.consult_text(rules);

    for (const Unit& each : {Unit{"scout", 3}, Unit{"archer", 5}}) {
        const auto unit = std::make_shared<Unit>(each);
        cornet::Query plan = engine.query("plan(Unit, Goal)", {{"Unit", unit}});
        while (!plan.run_for(1ms)) {
            for (const auto& find : std::exchange(paths_to_find, {})) find();  // or run other queries, or draw a frame
        }
        std::cout << unit->name << " goes to " << plan.next().value()["Goal"] << '\n';
    }
}
