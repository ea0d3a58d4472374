// The line on which a terminal shows how long work is going.
#pragma once

#include <atomic>
#include <chrono>
#include <cornet/cornet.hpp>

namespace repl {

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
    static constexpr int unknown = -1;

    void draw();
    std::string whereabouts(std::size_t memory);
    void before_writing(std::string_view text);

    cornet::Engine& engine_;
    std::string file_;
    std::chrono::steady_clock::time_point started_;
    std::int64_t inferences_before_ = 0;
    bool is_on_ = false;
    bool is_shown_ = false;
    bool line_is_free_ = true;

    /// As the rules last reported it, perhaps from another thread. The engine may keep it for longer than this lasts.
    std::shared_ptr<std::atomic<int>> percent_done_ = std::make_shared<std::atomic<int>>(unknown);

    std::string predicate_;        ///< that had the most unfinished calls at the last look
    int looks_ = 0;                ///< in a row that found it so
    std::size_t memory_then_ = 0;  ///< at the first of them
};

}  // namespace repl
