// A fiber is one line of execution: an open query, or one of the rules' own engines. All that a running goal has
// changed and that must not reach another is here. What they share is the Program.
#pragma once

#include "database/database.hpp"
#include "stream/streams.hpp"

namespace cornet::detail {

struct Coroutine;

// In frames and choice points each pointer has a word to itself, whatever its size, so that the stacks can be moved and
// searched word by word: see Cell::as_pointer.

struct Frame {
    alignas(Cell) Frame* parent;
    alignas(Cell) const CodeWord* next;  ///< where the parent goes on

    [[nodiscard]] Cell& at(Slot slot) { return *reinterpret_cast<Cell*>(reinterpret_cast<char*>(this) + slot); }
    [[nodiscard]] Cell* slots() { return &at(slot_at(0)); }
    [[nodiscard]] Frame* after(Slot size) { return reinterpret_cast<Frame*>(&at(size)); }
};

struct Choice {
    alignas(Cell) const CodeWord* alternative;
    alignas(Cell) Frame* frame;
    alignas(Cell) Cell* heap;
    alignas(Cell) Cell* trail;
    alignas(Cell) Frame* protect;  ///< new frames go here or above
};

/// A choice point as a cut barrier in a slot.
inline Cell as_barrier(const Choice* choice) { return Cell::of_private(Private::barrier, choice); }
inline Choice* from_barrier(Cell cell) { return cell.as_private<Choice>(); }

/// Something that is open for as long as a choice point stands, and must be ended however that goes: by a cut, by an
/// exception, or with its query. Backtracking into the choice point is the ordinary end, which its owner sees to.
///
/// The owner knows its scope by a serial number and not by its place. After shift/1 other scopes may lie above it, and
/// a continuation may bring the owner back when the scope is long gone.
struct Scope {
    enum class Kind {
        cleanup,      ///< of setup_call_cleanup/3. `term` is the handler
        bag,          ///< of findall/3. `solutions` is the image of a list, whose end is at `number`
        redirection,  ///< of with_output_to/2. `term` is the id of its stream, and `number` that of the earlier output
        generator,    ///< of a table being filled. `number` is its place among the fiber's incomplete tables
        transaction,  ///< `number` is its id. Unless it has been committed, ending the scope rolls it back
    };

    Kind kind;
    Choice* choice;
    Cell serial;
    Cell term;
    std::uint64_t number;
    Image solutions;
};

/// Where a fiber's frames and choice points stand. The machine has those of the running fiber.
struct ControlRegisters {
    const CodeWord* p = nullptr;
    Frame* frame = nullptr;
    Choice* choice = nullptr;
    Choice* newest_scope = nullptr;  ///< its choice point, or the bottom one. A cut that goes below must end scopes
};

/// State that a later folder keeps for one fiber.
struct Attachment {
    virtual ~Attachment() = default;
};

struct Fiber : TransactionOwner {
    explicit Fiber(Memory& memory)
        : remembered(&memory.work),
          packed(&memory.fibers),
          scopes(&memory.work),
          scans(&memory.work),
          locals(&memory.work),
          copies(&memory.work) {}

    [[nodiscard]] bool has_scope(Scope::Kind kind) const;

    enum class State {
        idle,  ///< kept for the next query, with its stacks and its copies of global variables
        open,
        lost,  ///< its stacks were needed and there was no memory to pack it: it can only be ended
    };
    State state = State::idle;
    std::size_t place = 0;  ///< in the machine's list

    // What the machine holds while the fiber runs.
    HeapRegisters heap;
    ControlRegisters control;
    std::unique_ptr<Stacks> stacks;
    Vector<Cell*> remembered;
    Fuel::Personal fuel;
    Streams::Current streams;
    std::int64_t rehearsal = 0;
    std::int64_t left_at = 0;  ///< the count of inferences when it was put aside

    // In place of `stacks`: their contents end to end, with the addresses that they had.
    Vector<Cell> packed;
    std::array<std::size_t, 4> packed_sizes{};
    const std::byte* packed_from = nullptr;

    Vector<Scope> scopes;
    Streams::Current first_streams;

    /// A predicate that it may be scanning.
    struct Scan {
        ScanState* state;
        Vector<ScanState::Open> open;  ///< the state's, while the fiber waits
    };
    Vector<Scan> scans;

    // Global variables: see globals.hpp.
    struct Copy {
        Cell holder;
        std::uint64_t version;
        std::uint64_t mutations;  ///< the fiber's, when the copy was last known to be unchanged
    };
    WordMap<Cell> locals;
    WordMap<Copy> copies;
    std::uint64_t mutations = 0;  ///< calls of nb_setarg/3 and the like

    // When to collect.
    struct Collection {
        bool everything_wanted = false;
        std::size_t last_roots = 0;
        std::size_t major_at = 0;  ///< old cells that make it a full one
        std::size_t tidy_at = 0;   ///< cells that make one worthwhile before packing
    } collection;

    // Fibers that run each other form a chain, of which only the innermost runs.
    Fiber* caller = nullptr;         ///< waits for this one, in engine_next/2 or in a host predicate
    const Fiber* opener = nullptr;   ///< the first caller, which may be gone: only for comparing
    Fiber* paused_in = nullptr;      ///< the innermost, if this is a query that has paused inside an engine
    Coroutine* coroutine = nullptr;  ///< null for a query
    bool was_loading = false;        ///< when it was put aside
    bool is_calling_host = false;
    bool is_aborted = false;  ///< its ball is for the host, past every catch/3 in the chain
    bool is_traced = false;   ///< its calls to the user's predicates go to '$traced'/1: see `link`

    std::unique_ptr<Attachment> evaluation;  ///< the tables that it is filling
    std::unique_ptr<Attachment> ranges;      ///< what host predicates have returned and it has yet to walk
};

/// One of the rules' own engines: a goal that runs in a fiber of its own, and hands over one term at a time.
struct Coroutine {
    Coroutine(Memory& memory, Cell name) : handle(name), goal(&memory.fibers), posted(&memory.fibers) {}

    Cell handle;   ///< or its alias, without which it goes when nothing mentions it
    Image goal;    ///< Template and Goal, until it starts
    Image posted;  ///< for engine_fetch/1
    Streams::Current streams;
    Fiber* fiber = nullptr;   ///< null before it starts and after it ends
    bool is_reached = false;  ///< for the sweeper
    bool is_closing = false;
};

}  // namespace cornet::detail
