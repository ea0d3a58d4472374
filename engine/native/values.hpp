// Where the slots' values are at one point of the machine code, and what is known about them.
//
// The interpreter keeps every value in the frame. Here a value stays in a register until that is needed for another, or
// until control goes where others can see the frame. What a test finds out is noted beside it, and is not tested again.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "native/emitter.hpp"
#include "native/unit.hpp"

namespace cornet::detail::native {

/// A set of slots. Code with more of them stays bytecode. The last few are not in the frame: they stand for constants
/// and for arguments of a term, for the length of one instruction.
using Slots = std::bitset<128>;
constexpr std::size_t frame_slots = 124;
constexpr std::size_t index_of(Slot slot) { return (slot - slot_at(0)) / slot_size; }

struct Note {
    enum class Form : std::uint8_t {
        cell,
        constant,
        barrier,  ///< the choice point that lies `bits` below the newest
    };

    /// What the frame has. Once a reference has been followed, the frame must keep it and not its end: a choice point
    /// may come back to this frame after the binding is undone. So only a copy that is missing is ever written.
    enum class Copy : std::uint8_t { missing, same, reference };

    static constexpr std::uint8_t none = 0xff;

    [[nodiscard]] bool is_known(Kinds wanted) const { return (kinds & ~wanted) == 0; }
    /// Whether it takes some work to have the cell.
    [[nodiscard]] bool is_implicit() const {
        return word == none && form != Form::constant && (form == Form::barrier || real != none);
    }
    friend bool operator==(const Note&, const Note&) = default;

    std::uint8_t slot = none;
    std::uint8_t word = none;  ///< the number of its register
    std::uint8_t real = none;  ///< the same, for a float that is unboxed
    Form form = Form::cell;
    Copy copy = Copy::same;
    bool is_new = false;  ///< a variable, or a barrier's frame, was made after the choice point in question
    Kinds kinds = unknown;
    std::uint64_t bits = 0;
};

/// All that the translator knows at one point. A slot that has no note is in the frame, and may hold anything.
struct Situation {
    friend bool operator==(const Situation&, const Situation&) = default;

    std::array<Note, 16> notes{};

    /// A `try_else` whose choice point has not been made, since nothing has happened yet that it would have to undo.
    const CodeWord* pending = nullptr;
    /// Backtracking has just popped a choice point, which is still whole, and the heap's boundary is not yet lowered.
    bool has_spare = false;
    /// No choice point protects the frame.
    bool owns_frame = false;
    /// Which translation of the code this is: there is one for each set of facts about the arguments.
    std::uint32_t version = 0;
};

struct Move {
    Location to;
    Location from;
};

/// Keeps a situation true while it emits code. A note that was used lately is the last to lose its register.
class Values {
public:
    explicit Values(Emitter& out) : out_(out) {}

    Note& of(std::size_t slot);
    /// The same without keeping a note, which might have to displace another.
    [[nodiscard]] Note look(std::size_t slot) const;
    static Note known(Cell value);
    /// For a note that is not implicit.
    static Location location_of(const Note& note);

    Reg in_word(Note& note);
    Real in_real(Note& note);
    /// Where it is, if an instruction can take it from there. Even a constant may be in a register.
    Location locate(Note& note);

    // These give a slot a new value, which the caller then puts in the register.
    Reg define(std::size_t slot, Kinds kinds);
    Real define_real(std::size_t slot);
    Note& define_known(std::size_t slot, Note::Form form, std::uint64_t bits);

    /// Makes sure that the frame has these slots.
    void save(const Slots& slots);
    /// Drops the notes on all others.
    void keep(const Slots& slots);
    /// Before the newest choice point changes by an unknown distance.
    void drop_barriers();
    /// Before a call that keeps only the other registers.
    void drop_reals();
    /// After a binding.
    void forget_variables();

    /// Whether code that was made for another situation will serve for this one.
    [[nodiscard]] bool can_become(const Situation& target) const;
    void become(const Situation& target);

    /// Makes the moves as if all at once. Places in memory that have the same offset may be the same.
    void move_all(std::vector<Move> moves);

    Situation now;

private:
    void touch(const Note& note) { used_[static_cast<std::size_t>(&note - now.notes.data())] = ++clock_; }
    Note& least_used(bool (*matches)(const Note&));
    std::uint8_t take(std::uint8_t Note::*which, int count);
    Note& reset(std::size_t slot);
    void compute(Reg to, const Note& note);
    void save(Note& note);
    void evict(Note& note);

    Emitter& out_;
    std::array<std::size_t, std::tuple_size_v<decltype(now.notes)>> used_{};
    std::size_t clock_ = 0;
};

}  // namespace cornet::detail::native
