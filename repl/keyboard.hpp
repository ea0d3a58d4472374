// The terminal's keys, and the care of its modes.
#pragma once

#include <termios.h>

#include <array>
#include <csignal>
#include <string>

namespace repl {

/// While one exists, a signal that ends or stops the program leaves the terminal as it was found. Only one may exist.
class Keyboard {
public:
    /// Thrown when Ctrl-C ends the wait for input.
    struct Interrupted {};

    Keyboard();
    ~Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;

    /// Whether more has arrived already, as it has in the middle of a paste.
    [[nodiscard]] bool has_input() const;

    enum class Event { byte, end, interrupted, disturbed };

    /// Waits for a byte. It is `disturbed` if the window has changed size, or the program has been stopped and
    /// continued.
    Event read(char& byte);

    /// Prints `question` and waits for one key, which is not shown. Gives all its bytes, or Ctrl-D at the end of input.
    std::string read_key(std::string_view question);

    /// Has a key be read again.
    void unread(const std::string& key) { unread_.insert(0, key); }

private:
    static constexpr std::array signals{SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};

    std::array<struct sigaction, signals.size()> earlier_{};
    std::string unread_;
};

}  // namespace repl
