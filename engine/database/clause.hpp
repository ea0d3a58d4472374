#pragma once

#include <limits>

#include "base/shared.hpp"
#include "code/code.hpp"

namespace cornet::detail {

/// Every change to the database starts a new generation. A call sees the clauses of the generation it began in.
using Generation = std::uint64_t;
inline constexpr Generation never = std::numeric_limits<Generation>::max();

/// Where a clause was read. Asserted clauses have line 0, and so do the host's facts, whose file is '$host'.
struct SourceLine {
    Atom file = "[]"_atom;
    std::uint32_t line = 0;
};

/// A clause never changes, and is a block that clones share. Its image follows it in memory: the head's arguments, then
/// the body unless it is a fact, then all they point to.
///
/// A rule written with => must not bind its arguments, so its head has only variables, and tests follow. Its image
/// starts with an extra set of arguments, the patterns as they were written, which serve only as keys for choosing it.
struct Clause {
    Generation serial = 0;  ///< the generation that added it, which no other clause has
    SourceLine origin = {};
    std::uint32_t size = 0;
    bool is_fact = false;
    bool has_keys = false;
    bool at_front = false;  ///< added before the others

    [[nodiscard]] std::span<const Cell> image() const { return {reinterpret_cast<const Cell*>(this + 1), size}; }
    [[nodiscard]] std::size_t head_position(std::size_t arity) const { return has_keys ? arity : 0; }

    /// Rises along the predicate's clauses.
    [[nodiscard]] std::int64_t rank() const { return static_cast<std::int64_t>(at_front ? 0 - serial : serial); }
};

/// The number of a clause's seat. Lists are linked by these, since a page moves when a writer copies it.
using Place = std::uint32_t;
inline constexpr Place nowhere = std::numeric_limits<Place>::max();

/// A clause's neighbours in one list of clauses.
struct Link {
    static constexpr Place outside = nowhere - 1;

    Place next = outside;
    Place previous = nowhere;

    [[nodiscard]] bool is_linked() const { return next != outside; }
};

/// All that can change about a clause of a predicate.
struct Seat {
    const Clause* clause = nullptr;  ///< null if the seat is free
    Generation born = never;
    Generation died = never;
    Link link;               ///< in the list of all the predicate's clauses
    std::uint32_t note = 0;  ///< the next seat that is free or doomed, or else the mark of a transaction that added it
    bool is_doomed = false;  ///< erased for good, which a clause is not while a transaction may bring it back
    bool is_referenced = false;  ///< by a term that rules hold

    [[nodiscard]] bool is_erased() const { return died != never; }
    [[nodiscard]] bool is_visible(Generation generation) const { return born <= generation && generation < died; }

    void hold() const {
        if (clause != nullptr) Shared::of(clause).hold();
    }
    void let_go(Memory& memory) const {
        if (clause != nullptr && Shared::of(clause).let_go()) memory.free_shared(clause);
    }
};

using Seats = SharedArray<Seat>;
using Links = SharedArray<Link>;

}  // namespace cornet::detail
