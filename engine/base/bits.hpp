#pragma once

#include <cstdint>

namespace cornet::detail {

/// std::popcount, for hot loops. Unless the build is for processors that have the instruction, GCC makes that a call.
/// If it is, the compiler turns this into the instruction too.
constexpr int ones_in(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

}  // namespace cornet::detail
