#include "code/liveness.hpp"

#include <algorithm>
#include <map>

namespace cornet::detail {
namespace {

/// The slots that have been written on every path that leads here. Each label that is still ahead needs such a set too,
/// and a copy for each would take quadratic time. So a set is a node in a tree, and its members lie on the way to the
/// root.
class Written {
public:
    using Set = std::size_t;

    explicit Written(Context& context)
        : fuel_(context.fuel),
          nodes_({{0, 0, 0}}, &context.account),
          path_(1, 0, &context.account),
          members_(&context.account),
          spare_(&context.account) {}

    [[nodiscard]] Set current() const { return path_.back(); }
    [[nodiscard]] bool has(Slot slot) const { return slot / slot_size < members_.size() && members_[slot / slot_size]; }

    void add(Slot slot) {
        if (!has(slot)) enter(child(current(), slot));
    }

    /// What another set has in common with the current one.
    Set shared_with(Set other) {
        Set shared = branch_point(other);
        for (const Set node : spare_) {
            if (has(nodes_[node].slot)) shared = child(shared, nodes_[node].slot);
        }
        return shared;
    }

    void become(Set other) {
        for (const Set common = branch_point(other); current() != common; path_.pop_back()) {
            members_[nodes_[current()].slot / slot_size] = false;
        }
        for (; !spare_.empty(); spare_.pop_back()) enter(spare_.back());
    }

private:
    struct Node {
        Set parent;
        std::size_t depth;
        Slot slot;
    };

    Set child(Set parent, Slot slot) {
        nodes_.push_back({parent, nodes_[parent].depth + 1, slot});
        return nodes_.size() - 1;
    }

    void enter(Set node) {
        const std::size_t index = nodes_[node].slot / slot_size;
        if (index >= members_.size()) members_.resize(2 * index + 1);
        members_[index] = true;
        path_.push_back(node);
    }

    /// Where the way up from a set meets the current one's. Leaves the nodes before that in `spare_`.
    Set branch_point(Set node) {
        spare_.clear();
        for (; nodes_[node].depth >= path_.size() || path_[nodes_[node].depth] != node; node = nodes_[node].parent) {
            spare_.push_back(node);
        }
        fuel_.burn(spare_.size());
        return node;
    }

    Fuel& fuel_;
    Vector<Node> nodes_;
    Vector<Set> path_;  ///< from the root to the current set
    Vector<bool> members_;
    Vector<Set> spare_;
};

void sort_unique(Vector<Slot>& slots) {
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
}

}  // namespace

Liveness::Liveness(Context& context, const CodeWord* start)
    : terms(&context.memory.clauses), barriers(&context.memory.clauses) {
    Written written(context);
    std::pmr::map<const CodeWord*, Written::Set> labels(&context.account);  // those still ahead

    const auto read = [&](Slot slot, Vector<Slot>& live) {
        frame_size = std::max(frame_size, slot + slot_size);
        if (!written.has(slot)) live.push_back(slot);
    };
    const auto write = [&](Slot slot) {
        frame_size = std::max(frame_size, slot + slot_size);
        written.add(slot);
    };
    const auto reach = [&](const CodeWord* target) {
        const auto [entry, is_new] = labels.try_emplace(target, written.current());
        if (!is_new) entry->second = written.shared_with(entry->second);
    };
    const auto note = [&](char kind, const CodeWord* operand) {
        const CodeWord word = *operand;
        if (kind == 'u' || (kind == 's' && source_kind(word) == Source::slot)) read(word, terms);
        if (kind == 'd' || (kind == 's' && source_kind(word) == Source::fresh)) write(word & ~CodeWord{3});
        if (kind == 'b') read(word, barriers);
        if (kind == 'l' && word != 0) reach(label_target(operand));
        for (CodeWord i = 0; kind == 'a' && i < word; ++i) read(slot_at(i), terms);
        for (CodeWord i = 0; kind == 'w' && i < operand[1]; ++i) write(word + i * slot_size);
    };

    // Jumps go forward, so one pass in address order meets each instruction after all that lead to it.
    for (const CodeWord* p = start;;) {
        context.fuel.burn();
        const Flow flow = instruction_at(p).flow;
        p = for_each_operand(p, note);
        returns = returns || flow == Flow::returns;
        if (flow == Flow::unifies || flow == Flow::continues) {
            if (labels.empty() || labels.begin()->first != p) continue;
            reach(p);
        }
        if (labels.empty()) break;
        p = labels.begin()->first;
        written.become(labels.begin()->second);
        labels.erase(labels.begin());
    }
    sort_unique(terms);
    sort_unique(barriers);
}

/// Every call and every `reserve` states the size of its clause's frame, and no path is long without one of them. What
/// is passed over before them is within that size, unless it jumps, which may be to another clause.
std::optional<Slot> stated_frame_size(const CodeWord* p) {
    for (;;) {
        const Flow flow = instruction_at(p).flow;
        std::optional<Slot> stated;
        bool jumps = flow != Flow::unifies && flow != Flow::continues;
        p = for_each_operand(p, [&](char kind, const CodeWord* operand) {
            if (kind == 'z') stated = *operand;
            jumps = jumps || kind == 'l';
        });
        if (stated || jumps) return stated;
    }
}

}  // namespace cornet::detail
