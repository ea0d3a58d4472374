// How rules spell the settings of a stream, in the order of their enumerators.
#pragma once

#include <array>
#include <string_view>

namespace cornet::detail {

template <std::size_t size>
using Names = std::array<std::string_view, size>;

inline constexpr Names<4> mode_names{"read", "write", "append", "update"};
inline constexpr Names<2> type_names{"text", "binary"};
inline constexpr Names<4> encoding_names{"utf8", "iso_latin_1", "ascii", "octet"};
inline constexpr Names<3> eof_action_names{"error", "eof_code", "reset"};
inline constexpr Names<3> buffering_names{"full", "line", "false"};
inline constexpr Names<3> newline_names{"posix", "dos", "detect"};
inline constexpr Names<4> substitute_names{"error", "prolog", "xml", "unicode"};

}  // namespace cornet::detail
