// Arithmetic on terms. Compiled code does the common cases itself and comes here for the rest. Each function that gives
// a cell gives none for a Refusal.
#pragma once

#include "term/error.hpp"

namespace cornet::detail {

/// The number that an expression comes to.
Cell evaluate(Store& store, Cell expression);

/// The function with this name and arity, or null.
const Function* function_for(Store& store, Functor functor);

/// The value of a function, which must exist, applied to expressions.
Cell apply(Store& store, Functor function, const Cell* arguments);

/// Compares two numbers exactly.
std::partial_ordering compare_values(Store& store, Cell a, Cell b);

}  // namespace cornet::detail
