// Propagates  Constant + A1*X1 + ... + An*Xn  against zero, by the bounds of the sum.
//
// Each run computes in the cheapest kind of number that no sum of its terms can overflow. Domains only shrink, so once
// machine words will do, the propagator changes its kind and stops asking.
#include "fd/part.hpp"

namespace cornet::detail::fd {
namespace {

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
    explicit Linear(Propagator p) : Linear(p, Extent<N>::of(p, LinearArgument::terms, p.size())) {}
    explicit Linear(Part root) : Linear(root.sum(), root.extent()) { root_ = root; }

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
    Linear(Propagator p, const Extent<N>& terms) : p_(p), sum_(terms) {
        const N constant = as<N>(p.integer(LinearArgument::constant));
        sum_.low.finite += constant;
        sum_.high.finite += constant;
    }

    [[nodiscard]] bool is_short() const { return p_.size() <= LinearArgument::terms + 2 * short_sum; }
    [[nodiscard]] bool is_at_most(N limit) const { return sum_.high.is_known() && sum_.high.finite <= limit; }
    [[nodiscard]] bool is_at_least(N limit) const { return sum_.low.is_known() && sum_.low.finite >= limit; }

    /// The value of the only open variable that would make the sum zero.
    [[nodiscard]] std::optional<Int> solution() const {
        const Summand<N> term(p_, sum_.last_open);
        const Int needed = as_int(p_.store(), -sum_.low.without(term.low));
        const Int coefficient = p_.integer(sum_.last_open);
        if (floor_mod(needed, coefficient) != 0) return std::nullopt;
        return floor_div(needed, coefficient);
    }

    [[nodiscard]] bool is_certain(Relation relation) const {
        switch (relation) {
        case Relation::equal: return is_at_least(0) && is_at_most(0);
        case Relation::at_most: return is_at_most(0);
        case Relation::above: return is_at_least(1);
        case Relation::unequal: break;
        }
        if (is_at_least(1) || is_at_most(-1)) return true;
        if (sum_.open != 1) return false;
        const std::optional<Int> value = solution();
        return !value || !p_.var(sum_.last_open + 1).contains(*value);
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
        return sum_.open == 1 && verdict != Verdict::failed ? Verdict::entailed : verdict;
    }

    Verdict avoid_zero() {
        if (sum_.open > 1) return is_certain(Relation::unequal) ? Verdict::entailed : Verdict::stable;
        if (sum_.open == 0) return unless_failed(sum_.low.finite != 0, Verdict::stable);
        const std::optional<Int> value = solution();
        return unless_failed(!value || p_.var(sum_.last_open + 1).remove(*value), Verdict::entailed);
    }

    Verdict equate() {
        const Verdict verdict = confine<true, true>(0);
        if (verdict != Verdict::stable || sum_.open != 2 || !is_short()) return verdict;
        std::size_t first_open = LinearArgument::terms;
        while (p_.var(first_open + 1).is_fixed()) first_open += 2;
        const Var x = p_.var(first_open + 1);
        const Var y = p_.var(sum_.last_open + 1);
        if (!x.may_have_holes() && !y.may_have_holes()) return verdict;
        const N a = as<N>(p_.integer(first_open));
        const N b = as<N>(p_.integer(sum_.last_open));
        if ((a != 1 && a != -1) || (b != 1 && b != -1)) return verdict;
        N rest = as<N>(p_.integer(LinearArgument::constant));
        for (std::size_t i = LinearArgument::terms; i < p_.size(); i += 2) {
            if (i != first_open && i != sum_.last_open) rest += Summand<N>(p_, i).low;
        }
        return unless_failed(share_holes(x, a == b ? -1 : 1, y, as_int(p_.store(), -a * rest)), verdict);
    }

    /// Narrows each term so that the others can still keep the sum at least, or at most, `limit`.
    template <bool from_below, bool from_above>
    Verdict confine(N limit) {
        if constexpr (std::is_same_v<N, Int>) {
            if (root_) return confine_part<from_below, from_above>(limit, *root_);
        }
        if (has_room<from_below, from_above>(limit, sum_)) return Verdict::stable;
        return confine_terms<from_below, from_above>(limit, LinearArgument::terms, sum_.last_open + 2);
    }

    /// Whether no term of a run needs narrowing. While a bound of the sum is infinite, only the one term that makes
    /// it so can be narrowed.
    template <bool from_below, bool from_above>
    [[nodiscard]] bool has_room(N limit, const Extent<N>& terms) const {
        const auto fits = [&](const Total<N>& whole, const Total<N>& own, N slack) {
            return whole.is_known() ? terms.widest <= slack : whole.infinite > 1 || own.infinite == 0;
        };
        return (!from_above || fits(sum_.low, terms.low, limit - sum_.low.finite)) &&
               (!from_below || fits(sum_.high, terms.high, sum_.high.finite - limit));
    }

    /// The leaves that this narrows will bring the root back, so it need not ask to run again.
    template <bool from_below, bool from_above>
    Verdict confine_part(N limit, Part part) {
        if (has_room<from_below, from_above>(limit, part.extent())) return Verdict::stable;
        p_.store().fuel.burn(part.child_count() + 1);
        if (part.child_count() == 0) return confine_terms<from_below, from_above>(limit, part.first(), part.end());
        for (std::size_t i = 0; i < part.child_count(); ++i) {
            if (confine_part<from_below, from_above>(limit, part.child(i)) == Verdict::failed) return Verdict::failed;
        }
        return Verdict::stable;
    }

    /// One pass is enough unless rounding or a hole moves a bound further than was asked.
    template <bool from_below, bool from_above>
    Verdict confine_terms(N limit, std::size_t first, std::size_t end) {
        const Total<N>& low = sum_.low;
        const Total<N>& high = sum_.high;
        Verdict verdict = Verdict::stable;
        for (std::size_t i = first; i < end; i += 2) {
            Summand<N> term(p_, i);
            if (has_room<from_below, from_above>(limit, Extent<N>::of(term, i))) continue;
            N least = term.low;
            N most = term.high;
            if (from_above && low.is_known_without(term.low)) most = std::min<N>(most, limit - low.without(term.low));
            if (from_below && high.is_known_without(term.high)) {
                least = std::max<N>(least, limit - high.without(term.high));
            }
            if (most != term.high && !term.at_most(most)) return Verdict::failed;
            if (least != term.low && !term.at_least(least)) return Verdict::failed;
            term.measure();
            const bool overshot = from_below && from_above && (term.low != least || term.high != most);
            if (overshot || (term.low == term.high && is_short())) verdict = Verdict::unstable;
        }
        return verdict;
    }

    Propagator p_;
    Extent<N> sum_;  ///< with the constant
    std::optional<Part> root_;
};

/// The most bits that a number can need while a propagator runs, its sign included.
std::size_t precision(Propagator p) {
    std::size_t largest = p.integer(LinearArgument::constant).bit_width();
    for (std::size_t i = LinearArgument::terms; i < p.size(); i += 2) {
        const Var x = p.var(i + 1);
        if (!x.is_finite()) return std::numeric_limits<std::size_t>::max();
        largest = std::max(largest, p.integer(i).bit_width() + std::max(x.min().bit_width(), x.max().bit_width()));
    }
    // There are fewer than half as many terms as arguments. One bit is for the difference of two sums.
    return largest + std::bit_width(p.size() / 2) + 2;
}

[[gnu::flatten]] Verdict run_wide_linear(Propagator p) { return Linear<Wide>(p).run(); }

}  // namespace

[[gnu::flatten]] Verdict run_linear(Propagator p) { return Linear<std::int64_t>(p).run(); }

Verdict run_large_linear(Propagator p) {
    const std::size_t bits = precision(p);
    if (bits > Wide::bits) return Linear<Int>(p).run();
    if (bits > std::bit_width(magnitude(Cell::max_integer))) return run_wide_linear(p);
    p.become(Kind::linear);
    return run_linear(p);
}

Verdict run_part(Propagator p) {
    const Part part(p);
    if (part.sum().is_retired()) return Verdict::entailed;
    const bool has_changed = part.refresh();
    if (part.parent() != nil) {
        if (has_changed) p.solver().schedule(part.parent());
        return Verdict::stable;
    }
    // The last open variable is solved for, and that takes the exact sum of the others.
    if (const Extent<Int> terms = part.extent(); terms.open == 1) part.refresh_from(terms.last_open);
    const Verdict verdict = Linear<Int>(part).run();
    if (verdict == Verdict::entailed) part.sum().retire();
    return verdict;
}

}  // namespace cornet::detail::fd
