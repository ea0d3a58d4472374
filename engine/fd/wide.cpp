#include "fd/wide.hpp"

#include <array>

namespace cornet::detail::fd {

Int Wide::to_int(Store& store) const {
    if (const auto word = static_cast<std::int64_t>(low_); *this == word) return {store, store.integer(word)};
    const Wide size = *this < 0 ? -*this : *this;
    const auto limb = [](Half half) { return static_cast<std::uint64_t>(half); };
    std::array packed{limb(0), limb(size.low_), limb(size.low_ >> 64), limb(size.high_), limb(size.high_ >> 64)};
    std::size_t count = packed.size() - 1;
    while (packed[count] == 0) --count;
    packed[0] = *this < 0 ? -std::uint64_t{count} : count;
    return {store, store.number(Number::borrow(std::span(packed).first(1 + count)))};
}

Int quotient(Store& store, Wide a, Wide b) {
    // Rounding down, a / b is -1 - (-1 - a) / b.
    const auto mirrored = [&](Wide n) { return a < 0 ? -1 - n : n; };
    const Wide dividend = mirrored(a);
    if (dividend.high_ != 0 || b.high_ != 0) return floor_div(a.to_int(store), b.to_int(store));
    return mirrored({0, dividend.low_ / b.low_}).to_int(store);
}

}  // namespace cornet::detail::fd
