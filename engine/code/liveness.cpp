#include "code/liveness.hpp"

#include <algorithm>
#include <map>

namespace cornet::detail {
namespace {

/// For each slot, whether it has been written on every path that leads here.
using Written = Vector<bool>;

void intersect(Written& written, const Written& other) {
    written.resize(std::min(written.size(), other.size()));
    for (std::size_t i = 0; i < written.size(); ++i) written[i] = written[i] && other[i];
}

void sort_unique(Vector<Slot>& slots) {
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
}

}  // namespace

Liveness::Liveness(Context& context, const CodeWord* start)
    : terms(&context.memory.clauses), barriers(&context.memory.clauses) {
    Account& account = context.account;
    Written written(&account);
    std::pmr::map<const CodeWord*, Written> labels(&account);  // those still ahead

    const auto read = [&](Slot slot, Vector<Slot>& live) {
        frame_size = std::max(frame_size, slot + slot_size);
        if (slot / slot_size >= written.size() || !written[slot / slot_size]) live.push_back(slot);
    };
    const auto write = [&](Slot slot) {
        frame_size = std::max(frame_size, slot + slot_size);
        written.resize(std::max<std::size_t>(written.size(), slot / slot_size + 1));
        written[slot / slot_size] = true;
    };
    const auto reach = [&](const CodeWord* target) {
        context.fuel.burn(written.size() / 4);
        const auto [entry, is_new] = labels.try_emplace(target, written);
        if (!is_new) intersect(entry->second, written);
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
        const Flow flow = instructions[*p].flow;
        p = for_each_operand(p, note);
        returns = returns || flow == Flow::returns;
        if (flow == Flow::unifies || flow == Flow::continues) {
            if (labels.empty() || labels.begin()->first != p) continue;
            reach(p);
        }
        if (labels.empty()) break;
        p = labels.begin()->first;
        written = std::move(labels.begin()->second);
        labels.erase(labels.begin());
    }
    sort_unique(terms);
    sort_unique(barriers);
}

}  // namespace cornet::detail
