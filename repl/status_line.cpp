#include "status_line.hpp"

#include <iostream>
#include <map>

#include "screen.hpp"

namespace repl {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t megabyte = 1 << 20;

std::string with_commas(std::int64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

}  // namespace

StatusLine::StatusLine(cornet::Engine& engine, std::string file) : engine_(engine), file_(std::move(file)) {
    reset();
    is_on_ = (!file_.empty() || takes_escapes(Standard::output)) && takes_escapes(Standard::errors);
    if (!is_on_) return;
    engine_.on_progress(200ms, [this] { draw(); });
    engine_.redirect_errors([this](std::string_view text) {
        before_writing(text);
        print_diagnostic(text);
    });
    if (!file_.empty()) return;
    engine_.define("prompt_show_progress", [done = percent_done_](int percent) { *done = percent; });
    engine_.redirect_output([this](std::string_view text) {
        before_writing(text);
        std::cout << text << std::flush;
    });
    engine_.ask("set_stream(user_output, buffer(line))");
}

StatusLine::~StatusLine() {
    if (!is_on_) return;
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
    *percent_done_ = unknown;
    predicate_.clear();
}

void StatusLine::erase() {
    if (std::exchange(is_shown_, false)) std::cerr << "\r\x1b[K";
}

void StatusLine::before_writing(std::string_view text) {
    erase();
    if (!text.empty()) line_is_free_ = text.back() == '\n';
}

/// Names the predicate that the query has stayed in, if there is one. A recursion that ends may be deep too, so one is
/// said to repeat only if it is very deep and the memory has been growing under it.
std::string StatusLine::whereabouts(std::size_t memory) {
    constexpr std::size_t most_calls = 10'000;
    constexpr std::size_t many_calls = 1'000;
    constexpr int enough_looks = 3;
    constexpr std::size_t much_growth = 16 * megabyte;
    std::map<std::string, std::size_t> counts;
    for (const std::string& name : engine_.backtrace(most_calls)) ++counts[name];
    if (counts.empty()) return "";
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    // Of predicates that call each other in turn, any may be one call ahead.
    if (counts[predicate_] + 1 < commonest->second || counts[predicate_] == 0) {
        predicate_ = commonest->first;
        looks_ = 0;
        memory_then_ = memory;
    }
    if (++looks_ < enough_looks) return "";
    const bool repeats = commonest->second >= many_calls && memory > memory_then_ + much_growth;
    return repeats ? predicate_ + " repeats: " : "in " + predicate_ + ": ";
}

void StatusLine::draw() {
    const cornet::Statistics now = engine_.statistics();
    std::string text = "loading " + std::filesystem::path(file_).filename().string() + ": ";
    if (const int percent = *percent_done_; file_.empty())
        text = percent != unknown ? std::to_string(percent) + "% done: " : whereabouts(now.memory);
    const auto elapsed = std::chrono::steady_clock::now() - started_;
    if ((elapsed < 1s && file_.empty()) || !line_is_free_) return;
    text += std::to_string(elapsed / 1s) + " s, ";
    if (file_.empty()) text += with_commas(now.inferences - inferences_before_) + " inferences, ";
    text += std::to_string(now.memory / megabyte) + " MB; Ctrl-C stops";
    // A name is the user's text, and must not move the cursor. Nor may the line wrap, or it could not be erased.
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' '; }, ' ');
    std::cerr << "\r\x1b[?7l" + coloured(text, Colour::faint, Standard::errors) + "\x1b[K\x1b[?7h";
    is_shown_ = true;
}

}  // namespace repl
