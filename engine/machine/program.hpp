// The program is what all the fibers of an engine share. The atoms, the flags and the memory are the Store's.
#pragma once

#include "code/liveness.hpp"
#include "machine/fiber.hpp"

namespace cornet::detail {

/// What the machine asks of tabling.
class TableSpace {
public:
    virtual ~TableSpace() = default;

    /// Shows the sweeper everything that it has stored.
    virtual void for_each_image(const std::function<void(std::span<const Cell>)>& visit) = 0;

    /// A generator's scope has been cut short. Drops the fiber's incomplete tables from that one on.
    virtual void abandon(Fiber& fiber, const Scope& generator) noexcept = 0;

    /// The running fiber is about to look for the clauses of an incremental predicate that match some arguments.
    virtual void note_lookup(const Predicate& predicate, std::span<const Cell> arguments) = 0;

    /// Changes whenever a table is begun.
    [[nodiscard]] virtual std::int64_t count_ever() const = 0;
    virtual void abolish_all() = 0;

    [[nodiscard]] virtual const Predicate& predicate_of(const Fiber& fiber, const Scope& generator) const = 0;
};

/// A global variable that outlasts queries: see globals.hpp.
struct Global {
    std::uint64_t version = 0;
    std::uint64_t turn = 0;  ///< in which the running fiber last made sure of its copy
    Owned<Image> image;      ///< null while only the fiber that set it has this version
};

struct Program {
    explicit Program(Store& store)
        : streams(store),
          database(store),
          globals(&store.account),
          coroutines(&store.memory.fibers),
          orphans(&store.memory.fibers),
          liveness_by_address(&store.memory.clauses) {}

    /// Lets the accelerator know of code that has just been compiled.
    [[nodiscard]] Owned<Code> adopted(Owned<Code> code, const Predicate& predicate) const {
        if (accelerator) accelerator->adopt(*code, predicate);
        return code;
    }

    std::unique_ptr<Accelerator> accelerator;  ///< may be null. It outlives all code
    Streams streams;
    Database database;
    std::unique_ptr<TableSpace> tables;    ///< null in a build without tabling
    WordMap<Global> globals;               ///< by name
    WordMap<Owned<Coroutine>> coroutines;  ///< by handle
    Vector<Cell> orphans;                  ///< those that nothing mentions, but that have cleanup handlers to run
    WordMap<Owned<Liveness>> liveness_by_address;
    Stub scope_ends;  ///< see Machine::push_scope
    Clock::time_point started = Clock::now();

    struct Sweeping {
        bool is_wanted = false;
        std::size_t left = 0;  ///< the bytes of atoms, retired code and waiting fibers after the last sweep
        std::size_t step = 0;  ///< how many more start the next
    } sweeping;
    std::ptrdiff_t visitors_debt = 0;  ///< see visitors.cpp
    std::size_t collections = 0;
    std::size_t sweeps = 0;        ///< a pointer to a predicate that nothing else refers to lasts only until the next
    bool collects_always = false;  ///< a hook of the checked build
};

}  // namespace cornet::detail
