// What the terms of a linear propagator can add up to. It is written once for three kinds of number N: machine words,
// Wide, and Int, which alone has the infinities and no limit.
#pragma once

#include "fd/constraints.hpp"
#include "fd/wide.hpp"

namespace cornet::detail::fd {

template <class N>
N as(Int number) {
    if constexpr (std::is_same_v<N, std::int64_t>) {
        return number.small();
    } else {
        return N(number);
    }
}

inline Int as_int(Store& /*store*/, Int number) { return number; }
inline Int as_int(Store& /*store*/, std::int64_t number) { return number; }
inline Int as_int(Store& store, Wide number) { return number.to_int(store); }

/// Rounds down. The divisor is positive.
inline Int quotient(Store& /*store*/, Int a, Int b) { return floor_div(a, b); }
inline std::int64_t quotient(Store& /*store*/, std::int64_t a, std::int64_t b) {
    return b == 1 ? a : a / b - (a % b < 0 ? 1 : 0);
}

inline bool is_finite(Int number) { return number.is_finite(); }
template <class N>
bool is_finite(N /*number*/) {
    return true;
}

/// One term, and the range of its values.
template <class N>
struct Summand {
    Summand(Propagator p, std::size_t argument) : coefficient(as<N>(p.integer(argument))), x(p.var(argument + 1)) {
        measure();
    }

    void measure() {
        low = times(x.min());
        high = times(x.max());
        if (coefficient < 0) std::swap(low, high);
    }

    [[nodiscard]] bool at_most(N limit) const {
        return coefficient > 0 ? x.at_most(divide(limit, coefficient)) : x.at_least(-divide(limit, -coefficient));
    }
    [[nodiscard]] bool at_least(N limit) const {
        return coefficient > 0 ? x.at_least(-divide(-limit, coefficient)) : x.at_most(divide(-limit, -coefficient));
    }

    N coefficient;
    Var x;
    N low;
    N high;

private:
    /// Weighted sums are mostly over truths, and those spare Wide its long multiplication.
    [[nodiscard]] N times(Int bound) const {
        if constexpr (std::is_same_v<N, Wide>) {
            if (bound == 0) return 0;
            if (bound == 1) return coefficient;
        }
        return coefficient * as<N>(bound);
    }
    [[nodiscard]] auto divide(N a, N b) const { return quotient(x.solver().store, a, b); }
};

/// A sum of lower bounds, or of upper ones. The infinite ones are counted apart, so that one can be taken out again.
template <class N>
struct Total {
    static Total of(N bound) { return is_finite(bound) ? Total{bound, 0} : Total{0, 1}; }

    void add(const Total& other) {
        finite += other.finite;
        infinite += other.infinite;
    }
    [[nodiscard]] bool is_known() const { return !std::is_same_v<N, Int> || infinite == 0; }
    [[nodiscard]] bool is_known_without(N bound) const { return is_known() || (infinite == 1 && !is_finite(bound)); }
    [[nodiscard]] N without(N bound) const { return is_finite(bound) ? finite - bound : finite; }

    N finite = 0;
    std::size_t infinite = 0;
};

/// All that propagation needs to know of a run of terms.
template <class N>
struct Extent {
    static Extent of(const Summand<N>& term, std::size_t argument) {
        const bool is_open = term.low != term.high;
        return {Total<N>::of(term.low), Total<N>::of(term.high), term.high - term.low, is_open ? 1U : 0U,
                is_open ? argument : 0};
    }

    /// Of the terms among a linear propagator's arguments from `first` to just before `end`.
    static Extent of(Propagator p, std::size_t first, std::size_t end) {
        Extent extent;
        for (std::size_t i = first; i < end; i += 2) extent.add(of(Summand<N>(p, i), i));
        return extent;
    }

    /// Takes in the run that follows.
    void add(const Extent& other) {
        low.add(other.low);
        high.add(other.high);
        widest = std::max(widest, other.widest);
        open += other.open;
        last_open = other.open > 0 ? other.last_open : last_open;
    }

    Total<N> low;
    Total<N> high;
    N widest = 0;  ///< the greatest distance between the bounds of one term
    std::size_t open = 0;
    std::size_t last_open = 0;  ///< the argument of its coefficient
};

}  // namespace cornet::detail::fd
