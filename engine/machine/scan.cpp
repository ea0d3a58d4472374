#include "machine/scan.hpp"

#include "compiler/compiler.hpp"

namespace cornet::detail {
namespace {

static_assert(sizeof(Cell) + sizeof(Cursor) == scan_slots * sizeof(Cell));

/// The slots of an inspection's frame.
enum InspectionSlot : std::uint32_t { head_slot, body_slot, reference_slot, kind_slot, inspection_slots };

/// Forgets the running fiber's scans that have ended, and gives the generation of the newest that has not, or 0.
Generation newest_scan(const Machine& m, ScanState& scans) {
    for (; !scans.open.empty(); scans.open.pop_back()) {
        const Choice* const choice = m.base() + scans.open.back().choice;
        if (choice > m.choice) continue;
        const CodeWord* const retry = choice->alternative;
        if (retry == scans.retry_call.code() || retry == scans.retry_inspect.code())
            return scans.open.back().generation;
    }
    return 0;
}

void stop_waiting(const Fiber::Scan& scan) noexcept {
    scan.state->waiting.erase(std::ranges::upper_bound(scan.state->waiting, scan.open.back().generation) - 1);
}

void list_scans(Machine& m, ScanState& scans) {
    reserve_one(scans.waiting);  // for when the fiber is put aside, which cannot fail
    m.fiber->scans.push_back({&scans, Vector<ScanState::Open>(scans.open.get_allocator())});
    scans.is_listed = true;
}

// A cursor is saved word by word. A processor that has just written a word stalls if it is read as part of a wider one.
[[gnu::always_inline]] inline Cursor saved_cursor(Machine& m, std::uint32_t live_slots) {
    m.fuel.burn();
    const Cell* const saved = m.frame->slots() + live_slots + 1;
    return {static_cast<Place>(saved[0].bits), static_cast<Place>(saved[0].bits >> 32),
            saved[1].as_pointer<const Links>(), saved[2].bits};
}

[[gnu::noinline]] void note_scan(Machine& m, ScanState& scans, std::ptrdiff_t place, Generation generation) {
    if (!scans.is_listed) list_scans(m, scans);
    while (!scans.open.empty() && scans.open.back().choice >= place) scans.open.pop_back();
    scans.open.push_back({place, generation});
}

/// Leaves a choice point that goes on with the scan.
[[gnu::always_inline]] inline void suspend(Machine& m, Predicate& definition, Cursor cursor, const CodeWord* retry,
                                           std::uint32_t live_slots) {
    Cell* const saved = m.frame->slots() + live_slots + 1;
    saved[0] = Cell(std::uint64_t{cursor.open} << 32 | cursor.keyed);
    saved[1] = Cell::of_pointer(cursor.links);
    saved[2] = Cell(cursor.generation);
    ScanState& scans = *definition.scans;
    const std::ptrdiff_t place = m.choice + 1 - m.base();
    if (!scans.open.empty() && scans.open.back().choice == place) [[likely]] {
        scans.open.back().generation = cursor.generation;
    } else {
        note_scan(m, scans, place, cursor.generation);
    }
    m.push_choice(retry, m.frame, slot_at(live_slots + scan_slots), m.top);
}

/// Unifies terms with the first cells of a clause's image, which is copied to the heap only if it has to be.
class Matcher {
public:
    Matcher(Machine& m, const Clause& clause, std::size_t first = 0)
        : m_(m), image_(clause.image()), position_(first) {}

    [[gnu::always_inline]] bool next(Cell term) {
        const Cell stored = image_[position_++];
        if (stored.is_pointer()) {
            if (copy_ == nullptr) copy_ = restore(m_, image_);
            return m_.unify(term.deref(), copy_[position_ - 1]);
        }
        if (term == stored) return true;
        term = term.deref();
        if (!term.has_tag(Tag::reference)) return term.is_attributed() ? m_.unify_terms(term, stored) : term == stored;
        m_.bind_plain(term, stored);
        return true;
    }

    [[gnu::always_inline]] bool all(std::span<const Cell> terms) {
#pragma GCC unroll 3
        for (const Cell term : terms) {
            if (!next(term)) return false;
        }
        return true;
    }

private:
    Machine& m_;
    std::span<const Cell> image_;
    std::size_t position_;
    const Cell* copy_ = nullptr;
};

[[gnu::noinline]] const Code& compile_and_keep(Machine& m, Predicate& definition, const Clause& rule) {
    return *definition.scans->rules.add(rule.serial,
                                        m.adopted(compile_rule(m, m.database, definition, rule), definition));
}

[[gnu::always_inline]] inline bool call_next(Machine& m, Predicate& definition, std::uint32_t arity, Cursor cursor) {
    if (cursor.at_end()) return false;
    const std::span arguments(m.frame->slots(), arity);
    const Clause& clause = definition.clauses[cursor.take(m.fuel, definition.clauses.seats(), arguments)];
    m.frame->slots()[arity] = as_barrier(m.choice);
    if (!cursor.at_end()) suspend(m, definition, cursor, definition.scans->retry_call.code(), arity);
    if (clause.is_fact) return Matcher(m, clause).all(arguments) && m.proceed();
    const Owned<Code>* const code = definition.scans->rules.look_up(clause.serial);
    m.p = (code != nullptr ? **code : compile_and_keep(m, definition, clause)).words.data();
    return true;
}

[[gnu::always_inline]] inline bool inspect_next(Machine& m, Predicate& definition, Cursor cursor) {
    if (cursor.at_end()) return false;
    const Cell* const slots = m.frame->slots();
    const Place place = cursor.take(m.fuel, definition.clauses.seats(), slots[head_slot].arguments_if_any());
    if (!cursor.at_end()) suspend(m, definition, cursor, definition.scans->retry_inspect.code(), inspection_slots);
    if (!unify_clause(m, definition.clauses[place], slots[head_slot], slots[body_slot])) return false;
    const auto inspection = static_cast<Inspection>(slots[kind_slot].as_integer());
    if (inspection == Inspection::retract) erase(m, definition, place);
    return (inspection != Inspection::refer ||
            m.unify(slots[reference_slot], m.database.reference(definition, place))) &&
           m.proceed();
}

bool retry_inspect(Machine& m, Predicate& definition) {
    return inspect_next(m, definition, saved_cursor(m, inspection_slots));
}

[[gnu::always_inline]] inline Cursor begin_scan(Machine& m, Predicate& definition, std::span<const Cell> arguments) {
    purge_unseen(m, definition);
    if (definition.incremental && definition.dynamic && m.tables) m.tables->note_lookup(definition, arguments);
    return definition.clauses.scan(m.fuel, arguments, m.database.generation());
}

// With `known_arity` other than 0, these two have their loops unrolled.

template <std::uint32_t known_arity>
bool call_by_scan(Machine& m, Predicate& definition) {
    const std::uint32_t arity = known_arity != 0 ? known_arity : definition.functor.arity;
    const std::span arguments(m.frame->slots(), arity);
    for (Cell& argument : arguments) argument = argument.deref();
    return call_next(m, definition, arity, begin_scan(m, definition, arguments));
}

template <std::uint32_t known_arity>
bool retry_call(Machine& m, Predicate& definition) {
    const std::uint32_t arity = known_arity != 0 ? known_arity : definition.functor.arity;
    return call_next(m, definition, arity, saved_cursor(m, arity));
}

}  // namespace

ScanState& scan_state(Machine& m, Predicate& definition) {
    if (!definition.scans) {
        ScanState& scans = *(definition.scans = make_owned<ScanState>(m.memory.clauses, m.memory.clauses));
        const std::uint32_t arity = definition.functor.arity;
        scans.call.set(Op::control,
                       arity == 2   ? call_by_scan<2>
                       : arity == 3 ? call_by_scan<3>
                                    : call_by_scan<0>,
                       definition, arity);
        scans.retry_call.set(Op::control,
                             arity == 2   ? retry_call<2>
                             : arity == 3 ? retry_call<3>
                                          : retry_call<0>,
                             definition, arity);
        scans.retry_inspect.set(Op::control, retry_inspect, definition, inspection_slots);
    }
    return *definition.scans;
}

void put_scans_aside(Machine& m) noexcept {
    constexpr std::size_t most_kept = 64;
    for (auto& [state, open] : m.fiber->scans) {
        state->is_listed = false;
        if (const Generation newest = newest_scan(m, *state)) {
            state->waiting.insert(std::ranges::upper_bound(state->waiting, newest), newest);
            open.swap(state->open);
        } else if (state->open.capacity() > most_kept) {
            release(state->open);
        }
    }
    std::erase_if(m.fiber->scans, [](const Fiber::Scan& scan) { return scan.open.empty(); });
    m.fuel.owe(m.fiber->scans.size());
}

void take_scans_up(Fiber& fiber) noexcept {
    for (Fiber::Scan& scan : fiber.scans) {
        stop_waiting(scan);
        scan.open.swap(scan.state->open);
        scan.state->is_listed = true;
    }
}

void forget_scans(Machine& m, Fiber& fiber) noexcept {
    for (const Fiber::Scan& scan : fiber.scans) {
        if (&fiber == m.fiber) {
            scan.state->open.clear();
            scan.state->is_listed = false;
        } else {
            stop_waiting(scan);
        }
    }
    fiber.scans.clear();
}

bool inspect(Machine& m, Predicate& definition, Cell head, Cell body, Cell reference, Inspection inspection) {
    m.database.read_clauses(definition);
    scan_state(m, definition);
    Cell* const slots = m.frame->slots();
    slots[head_slot] = head;
    slots[body_slot] = body;
    slots[reference_slot] = reference;
    slots[kind_slot] = m.integer(static_cast<int>(inspection));
    return inspect_next(m, definition, begin_scan(m, definition, head.arguments_if_any()));
}

bool unify_clause(Machine& m, const Clause& clause, Cell head, Cell body) {
    Matcher matcher(m, clause, clause.head_position(head.arguments_if_any().size()));
    return matcher.all(head.arguments_if_any()) && (clause.is_fact ? m.unify(body, "true"_atom) : matcher.next(body));
}

void purge_unseen(Machine& m, Predicate& definition) {
    if (!definition.clauses.has_erased()) return;
    ScanState* const scans = definition.scans.get();
    const Generation waiting = scans != nullptr && !scans->waiting.empty() ? scans->waiting.back() : 0;
    m.database.purge(definition, scans != nullptr ? std::max(newest_scan(m, *scans), waiting) : 0);
}

void erase(Machine& m, Predicate& definition, Place place) {
    m.database.erase(definition, place);
    purge_unseen(m, definition);
}

}  // namespace cornet::detail
