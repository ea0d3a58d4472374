#include "screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

namespace repl {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the program has one thread
    return value != nullptr ? value : "";
}

}  // namespace

bool takes_escapes(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

std::string coloured(std::string_view text, Colour colour, int descriptor) {
    if (!takes_escapes(descriptor) || !environment("NO_COLOR").empty()) return std::string(text);
    return "\x1b[" + std::to_string(static_cast<int>(colour)) + 'm' + std::string(text) + "\x1b[0m";
}

void print_diagnostic(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, Colour>, 3> labels{
        {{"error:", Colour::red}, {"warning:", Colour::yellow}, {"hint:", Colour::cyan}}};
    for (const auto& [label, colour] : labels) {
        const std::size_t start = text.find(label);
        const bool is_label = start == 0 || (start != std::string_view::npos && text.substr(0, start).ends_with(": "));
        if (!is_label) continue;
        std::cerr << text.substr(0, start) << coloured(label, colour, STDERR_FILENO);
        text.remove_prefix(start + label.size());
        break;
    }
    std::cerr << text;
}

void colour_diagnostics(cornet::Engine& engine) {
    if (takes_escapes(STDERR_FILENO)) engine.redirect_errors(print_diagnostic);
}

std::optional<Window> window(int descriptor) {
    constexpr Window usual{.columns = 80, .rows = 24};
    winsize size{};
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
    return size.ws_col == 0 || size.ws_row == 0 ? usual : Window{.columns = size.ws_col, .rows = size.ws_row};
}

}  // namespace repl
