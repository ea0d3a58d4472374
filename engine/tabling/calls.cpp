// Calling a tabled predicate, reading its answers, and the builtins that system/tabling.pl evaluates it with.
//
// An answer is passed around as answer(Variable..., Value): the variables of the call, and then the aggregated
// argument, or one more such term of them if there are several.
#include <algorithm>

#include "builtins/clauses.hpp"
#include "builtins/families.hpp"
#include "machine/continuation.hpp"
#include "machine/globals.hpp"
#include "tabling/tables.hpp"
#include "tabling/well_founded.hpp"

namespace cornet::detail {
namespace {

// What a call wants of its table. Once the call's variables are known, an answer term stands in for the first.
constexpr Cell its_answers = "call"_atom;
constexpr Cell its_negation = "not"_atom;
constexpr Cell its_update = "ignore"_atom;

[[noreturn, gnu::noinline]] void lacks_table(Machine& m, Cell handle) {
    throw_now(existence_error(m, "table", handle));
}

Subgoal& subgoal_of(Machine& m, Cell handle) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (subgoal == nullptr) lacks_table(m, handle);
    return *subgoal;
}

/// Whether a term can be an answer in a table that still takes them.
[[gnu::always_inline]] inline bool fits(const Subgoal* subgoal, Cell answer) {
    return subgoal != nullptr && !subgoal->table.is_complete() && answer.is_structure() &&
           answer.arity() == subgoal->table.width();
}

void add_delay(Machine& m, Cell delay) { set_delays(m, m.list({&delay, 1}, delays(m))); }

[[gnu::noinline]] void delay_answer(Machine& m, const Subgoal& subgoal, std::size_t row, Cell answer) {
    if (!subgoal.table.is_complete()) return add_delay(m, delay_on_row(subgoal, row));
    const Cell goal = goal_of(m, subgoal);
    if (answer.arity() > 0) {
        const Vector<Cell> variables = variables_of(m, goal);
        for (std::size_t i = 0; i < variables.size(); ++i) m.bind_plain(variables[i], answer[i]);
    }
    add_delay(m, goal);
}

/// The frame of a call that reads answers. The position is a row, or the number of a consumer.
enum ReaderSlot : std::uint32_t { handle_slot, answer_slot, position_slot, reader_slots };

void set_reader(Machine& m, const Subgoal& subgoal, Cell answer, std::size_t position) {
    Cell* const slots = m.frame->slots();
    slots[handle_slot] = subgoal.handle;
    slots[answer_slot] = answer;
    slots[position_slot] = Cell::of_integer(static_cast<std::int64_t>(position));
}

bool give_row(Machine& m, const Subgoal& subgoal, std::size_t row, const Stub* retry) {
    m.fuel.burn();
    if (retry != nullptr) m.push_choice(retry->code(), m.frame, slot_at(reader_slots), m.top);
    const Cell answer = m.frame->slots()[answer_slot];
    if (!subgoal.table.unify_row(m, row, answer.arguments())) return false;
    if (!subgoal.is_certain(row)) delay_answer(m, subgoal, row, answer);
    return m.proceed();
}

/// Gives each answer from a row on, of a table that is pinned and will get no more.
bool read_answers(Machine& m, const Subgoal& subgoal, Cell answer, std::size_t row) {
    if (row == subgoal.table.size()) return false;
    set_reader(m, subgoal, answer, row + 1);
    return give_row(m, subgoal, row, row + 1 < subgoal.table.size() ? &tables_of(m).retry_read : nullptr);
}

[[gnu::flatten]] bool read_on(Machine& m, Predicate& /*self*/) {
    const Cell* const slots = m.frame->slots();
    const Subgoal& subgoal = subgoal_of(m, slots[handle_slot]);
    const Tables::Pin pin(tables_of(m), subgoal);
    return read_answers(m, subgoal, slots[answer_slot], static_cast<std::size_t>(slots[position_slot].as_integer()));
}

/// The negation of a table with no variables.
bool read_negation(Machine& m, const Subgoal& subgoal) {
    if (subgoal.is_proved()) return false;
    if (subgoal.table.size() > 0) {
        const Cell goal = goal_of(m, subgoal);
        add_delay(m, subgoal.is_existential() ? goal[1] : m.compound("tnot"_atom, {goal}));
    }
    return m.proceed();
}

/// Gives a consumer each answer that it has not had, those that arrive meanwhile included.
[[gnu::flatten]] bool feed_consumer(Machine& m, Predicate& /*self*/) {
    const Cell* const slots = m.frame->slots();
    Subgoal* const subgoal = tables_of(m).find(slots[handle_slot]);
    if (!fits(subgoal, slots[answer_slot])) return false;
    Table::Consumer& consumer = subgoal->table.consumers()[static_cast<std::size_t>(slots[position_slot].as_integer())];
    if (!subgoal->table.has_news_for(consumer)) subgoal->table.flush(m);
    return subgoal->table.has_news_for(consumer) &&
           give_row(m, *subgoal, subgoal->table.deliver(consumer), &tables_of(m).retry_feed);
}

bool tnot(Machine& m, Predicate& self);

/// Code that can only fail is there for its effects, as in a loop that counts answers, and what comes after the failure
/// relies on their being done. That is not so if it does nothing but ask tables.
bool only_asks_tables(Machine& m, const CodeWord* p) {
    bool is_harmless = true;
    while (is_harmless && instruction_at(p).flow != Flow::fails) {
        m.fuel.burn();
        p = for_each_operand(p, [&](char kind, const CodeWord* operand) {
            if (kind == 'l') is_harmless = is_harmless && *operand == 0;
            if (kind != 'p') return;
            const Predicate& local = *wide<const Predicate*>(operand);
            const Predicate* const called = local.module.resolve(local.functor);
            is_harmless = is_harmless && called != nullptr && (called->wrapper != nullptr || called->control == tnot);
        });
    }
    return is_harmless;
}

/// Leaves the caller's continuation with an incomplete table, and fails.
[[gnu::noinline]] bool suspend(Machine& m, Subgoal& subgoal, Cell wanted) {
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
    if (!captured || !captured->is_pure ||
        (captured->dead_end != nullptr && !only_asks_tables(m, captured->dead_end))) {
        refuse("use", "a cut, condition, \\+ or aggregate needs all its answers, but they depend on that goal");
    }
    const Cell saved = m.compound("answer"_atom, {wanted, captured->frames, delays(m)});
    Tables::add_consumer(subgoal, save(m, saved, Saving::everything), wanted == its_negation);
    return false;
}

[[gnu::flatten]] bool consume(Machine& m, Subgoal& subgoal, Cell wanted) {
    if (wanted == its_update) return m.proceed();
    if ((wanted == its_negation ? 0 : wanted.arity()) != subgoal.table.width())
        return refuse_change(m, *subgoal.predicate);
    if (!subgoal.table.is_complete() && !subgoal.is_proved()) return suspend(m, subgoal, wanted);
    const Tables::Pin pin(tables_of(m), subgoal);
    tables_of(m).note_use(subgoal);
    return wanted == its_negation ? read_negation(m, subgoal) : read_answers(m, subgoal, wanted, 0);
}

/// Has the tables that a suspect one read brought up to date, and then makes the call again.
[[gnu::noinline]] bool verify(Machine& m, Subgoal& suspect, std::span<const Cell> arguments, Cell purpose) {
    const Tables::Pin pin(tables_of(m), suspect);
    ListBuilder inputs(m);
    if (const Subgoal& reader = Dependencies::representative(suspect); reader.freshness == Freshness::suspect) {
        for (const Dependency& read : reader.following->reads) {
            m.fuel.burn();
            if (read.table != nullptr && read.table->freshness != Freshness::fresh) inputs.add(read.table->handle);
        }
    }
    const Predicate& predicate = *suspect.predicate;
    const Cell goal = m.compound(":"_atom, {predicate.module.name, m.compound(predicate.functor.name, arguments)});
    return m.jump("$verify"_atom, {suspect.handle, inputs.finish(), goal, purpose});
}

/// The term for the answers to a call.
Cell answer_of(Machine& m, const Predicate& predicate, std::span<const Cell> variables, std::span<const Cell> call) {
    if (predicate.aggregated_arguments == 0) return m.compound("answer"_atom, variables);
    const auto values = static_cast<std::size_t>(ones_in(predicate.aggregated_arguments));
    const Cell answer = m.compound("answer"_atom, variables.size() + 1);
    Cell* value = std::ranges::copy(variables, answer.arguments().data()).out;
    if (values > 1) value = (*value = m.compound("answer"_atom, values)).arguments().data();
    for (std::size_t i = 0; i < call.size(); ++i) {
        if (is_aggregated(predicate.aggregated_arguments, i)) *value++ = call[i];
    }
    return answer;
}

/// Every call of a table. Unless it `may_verify` one that is suspect, that is evaluated again.
bool enter(Machine& m, Predicate& predicate, std::span<const Cell> arguments, Cell purpose, bool may_verify = true) {
    const bool is_existential = predicate.is_system();
    std::span<const Cell> variables = tables_of(m).set_call(predicate, call_key(m, predicate, arguments));
    if (is_existential) variables = {};
    const Cell answer = answer_of(m, predicate, variables, arguments);
    const Cell wanted = purpose == its_answers ? answer : purpose;
    if (Subgoal* const known = tables_of(m).find_call(predicate)) {
        if (known->freshness == Freshness::fresh) return consume(m, *known, wanted);
        if (known->freshness == Freshness::suspect && may_verify) return verify(m, *known, arguments, purpose);
    }

    // The clauses run with the aggregated arguments open, whatever the caller expects of them.
    const Cell goal = m.compound(predicate.functor.name, arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!is_aggregated(predicate.aggregated_arguments, i)) goal.arguments()[i] = arguments[i];
    }
    const Cell produced =
        predicate.aggregated_arguments == 0 ? answer : answer_of(m, predicate, variables, goal.arguments());
    const bool is_custom = Aggregation{predicate.aggregation} == Aggregation::custom;
    const Cell method = is_existential ? "not_exists"_atom : is_custom ? "join"_atom : "answer"_atom;
    m.reserve_scope();
    const Subgoal& subgoal = tables_of(m).generate(predicate, static_cast<std::uint32_t>(variables.size()));

    // The evaluation runs in a frame of its own, and fails back into this one when it is done.
    std::ranges::copy(std::array{subgoal.handle, wanted}, m.frame->slots());
    m.push_choice(tables_of(m).after_generating.code(), m.frame, slot_at(position_slot), m.top);
    m.open_scope(Scope::Kind::generator, m.choice).number = subgoal.position;
    set_delays(m, nil);
    *m.choice->protect = *m.frame;
    m.frame = m.choice->protect;
    return m.jump("$evaluate"_atom, {subgoal.handle, goal, produced, method});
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

// '$table_add'(+Table, +Answer): fails, to ask for the next answer, unless the table needs no more.
bool add_answer(Machine& m, Cell handle, Cell answer) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (!fits(subgoal, answer)) return false;
    tables_of(m).add_answer(*subgoal, answer.arguments());
    return subgoal->is_proved() && subgoal->owner->turns.back().beneficiary == subgoal;
}

// '$table_stop': cuts what the newest generator is trying, whether clauses or a consumer, and fails to its next step.
bool stop_producing(Machine& m, Predicate& /*self*/) {
    const Vector<Scope>& scopes = m.fiber->scopes;
    const auto generator = std::ranges::find(scopes.rbegin(), scopes.rend(), Scope::Kind::generator, &Scope::kind);
    if (generator == scopes.rend()) return false;
    m.jump("fail"_atom, {});
    m.cut(generator->choice + 1);
    return true;
}

// '$table_value'(+Table, +Answer, -Module, -Value): the value so far for Answer's key.
bool value_so_far(Machine& m, Cell handle, Cell answer, Cell module, Cell value) {
    Subgoal* const subgoal = tables_of(m).find(handle);
    if (!fits(subgoal, answer) || subgoal->table.aggregation() == Aggregation::none) return false;
    const Cell found = subgoal->table.value_for(m, answer.arguments());
    return found && m.unify(module, subgoal->predicate->module.name) && m.unify(value, found);
}

// '$table_next'(+Generator, -Table, -Consumer): a consumer to resume.
bool next_consumer(Machine& m, Cell generator, Cell handle, Cell consumer) {
    const Subgoal& leader = subgoal_of(m, generator);
    if (leader.table.is_complete()) return false;
    const auto [subgoal, index] = tables_of(m).next_consumer(leader);
    return subgoal != nullptr && m.unify(handle, subgoal->handle) && m.unify(consumer, m.integer(index));
}

// '$table_resume'(+Table, +Consumer): puts the consumer's frames back once, and returns into them with each answer, or
// with its negation delayed.
bool resume_consumer(Machine& m, Predicate& /*self*/) {
    Subgoal& subgoal = subgoal_of(m, argument(m, 0));
    const Natural index = expect<Natural>(m, argument(m, 1));
    if (subgoal.table.is_complete() || index >= subgoal.table.consumers().size()) return false;
    const Cell saved = *restore(m, subgoal.table.consumers()[index].continuation);
    set_delays(m, saved[2]);
    if (saved[0] == its_negation) add_delay(m, delay_on_absence(subgoal));
    if (!resume(m, saved[1])) return false;
    if (saved[0] == its_negation) return true;
    set_reader(m, subgoal, saved[0], index);
    return feed_consumer(m, *subgoal.predicate);
}

// Negation

bool negate_any(Machine& m, Head head) {
    const Cell goal = head.qualified(m);
    return enter(m, m.database.predicate(m.database.system(), "not_exists"_atom / 1), {&goal, 1}, its_negation);
}

//! tnot(:Goal)
//! not_exists(:Goal)
//  Goal has no answer, by the well-founded semantics: unlike with `\+`, it may depend on this very negation, and the
//  result may be undefined. For tnot/1 it must be tabled.
bool tnot(Machine& m, Predicate& self) {
    return Head::in(m, self.module, argument(m, 0)).then([&](Head head) -> bool {
        Predicate* const predicate = head.definition();
        if (predicate == nullptr || predicate->wrapper != call_tabled)
            return m.jump(m.own_atom("$tnot"), {head.qualified(m)});
        const bool is_plain = predicate->aggregated_arguments == 0 && predicate->meta_arguments == 0;
        if (!is_plain || predicate->is_foreign() || !is_ground(m, head.term)) return negate_any(m, head);
        return enter(m, *predicate, head.arguments(), its_negation);
    });
}

bool not_exists(Machine& m, Predicate& self) {
    return Head::in(m, self.module, argument(m, 0)).then([&](Head head) { return negate_any(m, head); });
}

// Verifying a suspect table

// '$table_update'(+Table): makes the call of a table that is not fresh, and takes no answer.
bool update(Machine& m, Predicate& /*self*/) {
    const Subgoal* const subgoal = tables_of(m).find(argument(m, 0));
    if (subgoal == nullptr || subgoal->is_abolished || subgoal->freshness == Freshness::fresh) return m.proceed();
    Predicate& predicate = *subgoal->predicate;
    const Head head = [&] {
        const Tables::Pin pin(tables_of(m), *subgoal);
        return Head{&predicate.module, goal_of(m, *subgoal)[1]};
    }();
    return enter(m, predicate, head.arguments(), its_update);
}

// '$table_may_stand'(+Table, +Input): Table is still in question, and the update of Input has left nothing against it.
bool may_stand(Machine& m, Cell table, Cell input) {
    Subgoal* const suspect = tables_of(m).find(table);
    const Subgoal* const read = tables_of(m).find(input);
    return suspect != nullptr && Dependencies::representative(*suspect).freshness == Freshness::suspect &&
           (read == nullptr || read->is_abolished || read->freshness == Freshness::fresh);
}

// '$table_confirm'(+Table): makes it fresh or changed.
void confirm(Machine& m, Cell table) {
    if (Subgoal* const suspect = tables_of(m).find(table)) tables_of(m).dependencies().confirm(*suspect);
}

// '$table_call'(+Module:Goal, +Purpose): the call that was put off.
bool call_verified(Machine& m, Predicate& self) {
    const Head head = Head::in(m, self.module, argument(m, 0)).or_throw();
    return enter(m, m.database.predicate(*head.module, head.term.functor()), head.arguments(), argument(m, 1), false);
}

}  // namespace

bool call_tabled(Machine& m, Predicate& local) {
    return enter(m, *local.target, {m.frame->slots(), local.functor.arity}, its_answers);
}

void install_tabling(Machine& m) {
    static constexpr std::array table{
        control("$table_clauses", 2, run_clauses),
        builtin<add_answer>("$table_add"),
        control("$table_stop", 0, stop_producing),
        builtin<value_so_far>("$table_value"),
        builtin<next_consumer>("$table_next"),
        control("$table_resume", 2, resume_consumer),
        control("tnot", 1, tnot),
        control("not_exists", 1, not_exists),
        control("$table_update", 1, update),
        builtin<may_stand>("$table_may_stand"),
        builtin<confirm>("$table_confirm"),
        control("$table_call", 2, call_verified),
    };
    install(m, table);
    install(m, table_builtins());
    auto tables = std::make_unique<Tables>(m);
    Predicate& reader = m.database.predicate(m.database.system(), m.own_atom("$table_resume") / 2);
    tables->retry_read.set(Op::control, read_on, reader, reader_slots);
    tables->retry_feed.set(Op::control, feed_consumer, reader, reader_slots);
    tables->after_generating.set(Op::control, finish_generator, reader, position_slot);
    m.tables = std::move(tables);
}

}  // namespace cornet::detail
