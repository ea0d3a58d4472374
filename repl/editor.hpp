// Editing a line at a terminal, with history and completion.
#pragma once

#include <memory>

#include "keyboard.hpp"

namespace repl {

class Editor {
public:
    /// Gives the names of the predicates that start with a prefix, in order.
    using Completer = std::function<std::vector<std::string>(const std::string& prefix)>;

    virtual ~Editor() = default;

    /// A line with its line end, or nothing at the end of input.
    virtual std::optional<std::string> read(const std::string& prompt) = 0;

    /// Adds a query to the history, and to its file.
    virtual void remember(const std::string& query) = 0;
};

/// Only a build with CORNET_EDITING has this, on libedit.
std::unique_ptr<Editor> make_editor(Keyboard& keyboard, const Editor::Completer& predicates);

}  // namespace repl
