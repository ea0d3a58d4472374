// api/ is what stands behind include/.
//
// A session is a machine with the host's settings and callables. Control passes into it under a budget, and comes out
// again with an answer, an error, or a call to the host. No cell ever crosses: terms are copied each way.
#pragma once

#include <boost/container/stable_vector.hpp>
#include <map>
#include <mutex>

#include "api/terms.hpp"
#include "base/fault.hpp"
#include "cornet/cornet.hpp"
#include "machine/machine.hpp"

namespace cornet::detail::host {

/// What a clone copies from the host.
struct Settings {
    Options options;
    Budget budget = {};
    bool may_read_stdin = false;
    boost::container::stable_vector<Definition> definitions = {};  ///< one may run while another is added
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
    void require_idle() const {
        if (busy_) throw UsageError("The engine is running, and only a host predicate may use it meanwhile");
    }

    /// Throws unless a query may go on now.
    void require_newest(Ticket ticket) const {
        if (levels_.empty() || levels_.back().ticket != ticket || levels_.back().running) refuse(ticket);
    }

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
    Outcome checked(Outcome outcome) {
        pause_at.reset();
        if (aborting || host_exception_ || streams.user_output().has_buffered()) throw_if_aborted();
        if (outcome == Outcome::exception) throw_ball();
        return outcome;
    }

    /// The predicate that a plan's goal calls, which must be an atom or a compound term.
    const Predicate& predicate_of(const std::shared_ptr<const Plan>& plan, const Term& goal) {
        auto& [known, predicate] =
            recent_plans_[mix(0, reinterpret_cast<std::uintptr_t>(plan.get())) % recent_plans_.size()];
        if (known != plan) {
            predicate = &database.predicate(database.user(), atom(goal.name()) / Terms::node(goal).count);
            known = plan;
        }
        return *predicate;
    }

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
        Outside(Session& m, std::uint32_t arity) : session_(m), callee_(m.callee), last_ticket_(m.last_ticket_) {
            if (m.host_depth_ == max_host_depth) resource_error("nested_queries");
            if (m.streams.user_output().has_buffered()) m.streams.user_output().flush();
            ++m.host_depth_;
            m.push_choice(m.p, m.frame, slot_at(arity), m.top);
            m.busy_ = false;
        }
        ~Outside() {
            if (session_.last_ticket_ != last_ticket_) return_from_queries();
            session_.drop_choices(session_.choice - 1);
            session_.busy_ = true;
            --session_.host_depth_;
        }
        Outside(const Outside&) = delete;
        Outside& operator=(const Outside&) = delete;

    private:
        void return_from_queries();

        Session& session_;
        const Predicate* callee_;
        Ticket last_ticket_;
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
    /// What is left of a query's budget.
    struct Allowance {
        std::optional<Clock::duration> time;
        std::optional<std::int64_t> inferences;
        std::size_t memory_limit;
    };

    /// An open query.
    struct Level {
        Ticket ticket;
        std::unique_ptr<Allowance> allowance;  ///< null if it has no budget
        bool running = false;
        bool abandoned = false;
    };

    /// While one exists the newest query runs, under its own limits and those of any query that called the host.
    class Meter {
    public:
        explicit Meter(Session& session) : session_(session) {
            Level& level = session.levels_.back();
            if (level.allowance || session.host_depth_ > 0 || session.fuel.stop_requested) impose_limits();
            session.busy_ = level.running = true;
        }
        ~Meter() {
            if (state_ || session_.aborting || session_.host_exception_) lift_limits();
            session_.busy_ = session_.levels_.back().running = false;
        }
        Meter(const Meter&) = delete;
        Meter& operator=(const Meter&) = delete;

    private:
        struct State {
            Limit own = {};
            Limit outer = {};
            std::size_t outer_memory = 0;
            std::optional<Exhausted> outer_aborting = {};
            std::optional<Clock::time_point> outer_pause = {};
            std::exception_ptr outer_exception = {};
        };

        void impose_limits();
        void lift_limits();

        Session& session_;
        std::unique_ptr<State> state_;  ///< null for an outermost query that has no budget
    };

    /// A ball that no rule caught.
    struct Uncaught {
        Term ball;
    };

    [[noreturn]] void refuse(Ticket ticket) const;
    [[noreturn]] void throw_ball();
    void throw_if_aborted();
    std::exception_ptr close_newest() noexcept;
    void close_abandoned() noexcept;
    [[noreturn]] void fail(Ticket ticket);
    [[noreturn]] void report(const Term& ball);

    std::vector<Level> levels_;
    std::array<std::pair<std::shared_ptr<const Plan>, const Predicate*>, 8> recent_plans_;
    Ticket last_ticket_ = 0;
    bool busy_ = false;
    bool describing_ = false;
    std::size_t host_depth_ = 0;
    std::exception_ptr host_exception_;
    Clock::time_point next_progress_;
    std::mutex cloning_;
};

}  // namespace cornet::detail::host
