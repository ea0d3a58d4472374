// The tests behind char_type/2 and code_type/2.
#include <algorithm>

#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/text_argument.hpp"
#include "syntax/characters.hpp"

namespace cornet::detail {
namespace {

using CodePoint = std::int32_t;

constexpr CodePoint none = -1;
constexpr CodePoint last_ascii = 0x7F;
constexpr CodePoint last_unicode = 0x10FFFF;

bool is_among(CodePoint c, std::string_view members) {
    return members.find(static_cast<char>(c)) != std::string_view::npos;
}
bool is_digit(CodePoint c) { return digit_value(c) < 10; }
bool is_csym(CodePoint c) { return is_alphanumeric(classify(c)); }
bool is_csymf(CodePoint c) { return classify(c) <= CharClass::upper; }
bool is_alnum(CodePoint c) { return is_csym(c) && c != '_'; }
bool is_upper(CodePoint c) { return classify(c) == CharClass::upper && c != '_'; }
bool is_graph(CodePoint c) { return classify(c) < CharClass::layout || c == '%'; }
bool is_space(CodePoint c) { return classify(c) == CharClass::layout && c != 0xA0 && c != 0x2007 && c != 0x202F; }

/// A type such as `alpha`, whose members lie between two codes.
struct Class {
    std::string_view name;
    CodePoint first;
    CodePoint last;
    bool (*has)(CodePoint) = [](CodePoint) { return true; };
};

constexpr auto classes = std::to_array<Class>({
    {"alnum", 0, last_unicode, is_alnum},
    {"alpha", 0, last_unicode, [](CodePoint c) { return is_alnum(c) && !is_digit(c); }},
    {"csym", 0, last_unicode, is_csym},
    {"csymf", 0, last_unicode, is_csymf},
    {"prolog_var_start", 0, last_unicode, [](CodePoint c) { return classify(c) == CharClass::upper; }},
    {"prolog_atom_start", 0, last_unicode, [](CodePoint c) { return classify(c) == CharClass::lower; }},
    {"prolog_identifier_continue", 0, last_unicode, is_csym},
    {"prolog_symbol", 0, last_unicode, [](CodePoint c) { return classify(c) == CharClass::symbol; }},
    {"ascii", 0, last_ascii},
    {"white", '\t', ' ', [](CodePoint c) { return is_among(c, " \t"); }},
    {"cntrl", 0, 0x9F, [](CodePoint c) { return c < ' ' || c >= last_ascii; }},
    {"digit", '0', '9'},
    {"space", 0, 0x3000, is_space},
    {"print", 0, last_unicode,
     [](CodePoint c) { return c > '\r' && (is_graph(c) || classify(c) == CharClass::layout); }},
    {"graph", 0, last_unicode, is_graph},
    {"lower", 0, last_unicode, is_small_letter},
    {"upper", 0, last_unicode, is_upper},
    {"punct", 0, last_unicode, [](CodePoint c) { return is_graph(c) && !is_alnum(c); }},
    {"end_of_file", none, none},
    {"end_of_line", '\n', '\r'},
    {"newline", '\n', '\n'},
    {"period", 0, last_ascii, [](CodePoint c) { return is_among(c, ".?!"); }},
    {"quote", 0, last_ascii, [](CodePoint c) { return is_among(c, "'\"`"); }},
    {"paren", 0, last_ascii, [](CodePoint c) { return is_among(c, "()[]{}"); }},
});

/// A type such as `digit(Weight)`, which relates a character to a number or to another character.
struct Relation {
    std::string_view name;
    bool gives_character;
    CodePoint last;
    CodePoint (*value)(CodePoint);    ///< `none` if the character is not of the type
    CodePoint (*inverse)(CodePoint);  ///< the character to try for a value
};

CodePoint digit_for(CodePoint weight) { return weight < 10 ? '0' + weight : 'a' + weight - 10; }
CodePoint closing(CodePoint c) { return is_among(c, "([{") ? c + (c == '(' ? 1 : 2) : none; }

constexpr auto relations = std::to_array<Relation>({
    {"digit", false, '9', [](CodePoint c) { return is_digit(c) ? digit_value(c) : none; }, digit_for},
    {"xdigit", false, 'f', [](CodePoint c) { return digit_value(c) < 16 ? digit_value(c) : none; }, digit_for},
    {"code", false, last_unicode, [](CodePoint c) { return c; }, [](CodePoint c) { return c; }},
    {"upper", true, last_unicode, [](CodePoint c) { return is_upper(c) ? to_lower(c) : none; }, to_upper},
    {"lower", true, last_unicode, [](CodePoint c) { return is_small_letter(c) ? to_upper(c) : none; }, to_lower},
    {"to_lower", true, last_unicode, to_upper, to_lower},
    {"to_upper", true, last_unicode, to_lower, to_upper},
    {"paren", true, last_ascii, closing, [](CodePoint c) { return c - (c == ')' ? 1 : 2); }},
});

template <const auto& table>
const auto& entry_for(Machine& m, Cell type) {
    // Lexers ask this for every character, so the search starts at the first row that could have the name.
    static constexpr auto start_of = [](std::string_view name) {
        return name.empty() ? 0 : (std::size_t{5} * static_cast<unsigned char>(name[0]) + name.size()) % 64;
    };
    static constexpr auto starts = [] {
        std::array<std::uint8_t, 64> rows{};
        for (std::size_t i = table.size(); i-- > 0;) rows[start_of(table[i].name)] = static_cast<std::uint8_t>(i);
        return rows;
    }();
    if (!type.is_callable() || type.functor().arity > 1) throw_now(type_error(m, "char_type", type));
    const std::string_view name = m.atoms.name(type.functor().name);
    const auto found = std::find_if(table.begin() + starts[start_of(name)], table.end(),
                                    [&](const auto& row) { return name == row.name; });
    if (found == table.end()) throw_now(type_error(m, "char_type", type));
    return *found;
}

CodePoint code_of(Machine& m, Cell character) {
    if (const CodePoint code = code_of_character(m, character); code >= 0) return code;
    if (character == "end_of_file"_atom || character == Cell::of_integer(none)) return none;
    return static_cast<CodePoint>(character.is_integer() ? character_code(m, character)
                                                         : expect<char32_t>(m, character));
}

CodePoint given_value(Machine& m, const Relation& relation, Cell value) {
    if (relation.gives_character) return code_of(m, value);
    return static_cast<CodePoint>(std::clamp<std::int64_t>(expect<std::int64_t>(m, value), none, last_unicode + 1));
}

// '$char_type'(+Char, +Type) and '$code_type'(+Code, +Type)
template <Quoted form>
bool has_type(Machine& m, Cell character, Cell type) {
    const CodePoint code = code_of(m, character);
    if (!type.is_structure() || type.arity() == 0) {
        const Class& kind = entry_for<classes>(m, type);
        return code >= kind.first && code <= kind.last && kind.has(code);
    }
    const Relation& relation = entry_for<relations>(m, type);
    const CodePoint value = code == none || code > relation.last ? none : relation.value(code);
    if (value == none) return false;
    if (type[0].is_variable())
        return m.unify(type[0], character_term(m, value, relation.gives_character ? form : Quoted::codes));
    const CodePoint given = given_value(m, relation, type[0]);
    return given == value || (relation.gives_character && given != none && relation.inverse(given) == code);
}

// '$char_type_range'(+Type, -First, -Last): the codes that are worth trying for Type.
bool type_range(Machine& m, Cell type, Cell first, Cell last) {
    const auto range = [&](CodePoint low, CodePoint high) {
        return m.unify(first, m.integer(low)) && m.unify(last, m.integer(high));
    };
    if (!type.is_structure() || type.arity() == 0) {
        const Class& kind = entry_for<classes>(m, type);
        return range(kind.first, kind.last);
    }
    const Relation& relation = entry_for<relations>(m, type);
    if (type[0].is_variable()) return range(0, relation.last);
    const CodePoint given = given_value(m, relation, type[0]);
    return given != none && is_character_code(relation.inverse(given)) &&
           range(relation.inverse(given), relation.inverse(given));
}

// '$char_types'(-Types)
bool all_types(Machine& m, Cell result) {
    ListBuilder types(m);
    for (const Class& kind : classes) types.add(m.atom(kind.name));
    for (const Relation& relation : relations) types.add(m.compound(relation.name, {m.variable()}));
    return m.unify(result, types.finish());
}

}  // namespace

Builtins character_type_builtins() {
    static constexpr std::array table{
        helper<has_type<Quoted::chars>, Client{"char_type", 2}>("$char_type"),
        helper<has_type<Quoted::codes>, Client{"code_type", 2}>("$code_type"),
        helper<type_range, Client{"char_type", 2}>("$char_type_range"),
        builtin<all_types>("$char_types"),
    };
    return table;
}

}  // namespace cornet::detail
