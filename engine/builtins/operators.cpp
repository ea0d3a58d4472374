// Changing and inspecting the syntax: operators and character conversions.
#include "builtins/families.hpp"
#include "builtins/helper.hpp"
#include "builtins/option_list.hpp"
#include "builtins/text_argument.hpp"

namespace cornet::detail {
namespace {

bool is_priority(Cell cell) {
    return cell.is_small_integer() && cell.as_integer() >= 0 && cell.as_integer() <= Operator::max_priority;
}

Operator::Type specifier(Machine& m, Cell name) {
    const auto type = enumerator<Operator::Type>(m, name, Operator::type_names);
    if (!type) throw_now(domain_error(m, "operator_specifier", name));
    return *type;
}

void require_definable(Machine& m, const Operators& operators, Operator op, Atom name) {
    if (name == ","_atom) throw_now(permission_error(m, "modify", "operator", name));
    const Fixity fixity = op.fixity();
    const bool is_bad_bar = name == "|"_atom && (fixity != Fixity::infix || (op && op.priority <= 1000));
    const Fixity rival = fixity == Fixity::infix ? Fixity::postfix : Fixity::infix;
    const bool is_ambiguous = m.flags.iso && op && fixity != Fixity::prefix && operators.find(name, rival);
    if (is_bad_bar || is_ambiguous || name == "[]"_atom || name == "{}"_atom) {
        throw_now(permission_error(m, "create", "operator", name));
    }
}

//! op(+Priority, +Type, :Names)
//  Makes an atom, or each in a list, an operator of the module. Priority 0 removes it. Every module sees the
//  operators of `user`.
void op(Machine& m, Cell priority, Atom type, Cell names) {
    if (!priority.is_integer()) throw_now(type_error(m, "integer", priority));
    if (!is_priority(priority)) throw_now(domain_error(m, "operator_priority", priority));
    const Operator op{static_cast<int>(priority.as_integer()), specifier(m, type)};

    Module* outer = &m.context();
    names = m.strip_module(names, outer);
    Vector<std::pair<Operators*, Atom>> checked(&m.account);
    for (const Cell item : List(m, names.is_atom() && names != nil ? m.list({&names, 1}) : names)) {
        Module* module = outer;
        const Atom name = expect<Atom>(m, m.strip_module(item, module));
        require_definable(m, module->operators, op, name);
        if (!module->is_built_in()) {
            m.require_effects();
            m.memory.require(sizeof(Operator) * (checked.size() + 1),
                             module->operators.is_operator(name) ? Memory::Line::source : Memory::Line::lasting);
        }
        m.database.transactions.remember(*module);
        checked.emplace_back(&module->operators, name);
    }
    for (const auto& [operators, name] : checked) operators->define(op.priority, op.type, name);
}

// '$operators'(?Priority, ?Type, :Name, -Pattern, -Found): the op/3 terms that may match, and the one to match them.
bool find_operators(Machine& m, Cell priority, Cell type, Cell name, Cell pattern, Cell result) {
    Module* module = &m.context();
    name = m.strip_module(name, module);
    if (!priority.is_variable() && !is_priority(priority)) return domain_error(m, "operator_priority", priority);
    if (!type.is_variable()) specifier(m, type);
    const Vector<Atom> names =
        name.is_variable() ? module->operators.names() : Vector<Atom>({expect<Atom>(m, name)}, &m.account);
    ListBuilder found(m);
    for (const Atom candidate : names) {
        m.fuel.burn();
        for (const Fixity fixity : {Fixity::prefix, Fixity::infix, Fixity::postfix}) {
            const Operator op = module->operators.find(candidate, fixity);
            const Cell its_type = name_of(m, op.type, Operator::type_names);
            if (!op || (!type.is_variable() && type != its_type)) continue;
            found.add(m.compound("op", {m.integer(op.priority), its_type, candidate}));
        }
    }
    return m.unify(pattern, m.compound("op", {priority, type, name})) && m.unify(result, found.finish());
}

char32_t convertible(Machine& m, Cell character) {
    if (character.is_variable()) throw_now(instantiation_error(m));
    const std::int32_t code = code_of_character(m, character);
    if (code < 0) representation_error("character");
    return static_cast<char32_t>(code);
}

//! char_conversion(+From, +To)
//  While the flag char_conversion is on, the reader takes From for To outside quotes.
void char_conversion(Machine& m, Cell from, Cell to) {
    const char32_t code = convertible(m, from);
    m.require_effects();
    m.database.transactions.remember(m.database.user());
    m.database.user().operators.convert(code, convertible(m, to));
}

// '$char_conversions'(?From, ?To, -Pairs): the From-To pairs that may match.
bool char_conversions(Machine& m, Result<char32_t> from, Result<char32_t> /*to*/, Cell result) {
    Operators::Conversions shown(m.database.user().operators.conversions(), &m.account);
    if (from.is_variable()) {
        for (char32_t code = 0; code < 256; ++code) shown.try_emplace(code, code);
    } else {
        const char32_t code = expect<char32_t>(m, from);
        shown = {*shown.try_emplace(code, code).first};
    }
    const auto character = [&](char32_t code) {
        return character_term(m, static_cast<std::int32_t>(code), Quoted::chars);
    };
    ListBuilder pairs(m);
    for (const auto& [source, target] : shown) pairs.add(m.compound("-"_atom, {character(source), character(target)}));
    return m.unify(result, pairs.finish());
}

}  // namespace

Builtins operator_builtins() {
    static constexpr std::array table{
        builtin<op>("op"),
        helper<find_operators, Client{"current_op", 3}>("$operators"),
        builtin<char_conversion>("char_conversion"),
        helper<char_conversions, Client{"current_char_conversion", 2}>("$char_conversions"),
    };
    return table;
}

}  // namespace cornet::detail
