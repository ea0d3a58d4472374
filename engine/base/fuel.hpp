// Fuel makes every computation stoppable without signals or threads. Three counters run down: one for calls, one for
// the interpreter's other steps, and one for the work inside builtins. When any runs out, the limits are checked and
// all are refilled.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

#include "base/bits.hpp"
#include "base/fault.hpp"

namespace cornet::detail {

using Clock = std::chrono::steady_clock;

struct Limit {
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    Clock::time_point deadline = Clock::time_point::max();
    std::int64_t inferences = unlimited;  ///< the count at which to stop
    std::int64_t work = unlimited;        ///< likewise

    [[nodiscard]] bool is_set() const { return deadline != Clock::time_point::max() || inferences != unlimited; }

    /// The tighter of each.
    friend Limit operator&(const Limit& a, const Limit& b) {
        return {std::min(a.deadline, b.deadline), std::min(a.inferences, b.inferences), std::min(a.work, b.work)};
    }
};

/// What stops one query: a request of its own, one to the engine since it opened, or the brake of its caller.
struct Brake {
    std::atomic<bool> is_pulled = false;
    std::uint64_t earlier_stops = 0;
    const Brake* caller = nullptr;
};

class Fuel {
public:
    /// The most that a counter is ever refilled to.
    static constexpr std::int64_t longest_stride = 2048;
    /// A pass over this much text, or other plain memory, is one unit of work.
    static constexpr std::size_t bytes_per_unit = 16;

    /// The part that belongs to the running fiber, and is put aside with it.
    struct Personal {
        Limit rules;
        Limit callers;              ///< the rules' limits in the fibers that wait for this one
        std::int64_t missed = 0;    ///< inferences that others made while it was put aside
        std::int64_t shelters = 0;  ///< see `enter_shelter`
    };

    std::int64_t calls = 0;
    std::int64_t steps = 0;  ///< returns, choice points and long stretches of code
    std::int64_t stride = longest_stride;
    Limit host;
    Personal personal;
    const Brake* brake = nullptr;
    bool is_interruptible = true;          ///< false for a moment, during work that must end whatever the limits say
    std::atomic<std::uint64_t> stops = 0;  ///< how often the host has stopped the whole engine
    std::function<void()> on_check;        ///< the host's progress callback
    std::function<void()> on_sample;       ///< the profiler's

    [[nodiscard]] std::int64_t inferences() const { return issued_ - calls; }
    [[nodiscard]] std::int64_t work() const { return work_issued_ - work_; }
    [[nodiscard]] Limit tightest() const { return host & personal.callers & personal.rules; }
    [[nodiscard]] bool is_stopped() const {
        for (const Brake* each = brake; each != nullptr; each = each->caller) {
            if (each->is_pulled.load(std::memory_order_relaxed)) return true;
            if (each->earlier_stops != stops.load(std::memory_order_relaxed)) return true;
        }
        return false;
    }

    /// Pays for work inside a builtin, and may end it there. One unit is about as much as one call.
    void burn(std::size_t units = 1) {
        work_ -= static_cast<std::int64_t>(units);
        if (work_ < 0) check_in_builtin();
    }
    void burn_bytes(std::size_t bytes) { burn(bytes / bytes_per_unit); }
    void burn_text(std::string_view text) { burn_bytes(text.size()); }

    /// The same where nothing may be thrown. The check comes with the next `burn`, call or return.
    void owe(std::size_t units) noexcept {
        work_ -= static_cast<std::int64_t>(units);
        if (work_ < 0) expire();
    }

    /// Counts what another engine has spent on this one's behalf.
    void add(std::int64_t inferences, std::int64_t work) noexcept {
        issued_ += inferences;
        work_issued_ += work;
    }

    /// Refuses a step that cannot be interrupted, if it would end after a deadline.
    void require(double seconds);

    /// Makes the machine poll at the next call or return.
    void expire() noexcept {
        issued_ -= calls;
        calls = steps = 0;
    }

    /// Between these two a limit is put off for a little while, so that a short setup or cleanup is not cut in half.
    void enter_shelter() { ++personal.shelters; }
    void leave_shelter() { personal.shelters -= personal.shelters > 0 ? 1 : 0; }
    [[nodiscard]] bool is_in_grace() const { return grace_ < most_grace; }

    /// Refills the counters, or throws the Fault for a limit.
    void check();

    /// The same away from a safe point. The machine's own part of a poll is left for the next call or return.
    void check_in_builtin();

    /// Takes away a limit whose end is being acted on, so that the handlers can run.
    void lift(const Fault& reached);

private:
    static constexpr std::int64_t most_grace = 4096;  // calls

    [[nodiscard]] std::optional<Fault> reached(Clock::duration ahead) const;

    std::int64_t work_ = 0;
    std::int64_t work_issued_ = 0;
    std::int64_t work_checked_ = 0;
    std::int64_t issued_ = 0;
    std::int64_t grace_ = most_grace;
};

}  // namespace cornet::detail
