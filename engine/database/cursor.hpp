// Stepping through the clauses that may match a call. All of it is inlined, so that a cursor stays in registers.
#pragma once

#include "database/clause.hpp"

namespace cornet::detail {

/// A quick test on principal functors.
[[gnu::always_inline]] inline bool may_match(const Clause& clause, std::span<const Cell> arguments) {
    const Cell* image = clause.image().data();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Cell stored = image[i];
        if (stored.is_variable() || stored == arguments[i]) continue;
        const Cell wanted = arguments[i].deref();
        if (wanted.is_variable()) continue;
        if (wanted.is_pointer() ? wanted.tag() != stored.tag() : wanted != stored) return false;
        if (wanted.is_structure() && *wanted.address() != *image_target(image, stored)) return false;
    }
    return true;
}

[[gnu::always_inline]] inline Link* first_match(Fuel& fuel, Link* link, std::span<const Cell> arguments,
                                                Generation generation) {
    while (link != nullptr && !(link->clause->is_visible(generation) && may_match(*link->clause, arguments))) {
        fuel.burn();
        link = link->next;
    }
    return link;
}

/// How far a scan has come. Both links rest on clauses that may match, or are null.
struct Cursor {
    Link* keyed;
    Link* open;
    Generation generation;

    [[nodiscard]] bool at_end() const { return keyed == nullptr && open == nullptr; }

    /// Takes the next clause and looks ahead for another, so that the last one leaves no choice point.
    [[gnu::always_inline]] Clause& take(Fuel& fuel, std::span<const Cell> arguments) {
        const bool is_keyed = open == nullptr || (keyed != nullptr && keyed->clause->rank() < open->clause->rank());
        const Link& taken = is_keyed ? *keyed : *open;
        Link* const next = first_match(fuel, taken.next, arguments, generation);
        keyed = is_keyed ? next : keyed;
        open = is_keyed ? open : next;
        return *taken.clause;
    }
};

}  // namespace cornet::detail
