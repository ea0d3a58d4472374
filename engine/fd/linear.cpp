// Propagates  Constant + A1*X1 + ... + An*Xn  against zero, by the bounds of the sum.
//
// The algorithm is written once for two kinds of number. A propagator starts with Int, and changes to machine words
// as soon as its domains are so small that no sum can overflow.
#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

using CodeWord = std::int64_t;

bool is_finite(CodeWord /*number*/) { return true; }
bool is_finite(Int number) { return number.is_finite(); }

/// For a positive divisor.
CodeWord floor_div(CodeWord a, CodeWord b) { return b == 1 ? a : a / b - (a % b < 0 ? 1 : 0); }

template <class N>
N as(Int number) {
    if constexpr (std::is_same_v<N, CodeWord>) {
        return number.small();
    } else {
        return number;
    }
}

/// One term, and the range of its values.
template <class N>
struct Summand {
    Summand(Propagator p, std::size_t argument) : coefficient(as<N>(p.integer(argument))), x(p.var(argument + 1)) {
        measure();
    }

    void measure() {
        low = coefficient * as<N>(x.min());
        high = coefficient * as<N>(x.max());
        if (coefficient < 0) std::swap(low, high);
    }

    [[nodiscard]] bool at_most(N limit) const {
        return coefficient > 0 ? x.at_most(floor_div(limit, coefficient)) : x.at_least(-floor_div(limit, -coefficient));
    }
    [[nodiscard]] bool at_least(N limit) const {
        return coefficient > 0 ? x.at_least(-floor_div(-limit, coefficient))
                               : x.at_most(floor_div(-limit, -coefficient));
    }

    N coefficient;
    Var x;
    N low;
    N high;
};

/// A sum of lower bounds, or of upper ones. The infinite ones are counted apart, so that one can be taken out again.
template <class N>
struct Total {
    void add(N bound) {
        if (is_finite(bound)) {
            finite += bound;
        } else {
            ++infinite;
        }
    }
    [[nodiscard]] bool is_known() const { return std::is_same_v<N, CodeWord> || infinite == 0; }
    [[nodiscard]] bool is_known_without(N bound) const { return is_known() || (infinite == 1 && !is_finite(bound)); }
    [[nodiscard]] N without(N bound) const { return is_finite(bound) ? finite - bound : finite; }

    N finite;
    std::size_t infinite = 0;
};

Bits reversed(Bits bits) {
    Bits result = 0;
    for (; bits != 0; bits >>= 1) result = result << 1 | (bits & 1);
    return result;
}

/// Makes the holes of x = sign * y + offset agree. The bounds must agree already.
bool share_holes(Var x, Int sign, Var y, Int offset) {
    if (x.is_narrow() && y.is_narrow()) {
        const auto seen = [&](Var other) { return sign > 0 ? other.bits() : reversed(other.bits()); };
        return x.keep(seen(y)) && y.keep(seen(x));
    }
    Scratch scratch(x.solver().store);
    return x.within(image(y.domain(scratch), sign, offset)) && y.within(image(x.domain(scratch), sign, -sign * offset));
}

template <class N>
class Linear {
public:
    explicit Linear(Propagator p) : p_(p), low_{as<N>(p.integer(LinearArgument::constant))}, high_(low_) {
        for (std::size_t i = LinearArgument::terms, end = p.size(); i < end; i += 2) {
            const Summand<N> term(p, i);
            low_.add(term.low);
            high_.add(term.high);
            widest_ = std::max<N>(widest_, term.high - term.low);
            const bool is_open = term.low != term.high;
            open_ += is_open ? 1 : 0;
            last_open_ = is_open ? i : last_open_;
        }
    }

    Verdict run() {
        const auto relation = static_cast<Relation>(p_[LinearArgument::relation].as_integer());
        if (p_[LinearArgument::truth] == nil) return enforce(relation);
        const Var truth = p_.var(LinearArgument::truth);
        if (truth.is_fixed()) return enforce(truth.value() == 1 ? relation : negation(relation));
        if (is_certain(relation)) return unless_failed(truth.fix(1), Verdict::entailed);
        if (is_certain(negation(relation))) return unless_failed(truth.fix(0), Verdict::entailed);
        return Verdict::stable;
    }

private:
    [[nodiscard]] bool is_short() const { return p_.size() <= LinearArgument::terms + 2 * short_sum; }
    [[nodiscard]] bool is_at_most(N limit) const { return high_.is_known() && high_.finite <= limit; }
    [[nodiscard]] bool is_at_least(N limit) const { return low_.is_known() && low_.finite >= limit; }

    /// The value of the only open variable that would make the sum zero.
    [[nodiscard]] std::optional<Int> root() const {
        const Summand<N> term(p_, last_open_);
        const Int needed = -low_.without(term.low);
        if (floor_mod(needed, term.coefficient) != 0) return std::nullopt;
        return fd::floor_div(needed, term.coefficient);
    }

    [[nodiscard]] bool is_certain(Relation relation) const {
        switch (relation) {
        case Relation::equal: return is_at_least(0) && is_at_most(0);
        case Relation::at_most: return is_at_most(0);
        case Relation::above: return is_at_least(1);
        case Relation::unequal: break;
        }
        if (is_at_least(1) || is_at_most(-1)) return true;
        if (open_ != 1) return false;
        const std::optional<Int> value = root();
        return !value || !p_.var(last_open_ + 1).contains(*value);
    }

    Verdict enforce(Relation relation) {
        switch (relation) {
        case Relation::equal: return is_at_least(1) || is_at_most(-1) ? Verdict::failed : equate();
        case Relation::unequal: return avoid_zero();
        case Relation::at_most:
            if (is_at_least(1)) return Verdict::failed;
            return is_at_most(0) ? Verdict::entailed : settle(confine<false, true>(0));
        case Relation::above: break;
        }
        if (is_at_most(0)) return Verdict::failed;
        return is_at_least(1) ? Verdict::entailed : settle(confine<true, false>(1));
    }

    /// An inequality holds for good once it has narrowed its only open variable.
    [[nodiscard]] Verdict settle(Verdict verdict) const {
        return open_ == 1 && verdict != Verdict::failed ? Verdict::entailed : verdict;
    }

    Verdict avoid_zero() {
        if (open_ > 1) return is_certain(Relation::unequal) ? Verdict::entailed : Verdict::stable;
        if (open_ == 0) return unless_failed(low_.finite != 0, Verdict::stable);
        const std::optional<Int> value = root();
        return unless_failed(!value || p_.var(last_open_ + 1).remove(*value), Verdict::entailed);
    }

    Verdict equate() {
        const Verdict verdict = confine<true, true>(0);
        if (verdict != Verdict::stable || open_ != 2 || !is_short()) return verdict;
        std::size_t first_open = LinearArgument::terms;
        while (p_.var(first_open + 1).is_fixed()) first_open += 2;
        const Summand<N> a(p_, first_open);
        const Summand<N> b(p_, last_open_);
        if (!a.x.may_have_holes() && !b.x.may_have_holes()) return verdict;
        if (abs(Int(a.coefficient)) != 1 || abs(Int(b.coefficient)) != 1) return verdict;
        N rest = as<N>(p_.integer(LinearArgument::constant));
        for (std::size_t i = LinearArgument::terms; i < p_.size(); i += 2) {
            if (i != first_open && i != last_open_) rest += Summand<N>(p_, i).low;
        }
        return unless_failed(share_holes(a.x, -a.coefficient * b.coefficient, b.x, -a.coefficient * rest), verdict);
    }

    /// Narrows each term so that the others can still keep the sum at least, or at most, `limit`. One pass is enough
    /// unless rounding or a hole moves a bound further than was asked.
    template <bool from_below, bool from_above>
    Verdict confine(N limit) {
        const bool room_above = !from_above || (low_.is_known() && widest_ <= limit - low_.finite);
        const bool room_below = !from_below || (high_.is_known() && widest_ <= high_.finite - limit);
        if (room_above && room_below) return Verdict::stable;
        Verdict verdict = Verdict::stable;
        for (std::size_t i = LinearArgument::terms; i <= last_open_; i += 2) {
            Summand<N> term(p_, i);
            N least = term.low;
            N most = term.high;
            if (from_above && low_.is_known_without(term.low)) most = std::min<N>(most, limit - low_.without(term.low));
            if (from_below && high_.is_known_without(term.high)) {
                least = std::max<N>(least, limit - high_.without(term.high));
            }
            if (least == term.low && most == term.high) continue;
            if (most != term.high && !term.at_most(most)) return Verdict::failed;
            if (least != term.low && !term.at_least(least)) return Verdict::failed;
            term.measure();
            const bool overshot = from_below && from_above && (term.low != least || term.high != most);
            if (overshot || (term.low == term.high && is_short())) verdict = Verdict::unstable;
        }
        return verdict;
    }

    Propagator p_;
    Total<N> low_;
    Total<N> high_;
    N widest_ = 0;
    std::size_t open_ = 0;
    std::size_t last_open_ = 0;
};

bool fits_words(Propagator p) {
    Int reach = abs(p.integer(LinearArgument::constant));
    for (std::size_t i = LinearArgument::terms; i < p.size() && reach.is_small(); i += 2) {
        const Var x = p.var(i + 1);
        reach += abs(p.integer(i)) * std::max({-x.min(), x.max(), Int(1)});
    }
    return reach < Cell::max_integer / 4;
}

}  // namespace

[[gnu::flatten]] Verdict run_linear(Propagator p) { return Linear<CodeWord>(p).run(); }

Verdict run_large_linear(Propagator p) {
    if (!fits_words(p)) return Linear<Int>(p).run();
    p.become(Kind::linear);
    return run_linear(p);
}

}  // namespace cornet::detail::fd
