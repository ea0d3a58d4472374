// How atoms and strings are spelt so that they read back.
#pragma once

#include <string_view>

#include "base/memory.hpp"

namespace cornet::detail {

/// Whether an atom reads back only in quotes.
bool needs_quotes(std::string_view name);

/// Whether a text reads as a variable.
bool is_variable_name(std::string_view name);

/// Appends text between quotes, with escapes: octal ones if `iso`, otherwise hexadecimal.
void append_quoted(String& out, std::string_view text, char quote, bool iso);

/// Whether two tokens would read as something else unless a space parts them. Neither may be empty.
bool would_merge(std::string_view before, std::string_view after);

}  // namespace cornet::detail
