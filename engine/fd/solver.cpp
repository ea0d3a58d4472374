#include "fd/solver.hpp"

#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

Verdict run(Propagator p) {
    switch (p.kind()) {
    case Kind::linear: return run_linear(p);
    case Kind::large_linear: return run_large_linear(p);
    case Kind::part: return run_part(p);
    case Kind::has_value: return run_has_value(p);
    case Kind::member: return run_member(p);
    case Kind::order: return run_order(p);
    case Kind::function: return run_function(p);
    case Kind::all_distinct: return run_all_distinct(p);
    case Kind::element: return run_element(p);
    case Kind::table: return run_table(p);
    case Kind::circuit: return run_circuit(p);
    case Kind::cumulative: return run_cumulative(p);
    case Kind::differ:
    case Kind::all_different: break;  // these act only in announce_values
    }
    return Verdict::stable;
}

/// differ(X, Y, Offset) is X #\= Y + Offset.
bool spread_differ(Propagator p, Var fixed) {
    if (p.var(0) == fixed) return p.var(1).remove(fixed.value() - p.integer(2));
    return p.var(0).remove(fixed.value() + p.integer(2));
}

/// all_different(X...)
bool spread_all_different(Propagator p, Var fixed) {
    const Int value = fixed.value();
    for (std::size_t i = 0, count = p.size(); i < count; ++i) {
        if (p.var(i) != fixed && !p.var(i).remove(value)) return false;
    }
    return true;
}

}  // namespace

Solver::~Solver() {
    for (Queue& queue : queues_) {
        while (queue.first != nullptr) pop(queue);
    }
}

bool Solver::propagate() {
    constexpr int runs_between_pauses = 1 << 14;
    for (int runs = 0; announce_values(); ++runs) {
        const auto queue = std::ranges::find_if(queues_, [](const Queue& q) { return q.first != nullptr; });
        if (queue == queues_.end()) return true;
        if (runs == runs_between_pauses) {
            suspend();
        } else if (!run_first(*queue)) {
            return false;
        }
    }
    return false;
}

/// Disequalities are so cheap that they act at once, without being queued.
bool Solver::announce_values() {
    while (fixed_ != nullptr) {
        const Var x = Var::with_link(*this, fixed_);
        fixed_ = follow(*fixed_);
        std::size_t work = 0;
        for (Cell rest = x.watchers(Event::value); rest != nil; rest = rest.address(Tag::structure)[2], ++work) {
            const Propagator p(*this, rest.address(Tag::structure)[1]);
            if (p.is_retired()) continue;
            if (p.kind() == Kind::differ) {
                if (!spread_differ(p, x)) return false;
            } else if (p.kind() == Kind::all_different) {
                if (!spread_all_different(p, x)) return false;
                work += p.size();
            } else {
                schedule(p.term());
            }
        }
        store.fuel.burn(work);
    }
    return true;
}

/// A propagator stays in the queue while it runs, so its own changes do not schedule it.
bool Solver::run_first(Queue& queue) {
    const Propagator p(*this, Cell(Tag::structure, queue.first - 1));
    store.fuel.burn(1 + p.size() / 4);
    changed_ = false;
    const Verdict verdict = run(p);
    pop(queue);
    if (verdict == Verdict::entailed) p.retire();
    if (verdict == Verdict::unstable && changed_) schedule(p.term());
    return verdict != Verdict::failed;
}

Cell Solver::pop(Queue& queue) {
    Cell* const state = queue.first;
    queue.first = state == queue.last ? nullptr : follow(*state);
    *state = Cell::of_integer(&queue - queues_.data());
    return {Tag::structure, state - 1};
}

/// Hands the rest of a long propagation to a wake-up. The machine then gets to collect, and to count inferences.
void Solver::suspend() {
    ListBuilder waiting(store);
    for (Queue& queue : queues_) {
        while (queue.first != nullptr) waiting.add(pop(queue));
    }
    const Cell alarm = store.variable();
    const Cell attribute = store.compound("att"_atom, {"clpfd"_atom, waiting.finish(), nil});
    *store.attributes(alarm) = attribute;
    store.bind(alarm.deref(), nil);
}

bool Solver::allows_open_change(Cell record) {
    constexpr int most_changes = 8;
    constexpr std::size_t most_variables = 32;  // or a recursion that counts would revisit all its levels at each step
    int* const count = open_changes_.find(record.bits);
    if (count == nullptr && open_changes_.size() == most_variables) return false;
    return ++(count != nullptr ? *count : open_changes_.add(record.bits, 0)) <= most_changes;
}

}  // namespace cornet::detail::fd
