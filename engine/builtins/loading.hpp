// The loader's way to add a clause, for other sources than Prolog text.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// Adds a clause that was read from a file. Gives none, or the warning that it calls for.
Cell load_clause(Machine& m, Module& module, Cell clause, Atom source, SourceLine origin);

}  // namespace cornet::detail
