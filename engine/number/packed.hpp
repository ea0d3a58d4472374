// Operations on integers where they lie. Going through a Number would allocate and copy each operand and the result,
// which takes many times as long as computing on the few words of a hash or a bitboard.
#pragma once

#include "number/number.hpp"

namespace cornet::detail {

/// An integer as Number::pack lays it out. Zero has only its first word.
using Packed = std::span<const std::uint64_t>;

/// The words that the result may need, or 0 if the shortcut does not apply. A function of one argument ignores `b`.
std::size_t packed_room(Shortcut shortcut, Packed a, Packed b);

/// Packs the result into that room, and returns how many words it took.
std::size_t apply_packed(Context& context, Shortcut shortcut, Packed a, Packed b, std::uint64_t* result);

}  // namespace cornet::detail
