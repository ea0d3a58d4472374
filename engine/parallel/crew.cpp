#include "parallel/crew.hpp"

#include "api/parts.hpp"
#include "builtins/families.hpp"

namespace cornet::detail::host {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration turn_length = 2ms;
constexpr Clock::duration nap = 10ms;  // the caller's. Each time that it wakes, it takes a core from a worker
constexpr std::size_t most_workers = 64;
constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t room_to_work = std::size_t{512} << 10;  // the least that makes one more worker worth having
constexpr std::size_t most_unsent_output = std::size_t{256} << 10;

/// Raises in the caller what has ended a worker, or has ended the caller while it was tending them.
[[noreturn]] void pass_on(Session& caller, const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Fault&) {
        throw;
    } catch (const BudgetError& spent) {
        if (spent.resource() == BudgetError::Resource::memory) out_of_memory();
        // A worker refuses a long step on big numbers before the deadline comes.
        caller.fuel.require(
            std::chrono::duration<double>(caller.fuel.tightest().deadline - Clock::now() + 1us).count());
        caller.abort_with_host_exception();
    } catch (...) {
        caller.abort_with_host_exception();
    }
}

// '$run_jobs'(+Batch, +Jobs, +Workers, +Milliseconds, -Results): see Crew. It fails while a table is being filled,
// since the workers could neither take part in that nor say which facts they had read.
bool run_jobs(Machine& m, Predicate& /*self*/) {
    m.require_effects();
    if (m.fiber->has_scope(Scope::Kind::generator)) return false;
    const auto number = [&](std::size_t index) { return expect<Natural>(m, argument(m, index)); };
    Crew crew(static_cast<Session&>(m), {argument(m, 0), number(1), number(2), std::chrono::milliseconds(number(3))});
    return m.unify(argument(m, 4), crew.run()) && m.proceed();
}

// '$changes'(-Count): rises with each change to a clause inside a transaction.
bool changes(Machine& m, Cell count) { return m.unify(count, m.integer(m.database.transactions.changes())); }

// '$globals_stamp'(-Stamp): stays the same only while the rules' global variables do.
bool globals_stamp(Machine& m, Cell stamp) {
    std::uint64_t sum = 0;
    m.globals.for_each([&](std::uint64_t name, const Global& global) {
        if (!m.atoms.is_internal(Cell(name).as_atom())) sum += mix(name, global.version);
    });
    for (const Fiber* each : m.residents()) sum += sum != 0 ? each->mutations : 0;
    return m.unify(stamp, m.integer(sum % Cell::max_integer));
}

}  // namespace

void install_parallel(Session& session) {
    static constexpr std::array table{control("$run_jobs", 5, run_jobs), builtin<changes>("$changes"),
                                      builtin<globals_stamp>("$globals_stamp")};
    install(session, table);
}

Crew::Crew(Session& caller, const Batch& batch)
    : caller_(caller), batch_(batch), results_(caller.fresh_list(batch.jobs)), wanted_(batch.jobs) {
    if (caller.worker_depth == deepest_nesting) resource_error("nested_workers");
    const std::size_t memory = caller.memory.available();
    std::size_t count = std::min({batch.workers, batch.jobs, most_workers});
    for (; busy_ < count; ++busy_) {
        caller.fuel.check_in_builtin();
        try {
            const Memory& hired = hire().memory;
            const std::size_t least = 2 * (hired.used() - hired.shared_bytes()) + room_to_work;
            count = std::min(count, std::max<std::size_t>(memory / least, 1));
        } catch (...) {
            pass_on(caller, std::current_exception());
        }
    }
    for (Worker& worker : workers_) {
        Memory& own = worker.session->memory;
        const std::size_t share = memory / workers_.size();
        worker.spent_before = own.spending();
        own.set_quota({own.shared_bytes() + share, Memory::reserve_of(share), &worker.spent_before});
        own.pays_for_twins = true;
    }
}

Session& Crew::hire() {
    Worker& worker = workers_.emplace_back();
    Settings settings{.options = caller_.settings.options, .definitions = caller_.settings.definitions};
    settings.output = [this, &worker](std::string_view text) { write(worker, output_, text); };
    settings.errors = [this, &worker](std::string_view text) { write(worker, errors_, text); };
    Session& m = *(worker.session = caller_.clone(std::move(settings)));
    m.worker_depth = caller_.worker_depth + 1;
    m.streams.permissions.input = false;
    m.fuel.host.deadline = caller_.fuel.tightest().deadline;
    m.fuel.on_check = [this, &worker] { report(worker); };
    return m;
}

Cell Crew::run() {
    for (Worker& worker : workers_) {
        if (!caller_.settings.may_use_threads) break;
        try {
            worker.has_thread = true;
            worker.thread = std::thread([this, &worker] {
                while (!worker.is_done) take_turn(worker);
            });
        } catch (const std::exception&) {  // the system has no more threads
            worker.has_thread = false;
        }
    }
    for (bool is_busy = true; is_busy; tend()) {
        bool has_worked = false;
        for (Worker& worker : workers_) {
            if (worker.has_thread || worker.is_done) continue;
            take_turn(worker);
            has_worked = true;
        }
        std::unique_lock lock(mutex_);
        if (!has_worked) changed_.wait_for(lock, nap, [&] { return busy_ == 0 || is_output_full(); });
        is_busy = busy_ > 0;
    }
    for (Worker& worker : workers_) {
        if (worker.has_thread) worker.thread.join();
        // A handle in a result must not come to name something of the caller's.
        caller_.streams.skip_to(std::max(caller_.streams.next_id(), worker.session->streams.next_id()));
        caller_.database.skip_to(worker.session->database.generation());
        caller_.last_serial = std::max(caller_.last_serial, worker.session->last_serial);
    }
    workers_.clear();
    if (failure_) pass_on(caller_, failure_);
    return results_;
}

void Crew::take_turn(Worker& worker) noexcept {
    try {
        if (advance(worker)) return;
    } catch (const StopError&) {  // NOLINT(bugprone-empty-catch): its job is not wanted
    } catch (...) {
        give_up(std::current_exception(), false);
    }
    worker.is_done = true;
    const std::scoped_lock lock(mutex_);
    --busy_;
    changed_.notify_all();
}

/// Works on a job until it is finished or the turn is over. False if there is none left.
bool Crew::advance(Worker& worker) {
    Session& m = *worker.session;
    const bool is_new = worker.query.fiber == nullptr;
    if (is_new) {
        if (const std::scoped_lock lock(mutex_); (worker.job = next_job_++) >= wanted_) return false;
        worker.undo = &m.database.transactions.begin(Transaction::Reach::everything, nullptr);
        m.open_query(worker.query, {});
    }
    const std::optional<Term> result = m.work_on(worker.query, [&]() -> std::optional<Term> {
        if (!worker.has_thread) m.pause_at = Clock::now() + turn_length;
        if (is_new) {
            const std::array arguments{batch_.name, m.integer(worker.job), m.goal() = m.variable()};
            std::ranges::copy(arguments, m.begin(m.database.predicate(m.database.system(), m.own_atom("$work") / 3)));
        }
        if (m.checked(m.run()) == Outcome::paused) return std::nullopt;
        return Exporter(m)(m.goal());
    });
    if (!result) return true;
    m.close_query(worker.query);
    take_back_job(worker);
    report(worker);
    const std::scoped_lock lock(mutex_);
    finished_.emplace_back(worker.job, *result);
    if (has_shape(*result, "stop", 1)) {
        wanted_ = std::min(wanted_, batch_.patience > 0s ? worker.job : 0);
        patience_ends_ = patience_ends_.value_or(Clock::now() + batch_.patience);
    }
    return true;
}

/// Which job a worker gets next is a matter of luck, so nothing of this one may show. The rules restore the globals.
void Crew::take_back_job(Worker& worker) {
    Session& m = *worker.session;
    const bool has_changed_clauses = !worker.undo->additions.empty() || !worker.undo->erasures.empty();
    m.database.transactions.roll_back(*worker.undo);
    if (has_changed_clauses && m.tables) m.tables->abolish_all();
    m.streams.usual = {};
}

void Crew::report(Worker& worker) {
    const Fuel& fuel = worker.session->fuel;
    {
        const std::scoped_lock lock(mutex_);
        inferences_ += fuel.inferences() - std::exchange(worker.inferences, fuel.inferences());
        work_ += fuel.work() - std::exchange(worker.work, fuel.work());
        if (worker.job >= wanted_) worker.query.brake.is_pulled = true;
    }
    if (!worker.has_thread) tend();
}

/// A worker that writes faster than the caller can must wait for it.
void Crew::write(Worker& worker, std::string& pending, std::string_view text) {
    std::unique_lock lock(mutex_);
    if (worker.has_thread) changed_.wait(lock, [&] { return !is_output_full(); });
    if (!failure_) pending += text;
    if (is_output_full()) changed_.notify_all();
}

bool Crew::is_output_full() const { return !failure_ && output_.size() + errors_.size() > most_unsent_output; }

void Crew::tend() noexcept {
    try {
        take_in();
    } catch (...) {
        has_caller_failed_ = true;
        give_up(std::current_exception(), true);
    }
}

void Crew::take_in() {
    std::unique_lock lock(mutex_);
    caller_.fuel.add(std::exchange(inferences_, 0), std::exchange(work_, 0));
    if (has_caller_failed_) return;
    if (patience_ends_ && Clock::now() > *patience_ends_) wanted_ = 0;
    const auto finished = std::exchange(finished_, {});
    const std::string output = std::exchange(output_, {});
    const std::string errors = std::exchange(errors_, {});
    lock.unlock();

    if (!output.empty() || !errors.empty()) changed_.notify_all();
    for (const auto& [text, stream] :
         {std::pair(&output, caller_.streams.current_output), {&errors, &caller_.streams.user_error()}}) {
        if (!is_utf8(*text)) representation_error("encoding");
        if (!text->empty()) stream->write(*text);
    }
    // The pairs of a fresh list follow each other, and nothing else has seen its variables.
    for (const auto& [job, result] : finished) results_.address()[2 * job] = Importer(caller_)(result);
    caller_.fuel.check_in_builtin();
}

/// The caller's own failure comes first.
void Crew::give_up(std::exception_ptr cause, bool is_callers) {
    const std::scoped_lock lock(mutex_);
    if (!failure_ || is_callers) failure_ = std::move(cause);
    wanted_ = 0;
    changed_.notify_all();
}

}  // namespace cornet::detail::host
