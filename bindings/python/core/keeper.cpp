#include "keeper.hpp"

#include <algorithm>

namespace cornet::python {

using detail::host::Engines;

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

void Keeper::acquire() {
    constexpr int between_signals = 50'000;  // microseconds
    for (bool has_it = PyThread_acquire_lock(lock_, NOWAIT_LOCK) != 0; !has_it;) {
        if (is_in_worker_thread) throw UsageError("A predicate in a parallel search cannot wait for an engine");
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        const WithoutGil others_may_run;
        has_it = PyThread_acquire_lock_timed(lock_, between_signals, 0) == PY_LOCK_ACQUIRED;
    }
    thread_ = PyThread_get_thread_ident();
}

Keeper::Turn::Turn(Keeper& keeper, Search* sliced) : keeper(keeper), sliced(sliced), outer_(innermost) {
    if (keeper.thread_ != PyThread_get_thread_ident()) keeper.acquire();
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
    --keeper.turns_;
    std::vector<Open>& open = keeper.transactions_;
    for (; !open.empty() && open.back().is_given_up && open.back().turns == keeper.turns_; open.pop_back())
        keeper.roll_back(open.back());
    if (keeper.turns_ == 0 && open.empty()) {
        keeper.thread_.reset();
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
    if (!thread_ && PyThread_acquire_lock(lock_, NOWAIT_LOCK) != 0) thread_ = PyThread_get_thread_ident();
    if (thread_ == PyThread_get_thread_ident()) const Turn closes_it(*this);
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
    if (turns_ == 0) thread_ = PyThread_get_thread_ident();  // its own thread is not using the engine, and may be gone
    if (thread_ != PyThread_get_thread_ident()) {
        find()->is_given_up = true;
        return refuse("it has ended in another thread");
    }
    const Turn turn(*this);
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

}  // namespace cornet::python
