// What only a terminal has: colour, and a size.
#pragma once

#include <cornet/cornet.hpp>

namespace repl {

enum class Colour { faint = 2, red = 31, yellow = 33, cyan = 36 };

/// Whether a file descriptor is a terminal that can move its cursor.
bool takes_escapes(int descriptor);

/// The text in colour, if the file descriptor is a terminal and NO_COLOR is not set.
std::string coloured(std::string_view text, Colour colour, int descriptor);

/// Writes to stderr, with the labels `error:`, `warning:` and `hint:` in colour.
void print_diagnostic(std::string_view text);

/// Has the engine's own diagnostics coloured in the same way, if stderr shows colour.
void colour_diagnostics(cornet::Engine& engine);

struct Window {
    int columns;
    int rows;
};

/// The size of a terminal, if the file descriptor is one.
std::optional<Window> window(int descriptor);

}  // namespace repl
