// Standard input, by lines and by keys. On a terminal, lines can be edited and recalled.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace repl {

class Console {
public:
    /// Thrown when Ctrl-C ends the wait for a line.
    struct Interrupted {};

    Console();
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] bool is_terminal() const { return is_terminal_; }

    /// A line with its line end, or nothing at the end of input. Only a terminal shows the prompt.
    std::optional<std::string> read_line(std::string prompt);

    /// Adds a query to the history.
    void remember(const std::string& query);

    /// Shows an answer, and asks whether the user wants another: by one key, or else by a line that is just `;`.
    bool offer_more(std::string_view answer);

private:
    class Editor;

    bool is_terminal_;
    std::unique_ptr<Editor> editor_;
    std::optional<std::string> unread_;
};

}  // namespace repl
