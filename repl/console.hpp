// Standard input, by lines and by keys. On a terminal, lines can be edited and recalled.
#pragma once

#include <optional>
#include <string>

#include "editor.hpp"
#include "keyboard.hpp"

namespace repl {

class Console {
public:
    enum class Wanted { no_more, next, all };

    explicit Console(const Editor::Completer& predicates);

    [[nodiscard]] bool is_terminal() const { return keyboard_.has_value(); }

    /// A line with its line end, or nothing at the end of input. Only a terminal shows the prompt. Throws
    /// Interrupted after Ctrl-C.
    std::optional<std::string> read_line(const std::string& prompt);

    /// Adds a query to the history.
    void remember(const std::string& query);

    /// Waits for one key at the terminal, and gives its first byte. Gives Ctrl-D at the end of input.
    char read_key() { return keyboard_.value().read_key({}).front(); }

    /// Shows an answer, and asks which others the user wants: by one key, or else by a line that is just `;`.
    Wanted offer_more(std::string_view answer);

private:
    Wanted offer_more_by_key(std::string_view answer);

    std::optional<Keyboard> keyboard_;
    std::unique_ptr<Editor> editor_;  ///< may be null
    std::optional<std::string> unread_;
};

}  // namespace repl
