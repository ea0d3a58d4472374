#include "screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

namespace repl {
namespace {

using namespace std::chrono_literals;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the program has one thread
    return value != nullptr ? value : "";
}

bool takes_escapes(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

std::string with_commas(std::int64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

}  // namespace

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

std::optional<Window> window() {
    constexpr Window usual{.columns = 80, .rows = 24};
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
    return size.ws_col == 0 || size.ws_row == 0 ? usual : Window{.columns = size.ws_col, .rows = size.ws_row};
}

StatusLine::StatusLine(cornet::Engine& engine, std::string file) : engine_(engine), file_(std::move(file)) {
    reset();
    if ((file_.empty() && !takes_escapes(STDOUT_FILENO)) || !takes_escapes(STDERR_FILENO)) return;
    engine_.on_progress(200ms, [this] { draw(); });
    engine_.redirect_errors([this](std::string_view text) {
        before_writing(text);
        print_diagnostic(text);
    });
    if (!file_.empty()) return;
    engine_.redirect_output([this](std::string_view text) {
        before_writing(text);
        std::cout << text << std::flush;
    });
    engine_.ask("set_stream(user_output, buffer(line))");
}

StatusLine::~StatusLine() {
    erase();
    engine_.on_progress(0s, nullptr);
    engine_.redirect_output(nullptr);
    engine_.redirect_errors(nullptr);
    colour_diagnostics(engine_);
}

void StatusLine::reset() {
    erase();
    started_ = std::chrono::steady_clock::now();
    inferences_before_ = engine_.statistics().inferences;
    line_is_free_ = true;
}

void StatusLine::erase() {
    if (std::exchange(is_shown_, false)) std::cerr << "\r\x1b[K";
}

void StatusLine::before_writing(std::string_view text) {
    erase();
    if (!text.empty()) line_is_free_ = text.back() == '\n';
}

void StatusLine::draw() {
    constexpr std::size_t megabyte = 1 << 20;
    const auto elapsed = std::chrono::steady_clock::now() - started_;
    if ((elapsed < 1s && file_.empty()) || !line_is_free_) return;
    const cornet::Statistics now = engine_.statistics();
    const std::string seconds = std::to_string(elapsed / 1s) + " s, ";
    const std::string work = file_.empty()
                                 ? seconds + with_commas(now.inferences - inferences_before_) + " inferences, "
                                 : "loading " + std::filesystem::path(file_).filename().string() + ": " + seconds;
    const std::string text = work + std::to_string(now.memory / megabyte) + " MB; Ctrl-C stops";
    std::cerr << '\r' + coloured(text, Colour::faint, STDERR_FILENO) + "\x1b[K";
    is_shown_ = true;
}

}  // namespace repl
