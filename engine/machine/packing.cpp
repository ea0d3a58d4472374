// Sharing a few sets of stacks among any number of fibers.
//
// A set takes gigabytes of address space, so a small fiber that waits gives up its set when another needs one: its
// four stacks are copied into one block of just their size. A large fiber keeps its set for as long as the engine may
// have more of them, since copying it at each turn would cost more than the turn.
//
// A packed fiber may come back in another set. All sets have one shape, and nothing in the stacks points into another
// fiber's, so it is enough to add one distance to every word that points into the old set.
#include <algorithm>

#include "machine/collector.hpp"
#include "machine/globals.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t small_cells = 1536;

std::array<Region*, 4> regions_of(Stacks& stacks) {
    return {&stacks.heap, &stacks.trail, &stacks.frames, &stacks.choices};
}

std::size_t total_size(const std::array<std::span<const Cell>, 4>& stacks) {
    return stacks[0].size() + stacks[1].size() + stacks[2].size() + stacks[3].size();
}

class Relocation {
public:
    Relocation(const std::byte* from, const Pages& to)
        : from_(reinterpret_cast<std::uintptr_t>(from)),
          size_(to.size()),
          distance_(reinterpret_cast<std::uintptr_t>(to.begin()) - from_) {}

    /// A plain address looks like a reference, so this serves for the words of frames and choice points too. A dead
    /// slot may hold anything, and moving that does no harm.
    void operator()(Cell& word) const {
        const auto barrier = static_cast<std::uintptr_t>(word.as_private());
        const auto address = static_cast<std::uintptr_t>(word.bits);
        if (word.is_private(Private::barrier) && barrier - from_ < size_) {
            word = Cell::of_private(Private::barrier, barrier + distance_);
        } else if (word.is_pointer() && address - from_ < size_) {
            word.bits = address + distance_;
        }
    }

    template <class T>
    void operator()(T*& pointer) const {
        pointer = std::bit_cast<T*>(std::bit_cast<std::uintptr_t>(pointer) + distance_);
    }

private:
    std::uintptr_t from_;
    std::size_t size_;
    std::uintptr_t distance_;
};

void relocate(Fiber& fiber, Stacks& home) {
    const Relocation move(fiber.packed_from, home.pages());
    for (std::size_t i = 0; Region* const region : regions_of(home)) {
        const std::span words(region->begin<Cell>(), fiber.packed_sizes[i++]);
        for (std::size_t at = 0; at < words.size(); ++at) {
            if (region == &home.heap && words[at].is_header()) {
                at += words[at].box_words();
            } else {
                move(words[at]);
            }
        }
    }
    auto& [top, boundary, old_top, pinned, floor, trail_top] = fiber.heap;
    for (Cell** each : {&top, &trail_top, &boundary, &old_top, &pinned, &floor}) move(*each);
    move(fiber.control.frame);
    move(fiber.control.choice);
    move(fiber.control.newest_scope);
    for (Cell*& cell : fiber.remembered) move(cell);
    for (Scope& scope : fiber.scopes) move(scope.choice);
    for_each_held_term(fiber, move);
}

}  // namespace

std::array<std::span<const Cell>, 4> Machine::contents(const Fiber& owner) {
    std::array<std::span<const Cell>, 4> parts;
    const bool is_running = &owner == fiber;
    const Stacks* const own = is_running ? stacks.get() : owner.stacks.get();
    if (own == nullptr) {
        const Cell* next = owner.packed.data();
        for (std::size_t i = 0; i < parts.size() && !owner.packed.empty(); next += parts[i++].size()) {
            parts[i] = {next, owner.packed_sizes[i]};
        }
        return parts;
    }
    const HeapRegisters& heap = is_running ? *this : owner.heap;
    const ControlRegisters& control = is_running ? *this : owner.control;
    parts[0] = {own->heap.begin<const Cell>(), heap.top};
    if (owner.state == Fiber::State::idle) return parts;
    parts[1] = {own->trail.begin<const Cell>(), heap.trail_top};
    parts[2] = {own->frames.begin<const Cell>(), reinterpret_cast<const Cell*>(frames_top(control))};
    parts[3] = {own->choices.begin<const Cell>(), reinterpret_cast<const Cell*>(control.choice + 1)};
    return parts;
}

/// During a Visit two fibers have each other's stacks, so this does not ask whose they are.
void Machine::for_each_choice(const std::function<void(const Choice&, const Cell* slots)>& visit) const {
    const auto in_stacks = [&](const Stacks& own, const Choice* newest) {
        const Choice* const first = own.choices.begin<Choice>() + 2;
        for (; newest != nullptr && newest >= first; --newest) visit(*newest, newest->frame->slots());
    };
    if (stacks) in_stacks(*stacks, choice);
    for (const Owned<Fiber>& each : fibers_) {
        if (each->stacks) in_stacks(*each->stacks, each->control.choice);
        if (each->packed.empty()) continue;
        // Here a frame is found by its distance from the first, which the bottom choice point knows.
        const auto [heap, trail, frame_cells, choice_cells] = each->packed_sizes;
        const Cell* const frames = each->packed.data() + heap + trail;
        const std::span choices(reinterpret_cast<const Choice*>(frames + frame_cells),
                                choice_cells * sizeof(Cell) / sizeof(Choice));
        for (const Choice& packed : choices.subspan(1)) {
            visit(packed, frames + (packed.frame->slots() - reinterpret_cast<Cell*>(choices[0].protect)));
        }
    }
}

/// Most of a small fiber's heap is garbage, so it is collected first, but only once it has doubled.
bool Machine::is_cheap_to_pack(Fiber& resident) {
    constexpr std::size_t least_garbage = 256;
    if (resident.is_calling_host && resident.locals.size() > 0) return false;  // the host's queries read those
    const std::size_t size = total_size(contents(resident));
    if (size <= resident.collection.tidy_at + least_garbage || resident.state != Fiber::State::open ||
        !fuel.is_interruptible) {
        return size <= small_cells;
    }
    const Visit visit(*this, resident);
    collect_heap(*this, true);
    const std::size_t live = total_size(contents(resident));
    resident.collection.tidy_at = 2 * live;
    return live <= small_cells;
}

/// Takes a fiber's stacks. Changes nothing if it throws.
std::unique_ptr<Stacks> Machine::evict(Fiber& resident) {
    save_globals(*this, resident);
    const std::array parts = contents(resident);
    if (resident.state == Fiber::State::open) {
        resident.packed.reserve(total_size(parts));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            resident.packed.insert(resident.packed.end(), parts[i].begin(), parts[i].end());
            resident.packed_sizes[i] = parts[i].size();
        }
        resident.packed_from = resident.stacks->pages().begin();
    }
    std::unique_ptr<Stacks> taken = std::move(resident.stacks);
    std::erase(residents_, &resident);
    if (resident.state == Fiber::State::idle) remove_fiber(resident);
    return taken;
}

void Machine::unpack(Fiber& homeless, std::unique_ptr<Stacks> home) noexcept {
    const Cell* next = homeless.packed.data();
    for (std::size_t i = 0; Region* const region : regions_of(*home)) {
        const Cell* const end = std::copy_n(next, homeless.packed_sizes[i], region->begin<Cell>());
        next += homeless.packed_sizes[i++];
        region->trim(end, granule());
        region->take(end);
    }
    fuel.owe(homeless.packed.size() / 8);
    if (homeless.packed.empty()) {
        Cell* const bottom = home->heap.begin<Cell>();
        homeless.heap = {bottom, bottom, bottom, bottom, bottom, home->trail.begin<Cell>()};
    } else if (homeless.packed_from != home->pages().begin()) {
        relocate(homeless, *home);
    }
    release(homeless.packed);
    homeless.stacks = std::move(home);
    residents_.push_back(&homeless);
}

/// Finds stacks for a fiber that has none. With two sets, a query and what it calls need not displace each other.
void Machine::lodge(Fiber& homeless) {
    const auto cheap = residents_.size() < 2
                           ? residents_.end()
                           : std::ranges::find_if(residents_, [&](Fiber* each) { return is_cheap_to_pack(*each); });
    if (cheap != residents_.end()) return unpack(homeless, evict(**cheap));
    if (residents_.size() < most_residents_ && memory.has_room(16 * granule())) {
        if (std::unique_ptr<Stacks> more = residents_.front()->stacks->another())
            return unpack(homeless, std::move(more));
        most_residents_ = residents_.size();
    }
    is_cheap_to_pack(*residents_.front());
    unpack(homeless, evict(*residents_.front()));
}

}  // namespace cornet::detail
