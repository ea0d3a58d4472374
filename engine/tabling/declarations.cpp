// The builtins that declare, list and abolish tables.
#include "builtins/clauses.hpp"
#include "tabling/tables.hpp"

namespace cornet::detail {
namespace {

/// Drops a predicate's tables, so that it can be declared anew.
Checked<Predicate*> for_declaring(Machine& m, Predicate& predicate) {
    const Evaluation* const own = evaluation_of(*m.fiber);
    const bool is_filling = own != nullptr && !own->incomplete.empty();
    if (predicate.is_system() || (is_filling && predicate.wrapper != nullptr)) return refuse_change(m, predicate);
    tables_of(m).abolish(predicate);
    return &predicate;
}

// '$table'(:Name/Arity, +Positions, +Aggregation, +Incremental): Positions has a bit for each aggregated argument.
bool declare(Machine& m, Cell indicator, std::int64_t bits, Natural aggregation, bool is_incremental) {
    m.require_effects();
    const auto positions = static_cast<std::uint64_t>(bits);
    Module* module = &m.context();
    const Functor functor = read_indicator(m, indicator, module);
    if (static_cast<std::uint32_t>(std::bit_width(positions)) > functor.arity ||
        aggregation > static_cast<Natural>(Aggregation::custom) || (positions == 0) != (aggregation == 0)) {
        return domain_error(m, "table_modes", indicator);
    }
    return for_declaring(m, m.database.define(*module, functor, true)).then([&](Predicate* predicate) {
        predicate->wrapper = call_tabled;
        predicate->aggregated_arguments = positions;
        predicate->aggregation = static_cast<std::uint8_t>(aggregation);
        predicate->incremental = is_incremental || (predicate->incremental && predicate->dynamic);
        m.database.relink(*predicate);
        return true;
    });
}

// '$untable'(:Name/Arity)
bool undeclare(Machine& m, Cell indicator) {
    m.require_effects();
    Module* module = &m.context();
    const Functor functor = read_indicator(m, indicator, module);
    Predicate* const found = module->resolve(functor);
    if (found == nullptr || found->wrapper == nullptr) return true;
    return for_declaring(m, *found).then([&](Predicate* predicate) {
        m.database.untable(*predicate);
        return true;
    });
}

// '$tables'(-Pairs): Goal-Table for each table.
bool list_tables(Machine& m, Cell pairs) {
    Tables& tables = tables_of(m);
    ListBuilder list(m);
    for (std::size_t slot = 0; slot < tables.subgoals().size(); ++slot) {
        m.fuel.burn();
        const Subgoal* const subgoal = tables.subgoals()[slot].get();
        if (subgoal == nullptr || subgoal->is_abolished || subgoal->is_existential()) continue;
        if (tables.find(subgoal->handle) == nullptr) continue;
        const Tables::Pin pin(tables, *subgoal);
        list.add(m.compound("-"_atom, {goal_of(m, *subgoal), subgoal->handle}));
    }
    return m.unify(pairs, list.finish());
}

/// What tells a goal's table from the others. A meta-argument that is unbound stays so if it `stands_for_any`.
std::span<const Cell> qualified_key(Machine& m, const Predicate& predicate, Head head, bool stands_for_any) {
    const Cell goal = m.compound("answer"_atom, head.arguments());
    for (std::uint32_t rest = predicate.meta_arguments; rest != 0; rest &= rest - 1) {
        Cell& argument = goal.arguments()[std::countr_zero(rest)];
        const Cell term = argument.deref();
        if (!stands_for_any || !term.is_variable()) argument = as_meta_argument(m, *head.module, term);
    }
    return call_key(m, predicate, goal.arguments());
}

// '$table_for'(:Goal, -Table): the table for a variant of Goal.
bool table_for(Machine& m, Head head, Cell handle) {
    const Predicate* const predicate = head.definition();
    if (predicate == nullptr || predicate->wrapper != call_tabled) return false;
    tables_of(m).set_call(*predicate, qualified_key(m, *predicate, head, false));
    const Subgoal* const subgoal = tables_of(m).find_call(*predicate);
    return subgoal != nullptr && !subgoal->is_abolished && m.unify(handle, subgoal->handle);
}

//! abolish_table_subgoals(:Goal)
//  Drops the tables whose calls unify with Goal. Goals that are reading or filling one still see all of it.
void abolish_table_subgoals(Machine& m, Head head) {
    m.require_effects();
    const Predicate* const predicate = head.definition();
    if (predicate != nullptr) tables_of(m).abolish(*predicate, qualified_key(m, *predicate, head, true));
}

// '$table_space'(-Bytes) and '$set_table_space'(+Bytes): the flag.
bool get_space(Machine& m, Cell bytes) {
    return m.unify(bytes, m.integer(std::min(m.flags.table_space, m.memory.limit())));
}

void set_space(Machine& m, Natural bytes) {
    m.require_effects();
    tables_of(m).set_space(bytes);
}

}  // namespace

std::span<const Builtin> table_builtins() {
    static constexpr std::array table{
        builtin<declare>("$table"),
        builtin<undeclare>("$untable"),
        builtin<list_tables>("$tables"),
        builtin<table_for>("$table_for"),
        builtin<get_space>("$table_space"),
        builtin<set_space>("$set_table_space"),
        builtin<abolish_table_subgoals>("abolish_table_subgoals"),
    };
    return table;
}

}  // namespace cornet::detail
