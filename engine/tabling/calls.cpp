// Calling a tabled predicate, reading its answers, and the builtins that system/tabling.pl evaluates it with.
//
// An answer is passed around as answer(Variable..., Value): the variables of the call, and then the aggregated
// argument, or one more such term of them if there are several.
#include <algorithm>

#include "builtins/clauses.hpp"
#include "builtins/families.hpp"
#include "machine/continuation.hpp"
#include "tabling/tables.hpp"

namespace cornet::detail {
namespace {

Tables& tables_of(Machine& m) { return static_cast<Tables&>(*m.tables); }

Subgoal& subgoal_of(Machine& m, Cell handle) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (subgoal == nullptr) throw_now(existence_error(m, "table", handle));
    return *subgoal;
}

/// Whether a term can be an answer in a table that still takes them.
bool fits(const Subgoal* subgoal, Cell answer) {
    return subgoal != nullptr && !subgoal->table.is_complete() && answer.is_structure() &&
           answer.arity() == subgoal->table.width();
}

/// The frame of a call that reads answers. The position is a row, or the number of a consumer.
enum ReaderSlot : std::uint32_t { handle_slot, answer_slot, position_slot, reader_slots };

bool start_reader(Machine& m, Control reader, const Subgoal& subgoal, Cell answer, std::size_t position) {
    std::ranges::copy(std::array{subgoal.handle, answer, m.integer(position)}, m.frame->slots());
    return reader(m, *subgoal.predicate);
}

bool give_row(Machine& m, const Subgoal& subgoal, std::size_t row, const Stub* retry) {
    m.fuel.burn();
    if (retry != nullptr) m.push_choice(retry->code(), m.frame, slot_at(reader_slots), m.top);
    return subgoal.table.unify_row(m, row, m.frame->slots()[answer_slot].arguments()) && m.proceed();
}

/// Gives each answer of a complete table.
bool read_answers(Machine& m, Predicate& /*self*/) {
    Cell* const slots = m.frame->slots();
    const Subgoal& subgoal = subgoal_of(m, slots[handle_slot]);
    const auto row = static_cast<std::size_t>(slots[position_slot].as_integer());
    if (row == subgoal.table.size()) return false;
    slots[position_slot] = Cell::of_integer(slots[position_slot].as_integer() + 1);
    return give_row(m, subgoal, row, row + 1 < subgoal.table.size() ? &tables_of(m).retry_read : nullptr);
}

/// Gives a consumer each answer that it has not had, those that arrive meanwhile included.
bool feed_consumer(Machine& m, Predicate& /*self*/) {
    const Cell* const slots = m.frame->slots();
    Subgoal* const subgoal = tables_of(m).find(slots[handle_slot]);
    if (!fits(subgoal, slots[answer_slot])) return false;
    Table::Consumer& consumer = subgoal->table.consumers()[static_cast<std::size_t>(slots[position_slot].as_integer())];
    if (!subgoal->table.has_news_for(consumer)) subgoal->table.flush(m);
    return subgoal->table.has_news_for(consumer) &&
           give_row(m, *subgoal, subgoal->table.deliver(consumer), &tables_of(m).retry_feed);
}

/// Reads a complete table, or else leaves the caller's continuation with it and fails.
bool consume(Machine& m, Subgoal& subgoal, Cell answer) {
    if (answer.arity() != subgoal.table.width()) return refuse_change(m, *subgoal.predicate);
    if (subgoal.table.is_complete()) return start_reader(m, read_answers, subgoal, answer, 0);
    const auto refuse = [&](std::string_view action, const char* why) {
        m.callee = nullptr;
        throw_now(permission_error(m, action, "incomplete_table", m.database.indicator(*subgoal.predicate), why));
    };
    if (subgoal.table.aggregation() == Aggregation::sum) refuse("sum", "the sum depends on itself");
    Frame* const caller = m.frame;
    const CodeWord* const here = m.p;
    const std::optional<Capture> captured = capture(m, Delimiter::table, nil);
    m.frame = caller;
    m.p = here;
    if (!captured || !captured->is_pure) {
        refuse("use", "a cut, condition, negation or aggregate needs all its answers, but they depend on that goal");
    }
    Tables::add_consumer(subgoal, save(m, m.compound("answer"_atom, {answer, captured->frames}), Saving::everything));
    return false;
}

bool is_aggregated(std::uint64_t aggregated_arguments, std::size_t i) {
    return i < 64 && (aggregated_arguments >> i & 1) != 0;
}

/// The arguments that tell one table of a predicate from another, as a term.
Cell call_key(Machine& m, const Predicate& predicate, std::span<const Cell> arguments) {
    const Cell key = m.compound("answer"_atom, arguments.size() - std::popcount(predicate.aggregated_arguments));
    for (std::size_t i = 0, next = 0; i < arguments.size(); ++i) {
        if (!is_aggregated(predicate.aggregated_arguments, i)) key.arguments()[next++] = arguments[i];
    }
    return key;
}

/// The control of every tabled predicate.
bool call_tabled(Machine& m, Predicate& local) {
    Predicate& predicate = *local.target;
    const std::span<const Cell> arguments(m.frame->slots(), predicate.functor.arity);
    const auto aggregated_count = static_cast<std::size_t>(std::popcount(predicate.aggregated_arguments));

    const Cell key = call_key(m, predicate, arguments);
    Subgoal* subgoal = tables_of(m).find(predicate, key.arguments());
    Vector<Cell> parts = variables_of(m, key);
    const auto key_width = static_cast<std::uint32_t>(parts.size());
    const auto answer_of = [&](std::span<const Cell> goal) {
        parts.resize(key_width);
        for (std::size_t i = 0; i < goal.size(); ++i) {
            if (is_aggregated(predicate.aggregated_arguments, i)) parts.push_back(goal[i]);
        }
        if (aggregated_count > 1) parts[key_width] = m.compound("answer"_atom, std::span(parts).subspan(key_width));
        return m.compound("answer"_atom,
                          std::span(parts).first(key_width + std::min<std::size_t>(aggregated_count, 1)));
    };
    const Cell wanted = answer_of(arguments);
    if (subgoal != nullptr) return consume(m, *subgoal, wanted);

    // The clauses run with the aggregated arguments open, whatever the caller expects of them.
    const Cell goal = m.compound(predicate.functor.name, arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!is_aggregated(predicate.aggregated_arguments, i)) goal.arguments()[i] = arguments[i];
    }
    const Cell produced = aggregated_count == 0 ? wanted : answer_of(goal.arguments());
    const Cell is_custom = Aggregation{predicate.aggregation} == Aggregation::custom ? "true"_atom : "false"_atom;
    m.reserve_scope();
    subgoal = &tables_of(m).generate(predicate, key_width);

    // The evaluation runs in a frame of its own, and fails back into this one when it is done.
    std::ranges::copy(std::array{subgoal->handle, wanted}, m.frame->slots());
    m.push_choice(tables_of(m).after_generating.code(), m.frame, slot_at(position_slot), m.top);
    m.open_scope(Scope::Kind::generator, m.choice).number = subgoal->position;
    *m.choice->protect = *m.frame;
    m.frame = m.choice->protect;
    return m.jump("$evaluate"_atom, {subgoal->handle, goal, produced, is_custom});
}

/// The first caller takes the answers like any other.
bool finish_generator(Machine& m, Predicate& /*self*/) {
    Subgoal& subgoal = subgoal_of(m, m.frame->slots()[handle_slot]);
    tables_of(m).finish(subgoal);
    return consume(m, subgoal, m.frame->slots()[answer_slot]);
}

// '$table_clauses'(+Table, +Goal): runs the clauses of the table's predicate.
bool run_clauses(Machine& m, Predicate& /*self*/) {
    Predicate& predicate = *subgoal_of(m, argument(m, 0)).predicate;
    const Cell goal = argument(m, 1);
    if (!goal.is_compound() || goal.functor() != predicate.functor) return type_error(m, "callable", goal);
    std::ranges::copy(goal.arguments(), m.frame->slots());
    m.p = clause_code(m, predicate);
    return true;
}

// '$table_add'(+Table, +Answer): always fails, to ask for the next answer.
bool add_answer(Machine& m, Cell handle, Cell answer) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (fits(subgoal, answer)) tables_of(m).add_answer(*subgoal, answer.arguments());
    return false;
}

// '$table_value'(+Table, +Answer, -Module, -Value): the value so far for Answer's key.
bool value_so_far(Machine& m, Cell handle, Cell answer, Cell module, Cell value) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (!fits(subgoal, answer) || subgoal->table.aggregation() == Aggregation::none) return false;
    const Cell found = subgoal->table.value_for(m, answer.arguments());
    return found && m.unify(module, subgoal->predicate->module.name) && m.unify(value, found);
}

// '$table_next'(+Generator, -Table, -Consumer): a consumer with news.
bool next_consumer(Machine& m, Cell generator, Cell handle, Cell consumer) {
    Subgoal& leader = subgoal_of(m, generator);
    if (leader.table.is_complete()) return false;
    const auto [subgoal, index] = tables_of(m).next_consumer(leader);
    return subgoal != nullptr && m.unify(handle, subgoal->handle) && m.unify(consumer, m.integer(index));
}

// '$table_resume'(+Table, +Consumer): puts the consumer's frames back once, and returns into them with each answer.
bool resume_consumer(Machine& m, Predicate& /*self*/) {
    Subgoal& subgoal = subgoal_of(m, argument(m, 0));
    const Natural index = expect<Natural>(m, argument(m, 1));
    if (subgoal.table.is_complete() || index >= subgoal.table.consumers().size()) return false;
    const Cell saved = *restore(m, subgoal.table.consumers()[index].continuation);
    return resume(m, saved[1]) && start_reader(m, feed_consumer, subgoal, saved[0], index);
}

// '$table'(:Name/Arity, +Positions, +Aggregation): Positions has a bit for each aggregated argument.
bool declare(Machine& m, Cell indicator, Natural positions, Natural aggregation) {
    m.require_effects();
    Module* module = &m.context();
    const Functor functor = read_indicator(m, indicator, module);
    Predicate& predicate = m.database.define(*module, functor, true);
    if (predicate.is_system()) return refuse_change(m, predicate);
    if (std::bit_width(positions) > functor.arity || aggregation > static_cast<Natural>(Aggregation::custom) ||
        (positions == 0) != (aggregation == 0)) {
        return domain_error(m, "table_modes", indicator);
    }
    if (m.fiber->evaluation && predicate.wrapper != nullptr &&
        !static_cast<Evaluation&>(*m.fiber->evaluation).incomplete.empty()) {
        return refuse_change(m, predicate);
    }
    tables_of(m).abolish(predicate);
    predicate.wrapper = call_tabled;
    predicate.aggregated_arguments = positions;
    predicate.aggregation = static_cast<std::uint8_t>(aggregation);
    m.database.relink(predicate);
    return true;
}

/// A subgoal's call, as Module:Goal with its aggregated arguments open.
Cell goal_of(Machine& m, const Subgoal& subgoal) {
    const auto [name, arity] = subgoal.predicate->functor;
    const Cell goal = arity == 0 ? name : m.compound(name, arity);
    const Cell* saved = restore(m, subgoal.call);
    for (std::uint32_t i = 0; i < arity; ++i) {
        if (!is_aggregated(subgoal.aggregated_arguments, i)) goal.arguments()[i] = *saved++;
    }
    return m.compound(":"_atom, {subgoal.predicate->module.name, goal});
}

// '$tables'(-Pairs): Goal-Table for each table.
bool list_tables(Machine& m, Cell pairs) {
    ListBuilder list(m);
    for (const Owned<Subgoal>& subgoal : tables_of(m).subgoals()) {
        m.fuel.burn();
        if (!subgoal || subgoal->is_abolished || tables_of(m).find(subgoal->handle) == nullptr) continue;
        list.add(m.compound("-"_atom, {goal_of(m, *subgoal), subgoal->handle}));
    }
    return m.unify(pairs, list.finish());
}

Cell call_key(Machine& m, const Predicate& predicate, Head head) {
    return call_key(m, predicate, head.term.is_compound() ? head.term.arguments() : std::span<Cell>());
}

// '$table_for'(:Goal, -Table): the table for a variant of Goal.
bool table_for(Machine& m, Head head, Cell handle) {
    const Predicate* const predicate = head.definition();
    if (predicate == nullptr || predicate->wrapper != call_tabled) return false;
    const Subgoal* const subgoal = tables_of(m).find(*predicate, call_key(m, *predicate, head).arguments());
    return subgoal != nullptr && !subgoal->is_abolished && m.unify(handle, subgoal->handle);
}

//! abolish_all_tables
//! abolish_table_subgoals(:Goal)
//  Drops all tables, or those whose calls unify with Goal. Goals that are reading or filling one still see all of it.
void abolish_all_tables(Machine& m) {
    m.require_effects();
    tables_of(m).abolish_all();
}

void abolish_table_subgoals(Machine& m, Head head) {
    m.require_effects();
    const Predicate* const predicate = head.definition();
    if (predicate != nullptr) tables_of(m).abolish(*predicate, call_key(m, *predicate, head).arguments());
}

}  // namespace

void install_tabling(Machine& m) {
    static constexpr std::array table{
        control("$table_clauses", 2, run_clauses),
        builtin<add_answer>("$table_add"),
        builtin<value_so_far>("$table_value"),
        builtin<next_consumer>("$table_next"),
        control("$table_resume", 2, resume_consumer),
        builtin<declare>("$table"),
        builtin<list_tables>("$tables"),
        builtin<table_for>("$table_for"),
        builtin<abolish_all_tables>("abolish_all_tables"),
        builtin<abolish_table_subgoals>("abolish_table_subgoals"),
    };
    install(m, table);
    auto tables = std::make_unique<Tables>(m);
    Predicate& reader = m.database.predicate(m.database.system(), m.own_atom("$table_resume") / 2);
    tables->retry_read.set(Op::control, read_answers, reader, reader_slots);
    tables->retry_feed.set(Op::control, feed_consumer, reader, reader_slots);
    tables->after_generating.set(Op::control, finish_generator, reader, position_slot);
    m.tables = std::move(tables);
}

}  // namespace cornet::detail
