// The checked build, which the tests, the sanitizers and the fuzzers use, verifies the engine's invariants and has
// hooks for provoking rare events. A user's build has neither.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace cornet::detail {

#ifdef CORNET_CHECKED
constexpr bool is_checked = true;
#else
constexpr bool is_checked = false;
#endif

[[noreturn]] inline void broken_invariant(const char* invariant, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, invariant);
    std::abort();
}

}  // namespace cornet::detail

#define CORNET_ASSERT(invariant)                  \
    (!::cornet::detail::is_checked || (invariant) \
         ? void()                                 \
         : ::cornet::detail::broken_invariant(#invariant, __FILE__, __LINE__))
