#include "builtins/families.hpp"

namespace cornet::detail {

void install(Machine& m, Builtins table) {
    WordMap<const Builtin*>& builtins = m.database.system().builtins;
    for (const Builtin& entry : table) {
        const Cell functor(m.atoms.pin(m.own_atom(entry.name)) / entry.arity);
        m.database.system().widest = std::max(m.database.system().widest, entry.arity);
        if (builtins.find(functor.bits) == nullptr) builtins.add(functor.bits, &entry);
    }
}

void install_builtins(Machine& m) {
    for (const Builtins table : {
             all_solutions_builtins(),
             attribute_builtins(),
             character_io_builtins(),
             character_type_builtins(),
             clause_builtins(),
             control_builtins(),
             conversion_builtins(),
             dict_builtins(),
             engine_builtins(),
             file_builtins(),
             format_builtins(),
             loading_builtins(),
             module_builtins(),
             mutation_builtins(),
             operator_builtins(),
             reading_builtins(),
             sorting_builtins(),
             stream_builtins(),
             stream_property_builtins(),
             system_builtins(),
             term_builtins(),
             text_builtins(),
             time_builtins(),
             transaction_builtins(),
             whereabouts_builtins(),
             writing_builtins(),
         }) {
        install(m, table);
    }
}

}  // namespace cornet::detail
