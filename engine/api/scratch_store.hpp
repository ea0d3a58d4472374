// A Term belongs to no engine. What needs a reader or a writer borrows a store for the moment.
#pragma once

#include "api/terms.hpp"
#include "syntax/operators.hpp"

namespace cornet::detail::host {

/// Its stacks are reserved, which with 32-bit pointers takes from the little that the engines have left.
constexpr std::size_t scratch_memory = std::size_t{sizeof(void*) == 8 ? 4096 : 64} << 20;

/// Calls `work(store, operators)`, with the default operators.
template <class Work>
auto with_store(Work work) try {
    Store store(scratch_memory);
    try {
        Operators operators(store, nullptr);
        operators.add_defaults(false);
        return work(store, operators);
    } catch (...) {
        rethrow_for_host(store);
    }
} catch (const Fault&) {
    throw BudgetError(BudgetError::Resource::memory);
}

}  // namespace cornet::detail::host
