// Fuel makes every computation stoppable without signals or threads. Calls count one counter down and all other
// work a second; when either runs out, the limits are checked and the counters refilled.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

namespace cornet::detail {

using Clock = std::chrono::steady_clock;

struct Limit {
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    Clock::time_point deadline = Clock::time_point::max();
    std::int64_t inferences = unlimited;  ///< the count at which to stop
};

/// Thrown when a limit is reached. Rules may catch their own limits but not the host's.
struct Exhausted {
    enum class Cause { time, inferences, stop };
    Cause cause;
    bool by_host;
};

class Fuel {
public:
    /// The most calls, or units of other work, between two checks.
    static constexpr std::int64_t slice = 2048;

    std::int64_t stride = slice;  ///< what a check refills the counters to; tests set it to zero
    std::int64_t calls = 0;
    std::int64_t work = 0;
    Limit host;
    Limit rules;
    std::atomic<bool> stop_requested = false;
    std::function<void()> on_check;  ///< the host's progress callback

    [[nodiscard]] std::int64_t inferences() const { return issued_ - calls; }

    /// Charges for a loop inside a builtin. One unit is about as much work as one call.
    void burn(std::size_t units = 1) {
        work -= static_cast<std::int64_t>(units);
        if (work >= 0) return;
        check();
        expire();
    }

    /// Refuses a step that cannot be interrupted, if it would end after a deadline.
    void require(double seconds);

    /// Makes the machine stop at the next call.
    void expire() {
        issued_ -= calls;
        calls = 0;
    }

    /// Between these two a limit is put off for a little while, so that a short setup or cleanup is not cut in half.
    void enter_shelter() { ++shelters_; }
    void leave_shelter() { shelters_ -= shelters_ > 0 ? 1 : 0; }
    void leave_all_shelters() { shelters_ = 0; }

    /// Refills the counters, or throws Exhausted. A limit set by the rules is lifted once it has been reached.
    void check();

private:
    static constexpr std::int64_t most_grace = 4096;  // calls

    [[nodiscard]] std::optional<Exhausted> reached() const;
    [[nodiscard]] std::optional<Exhausted> deadline_within(Clock::duration ahead) const;
    [[noreturn]] void raise(Exhausted limit);

    std::int64_t shelters_ = 0;
    std::int64_t grace_ = most_grace;
    std::int64_t issued_ = 0;
};

}  // namespace cornet::detail
