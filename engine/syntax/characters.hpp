// The classes of characters that the reader and the writer must agree on. None depends on the C locale.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cornet::detail {

enum class CharClass : std::uint8_t {
    lower,  ///< starts a name: any letter that is not a capital
    upper,  ///< starts a variable: a capital or the underscore
    digit,  ///< 0 to 9
    mark,   ///< only continues a name: accents, and the digits of other scripts
    symbol,
    solo,
    punctuation,
    quote,
    layout,
    other,
};

inline constexpr std::array<CharClass, 128> ascii_classes = [] {
    std::array<CharClass, 128> table{};
    table.fill(CharClass::other);
    const auto assign = [&](CharClass kind, std::string_view members) {
        for (const char member : members) table[static_cast<unsigned char>(member)] = kind;
    };
    assign(CharClass::lower, "abcdefghijklmnopqrstuvwxyz");
    assign(CharClass::upper, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    assign(CharClass::digit, "0123456789");
    assign(CharClass::symbol, "#$&*+-./:<=>?@\\^~");
    assign(CharClass::solo, "!;");
    assign(CharClass::punctuation, "()[]{},|");
    assign(CharClass::quote, "'\"`");
    assign(CharClass::layout, " \t\n\v\f\r");
    return table;
}();

CharClass classify_unicode(std::int32_t code);
std::int32_t to_upper_unicode(std::int32_t code);
std::int32_t to_lower_unicode(std::int32_t code);

/// A negative code is of class `other`.
inline CharClass classify(std::int32_t code) {
    return code >= 0 && code < 128 ? ascii_classes[static_cast<std::size_t>(code)] : classify_unicode(code);
}

/// Whether it is a letter of class `lower` in a script that has capitals.
bool is_small_letter(std::int32_t code);

/// The class of the first character of a text that is not empty.
CharClass classify_first(std::string_view text);

constexpr bool is_alphanumeric(CharClass kind) { return kind <= CharClass::mark; }

/// A character in the other case, or itself if Unicode maps it to no single one.
inline std::int32_t to_upper(std::int32_t code) {
    return code >= 0x80 ? to_upper_unicode(code) : code - (code >= 'a' && code <= 'z' ? 'a' - 'A' : 0);
}
inline std::int32_t to_lower(std::int32_t code) {
    return code >= 0x80 ? to_lower_unicode(code) : code + (code >= 'A' && code <= 'Z' ? 'a' - 'A' : 0);
}

constexpr bool is_decimal_digit(std::int32_t code) { return code >= '0' && code <= '9'; }

/// The value of a digit in a radix up to 36, or 36 if it is none.
constexpr int digit_value(std::int32_t code) {
    if (is_decimal_digit(code)) return code - '0';
    const std::int32_t letter = code | 0x20;
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : 36;
}

/// The letters of the ISO escapes for the codes 7 to 13.
inline constexpr std::string_view control_escapes = "abtnvfr";

}  // namespace cornet::detail
