#include "base/fuel.hpp"

#include <algorithm>
#include <utility>

namespace cornet::detail {

void Fuel::require(double seconds) {
    constexpr double longest = 1e8;  // keeps the conversion in range
    const auto ahead = duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(seconds, longest)));
    if (const auto limit = deadline_within(ahead)) raise(*limit);
}

void Fuel::check() {
    expire();
    const std::int64_t worked = stride - std::exchange(work, stride);
    if (on_check) on_check();
    if (const auto limit = reached()) {
        grace_ -= 1 + worked / 8;
        if (shelters_ == 0 || grace_ < 0) raise(*limit);
        return;
    }
    constexpr std::int64_t period = 2039;  // a prime, so that the profiler's samples do not fall in step with a loop
    static_assert(period <= slice);
    grace_ = most_grace;
    calls = std::min({period - 1, stride, host.inferences - issued_, rules.inferences - issued_});
    issued_ += calls;
}

std::optional<Exhausted> Fuel::reached() const {
    if (stop_requested.load(std::memory_order_relaxed)) return Exhausted{Exhausted::Cause::stop, true};
    if (issued_ > host.inferences) return Exhausted{Exhausted::Cause::inferences, true};
    if (const auto limit = deadline_within({})) return limit;
    if (issued_ > rules.inferences) return Exhausted{Exhausted::Cause::inferences, false};
    return std::nullopt;
}

std::optional<Exhausted> Fuel::deadline_within(Clock::duration ahead) const {
    const Clock::time_point first = std::min(host.deadline, rules.deadline);
    if (first == Clock::time_point::max()) return std::nullopt;
    const Clock::time_point then = Clock::now() + ahead;
    return then > first ? std::optional(Exhausted{Exhausted::Cause::time, then > host.deadline}) : std::nullopt;
}

void Fuel::raise(Exhausted limit) {
    if (limit.cause == Exhausted::Cause::stop) stop_requested = false;
    if (!limit.by_host && limit.cause == Exhausted::Cause::time) rules.deadline = Clock::time_point::max();
    if (!limit.by_host && limit.cause == Exhausted::Cause::inferences) rules.inferences = Limit::unlimited;
    grace_ = most_grace;
    throw limit;
}

}  // namespace cornet::detail
