#include "base/fuel.hpp"

#include <utility>

namespace cornet::detail {

void Fuel::require(double seconds) {
    constexpr double longest = 1e8;  // keeps the conversions in range
    constexpr double units_per_second = 1e8;
    seconds = std::min(seconds, longest);
    const std::optional<Fault> limit = reached(duration_cast<Clock::duration>(std::chrono::duration<double>(seconds)));
    if (limit && limit->kind == Fault::Kind::time) throw Fault(*limit);
    burn(size_from(seconds * units_per_second));
}

void Fuel::check() {
    expire();
    const std::int64_t worked = work() - std::exchange(work_checked_, work());
    work_issued_ = work() + stride;
    work_ = stride;
    if (!is_interruptible) return;
    if (on_sample) on_sample();
    if (on_check) on_check();
    if (const std::optional<Fault> limit = reached({})) {
        grace_ -= 1 + worked / 8;
        if (personal.shelters == 0 || grace_ < 0) throw Fault(*limit);
        return;
    }
    constexpr std::int64_t period = 2039;  // a prime, so that the profiler's samples do not fall in step with a loop
    grace_ = most_grace;
    steps = stride;
    calls = std::min({period - 1, stride, tightest().inferences - issued_});
    issued_ += calls;
}

void Fuel::check_in_builtin() {
    check();
    expire();
}

/// The limit that has been reached, or will have been after a time. The host's come first, since they end the most.
std::optional<Fault> Fuel::reached(Clock::duration ahead) const {
    using enum Fault::Owner;
    if (is_stopped()) return Fault{Fault::Kind::stop};
    const Limit all = tightest();
    if (!all.is_set()) return std::nullopt;
    const auto then = all.deadline == Clock::time_point::max() ? Clock::time_point::min() : Clock::now() + ahead;
    for (const auto& [limit, owner] :
         {std::pair(&this->host, host), {&personal.callers, caller}, {&personal.rules, rules}}) {
        if (inferences() > limit->inferences || work() > limit->work) {
            return Fault{.kind = Fault::Kind::inferences, .owner = owner};
        }
        if (then > limit->deadline) return Fault{.kind = Fault::Kind::time, .owner = owner};
    }
    return std::nullopt;
}

void Fuel::lift(const Fault& reached) {
    grace_ = most_grace;
    if (reached.owner == Fault::Owner::host) {
        host = {};
        brake = nullptr;
    } else if (reached.owner == Fault::Owner::caller) {
        personal.callers = {};
    } else if (reached.kind == Fault::Kind::time) {
        personal.rules.deadline = Clock::time_point::max();
    } else {
        personal.rules.inferences = Limit::unlimited;
    }
}

}  // namespace cornet::detail
