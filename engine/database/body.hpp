// The control constructs of a clause's body.
#pragma once

#include "term/store.hpp"

namespace cornet::detail {

/// Whether a term is a conjunction, disjunction or if-then.
inline bool is_control_pair(Cell term) {
    return term.is(","_atom / 2) || term.is(";"_atom / 2) || term.is("->"_atom / 2) || term.is("*->"_atom / 2);
}

/// Checks that a term can be a clause's body, and wraps the variables that stand for goals in call/1.
Cell to_body(Store& store, Cell term);

/// A body as a clause of `module` keeps it: conjunctions lean to the right, and no goal names that same module.
Cell plain_body(Store& store, Cell body, Atom module);

/// A quick look. True only for a term that is a body as it stands, and has no cut.
bool is_simple_body(Cell term);

/// Whether a body has a cut, be it ! or $, outside any call.
bool has_cut(Store& store, Cell body);

}  // namespace cornet::detail
