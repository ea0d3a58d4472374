#include "data/rows.hpp"

#include <numeric>

namespace cornet::detail {
namespace {

bool ends_line(int byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

void table_error(Store& store, Cell what, std::size_t line) {
    throw_now(refuse(store, what, {}, store.compound("line", {store.integer(line)})));
}

Rows::Rows(Store& store, Stream& stream, char separator, bool has_quotes)
    : omitted(&store.account),
      store_(store),
      stream_(stream),
      separator_(separator),
      has_quotes_(has_quotes),
      unquoted_(&store.account),
      cells_(&store.account) {
    stream.begin_reading();
    ahead_ = stream.unread();
}

void Rows::catch_up() {
    row_ = ahead_.substr(0, at_);
    stream_.consume(at_);
    ahead_.remove_prefix(std::exchange(at_, 0));
}

bool Rows::refill() {
    const bool has_more = stream_.fill();
    ahead_ = stream_.unread();
    return has_more;
}

void Rows::pass_line_end() {
    if (peek() == '\r') ++at_;
    if (peek() == '\n') ++at_;
}

template <class Stops>
void Rows::move_to(Stops stops) {
    do {
        at_ = static_cast<std::size_t>(std::find_if(ahead_.begin() + at_, ahead_.end(), stops) - ahead_.begin());
    } while (at_ == ahead_.size() && refill());
}

bool Rows::skip_line() {
    if (peek() == end) return false;
    move_to(ends_line);
    pass_line_end();
    catch_up();
    return true;
}

bool Rows::next() {
    for (filled_ = 0; filled_ == 0; store_.fuel.burn()) {
        if (peek() == end) return false;
        line_ = stream_.position.line;
        if (std::ranges::binary_search(omitted, line_)) {
            skip_line();
        } else {
            read_row();
        }
    }
    return true;
}

void Rows::read_row() {
    unquoted_.clear();
    cells_.clear();
    for (;; ++at_) {
        skip_blanks();
        Span& cell = cells_.emplace_back();
        cell = has_quotes_ && peek() == '"' ? read_quoted() : read_plain();
        if (cell.size > 0) filled_ = cells_.size();
        if (peek() != separator_) break;
    }
    pass_line_end();
    catch_up();
    // A zero byte is valid UTF-8, but here it is the sign of UTF-16, or of a file that is not text.
    if (row_.find('\0') != std::string_view::npos) table_error(store_, store_.atom("zero_byte"), line_);
    const bool is_ascii = (std::reduce(row_.begin(), row_.end(), 0, std::bit_or()) & 0x80) == 0;
    if (!is_ascii && !is_utf8(row_)) table_error(store_, store_.atom("encoding"), line_);
}

[[gnu::always_inline]] inline Rows::Span Rows::read_plain() {
    const std::size_t start = at_;
    move_to([separator = separator_](char byte) { return byte == separator || ends_line(byte); });
    std::size_t stop = at_;
    while (stop > start && (ahead_[stop - 1] == ' ' || ahead_[stop - 1] == '\t')) --stop;
    return {start, stop - start, false};
}

Rows::Span Rows::read_quoted() {
    const std::size_t start = unquoted_.size();
    for (++at_;;) {
        const std::size_t from = at_;
        move_to([](char byte) { return byte == '"' || byte == '\r'; });
        if (peek() == end) table_error(store_, store_.atom("unclosed_quote"), line_);
        unquoted_ += ahead_.substr(from, at_ - from);
        if (peek() == '\r') {
            pass_line_end();
            unquoted_ += '\n';
            continue;
        }
        ++at_;
        if (peek() != '"') break;
        unquoted_ += ahead_[at_++];
    }
    skip_blanks();
    if (peek() != separator_ && peek() != end && !ends_line(peek())) {
        table_error(store_, store_.atom("text_after_quote"), line_);
    }
    return {start, unquoted_.size() - start, true};
}

}  // namespace cornet::detail
