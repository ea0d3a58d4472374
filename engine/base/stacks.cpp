#include "base/stacks.hpp"

namespace cornet::detail {
namespace {

/// Where a stack starts. The heap comes first.
std::size_t offset_of(const Stacks::Shape& shape, std::size_t index) {
    if (index == 0) return 0;
    return round_up(shape.budget, granule()) + (index - 1) * shape.others + index * (shape.slack() + granule());
}

}  // namespace

/// Makes the first `bytes` usable, and the slack beyond them.
bool Region::commit(std::size_t bytes) {
    const std::size_t wanted = std::min(round_up(bytes, granule()), capacity_) + slack_;
    if (wanted > committed_ && commit_pages(begin_ + committed_, wanted - committed_)) committed_ = wanted;
    return wanted <= committed_;
}

bool Region::try_extend(const void* top, std::size_t more) {
    CORNET_ASSERT(contains(top));
    const std::size_t used = bytes_below(top);
    const bool fits = more <= capacity_ && used <= capacity_ - more;
    if (fits && used + more <= paid_) return true;
    // What is in use gets its slack even if it cannot be paid for, since handling that error takes a few more steps.
    if (!commit(used) || !fits) return false;
    if (!memory_.has_room(round_up(used + more, granule()) - paid_) || !commit(used + more)) return false;
    take(begin_ + used + more);
    return true;
}

void Region::take(const void* top) {
    if (bytes_below(top) <= paid_) return;
    const std::size_t wanted = round_up(bytes_below(top), granule());
    if (!commit(wanted)) out_of_memory(wanted);
    memory_.take(use_, wanted - std::exchange(paid_, wanted));

    // Both of these split the mapping, and a process may have only so many. Small stacks need neither.
    if (is_large_ || paid_ < std::min(huge_page, capacity_ / 2)) return;
    is_large_ = true;
    forbid_pages(begin_ + capacity_ + slack_, granule());
    constexpr std::size_t least_for_huge_pages = 32 * huge_page;  // or their rounding would strain the budget
    if (capacity_ >= least_for_huge_pages) prefer_huge_pages(begin_ + huge_page, capacity_ - huge_page);
}

void Region::shrink(std::size_t bytes) {
    const std::size_t kept = round_up(bytes, granule());
    if (kept >= paid_) return;
    discard_pages(begin_ + kept, std::exchange(committed_, kept) - kept);
    commit(kept);  // no more than has just been given back
    memory_.refund(use_, std::exchange(paid_, kept) - kept);
}

std::int64_t Stacks::Shape::stride() const {
    constexpr std::size_t least = 16;
    return static_cast<std::int64_t>(std::clamp<std::size_t>(budget / 32 / stretch_bytes, least, Fuel::longest_stride));
}

/// Calls and steps each have a stride. A stretch may end in one more instruction, and the widest call needs the rest.
std::size_t Stacks::Shape::slack() const {
    return round_up(3 * static_cast<std::size_t>(stride()) * stretch_bytes + (std::size_t{64} << 10), granule());
}

Stacks::Stacks(Memory& memory, Shape shape, Pages pages)
    : memory_(memory),
      shape_(shape),
      pages_(std::move(pages)),
      heap(region(0, Use::terms)),
      trail(region(1, Use::calls)),
      frames(region(2, Use::calls)),
      choices(region(3, Use::calls)) {}

Region Stacks::region(std::size_t index, Use use) const {
    const std::size_t capacity = index == 0 ? round_up(shape_.budget, granule()) : shape_.others;
    return {memory_, use, pages_.begin() + offset_of(shape_, index), capacity, shape_.slack()};
}

std::unique_ptr<Stacks> Stacks::make(Memory& memory, Shape shape) {
    Pages pages(offset_of(shape, 4), shape.budget + shape.budget / 4);  // malloc must be able to serve the budget too
    return std::unique_ptr<Stacks>(pages ? new Stacks(memory, shape, std::move(pages)) : nullptr);
}

std::unique_ptr<Stacks> Stacks::first(Memory& memory) {
    constexpr std::size_t largest_budget = std::min<std::uint64_t>(std::uint64_t{1} << 38, largest_size / 4 * 3);
    std::size_t budget = std::min(memory.limit(), largest_budget);
    for (std::size_t others = budget; budget > granule(); others -= others / 8) {
        budget = std::min(budget, 6 * others);
        if (std::unique_ptr<Stacks> stacks = make(memory, {budget, round_up(others, granule())})) {
            memory.set_limit(budget);
            return stacks;
        }
    }
    out_of_memory();
}

}  // namespace cornet::detail
