#pragma once

#include "number/number.hpp"

namespace cornet::detail {

/// An integer other than zero, as Number::pack writes it.
using Packed = std::span<const std::uint64_t>;

/// Writes to room for as many words as both operands have, and returns how many it used. Zero takes one.
using PackedOperation = std::size_t (*)(Context&, Packed a, Packed b, std::uint64_t* result);

/// These are null without GMP.
extern const PackedOperation packed_sum, packed_difference, packed_product;

}  // namespace cornet::detail
