// machine/ runs compiled code.
//
// The machine is a processor: it has a program, and the registers of whichever fiber is running. Beside the store's
// heap and trail, a fiber has two stacks. A frame holds a call's arguments and variables, and where to return. A choice
// point holds where to resume and how far the stacks reached; frames that it may need are protected from reuse.
// Backtracking pops the choice point, and the alternative makes another if it needs one.
//
// The machine never re-enters itself for Prolog's own control. Wake-ups, cleanup handlers and autoloading are calls
// pushed on the same stacks, and engine_next/2 only changes the registers.
//
// docs/architecture.md teaches the invariants: safe points, scopes, fuel, and what happens when memory runs out.
#pragma once

#include <optional>

#include "machine/program.hpp"

namespace cornet::detail {

/// Why the machine returned to the host.
enum class Outcome : CodeWord { answer, no_more, exception, paused };

/// What memory ran out for, noted while the evidence is still there.
struct Shortage {
    std::pair<Use, std::size_t> largest;
    std::size_t wanted;
    const Predicate* culprit;  ///< the table being filled, or else the builtin, or null

    [[nodiscard]] std::string describe() const;
};

/// An exception on its way. A constant or a shortage takes no memory, so raising those cannot fail.
struct Ball {
    Cell constant = Cell::none();
    std::optional<Image> image = {};
    std::optional<Shortage> shortage = {};
};

/// Where each opcode leads. There are four sets: the instructions themselves; one in which most lead to the waking of
/// goals instead; and both again for the flag occurs_check. Changing sets is free for the code that needs neither. An
/// instruction that is diverted has a second opcode, which only in the first set leads to the accelerator.
///
/// A set is part of a table of labels. WebAssembly can jump only by a switch, so there it is where its cases start.
#ifdef __wasm__
#define CORNET_COMPUTED_GOTO 0
using Dispatch = std::size_t;
#else
#define CORNET_COMPUTED_GOTO 1
using Dispatch = const void* const*;
#endif
constexpr std::size_t dispatch_set_size = 2 * instructions.size();

class Machine : public Store, public ControlRegisters, public Program {
public:
    explicit Machine(std::size_t memory_limit);

    // For builtins.

    /// The module that the running builtin was called from.
    [[nodiscard]] Module& context() { return callee != nullptr ? callee->module : database.user(); }
    Module& module(Atom name) { return database.module(name); }
    Cell strip_module(Cell term, Module*& module) { return database.strip_module(term, module); }

    // For controls: machine.cpp. Most return true, so that a control can end with them.

    /// Goes on to the caller.
    bool proceed() {
        p = proceed_code.data();
        return true;
    }

    /// Goes on with a predicate whose arguments are in the current frame, which no choice point may protect.
    bool jump(const Predicate& predicate) {
        p = predicate.entry;
        return true;
    }

    /// Goes on with a system predicate in place of the current one.
    bool jump(Atom name, std::initializer_list<Cell> arguments);

    /// Hands control back to the host, and runs the same control again when that resumes. False if the host has not
    /// allowed for a pause, or the machine is where it cannot make one.
    bool pause_in(const Predicate& control);

    /// Calls a system predicate, and then goes on with the current instruction.
    void interrupt(Atom name, Cell argument);

    [[gnu::always_inline]] void push_choice(const CodeWord* alternative, Frame* owner, Slot frame_size,
                                            Cell* heap_top) {
        Choice* const made = choice + 1;
        *made = {alternative, owner, heap_top, trail_top, std::max(owner->after(frame_size), choice->protect)};
        choice = made;
        boundary = heap_top;
    }

    /// Makes `survivor` the newest choice point. No scope may be above it, but one that its owner is about to end.
    [[gnu::always_inline]] void drop_choices(Choice* survivor) {
        choice = survivor;
        boundary = std::max(survivor->heap, floor);
    }

    /// The choice point below all of the fiber's own. It resumes at an instruction that reports no more answers.
    [[nodiscard]] Choice* base() const { return stacks->choices.begin<Choice>() + 1; }

    /// The choice point that a barrier from Prolog code names. Raises an error unless it is the fiber's.
    Choice* checked_barrier(Cell barrier);

    const Liveness& liveness(const CodeWord* instruction);

    /// The end of the frames that are in use.
    Frame* frames_top(const ControlRegisters& registers);

    // Scopes: scopes.cpp.

    /// Makes sure that the next `open_scope` cannot fail.
    void reserve_scope() const { reserve_one(fiber->scopes); }
    Scope& open_scope(Scope::Kind kind, Choice* owner);

    /// For a control: opens a scope on a new choice point, which only ends it and fails.
    Scope& push_scope(Scope::Kind kind, Predicate& self);

    /// Null if it has been ended.
    [[nodiscard]] Scope* find_scope(Scope::Kind kind, Cell serial);

    /// Removes the newest scope, whose owner has dealt with it.
    void pop_scope();

    /// Removes a fiber's newest scope, and undoes what it had set up. A cleanup handler is not run.
    void end_scope(Fiber& owner) noexcept;

    /// Cuts, and arranges for the cleanup handlers of what it removes to run next.
    void cut(Choice* survivor);

    /// Removes one choice point of the current frame, and leaves those above it.
    void soft_cut(Choice* removed, const Frame* owner);

    // Exceptions: unwinding.cpp. These always return false, since the machine gets to the catcher by backtracking.

    /// Starts to unwind, to the innermost active catch/3 or to a given choice point.
    bool raise(Ball ball, Choice* target = nullptr) noexcept;
    /// For a ball that a catch/3 does not take. That is no new exception, so `thrown_from` stays.
    bool pass_on(Ball ball) noexcept;
    bool raise(const Fault& fault) noexcept;

    /// To be called when a builtin or a control has returned false, in case that was a Refusal.
    [[gnu::always_inline]] bool after_failure() noexcept { return refusal.has_value() && raise_refusal(); }

    /// Unwinds past every catch/3, in this fiber and in those that run it as an engine.
    bool abort(Ball ball) noexcept;

    Ball make_ball(Cell term);
    Cell term_of(const Ball& ball);

    struct Unwinding {
        Ball ball;
        Choice* target;
    };
    std::optional<Unwinding> unwinding;

    /// Which of the host's limits is ending the current query, and whether its cleanup handlers have had their time.
    struct Abortion {
        Fault::Kind cause;
        bool is_overdue = false;
    };
    std::optional<Abortion> aborting;

    /// Where the latest exception arose, and then where its innermost callers would have gone on; null after the last.
    /// The code may have been freed since, so these are only for comparing.
    std::array<const CodeWord*, 12> thrown_from{};

    // The life of a fiber: fibers.cpp. Changing fibers needs a safe point: the host's turn, or a control.

    /// Makes a new fiber the running one. `caller` is the one that will wait for it, if any.
    Fiber& open(Fiber* caller);

    /// The term that the running fiber keeps for its answers.
    [[nodiscard]] Cell& goal() const { return stacks->frames.begin<Frame>()->slots()[0]; }

    /// Sets the fiber to call a predicate, and gives the place for the arguments. After an answer, the call is made on
    /// top of that answer, and `kept` is in the current frame's first slot when it has succeeded.
    Cell* begin(const Predicate& predicate) {
        frame = choice->protect;
        *frame = {stacks->frames.begin<Frame>(), answer_code.data()};
        jump(predicate);
        return frame->slots();
    }
    Cell* begin_above(const Predicate& predicate, Cell kept);

    /// Sets the fiber to cut all its choice points, run its cleanup handlers, and have no more answers.
    void begin_closing();

    /// Makes an open fiber the running one, ready to go on towards its next answer.
    void resume(Fiber& waiting, Fiber* caller);

    /// Goes back to the fiber that has been waiting for the running one.
    void return_to(Fiber& caller) noexcept;

    /// Takes a query that has paused inside engines out of them. They stay where they are, for whoever asks next.
    static void leave_engines(Fiber& query);

    /// Gives up a fiber without running anything.
    void end(Fiber& ended) noexcept;

    /// Runs until the running query has an answer or ends. After an exception the ball is in `unwinding`.
    Outcome run();

    [[nodiscard]] bool has_alternatives() const { return choice > base(); }
    [[nodiscard]] std::span<const Owned<Fiber>> fibers() const { return fibers_; }

    /// Those that have stacks. The running one is last, after the others in the order that they last ran.
    [[nodiscard]] std::span<Fiber* const> residents() const { return residents_; }

    /// What any fiber has on its heap, trail, frames and choice points. Pointers in a packed one lead nowhere.
    std::array<std::span<const Cell>, 4> contents(const Fiber& owner);

    /// Calls `visit` with each choice point of each open fiber, and the slots of its frame. It needs no safe point.
    void for_each_choice(const std::function<void(const Choice&, const Cell* slots)>& visit) const;

    /// While one exists, the machine has the stacks of a resident fiber that waits, to look at or to collect.
    class Visit {
    public:
        Visit(Machine& m, Fiber& visited) : m_(m), home_(std::exchange(m.fiber, &visited)) { m.exchange(visited); }
        ~Visit() { m_.exchange(*std::exchange(m_.fiber, home_)); }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;

    private:
        Machine& m_;
        Fiber* home_;
    };

    // For the interpreter.

    /// Checks the budgets, collects if it is time, and pays for the stacks. False if the machine is to pause, for which
    /// `p` has been changed.
    bool poll();
    void wake_up();
    void choose_dispatch();
    Dispatch dispatch_table{};
    Dispatch usual_dispatch{};
    Dispatch waking_dispatch{};

    Fiber* fiber = nullptr;
    const Predicate* callee = nullptr;  ///< the running builtin or control; null during inline arithmetic
    std::uint64_t turn = 1;             ///< counts the changes of fiber
    std::uint64_t last_serial = 0;      ///< of scopes, global variables and engines

    /// When to hand control back to the host, which goes on by resuming.
    std::optional<Clock::time_point> pause_at;

private:
    static constexpr std::array proceed_code{opcode(Op::proceed)};
    static constexpr std::array fail_code{opcode(Op::fail)};
    static constexpr std::array answer_code{opcode(Op::stop), static_cast<CodeWord>(Outcome::answer), slot_at(0)};

    Outcome interpret();
    bool raise_refusal() noexcept;
    [[nodiscard]] bool is_loading() const;
    [[nodiscard]] bool may_pause() const;
    bool pay_for_stacks(std::size_t spare);

    // fibers.cpp
    Fiber& add_fiber();
    void remove_fiber(Fiber& removed) noexcept;
    void switch_to(Fiber& next);
    void exchange(Fiber& other) noexcept;
    void put_aside() noexcept;
    void take_up(Fiber& next) noexcept;
    void empty(Fiber& ended) noexcept;
    void bequeath_streams(const Fiber& ended, Streams::Current last) noexcept;
    void rewind_heap() noexcept;
    void limit_idle_fibers() noexcept;

    // packing.cpp
    void lodge(Fiber& homeless);
    bool is_cheap_to_pack(Fiber& resident);
    std::unique_ptr<Stacks> evict(Fiber& resident);
    void unpack(Fiber& homeless, std::unique_ptr<Stacks> home) noexcept;

    Vector<Owned<Fiber>> fibers_;
    Vector<Fiber*> residents_;
    std::size_t most_residents_ = 32;
    const CodeWord* paused_at_ = nullptr;
    bool has_just_begun_ = false;  ///< with no fuel, so that pausing at the first poll would make no progress
};

/// Finds the code for a call to a predicate, compiling it if need be, and goes on with it.
bool link(Machine& m, Predicate& local);

/// Has the running fiber's calls to the user's predicates go to the tracer, for as long as it `is_traced`.
void start_tracing(Machine& m);

/// Goes on with a goal that has no definition: autoloads it, or raises the error.
bool call_undefined(Machine& m, const Module& module, Cell goal);

/// A term as a meta-predicate receives it: with one module in front, which is the caller's unless it names another.
Cell as_meta_argument(Machine& m, Module& caller, Cell term);

/// The code that runs a definition's clauses, for the call whose arguments are in the current frame.
const CodeWord* clause_code(Machine& m, Predicate& definition);

}  // namespace cornet::detail
