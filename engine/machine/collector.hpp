// Garbage collection, which runs only when the machine polls.
//
// The heap collector marks into a bitmap and then slides, which keeps the order that backtracking needs. Cells that
// survive become old. Changes to old cells are always trailed, so the trail is the remembered set, and most
// collections look at new cells only. Atoms and replaced code are swept far more rarely, after a full collection.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// Collects whatever has built up enough to be worth it.
void collect_if_due(Machine& m);

/// Collects the running fiber's new cells, or all of them. Returns how many roots it looked at.
std::size_t collect_heap(Machine& m, bool everything);

/// Frees the atoms, the retired code and the engines that nothing refers to. The heap must hold no garbage.
void sweep(Machine& m);

/// After a query has closed, lets go of the host's objects that only it had: visitors.cpp.
void release_visitors(Machine& m) noexcept;

/// Calls `visit(frame, instruction)` for each place where a frame may go on, now or after backtracking.
template <class Visit>
void for_each_activation(Machine& m, Visit visit) {
    const auto index = [&](const Frame* frame) { return m.stacks->frames.bytes_below(frame) / sizeof(Cell); };
    Bitmap followed(index(std::max(m.frame, m.choice->protect)), &m.account);
    const auto follow = [&](Frame* frame, const CodeWord* instruction) {
        for (; frame != nullptr; instruction = frame->next, frame = frame->parent) {
            visit(*frame, instruction);
            if (followed.test_and_set(index(frame))) break;
        }
    };
    follow(m.frame, m.p);
    for (const Choice* choice = m.choice; choice != m.stacks->choices.begin<Choice>(); --choice) {
        follow(choice->frame, choice->alternative);
    }
}

/// Calls `visit(cell)` on each term that a fiber holds outside its stacks.
template <class Visit>
void for_each_held_term(Fiber& fiber, Visit visit) {
    for (Scope& scope : fiber.scopes) visit(scope.term);
    fiber.locals.for_each([&](std::uint64_t /*name*/, Cell& holder) { visit(holder); });
    fiber.copies.for_each([&](std::uint64_t /*name*/, Fiber::Copy& copy) { visit(copy.holder); });
}

/// Calls `visit(cell)` on each cell outside the heap and the trail that holds a live term, some more than once.
template <class Visit>
void for_each_root(Machine& m, Visit visit) {
    for_each_activation(m, [&](Frame& frame, const CodeWord* instruction) {
        for (const Slot slot : m.liveness(instruction).terms) visit(frame.at(slot));
    });
    for (Cell& variable : m.woken) visit(variable);
    for_each_held_term(*m.fiber, visit);
}

}  // namespace cornet::detail
