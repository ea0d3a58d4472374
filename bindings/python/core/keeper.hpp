// An engine belongs to one thread at a time, and Python code may call it from any thread, from its own predicates, and
// from a finalizer that runs in the middle of anything. The keeper puts those calls in order.
#pragma once

#include <mutex>
#include <optional>

#include "api/engines.hpp"
#include "api/session.hpp"
#include "interpreter.hpp"

namespace cornet::python {

struct Search;

/// Whether parallel search started this thread. The thread that has the engine is then waiting for this one.
inline thread_local bool is_in_worker_thread = false;

/// Rises in the child of each fork.
inline int forks = 0;

/// Its state is guarded by the GIL, and the engine by `lock_`.
class Keeper : public std::enable_shared_from_this<Keeper> {
public:
    explicit Keeper(Engine engine);
    ~Keeper();
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;

    /// While one exists, this thread has the engine. A host predicate's calls are turns inside its caller's.
    class Turn {
    public:
        /// Waits for any other thread. `sliced` is the query that this turn runs for an event loop.
        explicit Turn(Keeper& keeper, Search* sliced = nullptr);
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

        /// For a thread that is known to have the lock.
        Turn(Keeper& keeper, std::adopt_lock_t /*held*/, Search* sliced = nullptr) noexcept;

        static thread_local const Turn* innermost;

        Keeper& keeper;
        Search* const sliced;

    private:
        const Turn* outer_;
        int depth_;  ///< among this thread's turns at any engine
    };

    /// Takes a turn, and calls `work(engine)` without the GIL.
    template <class Work>
    auto run(Work work, Search* sliced = nullptr) {
        const Turn turn(*this, sliced);
        if (!engine_) throw UsageError("The engine is closed");
        try {
            const WithoutGil others_may_run;
            return work(*engine_);
        } catch (const Error& error) {
            if (last_thrown && last_thrown->first == error.term()) throw Raised{last_thrown->second};
            throw;
        }
    }

    /// Needs no turn.
    void stop();

    void close();

    /// Closes a query that nothing refers to: now, or else when the thread that has the engine is done.
    void discard(Query query) noexcept;

    /// The thread keeps the engine from the start of a transaction to its end. It is known by the number returned.
    std::uint64_t begin();
    void end(std::uint64_t transaction, bool commits);

    /// For a host predicate that is returning. Rolls back the transactions that it has left open, and says if any were.
    bool roll_back_strays() noexcept { return roll_back_from(turns_); }

    /// The Python object that has this keeper.
    std::optional<Weak> owner;

    /// What a predicate last threw in this turn. If the rules do not catch the term, the exception comes back.
    std::optional<std::pair<Term, Held>> last_thrown;

private:
    /// A `with` block need not end where a C++ scope would: its generator may be suspended, or its task may wait.
    struct Open {
        detail::host::Session::Work work;
        std::uint64_t serial;
        int turns;  ///< that were under way when it began. It can end only when as many are
        bool is_given_up = false;
    };

    Keeper& acquire();
    bool try_acquire() noexcept;
    [[nodiscard]] bool is_mine() const;
    void make_mine();
    void roll_back(const Open& open) noexcept;
    bool roll_back_from(int turns) noexcept;

    std::optional<Engine> engine_;
    PyThread_type_lock lock_ = PyThread_allocate_lock();
    std::uint64_t thread_ = 0;  ///< that has the lock, if any
    int forks_then_ = 0;
    int turns_ = 0;
    std::vector<Open> transactions_;
    std::uint64_t last_serial_ = 0;
    std::vector<Query> discarded_;
};

/// A transaction's `with` block. It is not written in Python, where Ctrl-C could come between beginning the transaction
/// and entering the block.
struct Block {
    explicit Block(std::shared_ptr<Keeper> keeper) : keeper(std::move(keeper)) {}
    ~Block();
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    std::shared_ptr<Keeper> keeper;
    std::optional<std::uint64_t> transaction;
};

/// A call to an `async def` predicate, for the event loop to make.
struct Pending : AnyLater {
    using AnyLater::deferred;
    using AnyLater::set_outputs;

    py::object function;
    py::object arguments;
    std::size_t outputs = 0;
    bool is_test = false;
};

/// The keys of a goal's answers.
using Names = std::vector<py::str>;

struct Search {
    Search(std::shared_ptr<Keeper> keeper, Query query) : keeper(std::move(keeper)), query(std::move(query)) {}
    ~Search() { keeper->discard(std::move(query)); }
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    std::shared_ptr<Keeper> keeper;
    Query query;
    Names names;
    std::optional<Pending> pending;
};

}  // namespace cornet::python
