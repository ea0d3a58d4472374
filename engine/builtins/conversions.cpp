// Converting text from one form to another: atoms, strings, numbers, and lists of codes or characters.
#include "builtins/families.hpp"
#include "builtins/text_argument.hpp"

namespace cornet::detail {
namespace {

using enum Quoted;

/// Whether a list has no unbound element or tail.
bool is_complete(Machine& m, Cell list) {
    if (skip_list(m, list).tail.is_variable()) return false;
    for (std::size_t left = skip_list(m, list).length; left > 0; --left, list = list[1]) {
        if (list[0].is_variable()) return false;
    }
    return true;
}

/// ISO checks a list that is to be a result as far as it goes.
void check_partial_list(Machine& m, Cell list, Quoted form) {
    if (!m.flags.iso || list.is_string()) return;
    for (expect<Result<List>>(m, list); list.is_list(); list = list[1]) {
        const Cell item = list[0];
        if (item.is_variable()) continue;
        form == codes ? character_code(m, item) : expect<char32_t>(m, item);
    }
}

template <Quoted form, class SomeText>
bool unify_list(Machine& m, SomeText text, Cell list) {
    check_partial_list(m, list, form);
    m.fuel.burn_text(text.view());
    return list.is_string() ? string_of(list).view() == text.view() : m.unify(list, text_term(m, text.view(), form));
}

template <Quoted form>
bool unify_converted(Machine& m, AnyText text, Cell result) {
    return m.unify(result, text_term(m, text.view(), form));
}

//! atom_codes(?Atom, ?Codes)
//! atom_chars(?Atom, ?Chars)
//  Converts between an atom and the list of its character codes, or of its characters.
template <Quoted form>
bool atom_list(Machine& m, Cell name, Cell list) {
    if (!name.is_variable()) return go_on<unify_list<form, AtomText>>(m, name, list);
    return text_of_list(m, list, form).then([&](const String& text) { return m.unify(name, m.atom(text)); });
}

//! string_codes(?String, ?Codes)
//! string_chars(?String, ?Chars)
//  Converts between a string and the list of its character codes, or of its characters.
template <Quoted form>
bool string_list(Machine& m, Cell text, Cell list) {
    if (text.is_variable()) return go_on<unify_converted<string>>(m, list, text);
    return go_on<unify_list<form, AnyText>>(m, text, list);
}

//! number_codes(?Number, ?Codes)
//! number_chars(?Number, ?Chars)
//  Converts between a number and its text as a list. A text that is no number is a syntax error.
template <Quoted form>
bool number_list(Machine& m, Cell number, Cell list) {
    if (!number.is_variable()) {
        if (!number.is_number()) return type_error(m, "number", number);
        if (!is_complete(m, list)) return go_on<unify_list<form, Text>>(m, number, list);
    }
    return text_of_list(m, list, form).then([&](const String& text) -> bool {
        const Cell parsed = read_padded_number(m, text);
        if (!parsed) return refuse(m, m.compound("syntax_error", {m.atom("illegal_number")}));
        return m.unify(number, parsed);
    });
}

//! atom_number(?Atom, ?Number)
//! number_string(?Number, ?String)
//  Converts between a number and its text, and fails if the text is no number. A string may start with white space.
bool atom_number(Machine& m, Cell name, Cell number) {
    if (name.is_variable()) {
        if (!number.is_number()) return type_error(m, "number", number);
        return m.unify(name, m.atom(expect<Text>(m, number).view()));
    }
    if (!name.is_atom() && !name.is_string()) return type_error(m, "atom", name);
    const Cell parsed = read_number(m, expect<Text>(m, name).view());
    return parsed && m.unify(number, parsed);
}

bool number_string(Machine& m, Cell number, Cell text) {
    if (text.is_variable()) {
        if (!number.is_number()) return type_error(m, "number", number);
        return m.unify(text, m.string(expect<Text>(m, number).view()));
    }
    return Argument<AnyText>::from(m, text).then([&](Text digits) {
        const Cell parsed = read_padded_number(m, digits.view());
        return parsed && m.unify(number, parsed);
    });
}

//! name(?Atomic, ?Codes)
//  As atom_codes/2, except that codes which spell a number give that number.
bool name(Machine& m, Cell atomic, Cell list) {
    if (!atomic.is_variable()) return go_on<unify_list<codes, Text>>(m, atomic, list);
    return text_of_list(m, list, codes).then([&](const String& text) {
        const Cell number = read_number(m, text);
        return m.unify(atomic, number ? number : m.atom(text));
    });
}

//! atom_string(?Atom, ?String)
//  Converts between an atom and a string.
bool atom_string(Machine& m, Cell name, Cell text) {
    if (name.is_variable()) return go_on<unify_converted<atom>>(m, text, name);
    return Argument<SpeltText>::from(m, name).then([&](Text own) { return unify_text(m, text, own.view(), string); });
}

//! text_to_string(+Text, -String)
//  The string for an atom, a string, or a list of codes or characters.
constexpr auto text_to_string = unify_converted<string>;

//! char_code(?Char, ?Code)
//  Converts between a character and its code.
bool char_code(Machine& m, Cell character, Cell code) {
    if (character.is_variable()) {
        if (!code.is_integer()) return type_error(m, "integer", code);
        return m.unify(character, m.atoms.character(character_code(m, code)));
    }
    if (character.is_integer()) return type_error(m, "character", character);
    return Argument<char32_t>::from(m, character).then([&](char32_t own) {
        return code.is_variable() ? m.unify(code, m.integer(own)) : character_code(m, code) == own;
    });
}

}  // namespace

Builtins conversion_builtins() {
    static constexpr std::array table{
        builtin<atom_list<codes>>("atom_codes"),
        builtin<atom_list<chars>>("atom_chars"),
        builtin<string_list<codes>>("string_codes"),
        builtin<string_list<chars>>("string_chars"),
        builtin<number_list<codes>>("number_codes"),
        builtin<number_list<chars>>("number_chars"),
        builtin<atom_number>("atom_number"),
        builtin<number_string>("number_string"),
        builtin<name>("name"),
        builtin<atom_string>("atom_string"),
        builtin<text_to_string>("text_to_string"),
        builtin<char_code>("char_code"),
    };
    return table;
}

}  // namespace cornet::detail
