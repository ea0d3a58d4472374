// Changing terms in place, and global variables.
#include "builtins/families.hpp"
#include "machine/globals.hpp"

namespace cornet::detail {
namespace {

enum class Change { backtrackable, copied, linked };

//! setarg(+N, +Term, +Value)
//! nb_setarg(+N, +Term, +Value)
//! nb_linkarg(+N, +Term, +Value)
//  Overwrites an argument: until backtracking, for good with a copy of Value, or for good with Value itself.
template <Change change>
bool set_argument(Machine& m, Natural n, Cell term, Cell value) {
    if (!term.is_compound()) return type_error(m, "compound", term);
    if (m.atoms.is_internal(term.functor().name))
        return permission_error(m, "modify", "sealed_term", term.functor().name);
    if (n == 0 || n > term.arity()) return false;
    Cell* const cell = &term.arguments()[n - 1];
    if (change == Change::backtrackable) {
        m.assign(cell, value);
        return true;
    }
    if (m.fiber->copies.size() > 0) {  // the term may be a global variable's value
        if (value.is_pointer()) m.memory.require(0, Memory::Line::lasting);
        ++m.fiber->mutations;
    }
    m.assign_forever(cell, change == Change::copied ? copy(m, value, Saving::everything) : value);
    return true;
}

//! b_setval(+Name, +Value)
//! nb_setval(+Name, +Value)
//! nb_linkval(+Name, +Value)
//  Sets a global variable: until backtracking, for good to a copy of Value, or for good to Value itself. Other open
//  queries see only what is set for good. An engine has variables of its own.
template <Change change>
void set_value(Machine& m, Atom name, Cell value) {
    if (change == Change::backtrackable) return set_global_until_backtracking(m, name, value);
    if (change == Change::copied) value = copy(m, value, Saving::everything);
    if (!m.atoms.is_internal(name)) {
        m.require_effects();
        if (value.is_pointer() || m.globals.find(Cell(name).bits) == nullptr)
            m.memory.require(0, Memory::Line::lasting);
    }
    set_global(m, name, value);
}

// '$global'(+Name, -Value): fails if it has none.
bool find_value(Machine& m, Atom name, Cell value) {
    const Cell found = global_value(m, name);
    return found && m.unify(value, found);
}

//! b_getval(+Name, -Value)
//! nb_getval(+Name, -Value)
//  The value of a global variable, which must have one.
bool get_value(Machine& m, Atom name, Cell value) {
    const Cell found = global_value(m, name);
    if (!found) return existence_error(m, "variable", name);
    return m.unify(value, found);
}

//! nb_delete(+Name)
//  Takes a global variable's value away.
void delete_value(Machine& m, Atom name) {
    m.require_effects();
    delete_global(m, name);
}

// '$globals'(-Names)
bool names(Machine& m, Cell list) { return m.unify(list, global_names(m)); }

}  // namespace

Builtins mutation_builtins() {
    static constexpr std::array table{
        builtin<set_argument<Change::backtrackable>>("setarg"),
        builtin<set_argument<Change::copied>>("nb_setarg"),
        builtin<set_argument<Change::linked>>("nb_linkarg"),
        builtin<set_value<Change::backtrackable>>("b_setval"),
        builtin<set_value<Change::copied>>("nb_setval"),
        builtin<set_value<Change::linked>>("nb_linkval"),
        builtin<get_value>("b_getval"),
        builtin<get_value>("nb_getval"),
        builtin<find_value>("$global"),
        builtin<delete_value>("nb_delete"),
        builtin<names>("$globals"),
    };
    return table;
}

}  // namespace cornet::detail
