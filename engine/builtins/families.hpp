// The tables of all the families of builtins.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

Builtins all_solutions_builtins();
Builtins attribute_builtins();
Builtins clause_builtins();
Builtins control_builtins();
Builtins loading_builtins();
Builtins module_builtins();
Builtins mutation_builtins();
Builtins sorting_builtins();
Builtins system_builtins();
Builtins term_builtins();

/// Defines a table's builtins in the module `system`.
void install(Machine& m, Builtins table);

/// Defines every family.
void install_builtins(Machine& m);

}  // namespace cornet::detail
