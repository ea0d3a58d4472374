#include "builtins/text_argument.hpp"

namespace cornet::detail {
namespace {

/// The code that an element stands for, or -1.
std::int64_t code_in(Machine& m, Cell item, Quoted form) {
    if (form == Quoted::chars) return code_of_character(m, item);
    return item.is_small_integer() ? item.as_integer() : -1;
}

/// Reads the commonest kind of list in one pass: ASCII characters, and so few that it cannot be cyclic.
std::optional<std::string_view> short_ascii(Machine& m, Cell list, Quoted form, std::span<char> buffer) {
    std::size_t size = 0;
    for (; list.is_list() && size < buffer.size(); list = list.tail()) {
        const std::int64_t code = code_in(m, list[0], form);
        if ((code & ~0x7F) != 0) break;
        buffer[size++] = static_cast<char>(code);
    }
    m.fuel.burn(size);
    return list == nil ? std::optional(std::string_view(buffer.data(), size)) : std::nullopt;
}

}  // namespace

Text text_of_number(Machine& m, Cell number) {
    String digits(&m.account);
    append_text(m, digits, number);
    return string_of(m.string(digits));
}

Checked<AnyText> Argument<AnyText>::from(Machine& m, Cell cell) {
    if (cell != nil && !cell.is_list()) {
        return Argument<Text>::from(m, cell).then([](Text text) { return Checked(AnyText{text}); });
    }
    const bool has_codes = cell.is_list() && cell[0].is_integer();
    return text_of_list(m, cell, has_codes ? Quoted::codes : Quoted::chars).then([&](const String& text) {
        return Checked(AnyText{string_of(m.string(text))});
    });
}

Checked<SpeltText> Argument<SpeltText>::from(Machine& m, Cell cell) {
    if (cell.is_atom()) return SpeltText{m.atoms.text(cell.as_atom())};
    return Argument<AnyText>::from(m, cell).then([](Text text) { return Checked(SpeltText{text}); });
}

Checked<char32_t> Argument<char32_t>::from(Machine& m, Cell cell) {
    if (const std::int32_t code = code_of_character(m, cell); code >= 0) return static_cast<char32_t>(code);
    if (!m.flags.iso && cell.is_integer()) return character_code(m, cell);
    if (!cell.is_string() || string_of(cell).length() != 1) return type_error(m, "character", cell);
    std::string_view text = string_of(cell).view();
    return static_cast<char32_t>(take_utf8(text));
}

char32_t character_code(Machine& m, Cell cell) {
    const std::int64_t code = expect<std::int64_t>(m, cell);
    if (!is_character_code(code)) representation_error("character_code");
    return static_cast<char32_t>(code);
}

Cell character_term(Machine& m, std::int32_t code, Quoted form) {
    if (form == Quoted::codes) return Cell::of_integer(code);
    if (code < 0) return "end_of_file"_atom;
    return m.atoms.character(static_cast<char32_t>(code));
}

void append_text(Machine& m, String& out, Cell atomic) {
    if (atomic.is_box()) m.fuel.burn_bytes(atomic.payload().size_bytes());
    if (atomic.is_number()) return append_number(m, out, number_of(atomic));
    if (!atomic.is_atom() && !atomic.is_string()) throw_now(type_error(m, "text", atomic));
    const std::string_view text = atomic.is_atom() ? m.atoms.name(atomic.as_atom()) : string_of(atomic).view();
    m.fuel.burn_text(text);
    out += text;
}

Checked<String> text_of_list(Machine& m, Cell list, Quoted form) {
    if (list.is_string()) m.fuel.burn_text(string_of(list).view());
    if (list.is_string()) return String(string_of(list).view(), &m.account);
    if (!m.flags.iso && list.is_list() && list[0].is_atom()) form = Quoted::chars;
    if (!m.flags.iso && list.is_list() && list[0].is_integer()) form = Quoted::codes;
    if (std::array<char, 256> buffer; const auto text = short_ascii(m, list, form, buffer)) {
        return String(*text, &m.account);
    }
    Checked<List> items = List::of(m, list);
    if (items.is_refused()) return items.refusal();
    String text(&m.account);
    text.reserve(items->size());
    for (const Cell item : *items) {
        const std::int64_t code = code_in(m, item, form);
        if (code < 0 && form == Quoted::chars) return type_error(m, "character", item);
        if (code < 0 && !item.is_integer()) return type_error(m, m.flags.iso ? "integer" : "character_code", item);
        if (!is_character_code(code)) representation_error("character_code");
        append_utf8(text, static_cast<char32_t>(code));
    }
    return text;
}

bool unify_text(Machine& m, Cell result, std::string_view text, Quoted form) {
    const bool is_spelt = result.is_string() || result.is_number() || (result.is_atom() && result != nil);
    if (!is_spelt) return m.unify(result, text_term(m, text, form));
    m.fuel.burn_text(text);
    return expect<Text>(m, result).view() == text;
}

CharacterSet::CharacterSet(Machine& m, Text members) : others_(&m.account) {
    for (std::string_view rest = members.view(); !rest.empty(); m.fuel.burn()) {
        const std::int32_t code = take_utf8(rest);
        code < std::ssize(ascii_) ? void(ascii_.set(static_cast<std::size_t>(code))) : others_.push_back(code);
    }
    m.fuel.burn(16 * others_.size());
    std::ranges::sort(others_);
}

std::size_t CharacterSet::find_in(std::string_view text) const {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (contains(take_utf8(rest))) return offset;
    }
    return text.size();
}

std::string_view CharacterSet::strip_front(std::string_view text) const {
    for (std::string_view rest = text; !rest.empty() && contains(take_utf8(rest));) text = rest;
    return text;
}

std::string_view CharacterSet::strip_back(std::string_view text) const {
    while (!text.empty()) {
        std::size_t start = text.size() - 1;
        while ((text[start] & 0xC0) == 0x80) --start;
        std::string_view last = text.substr(start);
        if (!contains(take_utf8(last))) break;
        text = text.substr(0, start);
    }
    return text;
}

}  // namespace cornet::detail
