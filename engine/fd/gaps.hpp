// The gaps in a wide domain: intervals in ascending order, with at least one integer between any two.
//
// They are kept in a B-tree of terms  '$fd'(Low, Rest, Low, Rest, ...).  In a leaf each Rest is the high end of a gap.
// Further up it is a node, and Low is where its first gap starts. A tree is never changed: adding a gap copies the few
// nodes on the way to it. Nodes are split but never joined, so the depth is at most the logarithm of the gaps added.
#pragma once

#include <optional>

#include "fd/domain.hpp"

namespace cornet::detail::fd {

class Gaps {
public:
    /// Any term but a structure stands for no gaps.
    Gaps(Store& store, Cell tree) : store_(store), tree_(tree) {}

    /// The tree for what lies between the intervals of a domain, or [].
    static Cell between(Store& store, const Domain& domain);

    /// The tree with one more gap, which takes the place of those inside it. It must not touch any other.
    [[nodiscard]] Cell with(Interval gap) const;

    /// The gap that holds a value.
    [[nodiscard]] std::optional<Interval> around(Int value) const;

    /// Visits, in order, the gaps that start within `bounds`.
    template <class Visit>
    void for_each(Interval bounds, const Visit& visit) const {
        if (!tree_.is_structure()) return;
        const auto [first, end] = entries_for(bounds);
        store_.fuel.owe((end - first) / 4);
        for (std::size_t i = first; i < end; ++i) {
            if (is_leaf()) {
                visit(Interval{low(i), {store_, rest(i)}});
            } else {
                Gaps(store_, rest(i)).for_each(bounds, visit);
            }
        }
    }

private:
    [[nodiscard]] const Cell* entries() const { return tree_.address(Tag::structure) + 1; }
    [[nodiscard]] std::size_t size() const { return tree_.arity() / 2; }
    [[nodiscard]] Int low(std::size_t i) const { return {store_, entries()[2 * i]}; }
    [[nodiscard]] Cell rest(std::size_t i) const { return entries()[2 * i + 1]; }
    [[nodiscard]] bool is_leaf() const { return !rest(0).is_structure(); }

    [[nodiscard]] std::size_t count_up_to(Int value) const;
    [[nodiscard]] std::pair<std::size_t, std::size_t> entries_for(Interval starts) const;
    void rewrite(Interval gap, bool takes_gap, Vector<Cell>& out) const;

    Store& store_;
    Cell tree_;
};

}  // namespace cornet::detail::fd
