// An outline is enough of a call's arguments to tell which clauses it cannot match: their constants and functors, in
// the order they are written, with a hole for each variable. What lies deep counts as a hole, and what comes late is
// left out, so an outline is small whatever the call, and making one takes no memory.
#pragma once

#include <array>
#include <optional>

#include "database/clause.hpp"

namespace cornet::detail {

class Outline {
public:
    /// A bit for each symbol that is a hole.
    using Holes = std::uint64_t;

    static Outline of_call(std::span<const Cell> arguments);

    /// The one outline with these holes that a clause can match. Nothing if its variables let it match several.
    static std::optional<Outline> of_clause(const Clause& clause, std::size_t arity, Holes holes);

    /// False if a clause cannot match a call that had these symbols.
    static bool may_match(std::span<const Cell> symbols, const Clause& clause, std::size_t arity);

    [[nodiscard]] std::span<const Cell> symbols() const { return {symbols_.data(), size_}; }
    [[nodiscard]] Holes holes() const { return holes_; }

private:
    void add_call(std::span<const Cell> terms, int depth);
    bool add_clause(const Cell* image, std::span<const Cell> terms);

    std::array<Cell, std::numeric_limits<Holes>::digits> symbols_;
    std::size_t size_ = 0;
    Holes holes_ = 0;
};

}  // namespace cornet::detail
