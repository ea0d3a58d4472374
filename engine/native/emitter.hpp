// The few dozen operations that the translator asks of a processor. They say nothing of Prolog, and the translator says
// nothing of x86-64: another processor needs another file like x86_64.cpp.
#pragma once

#include <cstdint>
#include <memory>

#include "native/arena.hpp"
#include "term/cell.hpp"

namespace cornet::detail::native {

enum class Reg : std::uint8_t {
    a,  ///< scratch, and what a routine returns
    b,  ///< scratch
    c,  ///< scratch, which a move to memory or any call of Values may overwrite
    machine,
    frame,
    top,
    choice,
    calls,  ///< the counter of the fuel
    stack,  ///< points to `stack_words` of scratch
    first_value,
};
constexpr int value_registers = 7;
constexpr int stack_words = 16;
constexpr Reg value_register(int number) { return static_cast<Reg>(static_cast<int>(Reg::first_value) + number); }

/// A register for a float. Those from `real_registers` on are scratch.
enum class Real : std::uint8_t { x = 12, y, z };
constexpr int real_registers = 12;

/// A register, the word at an offset from one, or a constant.
struct Location {
    enum class Kind : std::uint8_t { reg, memory, constant };

    constexpr Location(Reg whole) : kind(Kind::reg), reg(whole), value(0) {}  // NOLINT(google-explicit-constructor)
    constexpr Location(Kind what, Reg base, std::int64_t number) : kind(what), reg(base), value(number) {}
    friend bool operator==(const Location&, const Location&) = default;

    Kind kind;
    Reg reg;
    std::int64_t value;
};

constexpr Location at(Reg base, std::int64_t offset = 0) { return {Location::Kind::memory, base, offset}; }
constexpr Location constant(std::int64_t value) { return {Location::Kind::constant, Reg::a, value}; }
constexpr Location constant(Cell cell) { return constant(static_cast<std::int64_t>(cell.bits)); }
inline Location address_of(const void* place) { return constant(reinterpret_cast<std::intptr_t>(place)); }

/// What the last `compare`, `test` or `apply` found. Each stands beside its opposite.
enum class If : std::uint8_t {
    overflow,
    no_overflow,
    below,
    not_below,
    equal,
    unequal,
    not_above,
    above,
    negative,
    not_negative,
    unordered,
    ordered,
    less,
    not_less,
    not_greater,
    greater,
    zero = equal,
    not_zero = unequal,
};
constexpr If operator!(If condition) { return static_cast<If>(static_cast<int>(condition) ^ 1); }

enum class Word { add, subtract, multiply, bit_and, bit_or, bit_xor };
enum class Shift { left, right, right_signed, rotate_left, rotate_right };
enum class Float { add, subtract, multiply, divide, square_root };

struct Label {
    std::uint32_t id;
};

/// Appends to an arena, and throws an std::exception if its room ends. Only a constant of 16 bits ever stands in an
/// instruction. Any other goes to the arena's data, which is never executable, so rules cannot spell code with it.
class Emitter {
public:
    Emitter(Arena& arena, Arena::Extent limit);
    ~Emitter();
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;

    /// Fills in the jumps, and tells how far the arena is now used.
    Arena::Extent finish();

    Label label();
    void place(Label label);
    /// A label for code that is in the arena already.
    Label existing(std::uint32_t offset);
    /// Pads to a multiple of `unit` bytes, and gives that offset, where control may come in from anywhere.
    std::uint32_t align(std::uint32_t unit);

    void jump(Label target);
    void jump(Reg target);
    void jump_if(If condition, Label target);
    void call(Label routine);
    void return_to_caller();

    /// The start and the end of a C++ function `void(Machine*, const void* address)`, which leaves the address in `a`.
    void enter();
    void leave();
    /// Calls the C++ function in `a` with the machine, `b` and `c`. It overwrites the values' registers and the floats.
    /// `depth` is the number of routines that have been called and have not returned.
    void call_host(int depth);

    void move(Location to, Location from);
    void move_if(If condition, Reg to, Location from);
    void load_half(Reg to, Location from);
    void store_byte(Location to, std::uint8_t value);
    void sum(Reg to, Reg base, std::int32_t offset);
    void apply(Word operation, Location to, Location from);
    /// The count is a constant, or `b`.
    void shift(Shift direction, Reg word, Location count);
    void compare(Location left, Location right);
    void test(Reg word, std::uint8_t mask);

    /// `c` becomes the upper word of the unsigned product of `a` and a factor. Overwrites `a`.
    void multiply_high(Location factor);
    /// `a` becomes the quotient of `a` and `b`, rounded towards zero, and `c` the remainder.
    void divide();

    void move(Real to, Real from);
    void from_bits(Real to, Location bits);
    void to_bits(Reg to, Real from);
    void from_integer(Real to, Reg from);
    void truncate(Reg to, Real from);
    void apply(Float operation, Real to, Real from);
    /// Sets `above`, `below` and `equal`, unless it sets `unordered`.
    void compare(Real left, Real right);

private:
    class Processor;
    std::unique_ptr<Processor> x_;
};

}  // namespace cornet::detail::native
