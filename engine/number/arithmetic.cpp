// The operations that all kinds of number share. Each tries machine words first.
#include <cmath>
#include <limits>

#include "base/fault.hpp"
#include "number/big.hpp"

namespace cornet::detail {
namespace {

constexpr std::int64_t least_word = std::numeric_limits<std::int64_t>::min();

bool small_integers(const Number& a, const Number& b) { return a.is_small_integer() && b.is_small_integer(); }
bool any_float(const Number& a, const Number& b) { return a.is_float() || b.is_float(); }

bool small_fractions(const Number& a, const Number& b) {
    return !a.is_big() && !b.is_big() && a.fraction().is_operand() && b.fraction().is_operand();
}

/// Addition and subtraction beyond machine words.
template <class Operation>
Number combine(Context& context, const Number& a, const Number& b, Operation operation) {
    if (any_float(a, b)) return checked_float(operation(a.to_float(), b.to_float()), a.real(), b.real());
    if (small_fractions(a, b)) return Number(operation(a.fraction(), b.fraction()));
    const bool integers = a.is_integer() && b.is_integer();
    afford(context, bit_size(a) + bit_size(b), integers ? Effort::linear : Effort::gcd);
    const Parts x(a);
    const Parts y(b);
    if (integers) return from_integer(operation(x.numerator(), y.numerator()));
    return from_ratio(operation(x.numerator() * y.denominator(), y.numerator() * x.denominator()),
                      x.denominator() * y.denominator());
}

Number float_power(double base, double exponent) {
    if (base == 0 && exponent < 0) return Number(Number::Kind::zero_divisor);
    return checked_float(std::pow(base, exponent), base, exponent);
}

}  // namespace

std::partial_ordering compare(const Number& a, const Number& b) {
    if (small_integers(a, b)) return a.integer() <=> b.integer();
    if (any_float(a, b)) {
        const auto converts_exactly = [](const Number& n) {
            return n.is_float() || (n.is_small_integer() && magnitude(n.integer()) >> 53 == 0);
        };
        if (converts_exactly(a) && converts_exactly(b)) return a.to_float() <=> b.to_float();
        if (!std::isfinite(a.real()) || !std::isfinite(b.real())) return a.real() <=> b.real();
        return compare(exact(a), exact(b));
    }
    if (small_fractions(a, b)) {
        return a.fraction().numerator * b.fraction().denominator <=> b.fraction().numerator * a.fraction().denominator;
    }
    const Parts x(a);
    const Parts y(b);
    if (a.is_integer() && b.is_integer()) return x.numerator().compare(y.numerator()) <=> 0;
    return (x.numerator() * y.denominator()).compare(y.numerator() * x.denominator()) <=> 0;
}

Number negate(const Number& a) {
    if (a.is_float()) return Number::of_float(-a.real());
    if (!a.is_big()) return Number(-a.fraction());
    return Number(a.kind(), std::make_shared<Big>(Big{-a.big().numerator, a.big().denominator}));
}

Number add(Context& context, const Number& a, const Number& b) {
    std::int64_t sum = 0;
    if (small_integers(a, b) && !__builtin_add_overflow(a.integer(), b.integer(), &sum) && sum != least_word)
        return sum;
    return combine(context, a, b, std::plus());
}

Number subtract(Context& context, const Number& a, const Number& b) {
    return b.is_small_integer() ? add(context, a, -b.integer()) : combine(context, a, b, std::minus());
}

Number multiply(Context& context, const Number& a, const Number& b) {
    std::int64_t product = 0;
    if (small_integers(a, b) && !__builtin_mul_overflow(a.integer(), b.integer(), &product) && product != least_word) {
        return product;
    }
    if (any_float(a, b)) return checked_float(a.to_float() * b.to_float(), a.real(), b.real());
    if (small_fractions(a, b)) return Number(a.fraction() * b.fraction());
    const bool integers = a.is_integer() && b.is_integer();
    const Effort effort = !integers ? Effort::gcd : a.is_big() && b.is_big() ? Effort::product : Effort::linear;
    afford(context, bit_size(a) + bit_size(b), effort);
    const Parts x(a);
    const Parts y(b);
    if (integers) return from_integer(x.numerator() * y.numerator());
    return from_ratio(x.numerator() * y.numerator(), x.denominator() * y.denominator());
}

Number ratio(Context& context, const Number& a, const Number& b) {
    if (any_float(a, b)) type_error("rational", a.is_float() ? a : b);
    if (b.sign() == 0) return Number(Number::Kind::zero_divisor);
    if (small_fractions(a, b)) return Number(a.fraction() / b.fraction());
    afford(context, bit_size(a) + bit_size(b), Effort::gcd);
    const Parts x(a);
    const Parts y(b);
    return from_ratio(x.numerator() * y.denominator(), x.denominator() * y.numerator());
}

Number power(Context& context, const Number& base, const Number& exponent) {
    if (base.is_float() || !exponent.is_integer()) return float_power(base.to_float(), exponent.to_float());
    if (exponent.sign() < 0) return ratio(context, 1, power(context, base, negate(exponent)));
    if (exponent.sign() == 0) return 1;
    if (base.is_small_integer() && magnitude(base.integer()) <= 1) {
        return bit_test(Parts(exponent).numerator(), 0) ? base : base.integer() * base.integer();
    }
    if (exponent.is_big()) out_of_memory();
    const double base_bits = base.is_small_integer() ? std::log2(magnitude(base.integer())) : bit_size(base);
    const double bits = base_bits * exponent.to_float();
    if (bits < 62) {
        std::int64_t result = 1;
        for (std::int64_t i = 0; i < exponent.integer(); ++i) result *= base.integer();
        return result;
    }
    afford(context, bits, base.is_integer() ? Effort::product : Effort::gcd);
    const Parts x(base);
    const auto times = static_cast<unsigned>(exponent.integer());
    if (base.is_integer()) return from_integer(pow(x.numerator(), times));
    return from_ratio(pow(x.numerator(), times), pow(x.denominator(), times));
}

Number round(const Number& a) {
    if (a.is_integer()) return a;
    if (a.is_float()) {
        const double whole = nearest_whole(a.real());
        return std::abs(whole) < 0x1p62 ? static_cast<std::int64_t>(whole) : exact(a);
    }
    const Parts x(a);
    return from_integer((2 * x.numerator() + a.sign() * x.denominator()) / (2 * x.denominator()));
}

}  // namespace cornet::detail
