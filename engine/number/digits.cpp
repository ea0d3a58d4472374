// Numbers to and from text.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>

#include "number/big.hpp"
#include "platform/text.hpp"

namespace cornet::detail {
namespace {

void append_word(String& out, std::int64_t value, int radix) {
    std::array<char, 65> digits;
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, radix).ptr);
}

constexpr Effort conversion = CORNET_GMP ? Effort::gcd : Effort::quotient;

#if CORNET_GMP
Integer parse_big(std::string_view digits, int radix) {
    Integer value;
    mpz_set_str(value.backend().data(), std::string(digits).c_str(), radix);
    return value;
}

void append_big(String& out, const Integer& value, int radix) {
    const std::size_t start = out.size();
    out.resize(start + mpz_sizeinbase(value.backend().data(), radix) + 1);
    out.resize(start + std::strlen(mpz_get_str(out.data() + start, radix, value.backend().data())));
}
#else
// Boost converts only radixes 8, 10 and 16, so these go a word at a time.
std::size_t digits_in_word(int radix) { return static_cast<std::size_t>(62 / std::log2(radix)); }

Integer parse_big(std::string_view digits, int radix) {
    const std::size_t word_digits = digits_in_word(radix);
    Integer value;
    for (std::size_t at = 0; at < digits.size(); at += word_digits) {
        const std::string_view part = digits.substr(at, word_digits);
        std::int64_t word = 0;
        std::from_chars(part.data(), part.data() + part.size(), word, radix);
        value = value * pow(Integer(radix), static_cast<unsigned>(part.size())) + word;
    }
    return value;
}

void append_big(String& out, const Integer& value, int radix) {
    const std::size_t word_digits = digits_in_word(radix);
    const Integer unit = pow(Integer(radix), static_cast<unsigned>(word_digits));
    String reversed(out.get_allocator());
    for (Integer rest = abs(value), higher, word; rest != 0; rest.swap(higher)) {
        divide_qr(rest, unit, higher, word);
        String part(out.get_allocator());
        append_word(part, word.convert_to<std::int64_t>(), radix);
        reversed.append(part.rbegin(), part.rend()).append(higher == 0 ? 0 : word_digits - part.size(), '0');
    }
    out.append(value < 0 ? "-" : "").append(reversed.rbegin(), reversed.rend());
}
#endif

void append_float(String& out, double value) {
    if (!std::isfinite(value)) {
        out += std::isnan(value) ? "1.5NaN" : value < 0 ? "-1.0Inf" : "1.0Inf";
        return;
    }
    const bool plain =
        value == 0 || (std::abs(value) >= 1e-4 && (std::abs(value) < 1e15 || value != std::trunc(value)));
    const auto notation = plain ? std::chars_format::fixed : std::chars_format::scientific;
    std::array<char, 32> buffer;
    char* const begin = buffer.data();
    const std::string_view text(begin, platform::write_float(begin, begin + buffer.size(), value, notation));
    const std::string_view mantissa = text.substr(0, text.find('e'));
    out.append(mantissa).append(mantissa.find('.') == std::string_view::npos ? ".0" : "");
    if (plain) return;
    const std::string_view exponent = text.substr(mantissa.size() + 2);
    out.append(text.substr(mantissa.size(), 2)).append(exponent.substr(exponent.find_first_not_of('0')));
}

}  // namespace

Number parse_integer(Context& context, std::string_view digits, int radix) {
    std::int64_t word = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), word, radix).ec == std::errc()) return word;
    afford(context, static_cast<double>(digits.size()) * std::log2(radix), conversion);
    return from_integer(parse_big(digits, radix));
}

void append_integer(Context& context, String& out, const Number& integer, int radix) {
    if (!integer.is_big()) return append_word(out, integer.integer(), radix);
    afford(context, bit_size(integer), conversion);
    append_big(out, integer.big().numerator, radix);
}

void append_number(Context& context, String& out, const Number& number) {
    if (number.is_float()) return append_float(out, number.real());
    if (number.is_integer()) return append_integer(context, out, number, 10);
    const Parts parts(number);
    append_integer(context, out, from_integer(parts.numerator()), 10);
    out += 'r';
    append_integer(context, out, from_integer(parts.denominator()), 10);
}

}  // namespace cornet::detail
