// Propagates z = f(x, y) for the functions that are not linear. Once x and y are fixed, evaluation gives z. Until then
// each function has a rule that narrows the three, mostly by their bounds.
#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

Verdict narrowed(bool consistent) { return unless_failed(consistent, Verdict::unstable); }

Interval positive(Var x) {
    return x.max() > 0 ? Interval{x.member_from(std::max<Int>(x.min(), 1)), x.max()} : Interval::nothing();
}
Interval negative(Var x) {
    return x.min() < 0 ? Interval{x.min(), x.member_up_to(std::min<Int>(x.max(), -1))} : Interval::nothing();
}

/// The range of abs(x).
Interval absolute_range(Var x) {
    return positive(x) | -negative(x) | (x.contains(0) ? Interval{0, 0} : Interval::nothing());
}

bool magnitude_within(Var x, Interval allowed) {
    return x.within(Interval{-allowed.high, allowed.high}) && x.remove(Interval{1 - allowed.low, allowed.low - 1});
}

/// The range of a function that is monotonic in each operand.
template <class Function>
Interval corners(Interval a, Interval b, Function f) {
    if (a.is_empty() || b.is_empty()) return Interval::nothing();
    const auto [low, high] = std::minmax({f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)});
    return {low, high};
}

/// The range of a division, whose divisor is not zero.
template <class Division>
Interval quotients(Interval dividend, Var divisor, Division divide) {
    return corners(dividend, negative(divisor), divide) | corners(dividend, positive(divisor), divide);
}

// Products

bool narrow_factor(Var x, Var y, Var z) {
    if (z.min() > 0 && y.min() > 0) return x.within(Interval{ceil_div(z.min(), y.max()), floor_div(z.max(), y.min())});
    if (z.contains(0) && y.contains(0)) return true;
    if (!z.contains(0) && !x.remove(0)) return false;
    return x.within(Interval{quotients(z.bounds(), y, ceil_div).low, quotients(z.bounds(), y, floor_div).high});
}

Verdict times(Var x, Var y, Var z) {
    if (x.bounds() == Interval{0, 0} || y.bounds() == Interval{0, 0}) return unless_failed(z.fix(0), Verdict::entailed);
    return narrowed(z.within(corners(x.bounds(), y.bounds(), std::multiplies())) && narrow_factor(x, y, z) &&
                    narrow_factor(y, x, z));
}

// Division

/// For operands that are not negative, where both roundings agree.
bool narrow_divisor(Var x, Var y, Var z) {
    if (x.min() >= 0 && z.min() > 0 && !y.at_least(1)) return false;
    if (x.min() < 0 || y.min() < 0 || z.min() < 0) return true;
    return (z.min() <= 0 || y.at_most(floor_div(x.max(), z.min()))) && y.at_least(floor_div(x.min(), z.max() + 1) + 1);
}

Verdict floored(Var x, Var y, Var z) {
    if (!y.remove(0) || !z.within(quotients(x.bounds(), y, floor_div))) return Verdict::failed;
    const auto dividends = [&](Interval divisors) {  // which are positive
        if (divisors.is_empty()) return divisors;
        const auto last = [](Int quotient, Int divisor) { return (quotient + 1) * divisor - 1; };
        return Interval{corners(z.bounds(), divisors, std::multiplies()).low, corners(z.bounds(), divisors, last).high};
    };
    return narrowed(x.within(dividends(positive(y)) | -dividends(-negative(y))) && narrow_divisor(x, y, z));
}

Verdict truncated(Var x, Var y, Var z) {
    const auto divide = [](Int a, Int b) { return Int::apply("//"_atom / 2, a, b); };
    if (!y.remove(0) || !z.within(quotients(x.bounds(), y, divide))) return Verdict::failed;
    const auto [low, high] = corners(z.bounds(), y.bounds(), std::multiplies());
    const Int rest = absolute_range(y).high - 1;
    return narrowed(x.within(Interval{low > 0 ? low : low - rest, high < 0 ? high : high + rest}) &&
                    narrow_divisor(x, y, z));
}

/// Narrows z = x mod modulus, for a positive modulus. With `mirrored`, it is -z = -x mod modulus.
bool narrow_residue(Var x, Int modulus, Var z, bool mirrored) {
    const auto seen = [&](Interval interval) { return mirrored ? -interval : interval; };
    const Interval wanted = seen(z.bounds()) & Interval{0, modulus - 1};
    if (wanted.is_empty()) return false;
    auto [low, high] = seen(x.bounds());
    if (low.is_finite()) {
        const Int residue = floor_mod(low, modulus);
        if (residue < wanted.low || residue > wanted.high) low += floor_mod(wanted.low - residue, modulus);
    }
    if (high.is_finite()) {
        const Int residue = floor_mod(high, modulus);
        if (residue < wanted.low || residue > wanted.high) high += -floor_mod(residue - wanted.high, modulus);
    }
    if (!x.within(seen({low, high}))) return false;
    const bool wraps = floor_div(low, modulus) != floor_div(high, modulus);
    return wraps || z.within(seen({floor_mod(low, modulus), floor_mod(high, modulus)}));
}

Verdict modulo(Var x, Var y, Var z) {
    if (!y.remove(0)) return Verdict::failed;
    Interval range{std::min<Int>(y.min() + 1, 0), std::max<Int>(y.max() - 1, 0)};
    if (x.min() >= 0 && y.min() > 0) range.high = std::min(range.high, x.max());
    return narrowed(z.within(range) && (z.min() <= 0 || y.at_least(z.min() + 1)) &&
                    (z.max() >= 0 || y.at_most(z.max() - 1)) &&
                    (!y.is_fixed() || narrow_residue(x, abs(y.value()), z, y.value() < 0)));
}

Verdict remainder(Var x, Var y, Var z) {
    if (!y.remove(0)) return Verdict::failed;
    const Int largest = absolute_range(y).high - 1;
    const bool consistent = z.within(Interval{-largest, largest} & (x.bounds() | Interval{0, 0})) &&
                            (z.min() <= 0 || x.at_least(z.min())) && (z.max() >= 0 || x.at_most(z.max())) &&
                            magnitude_within(y, {absolute_range(z).low + 1, Int::sup()});
    const bool signs_are_known = (x.min() >= 0 && z.min() >= 0) || (x.max() <= 0 && z.max() <= 0);
    if (!consistent || !y.is_fixed() || !signs_are_known) return narrowed(consistent);
    return narrowed(narrow_residue(x, abs(y.value()), z, x.min() < 0 || z.min() < 0));
}

// Powers. The helpers take numbers that are not negative.

Int power(Int base, Int exponent) { return Int::apply("^"_atom / 2, base, exponent); }
Int top_bit(Int number) { return number <= 1 ? 0 : Int::apply("msb"_atom / 1, number); }

/// The power, or sup if it is too large to be worth having as a bound.
Int modest_power(Int base, Int exponent) {
    constexpr std::int64_t most_bits = 1 << 12;
    if (exponent == 0 || base <= 1) return exponent == 0 ? 1 : base;
    return base.is_finite() && top_bit(base) * exponent <= most_bits ? power(base, exponent) : Int::sup();
}

/// The greatest base whose power is at most `number`, by Newton's method.
Int root(Int number, Int exponent) {
    if (!number.is_finite()) return number;
    if (exponent > top_bit(number)) return std::min<Int>(number, 1);
    for (Int guess = power(2, floor_div(top_bit(number), exponent) + 1);;) {
        const Int better = floor_div((exponent - 1) * guess + floor_div(number, power(guess, exponent - 1)), exponent);
        if (better >= guess) return guess;
        guess = better;
    }
}

/// The greatest exponent whose power is at most `number`, by bisection. The base is at least 2.
Int logarithm(Int number, Int base) {
    if (!number.is_finite()) return number;
    if (base > number) return 0;
    Interval range{1, floor_div(top_bit(number), top_bit(base))};
    while (range.low < range.high) {
        const Int middle = ceil_div(range.low + range.high, 2);
        range = power(base, middle) <= number ? Interval{middle, range.high} : Interval{range.low, middle - 1};
    }
    return range.low;
}

bool narrow_power_signs(Var x, Var y, Var z) {
    if (x.min() >= 0 && !z.at_least(0)) return false;
    if (!y.is_fixed()) return true;
    if (floor_mod(y.value(), 2) == 0) return z.at_least(0);
    return (x.max() > 0 || z.at_most(0)) && (z.min() < 0 || x.at_least(0)) && (z.max() > 0 || x.at_most(0));
}

/// Only 1 and -1 have negative powers.
Verdict raised(Var x, Var y, Var z) {
    if (x.bounds() == Interval{1, 1} || y.bounds() == Interval{0, 0}) return unless_failed(z.fix(1), Verdict::entailed);
    const Verdict verdict = y.is_fixed() && z.is_fixed() && y.value() > 0 ? Verdict::entailed : Verdict::unstable;
    if (!x.contains(1) && !x.contains(-1) && !y.at_least(0)) return Verdict::failed;
    if (!narrow_power_signs(x, y, z)) return Verdict::failed;

    const Interval base = absolute_range(x);
    const Int least = base.low == 0 ? 0 : modest_power(base.low, std::max<Int>(y.min(), 0));
    const Int most = std::max<Int>(modest_power(base.high, std::max<Int>(y.max(), 0)), 1);
    if (!magnitude_within(z, {least.is_finite() ? least : base.low, most})) return Verdict::failed;

    const Interval result = absolute_range(z);
    if (base.low >= 2 && !y.at_most(logarithm(result.high, base.low))) return Verdict::failed;
    if (result.low >= 2 && (base.high < 2 || !y.at_least(logarithm(result.low - 1, base.high) + 1)))
        return Verdict::failed;
    if (y.min() < 1) return verdict;
    const Int least_base = result.low == 0 ? 0 : root(result.low - 1, y.max()) + 1;
    return unless_failed(magnitude_within(x, {least_base, root(result.high, y.min())}), verdict);
}

// Choosing

Verdict absolute(Var x, Var /*y*/, Var z) {
    if (!z.at_least(0)) return Verdict::failed;
    const Verdict verdict = z.is_fixed() ? Verdict::entailed : Verdict::unstable;
    Scratch scratch(x.solver().store);
    const auto with_both_signs = [&](Var source) {
        Domain domain = source.domain(scratch);
        for (const Interval interval : image(domain, -1, 0)) domain.push_back(interval);
        normalize(domain);
        return domain;
    };
    return unless_failed(z.within(with_both_signs(x)) && x.within(with_both_signs(z)), verdict);
}

/// The minimum is the maximum seen in a mirror.
template <bool mirrored>
Verdict greater(Var x, Var y, Var z) {
    const auto seen = [](Interval interval) { return mirrored ? -interval : interval; };
    const Interval a = seen(x.bounds());
    const Interval b = seen(y.bounds());
    if (!z.within(seen({std::max(a.low, b.low), std::max(a.high, b.high)}))) return Verdict::failed;
    const Interval result = seen(z.bounds());
    const auto beside = [&](Interval rival) {
        return seen({rival.high < result.low ? result.low : Int::inf(), result.high});
    };
    return narrowed(x.within(beside(b)) && y.within(beside(a)));
}

// Bits

/// The least range -2^N..2^N-1 that holds both, or its upper half if neither is negative.
Interval word_range(Var x, Var y) {
    const auto [low, high] = x.bounds() | y.bounds();
    const Int reach = std::max(high, -1 - low);
    const Int size = !reach.is_finite() ? reach : reach <= 1 ? 2 : power(2, top_bit(reach) + 1);
    return {low < 0 ? -size : 0, size - 1};
}

Verdict bit_and(Var x, Var y, Var z) {
    const auto masks = [&](Var mask) { return mask.min() < 0 || z.within(Interval{0, mask.max()}); };
    return narrowed(z.within(word_range(x, y)) && masks(x) && masks(y));
}

Verdict bit_mix(Var x, Var y, Var z) { return narrowed(z.within(word_range(x, y))); }

template <bool leftwards>
Verdict shifted(Var x, Var y, Var z) {
    const Int most_places = leftwards ? y.max() : -y.min();
    const Int scale = modest_power(2, std::max<Int>(most_places, 0));
    return narrowed(z.within(Interval{x.min() * scale, x.max() * scale} | Interval{0, 0}));
}

/// The position of a bit, or the number of bits that are set.
template <std::int64_t least_operand>
Verdict bit_count(Var x, Var /*y*/, Var z) {
    if (!x.at_least(least_operand)) return Verdict::failed;
    return narrowed(z.within(Interval{0, x.max().is_finite() ? top_bit(x.max()) + 1 - least_operand : x.max()}));
}

using enum Operation::Needs;

constexpr auto operations = std::to_array<Operation>({
    {"*"_atom / 2, nothing, times},
    {"//"_atom / 2, divisor, truncated},
    {"div"_atom / 2, divisor, floored},
    {"mod"_atom / 2, divisor, modulo},
    {"rem"_atom / 2, divisor, remainder},
    {"^"_atom / 2, exponent, raised},
    {"abs"_atom / 1, nothing, absolute},
    {"max"_atom / 2, nothing, greater<false>},
    {"min"_atom / 2, nothing, greater<true>},
    {"/\\"_atom / 2, nothing, bit_and},
    {"\\/"_atom / 2, nothing, bit_mix},
    {"xor"_atom / 2, nothing, bit_mix},
    {"<<"_atom / 2, nothing, shifted<true>},
    {">>"_atom / 2, nothing, shifted<false>},
    {"msb"_atom / 1, set_bit, bit_count<1>},
    {"lsb"_atom / 1, set_bit, bit_count<1>},
    {"popcount"_atom / 1, natural, bit_count<0>},
});

}  // namespace

bool Operation::is_defined(Var x, Var y) const {
    switch (needs) {
    case divisor: return !y.contains(0);
    case exponent: return y.min() >= 0 || absolute_range(x) == Interval{1, 1};
    case set_bit: return x.min() > 0;
    case natural: return x.min() >= 0;
    case nothing: break;
    }
    return true;
}

const Operation* find_operation(Functor functor) {
    const auto found = std::ranges::find(operations, functor, &Operation::functor);
    return found != operations.end() ? &*found : nullptr;
}

void post_function(const Operation& operation, Var x, Var y, Var z) {
    Store& store = x.solver().store;
    const std::array operands{x.term(), y.term()};
    const Cell call = store.compound(operation.functor.name, std::span(operands).first(operation.functor.arity));
    const bool is_unary = operation.functor.arity == 1;
    const std::array arguments{as_cell(&operation - operations.data()), z.record(), x.record(), y.record()};
    Propagator::post(x.solver(), Kind::function, Cost::linear, is_unary ? Event::domain : Event::bounds,
                     store.compound("#="_atom, {call, z.term()}), std::span(arguments).first(is_unary ? 3 : 4));
}

/// function(Operation, Z, X) or function(Operation, Z, X, Y)
Verdict run_function(Propagator p) {
    const Operation& operation = operations[static_cast<std::size_t>(p[0].as_integer())];
    const Var z = p.var(1);
    const Var x = p.var(2);
    const Var y = p.var(p.size() - 1);
    if (!x.is_fixed() || !y.is_fixed()) return operation.narrow(x, y, z);
    return unless_failed(operation.is_defined(x, y) && z.fix(Int::apply(operation.functor, x.value(), y.value())),
                         Verdict::stable);
}

}  // namespace cornet::detail::fd
