#pragma once

#include <cornet/cornet.hpp>

namespace repl {

/// Prints an answer as one line of JSON. Throws cornet::Error if a value is cyclic.
void print_json(std::ostream& out, const cornet::Answer& answer);

}  // namespace repl
