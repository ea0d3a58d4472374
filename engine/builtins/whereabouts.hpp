#pragma once

#include "builtins/builtin.hpp"

namespace cornet::detail {

/// The predicates of the running fiber's `most` innermost calls, innermost first, without the engine's own. It takes
/// nothing from the heap and checks no limit, so that it can be called from a check of the fuel.
std::vector<const Predicate*> running_predicates(Machine& m, std::size_t most);

}  // namespace cornet::detail
