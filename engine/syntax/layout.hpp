// Where a term's parts and comments lie in its text, for the read options subterm_positions and comments.
//
// The parser tells a Layout of each leaf it takes and each term it finishes. The Layout keeps a stack of position
// terms in step with the parser's operands, as SWI-Prolog's manual describes them, counted in characters.
#pragma once

#include "syntax/lexer.hpp"

namespace cornet::detail {

class Layout {
public:
    /// `start` is where the lexer's text begins.
    Layout(Store& store, const Lexer& lexer, const Position& start);

    /// An atomic term or a variable, in the bytes from `from` to `to`.
    void leaf(std::size_t from, std::size_t to, bool is_text = false);

    /// Each of these replaces the positions of a term's parts by the term's own. A compound term's parts include its
    /// name as a leaf, at `name_index` among them; it ends at `to`, or else with its last part.
    void compound(std::size_t arity, std::size_t name_index, std::optional<std::size_t> to = std::nullopt);
    void list(std::size_t from, std::size_t to, std::size_t parts, bool has_tail);
    void brackets(std::string_view kind, std::size_t from, std::size_t to);
    /// `parts` are the tag, and then keys and values. Each colon has been a leaf too.
    void dict(std::span<const Cell> parts, std::size_t to);

    [[nodiscard]] Cell positions() const { return stack_.back(); }

    /// Position-String for each comment. Line comments that follow each other are one.
    Cell comments();

private:
    Cell characters(std::size_t offset);
    void replace(std::size_t parts, Cell position);

    Store& store_;
    const Lexer& lexer_;
    const Position start_;
    Vector<Cell> stack_;
    std::size_t known_offset_ = 0;  ///< the last offset converted, since the next is usually near it
    std::size_t known_characters_;
};

}  // namespace cornet::detail
