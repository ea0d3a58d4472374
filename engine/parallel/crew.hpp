// parallel/ runs a batch of jobs on clones of an engine: what concurrent/3 and its like stand on. It can be left out.
//
// The jobs are facts of the calling engine, so its clones have them for nothing. Each worker is one clone, and takes
// the next job until none is left. With the host's permission it has a thread; otherwise the workers take turns in the
// caller's. Either way only the caller's thread touches the calling engine. Workers leave their results, their output
// and their costs with the crew, and the caller tends it every few milliseconds: it takes those in, and checks its own
// limits. Whatever ends the batch early, each worker learns of it at its next check of the fuel.
#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "api/session.hpp"

namespace cornet::detail::host {

class Crew {
public:
    struct Batch {
        Cell name;
        std::size_t jobs;
        std::size_t workers;
        /// A result stop(...) ends the batch. Earlier jobs get this long to finish, so that which of several quick ones
        /// is reported does not depend on luck.
        Clock::duration patience;
    };

    Crew(Session& caller, const Batch& batch);

    /// A list with the result of each job, or a variable for one that was not finished.
    Cell run();

private:
    struct Worker {
        std::shared_ptr<Session> session;
        Run query;
        std::size_t job = 0;
        Transaction* undo = nullptr;  ///< around the job
        std::int64_t inferences = 0;  ///< that it has reported
        std::int64_t work = 0;
        Memory::Spending spent_before = {};
        bool has_thread = false;
        bool is_done = false;
        std::thread thread;
    };

    Session& hire();

    // In the worker's thread.
    void take_turn(Worker& worker) noexcept;
    bool advance(Worker& worker);
    static void take_back_job(Worker& worker);
    void report(Worker& worker);
    void write(Worker& worker, std::string& pending, std::string_view text);

    // In the caller's.
    void tend() noexcept;
    void take_in();

    // In either.
    [[nodiscard]] bool is_output_full() const;
    void give_up(std::exception_ptr cause, bool is_callers);

    Session& caller_;
    Batch batch_;
    Cell results_;
    std::list<Worker> workers_;
    bool has_caller_failed_ = false;

    std::mutex mutex_;  ///< for all that follows
    std::condition_variable changed_;
    std::size_t next_job_ = 0;
    std::size_t busy_ = 0;  ///< workers that are not done
    std::size_t wanted_;    ///< the jobs from here on are not
    std::optional<Clock::time_point> patience_ends_;
    std::exception_ptr failure_;
    std::vector<std::pair<std::size_t, Term>> finished_;
    std::string output_;
    std::string errors_;
    std::int64_t inferences_ = 0;
    std::int64_t work_ = 0;
};

}  // namespace cornet::detail::host
