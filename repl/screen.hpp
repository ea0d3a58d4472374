// What only a terminal shows: colour, and the status line of a long query.
#pragma once

#include <chrono>
#include <cornet/cornet.hpp>

namespace repl {

enum class Colour { faint = 2, red = 31, yellow = 33, cyan = 36 };

/// The text in colour, if the file descriptor is a terminal and NO_COLOR is not set.
std::string coloured(std::string_view text, Colour colour, int descriptor);

/// Writes to stderr, with the labels `error:`, `warning:` and `hint:` in colour.
void print_diagnostic(std::string_view text);

/// Has the engine's own diagnostics coloured in the same way, if stderr shows colour.
void colour_diagnostics(cornet::Engine& engine);

struct Window {
    int columns;
    int rows;
};

/// The size of the terminal at stdout, if that is one.
std::optional<Window> window();

/// While one exists, the engine's output passes through it, so that the line is erased before anything is written.
class StatusLine {
public:
    /// It is that of a query, unless a `file` is being loaded.
    explicit StatusLine(cornet::Engine& engine, std::string file = {});
    ~StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;

    /// Erases the line and starts its clock again.
    void reset();
    void erase();

    /// False if the rules have left a line of output unfinished.
    [[nodiscard]] bool line_is_free() const { return line_is_free_; }

private:
    void draw();
    void before_writing(std::string_view text);

    cornet::Engine& engine_;
    std::string file_;
    std::chrono::steady_clock::time_point started_;
    std::int64_t inferences_before_ = 0;
    bool is_shown_ = false;
    bool line_is_free_ = true;
};

}  // namespace repl
