// The numbers that the solver reasons with: integers of any size, and the two infinities that bound open domains.
#pragma once

#include <algorithm>
#include <compare>

#include "term/small_integers.hpp"
#include "term/store.hpp"

namespace cornet::detail::fd {

/// An integer, `inf` or `sup`, held as its cell. Results that are not small go on the heap, so an Int knows its store.
/// A literal has none, and borrows that of the other operand.
class Int {
public:
    Int(std::int64_t literal = 0) : cell_(Cell::of_integer(literal)) {}  // NOLINT(google-explicit-constructor)
    Int(Store& store, Cell cell) : Int(&store, cell) {}

    static Int inf() { return {nullptr, "inf"_atom}; }
    static Int sup() { return {nullptr, "sup"_atom}; }

    [[nodiscard]] Cell cell() const { return cell_; }
    [[nodiscard]] bool is_small() const { return cell_.is_small_integer(); }
    [[nodiscard]] bool is_finite() const { return !cell_.is_atom(); }
    [[nodiscard]] std::int64_t small() const { return cell_.as_integer(); }

    /// The words of a large integer's magnitude, lowest first, and their number, which is negated if the integer is.
    [[nodiscard]] std::span<const std::uint64_t> limbs() const { return cell_.payload().subspan(1); }
    [[nodiscard]] std::int64_t signed_limb_count() const { return static_cast<std::int64_t>(cell_.payload()[0]); }

    /// The bits in the magnitude of an integer.
    [[nodiscard]] std::size_t bit_width() const {
        if (is_small()) return std::bit_width(magnitude(small()));
        return 64 * (limbs().size() - 1) + std::bit_width(limbs().back());
    }

    friend bool operator==(Int a, Int b) {
        return a.cell_ == b.cell_ ||
               (a.cell_.is_box() && b.cell_.is_box() && same_box(a.store_->fuel, a.cell_, b.cell_));
    }
    friend std::strong_ordering operator<=>(Int a, Int b) {
        if (!both_small(a, b)) [[unlikely]] {
            return compare_large(a.cell_, b.cell_) <=> 0;
        }
        return static_cast<std::int64_t>(a.cell_.bits) <=> static_cast<std::int64_t>(b.cell_.bits);
    }

    /// Any evaluable function, where it is defined. Infinite operands give the limit of + - * // and div, in which
    /// zero times anything is zero. Opposite infinities must not be added.
    [[gnu::always_inline]] static Int apply(Functor function, Int a, Int b = 0) {
        Store* const store = a.store_ != nullptr ? a.store_ : b.store_;
        const Cell quick = both_small(a, b) ? small_result(function, a.cell_, b.cell_) : Cell::none();
        return {store, quick ? quick : apply_large(store, function, a.cell_, b.cell_)};
    }

    friend Int operator+(Int a, Int b) { return apply("+"_atom / 2, a, b); }
    friend Int operator-(Int a, Int b) { return apply("-"_atom / 2, a, b); }
    friend Int operator*(Int a, Int b) { return apply("*"_atom / 2, a, b); }
    Int operator-() const { return 0 - *this; }
    Int& operator+=(Int other) { return *this = *this + other; }

private:
    Int(Store* store, Cell cell) : cell_(cell), store_(store) {}

    static bool both_small(Int a, Int b) { return Cell(a.cell_.bits & b.cell_.bits).is_small_integer(); }
    static int compare_large(Cell a, Cell b);
    static Cell apply_large(Store* store, Functor function, Cell a, Cell b);

    Cell cell_;
    Store* store_ = nullptr;
};

inline Int abs(Int a) { return a < 0 ? -a : a; }
inline Int floor_div(Int a, Int b) { return Int::apply("div"_atom / 2, a, b); }
inline Int ceil_div(Int a, Int b) { return -floor_div(-a, b); }
inline Int floor_mod(Int a, Int b) { return Int::apply("mod"_atom / 2, a, b); }

/// The integer that a term is, or a type error.
Int integer_of(Store& store, Cell term);

/// The integers from `low` to `high`.
struct Interval {
    Int low;
    Int high;

    static Interval everything() { return {Int::inf(), Int::sup()}; }
    static Interval nothing() { return {Int::sup(), Int::inf()}; }

    [[nodiscard]] bool is_empty() const { return low > high; }
    friend bool operator==(const Interval&, const Interval&) = default;

    Interval operator-() const { return {-high, -low}; }
    friend Interval operator&(Interval a, Interval b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }
    /// The least interval that holds both.
    friend Interval operator|(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
};

}  // namespace cornet::detail::fd
