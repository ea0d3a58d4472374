#pragma once

#include <cstddef>
#include <cstdint>

namespace cornet::detail {

/// More than any budget, and small enough that a few may be added up.
constexpr std::size_t largest_size = std::size_t{1} << (sizeof(std::size_t) == 8 ? 60 : 30);

/// A count that rules have a say in, and that is not negative. A plain cast would wrap it round on a 32-bit system.
template <class Number>
constexpr std::size_t size_from(Number count) {
    return count < static_cast<Number>(largest_size) ? static_cast<std::size_t>(count) : largest_size;
}

/// std::popcount, for hot loops. Unless the build is for processors that have the instruction, GCC makes that a call.
/// If it is, the compiler turns this into the instruction too.
constexpr int ones_in(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

}  // namespace cornet::detail
