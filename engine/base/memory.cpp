#include "base/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/fault.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t block_overhead = 16;              // what malloc adds to each block
constexpr std::size_t granule = std::size_t{64} << 10;  // regions grow by this; a multiple of any page size
constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t largest_region = std::size_t{1} << 38;

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

/// Huge pages cut page faults and TLB misses in large stacks and tables. The advice may be ignored.
void prefer_huge_pages([[maybe_unused]] std::byte* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes < 2 * huge_page) return;
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    const std::size_t skipped = round_up(address, huge_page) - address;
    madvise(block + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

/// Null if the system refuses.
std::byte* reserve(std::size_t bytes) {
    void* space = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return space != MAP_FAILED ? static_cast<std::byte*>(space) : nullptr;
}

}  // namespace

std::size_t addressable_budget(std::size_t budget) {
    constexpr std::size_t stacks = 4;
    constexpr std::size_t shares = stacks + 4;  // and for malloc: the budget, the collector's scratch, and gaps
    for (budget = std::min(budget, largest_region); budget > granule; budget -= budget / 8) {
        const std::size_t bytes = shares * budget + stacks * Region::slack;
        if (std::byte* const space = reserve(bytes)) {
            munmap(space, bytes);
            break;
        }
    }
    return budget;
}

void Account::require(std::size_t bytes) {
    if (!can_pay(bytes) || (refusal_in > 0 && !is_overdrawing() && --refusal_in == 0)) resource_error("memory");
}

void* Account::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
    require(bytes);
    void* block = std::malloc(bytes);
    if (block == nullptr) resource_error("memory");
    used_ += bytes + block_overhead;
    prefer_huge_pages(static_cast<std::byte*>(block), bytes);
    return block;
}

void Account::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    std::free(block);
    refund(bytes + block_overhead);
}

Region::Region(Account& account) : account_(account), capacity_(round_up(account.limit(), granule)) {
    begin_ = reserve(capacity_ + slack);
    if (begin_ == nullptr) resource_error("memory");
}

Region::~Region() {
    munmap(begin_, capacity_ + slack);
    account_.refund(paid_);
}

void Region::extend(const void* top, std::size_t more) {
    if (!try_extend(top, more)) resource_error("memory");
}

bool Region::try_extend(const void* top, std::size_t more) {
    const std::size_t used = bytes_below(top);
    const std::size_t room = capacity_ + (account_.is_overdrawing() ? slack / 2 : 0);
    if (more > room || used > room - more) return false;
    if (used + more <= paid_) return true;
    const std::size_t wanted = round_up(used + more, granule);
    if (!account_.can_pay(wanted - paid_)) return false;
    account_.charge(wanted - paid_);
    const bool turns_large = paid_ < huge_page && wanted >= huge_page && capacity_ > huge_page;
    if (turns_large) prefer_huge_pages(begin_ + huge_page, capacity_ - huge_page);
    paid_ = wanted;
    return true;
}

void Region::trim(const void* top, std::size_t spare) {
    const std::size_t kept = round_up(bytes_below(top) + spare, granule);
    if (kept + spare >= paid_) return;
    madvise(begin_ + kept, std::min(paid_, capacity_) + slack - kept, MADV_DONTNEED);
    account_.refund(paid_ - kept);
    paid_ = kept;
}

}  // namespace cornet::detail
