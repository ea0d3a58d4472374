#pragma once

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
    /// Sets all the bits of the word that holds one.
    void set_word(std::size_t i) { words_[i / word_bits] = ~std::uint64_t{0}; }
    void set(std::size_t i) { words_[i / word_bits] |= bit(i); }

    /// Sets a bit, and tells whether it was set already.
    bool test_and_set(std::size_t i) {
        const bool was_set = test(i);
        set(i);
        return was_set;
    }

    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

    static constexpr std::uint64_t bit(std::size_t i) { return std::uint64_t{1} << (i % word_bits); }

private:
    Vector<std::uint64_t> words_;
};

}  // namespace cornet::detail
