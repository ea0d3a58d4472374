// Constraints on variables that must all differ: all_different/1, all_distinct/1 and circuit/1.
#include <numeric>

#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

/// A directed graph, as a matrix of bits.
class Graph {
public:
    Graph(std::size_t nodes, Scratch& scratch)
        : nodes_(nodes), width_(nodes / 64 + 1), rows_(nodes * width_, &scratch) {}

    void add(std::size_t from, std::size_t to) { rows_[from * width_ + to / 64] |= Bits{1} << to % 64; }
    [[nodiscard]] bool has(std::size_t from, std::size_t to) const {
        return (rows_[from * width_ + to / 64] >> to % 64 & 1) != 0;
    }

    /// Adds an edge for every path, by Warshall's algorithm.
    void close(Fuel& fuel) {
        for (std::size_t via = 0; via < nodes_; ++via) {
            fuel.burn(nodes_ * width_ / 8);
            for (std::size_t from = 0; from < nodes_; ++from) {
                if (!has(from, via)) continue;
                for (std::size_t i = 0; i < width_; ++i) rows_[from * width_ + i] |= rows_[via * width_ + i];
            }
        }
    }

private:
    std::size_t nodes_;
    std::size_t width_;
    Vector<Bits> rows_;
};

/// Régin's filtering. Give every variable a value of its own. Another variable can take that value only if its owner
/// can move on: by a chain of such moves that ends at a value that is free, or at the one just given up.
///
/// A variable with as many values as there are variables can always find a free one, and is given none.
class Matching {
public:
    explicit Matching(Propagator p) : p_(p), count_(p.size() / 2), scratch_(p.store()), open_(&scratch_) {
        open_.reserve(count_);
        for (std::size_t i = 0; i < count_; ++i) {
            const Var x = p.var(i);
            if (x.is_fixed()) continue;
            const bool keeps_value = p[count_ + i] != nil && x.contains(p.integer(count_ + i));
            open_.push_back({x, x.size(), keeps_value ? std::optional(p.integer(count_ + i)) : std::nullopt, i});
        }
    }

    Verdict run() {
        if (open_.size() < 2) return Verdict::entailed;
        for (std::size_t i = 0; i < open_.size(); ++i) {
            if (!open_[i].value && open_[i].size < static_cast<std::int64_t>(count_) && !augment(i))
                return Verdict::failed;
        }
        for (const Node& node : open_) {
            const Cell value = node.value ? node.value->cell() : nil;
            if (p_[count_ + node.position] != value) p_.set(count_ + node.position, value);
        }
        return unless_failed(prune(), Verdict::stable);
    }

private:
    struct Node {
        Var x;
        Int size;
        std::optional<Int> value;
        std::size_t position;
    };

    [[nodiscard]] bool can_take(std::size_t taker, std::size_t owner) const {
        return open_[owner].value && open_[taker].x.contains(*open_[owner].value);
    }

    [[nodiscard]] std::optional<Int> free_value(Var x) const {
        for (Int value = x.min();; value = x.member_from(value + 1)) {
            p_.store().fuel.burn(1 + open_.size() / 8);
            if (std::ranges::none_of(open_, [&](const Node& node) { return node.value == value; })) return value;
            if (value == x.max()) return std::nullopt;
        }
    }

    /// Finds a value for one more variable, searching breadth first for others to move out of its way.
    bool augment(std::size_t start) {
        const std::size_t unseen = open_.size();
        Vector<std::size_t> taker(open_.size(), unseen, &scratch_);
        Vector<std::size_t> queue({start}, &scratch_);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            std::size_t node = queue[next];
            if (std::optional<Int> value = free_value(open_[node].x)) {
                for (; value; node = taker[node]) std::swap(value, open_[node].value);
                return true;
            }
            for (std::size_t owner = 0; owner < open_.size(); ++owner) {
                if (taker[owner] != unseen || !can_take(node, owner)) continue;
                taker[owner] = node;
                queue.push_back(owner);
            }
        }
        return false;
    }

    bool prune() {
        const std::size_t freedom = open_.size();  // a node that stands for all the free values
        Graph moves(freedom + 1, scratch_);
        for (std::size_t taker = 0; taker < freedom; ++taker) {
            std::int64_t taken = 0;
            for (std::size_t owner = 0; owner < freedom; ++owner) {
                if (!can_take(taker, owner)) continue;
                moves.add(taker, owner);
                ++taken;
            }
            if (open_[taker].size > taken) moves.add(taker, freedom);
        }
        moves.close(p_.store().fuel);
        for (std::size_t owner = 0; owner < freedom; ++owner) {
            if (moves.has(owner, freedom)) continue;
            for (std::size_t taker = 0; taker < freedom; ++taker) {
                if (!moves.has(owner, taker) && !open_[taker].x.remove(*open_[owner].value)) return false;
            }
        }
        return true;
    }

    Propagator p_;
    std::size_t count_;
    Scratch scratch_;
    Vector<Node> open_;
};

/// Whether a path leads from the first node to every other.
template <class Edge>
bool reaches_all(std::size_t nodes, Scratch& scratch, Edge has_edge) {
    Vector<std::size_t> order(nodes, &scratch);  // those reached come first
    std::iota(order.begin(), order.end(), 0);
    std::size_t reached = 1;
    for (std::size_t next = 0; next < reached; ++next) {
        for (std::size_t i = reached; i < nodes; ++i) {
            if (has_edge(order[next], order[i])) std::swap(order[i], order[reached++]);
        }
    }
    return reached == nodes;
}

}  // namespace

/// The propagator gets only the open variables. The integers are taken out of their domains here.
bool post_all_different(Solver& solver, Cell goal, List items) {
    Scratch scratch(solver.store);
    Vector<Cell> open(&scratch);
    Domain taken(&scratch);
    for (const Cell item : items) {
        const Var x = Var::of(solver, item);
        if (x.is_fixed()) {
            taken.push_back(x.bounds());
            continue;
        }
        const auto seen = static_cast<std::size_t>(x.link().as_integer());
        if (seen < open.size() && open[seen] == x.record()) return false;
        x.link() = as_cell(open.size());
        open.push_back(x.record());
    }
    std::ranges::sort(taken, {}, &Interval::low);
    if (std::ranges::adjacent_find(taken) != taken.end()) return false;
    normalize(taken);
    Propagator::post(solver, Kind::all_different, Cost::constant, Event::value, goal, open);
    const Domain allowed = complement(taken);
    return std::ranges::all_of(open, [&](Cell record) { return Var(solver, record).within(allowed); });
}

bool post_all_distinct(Solver& solver, Cell goal, List items) {
    Vector<Cell> arguments = records_of(solver, items);
    arguments.resize(2 * items.size(), nil);
    Propagator::post(solver, Kind::all_distinct, Cost::high, Event::domain, goal, arguments);
    return post_all_different(solver, "true"_atom, items);
}

/// all_distinct(X..., Value...): each Value is what the last matching gave its X, or []. An all_different propagator
/// deals with the variables that are fixed.
Verdict run_all_distinct(Propagator p) { return Matching(p).run(); }

bool post_circuit(Solver& solver, Cell goal, List successors) {
    const Vector<Cell> records = records_of(solver, successors);
    const Interval nodes{1, static_cast<std::int64_t>(records.size())};
    if (records.empty()) return true;
    if (!std::ranges::all_of(records, [&](Cell record) { return Var(solver, record).within(nodes); })) return false;
    Propagator::post(solver, Kind::circuit, Cost::high, Event::value, goal, records);
    return post_all_distinct(solver, "true"_atom, successors);
}

/// circuit(Successor...): no path may close before it has visited every node, and no node may be cut off.
Verdict run_circuit(Propagator p) {
    const std::size_t nodes = p.size();
    const auto number = [](std::size_t node) { return static_cast<std::int64_t>(node) + 1; };
    const auto successor = [&](std::size_t node) { return static_cast<std::size_t>(p.var(node).value().small() - 1); };
    const auto edge = [&](std::size_t from, std::size_t to) { return p.var(from).contains(number(to)); };
    p.store().fuel.burn(nodes * nodes / 8);
    Scratch scratch(p.store());
    if (!reaches_all(nodes, scratch, edge) ||
        !reaches_all(nodes, scratch, [&](auto a, auto b) { return edge(b, a); })) {
        return Verdict::failed;
    }
    for (std::size_t start = 0; start < nodes; ++start) {
        std::size_t end = start;
        std::size_t length = 1;
        for (; length < nodes && p.var(end).is_fixed(); ++length) end = successor(end);
        if (length < nodes && !p.var(end).remove(number(start))) return Verdict::failed;
    }
    return Verdict::unstable;
}

}  // namespace cornet::detail::fd
