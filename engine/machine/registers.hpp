// What the instructions share. Each instruction is an always-inlined function of the registers that returns false to
// backtrack. Slow paths are out of line and never see the registers' address, so the registers stay in the processor.
#pragma once

#include "machine/machine.hpp"

/// For a lambda that captures the registers. Clang's `flatten` does not reach it, and one real call would put them in
/// memory for the whole interpreter.
#define CORNET_INLINE __attribute__((always_inline))

namespace cornet::detail::op {

/// The template argument of an instruction that reads its count from the code.
constexpr std::size_t any_count = ~std::size_t{0};

struct Registers {
    Machine& m;
    const CodeWord* p;
    Frame* frame;
    Cell* top;
    Dispatch dispatch;

    /// Before anything that may throw or allocate.
    [[gnu::always_inline]] void store() const {
        m.p = p;
        m.frame = frame;
        m.top = top;
    }

    /// After anything that may have changed where the machine goes on.
    [[gnu::always_inline]] void reload() {
        p = m.p;
        frame = m.frame;
        top = m.top;
    }

    /// After anything that may have bound an attributed variable.
    [[gnu::always_inline]] void notice_wake_ups() {
        if (!m.woken.empty()) [[unlikely]] {
            dispatch = m.waking_dispatch;
        }
    }

    /// False if the instruction is to leave off, since the machine pauses before it.
    [[nodiscard, gnu::always_inline]] bool poll() {
        store();
        const bool goes_on = m.poll();
        p = m.p;
        top = m.top;
        dispatch = m.woken.empty() ? m.usual_dispatch : m.waking_dispatch;
        return goes_on;
    }

    /// Takes one unit from a counter of the fuel, and polls if there was none.
    [[nodiscard, gnu::always_inline]] bool spend(std::int64_t& counter) {
        if (--counter >= 0) [[likely]] {
            return true;
        }
        return poll();
    }

    [[nodiscard, gnu::always_inline]] Cell& slot(std::size_t operand) const { return frame->at(p[operand]); }

    /// A source that is a slot or a constant.
    [[nodiscard, gnu::always_inline]] Cell value(std::size_t operand) const {
        // Chosen without a branch, since both kinds are common.
        const CodeWord word = p[operand];
        const char* const constants = reinterpret_cast<const char*>(p + operand) - 1;
        return wide<Cell>(
            reinterpret_cast<const CodeWord*>(((word & 1) != 0 ? constants : reinterpret_cast<char*>(frame)) + word));
    }

    /// Makes `place` an unbound variable, and the slot of a fresh source a reference to it.
    [[gnu::always_inline]] Cell fresh(std::size_t operand, Cell* place) const {
        return frame->at(p[operand] - static_cast<CodeWord>(Source::fresh)) = *place = Cell(Tag::reference, place);
    }

    /// Any source.
    [[nodiscard, gnu::always_inline]] Cell source(std::size_t operand) {
        if (source_kind(p[operand]) == Source::slot) [[likely]] {
            return slot(operand);
        }
        return (p[operand] & 1) != 0 ? constant_of(p + operand) : fresh(operand, top++);
    }

    template <std::size_t count>
    [[nodiscard, gnu::always_inline]] std::size_t count_at(std::size_t operand) const {
        return count == any_count ? p[operand] : count;
    }

    [[gnu::always_inline]] bool next(std::size_t words) {
        p += words;
        return true;
    }

    [[gnu::always_inline]] bool jump(std::size_t operand) {
        p = label_target(p + operand);
        return true;
    }
};

[[gnu::always_inline]] inline bool both_integers(Cell a, Cell b) { return Cell(a.bits & b.bits).is_small_integer(); }

/// Calls `step(i)` for each i below a count, unrolled if the count is a constant, while it returns true.
template <std::size_t count, class Step>
[[gnu::always_inline]] inline bool repeat(std::size_t actual, Step step) {
    if constexpr (count == any_count) {
        for (std::size_t i = 0; i < actual; ++i) {
            if (!step(i)) return false;
        }
        return true;
    } else {
        return [&]<std::size_t... i>(std::index_sequence<i...>) CORNET_INLINE { return (step(i) && ...); }
        (std::make_index_sequence<count>());
    }
}

}  // namespace cornet::detail::op
