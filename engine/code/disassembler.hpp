#pragma once

#include <functional>

#include "code/code.hpp"

namespace cornet::detail {

/// The code as a list of `Address-Instruction` terms, with operands written as s(N) for a slot, new(N) for a new
/// variable, c(Constant), and to(Address). `describe` names a predicate.
Cell disassemble(Store& store, const Code& code, const std::function<Cell(const Predicate&)>& describe);

}  // namespace cornet::detail
