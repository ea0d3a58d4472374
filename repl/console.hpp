// Standard input, by lines and by keys. On a terminal, lines can be edited and recalled.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace repl {

class Console {
public:
    /// Thrown when Ctrl-C ends the wait for a line.
    struct Interrupted {};

    /// Gives the names of the predicates that start with a prefix, in order.
    using Completer = std::function<std::vector<std::string>(const std::string& prefix)>;

    enum class Wanted { no_more, next, all };

    explicit Console(Completer predicates);
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    [[nodiscard]] bool is_terminal() const { return is_terminal_; }

    /// A line with its line end, or nothing at the end of input. Only a terminal shows the prompt.
    std::optional<std::string> read_line(std::string prompt);

    /// Adds a query to the history.
    void remember(const std::string& query);

    /// Prints `question` and waits for one key at the terminal. Gives Ctrl-D at the end of input.
    static char read_key(std::string_view question = {});

    /// Shows an answer, and asks which others the user wants: by one key, or else by a line that is just `;`.
    Wanted offer_more(std::string_view answer);

private:
    class Editor;

    bool is_terminal_;
    std::unique_ptr<Editor> editor_;
    std::optional<std::string> unread_;
};

}  // namespace repl
