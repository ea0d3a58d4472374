#include "builtins/families.hpp"

namespace cornet::detail {

void install(Machine& m, Builtins table) {
    for (const Builtin& entry : table) {
        Predicate& predicate = m.database.predicate(m.database.system(), m.atom(entry.name) / entry.arity);
        predicate.builtin = &entry;
        predicate.defined = true;
    }
}

void install_builtins(Machine& m) {
    for (const Builtins table : {
             all_solutions_builtins(),
             attribute_builtins(),
             clause_builtins(),
             control_builtins(),
             loading_builtins(),
             module_builtins(),
             mutation_builtins(),
             sorting_builtins(),
             system_builtins(),
             term_builtins(),
         }) {
        install(m, table);
    }
}

}  // namespace cornet::detail
