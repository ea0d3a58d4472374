// All that the program needs of its system: the terminal, its keys and its signals. posix.cpp or windows.cpp carries it
// out.
#pragma once

#include <cornet/cornet.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace repl {

enum class Standard { input, output, errors };

/// Takes back a change to the process when it goes.
class [[nodiscard]] Undo {
public:
    explicit Undo(std::function<void()> undo) : undo_(std::move(undo)) {}
    ~Undo() { undo_(); }
    Undo(const Undo&) = delete;
    Undo& operator=(const Undo&) = delete;

private:
    std::function<void()> undo_;
};

/// Sets the process up, and gives the words after the program's name, in UTF-8.
std::vector<std::string> start_process(int count, char** words);

bool is_terminal(Standard stream);

/// Whether it is a terminal that can move its cursor.
bool takes_escapes(Standard stream);

struct Window {
    int columns;
    int rows;
};

/// The size of the terminal that shows the standard output, if one does.
std::optional<Window> window();

/// Thrown when Ctrl-C ends the wait for input.
struct Interrupted {};

/// Meanwhile, Ctrl-C stops the engine's query, and ends any wait for input.
Undo stop_on_interrupt(cornet::Engine& engine);

/// Meanwhile, a signal that ends or stops the program leaves the terminal as it was found.
Undo guard_terminal();

/// Meanwhile, keys arrive one at a time and unseen, Ctrl-C among them.
Undo take_single_keys();

/// Whether a key comes within this time.
bool wait_for_key(int milliseconds);

/// A wait is `disturbed` if the window has changed size, or the program has been stopped and continued.
enum class Arrival { byte, end, interrupted, disturbed };

/// Waits for a byte from the terminal.
Arrival read_key_byte(char& byte);

/// A line of the standard input with its line end, or nothing at its end. Throws Interrupted.
std::optional<std::string> read_plain_line();

}  // namespace repl
