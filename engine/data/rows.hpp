// A table's text as rows of cells: RFC 4180, and what people and spreadsheets add to it.
//
// Lines end in any way, and inside a cell all become LF. Spaces around a cell are dropped, unless they are within its
// quotes. A quote is special only at the start of a cell. A row whose cells are all empty is no row.
#pragma once

#include "stream/stream.hpp"
#include "term/error.hpp"

namespace cornet::detail {

/// error(What, line(Line)), which the library puts into words.
[[noreturn]] void table_error(Store& store, Cell what, std::size_t line);

class Rows {
public:
    Rows(Store& store, Stream& stream, char separator, bool has_quotes);

    /// Moves to the next row, if there is one. Throws a table_error for bad quotes or bad text.
    bool next();

    /// Passes over a line unread, if there is one.
    bool skip_line();

    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t size() const { return cells_.size(); }

    /// The number of cells up to the last that is not empty.
    [[nodiscard]] std::size_t filled() const { return filled_; }

    /// Those past the row's end are empty. A view lasts until the stream is next read.
    std::string_view operator[](std::size_t index) const {
        if (index >= size()) return {};
        const auto [start, size, is_quoted] = cells_[index];
        return {(is_quoted ? unquoted_.data() : row_.data()) + start, size};
    }

    /// The lines on which rows start that are to be passed over, in order.
    Vector<std::size_t> omitted;

private:
    static constexpr int end = -1;

    /// Where a cell's text is: in the row, or else in `unquoted_`.
    struct Span {
        std::size_t start;
        std::size_t size;
        bool is_quoted;
    };

    int peek() { return at_ < ahead_.size() || refill() ? static_cast<unsigned char>(ahead_[at_]) : end; }
    bool refill();
    void catch_up();
    void skip_blanks() {
        for (int next = peek(); (next == ' ' || next == '\t') && next != separator_; next = peek()) ++at_;
    }
    void pass_line_end();
    template <class Stops>
    void move_to(Stops stops);
    void read_row();
    void skip_row();
    void check_text() const;
    Span read_plain();
    Span read_quoted();

    Store& store_;
    Stream& stream_;
    char separator_;
    bool has_quotes_;
    std::string_view ahead_;  ///< what the stream has not consumed, which starts with the row under way
    std::string_view row_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::size_t filled_ = 0;
    String unquoted_;
    Vector<Span> cells_;
};

}  // namespace cornet::detail
