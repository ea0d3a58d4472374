// stream/ connects Prolog to files, memory and the host.
//
// A stream is a buffer and a position on top of a device. Its users see only UTF-8: the encodings with one byte per
// character are converted on the way to and from the device. A binary stream is one whose encoding is octet, so bytes
// are read and written as the characters 0 to 255.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <system_error>

#include "stream/device.hpp"
#include "term/store.hpp"

namespace cornet::detail {

enum class Encoding { utf8, iso_latin_1, ascii, octet };
enum class EofAction { error, eof_code, reset };
enum class Buffering { full, line, none };
enum class Newline { posix, dos, detect };  ///< all but the first drop each CR that is read, and `dos` writes CR LF

/// What is written for a character that the encoding lacks.
enum class Substitute { error, prolog, xml, unicode };

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// How much text has passed. A line ends with LF, CR LF or a lone CR.
struct Position {
    std::size_t characters = 0;
    std::size_t line = 1;
    std::size_t column = 0;
    std::size_t bytes = 0;
    bool after_return = false;

    void advance(std::string_view text);
    void pass_printable(std::size_t count = 1) {
        characters += count;
        column += count;
        bytes += count;
        after_return = false;
    }

    /// '$stream_position'(Characters, Line, Column, Bytes).
    [[nodiscard]] Cell term(Store& store) const;
};

class Stream {
public:
    /// What `get` and `peek` return when there are no more characters.
    static constexpr std::int32_t end = -1;

    Stream(Store& store, std::int64_t id, std::unique_ptr<Device> device, Mode mode);

    [[nodiscard]] Cell term() const { return Cell::of_handle(Handle::stream, static_cast<std::uint64_t>(id_)); }
    [[nodiscard]] std::int64_t id() const { return id_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] bool is_input() const { return mode_ == Mode::read; }
    [[nodiscard]] Device& device() const { return *device_; }
    [[nodiscard]] Encoding encoding() const { return encoding_; }

    [[nodiscard]] char32_t highest_code() const {
        return encoding_ == Encoding::utf8 ? 0x10FFFF : encoding_ == Encoding::ascii ? 0x7F : 0xFF;
    }

    /// For an error in the input: file(Name, Line, Column, Offset) or stream(Stream, Line, Column, Offset).
    [[nodiscard]] Cell context(const Position& at) const;

    /// A rehearsal may read, change or close only the streams that it has opened. What it writes to others is dropped.
    void require_own() const;

    /// Applies to input that is buffered already, too.
    void set_encoding(Encoding encoding);

    /// Carries on with another device, and drops whatever is buffered.
    void set_device(std::unique_ptr<Device> device);

    /// Moves to a byte offset and returns it, counted from the start. Raises a permission error if it cannot.
    std::int64_t seek(std::int64_t offset, Whence whence);

    // Writing.

    void write(std::string_view text);
    void put(char32_t code);
    void flush();
    /// Flushes, and closes the device.
    void finish();
    /// For a flush that nobody asked for: the next `flush` reports its failure.
    void flush_quietly() noexcept;
    [[nodiscard]] bool has_buffered() const { return !buffer_.empty(); }

    // Reading by character. Invalid UTF-8 reads as U+FFFD, or under the iso flag is a representation error.

    std::int32_t get() {
        const char next = buffer_[next_];  // a zero at the end
        if (next < ' ' || next > '~' || id_ < store_.rehearsal) return get_slowly();
        ++next_;
        position.pass_printable();
        store_.fuel.owe(1);
        return next;
    }
    std::int32_t peek();
    bool at_end() { return unread().empty() && !fill(); }

    /// Appends characters to `text`: `most` of them, or up to the end, or up to one that is not `wanted`. That one is
    /// read too, and returned. Gives `end` in the other two cases.
    template <class Wanted>
    std::int32_t read_while(String& text, std::size_t most, Wanted wanted) {
        for (; most > 0; --most) {
            begin_reading();
            const std::string_view ahead = unread().substr(0, most - 1);
            const auto is_plain = [&](char byte) { return (byte & 0x80) == 0 && byte != '\r' && wanted(byte); };
            const auto run = static_cast<std::size_t>(std::ranges::find_if_not(ahead, is_plain) - ahead.begin());
            text += ahead.substr(0, run);
            consume(run);
            most -= run;
            const std::int32_t code = get();
            if (code == end || !wanted(code)) return code;
            append_utf8(text, static_cast<char32_t>(code));
        }
        return end;
    }

    /// The character that starts `offset` bytes into the unread input. Moves `offset` past it.
    std::int32_t look_ahead(std::size_t& offset);

    /// Whether the end has been read, and not just reached.
    [[nodiscard]] bool is_past_end() const { return past_end_; }

    /// Chooses UTF-8 if the input starts with its byte order mark, and refuses that of UTF-16.
    void skip_byte_order_mark();

    // Reading in bulk. A view lasts until the buffer is next filled.

    /// Call before reading: applies `eof_action` if the end has been read.
    void begin_reading();

    /// The buffered input. It may be invalid UTF-8, and may stop inside a character.
    [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(next_); }

    /// The buffered input up to its last line end, or all of it once the device has no more.
    [[nodiscard]] std::string_view unread_lines() const {
        return exhausted_ ? unread() : unread().substr(0, lines_end_ > next_ ? lines_end_ - next_ : 0);
    }

    /// Adds to the buffered input with one read from the device. False at the end.
    bool fill();

    void consume(std::size_t bytes);

    /// Notes that the end has been read.
    void consume_end() { past_end_ = true; }

    Position position;
    String file_name;  ///< empty unless the stream is on a file
    Vector<Atom> aliases;
    std::int64_t rehearsal;  ///< the one that opened it, or 0
    bool binary = false;
    bool is_library = false;  ///< it reads a file of the embedded library
    bool repositionable = false;
    bool has_byte_order_mark = false;
    EofAction eof_action = EofAction::eof_code;
    Buffering buffering = Buffering::full;
    Newline newline = Newline::posix;
    Substitute substitute = Substitute::error;
    std::optional<bool> is_terminal;  ///< if rules have said so, whatever the device is
    char last_written = ' ';
    std::function<void()> before_transfer;  ///< runs before the device is read or written

private:
    template <class Transfer>
    auto use_device(std::string_view action, Transfer transfer);
    [[noreturn]] void io_error(std::string_view action, std::error_code code);
    void hand_over();
    void widen_from(std::size_t start);
    std::int32_t get_slowly();
    void append_converted(std::string_view text);
    void advance(std::string_view text);
    void drop_buffer();

    Store& store_;
    std::int64_t id_;
    std::unique_ptr<Device> device_;
    Mode mode_;
    Encoding encoding_ = Encoding::utf8;
    String buffer_;              ///< input as UTF-8, or output as it will reach the device
    std::size_t next_ = 0;       ///< the first unread byte
    std::size_t lines_end_ = 0;  ///< just after the last line end
    bool exhausted_ = false;     ///< the device has reported its end
    bool past_end_ = false;
    std::error_code unreported_;
};

}  // namespace cornet::detail
