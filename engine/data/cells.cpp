#include "data/cells.hpp"

#include <algorithm>

#include "data/json.hpp"
#include "syntax/characters.hpp"

namespace cornet::detail {
namespace {

[[gnu::always_inline]] inline bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = !prefix.empty() && !text.empty() && text.front() == prefix.front() &&
                       (prefix.size() == 1 || text.starts_with(prefix));
    if (found) text.remove_prefix(prefix.size());
    return found;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
    const bool found = !suffix.empty() && text.ends_with(suffix);
    if (found) text.remove_suffix(suffix.size());
    return found;
}

[[gnu::always_inline]] inline char take_sign(std::string_view& text) {
    if (take_prefix(text, "-") || take_prefix(text, "\u2212")) return '-';
    return take_prefix(text, "+") ? '+' : '\0';
}

/// Spreadsheets pad numbers, even within quotes.
void trim_spaces(std::string_view& text) {
    for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
        while (take_prefix(text, space) || take_suffix(text, space)) continue;
    }
}

bool is_marker(std::string_view text) {
    constexpr auto words = std::to_array<std::string_view>(
        {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", "\u2013", "\u2014"});
    if (text.starts_with('#')) return text.ends_with('!') || text.ends_with('?') || text == "#N/A";
    const auto is_mark = [](char byte) {
        return byte == '-' || byte == '.' || byte == ':' || byte == '?' || byte == '*';
    };
    return std::ranges::all_of(text, is_mark) || (text.size() <= 4 && std::ranges::find(words, text) != words.end());
}

/// Digits, among marks that numbers are written with. Those outside ASCII may be currencies or spaces.
bool may_be_styled(std::string_view text) {
    const auto is_mark = [](char byte) {
        constexpr std::string_view marks = ".,' $%+-()eE";
        return (byte & 0x80) != 0 || std::ranges::find(marks, byte) != marks.end();
    };
    return std::ranges::all_of(text, [&](char byte) { return is_decimal_digit(byte) || is_mark(byte); }) &&
           std::ranges::any_of(text, is_decimal_digit);
}

}  // namespace

CellKind CellStyle::kind_of(std::string_view text) {
    if (text.empty() || std::ranges::find(missing, text) != missing.end()) return CellKind::empty;
    const CellKind kind = read_number(text);
    if (kind != CellKind::word) return kind;
    return is_marker(text) ? CellKind::marker : may_be_styled(text) ? CellKind::styled : kind;
}

Cell CellStyle::number() { return read_decimal(store_, plain_); }

/// Leaves what stands between the signs and the unit, which may come in either order.
char CellStyle::take_signs(std::string_view& text) const {
    if (is_decimal_digit(text.front()) && is_decimal_digit(text.back())) return 0;
    char sign = 0;
    for (int round = 0; round < 2; ++round) {
        trim_spaces(text);
        if (sign == 0) sign = take_sign(text);
        if (sign == 0 && is_accounting && text.starts_with('(') && take_suffix(text, ")")) {
            text.remove_prefix(1);
            sign = '-';
        }
        if (sign == 0 && is_accounting && take_suffix(text, "-")) sign = '-';
        if (round == 0) take_unit(text);
    }
    return sign;
}

void CellStyle::take_unit(std::string_view& text) const {
    for (const std::string_view unit : units) {
        if (take_prefix(text, unit) || take_suffix(text, unit)) return;
    }
}

CellKind CellStyle::read_number(std::string_view text) {
    const char sign = take_signs(text);
    if (is_accounting && sign == '-' && text.empty()) text = "0";
    plain_.clear();
    if (sign == '-') plain_.push_back(sign);

    const bool starts_with_zero = text.starts_with('0');
    const std::size_t whole = take_digits(text);
    const bool is_grouped = whole >= 1 && whole <= 3 && !starts_with_zero && take_groups(text);
    std::size_t fraction = 0;
    if (take_prefix(text, decimal)) {
        if (whole == 0) plain_.push_back('0');
        plain_.push_back('.');
        if ((fraction = take_digits(text)) == 0) return CellKind::word;
    }
    if (whole + fraction == 0) return CellKind::word;
    const bool has_exponent = take_prefix(text, "e") || take_prefix(text, "E");
    if (has_exponent) {
        plain_ += take_sign(text) == '-' ? "e-" : "e";
        if (take_digits(text) == 0) return CellKind::word;
    }
    constexpr std::size_t always_finite = 300;
    const bool may_overflow = has_exponent || (fraction > 0 && plain_.size() > always_finite);
    if (!text.empty() || (may_overflow && !number())) return CellKind::word;

    constexpr std::size_t telephone_digits = 8;
    const bool is_integer = fraction == 0 && !has_exponent;
    if ((starts_with_zero && whole > 1) || (sign == '+' && is_integer && whole >= telephone_digits)) {
        return CellKind::code;
    }
    if (is_integer) return sign == 0 ? CellKind::whole : CellKind::measure;
    const bool may_be_grouped = fraction == 3 && whole >= 1 && whole <= 3 && !starts_with_zero && !has_exponent;
    return may_be_grouped && !is_grouped ? CellKind::ambiguous : CellKind::measure;
}

std::size_t CellStyle::take_digits(std::string_view& text) {
    std::size_t count = 0;
    for (; count < text.size() && is_decimal_digit(text[count]); ++count) plain_.push_back(text[count]);
    text.remove_prefix(count);
    return count;
}

/// Groups have three digits, though in India all but the last have two. A wrong one is left in the text.
bool CellStyle::take_groups(std::string_view& text) {
    bool any = false;
    for (std::string_view rest = text; take_prefix(rest, thousands); text = rest, any = true) {
        const std::size_t digits = take_digits(rest);
        if (digits == 3 || (digits == 2 && thousands == "," && rest.starts_with(thousands))) continue;
        plain_.resize(plain_.size() - digits);
        break;
    }
    return any;
}

}  // namespace cornet::detail
