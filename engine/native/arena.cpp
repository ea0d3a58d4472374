#include "native/arena.hpp"

namespace cornet::detail::native {

Arena::Extent Arena::limit() const {
    constexpr std::size_t most_at_once = std::size_t{512} << 10;
    const std::size_t share = std::max(memory_.limit() / 8, paid_);
    const std::size_t room = std::min({share - paid_, memory_.available(Memory::Line::lasting) / 8, most_at_once});
    return {std::min(used_.code + room / 4 * 3, code_capacity), std::min(used_.data + room / 4, data_capacity)};
}

bool Arena::open() {
    // Where address space is short, malloc must still be able to serve the budget.
    if (!pages_) pages_ = Pages(code_capacity + data_capacity, memory_.limit() + memory_.limit() / 4);
    const std::size_t first = used_.code / granule() * granule();
    if (!pages_ || (first < executable_ && !set_executable(code() + first, executable_ - first, false))) return false;
    // What `clear` has left behind. It could not go then, since it may have been running.
    if (const std::size_t end = round_up(used_.code, granule()); end < executable_) {
        discard_pages(code() + end, executable_ - end);
        const std::size_t data_end = round_up(used_.data, granule());
        discard_pages(data() + data_end, data_capacity - data_end);
    }
    executable_ = first;
    return commit_pages(pages_.begin(), pages_.size());
}

bool Arena::close(Extent end) {
    used_ = end;
    pay();
    const std::size_t first = std::exchange(executable_, round_up(end.code, granule()));
    return set_executable(code() + first, executable_ - first, true);
}

void Arena::keep() {
    kept_.data = used_.data;
    kept_.code = executable_;
    clear();
}

void Arena::clear() noexcept {
    used_ = kept_;
    pay();
}

void Arena::pay() noexcept {
    memory_.refund(Use::machine_code, paid_);
    paid_ = used_.code - kept_.code + used_.data;
    memory_.take(Use::machine_code, paid_);
}

}  // namespace cornet::detail::native
