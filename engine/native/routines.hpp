// The machine code that all of an engine's predicates share, and the C++ that it calls.
//
// Frames and choice points hold bytecode addresses only. To go to one, native code reads the opcode there, whose upper
// bytes are an offset into the arena. An opcode with no machine code has an offset of zero, and there stand the
// routines that run a control or go back to the interpreter. So a jump needs no test, and nothing has to be unlinked
// when a predicate changes: calls go through its `entry`, as the interpreter's do.
#pragma once

#include <array>
#include <exception>
#include <vector>

#include "machine/machine.hpp"
#include "native/emitter.hpp"

namespace cornet::detail::native {

/// The ways into machine code, as distances from its offset. The bytecode address is in `a`.
enum class Door : std::uint32_t {
    plain = 0,  ///< all is in the frame, as for the interpreter
    retry = 8,  ///< at an alternative, with its choice point still to be rewound and popped
    call = 16,  ///< at the start of a predicate, with the first arguments in registers and a frame of its own
};
constexpr int register_arguments = 6;

/// What C++ returns to native code: where to go on, or one of these.
enum class Verdict : std::uintptr_t { fails, leaves, succeeds };

/// The offsets of the routines.
struct Routines {
    std::uint32_t enter;      ///< the C++ function `void(Machine*, const CodeWord*)`, which runs from a plain door
    std::uint32_t leave;      ///< back to the interpreter, at the instruction in `a`
    std::uint32_t fail;       ///< backtracks
    std::uint32_t sink;       ///< lowers the heap's floor to the newest choice point, and backtracks
    std::uint32_t resume;     ///< acts on what C++ has returned in `a`
    std::uint32_t host;       ///< call: runs the C++ function in `a`, with the machine's registers stored
    std::uint32_t unify;      ///< call: `b` with `c`, giving a Verdict. It keeps the values' registers, but not floats
    std::uint32_t push_back;  ///< call: makes a choice point for the retry door to pop
    std::array<std::uint32_t, value_registers> follow;           ///< call: dereferences one register
    std::array<std::uint32_t, register_arguments> call_closure;  ///< by the number of extra arguments
};

/// What call/N found when it last had some module and goal. It holds until the next sweep.
struct Closure {
    static constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15U;
    static constexpr int index_shift = 56;

    Cell module;
    Cell key;  ///< the goal's functor or atom, with the extra arguments added to its arity
    const CodeWord* const* entry;
    std::size_t sweeps;
};

/// What the routines need of the machine's accelerator.
struct Runner : Accelerator {
    std::vector<Closure> closures;
    /// An exception that is no Fault, such as the host's own. It waits here while native code returns.
    std::exception_ptr passing;
};
inline Runner& runner_of(Machine& m) { return static_cast<Runner&>(*m.accelerator); }

/// A C++ function that has the interpreter's own code run the instruction at `m.p`, or null if there is none. That for
/// `unify` takes the two terms, and that for `builtin` the builtin's function and its arguments.
const void* step_function(Op op);

/// The sequences that both the routines and the predicates are made of.
class Fragments {
public:
    Fragments(Machine& m, Emitter& emitter, const std::byte* arena) : out(emitter), m_(m), arena_(arena) {}

    /// The routines themselves, at the start of an arena.
    Routines write_routines();

protected:
    /// A field of the machine.
    template <class T>
    [[nodiscard]] Location field(const T& member) const {
        return at(Reg::machine, reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&m_));
    }
    /// A field of the newest choice point, or of one above it.
    static Location of_choice(std::size_t offset, int above = 0) {
        return at(Reg::choice, static_cast<std::int64_t>(offset + static_cast<std::size_t>(above) * sizeof(Choice)));
    }

    void go_through(Door door);
    void rewind(Label sink);
    void lower_boundary();
    void follow_references(Reg word);
    void trail(Reg variable);

    Emitter& out;
    Machine& m_;

private:
    void write_unify();
    void write_call_closure(int extra);
    void store_registers();
    void load_registers();
    void call_host(int depth);

    const std::byte* arena_;
};

}  // namespace cornet::detail::native
