#include "syntax/quoting.hpp"

#include "base/text.hpp"
#include "syntax/characters.hpp"
#include "syntax/tokens.hpp"

namespace cornet::detail {
namespace {

CharClass classify_last(std::string_view text) {
    std::size_t start = text.size() - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80) --start;
    return classify_first(text.substr(start));
}

}  // namespace

bool needs_quotes(std::string_view name) {
    if (name.empty()) return true;
    switch (classify_first(name)) {
    case CharClass::lower: return match_alphanumerics(name) != name.size();
    case CharClass::symbol: return match_symbols(name) != name.size() || name == "." || name.starts_with("/*");
    case CharClass::solo: return count_characters(name) != 1;
    default: return name != "[]" && name != "{}";
    }
}

bool is_variable_name(std::string_view name) {
    return !name.empty() && classify_first(name) == CharClass::upper && match_alphanumerics(name) == name.size();
}

bool Quoting::can_hold(std::string_view text) const {
    while (highest < Quoting().highest && !text.empty()) {
        if (static_cast<char32_t>(take_utf8(text)) > highest) return false;
    }
    return true;
}

void append_quoted(String& out, std::string_view text, char quote, const Quoting& quoting, bool iso) {
    out += quote;
    while (!text.empty()) {
        const std::int32_t code = take_utf8(text);
        const CharClass kind = classify(code);
        const auto character = static_cast<char32_t>(code);
        if (!quoting.escapes) {
            if (code == quote) out += quote;
            append_utf8(out, character);
        } else if (code == quote || code == '\\') {
            out += {'\\', static_cast<char>(code)};
        } else if (code >= '\a' && code <= '\r') {
            out += {'\\', control_escapes[static_cast<std::size_t>(code - '\a')]};
        } else if ((kind >= CharClass::layout && code != ' ' && code != '%') || character > quoting.highest) {
            const bool is_unicode = character >= quoting.first_unicode;
            append_escape(out, character, iso ? Escape::octal : is_unicode ? Escape::unicode : Escape::hexadecimal);
        } else {
            append_utf8(out, character);
        }
    }
    out += quote;
}

bool would_merge(std::string_view before, std::string_view after) {
    const CharClass left = classify_last(before);
    const CharClass right = classify_first(after);
    if (after.front() == '\'' && left == CharClass::digit) return true;
    if (left == CharClass::quote) return before.back() == after.front();
    return left == CharClass::symbol ? right == left : is_alphanumeric(left) && is_alphanumeric(right);
}

}  // namespace cornet::detail
