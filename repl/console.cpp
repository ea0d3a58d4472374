#include "console.hpp"

#include <iostream>
#include <utility>

namespace repl {
namespace {

/// Whether two keys that came together after an answer are the start of the next query in a paste, and not commands.
bool starts_a_query(char first, char second) {
    const auto is_command = [](char key) { return std::string_view("nra; ").find(key) != std::string_view::npos; };
    const auto is_text = [](char key) { return static_cast<unsigned char>(key) >= ' '; };
    return is_text(first) && is_text(second) && first != ';' && !(is_command(first) && is_command(second));
}

}  // namespace

Console::Console([[maybe_unused]] const Editor::Completer& predicates) {
    if (!repl::is_terminal(Standard::input)) return;
    keyboard_.emplace();
#if CORNET_EDITING
    if (repl::is_terminal(Standard::output)) editor_ = make_editor(*keyboard_, predicates);
#endif
}

std::optional<std::string> Console::read_line(const std::string& prompt) {
    if (unread_) return std::exchange(unread_, std::nullopt);
    if (editor_ && !prompt.empty()) return editor_->read(prompt);
    if (is_terminal()) std::cerr << prompt;
    return read_plain_line();
}

void Console::remember(const std::string& query) {
    if (editor_) editor_->remember(query);
}

Console::Wanted Console::offer_more(std::string_view answer) {
    if (is_terminal()) return offer_more_by_key(answer);
    std::cout << answer << ' ' << std::flush;
    unread_ = read_line("");
    const bool wanted = unread_ == ";\n" || unread_ == ";\r\n";
    if (wanted) unread_.reset();
    return wanted ? Wanted::next : Wanted::no_more;
}

Console::Wanted Console::offer_more_by_key(std::string_view answer) {
    Keyboard& keyboard = keyboard_.value();
    std::string key = keyboard.read_key(std::string(answer) + ' ');
    while (!keyboard.has_input() && (key == "?" || key == "h"))
        key = keyboard.read_key("\n; or space: the next answer, a: all of them, Enter: stop ");
    if (editor_ && keyboard.has_input()) {
        const std::string next = keyboard.read_key({});
        keyboard.unread(next);
        if (starts_a_query(key.front(), next.front())) {
            keyboard.unread(key);
            return Wanted::no_more;
        }
    }
    if (std::string_view(";nr \t").find(key.front()) != std::string_view::npos) return Wanted::next;
    return key == "a" ? Wanted::all : Wanted::no_more;
}

}  // namespace repl
