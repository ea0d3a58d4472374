// Colour, for a terminal.
#pragma once

#include "system.hpp"

namespace repl {

enum class Colour { faint = 2, red = 31, yellow = 33, cyan = 36 };

/// The text in colour, if the stream is a terminal and NO_COLOR is not set.
std::string coloured(std::string_view text, Colour colour, Standard stream);

/// Writes to stderr, with the labels `error:`, `warning:` and `hint:` in colour.
void print_diagnostic(std::string_view text);

/// Has the engine's own diagnostics coloured in the same way, if stderr shows colour.
void colour_diagnostics(cornet::Engine& engine);

}  // namespace repl
