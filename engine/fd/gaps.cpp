#include "fd/gaps.hpp"

namespace cornet::detail::fd {
namespace {

constexpr std::size_t most_entries = 32;

/// Shares the entries from `first` on evenly among new nodes, and puts the entries for those nodes in their place.
void pack(Store& store, Vector<Cell>& cells, std::size_t first) {
    std::size_t from = first;
    std::size_t to = first;
    for (std::size_t nodes = ((cells.size() - first) / 2 + most_entries - 1) / most_entries; nodes > 0; --nodes) {
        const std::size_t arity = (cells.size() - from) / 2 / nodes * 2;
        store.fuel.burn(arity / 8);
        const Cell node = store.compound("$fd"_atom, std::span(cells).subspan(from, arity));
        cells[to++] = cells[from];
        cells[to++] = node;
        from += arity;
    }
    cells.resize(to);
}

/// The root of a tree over some entries.
Cell root_of(Store& store, Vector<Cell>& cells) {
    if (cells.empty()) return nil;
    while (cells.size() > 2 || !cells[1].is_structure()) pack(store, cells, 0);
    return cells[1];
}

}  // namespace

Cell Gaps::between(Store& store, const Domain& domain) {
    Vector<Cell> cells(domain.get_allocator());
    for (std::size_t i = 1; i < domain.size(); ++i) {
        cells.insert(cells.end(), {(domain[i - 1].high + 1).cell(), (domain[i].low - 1).cell()});
    }
    return root_of(store, cells);
}

Cell Gaps::with(Interval gap) const {
    if (!tree_.is_structure()) return store_.compound("$fd"_atom, {gap.low.cell(), gap.high.cell()});
    Scratch scratch(store_);
    Vector<Cell> cells(&scratch);
    cells.reserve(4 * most_entries);
    rewrite(gap, true, cells);
    return root_of(store_, cells);
}

/// Appends the entries for the nodes that replace this one: none if the gap swallows it, and two if it splits. The
/// gap itself goes to the first leaf that it concerns.
void Gaps::rewrite(Interval gap, bool takes_gap, Vector<Cell>& out) const {
    const std::size_t start = out.size();
    const auto [first, end] = entries_for(gap);
    out.insert(out.end(), entries(), entries() + 2 * first);
    if (is_leaf()) {
        if (takes_gap) out.insert(out.end(), {gap.low.cell(), gap.high.cell()});
    } else {
        for (std::size_t i = first; i < end; ++i) Gaps(store_, rest(i)).rewrite(gap, takes_gap && i == first, out);
    }
    out.insert(out.end(), entries() + 2 * end, entries() + 2 * size());
    pack(store_, out, start);
}

std::optional<Interval> Gaps::around(Int value) const {
    const std::size_t count = tree_.is_structure() ? count_up_to(value) : 0;
    if (count == 0) return std::nullopt;
    if (!is_leaf()) return Gaps(store_, rest(count - 1)).around(value);
    const Interval gap{low(count - 1), {store_, rest(count - 1)}};
    return value <= gap.high ? std::optional(gap) : std::nullopt;
}

/// How many entries start at or below a value.
std::size_t Gaps::count_up_to(Int value) const {
    std::size_t least = 0;
    for (std::size_t most = size(); least < most;) {
        if (const std::size_t middle = (least + most) / 2; low(middle) <= value) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    return least;
}

/// The first, and one past the last, of the entries that hold the gaps which start within an interval. Above the
/// leaves there is always one: the node where such a gap would belong.
std::pair<std::size_t, std::size_t> Gaps::entries_for(Interval starts) const {
    const std::size_t first = count_up_to(starts.low);
    const std::size_t end = count_up_to(starts.high);
    if (is_leaf()) return {first > 0 && low(first - 1) == starts.low ? first - 1 : first, end};
    return {std::max<std::size_t>(first, 1) - 1, std::max<std::size_t>(end, 1)};
}

}  // namespace cornet::detail::fd
