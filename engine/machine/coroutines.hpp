// The rules' own engines. Asking one for a term changes the machine's fiber, and so does its reply. Neither leaves
// anything on the C++ stack, so engines nest as deep as memory allows, and a query can pause inside them.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

/// For a control: goes on in a coroutine that has not ended. The control's second argument is unified with the reply.
bool enter(Machine& m, Coroutine& coroutine);

/// For a control: destroys a coroutine that nobody is running, after its cleanup handlers.
bool shut_down(Machine& m, Coroutine& coroutine);

/// Destroys it without running anything.
void destroy(Machine& m, Coroutine& coroutine) noexcept;

/// Gives a term to the fiber that waits for the running one, and goes on there.
bool reply(Machine& m, Cell term);

/// The running coroutine has an answer, or has ended. Goes on in its caller, or returns false to backtrack there.
bool end_turn(Machine& m, Outcome outcome);

}  // namespace cornet::detail
