#include "machine/continuation.hpp"

#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

bool accepts(Machine& m, Frame& owner, const CodeWord* instruction, Delimiter kind, Cell ball) {
    if (op_at(instruction) != Op::delimiting || static_cast<Delimiter>(instruction[1]) != kind) return false;
    const Store::Trial trial(m);
    return m.unify(owner.at(instruction[2]), ball);
}

}  // namespace

std::optional<Capture> capture(Machine& m, Delimiter kind, Cell ball) {
    constexpr std::size_t delimiter_words = 4;
    ListBuilder frames(m);
    bool is_pure = true;
    const CodeWord* dead_end = nullptr;
    for (Frame* frame = m.frame; frame->next != nullptr; frame = frame->parent) {
        Frame& owner = *frame->parent;
        const CodeWord* const next = frame->next;
        if (accepts(m, owner, next, kind, ball)) {
            m.unify(owner.at(next[2]), ball);
            m.frame = &owner;
            m.p = next + delimiter_words;
            return Capture{frames.finish(), is_pure, dead_end, owner.at(next[3])};
        }
        const Liveness& live = m.liveness(next);
        m.fuel.burn(1 + live.terms.size() / 8);
        if (!live.returns && dead_end == nullptr) dead_end = next;
        is_pure = is_pure && live.barriers.size() == (op_at(next) == Op::catching ? 1 : 0);
        const Cell saved = m.compound("$frame"_atom, 1 + live.terms.size());
        Cell* value = saved.arguments().data();
        *value = Cell::of_private(Private::code, next);
        for (const Slot slot : live.terms) {
            *++value = owner.at(slot);
            is_pure = is_pure && !value->deref().is_private(Private::barrier);
        }
        frames.add(saved);
    }
    return std::nullopt;
}

bool resume(Machine& m, Cell frames) {
    const auto address = [](Cell saved) { return saved[0].as_private<const CodeWord>(); };
    Agenda outermost_first(m);
    Store::Pending next{nullptr, nullptr, 0};
    for (const Cell saved : List(m, frames)) {
        // Only `capture` makes these, and rules cannot change them. But a clone's copy has lost its address.
        const bool is_frame = saved.is_structure() && saved.functor().name == "$frame"_atom;
        if (!is_frame || !saved[0].is_private(Private::code)) throw_now(type_error(m, "continuation", frames));
        outermost_first.descend(next, {saved.address(), nullptr, 1});
    }
    // Each round fills the current frame, and leaves an empty one above it that returns there.
    for (; outermost_first.refill(next); next.count = 0) {
        const Cell saved(Tag::structure, next.left);
        const CodeWord* const instruction = address(saved);
        const Liveness& live = m.liveness(instruction);
        Frame& frame = *m.frame;
        m.fuel.owe(live.terms.size() / 8);
        m.stacks->frames.extend(&frame, live.frame_size);
        const Cell* value = saved.arguments().data();
        for (const Slot slot : live.terms)
            frame.at(slot) = (++value)->deref().is_private(Private::barrier) ? as_barrier(m.choice) : *value;
        for (const Slot slot : live.barriers) frame.at(slot) = as_barrier(m.choice);
        if (op_at(instruction) == Op::catching) {
            m.stacks->choices.extend(m.choice, 2 * sizeof(Choice));
            m.push_choice(label_target(instruction + 3), &frame, live.frame_size, m.top);
        }
        m.frame = frame.after(live.frame_size);
        *m.frame = {&frame, instruction};
    }
    return m.proceed();
}

}  // namespace cornet::detail
