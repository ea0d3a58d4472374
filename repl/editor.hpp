// Editing a line at a terminal, with history and completion.
#pragma once

#include <histedit.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "keyboard.hpp"

namespace repl {

class Editor {
public:
    /// Gives the names of the predicates that start with a prefix, in order.
    using Completer = std::function<std::vector<std::string>(const std::string& prefix)>;

    Editor(Keyboard& keyboard, Completer predicates);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() = default;

    /// A line with its line end, or nothing at the end of input.
    std::optional<std::string> read(std::string prompt);

    /// Adds a query to the history, and to its file.
    void remember(const std::string& query);

private:
    using OwnedHistory = std::unique_ptr<History, decltype(&history_end)>;

    [[nodiscard]] OwnedHistory saved_history() const;
    static Editor& of(EditLine* line);
    static char* prompt_of(EditLine* line) { return of(line).prompt_.data(); }
    static int next_character(EditLine* line, wchar_t* character);
    static unsigned char on_tab(EditLine* line, int key);
    unsigned char complete();

    Keyboard& keyboard_;
    Completer predicates_;
    std::string file_;
    std::string prompt_;
    bool is_interrupted_ = false;
    OwnedHistory history_{nullptr, history_end};
    std::unique_ptr<EditLine, decltype(&el_end)> line_{nullptr, el_end};
};

}  // namespace repl
