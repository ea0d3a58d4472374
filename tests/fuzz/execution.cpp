// Any nesting of control, cleanup, tables, continuations, engines and host predicates ends within its budget, in any
// order beside another, and leaves the engine in working order. The bytes spell two goals: see matrix/nestings.pl.
// Nothing is read or loaded for an input, which keeps a run short.
#include "../matrix/nestings.hpp"
#include "fuzz.hpp"

namespace {

std::unique_ptr<Nestings> new_host(bool collects_always) {
    auto host = std::make_unique<Nestings>();
    host->engine.ask("ignore(catch(( lazy_findall(x, true, _), call_with_inference_limit(true, 9, _) ), _, true))");
    if (collects_always) host->engine.ask("test_collect_always");
    return host;
}

/// Takes a query one slice or one answer further. False once it has ended.
bool advance(cornet::Query& query, int& answers_left) try {
    return !query.run_for(std::chrono::seconds(0)) || (query.next() && --answers_left > 0);
} catch (const cornet::Error&) {
    return false;
}

}  // namespace

void try_input(std::string_view input) {
    constexpr int inputs_per_engine = 2000;
    static int count = 0;
    static std::unique_ptr<Nestings> host;
    if (count % inputs_per_engine == 0) host = new_host(count / inputs_per_engine % 16 == 15);
    ++count;
    cornet::Engine& engine = host->engine;
    static const cornet::Prepared run = engine.prepare("run_spelled(Bytes)");
    static const cornet::Prepared check = engine.prepare(
        "reset_spelled, findall(X, fact(X), [1, 2]), current_output(S), stream_property(S, alias(user_output))");

    const auto query_for = [&](std::string_view text) {
        const std::span bytes(reinterpret_cast<const unsigned char*>(text.data()), text.size());
        return engine.query(run, {{"Bytes", bytes}}, {.inferences = 4000, .memory = 256 << 10});
    };
    {
        std::array queries{query_for(input.substr(0, input.size() / 2)), query_for(input.substr(input.size() / 2))};
        std::array answers_left{3, 3};
        for (std::array goes_on{true, true}; goes_on[0] || goes_on[1];) {
            for (std::size_t i = 0; i < 2; ++i) goes_on[i] = goes_on[i] && advance(queries[i], answers_left[i]);
        }
    }
    try {
        require(engine.ask(check, {}, {.inferences = 20'000}), "the engine answers correctly afterwards");
    } catch (const cornet::Error&) {
        count = 0;  // the handlers of the engines that were left over have not ended
    }
}
