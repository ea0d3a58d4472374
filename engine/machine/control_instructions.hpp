// Instructions for calls, choice points and cuts.
#pragma once

#include "machine/term_instructions.hpp"

namespace cornet::detail::op {

/// Goes back to how things stood at the newest choice point, and on with its alternative.
[[gnu::always_inline]] inline Choice* rewind(Registers& r) {
    Machine& m = r.m;
    Choice* const choice = m.choice;
    r.p = choice->alternative;
    r.frame = choice->frame;
    r.top = choice->heap;
    m.undo(choice->trail);
    if (r.top < m.floor) [[unlikely]] {
        m.floor = choice->heap = r.top = std::max(r.top, m.pinned);
        m.old_top = std::min(m.old_top, r.top);
    }
    return choice;
}

/// Backtracks. The choice point is popped, unless the alternative would at once make another in its place.
[[gnu::always_inline]] inline void retry(Registers& r) {
    Choice* const choice = rewind(r);
    if (*r.p != opcode(Op::try_else) || --r.m.fuel.steps < 0) return r.m.drop_choices(choice - 1);
    r.slot(1) = as_barrier(choice - 1);
    choice->alternative = label_target(r.p + 3);
    choice->protect = std::max(r.frame->after(r.p[2]), choice[-1].protect);
    r.m.boundary = r.top;
    r.next(4);
}

[[gnu::always_inline]] inline bool fail(Registers& /*r*/) { return false; }

[[gnu::always_inline]] inline bool mark(Registers& r) {
    r.slot(1) = as_barrier(r.m.choice);
    return r.next(2);
}

[[gnu::always_inline]] inline bool try_else(Registers& r) {
    if (!r.spend(r.m.fuel.steps)) return true;
    r.slot(1) = as_barrier(r.m.choice);
    r.m.push_choice(label_target(r.p + 3), r.frame, r.p[2], r.top);
    return r.next(4);
}

[[gnu::always_inline]] inline bool cut(Registers& r) {
    Choice* const survivor = from_barrier(r.slot(1));
    r.next(2);
    if (survivor < r.m.newest_scope) [[unlikely]] {
        r.store();
        r.m.cut(survivor);
        r.reload();
    } else if (survivor < r.m.choice) {
        r.m.drop_choices(survivor);
    }
    return true;
}

[[gnu::always_inline]] inline bool soft_cut(Registers& r) {
    r.m.soft_cut(from_barrier(r.slot(1)) + 1, r.frame);
    return r.next(2);
}

/// Where a frame can go without overwriting the current one or any that a choice point needs.
[[gnu::always_inline]] inline Frame* free_frame(const Registers& r) {
    return std::max(r.frame->after(r.p[3]), r.m.choice->protect);
}

template <std::size_t count>
[[gnu::always_inline]] inline void put_arguments(Registers& r, Cell* slots) {
    repeat<count>(r.count_at<count>(4), [&](std::size_t i) CORNET_INLINE {
        slots[i] = r.source(5 + i);
        return true;
    });
}

[[gnu::always_inline]] inline bool enter(Registers& r, Frame* frame) {
    r.frame = frame;
    r.p = wide<const Predicate*>(r.p + 1)->entry;
    return true;
}

template <std::size_t count>
[[gnu::always_inline]] inline bool call(Registers& r) {
    if (!r.spend(r.m.fuel.calls)) return true;
    Frame* const callee = free_frame(r);
    put_arguments<count>(r, callee->slots());
    *callee = {r.frame, r.p + 5 + r.count_at<count>(4)};
    return enter(r, callee);
}

/// The current frame, or a copy of its links if a choice point needs it.
[[gnu::always_inline]] inline Frame* last_frame(const Registers& r) {
    Frame* const unprotected = r.m.choice->protect;
    if (r.frame >= unprotected) return r.frame;
    unprotected->parent = r.frame->parent;
    unprotected->next = r.frame->next;
    return unprotected;
}

template <std::size_t... i>
[[gnu::always_inline]] inline bool execute_unrolled(Registers& r, std::index_sequence<i...> /*positions*/) {
    [[maybe_unused]] const std::array<std::uint64_t, sizeof...(i)> arguments{r.source(5 + i).bits...};
    Frame* const callee = last_frame(r);
    ((callee->slots()[i].bits = std::get<i>(arguments)), ...);
    return enter(r, callee);
}

template <std::size_t count>
[[gnu::always_inline]] inline bool execute(Registers& r) {
    if (!r.spend(r.m.fuel.calls)) return true;
    // The arguments may overwrite their own sources, so all are read first.
    if constexpr (count == any_count) {
        Cell* const arguments = free_frame(r)->slots();
        put_arguments<count>(r, arguments);
        Frame* const callee = last_frame(r);
        for (std::size_t i = 0; i < r.p[4]; ++i) callee->slots()[i] = arguments[i];
        return enter(r, callee);
    } else {
        return execute_unrolled(r, std::make_index_sequence<count>());
    }
}

[[gnu::always_inline]] inline bool proceed(Registers& r) {
    if (!r.spend(r.m.fuel.steps)) return true;
    r.p = r.frame->next;
    r.frame = r.frame->parent;
    return true;
}

template <std::size_t unrolled>
[[gnu::always_inline]] inline bool builtin(Registers& r) {
    std::array<Cell, Builtin::max_arity> arguments;
    const std::size_t count = r.count_at<unrolled>(5);
    repeat<unrolled>(count, [&](std::size_t i) CORNET_INLINE {
        arguments[i] = r.source(6 + i).deref();
        return true;
    });
    r.store();
    r.m.callee = wide<const Predicate*>(r.p + 3);
    if (!wide<decltype(Builtin::run)>(r.p + 1)(r.m, arguments.data())) return r.m.after_failure();
    r.top = r.m.top;
    r.notice_wake_ups();
    return r.next(6 + count);
}

[[gnu::always_inline]] inline bool hand_over(Registers& r, Control function) {
    auto* const predicate = wide<Predicate*>(r.p + 3);
    r.store();
    r.m.callee = predicate;
    if (!function(r.m, *predicate)) return r.m.after_failure();
    r.reload();
    r.notice_wake_ups();
    return true;
}

[[gnu::always_inline]] inline bool control(Registers& r) { return hand_over(r, wide<Control>(r.p + 1)); }
[[gnu::always_inline]] inline bool link(Registers& r) { return hand_over(r, detail::link); }

/// The goal has succeeded. If it left no choice point, catch/3's own can go too.
[[gnu::always_inline]] inline bool catching(Registers& r) {
    Choice* const barrier = from_barrier(r.slot(1));
    if (r.m.choice == barrier + 1 && r.m.choice != r.m.newest_scope) r.m.drop_choices(barrier);
    return r.next(4);
}

/// The goal has succeeded without a shift.
[[gnu::always_inline]] inline bool delimiting(Registers& r) {
    return unify_cells(r, r.slot(3), Cell::of_integer(0)) && r.next(4);
}

[[gnu::always_inline]] inline bool reserve(Registers& r) {
    if (!r.spend(r.m.fuel.steps)) return true;
    Stacks& stacks = *r.m.stacks;
    if (r.p[2] > 0 || r.frame->after(r.p[1]) > stacks.frames.paid_end<Frame>()) [[unlikely]] {
        r.store();
        const std::size_t bytes = r.p[2] * sizeof(Cell);
        stacks.heap.extend(r.top, bytes);
        stacks.trail.extend(r.m.trail_top, bytes);
        stacks.frames.extend(r.frame, r.p[1] + bytes);
    }
    return r.next(3);
}

[[gnu::always_inline]] inline bool stop(Registers& r) {
    r.store();
    return true;
}

}  // namespace cornet::detail::op
