#include "base/slabs.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

namespace cornet::detail {
namespace {

struct SizeClass {
    std::size_t index;
    std::size_t size;
};

/// Sizes go up by 16 bytes as far as 256, and then in eight steps to each doubling.
constexpr SizeClass class_of(std::size_t bytes) {
    const std::size_t last = std::max<std::size_t>(bytes, 1) - 1;
    const auto doublings = static_cast<std::size_t>(std::bit_width(last >> 8));
    const std::size_t steps = last >> (4 + doublings);
    return {8 * doublings + steps, (steps + 1) << (4 + doublings)};
}

static_assert(class_of(Slabs::largest_block).index == 63);

}  // namespace

void Slabs::reserve(std::size_t bytes, std::size_t spare) {
    space_ = Pages(round_up(bytes, slab_size), spare);
    first_unused_ = round_up(space_.size() / slab_size * sizeof(Slab), slab_size) / slab_size;
    if (space_ && !commit_pages(space_.begin(), first_unused_ * slab_size)) space_ = Pages();
    // Past the first megabyte, and only where their rounding does not strain the budget.
    constexpr std::size_t small_start = huge_page / 2;
    if (space_.size() >= 128 * huge_page) {
        const std::size_t skipped = first_unused_ * slab_size + small_start;
        prefer_huge_pages(space_.begin() + skipped, space_.size() - skipped);
    }
}

bool Slabs::is_full(const Slab& slab, std::size_t size) {
    return slab.free_blocks == nullptr && slab.carved + size > slab_size;
}

void Slabs::link(Slab*& list, Slab& slab) {
    slab.previous = nullptr;
    slab.next = std::exchange(list, &slab);
    if (slab.next != nullptr) slab.next->previous = &slab;
}

void Slabs::unlink(Slab*& list, Slab& slab) {
    (slab.previous != nullptr ? slab.previous->next : list) = slab.next;
    if (slab.next != nullptr) slab.next->previous = slab.previous;
}

Slabs::Slab* Slabs::take_empty() {
    Slab*& list = warm_ != nullptr ? warm_ : cold_;
    if (list == nullptr && first_unused_ < space_.size() / slab_size) link(list, *new (slabs() + first_unused_++) Slab);
    Slab* const slab = list;
    if (slab == nullptr || (slab == cold_ && !commit_pages(start_of(*slab), slab_size))) return nullptr;
    unlink(list, *slab);
    return slab;
}

void* Slabs::allocate(std::size_t bytes) {
    const auto [index, size] = class_of(bytes);
    if (with_room_[index] == nullptr) {
        Slab* const empty = take_empty();
        if (empty == nullptr) return nullptr;
        link(with_room_[index], *empty);
        ++in_use_;
    }
    Slab& slab = *with_room_[index];
    void* block = slab.free_blocks;
    if (block != nullptr) {
        slab.free_blocks = *static_cast<void**>(block);
    } else {
        block = start_of(slab) + slab.carved;
        slab.carved += static_cast<std::uint32_t>(size);
        if (slab.carved > slab.touched) waste_ += slab.carved - std::exchange(slab.touched, slab.carved);
    }
    ++slab.blocks;
    waste_ -= bytes;
    if (is_full(slab, size)) unlink(with_room_[index], slab);
    return block;
}

void Slabs::free(void* block, std::size_t bytes) {
    const auto [index, size] = class_of(bytes);
    Slab& slab = slabs()[static_cast<std::size_t>(static_cast<std::byte*>(block) - space_.begin()) / slab_size];
    if (is_full(slab, size)) link(with_room_[index], slab);
    *static_cast<void**>(block) = std::exchange(slab.free_blocks, block);
    waste_ += bytes;
    if (--slab.blocks > 0) return;
    unlink(with_room_[index], slab);
    slab.free_blocks = nullptr;
    slab.carved = 0;
    link(warm_, slab);
    --in_use_;
}

void Slabs::send_back(void* block, std::size_t bytes) noexcept {
    std::unique_lock lock(returning_);
    if (!is_left_) {
        auto* const sent = new (block) Returned{returned_.load(), bytes};
        while (!returned_.compare_exchange_weak(sent->next, sent)) continue;  // the engine may be taking the others
        return;
    }
    free(block, bytes);
    if (in_use_ > 0) return trim();
    lock.unlock();
    delete this;
}

void Slabs::free_returned() {
    for (Returned* rest = returned_.exchange(nullptr); rest != nullptr;) {
        Returned* const block = std::exchange(rest, rest->next);
        free(block, block->bytes);
    }
}

void Slabs::leave() noexcept {
    std::unique_lock lock(returning_);
    is_left_ = true;
    free_returned();
    if (in_use_ > 0) {
        trim();
        return space_.truncate(first_unused_ * slab_size);
    }
    lock.unlock();
    delete this;
}

void Slabs::trim() {
    while (Slab* const slab = warm_) {
        unlink(warm_, *slab);
        discard_pages(start_of(*slab), slab_size);
        waste_ -= std::exchange(slab->touched, 0);
        link(cold_, *slab);
    }
}

}  // namespace cornet::detail
