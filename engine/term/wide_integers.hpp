// Arithmetic on natural numbers of up to 128 bits, which is what hashes, random generators and bitboards compute with.
#pragma once

#include "term/store.hpp"

namespace cornet::detail {

using WideNatural = unsigned __int128;

[[gnu::always_inline]] inline bool as_wide(Cell cell, WideNatural& value) {
    if (cell.is_small_integer()) {
        value = static_cast<std::uint64_t>(cell.as_integer());
        return cell.as_integer() >= 0;
    }
    if (!cell.is_box(Box::integer)) return false;
    const std::span words = cell.payload();  // their number, with the sign, and then the lowest first
    value = words[0] == 2 ? WideNatural{words[2]} << 64 | words[1] : words[1];
    return words[0] == 1 || words[0] == 2;
}

inline Cell wide_term(Store& store, WideNatural value) {
    if (value <= Cell::max_integer) return Cell::of_integer(static_cast<std::int64_t>(value));
    const auto high = static_cast<std::uint64_t>(value >> 64);
    const std::size_t count = high != 0 ? 2 : 1;
    const Cell box = store.box(Box::integer, 1 + count);
    box.payload()[0] = count;
    box.payload()[count] = high;
    box.payload()[1] = static_cast<std::uint64_t>(value);
    return box;
}

/// Like apply_small, for functions of two arguments. False if the result is not such a number.
[[gnu::always_inline]] inline bool apply_wide(Atom function, WideNatural a, WideNatural b, WideNatural& result) {
    const auto give = [&](WideNatural value) {
        result = value;
        return true;
    };
    switch (function.index) {
    case ("+"_atom).index: return !__builtin_add_overflow(a, b, &result);
    case ("-"_atom).index: return !__builtin_sub_overflow(a, b, &result);
    case ("*"_atom).index: return (a | b) >> 64 == 0 && give(a * b);
    case ("//"_atom).index:
    case ("div"_atom).index: return b != 0 && give(a / b);
    case ("mod"_atom).index: return b != 0 && give((b & (b - 1)) == 0 ? a & (b - 1) : a % b);
    case ("<<"_atom).index: return b < 128 && give(a << b) && result >> b == a;
    case (">>"_atom).index: return b < 128 && give(a >> b);
    case ("/\\"_atom).index: return give(a & b);
    case ("\\/"_atom).index: return give(a | b);
    case ("xor"_atom).index: return give(a ^ b);
    default: return false;
    }
}

}  // namespace cornet::detail
