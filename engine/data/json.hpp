// JSON text to terms and back. Neither direction recurses, and both pay for their work and memory.
#pragma once

#include "syntax/reader.hpp"

namespace cornet::detail {

/// The terms that stand for JSON's own.
struct JsonForm {
    enum class Objects {
        dicts,
        classic,  ///< json([Key = Value, ...])
        placed,   ///< object(Line, [Key-Value, ...]), and then an array is array(Line, Items)
    };

    /// The form of dicts, with every default.
    explicit JsonForm(Store& store) : null(store.atom("null")) {}

    Cell null;
    Cell yes = "true"_atom;
    Cell no = "false"_atom;
    Objects objects = Objects::dicts;
    Quoted strings = Quoted::string;
    Cell tag_key = Cell::none();      ///< the key, if any, that holds a dict's tag
    Cell default_tag = Cell::none();  ///< without one, each tag is a new variable
};

/// Reads one value, and no further than it must to find its end. If `is_whole`, only white space may follow.
///
/// What RFC 8259 does not allow is refused with syntax_error(json(Reason)), in the context that read_term gives.
Cell read_json(Store& store, Stream& stream, const JsonForm& form, bool is_whole);

/// Skips white space, and tells whether anything follows.
bool has_more_json(Stream& stream);

struct JsonLayout {
    std::size_t width = 0;  ///< what would pass this column is spread over lines; 0 for one line
    std::size_t step = 2;   ///< of indentation
    std::size_t column = 0;
    char32_t highest = 0x10FFFF;  ///< higher characters are escaped
    bool is_spaced = false;       ///< after a comma
};

/// Appends a term. A part that is not JSON is refused, unless there are `operators` with which to write it as a string.
bool write_json(Store& store, String& out, Cell term, const JsonForm& form, const JsonLayout& layout,
                const Operators* operators = nullptr);

/// The value of [-]digits[.digits][e[sign]digits], in either dialect. None if it is too large for a float.
inline Cell read_decimal(Store& store, std::string_view text) {
    const LibraryDialect default_syntax(store);
    return read_number(store, text);
}

}  // namespace cornet::detail
