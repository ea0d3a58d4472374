// An open-addressing hash table from a non-zero 64-bit word to a small value.
#pragma once

#include <bit>
#include <cstdint>

#include "base/shared.hpp"

namespace cornet::detail {

/// Folds one more word into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

/// Where the word is only a hash of the real key, several entries may share it, and `matches` tells them apart.
/// With a SharedArray for its slots, clones can have it in common.
template <class Value, template <class> class Array = Vector>
class WordMap {
    static constexpr auto any = [](const Value&) { return true; };

public:
    template <class Resource>
    explicit WordMap(Resource* account) : slots_(account) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// To read a value. Null if there is none.
    template <class Matches = decltype(any)>
    [[nodiscard]] const Value* look_up(std::uint64_t key, Matches matches = any) const {
        const std::size_t i = locate(key, matches);
        return i != nowhere ? &slots_[i].value : nullptr;
    }

    /// The same, and to change it.
    template <class Matches = decltype(any)>
    [[nodiscard]] Value* find(std::uint64_t key, Matches matches = any) {
        const std::size_t i = locate(key, matches);
        return i != nowhere ? &edit(i).value : nullptr;
    }

    /// Starts to fetch where a key would be, so that other work can go on meanwhile.
    void prefetch(std::uint64_t key) const {
        if (!slots_.empty()) __builtin_prefetch(&slots_[home(key)]);
    }

    /// Spares a table that will soon be large the smaller sizes on the way.
    void reserve(std::size_t entries) {
        if (entries * 3 > slots_.size() * 2) grow(std::max(std::bit_ceil(entries * 3 / 2 + 1), fewest_slots));
    }

    /// Makes room, so that the next add cannot fail.
    void reserve_one() {
        if (is_full()) grow(slots_.empty() ? fewest_slots : slots_.size() * 2);
    }

    /// What one more entry would allocate.
    [[nodiscard]] std::size_t bytes_to_grow() const { return is_full() ? 2 * slots_.size() * sizeof(Slot) : 0; }

    /// Adds an entry without looking for an equal one.
    Value& add(std::uint64_t key, Value value) {
        reserve_one();
        Value& added = place(key, std::move(value));
        ++size_;
        return added;
    }

    template <class Matches = decltype(any)>
    void erase(std::uint64_t key, Matches matches = any) {
        std::size_t hole = locate(key, matches);
        if (hole == nowhere) return;
        // Copying a page can fail, and must not do so with the entries half moved.
        for (std::size_t i = hole; is_shared && slots_[i].key != 0; i = next(i)) edit(i);
        for (std::size_t i = next(hole); slots_[i].key != 0; i = next(i)) {
            const bool may_move_back = ((i - home(slots_[i].key)) & mask_) >= ((i - hole) & mask_);
            if (!may_move_back) continue;
            edit(hole) = std::move(edit(i));
            hole = i;
        }
        edit(hole) = Slot{};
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

    void share(const WordMap& other) {
        slots_.share(other.slots_);
        size_ = other.size_;
        mask_ = other.mask_;
        shift_ = other.shift_;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        Value value{};
    };

    static constexpr bool is_shared = !std::is_same_v<Array<Slot>, Vector<Slot>>;
    static constexpr std::size_t fewest_slots = 4;  ///< so that one is always empty, and ends a search
    static constexpr std::size_t nowhere = ~std::size_t{0};

    [[nodiscard]] std::size_t home(std::uint64_t key) const { return (key * 0x9e3779b97f4a7c15U) >> shift_; }
    [[nodiscard]] std::size_t next(std::size_t i) const { return (i + 1) & mask_; }

    Slot& edit(std::size_t i) {
        if constexpr (is_shared) {
            return slots_.edit(i);
        } else {
            return slots_[i];
        }
    }

    template <class Matches>
    [[nodiscard]] std::size_t locate(std::uint64_t key, Matches matches) const {
        if (size_ == 0) return nowhere;
        for (std::size_t i = home(key); slots_[i].key != 0; i = next(i)) {
            if (slots_[i].key == key && matches(slots_[i].value)) return i;
        }
        return nowhere;
    }

    Value& place(std::uint64_t key, Value value) {
        std::size_t i = home(key);
        while (slots_[i].key != 0) i = next(i);
        return (edit(i) = Slot{key, std::move(value)}).value;
    }

    [[nodiscard]] bool is_full() const { return size_ * 3 >= slots_.size() * 2; }

    void grow(std::size_t slots) {
        Array<Slot> old(slots_.get_allocator());
        old.resize(slots);
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        shift_ = std::countl_zero(std::uint64_t{mask_});
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (old[i].key != 0) place(old[i].key, std::move(old[i].value));
        }
    }

    Array<Slot> slots_;
    std::size_t size_ = 0;
    std::size_t mask_ = 0;
    int shift_ = 0;
};

}  // namespace cornet::detail
