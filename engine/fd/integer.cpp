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

/// A sum, difference or product by the quickest way. None for other functions, and where there is no quick way.
Cell ring_result(Store& store, Functor function, Cell a, Cell b) {
    const Cell zero = Cell::of_integer(0);
    const Cell one = Cell::of_integer(1);
    if (function == "+"_atom / 2) return a == zero ? b : b == zero ? a : detail::apply(store, packed_sum, a, b);
    if (function == "-"_atom / 2 && a == zero) return detail::apply(store, packed_product, b, Cell::of_integer(-1));
    if (function == "-"_atom / 2) return b == zero ? a : detail::apply(store, packed_difference, a, b);
    if (function != "*"_atom / 2) return Cell::none();
    if (a == zero || b == one) return a;
    return b == zero || a == one ? b : detail::apply(store, packed_product, a, b);
}

}  // namespace

/// The two are not both small. A large integer is further from zero than any small one, or any with fewer limbs.
int Int::compare_large(Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return infinity(a) - infinity(b);
    const auto rank = [](Cell cell) { return cell.is_small_integer() ? 0 : Int(nullptr, cell).signed_limb_count(); };
    if (rank(a) != rank(b)) return rank(a) < rank(b) ? -1 : 1;
    const std::span left = Int(nullptr, a).limbs();
    const auto [mine, theirs] = std::mismatch(left.rbegin(), left.rend(), Int(nullptr, b).limbs().rbegin());
    if (mine == left.rend()) return 0;
    return (*mine < *theirs) == (rank(a) > 0) ? -1 : 1;
}

Cell Int::apply_large(Store* store, Functor function, Cell a, Cell b) {
    if (a.is_atom() || b.is_atom()) return limit(function.name, a, b);
    if (const Cell result = ring_result(*store, function, a, b)) return result;
    const std::array operands{a, b};
    return detail::apply(*store, *function_for(*store, function), std::span(operands).first(function.arity));
}

Int integer_of(Store& store, Cell term) {
    if (!term.is_integer()) type_error(store, "integer", term);
    return {store, term};
}

}  // namespace cornet::detail::fd
