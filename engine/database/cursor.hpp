// Stepping through the clauses that may match a call. All of it is inlined, so that a cursor stays in registers.
#pragma once

#include "database/clause.hpp"

namespace cornet::detail {

/// A quick test on principal functors.
[[gnu::always_inline]] inline bool may_match(const Clause& clause, std::span<const Cell> arguments) {
    const Cell* image = clause.image().data();
#pragma GCC unroll 3
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Cell stored = image[i];
        if (stored == arguments[i] || stored.is_variable()) continue;
        const Cell wanted = arguments[i].deref();
        if (wanted.is_variable()) continue;
        if (wanted.is_pointer() ? wanted.tag() != stored.tag() : wanted != stored) return false;
        if (wanted.is_structure() && *wanted.address() != *image_target(image, stored)) return false;
    }
    return true;
}

/// How far a scan has come. Both places hold clauses that may match, or are nowhere.
struct Cursor {
    Place keyed;
    Place open;
    const Links* links;  ///< of the index that it follows, or null for the list of all
    Generation generation;

    [[nodiscard]] bool at_end() const { return (keyed & open) == nowhere; }

    [[nodiscard, gnu::always_inline]] Place after(const Seats& seats, Place place) const {
        return (links != nullptr ? (*links)[place] : seats[place].link).next;
    }

    [[gnu::always_inline]] Place first_match(Fuel& fuel, const Seats& seats, Place place,
                                             std::span<const Cell> arguments) const {
        for (; place != nowhere; place = after(seats, place)) {
            const Seat& seat = seats[place];
            if (seat.is_visible(generation) && may_match(*seat.clause, arguments)) break;
            fuel.burn();
        }
        return place;
    }

    /// In a large list each step along a chain misses the cache. This starts on the clause after the next, whose seat
    /// was asked for last time, and on the seat after that.
    [[gnu::always_inline]] void prefetch(const Seats& seats, Place place) const {
        if (place == nowhere) return;
        __builtin_prefetch(seats[place].clause + 1);
        const Place further = (*links)[place].next;
        if (further == nowhere) return;
        __builtin_prefetch(&seats[further]);
        __builtin_prefetch(&(*links)[further]);
    }

    /// Takes the next clause and looks ahead for another, so that the last one leaves no choice point.
    [[gnu::always_inline]] Place take(Fuel& fuel, const Seats& seats, std::span<const Cell> arguments) {
        const bool is_keyed =
            open == nowhere || (keyed != nowhere && seats[keyed].clause->rank() < seats[open].clause->rank());
        const Place taken = is_keyed ? keyed : open;
        const Place next = first_match(fuel, seats, after(seats, taken), arguments);
        if (links != nullptr && next != nowhere) prefetch(seats, (*links)[next].next);
        keyed = is_keyed ? next : keyed;
        open = is_keyed ? open : next;
        return taken;
    }
};

}  // namespace cornet::detail
