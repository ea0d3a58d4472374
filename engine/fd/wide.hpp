// Integers of 256 bits, for sums that outgrow a machine word. Unlike a large Int, a Wide is computed without touching
// the heap. Nothing here notices an overflow: the caller rules it out beforehand.
#pragma once

#include "fd/integer.hpp"

namespace cornet::detail::fd {

class Wide {
    using Half = unsigned __int128;

public:
    static constexpr std::size_t bits = 256;

    Wide(std::int64_t value = 0)  // NOLINT(google-explicit-constructor)
        : high_(value < 0 ? ~Half{0} : 0), low_(static_cast<Half>(value)) {}
    explicit Wide(Int value) : Wide(value.is_small() ? Wide(value.small()) : of_large(value)) {}

    [[nodiscard]] Int to_int(Store& store) const;

    friend bool operator==(const Wide&, const Wide&) = default;
    friend std::strong_ordering operator<=>(Wide a, Wide b) {
        if (a.high_ == b.high_) return a.low_ <=> b.low_;
        return static_cast<__int128>(a.high_) <=> static_cast<__int128>(b.high_);
    }

    friend Wide operator+(Wide a, Wide b) {
        const Half low = a.low_ + b.low_;
        return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
    }
    friend Wide operator-(Wide a, Wide b) { return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_}; }
    Wide operator-() const { return 0 - *this; }
    Wide& operator+=(Wide other) { return *this = *this + other; }

    /// Long multiplication, less all that lies beyond the last bit. In two's complement that needs no signs.
    friend Wide operator*(Wide a, Wide b) {
        const auto lower = [](Wide n) { return Half{static_cast<std::uint64_t>(n.low_)}; };
        const auto upper = [](Wide n) { return n.low_ >> 64; };
        const auto middle = [](Half product) { return Wide(product >> 64, product << 64); };
        const Wide ends(a.high_ * b.low_ + a.low_ * b.high_ + upper(a) * upper(b), lower(a) * lower(b));
        return ends + middle(lower(a) * upper(b)) + middle(upper(a) * lower(b));
    }

    /// Rounds down. The divisor is positive.
    friend Int quotient(Store& store, Wide a, Wide b);

private:
    Wide(Half high, Half low) : high_(high), low_(low) {}

    static Wide of_large(Int value) {
        const std::span<const std::uint64_t> limbs = value.limbs();
        const auto limb = [&](std::size_t i) { return Half{i < limbs.size() ? limbs[i] : 0}; };
        const Wide size(limb(3) << 64 | limb(2), limb(1) << 64 | limb(0));
        return value.signed_limb_count() < 0 ? -size : size;
    }

    Half high_;
    Half low_;
};

}  // namespace cornet::detail::fd
