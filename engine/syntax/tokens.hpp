// The shapes of single tokens. Each function looks at the start of a text; a length of 0 means that nothing matches.
#pragma once

#include "term/store.hpp"

namespace cornet::detail {

std::size_t match_layout(std::string_view text);
std::size_t match_line(std::string_view text);
std::size_t match_alphanumerics(std::string_view text);
std::size_t match_symbols(std::string_view text);
bool is_full_stop(std::string_view text);

/// The characters that stand for themselves between quotes.
std::size_t match_plain_characters(std::string_view text);

struct Character {
    static constexpr std::int32_t nothing = -1;  ///< what a line continuation stands for

    std::size_t length;
    std::int32_t code = nothing;
    const char* error = nullptr;
};

/// One character or escape sequence inside quotes, from a text that is not empty.
Character match_quoted_character(std::string_view text, bool iso);

struct Numeral {
    std::size_t length;
    Cell value = Cell::none();
    const char* error = nullptr;
};

/// A number without a sign, from a text that starts with a digit.
Numeral match_number(Store& store, std::string_view text);

}  // namespace cornet::detail
