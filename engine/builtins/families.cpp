#include "builtins/families.hpp"

namespace cornet::detail {

void install(Machine& m, Builtins table) {
    for (const Builtin& entry : table) {
        Predicate& predicate = m.database.predicate(m.database.system(), m.atom(entry.name) / entry.arity);
        predicate.builtin = entry.run != nullptr ? &entry : nullptr;
        predicate.control = entry.control;
        predicate.defined = true;
    }
}

void install_builtins(Machine& m) {
    constexpr std::size_t usual_predicates = 512;
    m.database.system().by_functor.reserve(usual_predicates);
    m.database.system().predicates.reserve(usual_predicates);
    for (const Builtins table : {
             all_solutions_builtins(), attribute_builtins(), character_io_builtins(), character_type_builtins(),
             clause_builtins(),        control_builtins(),   conversion_builtins(),   file_builtins(),
             format_builtins(),        loading_builtins(),   module_builtins(),       mutation_builtins(),
             operator_builtins(),      reading_builtins(),   sorting_builtins(),      stream_builtins(),
             system_builtins(),        term_builtins(),      text_builtins(),         whereabouts_builtins(),
             writing_builtins(),
         }) {
        install(m, table);
    }
}

}  // namespace cornet::detail
