// The host's side of nestings.pl.
#pragma once

#include <cornet/cornet.hpp>

/// A sandboxed engine with nestings.pl loaded. It cannot move, since its host predicate refers to it.
class Nestings {
public:
    Nestings() {
        engine.redirect_output([](std::string_view) {});
        engine.redirect_errors([](std::string_view) {});
        engine.define("via_host", [this](const cornet::Term& goal) { return engine.ask(call, {{"Goal", goal}}); });
        engine.consult(CORNET_SOURCE_DIR "/tests/matrix/nestings.pl");
    }
    Nestings(const Nestings&) = delete;
    Nestings& operator=(const Nestings&) = delete;

    cornet::Engine engine{{.max_memory = 32 << 20}};
    const cornet::Prepared call = engine.prepare("call(Goal)");
};
