// The bridge to Boost.Multiprecision, private to this folder.
#pragma once

#if CORNET_GMP
#include <boost/multiprecision/gmp.hpp>
#else
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC loses track of which member of Boost's union is in use
#endif
#include <boost/multiprecision/cpp_int.hpp>
#pragma GCC diagnostic pop
#endif

#include <cmath>

#include "number/number.hpp"

namespace cornet::detail {

#if CORNET_GMP
using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
#else
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
#endif

/// In lowest terms. An integer leaves the denominator at zero.
struct Big {
    Integer numerator;
    Integer denominator;
};

/// The numerator and denominator of an integer or rational, borrowed where they are big already.
class Parts {
public:
    explicit Parts(const Number& number) : number_(number) {
        if (!number.is_big()) numerator_ = number.fraction().numerator;
    }

    [[nodiscard]] const Integer& numerator() const { return number_.is_big() ? number_.big().numerator : numerator_; }
    [[nodiscard]] Integer denominator() const {
        if (number_.kind() == Number::Kind::big_fraction) return number_.big().denominator;
        return number_.fraction().denominator;
    }

private:
    const Number& number_;
    Integer numerator_;
};

Number from_integer(Integer value);

/// Reduces to lowest terms. The denominator must not be zero.
Number from_ratio(Integer numerator, Integer denominator);

/// std::round, which MinGW gets wrong just below a half.
inline double nearest_whole(double x) {
    const double whole = std::trunc(x);
    return std::abs(x - whole) >= 0.5 ? whole + std::copysign(1.0, x) : whole;
}

/// The rational that equals a float exactly. Other numbers pass unchanged.
Number exact(const Number& number);

/// Gives the error for a result that is not finite, unless an operand was not finite either.
Number checked_float(double result, double a = 0, double b = 0);

/// An upper bound on the bits in an integer or rational.
double bit_size(const Number& number);

/// How the time of an operation grows with the size of its numbers.
enum class Effort { linear, product, quotient, gcd };

/// About the most that an operation takes, by the size of all its operands.
double seconds_for(double bits, Effort effort);

/// An operation on big numbers cannot be interrupted, so this refuses one that would not fit the budgets.
void afford(Context& context, double bits, Effort effort);

}  // namespace cornet::detail
