#include "screen.hpp"

#include <cstdlib>
#include <iostream>

namespace repl {
std::string coloured(std::string_view text, Colour colour, Standard stream) {
    const char* const no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): nothing sets it
    if (!takes_escapes(stream) || (no_colour != nullptr && *no_colour != '\0')) return std::string(text);
    return "\x1b[" + std::to_string(static_cast<int>(colour)) + 'm' + std::string(text) + "\x1b[0m";
}

void print_diagnostic(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, Colour>, 3> labels{
        {{"error:", Colour::red}, {"warning:", Colour::yellow}, {"hint:", Colour::cyan}}};
    for (const auto& [label, colour] : labels) {
        const std::size_t start = text.find(label);
        const bool is_label = start == 0 || (start != std::string_view::npos && text.substr(0, start).ends_with(": "));
        if (!is_label) continue;
        std::cerr << text.substr(0, start) << coloured(label, colour, Standard::errors);
        text.remove_prefix(start + label.size());
        break;
    }
    std::cerr << text;
}

void colour_diagnostics(cornet::Engine& engine) {
    if (takes_escapes(Standard::errors)) engine.redirect_errors(print_diagnostic);
}

}  // namespace repl
