#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/memory.hpp"

namespace cornet::detail {

/// A fixed number of bits, all clear at first.
class Bitmap {
public:
    static constexpr std::size_t word_bits = 64;

    Bitmap(std::size_t size, std::pmr::memory_resource* account) : words_(size / word_bits + 1, account) {}

    [[nodiscard]] bool test(std::size_t i) const { return (words_[i / word_bits] & bit(i)) != 0; }
    void set(std::size_t i) { words_[i / word_bits] |= bit(i); }

    void set_range(std::size_t first, std::size_t end) {
        for (; first < end && first % word_bits != 0; ++first) set(first);
        for (; first + word_bits <= end; first += word_bits) words_[first / word_bits] = ~std::uint64_t{0};
        for (; first < end; ++first) set(first);
    }

    /// Sets a bit, and tells whether it was set already.
    bool test_and_set(std::size_t i) {
        const bool was_set = test(i);
        set(i);
        return was_set;
    }

    /// Calls `visit(i)` for each bit that is set, in order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
                visit(word * word_bits + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }

    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

    static constexpr std::uint64_t bit(std::size_t i) { return std::uint64_t{1} << (i % word_bits); }

private:
    Vector<std::uint64_t> words_;
};

}  // namespace cornet::detail
