// api/ is what stands behind include/.
//
// A session is a machine with the host's settings and callables. Control passes into it under a budget, and comes out
// again with an answer, an error, or a call to the host. No cell ever crosses: terms are copied each way.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "api/terms.hpp"
#include "cornet/cornet.hpp"
#include "machine/machine.hpp"

namespace cornet::detail::host {

/// What a clone copies from the host.
struct Settings {
    Options options;
    Budget budget = {};
    bool may_read_stdin = false;
    std::deque<Definition> definitions = {};
    std::function<void(std::string_view)> output = {};
    std::function<void(std::string_view)> errors = {};
    std::function<std::string()> input = {};
    std::function<void()> progress = {};
    Clock::duration progress_interval = {};
};

/// Converts without overflow.
Clock::duration to_clock(std::chrono::duration<double> time);

class Session : public Machine {
public:
    /// How deep host predicates and the queries that they run may nest.
    static constexpr std::size_t max_host_depth = 100;

    /// Names an open query. Never reused.
    using Ticket = std::uint64_t;

    /// The machine has yet to be booted or copied into.
    explicit Session(Settings initial);

    /// Makes a new session a copy of one that has no query open.
    void copy_from(Session& original);

    /// Throws unless the host may use the engine now: the machine is at rest, or inside a host predicate.
    void require_idle() const;

    /// Throws unless a query may go on now.
    void require_newest(Ticket ticket) const;

    /// Opens a query on nothing yet. Its budget is `budget`, capped by the engine's unless it is `exempt`.
    Ticket open_query(const Budget& budget, bool exempt = false);

    /// Does some work on the newest query, at its expense. If that fails, closes it and throws the host's error.
    template <class Work>
    auto work_on(Ticket ticket, Work work) {
        require_newest(ticket);
        try {
            const Meter meter(*this);
            return work();
        } catch (...) {
            fail(ticket);
        }
    }

    /// For that work: passes on what the machine has returned, unless it is an exception.
    Outcome checked(Outcome outcome);

    /// Closes the newest query. Throws if its cleanup handlers were cut short.
    void close_query(Ticket ticket);

    /// Closes a query now, or else when those that are newer have been closed.
    void abandon(Ticket ticket) noexcept;

    /// Calls a predicate once, with one more argument than `inputs`, and returns the value of that.
    std::optional<Term> call(std::string_view name, std::initializer_list<Term> inputs, const Budget& budget = {},
                             bool exempt = false);

    /// Makes the streams and the fuel follow the settings.
    void connect_output(int standard_stream);
    void connect_input();
    void connect_progress();

    /// Called in a handler: sends the exception to the host past every catch/3.
    [[noreturn]] void abort_with_host_exception();

    /// While one exists, a host predicate runs. Its caller's frame is safe from any query that it opens.
    class Outside {
    public:
        Outside(Session& session, std::uint32_t arity);
        ~Outside();
        Outside(const Outside&) = delete;
        Outside& operator=(const Outside&) = delete;

    private:
        Session& session_;
        const Predicate* callee_;
        std::size_t depth_;
    };

    Settings settings;

    /// The range that a host predicate returned, for as long as the call may have more solutions.
    struct Walk {
        std::vector<Term> inputs;
        std::size_t outputs;
        Solutions solutions;
    };
    std::map<Ticket, std::shared_ptr<Walk>> walks;
    Ticket new_ticket() { return ++last_ticket_; }

    std::size_t unnamed_texts = 0;

private:
    /// An open query, and what is left of its budget.
    struct Level {
        Ticket ticket;
        std::optional<Clock::duration> time;
        std::optional<std::int64_t> inferences;
        std::size_t memory_limit;
        bool running = false;
        bool abandoned = false;
    };

    /// While one exists the newest query runs, under its own limits and those of any query that called the host.
    class Meter {
    public:
        explicit Meter(Session& session);
        ~Meter();
        Meter(const Meter&) = delete;
        Meter& operator=(const Meter&) = delete;

    private:
        Session& session_;
        std::size_t level_;
        Limit outer_;
        Limit own_;
        std::size_t outer_memory_;
        std::optional<Exhausted> outer_aborting_;
        std::optional<Clock::time_point> outer_pause_;
        std::exception_ptr outer_exception_;
    };

    /// A ball that no rule caught.
    struct Uncaught {
        Term ball;
    };

    void throw_if_aborted();
    std::exception_ptr close_newest() noexcept;
    void close_abandoned() noexcept;
    [[noreturn]] void fail(Ticket ticket);
    [[noreturn]] void report(const Term& ball);

    std::vector<Level> levels_;
    Ticket last_ticket_ = 0;
    bool busy_ = false;
    bool describing_ = false;
    std::size_t host_depth_ = 0;
    std::exception_ptr host_exception_;
    Clock::time_point next_progress_;
    std::mutex cloning_;
};

}  // namespace cornet::detail::host
