// The terminal's keys, of which one may be several bytes.
#pragma once

#include <string>

#include "system.hpp"

namespace repl {

/// Only one may exist.
class Keyboard {
public:
    /// Whether more has arrived already, as it has in the middle of a paste.
    [[nodiscard]] bool has_input() const { return !unread_.empty() || wait_for_key(0); }

    Arrival read(char& byte);

    /// Prints `question` and waits for one key, which is not shown. Gives all its bytes, or Ctrl-D at the end of input.
    std::string read_key(std::string_view question);

    /// Has a key be read again.
    void unread(const std::string& key) { unread_.insert(0, key); }

private:
    Undo guard_ = guard_terminal();
    std::string unread_;
};

}  // namespace repl
