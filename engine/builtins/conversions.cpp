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
    for (Argument<Result<List>>::from(m, list); list.is_list(); list = list[1]) {
        const Cell item = list[0];
        if (item.is_variable()) continue;
        form == codes ? character_code(m, item) : Argument<char32_t>::from(m, item);
    }
}

bool unify_list(Machine& m, Cell list, Text text, Quoted form) {
    check_partial_list(m, list, form);
    m.fuel.burn_text(text.view());
    return list.is_string() ? string_of(list).view() == text.view() : m.unify(list, text_term(m, text.view(), form));
}

//! atom_codes(?Atom, ?Codes)
//! atom_chars(?Atom, ?Chars)
//  Converts between an atom and the list of its character codes, or of its characters.
template <Quoted form>
bool atom_list(Machine& m, Cell name, Cell list) {
    if (name.is_variable()) return m.unify(name, m.atom(text_of_list(m, list, form)));
    return unify_list(m, list, Argument<AtomText>::from(m, name), form);
}

//! string_codes(?String, ?Codes)
//! string_chars(?String, ?Chars)
//  Converts between a string and the list of its character codes, or of its characters.
template <Quoted form>
bool string_list(Machine& m, Cell text, Cell list) {
    if (text.is_variable()) return m.unify(text, m.string(Argument<AnyText>::from(m, list).view()));
    return unify_list(m, list, Argument<AnyText>::from(m, text), form);
}

//! number_codes(?Number, ?Codes)
//! number_chars(?Number, ?Chars)
//  Converts between a number and its text as a list. A text that is no number is a syntax error.
template <Quoted form>
bool number_list(Machine& m, Cell number, Cell list) {
    if (!number.is_variable()) {
        if (!number.is_number()) type_error(m, "number", number);
        if (!is_complete(m, list)) return unify_list(m, list, Argument<Text>::from(m, number), form);
    }
    const Cell parsed = read_padded_number(m, text_of_list(m, list, form));
    if (!parsed) throw_error(m.compound("syntax_error", {m.atom("illegal_number")}));
    return m.unify(number, parsed);
}

//! atom_number(?Atom, ?Number)
//! number_string(?Number, ?String)
//  Converts between a number and its text, and fails if the text is no number. A string may start with white space.
bool atom_number(Machine& m, Cell name, Cell number) {
    if (name.is_variable()) {
        if (!number.is_number()) type_error(m, "number", number);
        return m.unify(name, m.atom(Argument<Text>::from(m, number).view()));
    }
    if (!name.is_atom() && !name.is_string()) type_error(m, "atom", name);
    const Cell parsed = read_number(m, Argument<Text>::from(m, name).view());
    return parsed && m.unify(number, parsed);
}

bool number_string(Machine& m, Cell number, Cell text) {
    if (text.is_variable()) {
        if (!number.is_number()) type_error(m, "number", number);
        return m.unify(text, m.string(Argument<Text>::from(m, number).view()));
    }
    const Cell parsed = read_padded_number(m, Argument<AnyText>::from(m, text).view());
    return parsed && m.unify(number, parsed);
}

//! name(?Atomic, ?Codes)
//  As atom_codes/2, except that codes which spell a number give that number.
bool name(Machine& m, Cell atomic, Cell list) {
    if (!atomic.is_variable()) return unify_list(m, list, Argument<Text>::from(m, atomic), codes);
    const String text = text_of_list(m, list, codes);
    const Cell number = read_number(m, text);
    return m.unify(atomic, number ? number : m.atom(text));
}

//! atom_string(?Atom, ?String)
//  Converts between an atom and a string.
bool atom_string(Machine& m, Cell name, Cell text) {
    if (name.is_variable()) return m.unify(name, m.atom(Argument<AnyText>::from(m, text).view()));
    const Text spelling = name.is_list() ? Argument<AnyText>::from(m, name) : Argument<Text>::from(m, name);
    return unify_text(m, text, spelling.view(), string);
}

//! text_to_string(+Text, -String)
//  The string for an atom, a string, or a list of codes or characters.
bool text_to_string(Machine& m, AnyText text, Cell result) {
    return m.unify(result, text_term(m, text.view(), string));
}

//! char_code(?Char, ?Code)
//  Converts between a character and its code.
bool char_code(Machine& m, Cell character, Cell code) {
    if (character.is_variable()) {
        return m.unify(character, character_term(m, static_cast<std::int32_t>(character_code(m, code)), chars));
    }
    if (character.is_integer()) type_error(m, "character", character);
    const char32_t own = Argument<char32_t>::from(m, character);
    return code.is_variable() ? m.unify(code, m.integer(own)) : character_code(m, code) == own;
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
