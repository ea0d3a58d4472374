// term/ holds Prolog data: cells, atoms, the heap and trail, and the algorithms that walk terms.
//
// A cell is 64 bits with a 3-bit tag:
//
//   000 reference    the address of a cell; an unbound variable refers to itself
//   100 attributed   the same, for a variable whose next cell holds its attributes
//   010 list         the address of a head and a tail
//   110 structure    the address of a functor followed by its arguments
//   101 box          the address of a header followed by raw words: a string or a large number
//   111 integer      61 bits
//   011 float        a double from 1e-19 to 4e19 in size, or zero, with its bits rotated
//   001 other        an atom, a small rational, a functor, a box's header or an engine's private word
//
// Every constant has exactly one representation, so two cells that are not pointers are equal only if their bits are.
// All variables live on the heap, and heap cells point only into the heap.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/assert.hpp"
#include "number/fraction.hpp"

namespace cornet::detail {

enum class Tag : std::uint64_t { reference, other, list, real, attributed, box, structure, integer };
enum class Box : std::uint64_t { real, integer, rational, string };

/// What a private cell holds.
enum class Private : std::uint64_t {
    barrier,   ///< the address of a choice point, to cut back to
    code,      ///< the address of an instruction, in a continuation
    position,  ///< where an image starts in a table's pool
    mark,      ///< the number of a variable, for the length of one walk
    absent,    ///< that a global variable has no value
    handle,    ///< the kind and number of something that rules have made or opened
};

/// What a handle stands for. Numbers are never used again, so a handle that outlives its object names nothing. An
/// object of the host's is the exception, and lasts as long as its handle: see Atoms.
enum class Handle : std::uint64_t { stream, clause, trie, engine, object };
inline constexpr std::array<std::string_view, 4> handle_names{"stream", "clause", "trie", "engine"};

struct Atom {
    std::uint32_t index;
    friend constexpr bool operator==(Atom, Atom) = default;
};

struct Functor {
    static constexpr std::uint32_t max_arity = (1U << 26) - 1;

    Atom name;
    std::uint32_t arity;
    friend constexpr bool operator==(Functor, Functor) = default;
};

/// Spells a functor as Prolog does: `"-"_atom / 2`.
constexpr Functor operator/(Atom name, std::uint32_t arity) { return {name, arity}; }

class Cell {
    // The kinds of Tag::other. A rational has only four low bits of its own, the rest have six.
    static constexpr std::uint64_t rational_kind = 0b1001, atom_kind = 0b000001, functor_kind = 0b010001,
                                   header_kind = 0b100001, private_kind = 0b110001;
    // Added to a double, this leaves Tag::real in three bits of the exponent exactly if the double is in range.
    static constexpr std::uint64_t float_bias = (1 + 2 * static_cast<std::uint64_t>(Tag::real)) << 58;

public:
    static constexpr std::int64_t max_integer = (std::int64_t{1} << 60) - 1;
    static constexpr std::int64_t min_integer = -max_integer - 1;
    static constexpr int arity_shift = 6;
    static constexpr int private_shift = 9;
    static constexpr int float_rotation = 5;

    std::uint64_t bits;

    Cell() = default;
    constexpr explicit Cell(std::uint64_t raw) : bits(raw) {}
    constexpr Cell(Atom atom)  // NOLINT(google-explicit-constructor)
        : bits(std::uint64_t{atom.index} << 32 | atom_kind) {}
    constexpr explicit Cell(Functor functor)
        : bits(std::uint64_t{functor.name.index} << 32 | std::uint64_t{functor.arity} << arity_shift | functor_kind) {}
    Cell(Tag tag, const Cell* address)
        : bits(reinterpret_cast<std::uintptr_t>(address) + static_cast<std::uint64_t>(tag)) {}

    friend constexpr bool operator==(const Cell&, const Cell&) = default;

    /// The absence of a term.
    static constexpr Cell none() { return Cell(std::uint64_t{0}); }
    constexpr explicit operator bool() const { return bits != 0; }

    [[nodiscard]] constexpr Tag tag() const { return static_cast<Tag>(bits & 7); }
    [[nodiscard]] constexpr bool has_tag(Tag tag) const { return ((bits - static_cast<std::uint64_t>(tag)) & 7) == 0; }

    // Type tests. They mean what their names say only on a dereferenced cell.
    [[nodiscard]] constexpr bool is_variable() const { return (bits & 3) == 0; }
    [[nodiscard]] constexpr bool is_attributed() const { return has_tag(Tag::attributed); }
    [[nodiscard]] constexpr bool is_compound() const { return (bits & 3) == 2; }
    [[nodiscard]] constexpr bool is_list() const { return has_tag(Tag::list); }
    [[nodiscard]] constexpr bool is_structure() const { return has_tag(Tag::structure); }
    [[nodiscard]] constexpr bool is_atomic() const { return (bits & 1) != 0; }
    [[nodiscard]] constexpr bool is_atom() const { return (bits & 63) == atom_kind; }
    [[nodiscard]] constexpr bool is_callable() const { return is_atom() || is_compound(); }
    [[nodiscard]] constexpr bool is_small_integer() const { return has_tag(Tag::integer); }
    [[nodiscard]] constexpr bool is_small_float() const { return has_tag(Tag::real); }
    [[nodiscard]] constexpr bool is_small_rational() const { return (bits & 15) == rational_kind; }
    [[nodiscard]] constexpr bool is_box() const { return has_tag(Tag::box); }
    [[nodiscard]] constexpr bool is_pointer() const { return !is_atomic() || is_box(); }
    [[nodiscard]] constexpr bool is_functor() const { return (bits & 63) == functor_kind; }
    [[nodiscard]] constexpr bool is_header() const { return (bits & 63) == header_kind; }
    [[nodiscard]] constexpr bool is_private() const { return (bits & 63) == private_kind; }
    [[nodiscard]] bool is_box(Box kind) const { return is_box() && address()->box_kind() == kind; }
    [[nodiscard]] bool is_string() const { return is_box(Box::string); }
    [[nodiscard]] bool is_integer() const { return is_small_integer() || is_box(Box::integer); }
    [[nodiscard]] bool is_float() const { return is_small_float() || is_box(Box::real); }
    [[nodiscard]] bool is_rational() const { return is_integer() || is_small_rational() || is_box(Box::rational); }
    [[nodiscard, gnu::always_inline]] bool is_number() const {
        return is_box() ? !is_string() : is_small_integer() || is_small_float() || is_small_rational();
    }

    /// Whether this is a structure with the given functor. Lists are not structures.
    [[nodiscard]] bool is(Functor functor) const { return is_structure() && *address(Tag::structure) == Cell(functor); }

    // Pointers.
    [[nodiscard]] Cell* address() const { return Cell(bits & ~std::uint64_t{7}).address(Tag::reference); }
    [[nodiscard]] Cell* address(Tag known) const {
        return reinterpret_cast<Cell*>(bits - static_cast<std::uint64_t>(known));  // NOLINT(performance-no-int-to-ptr)
    }

    /// A word that holds a plain pointer. Where pointers have 32 bits, its upper half may be anything.
    static Cell of_pointer(const void* pointer) {
        return Cell(std::uint64_t{reinterpret_cast<std::uintptr_t>(pointer)});
    }
    template <class T>
    [[nodiscard]] T* as_pointer() const {
        static_assert(sizeof(T*) == sizeof bits || std::endian::native == std::endian::little);
        return reinterpret_cast<T*>(bits);  // NOLINT(performance-no-int-to-ptr)
    }

    /// Follows references to a value or an unbound variable.
    [[nodiscard, gnu::always_inline]] Cell deref() const {
        Cell cell = *this;
        while (cell.is_variable()) {
            const Cell next = *cell.address();
            if (next == cell) break;
            cell = next;
        }
        return cell;
    }

    // Compound terms, lists among them.
    /// Adding 2 carries out of a structure's tag, and so steps over its functor. A list's tag does not carry.
    [[nodiscard]] Cell* first_argument() const {
        CORNET_ASSERT(is_compound());
        return Cell(bits + 2).address();
    }
    [[nodiscard]] std::uint32_t arity() const { return is_list() ? 2 : address(Tag::structure)->as_functor().arity; }
    [[nodiscard]] std::span<Cell> arguments() const { return {first_argument(), arity()}; }
    /// The same for a goal or a head, which may be an atom.
    [[nodiscard]] std::span<Cell> arguments_if_any() const { return is_compound() ? arguments() : std::span<Cell>(); }
    /// The dereferenced argument, counting from 0.
    [[nodiscard]] Cell operator[](std::size_t i) const { return first_argument()[i].deref(); }
    /// The same as [0] and [1], in fewer steps, for what is known to be a list cell.
    [[nodiscard]] Cell head() const { return address(Tag::list)[0].deref(); }
    [[nodiscard]] Cell tail() const { return address(Tag::list)[1].deref(); }
    /// The name and arity of an atom or a compound term.
    [[nodiscard]] Functor functor() const {
        constexpr Atom dot{0};
        if (is_structure()) return address(Tag::structure)->as_functor();
        return is_list() ? dot / 2 : as_atom() / 0;
    }

    [[nodiscard]] constexpr Atom as_atom() const { return {static_cast<std::uint32_t>(bits >> 32)}; }
    [[nodiscard]] constexpr Functor as_functor() const {
        return {as_atom(), static_cast<std::uint32_t>(bits) >> arity_shift};
    }

    // Small integers.
    static constexpr bool fits(std::int64_t value) { return value >= min_integer && value <= max_integer; }
    static constexpr Cell of_integer(std::int64_t value) { return Cell(static_cast<std::uint64_t>(value) << 3 | 7); }
    [[nodiscard]] constexpr std::int64_t as_integer() const { return static_cast<std::int64_t>(bits) >> 3; }

    /// The result is a small float only if the value fits.
    static constexpr Cell of_float(double value) {
        return Cell(std::rotl(std::bit_cast<std::uint64_t>(value) + float_bias, float_rotation));
    }
    [[nodiscard]] constexpr double as_float() const {
        return std::bit_cast<double>(std::rotr(bits, float_rotation) - float_bias);
    }

    // Small rationals: a signed 32-bit numerator and a 28-bit denominator above 1.
    static constexpr bool fits(Fraction value) { return value.is_operand() && value.denominator < (1 << 28); }
    static constexpr Cell of_fraction(Fraction value) {
        return Cell(static_cast<std::uint64_t>(value.numerator) << 32 |
                    static_cast<std::uint64_t>(value.denominator) << 4 | rational_kind);
    }
    [[nodiscard]] constexpr Fraction as_fraction() const {
        return {static_cast<std::int64_t>(bits) >> 32, static_cast<std::uint32_t>(bits) >> 4};
    }

    // The header of a box.
    static constexpr Cell of_header(Box kind, std::size_t words) {
        return Cell(words << 8 | static_cast<std::uint64_t>(kind) << 6 | header_kind);
    }
    [[nodiscard]] constexpr Box box_kind() const { return static_cast<Box>(bits >> 6 & 3); }
    [[nodiscard]] constexpr std::size_t box_words() const { return bits >> 8; }
    /// The raw words of the box that this cell points to.
    [[nodiscard]] std::span<std::uint64_t> payload() const { return {&address()[1].bits, address()->box_words()}; }

    /// A word that rules may come to hold but cannot make.
    static constexpr Cell of_private(Private kind, std::uint64_t value = 0) {
        return Cell(value << private_shift | static_cast<std::uint64_t>(kind) << 6 | private_kind);
    }
    static Cell of_private(Private kind, const void* address) {
        return of_private(kind, reinterpret_cast<std::uintptr_t>(address));
    }
    [[nodiscard]] constexpr bool is_private(Private kind) const { return (bits & 511) == of_private(kind).bits; }
    [[nodiscard]] constexpr std::uint64_t as_private() const { return bits >> private_shift; }
    template <class T>
    [[nodiscard]] T* as_private() const {
        return reinterpret_cast<T*>(as_private());  // NOLINT(performance-no-int-to-ptr)
    }

    static constexpr Cell of_handle(Handle kind, std::uint64_t number) {
        return of_private(Private::handle, number << 3 | static_cast<std::uint64_t>(kind));
    }
    [[nodiscard]] constexpr bool is_handle() const { return is_private(Private::handle); }
    [[nodiscard]] constexpr bool is_handle(Handle kind) const { return is_handle() && handle_kind() == kind; }
    [[nodiscard]] constexpr Handle handle_kind() const { return static_cast<Handle>(as_private() & 7); }
    [[nodiscard]] constexpr std::uint64_t handle_number() const { return as_private() >> 3; }
};

}  // namespace cornet::detail
