// Any program loads and runs in the sandbox within small budgets, and leaves the engine in working order. The goals
// that run are those of its case/3 facts, so that each line of tests/cases is a seed.
#include "fuzz.hpp"

namespace {

template <class Work>
void attempt(Work work) {
    try {
        work();
    } catch (const cornet::Error&) {
        return;
    }
}

}  // namespace

void try_input(std::string_view input) {
    // Putting messages into words would take most of the time.
    static const cornet::Engine original = [] {
        cornet::Engine engine = quiet_engine();
        engine.consult_text("run(Goal) :- case(_, Goal, _), catch(Goal, _, true).");
        attempt([&] { engine.consult_text("bad bad."); });
        engine.set_budget({.time = std::chrono::seconds(1), .inferences = 20'000});
        return engine;
    }();
    cornet::Engine engine = original.clone();
    const cornet::Prepared run = engine.prepare("run(Goal)");
    const cornet::Prepared length = engine.prepare("atom_length(abc, N)");
    if (input.size() % 4 == 0) engine.ask("'$collect_always'");

    attempt([&] { engine.consult_text(input); });
    attempt([&] {
        constexpr int most_answers = 4;
        cornet::Query query = engine.query(run);
        for (int i = 0; i < most_answers && query.next(); ++i) continue;
    });
    try {
        require(engine.once(length).value()["N"] == 3, "the engine answers correctly afterwards");
    } catch (const cornet::BudgetError& error) {
        require(error.resource() == cornet::BudgetError::Resource::memory, "only memory stays spent");
    }
}
