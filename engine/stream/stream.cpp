#include "stream/stream.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>

#include "term/error.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t block_size = 16384;
constexpr std::int32_t replacement_character = 0xFFFD;

/// How many bytes a character has, going by its first.
std::size_t sequence_length(char first) {
    return static_cast<std::size_t>(std::clamp(std::countl_one(static_cast<unsigned char>(first)), 1, 4));
}

/// Whether these are eight bytes from 0x20 to 0x7F. A lower one borrows, which sets its top bit.
bool is_printable_word(std::string_view bytes) {
    std::uint64_t word = 0;
    if (bytes.size() != sizeof word) return false;
    std::memcpy(&word, bytes.data(), sizeof word);
    return (((word - 0x2020202020202020U) | word) & 0x8080808080808080U) == 0;
}

[[gnu::always_inline]] inline void pass_byte(Position& position, char byte) {
    ++position.bytes;
    if ((byte & 0xC0) == 0x80) return;
    ++position.characters;
    if (static_cast<unsigned char>(byte) >= ' ') {
        ++position.column;
    } else if (byte == '\n' || byte == '\r') {
        if (byte == '\r' || !position.after_return) ++position.line;
        position.column = 0;
    } else if (byte == '\b') {
        position.column -= position.column > 0 ? 1 : 0;
    } else {
        position.column = (byte == '\t' ? position.column | 7 : position.column) + 1;
    }
    position.after_return = byte == '\r';
}

}  // namespace

void Position::advance(std::string_view text) {
    Position next = *this;  // a local, which the bytes cannot alias
    for (std::string_view word; !text.empty(); text.remove_prefix(word.size())) {
        word = text.substr(0, sizeof(std::uint64_t));
        if (is_printable_word(word)) {
            next.pass_printable(word.size());
        } else {
            for (const char byte : word) pass_byte(next, byte);
        }
    }
    *this = next;
}

Cell Position::term(Store& store) const {
    return store.compound("$stream_position", {store.integer(characters), store.integer(line), store.integer(column),
                                               store.integer(bytes)});
}

Stream::Stream(Store& store, std::int64_t id, std::unique_ptr<Device> device, Mode mode)
    : file_name(&store.memory.streams),
      aliases(&store.memory.streams),
      rehearsal(store.rehearsal),
      store_(store),
      id_(id),
      device_(std::move(device)),
      mode_(mode),
      buffer_(&store.memory.streams) {}

template <class Transfer>
auto Stream::use_device(std::string_view action, Transfer transfer) {
    try {
        return transfer();
    } catch (const std::system_error& error) {
        io_error(action, error.code());
    }
}

void Stream::io_error(std::string_view action, std::error_code code) {
    constexpr std::array standard_names{"user_input", "user_output", "user_error"};
    const Cell culprit = id_ < std::ssize(standard_names) ? store_.atom(standard_names.at(id_)) : term();
    const std::string place = file_name.empty() ? "" : std::string(file_name) + ": ";
    throw_now(refuse(store_, store_.compound("io_error", {store_.atom(action), culprit}), place + code.message()));
}

Cell Stream::context(const Position& at) const {
    const bool is_file = !file_name.empty();
    return store_.compound(is_file ? "file" : "stream",
                           {is_file ? store_.atom(file_name) : term(), store_.integer(at.line),
                            store_.integer(at.column + 1), store_.integer(at.characters)});
}

void Stream::advance(std::string_view text) {
    position.advance(text);
    if (encoding_ != Encoding::utf8) position.bytes -= text.size() - count_characters(text);
}

void Stream::drop_buffer() {
    buffer_.clear();
    next_ = lines_end_ = 0;
    exhausted_ = past_end_ = false;
}

void Stream::set_device(std::unique_ptr<Device> device) {
    device_ = std::move(device);
    unreported_.clear();
    drop_buffer();
}

void Stream::set_encoding(Encoding encoding) {
    if (is_input()) {
        const String text(unread(), &store_.account);
        buffer_.clear();
        next_ = 0;
        if (encoding_ == Encoding::utf8) buffer_ = text;
        for (std::string_view rest = text; encoding_ != Encoding::utf8 && !rest.empty();) {
            buffer_ += static_cast<char>(take_utf8(rest));
        }
        if (encoding != Encoding::utf8) widen_from(0);
        lines_end_ = buffer_.find_last_of("\r\n") + 1;
    }
    encoding_ = encoding;
}

std::int64_t Stream::seek(std::int64_t offset, Whence whence) {
    require_own();
    flush();
    if (is_input() && whence == Whence::current) {
        offset -= static_cast<std::int64_t>(encoding_ == Encoding::utf8 ? unread().size() : count_characters(unread()));
    }
    const auto reached = use_device("seek", [&] { return device_->seek(offset, whence); });
    if (!reached) throw_now(permission_error(store_, "reposition", "stream", term()));
    drop_buffer();
    const auto bytes = static_cast<std::size_t>(*reached);
    if (bytes == 0) position = {};
    if (bytes != position.bytes) position.characters = position.bytes = bytes;
    return *reached;
}

void Stream::require_own() const {
    if (id_ < store_.rehearsal) store_.require_effects();
}

void Stream::write(std::string_view text) {
    if (id_ < store_.rehearsal) return;
    const std::size_t start = buffer_.size();
    if (encoding_ == Encoding::utf8 && newline != Newline::dos) {
        buffer_ += text;
    } else {
        append_converted(text);
    }
    position.advance(text);
    position.bytes += buffer_.size() - start - text.size();
    if (!text.empty()) last_written = text.back();
    const bool ends_line = buffering == Buffering::line && text.find('\n') != std::string_view::npos;
    if (ends_line || buffering == Buffering::none || buffer_.size() >= block_size) flush();
    store_.fuel.burn_text(text);
}

void Stream::append_converted(std::string_view text) {
    const std::size_t start = buffer_.size();
    for (bool is_after_return = last_written == '\r'; !text.empty();) {
        const auto code = static_cast<char32_t>(take_utf8(text));
        if (code == '\n' && newline == Newline::dos && !is_after_return) buffer_ += '\r';
        is_after_return = code == '\r';
        if (encoding_ == Encoding::utf8) {
            append_utf8(buffer_, code);
        } else if (code <= highest_code()) {
            buffer_ += static_cast<char>(code);
        } else if (substitute == Substitute::xml) {
            buffer_ += "&#" + std::to_string(code) + ";";
        } else if (substitute != Substitute::error) {
            append_escape(buffer_, code, substitute == Substitute::prolog ? Escape::hexadecimal : Escape::unicode);
        } else {
            buffer_.resize(start);
            representation_error("encoding");
        }
    }
}

void Stream::put(char32_t code) {
    String text(&store_.account);
    append_utf8(text, code);
    write(text);
}

void Stream::flush() {
    use_device("write", [&] { hand_over(); });
    if (unreported_) io_error("write", std::exchange(unreported_, {}));
}

void Stream::finish() {
    flush();
    use_device("close", [&] { device_->close(); });
}

void Stream::flush_quietly() noexcept {
    try {
        hand_over();
    } catch (const std::system_error& error) {
        unreported_ = error.code();
    } catch (...) {
        return;  // the host's own exception, which reaches it by another way
    }
}

void Stream::hand_over() {
    if (is_input() || buffer_.empty()) return;
    if (before_transfer) before_transfer();
    try {
        device_->write(buffer_);
    } catch (...) {
        release(buffer_);  // so that one failure is reported once
        throw;
    }
    if (buffer_.size() > 2 * block_size) release(buffer_);
    buffer_.clear();
}

bool Stream::fill() {
    if (exhausted_) return false;
    require_own();
    if (before_transfer) before_transfer();
    buffer_.erase(0, next_);
    lines_end_ -= std::min(lines_end_, std::exchange(next_, 0));

    std::array<char, block_size> block;
    const std::size_t count = use_device("read", [&] { return device_->read(block); });
    const std::size_t start = buffer_.size();
    buffer_.append(block.data(), count);
    if (encoding_ != Encoding::utf8) widen_from(start);
    std::size_t line_end = buffer_.size();
    while (line_end > start && buffer_[line_end - 1] != '\n' && buffer_[line_end - 1] != '\r') --line_end;
    if (line_end > start) lines_end_ = line_end;
    exhausted_ = count == 0;
    store_.fuel.burn_bytes(count);
    return count > 0;
}

/// Turns each byte from `start` on into the character with that code.
void Stream::widen_from(std::size_t start) {
    const String bytes(buffer_, start, &store_.account);
    buffer_.resize(start);
    for (const char byte : bytes) append_utf8(buffer_, static_cast<unsigned char>(byte));
}

void Stream::consume(std::size_t bytes) {
    store_.fuel.owe(1 + bytes / Fuel::bytes_per_unit);
    advance(unread().substr(0, bytes));
    next_ += bytes;
}

void Stream::begin_reading() {
    require_own();
    if (!past_end_) return;
    if (eof_action == EofAction::error) throw_now(permission_error(store_, "input", "past_end_of_stream", term()));
    if (eof_action == EofAction::reset) exhausted_ = past_end_ = false;
}

std::int32_t Stream::look_ahead(std::size_t& offset) {
    begin_reading();
    for (;; ++offset) {
        if (unread().size() == offset && !fill()) return end;
        if (unread()[offset] != '\r' || newline == Newline::posix) break;
    }
    while (unread().size() < offset + sequence_length(unread()[offset]) && fill()) continue;
    std::string_view rest = unread().substr(offset);
    const std::int32_t code = take_utf8(rest);
    offset = unread().size() - rest.size();
    if (code >= 0) return code;
    if (!store_.flags.iso) return replacement_character;
    consume(offset);
    representation_error("character");
}

std::int32_t Stream::peek() {
    std::size_t bytes = 0;
    return look_ahead(bytes);
}

std::int32_t Stream::get_slowly() {
    std::size_t bytes = 0;
    const std::int32_t code = look_ahead(bytes);
    consume(bytes);
    if (code == end) consume_end();
    return code;
}

void Stream::skip_byte_order_mark() {
    const Encoding declared = std::exchange(encoding_, Encoding::utf8);
    while (unread().size() < byte_order_mark.size() && byte_order_mark.starts_with(unread()) && fill()) continue;
    if (unread().starts_with("\xFF\xFE") || unread().starts_with("\xFE\xFF")) {
        throw_now(permission_error(store_, "read", "encoding", store_.atom("utf16"), "save the file as UTF-8"));
    }
    has_byte_order_mark = unread().starts_with(byte_order_mark);
    if (has_byte_order_mark) {
        next_ += byte_order_mark.size();
        position.bytes += byte_order_mark.size();
    } else if (declared != Encoding::utf8) {
        set_encoding(declared);
    }
}

}  // namespace cornet::detail
