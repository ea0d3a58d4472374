// Arithmetic on terms. Compiled code does the common cases itself and comes here for the rest.
#pragma once

#include "term/store.hpp"

namespace cornet::detail {

/// The value of an expression. Raises the ISO errors.
Number evaluate(Store& store, Cell expression);

/// The function with this name and arity, or null.
const Function* function_for(Store& store, Functor functor);

/// The value, as a term, of a function applied to expressions.
Cell apply(Store& store, const Function& function, std::span<const Cell> arguments);

}  // namespace cornet::detail
