#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <cstdio>
#include <cstring>
#include <limits>

#include "base/fault.hpp"

namespace cornet::detail {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;
using Mark = std::uint32_t;
constexpr std::size_t stride = 32;  // characters from one mark to the next

constexpr bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

/// How many characters start in eight bytes. A byte that goes on with one has the upper bits 10.
std::size_t starts_in_word(const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    constexpr std::uint64_t low_bits = 0x0101010101010101U;
    return static_cast<std::size_t>(((~word >> 7 | word >> 6) & low_bits) * low_bits >> 56);  // the sum of the bytes
}

/// The offset of the character that is `count` after the one at `at`, or of the end.
std::size_t skip_characters(std::string_view text, std::size_t at, std::size_t count) {
    for (; count >= 8 && at + 8 <= text.size(); at += 8) count -= starts_in_word(text.data() + at);
    while (at < text.size() && (!starts_character(text[at]) || count-- > 0)) ++at;
    return at;
}

}  // namespace

void append_multibyte(String& text, char32_t code) {
    std::array<char, Utf8::max_width> bytes{};
    text.append(bytes.data(), Utf8::encode(code, bytes.data()));
}

std::int32_t take_multibyte(std::string_view& text) {
    const char* next = text.data();
    const std::int64_t code = Utf8::decode(next, text.data() + text.size());
    text.remove_prefix(is_character_code(code) ? static_cast<std::size_t>(next - text.data()) : 1);
    return is_character_code(code) ? static_cast<std::int32_t>(code) : -1;
}

void append_escape(String& text, char32_t code, Escape form) {
    std::array<char, 16> escape{};
    const char* const unicode = code > 0xFFFF ? "\\U%08X" : "\\u%04X";
    const char* const format = form == Escape::unicode ? unicode : form == Escape::octal ? "\\%o\\" : "\\x%X\\";
    const int length = std::snprintf(escape.data(), escape.size(), format, static_cast<unsigned>(code));
    text.append(escape.data(), static_cast<std::size_t>(length));
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (take_utf8(bytes) < 0) return false;
    }
    return true;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (; text.size() >= 8; text.remove_prefix(8)) count += starts_in_word(text.data());
    return count + static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::size_t Text::words_for(std::string_view text) {
    if (text.size() >= std::numeric_limits<Mark>::max()) resource_error("text_length");
    const std::size_t characters = text.size() < stride ? 0 : count_characters(text);
    const std::size_t marks = characters == text.size() ? 0 : characters / stride;
    return (sizeof(Header) + text.size() + marks * sizeof(Mark) + 7) / 8;
}

void Text::pack(std::string_view text, std::span<std::uint64_t> words) {
    const Header header{static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(count_characters(text))};
    words.back() = 0;
    std::memcpy(words.data(), &header, sizeof header);
    char* out = std::copy(text.begin(), text.end(), reinterpret_cast<char*>(words.data() + 1));
    if (header.characters == header.bytes || header.characters < stride) return;
    Mark mark = 0;
    for (std::size_t left = header.characters / stride; left > 0; --left, out += sizeof mark) {
        mark = static_cast<Mark>(skip_characters(text, mark, stride));
        std::memcpy(out, &mark, sizeof mark);
    }
}

std::size_t Text::offset_by_marks(std::size_t index) const {
    const std::string_view text = view();
    Mark at = 0;
    if (index >= stride) std::memcpy(&at, text.data() + text.size() + (index / stride - 1) * sizeof at, sizeof at);
    return skip_characters(text, at, index % stride);
}

}  // namespace cornet::detail
