// fd/ is the finite-domain solver behind library(clpfd).
//
// All its state is heap terms, so backtracking, copying and collection need nothing special. A constrained variable
// has a record as its attribute, which holds its domain and the propagators that watch it. A propagator is a term
// too: its kind, the goal that it stands for, and its arguments, which point straight at records.
//
// A builtin makes a Solver, posts propagators or narrows domains, and calls `propagate`. Narrowing a domain schedules
// its watchers, and they run, cheapest first, until none has anything left to remove. A propagator may be as weak as
// it likes while its variables are open, but must fail if they are all fixed and its constraint is false.
//
// When two constrained variables are unified, the propagators of one are retired and their goals posted afresh. So
// the variables that were distinct when a propagator was made stay distinct.
#pragma once

#include <array>

#include "term/store.hpp"

namespace cornet::detail::fd {

/// Cheap propagators run before dear ones.
enum class Cost { constant, linear, high };

enum class Verdict {
    failed,
    entailed,  ///< the constraint holds whatever happens, so the propagator can retire
    stable,    ///< running it again at once would change nothing
    unstable,  ///< it must run again if it has changed a domain
};

inline Verdict unless_failed(bool consistent, Verdict verdict) { return consistent ? verdict : Verdict::failed; }

/// The agenda of one builtin call. Its queues are threaded through the terms themselves and allocate nothing.
class Solver {
public:
    explicit Solver(Store& owner) : store(owner), open_changes_(&owner.account) {}
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// Runs propagators until none is scheduled. False if a constraint cannot hold.
    bool propagate();

    /// Queues a propagator, unless it is queued already or retired.
    void schedule(Cell propagator) {
        Cell* const state = state_of(propagator);
        if (state->bits >= retired.bits) return;
        Queue& queue = queues_[static_cast<std::size_t>(state->as_integer())];
        if (queue.first == nullptr) {
            queue.first = state;
        } else {
            *queue.last = as_link(state);
        }
        *state = as_link(state);
        queue.last = state;
    }

    void schedule_all(Cell propagators) {
        for (; propagators != nil; propagators = propagators.address(Tag::structure)[2]) {
            schedule(propagators.address(Tag::structure)[1]);
        }
    }

    void note_change() { changed_ = true; }

    /// Notes a record whose value watchers must be told. `link` is a spare cell in it.
    void note_fixed(Cell* link) { *link = as_link(std::exchange(fixed_, link)); }

    /// Whether to pass on one more change to a domain that stays infinite. Such changes could go on for ever.
    bool allows_open_change(Cell record);

    // The first argument of a propagator is its Cost while it is idle, `retired`, or a link while it is queued.
    static constexpr Cell retired = Cell::of_integer(3);
    static Cell* state_of(Cell propagator) { return propagator.address(Tag::structure) + 1; }

    Store& store;

private:
    /// The last propagator links to itself.
    struct Queue {
        Cell* first = nullptr;
        Cell* last = nullptr;
    };

    // Links look like integers, so one that is left behind means nothing to the collector.
    static Cell as_link(const Cell* cell) { return Cell::of_integer(reinterpret_cast<std::intptr_t>(cell)); }
    static Cell* follow(Cell link) {
        return reinterpret_cast<Cell*>(link.as_integer());  // NOLINT(performance-no-int-to-ptr)
    }

    bool announce_values();
    bool run_first(Queue& queue);
    Cell pop(Queue& queue);
    void suspend();

    std::array<Queue, 3> queues_;
    Cell* fixed_ = nullptr;
    bool changed_ = false;
    WordMap<int> open_changes_;
};

}  // namespace cornet::detail::fd
