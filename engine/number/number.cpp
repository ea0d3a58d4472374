// Conversions between the forms of a number, and what big operations cost.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/fault.hpp"
#include "number/big.hpp"

namespace cornet::detail {
namespace {

using Words = std::span<const std::uint64_t>;
constexpr std::size_t word_bits = 64;

/// The magnitude, least significant word first.
#if CORNET_GMP
Words words_of(const Integer& n) { return {mpz_limbs_read(n.backend().data()), mpz_size(n.backend().data())}; }

void assign_words(Integer& n, Words words) {
    std::copy(words.begin(), words.end(), mpz_limbs_write(n.backend().data(), std::ssize(words)));
    mpz_limbs_finish(n.backend().data(), std::ssize(words));
}
#else
auto words_of(const Integer& n) { return std::span(n.backend().limbs(), n.backend().size()); }

void assign_words(Integer& n, Words words) { import_bits(n, words.data(), words.data() + words.size(), 0, false); }
#endif

/// The least 64-bit integer counts as big, so that a small one can always be negated.
bool is_small(const Integer& n) {
    const auto words = words_of(n);
    return words.empty() || (words.size() == 1 && words[0] >> 63 == 0);
}

/// Rounds to nearest, ties to even.
double nearest_float(const Integer& numerator, const Integer& denominator) {
    constexpr long mantissa_bits = std::numeric_limits<double>::digits;
    constexpr long least_exponent = std::numeric_limits<double>::min_exponent - mantissa_bits;
    Integer top = abs(numerator);
    Integer bottom = denominator;
    long exponent = static_cast<long>(msb(top)) - static_cast<long>(msb(bottom)) - mantissa_bits;
    exponent = std::max(exponent, least_exponent);
    (exponent < 0 ? top : bottom) <<= std::abs(exponent);
    if (top >= bottom << mantissa_bits) {
        bottom <<= 1;
        ++exponent;
    }
    Integer mantissa;
    Integer rest;
    divide_qr(top, bottom, mantissa, rest);
    rest <<= 1;
    if (rest > bottom || (rest == bottom && bit_test(mantissa, 0))) ++mantissa;
    return std::scalbln(static_cast<double>(mantissa.convert_to<std::int64_t>() * numerator.sign()), exponent);
}

}  // namespace

void type_error(const char* type, const Number& culprit) {
    throw Fault{.kind = Fault::Kind::type, .what = type, .number = std::make_shared<Number>(culprit)};
}

Number from_integer(Integer value) {
    if (is_small(value)) return value.convert_to<std::int64_t>();
    return Number(Number::Kind::big_integer, std::make_shared<Big>(Big{std::move(value), {}}));
}

Number from_ratio(Integer numerator, Integer denominator) {
    const Integer factor = gcd(numerator, denominator) * denominator.sign();
    numerator /= factor;
    denominator /= factor;
    if (denominator == 1) return from_integer(std::move(numerator));
    if (is_small(numerator) && is_small(denominator)) {
        return Number(Fraction{numerator.convert_to<std::int64_t>(), denominator.convert_to<std::int64_t>()});
    }
    return Number(Number::Kind::big_fraction, std::make_shared<Big>(Big{std::move(numerator), std::move(denominator)}));
}

Number exact(const Number& number) {
    if (!number.is_float()) return number;
    if (!std::isfinite(number.real())) evaluation_error("undefined");
    constexpr int mantissa_bits = std::numeric_limits<double>::digits;
    int exponent = 0;
    const Integer mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(number.real(), &exponent), mantissa_bits));
    exponent -= mantissa_bits;
    const Integer scale = Integer(1) << std::abs(exponent);
    return exponent < 0 ? from_ratio(mantissa, scale) : from_integer(mantissa * scale);
}

Number checked_float(double result, double a, double b) {
    if (std::isnan(result) && !std::isnan(a) && !std::isnan(b)) return Number(Number::Kind::undefined);
    if (std::isinf(result) && std::isfinite(a) && std::isfinite(b)) return Number(Number::Kind::float_overflow);
    return Number::of_float(result);
}

const char* Number::error_name() const {
    return kind_ == Kind::undefined ? "undefined" : kind_ == Kind::zero_divisor ? "zero_divisor" : "float_overflow";
}

int Number::sign() const {
    if (is_float()) return static_cast<int>(real_ > 0) - static_cast<int>(real_ < 0);
    return is_big() ? big_->numerator.sign() : static_cast<int>(integer() > 0) - static_cast<int>(integer() < 0);
}

double Number::to_float() const {
    if (is_float()) return real_;
    if (is_small_integer()) return static_cast<double>(integer());
    if (!is_big() && small_.is_operand()) {
        return static_cast<double>(small_.numerator) / static_cast<double>(small_.denominator);
    }
    const Parts parts(*this);
    const double nearest = nearest_float(parts.numerator(), parts.denominator());
    if (std::isinf(nearest)) evaluation_error("float_overflow");
    return nearest;
}

// Packed, a number is its numerator's word count, negated if it is negative, then the words of the numerator and of
// any denominator.

std::size_t Number::packed_size() const {
    if (!is_big()) return is_integer() ? 2 : 3;
    return 1 + words_of(big_->numerator).size() + (is_integer() ? 0 : words_of(big_->denominator).size());
}

void Number::pack(std::span<std::uint64_t> words) const {
    if (is_big()) {
        const auto numerator = words_of(big_->numerator);
        words[0] = static_cast<std::uint64_t>(std::ssize(numerator) * sign());
        const auto rest = std::copy(numerator.begin(), numerator.end(), words.begin() + 1);
        if (!is_integer()) std::copy_n(words_of(big_->denominator).begin(), words.end() - rest, rest);
    } else {
        words[0] = static_cast<std::uint64_t>(sign());
        words[1] = magnitude(small_.numerator);
        if (!is_integer()) words[2] = magnitude(small_.denominator);
    }
}

Number Number::unpack(Words words) {
    const auto count = static_cast<std::int64_t>(words[0]);
    const Words numerator = words.subspan(1, magnitude(count));
    const Words denominator = words.subspan(1 + magnitude(count));
    const std::uint64_t low_denominator = denominator.empty() ? 1 : denominator[0];
    if (numerator.size() == 1 && denominator.size() <= 1 && (numerator[0] | low_denominator) >> 63 == 0) {
        return Number(
            Fraction{static_cast<std::int64_t>(numerator[0]) * count, static_cast<std::int64_t>(low_denominator)});
    }
    auto big = std::make_shared<Big>();
    assign_words(big->numerator, numerator);
    if (count < 0) big->numerator.backend().negate();
    if (!denominator.empty()) assign_words(big->denominator, denominator);
    return Number(denominator.empty() ? Kind::big_integer : Kind::big_fraction, std::move(big));
}

Number Number::borrow(Words words) {
#if CORNET_GMP
    struct Borrowed : Big {
        explicit Borrowed(Words packed) {
            mpz_clear(numerator.backend().data());
            mpz_roinit_n(numerator.backend().data(), &packed[1], static_cast<mp_size_t>(packed[0]));
        }
        ~Borrowed() { mpz_init(numerator.backend().data()); }  // GMP must not be asked to free the words
    };
    const std::size_t count = magnitude(static_cast<std::int64_t>(words[0]));
    if (count > 1 && words.size() == 1 + count) return Number(Kind::big_integer, std::make_shared<Borrowed>(words));
#endif
    return unpack(words);
}

double bit_size(const Number& number) { return static_cast<double>(number.packed_size() * word_bits); }

void afford_look(Context& context, const Number& a, const Number& b) {
    if (!a.is_big() && !b.is_big()) return;
    if (!a.is_integer() || !b.is_integer()) return afford(context, bit_size(a) + bit_size(b), Effort::quotient);
    context.fuel.burn(a.packed_size() + b.packed_size());
}

double seconds_for(double bits, Effort effort) {
    if (effort == Effort::linear) return bits * 2e-11;
#if CORNET_GMP
    return bits * std::log2(bits) * (effort == Effort::gcd ? 3.2e-9 : 1.6e-10);
#else
    // Boost multiplies by Karatsuba's method. Its division is quadratic even if the divisor is short.
    const double words = bits / word_bits;
    constexpr double slowness = sizeof(void*) == 8 ? 1 : 5;  // without instructions for products of 128 bits
    if (effort == Effort::product) return slowness * std::pow(words, std::log2(3)) * 7e-9;
    return slowness * words * words * (effort == Effort::gcd ? 20e-9 : 4e-9);
#endif
}

void afford(Context& context, double bits, Effort effort) {
    constexpr double most_bits = 4e9;                           // Boost counts bits in 32-bit words
    constexpr double untimed = CORNET_GMP ? 1 << 16 : 1 << 12;  // bits; smaller operations take microseconds
    // Of the result: the operands, the library's workspace and the copy on the heap.
    const double copies = effort == Effort::linear ? 6 : effort == Effort::gcd ? 12 : 8;
    const auto bytes = size_from(bits / 8 * copies);
    if (bits > most_bits) out_of_memory(bytes);
    context.memory.require(bytes);
    context.fuel.burn(static_cast<std::size_t>(bits / (effort == Effort::linear ? 256 : 16)));
    if (bits < untimed) return;
    if (bytes > huge_page && !Pages(bytes, 0)) out_of_memory(bytes);  // GMP ends the process if malloc fails
    context.fuel.require(seconds_for(bits, effort));
}

}  // namespace cornet::detail
