#include "fd/part.hpp"

namespace cornet::detail::fd {
namespace {

constexpr std::size_t terms_per_leaf = 16;
constexpr std::size_t most_children = 8;

}  // namespace

Part Part::make(Propagator sum, std::size_t first, std::size_t end, std::span<const Part> below, Cost cost) {
    std::array<Cell, children + most_children> arguments{sum.term(), nil, as_cell(first), as_cell(end)};
    std::fill(&arguments[extent_arguments], &arguments[children], as_cell(0));
    std::ranges::transform(below, &arguments[children], [](Part child) { return child.p_.term(); });
    const Part part(Propagator::make(sum.solver(), Kind::part, cost, "true"_atom,
                                     std::span(arguments).first(children + below.size())));
    for (const Part child : below) child.p_.set(parent_argument, part.p_.term());
    part.refresh();
    return part;
}

Propagator Part::divide(Propagator sum, Event event) {
    Vector<Part> level(&sum.store().account);
    for (std::size_t first = LinearArgument::terms; first < sum.size(); first += 2 * terms_per_leaf) {
        sum.store().fuel.burn(terms_per_leaf);
        const std::size_t end = std::min(first + 2 * terms_per_leaf, sum.size());
        const Part leaf = level.emplace_back(make(sum, first, end, {}, Cost::constant));
        for (std::size_t i = first; i < end; i += 2) sum.var(i + 1).add_watcher(event, leaf.p_.term());
    }
    while (level.size() > most_children) {
        Vector<Part> above(level.get_allocator());
        for (std::size_t i = 0; i < level.size(); i += most_children) {
            const auto below = std::span(level).subspan(i, std::min(most_children, level.size() - i));
            above.push_back(make(sum, below.front().first(), below.back().end(), below, Cost::constant));
        }
        level.swap(above);
    }
    // The root costs more, and so waits until the changes have come up to it.
    return make(sum, LinearArgument::terms, sum.size(), level, Cost::linear).p_;
}

Extent<Int> Part::extent() const {
    constexpr std::size_t at = extent_arguments;
    return {.low = {p_.integer(at), count(at + 1)},
            .high = {p_.integer(at + 2), count(at + 3)},
            .widest = p_.integer(at + 4),
            .open = count(at + 5),
            .last_open = count(at + 6)};
}

[[gnu::flatten]] bool Part::refresh() const {
    Extent<Int> now;
    if (child_count() == 0) now = Extent<Int>::of(sum(), first(), end());
    for (std::size_t i = 0; i < child_count(); ++i) now.add(child(i).extent());

    bool has_changed = false;
    std::size_t at = extent_arguments;
    for (const Cell cell : {now.low.finite.cell(), as_cell(now.low.infinite), now.high.finite.cell(),
                            as_cell(now.high.infinite), now.widest.cell(), as_cell(now.open), as_cell(now.last_open)}) {
        if (p_.integer(at) != Int(p_.store(), cell)) {
            p_.set(at, cell);
            has_changed = true;
        }
        ++at;
    }
    return has_changed;
}

void Part::refresh_from(std::size_t term) const {
    for (std::size_t i = 0; i < child_count(); ++i) {
        if (child(i).first() <= term && term < child(i).end()) child(i).refresh_from(term);
    }
    refresh();
}

}  // namespace cornet::detail::fd
