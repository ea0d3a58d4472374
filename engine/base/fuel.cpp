#include "base/fuel.hpp"

#include <algorithm>

namespace cornet::detail {

void Fuel::require(double seconds) {
    constexpr double longest = 1e8;  // keeps the conversion in range
    check_deadlines(duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(seconds, longest))));
}

void Fuel::check() {
    expire();
    work = slice;
    if (on_check) on_check();
    if (stop_requested.load(std::memory_order_relaxed) && stop_requested.exchange(false)) {
        throw Exhausted{Exhausted::Cause::stop, true};
    }
    if (issued_ > host.inferences) throw Exhausted{Exhausted::Cause::inferences, true};
    if (issued_ > rules.inferences) {
        rules.inferences = Limit::unlimited;
        throw Exhausted{Exhausted::Cause::inferences, false};
    }
    check_deadlines({});
    constexpr std::int64_t period = 2039;  // a prime, so that the profiler's samples do not fall in step with a loop
    static_assert(period <= slice);
    calls = std::min({period - 1, host.inferences - issued_, rules.inferences - issued_});
    issued_ += calls;
}

void Fuel::check_deadlines(Clock::duration ahead) {
    if (std::min(host.deadline, rules.deadline) == Clock::time_point::max()) return;
    const Clock::time_point then = Clock::now() + ahead;
    if (then > host.deadline) throw Exhausted{Exhausted::Cause::time, true};
    if (then > rules.deadline) {
        rules.deadline = Clock::time_point::max();
        throw Exhausted{Exhausted::Cause::time, false};
    }
}

}  // namespace cornet::detail
