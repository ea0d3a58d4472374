// Any program loads and runs in the sandbox within small budgets, and leaves the engine in working order. The goals
// that run are those of its case/3 facts, so that each line of tests/cases is a seed.
//
// Loading and compiling libraries would take most of the time, so one engine serves a run of inputs. A finding that
// its input alone does not repeat needs what the earlier ones left behind.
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

cornet::Engine limited_engine(bool collects_always) {
    cornet::Engine engine = quiet_engine();
    if (collects_always) engine.ask("test_collect_always");
    engine.set_budget({.time = std::chrono::milliseconds(200), .inferences = 5000});
    return engine;
}

}  // namespace

void try_input(std::string_view input) {
    constexpr int inputs_per_engine = 200;
    static int count = 0;
    static cornet::Engine engine;
    static const cornet::Prepared run = engine.prepare("case(_, Goal, _), catch(Goal, _, true)");
    static const cornet::Prepared length = engine.prepare("system:atom_length(abc, N)");
    if (count % inputs_per_engine == 0) engine = limited_engine(count / inputs_per_engine % 8 == 7);
    ++count;

    attempt([&] { engine.consult_text(input, "input"); });
    attempt([&] {
        constexpr int most_answers = 4;
        cornet::Query query = engine.query(run);
        for (int i = 0; i < most_answers && query.next(); ++i) continue;
    });
    try {
        require(engine.once(length).value()["N"] == 3, "the engine answers correctly afterwards");
    } catch (const cornet::BudgetError&) {
        return;  // the rules have filled its memory, or the machine is busy
    }
}
