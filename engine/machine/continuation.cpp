#include "machine/continuation.hpp"

#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

bool accepts(Machine& m, Frame& owner, const Word* instruction, Delimiter kind, Cell ball) {
    if (static_cast<Op>(*instruction) != Op::delimiting || static_cast<Delimiter>(instruction[1]) != kind) return false;
    const Store::Trial trial(m);
    return m.unify(owner.at(instruction[2]), ball);
}

}  // namespace

std::optional<Capture> capture(Machine& m, Delimiter kind, Cell ball) {
    constexpr std::size_t delimiter_words = 4;
    ListBuilder frames(m);
    bool is_pure = true;
    for (Frame* frame = m.frame; frame->next != nullptr; frame = frame->parent) {
        Frame& owner = *frame->parent;
        const Word* const next = frame->next;
        if (accepts(m, owner, next, kind, ball)) {
            m.unify(owner.at(next[2]), ball);
            m.frame = &owner;
            m.p = next + delimiter_words;
            return Capture{frames.finish(), is_pure, owner.at(next[3])};
        }
        m.fuel.burn();
        const Liveness& live = m.liveness(next);
        is_pure = is_pure && live.returns && live.barriers.size() == (static_cast<Op>(*next) == Op::catching ? 1 : 0);
        const Cell saved = m.compound("$frame"_atom, 1 + live.terms.size());
        Cell* value = saved.arguments().data();
        *value = Cell::of_private(reinterpret_cast<std::uintptr_t>(next));
        for (const Slot slot : live.terms) {
            *++value = owner.at(slot);
            is_pure = is_pure && !m.is_barrier(value->deref());
        }
        frames.add(saved);
    }
    return std::nullopt;
}

bool resume(Machine& m, Cell frames) {
    const auto address = [](Cell saved) {
        return reinterpret_cast<const Word*>(saved[0].as_private());  // NOLINT(performance-no-int-to-ptr)
    };
    Agenda outermost_first(m);
    Store::Pending next{nullptr, nullptr, 0};
    for (const Cell saved : List(m, frames)) {
        const bool is_frame =
            saved.is_structure() && saved.arity() > 0 && saved[0].is_private() && !m.is_barrier(saved[0]);
        if (!is_frame || saved.arity() != 1 + m.liveness(address(saved)).terms.size()) {
            type_error(m, "continuation", frames);
        }
        outermost_first.descend(next, {saved.address(), nullptr, 1});
    }
    // Each round fills the current frame, and leaves an empty one above it that returns there.
    for (; outermost_first.refill(next); next.count = 0) {
        const Cell saved(Tag::structure, next.left);
        const Word* const instruction = address(saved);
        const Liveness& live = m.liveness(instruction);
        Frame& frame = *m.frame;
        m.frames.extend(&frame, live.frame_size);
        const Cell* value = saved.arguments().data();
        for (const Slot slot : live.terms)
            frame.at(slot) = m.is_barrier((++value)->deref()) ? as_barrier(m.choice) : *value;
        for (const Slot slot : live.barriers) frame.at(slot) = as_barrier(m.choice);
        if (static_cast<Op>(*instruction) == Op::catching) {
            m.choices.extend(m.choice, 2 * sizeof(Choice));
            m.push_choice(label_target(instruction + 3), &frame, live.frame_size, m.top);
        }
        m.frame = frame.after(live.frame_size);
        *m.frame = {&frame, instruction};
    }
    return m.proceed();
}

}  // namespace cornet::detail
