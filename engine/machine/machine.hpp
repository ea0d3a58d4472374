// machine/ runs compiled code.
//
// Beside the store's heap and trail it keeps two stacks. A frame holds a call's arguments and variables, and where to
// return. A choice point holds where to resume and how far the stacks reached; frames that it may need are protected
// from reuse. Backtracking pops the choice point, and the alternative makes another if it needs one.
//
// The machine never re-enters itself for Prolog's own control: wake-ups, cleanup handlers and autoloading are calls
// pushed on these same stacks.
#pragma once

#include <optional>

#include "base/fault.hpp"
#include "code/liveness.hpp"
#include "database/database.hpp"
#include "stream/streams.hpp"

namespace cornet::detail {

struct Frame {
    Frame* parent;
    const Word* next;  ///< where the parent goes on

    [[nodiscard]] Cell& at(Slot slot) { return *reinterpret_cast<Cell*>(reinterpret_cast<char*>(this) + slot); }
    [[nodiscard]] Cell* slots() { return &at(slot_at(0)); }
    [[nodiscard]] Frame* after(Slot size) { return reinterpret_cast<Frame*>(&at(size)); }
};

struct Choice {
    const Word* alternative;
    Frame* frame;
    Cell* heap;
    Cell* trail;
    Frame* protect;  ///< new frames go here or above
};

/// A choice point as a cut barrier in a slot.
inline Cell as_barrier(const Choice* choice) { return Cell::of_private(reinterpret_cast<std::uintptr_t>(choice)); }
inline Choice* from_barrier(Cell cell) {
    return reinterpret_cast<Choice*>(cell.as_private());  // NOLINT(performance-no-int-to-ptr)
}

/// Why the machine returned to the host.
enum class Outcome : Word { answer, no_more, exception, paused };

/// Thrown by a poll that has left a choice point at which the query will go on.
struct Pause {};

/// State that a later folder keeps in the machine.
class Extension {
public:
    virtual ~Extension() = default;

    /// Shows the atom collector everything that it has stored.
    virtual void for_each_image(const std::function<void(std::span<const Cell>)>& visit) = 0;

    /// An exception is taking the machine back to a choice point.
    virtual void unwind(const Choice* survivor) = 0;

    /// The predicate that it is working for, if any.
    [[nodiscard]] virtual const Predicate* running() const = 0;
};

class Machine : public Store {
public:
    explicit Machine(std::size_t memory_limit);

    // For builtins.

    /// The module that the running builtin was called from.
    [[nodiscard]] Module& context() { return callee != nullptr ? callee->module : database.user(); }
    Module& module(Atom name) { return database.module(name); }
    Cell strip_module(Cell term, Module*& module) { return database.strip_module(term, module); }

    // For controls. Those that return bool always return true, so that a control can end with them.

    /// Goes on to the caller.
    bool proceed();

    /// Goes on with a predicate whose arguments are in the current frame, which no choice point may protect.
    bool jump(const Predicate& predicate) {
        p = predicate.entry;
        return true;
    }

    /// Goes on with a system predicate in place of the current one.
    bool jump(Atom name, std::initializer_list<Cell> arguments);

    /// Calls a system predicate, and then goes on with the current instruction.
    void interrupt(Atom name, Cell argument);

    [[gnu::always_inline]] void push_choice(const Word* alternative, Frame* owner, Slot frame_size, Cell* heap_top) {
        Choice* const made = choice + 1;
        *made = {alternative, owner, heap_top, trail_top, std::max(owner->after(frame_size), choice->protect)};
        choice = made;
        boundary = heap_top;
    }

    /// Makes `survivor` the newest choice point, with no regard for cleanup handlers.
    [[gnu::always_inline]] void drop_choices(Choice* survivor) {
        choice = survivor;
        boundary = std::max(survivor->heap, floor);
    }

    /// Cuts, and arranges for the cleanup handlers of what it removes to run next.
    void cut(Choice* survivor);

    /// Removes one choice point and leaves those above it.
    void soft_cut(Choice* removed);

    [[nodiscard]] bool is_barrier(Cell cell) const { return cell.is_private() && choices.contains(from_barrier(cell)); }

    /// The choice point that a barrier from Prolog code names. Raises an error unless it is the current query's.
    Choice* checked_barrier(Cell barrier);

    /// Starts to unwind with `ball`, to the innermost active catch/3 or to a given choice point. Always false, since
    /// the machine gets there by backtracking.
    bool raise(Image ball, Choice* target = nullptr);

    /// The same with error(kind(what), _), sparing the microseconds that throwing a Fault takes.
    bool raise(const Fault& fault);

    const Liveness& liveness(const Word* instruction);

    // For the host. Queries nest, last in first out.

    void open(Cell goal);
    /// Finds the next answer. After an exception the ball is in `unwinding`.
    Outcome solve();
    /// In place of the first solve: calls another goal than the term that the query was opened with.
    Outcome start(Cell goal);
    /// The same, for a predicate whose arguments have been put in `first_arguments`.
    Outcome start(const Predicate& predicate);
    [[nodiscard]] Cell* first_arguments() const { return choice->protect->slots(); }
    /// The newest query's goal, with the bindings of its answer.
    [[nodiscard]] Cell& goal() { return queries.back().frame->slots()[0]; }
    [[nodiscard]] bool has_alternatives() const { return choice > queries.back().base; }
    /// Ends the newest query, after running its cleanup handlers.
    void close();

    // For the interpreter.

    /// Checks the budgets, collects if it is time, and pays for the stacks.
    void poll();
    void wake_up();
    const void* const* waking_dispatch = nullptr;

    Streams streams;
    Database database;
    Region frames;
    Region choices;

    // The registers. The interpreter keeps p, frame and the heap top to itself, and stores them before calling out.
    const Word* p = nullptr;
    Frame* frame = nullptr;
    Choice* choice;
    const Predicate* callee = nullptr;  ///< the running builtin or control; null during inline arithmetic

    /// A choice point of setup_call_cleanup/3.
    struct Guard {
        Choice* choice;
        Cell handler;
    };
    Vector<Guard> guards;
    Choice* newest_guard;
    void push_guard(Cell handler);
    void pop_guard();

    /// The solutions that one findall/3 has so far, as the image of a list.
    struct Bag {
        Choice* choice;
        Image list;
        std::size_t tail;
    };
    Vector<Bag> bags;

    struct Unwinding {
        Image ball;
        Choice* target;
    };
    std::optional<Unwinding> unwinding;

    /// Where the latest exception arose, and then where its innermost callers would have gone on; null after the last.
    /// The code may have been freed since, so these are only for comparing.
    std::array<const Word*, 12> thrown_from{};

    struct Query {
        Choice* base;  ///< resumes at an instruction that reports no more answers
        Frame* frame;
        bool started = false;
    };
    Vector<Query> queries;

    /// Why the host's limits are ending the current query.
    std::optional<Exhausted> aborting;

    Clock::time_point started = Clock::now();

    /// When to hand control back to the host, which goes on by solving again.
    std::optional<Clock::time_point> pause_at;

    WordMap<Cell> globals;  ///< from a name to its '$global'(Value)
    std::unique_ptr<Extension> tables;

    struct Collection {
        bool at_every_call = false;  ///< the test mode
        bool everything_wanted = false;
        std::size_t last_roots = 0;
        std::size_t major_at = 0;  ///< old cells that make it a full one
        std::size_t sweep_at = 0;  ///< bytes of atoms and retired code that start a sweep
        std::size_t count = 0;
    } collection;
    WordMap<Owned<Liveness>> liveness_by_address;

private:
    Outcome run(bool backtracking);
    Outcome interpret(bool backtracking);
    bool pay_for_stacks(std::size_t spare);
};

/// Finds the code for a call to a predicate, compiling it if need be, and goes on with it.
bool link(Machine& m, Predicate& local);

/// The code that runs a definition's clauses, for the call whose arguments are in the current frame.
const Word* clause_code(Machine& m, Predicate& definition);

}  // namespace cornet::detail
