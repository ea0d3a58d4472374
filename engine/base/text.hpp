// All text in the engine is valid UTF-8. Atoms and strings share one packed layout, which adds the number of
// characters and the offset of every 32nd one, so that length and indexing take constant time.
#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/memory.hpp"

namespace cornet::detail {

/// Whether `code` is a Unicode scalar value.
constexpr bool is_character_code(std::int64_t code) {
    return code >= 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

void append_multibyte(String& text, char32_t code);
std::int32_t take_multibyte(std::string_view& text);

inline void append_utf8(String& text, char32_t code) {
    if (code >= 0x80) return append_multibyte(text, code);
    text.push_back(static_cast<char>(code));
}

/// Removes the first character from `text`, which must not be empty, and returns it. If `text` starts with invalid
/// UTF-8, removes one byte and returns -1.
inline std::int32_t take_utf8(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first >= 0x80) return take_multibyte(text);
    text.remove_prefix(1);
    return first;
}

/// Ways to write a character by its code: \273\ and \xBB\ and \u00BB.
enum class Escape { octal, hexadecimal, unicode };
void append_escape(String& text, char32_t code, Escape form);

bool is_utf8(std::string_view bytes);
std::size_t count_characters(std::string_view text);

/// A view of packed text.
class Text {
public:
    /// The words that `pack` needs. Raises a resource error for text of 4 GB or more.
    static std::size_t words_for(std::string_view text);

    /// Equal texts pack to equal words.
    static void pack(std::string_view text, std::span<std::uint64_t> words);

    explicit Text(const void* packed) : header_(static_cast<const Header*>(packed)) {}

    [[nodiscard]] std::string_view view() const { return {reinterpret_cast<const char*>(header_ + 1), header_->bytes}; }
    [[nodiscard]] std::size_t length() const { return header_->characters; }

    /// The first eight bytes, padded with zeros, as a number that orders texts unless it is the same for both.
    [[nodiscard]] std::uint64_t prefix() const {
        if (header_->bytes == 0) return 0;
        const auto* const bytes = reinterpret_cast<const unsigned char*>(header_ + 1);
        return boost::endian::load_big_u64(bytes);
    }

    /// The byte at which a character starts; `index` may be the length.
    [[nodiscard]] std::size_t offset(std::size_t index) const {
        return header_->characters == header_->bytes ? index : offset_by_marks(index);
    }

    [[nodiscard]] std::string_view substring(std::size_t start, std::size_t count) const {
        const std::size_t first = offset(start);
        return view().substr(first, offset(start + count) - first);
    }

private:
    struct [[gnu::may_alias]] Header {
        std::uint32_t bytes;
        std::uint32_t characters;
    };

    [[nodiscard]] std::size_t offset_by_marks(std::size_t index) const;

    const Header* header_;
};

}  // namespace cornet::detail
