// platform/ holds all that differs between systems. Its headers are the same everywhere, and one source carries them
// out: posix.cpp, with webassembly.cpp for its pages there, or windows.cpp. A port is one more such source.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <thread>

namespace cornet::detail::platform {

/// The name of the flag that is true on this system, in SWI-Prolog too: `unix` or `windows`.
extern const char* const family;

/// The processor time that the calling thread has used, and that all of them have.
double thread_seconds();
double process_seconds();

/// False where only the host can wait, which it will do for that long once the query has paused.
#ifdef __EMSCRIPTEN__
bool sleep(double seconds);
#else
inline bool sleep(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    return true;
}
#endif

/// The value of an environment variable, which need not be valid UTF-8.
std::optional<std::string> environment_variable(const std::string& name);

/// std::lgamma, which on some systems writes a global variable, and so cannot be called from two threads.
double log_gamma(double x);

}  // namespace cornet::detail::platform
