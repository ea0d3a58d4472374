#pragma once

#include <limits>

#include "code/code.hpp"

namespace cornet::detail {

struct Clause;

/// Every change to the database starts a new generation. A call sees the clauses of the generation it began in.
using Generation = std::uint64_t;

/// A clause's place in one list of clauses.
struct Link {
    Link* next = nullptr;
    Link* previous = nullptr;
    Clause* clause = nullptr;
    Link* sibling = nullptr;  ///< the same clause in the predicate's next index
};

/// Where a clause was read. Asserted clauses have line 0.
struct SourceLine {
    Atom file = "[]"_atom;
    std::uint32_t line = 0;
};

/// Its image follows it in memory: the head's arguments, then the body unless it is a fact, then all they point to.
///
/// A rule written with => must not bind its arguments, so its head has only variables, and tests follow. Its image
/// starts with an extra set of arguments, the patterns as they were written, which serve only as keys for choosing it.
struct Clause {
    static constexpr Generation never = std::numeric_limits<Generation>::max();

    Link link;  ///< in the list of all the predicate's clauses
    Generation born = 0;
    Generation died = never;
    Code* code = nullptr;  ///< for a rule that has been run on its own; owned through the database
    union {
        SourceLine origin = {};
        Clause* next_erased;  ///< takes its place, so that erasing needs no memory
    };
    std::uint32_t size = 0;
    bool is_fact = false;
    bool has_keys = false;
    bool at_front = false;    ///< added before the others
    bool referenced = false;  ///< rules hold a reference to it

    [[nodiscard]] std::span<const Cell> image() const { return {reinterpret_cast<const Cell*>(this + 1), size}; }
    [[nodiscard]] std::size_t head_position(std::size_t arity) const { return has_keys ? arity : 0; }
    [[nodiscard]] bool is_erased() const { return died != never; }
    [[nodiscard]] bool is_visible(Generation generation) const { return born <= generation && generation < died; }

    /// Rises along the predicate's clauses.
    [[nodiscard]] std::int64_t rank() const { return static_cast<std::int64_t>(at_front ? 0 - born : born); }
};

}  // namespace cornet::detail
