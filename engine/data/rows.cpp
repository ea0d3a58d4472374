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
            skip_row();
        } else {
            read_row();
            check_text();
        }
    }
    return true;
}

/// One whose quotes are wrong ends with its line.
void Rows::skip_row() {
    try {
        read_row();
    } catch (const Fault& fault) {
        fault.rethrow_unless(Fault::Kind::term);
        at_ = 0;
        skip_line();
    }
    filled_ = 0;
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
}

/// A zero byte is valid UTF-8, but here it is the sign of UTF-16, or of a file that is not text. Likewise, what Latin-1
/// has as control characters are the quotes and the euro of Windows-1252.
void Rows::check_text() const {
    if (row_.find('\0') != std::string_view::npos) table_error(store_, store_.atom("zero_byte"), line_);
    if ((std::reduce(row_.begin(), row_.end(), 0, std::bit_or()) & 0x80) == 0) return;
    for (std::string_view rest = row_; !rest.empty();) {
        const std::int32_t code = take_utf8(rest);
        if (code < 0) table_error(store_, store_.atom("encoding"), line_);
        const bool is_from_windows = code >= 0x80 && code < 0xA0 && stream_.encoding() != Encoding::utf8;
        if (is_from_windows) table_error(store_, store_.atom("windows_1252"), line_);
    }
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
