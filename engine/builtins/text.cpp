// Measuring, joining, splitting and searching text.
#include <cstring>

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/stream_argument.hpp"
#include "builtins/text_argument.hpp"
#include "platform/text.hpp"
#include "syntax/characters.hpp"

namespace cornet::detail {
namespace {

using enum Quoted;

constexpr std::size_t nowhere = std::string_view::npos;

/// The checks that the predicates on atoms make, or those on strings.
template <Quoted form>
using TextFor = std::conditional_t<form == atom, AtomText, Text>;

/// Where `part` first starts in `text`.
std::size_t search(Machine& m, std::string_view text, std::string_view part) {
    const std::size_t offset = platform::find_part(text, part);
    m.fuel.burn_bytes(std::min(offset, text.size()) + part.size());
    return offset;
}

//! atom_length(+Atom, ?Length)
//! string_length(+Text, ?Length)
//  The number of characters, in constant time.
template <class SomeText>
bool text_length(Machine& m, SomeText text, Result<Natural> length) {
    return m.unify(length, m.integer(text.length()));
}

bool atom_length(Machine& m, Cell name, Cell length) {
    if (name.is_list() && !m.flags.iso) return go_on<text_length<AnyText>>(m, name, length);
    return go_on<text_length<AtomText>>(m, name, length);
}

//! string_code(+Index, +Text, -Code)
//! get_string_code(+Index, +Text, -Code)
//  The code at Index, counting from 1, in constant time. Outside the text, the first fails and the second is an error.
bool string_code(Machine& m, Natural index, AnyText text, Cell code) {
    if (index == 0 || index > text.length()) return false;
    std::string_view rest = text.view().substr(text.offset(index - 1));
    return m.unify(code, m.integer(take_utf8(rest)));
}

bool get_string_code(Machine& m, Natural index, AnyText text, Cell code) {
    if (index > 0 && index <= text.length()) return string_code(m, index, text, code);
    const Cell range = m.compound("range", {m.integer(1), m.integer(text.length())});
    return refuse(m, m.compound("domain_error", {range, m.integer(index)}));
}

// '$atom_concat'(?Front, ?Back, ?Whole) and '$string_concat'/3, of which at most one is unbound.
template <Quoted form>
bool concat(Machine& m, Result<TextFor<form>> front, Result<TextFor<form>> back, Result<TextFor<form>> whole) {
    if (front.is_variable() + back.is_variable() + whole.is_variable() > 1) return instantiation_error(m);
    const auto text = [&](Cell cell) {
        const std::string_view view = expect<TextFor<form>>(m, cell).view();
        m.fuel.burn_text(view);
        return view;
    };
    if (front.is_variable()) {
        const std::string_view all = text(whole);
        const std::string_view end = text(back);
        return all.ends_with(end) && unify_text(m, front, all.substr(0, all.size() - end.size()), form);
    }
    const std::string_view start = text(front);
    if (back.is_variable())
        return text(whole).starts_with(start) && unify_text(m, back, text(whole).substr(start.size()), form);
    String joined(start, &m.account);
    joined += text(back);
    return whole.is_variable() ? unify_text(m, whole, joined, form) : text(whole) == joined;
}

// '$sub_atom'(+Whole, ?Before, ?Length, ?After, ?Part, -Size) and '$sub_string'/6 check the arguments of sub_atom/5 and
// sub_string/5, and measure Whole and any Part.
template <Quoted form>
bool measure(Machine& m, TextFor<form> whole, Result<std::int64_t> before, Result<std::int64_t> length,
             Result<std::int64_t> after, Cell part, Cell size) {
    for (const Cell count : {before, length, after}) {
        if (!count.is_variable() && expect<std::int64_t>(m, count) < 0)
            return domain_error(m, "not_less_than_zero", count);
    }
    return m.unify(size, m.integer(whole.length())) &&
           (part.is_variable() || m.unify(length, m.integer(expect<TextFor<form>>(m, part).length())));
}

// '$substring'(+Form, +Whole, +Before, +Length, ?Part)
bool substring(Machine& m, Atom form, Text whole, Natural before, Natural length, Cell part) {
    if (before + length > whole.length()) return false;
    const std::string_view text = whole.substring(before, length);
    if (part == nil) return text == "[]";
    return unify_text(m, part, text, form == "atom"_atom ? atom : string);
}

// '$find_text'(+Whole, +Part, +From, -Before): the first occurrence that has at least From characters before it.
bool find_text(Machine& m, Text whole, Text part, Natural from, Cell before) {
    if (from > whole.length()) return false;
    const std::string_view rest = whole.view().substr(whole.offset(from));
    const std::size_t offset = search(m, rest, part.view());
    return offset != nowhere && m.unify(before, m.integer(from + count_characters(rest.substr(0, offset))));
}

template <Quoted form>
bool join(Machine& m, List parts, Text separator, Cell whole) {
    String text(&m.account);
    for (std::string_view gap; const Cell part : parts) {
        if (!part.is_atom() && !part.is_string() && !part.is_number()) return type_error(m, "text", part);
        m.fuel.burn_text(gap);
        append_text(m, text += std::exchange(gap, separator.view()), part);
    }
    return m.unify(whole, text_term(m, text, form));
}

Cell split(Machine& m, std::string_view text, std::string_view separator) {
    ListBuilder parts(m);
    while (true) {
        const std::size_t end = search(m, text, separator);
        m.fuel.burn();
        parts.add(m.atom(text.substr(0, end)));
        if (end == nowhere) return parts.finish();
        text.remove_prefix(end + separator.size());
    }
}

//! atomic_list_concat(+Parts, -Atom)
//! atomic_list_concat(?Parts, +Separator, ?Atom)
//! atomics_to_string(+Parts, -String)
//! atomics_to_string(?Parts, +Separator, ?String)
//  Joins atoms, strings and numbers. If Parts is not fully known, splits the text into atoms at each Separator.
template <Quoted form>
bool join_plain(Machine& m, List parts, Cell whole) {
    return join<form>(m, parts, m.atoms.text(""_atom), whole);
}

template <Quoted form>
bool join_or_split(Machine& m, Cell parts, Text separator, Cell whole) {
    if (whole.is_variable() || is_ground(m, parts)) {
        return List::of(m, parts).then([&](List known) { return join<form>(m, known, separator, whole); });
    }
    if (separator.length() == 0) return domain_error(m, "non_empty_atom", ""_atom);
    return m.unify(parts, split(m, expect<Text>(m, whole).view(), separator.view()));
}

//! split_string(+Text, +Separators, +Padding, -Fields)
//  Splits Text at each of the characters in Separators, and strips those in Padding from both ends of each field.
//  A character that is in both makes a run of itself count as one separator.
bool split_string(Machine& m, AnyText text, const CharacterSet& separators, const CharacterSet& padding, Cell result) {
    m.fuel.burn(text.length());
    ListBuilder fields(m);
    for (std::string_view rest = padding.strip_back(text.view());; take_utf8(rest)) {
        rest = padding.strip_front(rest);
        const std::size_t end = separators.find_in(rest);
        fields.add(m.string(padding.strip_back(rest.substr(0, end))));
        rest.remove_prefix(end);
        if (rest.empty()) return m.unify(result, fields.finish());
    }
}

template <auto map>
String mapped(Machine& m, std::string_view text) {
    String result(text, &m.account);
    m.fuel.burn(text.size() / 4);
    std::size_t ascii = 0;
    for (char* const bytes = result.data(); ascii < text.size() && (text[ascii] & 0x80) == 0; ++ascii) {
        bytes[ascii] = static_cast<char>(map(text[ascii]));
    }
    result.resize(ascii);
    for (text.remove_prefix(ascii); !text.empty(); m.fuel.burn()) {
        append_utf8(result, static_cast<char32_t>(map(take_utf8(text))));
    }
    return result;
}

//! upcase_atom(+Text, -Atom)
//! downcase_atom(+Text, -Atom)
//! string_upper(+Text, -String)
//! string_lower(+Text, -String)
//  Changes the case of every letter, by Unicode's rules for single characters.
template <auto map, Quoted form>
bool change_case(Machine& m, SpeltText source, Cell result) {
    return unify_text(m, result, mapped<map>(m, source.view()), form);
}

//! sub_atom_icasechk(+Text, ?Start, +Part)
//  Part occurs in Text after Start characters, whatever the case of either. Gives only the first such Start.
bool sub_atom_icasechk(Machine& m, Text text, Result<Natural> start, Text part) {
    const Natural from = start.is_variable() ? 0 : expect<Natural>(m, start);
    const auto folded = [&](Text original) { return string_of(m.string(mapped<to_lower>(m, original.view()))); };
    return find_text(m, folded(text), folded(part), from, start);
}

//! normalize_space(+Sink, +Text)
//  Writes Text without white space at its ends, and with one space for each run of it inside. Sink is as in format/3.
bool normalize_space(Machine& m, Sink sink, AnyText text) {
    String result(&m.account);
    bool in_gap = false;
    for (std::string_view rest = text.view(); !rest.empty(); m.fuel.burn()) {
        const std::int32_t code = take_utf8(rest);
        const bool after_gap = std::exchange(in_gap, classify(code) == CharClass::layout);
        if (in_gap) continue;
        if (after_gap && !result.empty()) result += ' ';
        append_utf8(result, static_cast<char32_t>(code));
    }
    return sink.take(m, result);
}

}  // namespace

Builtins text_builtins() {
    static constexpr std::array table{
        builtin<atom_length>("atom_length"),
        builtin<text_length<AnyText>>("string_length"),
        builtin<string_code>("string_code"),
        builtin<get_string_code>("get_string_code"),
        helper<concat<atom>, Client{"atom_concat", 3}>("$atom_concat"),
        helper<concat<string>, Client{"string_concat", 3}>("$string_concat"),
        helper<measure<atom>, Client{"sub_atom", 5}>("$sub_atom"),
        helper<measure<string>, Client{"sub_string", 5}>("$sub_string"),
        builtin<substring>("$substring"),
        builtin<find_text>("$find_text"),
        builtin<join_plain<atom>>("atomic_list_concat"),
        builtin<join_or_split<atom>>("atomic_list_concat"),
        builtin<join_plain<string>>("atomics_to_string"),
        builtin<join_or_split<string>>("atomics_to_string"),
        builtin<split_string>("split_string"),
        builtin<change_case<to_upper, atom>>("upcase_atom"),
        builtin<change_case<to_lower, atom>>("downcase_atom"),
        builtin<change_case<to_upper, string>>("string_upper"),
        builtin<change_case<to_lower, string>>("string_lower"),
        builtin<sub_atom_icasechk>("sub_atom_icasechk"),
        builtin<normalize_space>("normalize_space"),
    };
    return table;
}

}  // namespace cornet::detail
