#include "base/memory.hpp"

#include <cstdlib>

#include "base/shared.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t block_overhead = 16;  // about what an allocator adds to each block

// AddressSanitizer sees the bounds of a block only if it comes from malloc.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool may_use_slabs = false;
#elif defined(__has_feature)
constexpr bool may_use_slabs = !__has_feature(address_sanitizer);
#else
constexpr bool may_use_slabs = true;
#endif

std::size_t charge_for(const Shared& block) { return sizeof(Shared) + block.bytes() + block_overhead; }

}  // namespace

void* Account::do_allocate(std::size_t bytes, std::size_t /*alignment*/) { return memory.allocate(use_, bytes); }

void Account::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    memory.refund(use_, bytes + block_overhead);
    memory.free(block, bytes, memory.slabs_->contains(block));
}

void* Account::allocate_shared(std::size_t bytes) {
    if (bytes / 8 > std::numeric_limits<std::uint32_t>::max()) out_of_memory(bytes);
    Slabs& slabs = *memory.slabs_;
    slabs.take_returns();
    void* const place = memory.allocate(use_, sizeof(Shared) + bytes);
    auto* const block =
        new (place) Shared{slabs.contains(place) ? &slabs : nullptr, 1, static_cast<std::uint32_t>(bytes / 8)};
    memory.shared_[static_cast<std::size_t>(use_)] += charge_for(*block);
    return block + 1;
}

void Account::refund_shared(const void* contents) {
    const std::size_t charge = charge_for(Shared::of(contents));
    memory.shared_[static_cast<std::size_t>(use_)] -= charge;
    memory.refund(use_, charge);
}

void* Memory::allocate_twin(std::size_t bytes) {
    void* const place = std::malloc(sizeof(Shared) + bytes);
    if (place == nullptr) out_of_memory(bytes);
    if (pays_for_twins) take(Use::clauses, bytes);
    return new (place) Shared{nullptr, 1, static_cast<std::uint32_t>(bytes / 8)} + 1;
}

void Memory::free_shared(const void* contents) noexcept {
    Shared& block = Shared::of(contents);
    const std::size_t bytes = sizeof(Shared) + block.bytes();
    if (block.home != nullptr && block.home != slabs_.get()) return block.home->send_back(&block, bytes);
    free(&block, bytes, block.home != nullptr);
}

void Memory::take_charges_of(const Memory& original) {
    for (std::size_t use = 0; use < use_count; ++use) {
        refund(static_cast<Use>(use), shared_[use]);
        take(static_cast<Use>(use), shared_[use] = original.shared_[use]);
    }
}

void Memory::set_limit(std::size_t limit) {
    limit_ = limit;
    draw_lines();
}

void Memory::set_quota(const Quota& quota) {
    quota_ = quota;
    draw_lines();
}

void Memory::draw_lines() {
    for (std::size_t line = 0; line < ceilings_.size(); ++line) {
        const std::size_t quarters = reserve_is_open_ ? line : 4;
        ceilings_[line] =
            std::min(limit_ - reserve_of(limit_) / 4 * quarters, quota_.limit - quota_.reserve / 4 * quarters);
    }
}

void Memory::open_reserve() {
    reserve_is_open_ = true;
    draw_lines();
}

void Memory::close_reserve_if_spare() {
    if (!reserve_is_open_ || available() < 2 * (quota_.limit < limit_ ? quota_.reserve : reserve_of(limit_))) return;
    reserve_is_open_ = false;
    draw_lines();
}

std::pair<Use, std::size_t> Memory::largest_use() const {
    Spending spent = spending_;
    for (std::size_t use = 0; use < use_count && quota_.limit < limit_; ++use) {
        spent[use] -= std::min(spent[use], (*quota_.before)[use]);
    }
    const auto largest = std::ranges::max_element(spent);
    return {static_cast<Use>(largest - spent.begin()), *largest};
}

bool Memory::fits_overdraft(std::size_t bytes) const {
    constexpr std::size_t least_overdraft = std::size_t{256} << 10;
    const std::size_t ceiling = limit_ + std::max(limit_ / 8, least_overdraft);
    return bytes <= ceiling - std::min(ceiling, used_);
}

bool Memory::make_room(std::size_t bytes, Line line) {
    if (overdrafts_ > 0) return fits_overdraft(bytes);
    const std::size_t cached = spent_on(Use::cache);
    if (cached == 0 || bytes > available(line) + cached + spent_on(Use::tables)) return false;
    std::size_t spare = limit_ / 16;  // so that the next charges, and the collector, have room too
    if (quota_.before != nullptr) {
        // A query may turn the cache over, but must not add what others had put there to its own budget.
        const std::size_t cached_before = (*quota_.before)[static_cast<std::size_t>(Use::cache)];
        if (used_ - cached + cached_before + bytes > quota_.limit - quota_.reserve) return false;
        spare = std::min(spare, quota_.reserve);
    }
    const auto is_enough = [&] {
        give_back();
        return bytes + spare < available(line);
    };
    shrink_cache(std::cref(is_enough));
    return bytes < available(line);
}

/// Freed memory is kept for reuse until the process would hold more than the budget for it.
void Memory::give_back() {
    slabs_->take_returns();
    if (slabs_->waste() > free_waste() / 2) slabs_->trim();
    if (loose_ < limit_ / 32) return;
    trim_malloc();
    loose_ = 0;
}

void* Memory::allocate(Use use, std::size_t bytes) {
    require(bytes, use == Use::tables ? Line::lasting : Line::work);
    void* block = nullptr;
    if (bytes <= Slabs::largest_block) {
        // Most engines stay small, and start sooner without slabs of their own.
        if (!has_slabs_ && may_use_slabs && mixed_ > std::min(limit_ / 16, std::size_t{1} << 20)) {
            slabs_->reserve(2 * limit_, 2 * limit_);
            has_slabs_ = true;
        }
        if (has_slabs_) block = slabs_->allocate(bytes);
        if (block == nullptr) mixed_ += bytes;
    } else {
        fuel_.owe(bytes / Fuel::bytes_per_unit / 4);  // for whatever is about to fill it
    }
    if (block == nullptr) block = std::malloc(bytes);
    if (block == nullptr) out_of_memory(bytes);
    take(use, bytes + block_overhead);
    if (bytes > huge_page) prefer_huge_pages(static_cast<std::byte*>(block), bytes);
    return block;
}

void Memory::free(void* block, std::size_t bytes, bool is_from_slabs) {
    if (is_from_slabs) return slabs_->free(block, bytes);
    std::free(block);
    if (bytes <= Slabs::largest_block) {
        mixed_ -= std::min(mixed_, bytes);  // another engine may have made it
    } else {
        loose_ = std::min(loose_ + bytes, limit_ - std::min(limit_, used_) + limit_ / 16);
    }
}

}  // namespace cornet::detail
