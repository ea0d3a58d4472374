// Operations on text that some systems have, and that the others need built.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#ifndef __GLIBC__
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>
#endif

namespace cornet::detail::platform {

/// string_view::find, in linear time.
inline std::size_t find_part(std::string_view text, std::string_view part) {
#ifdef __GLIBC__
    const auto* const found = static_cast<const char*>(::memmem(text.data(), text.size(), part.data(), part.size()));
    return found != nullptr ? static_cast<std::size_t>(found - text.data()) : std::string_view::npos;
#else
    constexpr std::size_t short_part = 32;
    if (part.size() <= short_part) return text.find(part);
    const auto found = boost::algorithm::knuth_morris_pratt_search(text, part).first;
    return found != text.end() ? static_cast<std::size_t>(found - text.begin()) : std::string_view::npos;
#endif
}

/// The nearest float to unsigned digits with an optional fraction and exponent. It is infinite if they are too large.
inline double read_float(std::string_view text) {
#ifdef __cpp_lib_to_chars
    if (double value = 0; std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc())
        return value;
#endif
    // To strtod the point is whatever the host's locale says, so it is taken out, and the exponent makes up for that.
    const std::size_t letter = std::min(text.find_first_of("eE"), text.size());
    std::string digits(text.substr(0, letter));
    const std::size_t point = digits.find('.');
    if (point != std::string::npos) digits.erase(point, 1);
    const auto decimals = static_cast<long long>(digits.size() - std::min(point, digits.size()));
    const std::string power(text.substr(std::min(letter + 1, text.size())));
    const long long exponent = std::max(std::strtoll(power.c_str(), nullptr, 10), -(1LL << 62));
    return std::strtod((digits + 'e' + std::to_string(exponent - decimals)).c_str(), nullptr);
}

// std::to_chars for finite floats, with room enough: in the fewest digits that read back, or to a precision. An
// exponent may have one digit only in the first. Its tables would be a tenth of the WebAssembly module, whose host has
// its own.
#ifdef __EMSCRIPTEN__
char* write_float(char* begin, char* end, double value, std::chars_format notation);
char* write_float(char* begin, char* end, double value, std::chars_format notation, int precision);
#else
template <class... Precision>
char* write_float(char* begin, char* end, double value, std::chars_format notation, Precision... precision) {
    return std::to_chars(begin, end, value, notation, precision...).ptr;
}
#endif

}  // namespace cornet::detail::platform
