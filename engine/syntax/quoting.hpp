// How atoms and strings are spelt so that they read back.
#pragma once

#include <string_view>

#include "base/memory.hpp"

namespace cornet::detail {

/// Whether an atom reads back only in quotes.
bool needs_quotes(std::string_view name);

/// Whether a text reads as a variable.
bool is_variable_name(std::string_view name);

struct Quoting {
    bool escapes = true;                ///< or else a quote is doubled, and all else stands as it is
    char32_t highest = 0x10FFFF;        ///< any higher code is escaped, since the output cannot hold it
    char32_t first_unicode = 0x110000;  ///< codes from here on are escaped as Escape::unicode

    [[nodiscard]] bool can_hold(std::string_view text) const;
};

/// Appends text between quotes. Other numeric escapes are octal if `iso`, and otherwise hexadecimal.
void append_quoted(String& out, std::string_view text, char quote, const Quoting& quoting, bool iso);

/// Whether two tokens would read as something else unless a space parts them. Neither may be empty.
bool would_merge(std::string_view before, std::string_view after);

}  // namespace cornet::detail
