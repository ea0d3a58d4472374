#include "console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <iostream>
#include <utility>

namespace repl {
namespace {

std::optional<std::string> read_plain_line() {
    std::string line;
    if (std::getline(std::cin, line)) return line + '\n';
    const int failure = std::ferror(stdin) != 0 ? errno : 0;
    std::cin.clear();
    std::clearerr(stdin);
    if (failure == EINTR) throw Keyboard::Interrupted{};
    if (failure != 0) throw std::system_error(failure, std::generic_category(), "Cannot read the standard input");
    return std::nullopt;
}

/// Whether two keys that came together after an answer are the start of the next query in a paste, and not commands.
bool starts_a_query(char first, char second) {
    const auto is_command = [](char key) { return std::string_view("nra; ").find(key) != std::string_view::npos; };
    const auto is_text = [](char key) { return static_cast<unsigned char>(key) >= ' '; };
    return is_text(first) && is_text(second) && first != ';' && !(is_command(first) && is_command(second));
}

}  // namespace

Console::Console(Editor::Completer predicates) {
    if (isatty(STDIN_FILENO) == 0) return;
    keyboard_.emplace();
    if (isatty(STDOUT_FILENO) != 0) editor_.emplace(*keyboard_, std::move(predicates));
}

std::optional<std::string> Console::read_line(std::string prompt) {
    if (unread_) return std::exchange(unread_, std::nullopt);
    if (editor_ && !prompt.empty()) return editor_->read(std::move(prompt));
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
