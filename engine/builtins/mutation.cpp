// Changing terms in place, and global variables.
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

enum class Change { backtrackable, copied, linked };

template <Change change>
void overwrite(Machine& m, Cell* cell, Cell value) {
    if (change == Change::backtrackable) return m.assign(cell, value);
    m.assign_forever(cell, change == Change::copied ? copy(m, value, Saving::everything) : value);
}

//! setarg(+N, +Term, +Value)
//! nb_setarg(+N, +Term, +Value)
//! nb_linkarg(+N, +Term, +Value)
//  Overwrites an argument: until backtracking, for good with a copy of Value, or for good with Value itself.
template <Change change>
bool set_argument(Machine& m, Natural n, Cell term, Cell value) {
    if (!term.is_compound()) type_error(m, "compound", term);
    if (is_sealed(term.functor().name)) permission_error(m, "modify", "sealed_term", term.functor().name);
    if (n == 0 || n > term.arity()) return false;
    overwrite<change>(m, &term.arguments()[n - 1], value);
    return true;
}

constexpr Cell no_value = Cell::of_private(0);

//! b_setval(+Name, +Value)
//! nb_setval(+Name, +Value)
//! nb_linkval(+Name, +Value)
//  Sets a global variable: until backtracking, for good to a copy of Value, or for good to Value itself.
template <Change change>
void set_global(Machine& m, Atom name, Cell value) {
    const Cell* holder = m.globals.find(Cell(name).bits);
    if (holder == nullptr) {
        holder = &m.globals.add(Cell(name).bits, m.compound("$global"_atom, {no_value}));
        m.pin_heap();
    }
    overwrite<change>(m, holder->arguments().data(), value);
}

// '$global'(+Name, -Value): fails if it has none.
bool find_global(Machine& m, Atom name, Cell value) {
    const Cell* holder = m.globals.find(Cell(name).bits);
    return holder != nullptr && (*holder)[0] != no_value && m.unify(value, (*holder)[0]);
}

//! b_getval(+Name, -Value)
//! nb_getval(+Name, -Value)
//  The value of a global variable, which must have one.
bool get_global(Machine& m, Atom name, Cell value) {
    const Cell* holder = m.globals.find(Cell(name).bits);
    if (holder == nullptr || (*holder)[0] == no_value) existence_error(m, "variable", name);
    return m.unify(value, (*holder)[0]);
}

//! nb_delete(+Name)
//  Takes a global variable's value away.
void delete_global(Machine& m, Atom name) { m.globals.erase(Cell(name).bits); }

// '$globals'(-Names)
bool global_names(Machine& m, Cell names) {
    ListBuilder list(m);
    m.globals.for_each([&](std::uint64_t name, Cell /*holder*/) { list.add(Cell(name)); });
    return m.unify(names, list.finish());
}

}  // namespace

Builtins mutation_builtins() {
    static constexpr std::array table{
        builtin<set_argument<Change::backtrackable>>("setarg"),
        builtin<set_argument<Change::copied>>("nb_setarg"),
        builtin<set_argument<Change::linked>>("nb_linkarg"),
        builtin<set_global<Change::backtrackable>>("b_setval"),
        builtin<set_global<Change::copied>>("nb_setval"),
        builtin<set_global<Change::linked>>("nb_linkval"),
        builtin<get_global>("b_getval"),
        builtin<get_global>("nb_getval"),
        builtin<find_global>("$global"),
        builtin<delete_global>("nb_delete"),
        builtin<global_names>("$globals"),
    };
    return table;
}

}  // namespace cornet::detail
