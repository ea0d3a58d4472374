// Text as an argument of a builtin. Atoms and strings are viewed where they lie; anything else is first spelt out as
// a string on the heap.
#pragma once

#include <algorithm>
#include <bitset>

#include "builtins/builtin.hpp"
#include "syntax/reader.hpp"

namespace cornet::detail {

Text text_of_number(Machine& m, Cell number);

/// An atom, a string or a number.
template <>
struct Argument<Text> {
    [[gnu::always_inline]] static Checked<Text> from(Machine& m, Cell cell) {
        if (cell.is_atom()) return m.atoms.text(cell.as_atom());
        if (cell.is_string()) return string_of(cell);
        if (!cell.is_number()) return type_error(m, "text", cell);
        return text_of_number(m, cell);
    }
};

/// The same, for the ISO predicates: under the iso flag a number does not pass.
struct AtomText : Text {};

template <>
struct Argument<AtomText> {
    [[gnu::always_inline]] static Checked<AtomText> from(Machine& m, Cell cell) {
        if (cell.is_atom()) return AtomText{m.atoms.text(cell.as_atom())};
        if (cell.is_string()) return AtomText{string_of(cell)};
        if (m.flags.iso || !cell.is_number()) return type_error(m, "atom", cell);
        return AtomText{text_of_number(m, cell)};
    }
};

/// An atom, a string, a number, or a list of codes or characters. Here [] is the empty text.
struct AnyText : Text {};

template <>
struct Argument<AnyText> {
    static Checked<AnyText> from(Machine& m, Cell cell);
};

/// Atomic text, or else a list of codes or characters. Here [] is an atom.
struct SpeltText : Text {};

template <>
struct Argument<SpeltText> {
    static Checked<SpeltText> from(Machine& m, Cell cell);
};

/// A one-character atom. Outside ISO, a code or a one-character string passes too.
template <>
struct Argument<char32_t> {
    static Checked<char32_t> from(Machine& m, Cell cell);
};

/// The code of an integer that must be a character code.
char32_t character_code(Machine& m, Cell cell);

/// The code of a one-character atom, or -1 for any other term.
inline std::int32_t code_of_character(Machine& m, Cell cell) {
    if (!cell.is_atom()) return -1;
    const Text text = m.atoms.text(cell.as_atom());
    std::string_view name = text.view();
    return text.length() == 1 ? take_utf8(name) : -1;
}

/// A character as a code, or as an atom if `form` is Quoted::chars. The code -1 is the atom end_of_file.
Cell character_term(Machine& m, std::int32_t code, Quoted form);

/// Appends the text of an atom, a string or a number.
void append_text(Machine& m, String& out, Cell atomic);

/// The text in a list of codes or characters. Under the iso flag, `form` says which of the two it must be.
Checked<String> text_of_list(Machine& m, Cell list, Quoted form);

/// Unifies `result` with the text in the given form. An atom, string or number matches if it is spelt the same.
bool unify_text(Machine& m, Cell result, std::string_view text, Quoted form);

/// The separators or the padding of split_string/4 and read_string/5.
class CharacterSet {
public:
    CharacterSet(Machine& m, Text members);

    [[nodiscard]] bool contains(std::int32_t code) const {
        return code < std::ssize(ascii_) ? ascii_[static_cast<std::size_t>(code)]
                                         : std::ranges::binary_search(others_, code);
    }

    /// The offset of the first member in `text`, or its size.
    [[nodiscard]] std::size_t find_in(std::string_view text) const;

    [[nodiscard]] std::string_view strip_front(std::string_view text) const;
    [[nodiscard]] std::string_view strip_back(std::string_view text) const;

private:
    std::bitset<0x80> ascii_;
    Vector<std::int32_t> others_;  ///< sorted
};

template <>
struct Argument<CharacterSet> {
    static Checked<CharacterSet> from(Machine& m, Cell cell) {
        return Argument<AnyText>::from(m, cell).then([&](Text text) { return Checked(CharacterSet(m, text)); });
    }
};

}  // namespace cornet::detail
