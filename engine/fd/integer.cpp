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

/// A sum, difference or product that is one of its operands, which then need not be copied. None for any other.
Cell operand_as_result(Functor function, Cell a, Cell b) {
    const Cell zero = Cell::of_integer(0);
    const Cell one = Cell::of_integer(1);
    if (function == "+"_atom / 2 && a == zero) return b;
    if (function == "+"_atom / 2 || function == "-"_atom / 2) return b == zero ? a : Cell::none();
    if (function != "*"_atom / 2) return Cell::none();
    if (a == zero || b == one) return a;
    return b == zero || a == one ? b : Cell::none();
}

}  // namespace

int Int::compare_large(Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return infinity(a) - infinity(b);
    return compare_integers(a, b);
}

Cell Int::apply_large(Store* store, Functor function, Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return limit(function.name, a, b);
    if (const Cell result = operand_as_result(function, a, b)) return result;
    const std::array operands{a, b};
    return or_throw(*store, detail::apply(*store, function, operands.data()));
}

Int integer_of(Store& store, Cell term) {
    if (!term.is_integer()) throw_now(type_error(store, "integer", term));
    return {store, term};
}

}  // namespace cornet::detail::fd
