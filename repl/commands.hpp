// What the command line needs to know of rule files that are commands, before any is loaded.
#pragma once

#include <string>

namespace repl {

/// Whether a file, or the built-in puzzle of that name, defines run_as_command/2. It is read, and nothing in it is run.
bool is_command(const std::string& file);

/// A line for each built-in puzzle.
std::string list_of_puzzles();

}  // namespace repl
