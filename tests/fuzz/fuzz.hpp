// What the fuzzers share. A finding is a sanitizer's report, a hang, or a broken promise that `require` notices.
#pragma once

#include <cornet/cornet.hpp>
#include <cstdlib>
#include <iostream>

/// Each fuzzer defines this.
void try_input(std::string_view input);

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {  // NOLINT(misc-definitions-in-headers)
    try_input({bytes, size});
    return 0;
}

inline void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::cerr << "Broken promise: " << promise << '\n';
    std::abort();
}

/// A sandboxed engine whose output goes nowhere.
inline cornet::Engine quiet_engine(bool iso = false) {
    cornet::Engine engine({.max_memory = 16 << 20, .iso = iso});
    engine.redirect_output([](std::string_view) {});
    engine.redirect_errors([](std::string_view) {});
    return engine;
}

/// Makes `bytes` the whole of user_input.
inline void feed(cornet::Engine& engine, std::string_view bytes) {
    engine.redirect_input([rest = std::string(bytes)]() mutable { return std::exchange(rest, {}); });
}
