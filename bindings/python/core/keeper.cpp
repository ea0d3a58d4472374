#include "keeper.hpp"

#include <algorithm>

namespace cornet::python {

using detail::host::Engines;

namespace {

/// One engine has a lower limit of its own, which clones would escape. Each turn takes some 2 KB of the thread's stack.
constexpr int deepest_turn = 120;

/// Unlike the system's ids, these are never used again.
std::uint64_t this_thread() {
    static std::uint64_t last = 0;
    thread_local std::uint64_t own = 0;
    return own != 0 ? own : own = ++last;
}

}  // namespace

thread_local const Keeper::Turn* Keeper::Turn::innermost = nullptr;

Keeper::Keeper(Engine engine) : engine_(std::move(engine)) {
    if (lock_ == nullptr) throw std::bad_alloc();
}

Keeper::~Keeper() {
    roll_back_from(0);
    discarded_.clear();
    engine_.reset();
    PyThread_free_lock(lock_);
    release_dropped();
}

bool Keeper::is_mine() const { return thread_ == this_thread(); }

void Keeper::make_mine() {
    thread_ = this_thread();
    forks_then_ = forks;
}

bool Keeper::try_acquire() noexcept {
    if (thread_ == 0 && PyThread_acquire_lock(lock_, NOWAIT_LOCK) != 0) make_mine();
    return is_mine();
}

Keeper& Keeper::acquire() {
    constexpr int between_signals = 50'000;  // microseconds
    while (!try_acquire()) {
        if (is_in_worker_thread) throw UsageError("A predicate in a parallel search cannot wait for an engine");
        if (thread_ != 0 && forks_then_ != forks)
            throw UsageError("Another thread had the engine when the process forked");
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        const auto wait = [this] {
            const WithoutGil others_may_run;
            return PyThread_acquire_lock_timed(lock_, between_signals, 0) == PY_LOCK_ACQUIRED;
        };
        if (wait()) make_mine();
    }
    return *this;
}

Keeper::Turn::Turn(Keeper& keeper, Search* sliced)
    : Turn(innermost == nullptr || innermost->depth_ < deepest_turn
               ? keeper.acquire()
               : throw UsageError("Queries and predicates are nested too deeply"),
           std::adopt_lock, sliced) {}

Keeper::Turn::Turn(Keeper& keeper, std::adopt_lock_t /*held*/, Search* sliced) noexcept
    : keeper(keeper), sliced(sliced), outer_(innermost), depth_(outer_ != nullptr ? outer_->depth_ + 1 : 0) {
    ++keeper.turns_;
    innermost = this;
}

Keeper::Turn::~Turn() {
    while (!keeper.discarded_.empty()) {
        std::vector<Query> closing = std::exchange(keeper.discarded_, {});
        const WithoutGil others_may_run;
        closing.clear();
    }
    innermost = outer_;
    if (--keeper.turns_ == 0) keeper.last_thrown.reset();
    std::vector<Open>& open = keeper.transactions_;
    for (; !open.empty() && open.back().is_given_up && open.back().turns == keeper.turns_; open.pop_back())
        keeper.roll_back(open.back());
    if (keeper.turns_ == 0 && open.empty()) {
        keeper.thread_ = 0;
        PyThread_release_lock(keeper.lock_);
    }
    release_dropped();
}

void Keeper::stop() {
    if (engine_) engine_->stop();
}

void Keeper::close() {
    const Turn turn(*this);
    if (turns_ > 1) throw UsageError("An engine cannot be closed while it runs");
    roll_back_from(0);
    const std::optional<Engine> closing = std::exchange(engine_, std::nullopt);
}

void Keeper::discard(Query query) noexcept {
    discarded_.push_back(std::move(query));
    if (try_acquire()) const Turn closes_it(*this, std::adopt_lock);
}

std::uint64_t Keeper::begin() {
    const Turn turn(*this);
    if (!engine_) throw UsageError("The engine is closed");
    transactions_.reserve(transactions_.size() + 1);
    transactions_.push_back({Engines::session_of(*engine_)->begin_work(), ++last_serial_, turns_ - 1});
    return last_serial_;
}

void Keeper::end(std::uint64_t transaction, bool commits) {
    const auto find = [&] { return std::ranges::find(transactions_, transaction, &Open::serial); };
    const auto refuse = [&](const char* why) {
        if (commits) throw UsageError(std::string("The transaction is rolled back, since ") + why);
    };
    if (find() == transactions_.end()) return refuse("it has outlasted its engine, or the call or block around it");
    if (turns_ != find()->turns) {
        find()->is_given_up = true;
        return refuse("it has ended in the middle of a query");
    }
    if (turns_ == 0) make_mine();  // its own thread is not using the engine, and may be gone
    if (!is_mine()) {
        find()->is_given_up = true;
        return refuse("it has ended in another thread");
    }
    const Turn turn(*this, std::adopt_lock);
    const bool is_innermost = transactions_.back().serial == transaction;
    for (; transactions_.back().serial != transaction; transactions_.pop_back()) roll_back(transactions_.back());
    transactions_.back().is_given_up = true;  // unless it commits, the end of this turn rolls it back
    if (!commits || !is_innermost) return refuse("a later one was still open at its end");
    Engines::session_of(*engine_)->commit(transactions_.back().work);
    transactions_.pop_back();
}

void Keeper::roll_back(const Open& open) noexcept { Engines::held_by(*engine_).roll_back(open.work); }

bool Keeper::roll_back_from(int turns) noexcept {
    const std::size_t before = transactions_.size();
    for (; !transactions_.empty() && transactions_.back().turns >= turns; transactions_.pop_back())
        roll_back(transactions_.back());
    return transactions_.size() < before;
}

Block::~Block() {
    try {
        if (transaction) keeper->end(*transaction, false);
    } catch (...) {  // NOLINT(bugprone-empty-catch): only a commit throws
    }
}

}  // namespace cornet::python
