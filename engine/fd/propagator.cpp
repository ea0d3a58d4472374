#include "fd/propagator.hpp"

#include "fd/part.hpp"

namespace cornet::detail::fd {
namespace {

/// Disequalities do not take the time to retire, but are done with when fewer than two of their variables are open.
bool is_active(Propagator p) {
    if (p.is_retired()) return false;
    if (p.kind() != Kind::differ && p.kind() != Kind::all_different) return true;
    int open = 0;
    for (std::size_t i = 0; i < p.size() && open < 2; ++i) {
        if (p[i].is(Var::functor) && !p.var(i).is_fixed()) ++open;
    }
    return open == 2;
}

/// The propagator that holds a watcher's whole constraint.
Propagator whole(Propagator watcher) { return watcher.kind() == Kind::part ? Part(watcher).sum() : watcher; }

/// Whether the constraints on a variable have more arguments in all than `allowance`. It counts no further than that.
bool exceeds(Var x, std::size_t allowance) {
    std::size_t count = 0;
    for (const Event event : {Event::value, Event::bounds, Event::domain}) {
        for (Cell rest = x.watchers(event); rest != nil && count <= allowance; rest = rest[1]) {
            x.solver().store.fuel.burn();
            const Propagator p = whole({x.solver(), rest[0]});
            count += p.is_retired() ? 1 : p.size();
        }
    }
    return count > allowance;
}

template <class Visit>
void for_each_active_watcher(Var x, Visit visit) {
    for (const Event event : {Event::value, Event::bounds, Event::domain}) {
        for (Cell rest = x.watchers(event); rest != nil; rest = rest[1]) {
            x.solver().store.fuel.burn();
            if (const Propagator p = whole({x.solver(), rest[0]}); is_active(p)) visit(p);
        }
    }
}

}  // namespace

Propagator Propagator::make(Solver& solver, Kind kind, Cost cost, Cell goal, std::span<const Cell> arguments) {
    const Propagator p(solver, solver.store.compound("$fd_propagator"_atom, first_argument - 1 + arguments.size()));
    p.fields_[state_field] = as_cell(cost);
    p.fields_[kind_field] = as_cell(kind);
    p.fields_[goal_field] = goal;
    std::ranges::copy(arguments, p.fields_ + first_argument);
    return p;
}

Propagator Propagator::post(Solver& solver, Kind kind, Cost cost, Event event, Cell goal,
                            std::span<const Cell> arguments) {
    const Propagator p = make(solver, kind, cost, goal, arguments);
    for (const Cell argument : arguments) {
        if (argument.is(Var::functor)) Var(solver, argument).add_watcher(event, p.term());
    }
    solver.schedule(p.term());
    return p;
}

std::size_t degree(Var x) {
    std::size_t count = 0;
    for_each_active_watcher(x, [&](Propagator p) { count += p.goal() != "true"_atom ? 1 : 0; });
    return count;
}

/// The allowance doubles, so that finding out costs no more than posting the lesser set of constraints will.
bool is_much_busier(Var x, Var y) {
    constexpr std::size_t negligible = 128;
    for (std::size_t allowance = negligible; exceeds(x, allowance); allowance *= 2) {
        if (!exceeds(y, allowance)) return true;
    }
    return false;
}

Cell retire_watchers(Var x) {
    Cell goals = nil;
    for_each_active_watcher(x, [&](Propagator p) {
        p.retire();
        const Cell goal = p.goal() == nil ? linear_goal(p) : p.goal();
        if (goal != "true"_atom) goals = p.store().list({&goal, 1}, goals);
    });
    return goals;
}

}  // namespace cornet::detail::fd
