// What the text of a table's cell is. A column's type is decided from the kinds of all its cells.
#pragma once

#include "term/store.hpp"

namespace cornet::detail {

enum class CellKind {
    empty,
    whole,      ///< 42
    measure,    ///< -42, 4.2 or 4e2
    ambiguous,  ///< 4.200, which some would read as thousands
    code,       ///< 007 or +4412345678, which would lose something as a number
    styled,     ///< 4,2 or $42: no number as it stands, but perhaps in another style
    marker,     ///< NA, #DIV/0! or .., which may stand where a number is missing
    word,
};

inline constexpr std::array<std::string_view, 8> cell_kind_names{"empty", "whole",  "measure", "ambiguous",
                                                                 "code",  "styled", "marker",  "word"};

/// How a file writes its numbers. The views must last as long as this does.
class CellStyle {
public:
    explicit CellStyle(Store& store)
        : units(&store.account), missing(&store.account), store_(store), plain_(&store.account) {}

    CellKind kind_of(std::string_view text);

    /// The value of the last text, whose kind was from `whole` to `code`.
    Cell number();

    std::string_view decimal = ".";
    std::string_view thousands;
    bool is_accounting = false;        ///< (5) and 5- are negative, and a dash alone is zero
    Vector<std::string_view> units;    ///< may stand before or after a number
    Vector<std::string_view> missing;  ///< mean the same as an empty cell

private:
    CellKind read_number(std::string_view text);
    char take_signs(std::string_view& text) const;
    void take_unit(std::string_view& text) const;
    std::size_t take_digits(std::string_view& text);
    bool take_groups(std::string_view& text);

    Store& store_;
    String plain_;  ///< the number as Prolog writes it
};

}  // namespace cornet::detail
