// Attributed variables. A variable's attributes are a chain att(Module, Value, More) that ends in [].
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

/// The cell that holds a module's link of the chain, or else the chain's end.
Cell* find_link(Machine& m, Cell variable, Atom module) {
    Cell* link = m.attributes(variable);
    for (std::size_t length = 0; link->deref().is("att"_atom / 3) && link->deref()[0] != module; m.fuel.burn()) {
        if (++length > m.heap_size())
            throw_now(type_error(m, "attributes", link->deref()));  // rules have tied it in a ring
        link = &link->deref().arguments()[2];
    }
    return link;
}

//! attvar(@Term)
//  Term is an unbound variable with attributes.
bool attvar(Machine& /*m*/, Cell term) { return term.is_attributed(); }

//! put_attr(-Variable, +Module, +Value)
//  Sets an attribute, until backtracking. Binding Variable then calls Module:attr_unify_hook(Value, Other).
void put_attr(Machine& m, Cell variable, Atom module, Cell value) {
    if (!variable.is_variable()) throw_now(uninstantiation_error(m, variable));
    Cell* const link = find_link(m, variable, module);
    if (link->deref().is("att"_atom / 3)) return m.assign(&link->deref().arguments()[1], value);
    m.assign(link, m.compound("att"_atom, {module, value, nil}));
}

//! get_attr(@Variable, +Module, -Value)
bool get_attr(Machine& m, Cell variable, Atom module, Cell value) {
    if (!variable.is_attributed()) return false;
    const Cell link = find_link(m, variable, module)->deref();
    return link.is("att"_atom / 3) && m.unify(value, link[1]);
}

//! del_attrs(@Variable)
//! del_attr(@Variable, +Module)
//  Removes all of a variable's attributes, or one.
void del_attrs(Machine& m, Cell variable) {
    if (variable.is_attributed()) m.assign(variable.address(), m.variable());
}

void del_attr(Machine& m, Cell variable, Atom module) {
    if (!variable.is_attributed()) return;
    Cell* const link = find_link(m, variable, module);
    if (link->deref().is("att"_atom / 3)) m.assign(link, link->deref()[2]);
    if (m.attributes(variable)->deref() == nil) del_attrs(m, variable);
}

//! get_attrs(@Variable, -Chain)
//! put_attrs(-Variable, +Chain)
//  All the attributes, as att(Module, Value, More).
bool get_attrs(Machine& m, Cell variable, Cell chain) {
    return variable.is_attributed() && m.unify(chain, *m.attributes(variable));
}

void put_attrs(Machine& m, Cell variable, Cell chain) {
    if (!variable.is_variable()) throw_now(uninstantiation_error(m, variable));
    del_attrs(m, variable);
    std::size_t length = 0;  // only a cyclic chain is longer than the heap
    for (Cell link = chain; link != nil; link = link[2]) {
        if (!link.is("att"_atom / 3) || ++length > m.heap_size()) throw_now(type_error(m, "attributes", chain));
        m.fuel.burn();
        put_attr(m, variable.deref(), expect<Atom>(m, link[0]), link[1]);
    }
}

//! term_attvars(@Term, -Variables)
//  The attributed variables in Term, and in their attributes in turn.
bool term_attvars(Machine& m, Cell term, Cell variables) {
    Vector<Cell> found(&m.account);
    {
        Marks marks(m);
        Revisits revisits(m);
        const auto note = [&](Cell cell) {
            if (cell.is_attributed()) marks.mark(found.emplace_back(cell), nil);
            return true;
        };
        all_subterms(m, term, revisits, note);
        for (std::size_t next = 0; next < found.size();) all_subterms(m, found[next++].address()[1], revisits, note);
    }
    return m.unify(variables, m.list(found));
}

}  // namespace

Builtins attribute_builtins() {
    static constexpr std::array table{
        builtin<attvar>("attvar"),       builtin<put_attr>("put_attr"),         builtin<get_attr>("get_attr"),
        builtin<del_attr>("del_attr"),   builtin<del_attrs>("del_attrs"),       builtin<get_attrs>("get_attrs"),
        builtin<put_attrs>("put_attrs"), builtin<term_attvars>("term_attvars"),
    };
    return table;
}

}  // namespace cornet::detail
