// A long sum is not added up anew whenever one variable changes. Its terms are divided among a tree of parts, each a
// propagator that remembers the Extent of its own terms:
//
//     part(Sum, Parent, First, End, Extent..., Child...)
//
// Only the leaves watch variables. A part whose extent has changed schedules its parent, and the root, whose Parent is
// [], propagates on behalf of Sum. That is the linear propagator, which holds the terms and is never run itself.
//
// The root may run while a change is still on its way up. An extent is then too wide, which does no harm.
#pragma once

#include "fd/extent.hpp"

namespace cornet::detail::fd {

class Part {
    enum Argument : std::size_t {
        sum_argument,
        parent_argument,
        first_argument,
        end_argument,
        extent_arguments,
        children = extent_arguments + 7
    };

public:
    explicit Part(Propagator p) : p_(p) {}

    /// Makes the tree for a linear propagator, and gives its root. The leaves watch for `event`.
    static Propagator divide(Propagator sum, Event event);

    [[nodiscard]] Propagator sum() const { return {p_.solver(), p_[sum_argument]}; }
    [[nodiscard]] Cell parent() const { return p_[parent_argument]; }
    [[nodiscard]] std::size_t child_count() const { return p_.size() - children; }
    [[nodiscard]] Part child(std::size_t i) const { return Part({p_.solver(), p_[children + i]}); }

    /// Its terms, as arguments of the sum.
    [[nodiscard]] std::size_t first() const { return count(first_argument); }
    [[nodiscard]] std::size_t end() const { return count(end_argument); }

    [[nodiscard]] Extent<Int> extent() const;

    /// Works out the extent again, from the children or from a leaf's terms. True if it has changed.
    bool refresh() const;

    /// Does so for every part from the leaf that has a term up to this one.
    void refresh_from(std::size_t term) const;

private:
    static Part make(Propagator sum, std::size_t first, std::size_t end, std::span<const Part> below, Cost cost);

    [[nodiscard]] std::size_t count(std::size_t i) const { return static_cast<std::size_t>(p_[i].as_integer()); }

    Propagator p_;
};

}  // namespace cornet::detail::fd
