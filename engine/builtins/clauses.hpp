// Taking clauses and predicate names apart, for the families that change the database.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// A callable term and the module it belongs to.
struct Head {
    Module* module;
    Cell term;

    static Checked<Head> in(Machine& m, Module& context, Cell qualified) {
        Module* module = &context;
        const Cell term = m.strip_module(qualified, module);
        if (!term.is_callable()) return type_error(m, "callable", term);
        return Head{module, term};
    }

    [[nodiscard]] std::span<Cell> arguments() const { return term.arguments_if_any(); }

    /// As Module:Term.
    Cell qualified(Machine& m) const { return m.compound(":"_atom, {module->name, term}); }

    /// The definition that a call reaches, or null.
    [[nodiscard]] Predicate* definition() const { return module->resolve(term.functor()); }
};

template <>
struct Argument<Head> {
    static Checked<Head> from(Machine& m, Cell cell) { return Head::in(m, m.context(), cell); }
};

struct ClauseParts {
    Head head;
    Cell body;  ///< checked, and qualified if its module is not the head's
    Cell keys;  ///< the head to index it by, or none
};

/// The library may wrap the clause in '$keyed'(Keys, Clause).
Checked<ClauseParts> split_clause(Machine& m, Module& context, Cell clause);

/// Name/Arity or Name//Arity, perhaps with a module. Raises the ISO errors for anything else.
Functor read_indicator(Machine& m, Cell indicator, Module*& module);

/// The error for changing a static procedure.
Refusal refuse_change(Machine& m, const Predicate& predicate);

/// Erases all of a predicate's clauses for which `doomed` is true.
void erase_clauses(Machine& m, Predicate& predicate, const std::function<bool(const Clause&)>& doomed);

}  // namespace cornet::detail
