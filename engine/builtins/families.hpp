// The tables of all the families of builtins.
#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

Builtins all_solutions_builtins();
Builtins attribute_builtins();
Builtins character_io_builtins();
Builtins character_type_builtins();
Builtins clause_builtins();
Builtins control_builtins();
Builtins conversion_builtins();
Builtins dict_builtins();
Builtins engine_builtins();
Builtins file_builtins();
Builtins format_builtins();
Builtins loading_builtins();
Builtins module_builtins();
Builtins mutation_builtins();
Builtins operator_builtins();
Builtins reading_builtins();
Builtins sorting_builtins();
Builtins stream_builtins();
Builtins stream_property_builtins();
Builtins system_builtins();
Builtins term_builtins();
Builtins text_builtins();
Builtins time_builtins();
Builtins transaction_builtins();
Builtins whereabouts_builtins();
Builtins writing_builtins();

/// Defines a table's builtins in the module `system`.
void install(Machine& m, Builtins table);

/// Defines every family.
void install_builtins(Machine& m);

}  // namespace cornet::detail
