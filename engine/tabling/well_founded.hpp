// Negation in a loop, by the well-founded semantics.
//
// The negation of an incomplete table waits until nothing else in its component can run. If the table has no proof by
// then, the negation is delayed: the goal goes on as if it held, and notes it in the fiber's list of delays. An answer
// that is reached with delays is conditional, and whoever takes it from an incomplete table is delayed on it in turn.
// When the component is done, those derivations are a ground program, whose model says which answers are true, which
// are dropped, and which stay as undefined.
//
// A delay on an incomplete table is an integer, which names a row or the lack of any. A delay on an answer that is
// known to be undefined is its goal. Where no negation is in a loop, there are never any.
#pragma once

#include "tabling/subgoal.hpp"

namespace cornet::detail {

/// The delay on a row of an incomplete table, and that on its having none.
Cell delay_on_row(const Subgoal& subgoal, std::size_t row);
Cell delay_on_absence(const Subgoal& subgoal);

/// Adds an answer that has delays, or any answer to a table that has doubts. Tells whether it is new.
bool add_with_delays(Machine& m, Subgoal& subgoal, std::span<const Cell> answer, Cell delays);

/// Decides the conditional answers of a component that can derive no more.
void settle_doubts(Machine& m, std::span<Subgoal* const> component);

}  // namespace cornet::detail
