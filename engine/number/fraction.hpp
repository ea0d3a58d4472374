// Small rationals in machine integers. Operands have parts below 2^31, so no product overflows.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cornet::detail {

/// In lowest terms, with a positive denominator.
struct Fraction {
    std::int64_t numerator;
    std::int64_t denominator;

    /// Whether it may be an operand of the functions below.
    [[nodiscard]] constexpr bool is_operand() const {
        constexpr std::int64_t bound = std::int64_t{1} << 31;
        return -bound < numerator && numerator < bound && denominator < bound;
    }
};

constexpr std::uint64_t magnitude(std::int64_t n) {
    return n < 0 ? 0 - static_cast<std::uint64_t>(n) : static_cast<std::uint64_t>(n);
}

/// For a positive divisor. Many processors divide half words three times as fast as whole ones.
constexpr std::uint64_t divided(std::uint64_t dividend, std::uint64_t divisor) {
    if ((dividend | divisor) >> 32 != 0) return dividend / divisor;
    return static_cast<std::uint32_t>(dividend) / static_cast<std::uint32_t>(divisor);
}
constexpr std::int64_t divided(std::int64_t dividend, std::int64_t divisor) {
    const auto quotient = static_cast<std::int64_t>(divided(magnitude(dividend), magnitude(divisor)));
    return dividend < 0 ? -quotient : quotient;
}

/// The greatest common divisor of an operand's part and a positive one. One division brings the two to the same
/// size; the binary method, which has no unpredictable branch in its loop, does the rest.
constexpr std::int64_t common_factor(std::int64_t a, std::int64_t b) {
    std::uint64_t small = std::min(magnitude(a), magnitude(b));
    const std::uint64_t large = std::max(magnitude(a), magnitude(b));
    if (small <= 1) return static_cast<std::int64_t>(small == 0 ? large : 1);
    std::uint64_t rest = large - divided(large, small) * small;
    if (rest == 0) return static_cast<std::int64_t>(small);
    const int twos = std::countr_zero(small | rest);
    small >>= std::countr_zero(small);
    do {
        rest >>= std::countr_zero(rest);
        const std::uint64_t least = std::min(small, rest);
        rest = std::max(small, rest) - least;
        small = least;
    } while (rest != 0);
    return static_cast<std::int64_t>(small << twos);
}

constexpr Fraction operator-(Fraction a) { return {-a.numerator, a.denominator}; }

constexpr Fraction operator+(Fraction a, Fraction b) {
    const std::int64_t shared = common_factor(a.denominator, b.denominator);
    if (shared == 1) return {a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator};
    const std::int64_t a_rest = divided(a.denominator, shared);
    const std::int64_t sum = a.numerator * divided(b.denominator, shared) + b.numerator * a_rest;
    const std::int64_t factor = common_factor(sum, shared);
    return {divided(sum, factor), a_rest * divided(b.denominator, factor)};
}

constexpr Fraction operator-(Fraction a, Fraction b) { return a + -b; }

constexpr Fraction operator*(Fraction a, Fraction b) {
    const std::int64_t factor = common_factor(a.numerator, b.denominator) * common_factor(b.numerator, a.denominator);
    const Fraction product{a.numerator * b.numerator, a.denominator * b.denominator};
    return factor == 1 ? product : Fraction{divided(product.numerator, factor), divided(product.denominator, factor)};
}

/// `b` must not be zero.
constexpr Fraction operator/(Fraction a, Fraction b) {
    return a * (b.numerator < 0 ? Fraction{-b.denominator, -b.numerator} : Fraction{b.denominator, b.numerator});
}

}  // namespace cornet::detail
