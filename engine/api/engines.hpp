#pragma once

#include "cornet/cornet.hpp"

namespace cornet::detail::host {

/// The way in to the parts of Engine that its templates use, for the C API and the bindings.
class Engines {
public:
    static constexpr auto install = &Engine::install;
    static constexpr auto add_rows = &Engine::add_rows;
    static constexpr auto remove_rows = &Engine::remove_rows;

    static Engine another_for(const Engine& engine) { return Engine(engine.session()); }
    /// Throws unless the host may use the engine now.
    static std::shared_ptr<Session> session_of(const Engine& engine) { return engine.session(); }
    static Session& held_by(const Engine& engine) { return *engine.session_; }
};

}  // namespace cornet::detail::host
