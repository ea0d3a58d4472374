// The token grammar, in Boost.Spirit X3. It only recognises: X3's own character classes reject bytes above 127 and its
// floats are not correctly rounded, so the classes are ours and numbers are converted by from_chars.
#include "syntax/tokens.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <charconv>
#include <limits>

#include "platform/text.hpp"
#include "syntax/characters.hpp"

namespace cornet::detail {
namespace {

namespace x3 = boost::spirit::x3;
using x3::lit;

/// Matches one UTF-8 character whose code passes a test. An invalid byte has the code -1.
template <class Test>
struct CharacterIf : x3::parser<CharacterIf<Test>> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;

    constexpr explicit CharacterIf(Test passes) : test(passes) {}

    bool parse(const char*& first, const char* last, const auto&... /*contexts and attribute*/) const {
        if (first == last) return false;
        std::int32_t code = static_cast<unsigned char>(*first);
        std::string_view rest(first + 1, last);
        if (code >= 0x80) code = take_utf8(rest = {first, last});
        if (!test(code)) return false;
        first = rest.data();
        return true;
    }

    Test test;
};

constexpr auto of_class(CharClass kind) {
    return CharacterIf([kind](std::int32_t code) { return classify(code) == kind; });
}
constexpr auto digit_in(int radix) {
    return CharacterIf([radix](std::int32_t code) { return digit_value(code) < radix; });
}

const auto layout = of_class(CharClass::layout);
const auto symbol = of_class(CharClass::symbol);
const auto digit = digit_in(10);
const auto alphanumeric = CharacterIf([](std::int32_t code) { return is_alphanumeric(classify(code)); });
const auto within_line = CharacterIf([](std::int32_t code) { return code != '\n' && code != '\r'; });
const auto printing = CharacterIf([](std::int32_t code) { return code >= ' ' && code != 0x7F; });

const auto full_stop = '.' >> &(layout | '%' | x3::eoi);
const auto plain_character = !(lit('\\') | '\'' | '"' | '`') >> printing;
const auto continuation = '\\' >> x3::eol;

const auto fraction = '.' >> +digit;
const auto exponent = (lit('e') | 'E') >> -(lit('+') | '-') >> +digit;
const auto thousands = ' ' >> digit >> digit >> digit >> !digit;

/// 1000000, 1_000_000 or 1 000 000.
auto grouped_digits(int radix) { return +digit_in(radix) >> *('_' >> *layout >> +digit_in(radix) | thousands); }

template <class Parser>
std::size_t match(std::string_view text, const Parser& parser) {
    const char* end = text.data();
    return x3::parse(end, text.data() + text.size(), parser) ? static_cast<std::size_t>(end - text.data()) : 0;
}

/// An escape whose digits take the bytes from `start` to `end`, and which is `length` bytes long in all.
Character numeric_escape(std::string_view text, std::size_t start, std::size_t end, int radix, std::size_t length) {
    std::int32_t code = 0;
    const bool fits = std::from_chars(text.data() + start, text.data() + end, code, radix).ec == std::errc();
    return {length, code, fits && is_character_code(code) ? nullptr : "illegal_character_code"};
}

/// The escapes that ISO lacks.
Character match_dialect_escape(std::string_view text) {
    if (const std::size_t end =
            match(text, "\\u" >> x3::repeat(4)[digit_in(16)] | "\\U" >> x3::repeat(8)[digit_in(16)])) {
        return numeric_escape(text, 2, end, 16, end);
    }
    if (const std::size_t end = match(text, (lit("\\c") | "\\z") >> *layout)) return {end};
    if (text.starts_with("\\e")) return {2, 27};
    if (text.starts_with("\\s")) return {2, ' '};
    return {1, Character::nothing, "undefined_char_escape"};
}

Character match_escape(std::string_view text, bool iso) {
    if (const std::size_t end = match(text, continuation)) return {end};
    if (match(text, '\\' >> (of_class(CharClass::quote) | '\\')) != 0) return {2, text[1]};
    if (const std::size_t index = text.size() > 1 ? control_escapes.find(text[1]) : text.npos; index != text.npos) {
        return {2, static_cast<std::int32_t>('\a' + index)};
    }
    if (const std::size_t end = match(text, "\\x" >> +digit_in(16) | '\\' >> +digit_in(8))) {
        const bool closed = text.substr(end).starts_with('\\');
        if (iso && !closed) return {end, Character::nothing, "unterminated_char_escape"};
        const bool hexadecimal = text[1] == 'x';
        return numeric_escape(text, hexadecimal ? 2 : 1, end, hexadecimal ? 16 : 8, closed ? end + 1 : end);
    }
    return iso ? Character{1, Character::nothing, "undefined_char_escape"} : match_dialect_escape(text);
}

/// 0'c. Where ISO allows none, the 0 is a token by itself and a quoted atom follows.
Numeral match_character_code(std::string_view text, bool iso) {
    const std::string_view rest = text.substr(2);
    const Numeral zero{1, Cell::of_integer(0)};
    if (rest.starts_with("''")) return {4, Cell::of_integer('\'')};
    if (rest.empty() || match(rest, continuation) != 0 || (iso && rest.front() == '\'')) return zero;
    const Character character = match_quoted_character(rest, iso);
    const bool is_missing = character.error == nullptr && character.code == Character::nothing;
    return {2 + character.length, Cell::of_integer(character.code), is_missing ? "illegal_number" : character.error};
}

std::size_t match_digits(const Store& store, std::string_view text, int radix) {
    return store.flags.iso ? match(text, +digit_in(radix)) : match(text, grouped_digits(radix));
}

/// The value of digits that may be in groups.
Number integer_value(Store& store, std::string_view text, int radix) {
    const auto is_digit = [radix](char byte) { return digit_value(byte) < radix; };
    if (std::ranges::all_of(text, is_digit)) return parse_integer(store, text, radix);
    String digits(&store.account);
    std::ranges::copy_if(text, std::back_inserter(digits), is_digit);
    return parse_integer(store, digits, radix);
}

/// 0xff, 0o17, 0b11, and outside ISO 16'ff. The text starts with `whole` decimal digits.
Numeral match_radix_integer(Store& store, std::string_view text, std::size_t whole) {
    int radix = 0;
    if (text.starts_with("0x")) radix = 16;
    if (text.starts_with("0o")) radix = 8;
    if (text.starts_with("0b")) radix = 2;
    if (!store.flags.iso && text.substr(whole).starts_with('\'')) std::from_chars(text.data(), &text[whole], radix);
    if (radix < 2 || radix > 36) return {0};
    const std::string_view digits = text.substr(whole + 1, match_digits(store, text.substr(whole + 1), radix));
    if (digits.empty()) return {0};
    return {whole + 1 + digits.size(), store.number(integer_value(store, digits, radix))};
}

Numeral match_float(Store& store, std::string_view text) {
    using Limits = std::numeric_limits<double>;
    const bool iso = store.flags.iso;
    if (!iso && text.starts_with("1.0Inf")) return {6, store.real(Limits::infinity())};
    if (!iso && text.starts_with("1.5NaN")) return {6, store.real(Limits::quiet_NaN())};
    std::size_t length = match(text, +digit >> fraction >> -exponent);
    if (length == 0 && !iso) length = match(text, +digit >> exponent);
    if (length == 0) return {0};
    const double value = platform::read_float(text.substr(0, length));
    return {length, store.real(value), std::isinf(value) ? "float_overflow" : nullptr};
}

/// An integer, or outside ISO a rational such as 1r3.
Numeral match_decimal(Store& store, std::string_view text) {
    const std::size_t length = match_digits(store, text, 10);
    const Number numerator = integer_value(store, text.substr(0, length), 10);
    const std::size_t more =
        store.flags.iso ? 0 : match(text.substr(length), 'r' >> grouped_digits(10) >> !alphanumeric);
    if (more == 0) return {length, store.number(numerator)};
    const Number denominator = integer_value(store, text.substr(length + 1, more - 1), 10);
    if (denominator.sign() == 0) return {length + more, Cell::none(), "illegal_number"};
    return {length + more, store.number(ratio(store, numerator, denominator))};
}

}  // namespace

std::size_t match_layout(std::string_view text) { return match(text, *layout); }
std::size_t match_line(std::string_view text) { return match(text, *within_line); }
std::size_t match_alphanumerics(std::string_view text) { return match(text, *alphanumeric); }
std::size_t match_symbols(std::string_view text) { return match(text, *symbol); }
std::size_t match_plain_characters(std::string_view text) { return match(text, *plain_character); }
bool is_full_stop(std::string_view text) { return match(text, full_stop) != 0; }

Character match_quoted_character(std::string_view text, bool iso) {
    if (text.front() == '\\') return match_escape(text, iso);
    if (const std::size_t end = match(text, x3::eol)) return {end, '\n', iso ? "end_of_line_in_quoted" : nullptr};
    std::string_view rest = text;
    const std::int32_t code = take_utf8(rest);
    const std::size_t length = text.size() - rest.size();
    if (code < 0) return {length, Character::nothing, "illegal_utf8"};
    return {length, code, iso && match(text, printing) == 0 ? "control_character_in_quoted" : nullptr};
}

Numeral match_number(Store& store, std::string_view text) {
    constexpr std::size_t small_digits = 18;
    const std::size_t whole = match(text, +digit);
    const bool may_go_on = match(text.substr(whole), alphanumeric | '\'' | fraction | thousands) != 0;
    if (!may_go_on && whole <= small_digits) {
        std::int64_t value = 0;
        std::from_chars(text.data(), text.data() + whole, value);
        return {whole, Cell::of_integer(value)};
    }
    if (text.starts_with("0'")) return match_character_code(text, store.flags.iso);
    if (const Numeral numeral = match_radix_integer(store, text, whole); numeral.length != 0) return numeral;
    if (const Numeral numeral = match_float(store, text); numeral.length != 0) return numeral;
    return match_decimal(store, text);
}

}  // namespace cornet::detail
