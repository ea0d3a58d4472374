// An open-addressing hash table from a non-zero 64-bit word to a small value.
#pragma once

#include <bit>
#include <cstdint>

#include "base/memory.hpp"

namespace cornet::detail {

/// Folds one more word into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

/// Where the word is only a hash of the real key, several entries may share it, and `matches` tells them apart.
template <class Value>
class WordMap {
    static constexpr auto any = [](const Value&) { return true; };

public:
    explicit WordMap(std::pmr::memory_resource* account) : slots_(account) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    template <class Matches = decltype(any)>
    [[nodiscard]] Value* find(std::uint64_t key, Matches matches = any) {
        Slot* slot = locate(key, matches);
        return slot != nullptr ? &slot->value : nullptr;
    }

    /// Starts to fetch where a key would be, so that other work can go on meanwhile.
    void prefetch(std::uint64_t key) const {
        if (!slots_.empty()) __builtin_prefetch(&slots_[home(key)]);
    }

    /// Spares a table that will soon be large the smaller sizes on the way.
    void reserve(std::size_t entries) {
        if (entries * 3 > slots_.size() * 2) grow(std::bit_ceil(entries * 3 / 2));
    }

    /// Makes room, so that the next add cannot fail.
    void reserve_one() {
        if (size_ * 3 >= slots_.size() * 2) grow(slots_.empty() ? 4 : slots_.size() * 2);
    }

    /// Adds an entry without looking for an equal one.
    Value& add(std::uint64_t key, Value value) {
        reserve_one();
        ++size_;
        return place(key, std::move(value));
    }

    template <class Matches = decltype(any)>
    void erase(std::uint64_t key, Matches matches = any) {
        const Slot* found = locate(key, matches);
        if (found == nullptr) return;
        auto hole = static_cast<std::size_t>(found - slots_.data());
        for (std::size_t i = next(hole); slots_[i].key != 0; i = next(i)) {
            const bool may_move_back = ((i - home(slots_[i].key)) & mask_) >= ((i - hole) & mask_);
            if (!may_move_back) continue;
            slots_[hole] = std::move(slots_[i]);
            hole = i;
        }
        slots_[hole] = Slot{};
        --size_;
    }

    void clear() {
        release(slots_);
        size_ = 0;
    }

    /// Calls `visit(key, value)` for each entry, in no useful order.
    template <class Visit>
    void for_each(Visit visit) {
        for (Slot& slot : slots_) {
            if (slot.key != 0) visit(slot.key, slot.value);
        }
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        Value value{};
    };

    [[nodiscard]] std::size_t home(std::uint64_t key) const { return (key * 0x9e3779b97f4a7c15U) >> shift_; }
    [[nodiscard]] std::size_t next(std::size_t i) const { return (i + 1) & mask_; }

    template <class Matches>
    Slot* locate(std::uint64_t key, Matches matches) {
        if (size_ == 0) return nullptr;
        for (std::size_t i = home(key); slots_[i].key != 0; i = next(i)) {
            if (slots_[i].key == key && matches(slots_[i].value)) return &slots_[i];
        }
        return nullptr;
    }

    Value& place(std::uint64_t key, Value value) {
        std::size_t i = home(key);
        while (slots_[i].key != 0) i = next(i);
        slots_[i] = Slot{key, std::move(value)};
        return slots_[i].value;
    }

    void grow(std::size_t slots) {
        Vector<Slot> old(slots, slots_.get_allocator());
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        shift_ = std::countl_zero(mask_);
        for (Slot& slot : old) {
            if (slot.key != 0) place(slot.key, std::move(slot.value));
        }
    }

    Vector<Slot> slots_;
    std::size_t size_ = 0;
    std::size_t mask_ = 0;
    int shift_ = 0;
};

}  // namespace cornet::detail
