#pragma once

#include <cornet/cornet.hpp>

namespace repl {

/// An answer as one line of JSON. Throws cornet::Error if a value is cyclic, and BudgetError if the line is too long,
/// as that of a heavily shared term is.
std::string to_json(const cornet::Answer& answer, std::size_t most_bytes);

}  // namespace repl
