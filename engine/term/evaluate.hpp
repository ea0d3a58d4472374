// Arithmetic on terms. Compiled code does the common cases itself and comes here for the rest.
#pragma once

#include "number/packed.hpp"
#include "term/store.hpp"

namespace cornet::detail {

/// The value of an expression. Raises the ISO errors.
Number evaluate(Store& store, Cell expression);

/// The function with this name and arity, or null.
const Function* function_for(Store& store, Functor functor);

/// The value, as a term, of a function applied to expressions.
Cell apply(Store& store, const Function& function, std::span<const Cell> arguments);

/// Applies an operation right on the heap. Gives none unless both cells are integers other than zero.
Cell apply(Store& store, PackedOperation operation, Cell a, Cell b);

}  // namespace cornet::detail
