// api/ is what stands behind include/.
//
// A session is a machine with the host's settings and callables. Control passes into it under a budget, and comes out
// again with an answer, an error, or a call to the host. No cell ever crosses: terms are copied each way.
#pragma once

#include <boost/container/stable_vector.hpp>
#include <mutex>

#include "api/terms.hpp"
#include "base/fault.hpp"
#include "cornet/cornet.hpp"
#include "machine/transactions.hpp"

namespace cornet::detail::host {

/// What a clone copies from the host.
struct Settings {
    Options options;
    Budget budget = {};
    bool may_read_stdin = false;
    bool may_use_threads = false;
    boost::container::stable_vector<Definition> definitions = {};  ///< one may run while another is added
    std::function<void(std::string_view)> output = {};
    std::function<void(std::string_view)> errors = {};
    std::function<std::string()> input = {};
    std::function<void()> progress = {};
    Clock::duration progress_interval = {};
};

/// Converts without overflow.
Clock::duration to_clock(std::chrono::duration<double> time);

/// What is left of a query's budget.
struct Allowance {
    std::optional<Clock::duration> time;
    std::optional<std::int64_t> inferences;
    std::int64_t work = 0;                    ///< inside builtins, which a budget of inferences bounds too
    std::optional<std::int64_t> memory = {};  ///< for its stacks, and for all else that it adds
    std::size_t memory_reserve = 0;
    Memory::Spending spent_before = {};
};

/// A query as the session knows it.
struct Run {
    Fiber* fiber = nullptr;                ///< null unless it is open
    std::unique_ptr<Allowance> allowance;  ///< null if it has no budget
    Brake brake;
    bool is_running = false;
};

class Session : public Machine, public std::enable_shared_from_this<Session> {
public:
    /// How deep host predicates and the queries that they run may nest.
    static constexpr std::size_t max_host_depth = 100;

    /// The machine has yet to be booted or copied into.
    explicit Session(Settings initial);
    ~Session();

    /// A new session with the same program. This one must be at rest, or in a control.
    std::shared_ptr<Session> clone(Settings its_settings);

    /// What a host predicate gets as the engine that is calling it.
    Engine& lend() {
        if (lent_.session_ == nullptr) lent_.session_ = std::shared_ptr<Session>(std::shared_ptr<void>(), this);
        return lent_;
    }

    /// Throws unless the host may use the engine now: the machine is at rest, or inside a host predicate.
    void require_idle() const {
        if (busy_) throw UsageError("The engine is running, and only a host predicate may use it meanwhile");
    }

    /// Throws unless a query may go on now.
    void require_ready(const Run& query) const {
        require_idle();
        if (query.is_running) throw UsageError("The query is running already");
    }

    /// Opens a query on nothing yet. Its budget is `budget`, capped by the engine's unless it is `exempt`.
    void open_query(Run& query, const Budget& budget, bool exempt = false);

    /// Does some work on an open query, at its expense. If that fails, closes it and throws the host's error.
    template <class Step>
    auto work_on(Run& query, Step work) {
        try {
            if (query.fiber != fiber || host_caller_ != nullptr || fuel.personal.callers.is_set())
                resume(*query.fiber, host_caller_);
            focus_on(*this, fiber);
            const Meter meter(*this, query);
            return work();
        } catch (...) {
            fail(query);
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
        if (std::exchange(sweeps_before_plans_, sweeps) != sweeps) recent_plans_ = {};
        auto& [known, predicate] =
            recent_plans_[mix(0, reinterpret_cast<std::uintptr_t>(plan.get())) % recent_plans_.size()];
        if (known != plan) {
            predicate = &database.predicate(database.user(), atom(goal.name()) / Terms::node(goal).count);
            known = plan;
        }
        return *predicate;
    }

    /// Throws if its cleanup handlers were cut short.
    void close_query(Run& query);

    /// Closes a query now, or else when the machine comes to rest.
    void abandon(Run& query) noexcept;
    void close_abandoned() noexcept {
        if (!abandoned_.empty()) close_all_abandoned();
    }

    /// Calls a predicate once, with one more argument than `inputs`, and returns the value of that.
    std::optional<Term> call(std::string_view name, std::initializer_list<Term> inputs, const Budget& budget = {},
                             bool exempt = false);

    /// A transaction of the host's, which reaches everything. Each must end before any that began earlier.
    struct Work {
        Transaction* changes;
        std::int64_t tables_before;
    };
    Work begin_work();
    /// If this throws, the transaction is still open.
    void commit(const Work& work);
    void roll_back(const Work& work) noexcept;

    /// Calls `work` in such a transaction, which any exception rolls back.
    void transact(const std::function<void()>& work);

    /// Makes the streams and the fuel follow the settings.
    void connect_output(int standard_stream);
    void connect_input();
    void connect_progress();

    /// Called in a handler: sends the exception to the host past every catch/3.
    [[noreturn]] void abort_with_host_exception();

    /// While one exists, a host predicate runs. Any query that it uses has a fiber of its own.
    class Outside {
    public:
        explicit Outside(Session& m) : session_(m), callee_(m.callee), outer_caller_(m.host_caller_) {
            if (m.host_depth_ == max_host_depth) resource_error("nested_queries");
            m.require_effects();
            if (m.streams.user_output().has_buffered()) m.streams.user_output().flush();
            ++m.host_depth_;
            m.host_caller_ = m.fiber;
            m.fiber->is_calling_host = true;
            m.busy_ = false;
        }
        ~Outside() {
            Fiber& caller = *std::exchange(session_.host_caller_, outer_caller_);
            session_.busy_ = true;
            if (session_.fiber != &caller) session_.return_to(caller);
            focus_on(session_, &caller);
            caller.is_calling_host = false;
            session_.callee = callee_;
            --session_.host_depth_;
        }
        Outside(const Outside&) = delete;
        Outside& operator=(const Outside&) = delete;

    private:
        Session& session_;
        const Predicate* callee_;
        Fiber* outer_caller_;
    };

    Settings settings;
    std::size_t unnamed_texts = 0;
    bool is_reporting_progress = false;
    std::shared_ptr<Deferred> awaited;  ///< what the query that has just paused is waiting for
    std::size_t worker_depth = 0;       ///< 0 unless this session works for another, in parallel/

private:
    /// While one exists a query runs, under its own limits and those of any query that called the host.
    class Meter {
    public:
        Meter(Session& session, Run& query) : session_(session), query_(query), outer_brake_(session.fuel.brake) {
            query.brake.caller = std::exchange(session.fuel.brake, &query.brake);
            if (query.allowance || session.host_depth_ > 0) impose_limits();
            if (session.fuel.is_stopped()) session.fuel.expire();
            session.memory.open_reserve_if_short();
            session.busy_ = query.is_running = true;
        }
        ~Meter() {
            if (state_ || session_.aborting || session_.host_exception_) lift_limits();
            session_.fuel.brake = outer_brake_;
            session_.busy_ = query_.is_running = false;
            query_.fiber->caller = nullptr;
        }
        Meter(const Meter&) = delete;
        Meter& operator=(const Meter&) = delete;

    private:
        struct State {
            Limit own = {};
            std::int64_t own_memory = 0;
            Limit outer = {};
            Memory::Quota outer_quota = {};
            std::optional<Abortion> outer_aborting = {};
            std::optional<Clock::time_point> outer_pause = {};
            std::exception_ptr outer_exception = {};
        };

        void impose_limits();
        void lift_limits();

        Session& session_;
        Run& query_;
        const Brake* outer_brake_;
        std::unique_ptr<State> state_;  ///< null for an outermost query that has no budget
    };

    /// A ball that no rule caught, on its way to being put into words.
    struct Uncaught {
        Term ball;
    };

    template <class Step>
    auto for_host(Step step);
    void copy_from(Session& original);
    [[noreturn]] void throw_ball();
    void throw_if_aborted();
    std::exception_ptr close(Run& query) noexcept;
    void close_all_abandoned() noexcept;
    [[noreturn]] void fail(Run& query);
    [[noreturn]] void report(const Term& ball, Clock::duration time_left);

    std::array<std::pair<std::shared_ptr<const Plan>, const Predicate*>, 8> recent_plans_;
    std::size_t sweeps_before_plans_ = 0;
    std::vector<std::unique_ptr<Run>> abandoned_;
    Engine lent_{std::shared_ptr<Session>()};
    bool busy_ = false;
    bool describing_ = false;
    std::size_t host_depth_ = 0;
    Fiber* host_caller_ = nullptr;  ///< the fiber that is in the innermost host predicate
    std::exception_ptr host_exception_;
    Clock::time_point next_progress_;
    std::mutex cloning_;
};

}  // namespace cornet::detail::host
