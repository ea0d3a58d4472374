#include "fd/integer.hpp"

#include <array>

#include "term/error.hpp"
#include "term/evaluate.hpp"

namespace cornet::detail::fd {
namespace {

/// -1 for inf, 1 for sup, and 0 for an integer.
int infinity(Cell cell) { return static_cast<int>(cell == "sup"_atom) - static_cast<int>(cell == "inf"_atom); }

int sign(Cell cell) { return cell.is_atom() ? infinity(cell) : number_of(cell).sign(); }

Cell towards(int direction) {
    if (direction == 0) return Cell::of_integer(0);
    return direction < 0 ? "inf"_atom : "sup"_atom;
}

Cell limit(Atom function, Cell a, Cell b) {
    if (function == "+"_atom) return a.is_atom() ? a : b;
    if (function == "-"_atom) return a.is_atom() ? a : towards(-infinity(b));
    const int direction = sign(a) * sign(b);
    if (function == "*"_atom || a.is_atom()) return towards(direction);
    return Cell::of_integer(function == "div"_atom && direction < 0 ? -1 : 0);
}

Cell if_small(std::int64_t value) { return Cell::fits(value) ? Cell::of_integer(value) : Cell::none(); }

Cell small_power(std::int64_t base, std::int64_t exponent) {
    std::int64_t result = 1;
    for (; exponent > 0; --exponent) {
        if (__builtin_mul_overflow(result, base, &result)) return Cell::none();
    }
    return if_small(result);
}

constexpr std::uint64_t key(Functor function) { return Cell(function).bits; }

}  // namespace

Cell rare_small_result(Functor function, std::int64_t a, std::int64_t b) {
    constexpr std::int64_t most_places = 60;
    const bool is_few = b >= 0 && b <= most_places;
    switch (key(function)) {
    case key("-"_atom / 1): return if_small(-a);
    case key("abs"_atom / 1): return if_small(std::abs(a));
    case key("min"_atom / 2): return if_small(std::min(a, b));
    case key("max"_atom / 2): return if_small(std::max(a, b));
    case key("/\\"_atom / 2): return if_small(a & b);
    case key("\\/"_atom / 2): return if_small(a | b);
    case key("xor"_atom / 2): return if_small(a ^ b);
    case key("//"_atom / 2): return b != 0 ? if_small(a / b) : Cell::none();
    case key("rem"_atom / 2): return b != 0 ? if_small(a % b) : Cell::none();
    case key("^"_atom / 2): return is_few ? small_power(a, b) : Cell::none();
    case key(">>"_atom / 2): return is_few ? if_small(a >> b) : Cell::none();
    case key("<<"_atom / 2): return is_few ? small_result("*"_atom / 2, a, std::int64_t{1} << b) : Cell::none();
    case key("msb"_atom / 1): return a > 0 ? if_small(63 - std::countl_zero(magnitude(a))) : Cell::none();
    default: return Cell::none();
    }
}

int Int::compare_large(Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return infinity(a) - infinity(b);
    const std::partial_ordering order = compare(number_of(a), number_of(b));
    return static_cast<int>(std::is_gt(order)) - static_cast<int>(std::is_lt(order));
}

Cell Int::apply_large(Store* store, Functor function, Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return limit(function.name, a, b);
    const std::array operands{a, b};
    return detail::apply(*store, *function_for(*store, function), std::span(operands).first(function.arity));
}

Int integer_of(Store& store, Cell term) {
    if (!term.is_integer()) type_error(store, "integer", term);
    return {store, term};
}

}  // namespace cornet::detail::fd
