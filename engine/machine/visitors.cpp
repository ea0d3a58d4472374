// Most of the host's objects only pass through a query, and the host expects them back when that closes. A sweep comes
// far too seldom for that, since it reads every clause. But a clause notes the objects that it holds when it is added,
// and all else that can hold one is usually small.
#include "machine/collector.hpp"

namespace cornet::detail {

void release_visitors(Machine& m) noexcept try {
    constexpr std::ptrdiff_t cells_per_query = 4096;  // what each close may spend on this, on average
    m.visitors_debt -= cells_per_query;
    if (m.visitors_debt > 0) return;

    const Memory::Overdraft room_to_work(m.memory);
    WordMap<bool> in_queries(&m.account);
    std::size_t cost = m.atoms.visitors().size();
    const auto stored = [&](std::span<const Cell> image) {
        cost += 1 + image.size();
        for_each_cell(image, [&](Cell cell) {
            if (cell.is_handle(Handle::object)) m.atoms.note_stored(cell);
        });
    };
    // A stack may hold garbage, so every word that could be a handle counts as one.
    const auto passing = [&](std::span<const Cell> words) {
        cost += 1 + words.size();
        for (const Cell word : words) {
            if (word.is_handle(Handle::object) && in_queries.find(word.bits) == nullptr)
                in_queries.add(word.bits, true);
        }
    };
    for (const Owned<Fiber>& fiber : m.fibers()) {
        for (const std::span<const Cell> stack : m.contents(*fiber)) {
            fiber->state == Fiber::State::idle ? stored(stack) : passing(stack);  // its global variables, if it is idle
        }
        for (const Scope& scope : fiber->scopes) {
            passing({&scope.term, 1});
            passing(scope.solutions);
        }
    }
    m.globals.for_each([&](std::uint64_t /*name*/, const Global& global) {
        if (global.image) stored(*global.image);
    });
    m.coroutines.for_each([&](std::uint64_t /*handle*/, const Owned<Coroutine>& each) {
        stored(each->goal);
        stored(each->posted);
    });
    if (m.tables) m.tables->for_each_image(stored);
    m.visitors_debt = static_cast<std::ptrdiff_t>(cost);
    m.atoms.release_visitors([&](Cell handle) { return in_queries.find(handle.bits) != nullptr; });
} catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the sweeper releases them in the end
}

}  // namespace cornet::detail
