// Which transactions the running fiber sees: see database/transactions.hpp.
#pragma once

#include "machine/machine.hpp"

namespace cornet::detail {

void refocus(Machine& m, Fiber* innermost) noexcept;

/// Shows the transactions of a fiber and of those that wait for it, and hides those of all others. It is put off until
/// another fiber runs, so that a query which only pauses and goes on pays nothing. With null, only the host's remain.
inline void focus_on(Machine& m, Fiber* innermost) noexcept {
    if (m.database.transactions.any()) refocus(m, innermost);
}

}  // namespace cornet::detail
