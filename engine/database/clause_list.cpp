#include "database/clause_list.hpp"

#include <algorithm>
#include <array>

namespace cornet::detail {
namespace {

constexpr std::uint32_t indexed_arguments = ClauseList::indexed_arguments;
constexpr int deep_nodes = 48;  // a deep position hashes this many subterms
constexpr std::size_t most_indexes = 8;
constexpr std::size_t reviewed_clauses = 4096;  // from each end

constexpr std::uint32_t shallow(std::uint32_t argument) { return 1U << argument; }
constexpr std::uint32_t deep(std::uint32_t argument) { return 1U << (argument + indexed_arguments); }

/// The arguments of a call, on the heap, or of a clause, in its image.
class Arguments {
public:
    explicit Arguments(std::span<const Cell> call) : cells_(call) {}
    Arguments(const Clause& clause, std::uint32_t arity)
        : cells_(clause.image().first(arity)), base_(Cell(Tag::reference, cells_.data()).bits) {}

    /// Which of the `wanted` positions hold no variable.
    [[nodiscard]] std::uint32_t bound(std::uint32_t wanted) const {
        std::uint32_t positions = 0;
        for (std::uint32_t i = 0; i < std::min<std::size_t>(cells_.size(), indexed_arguments); ++i) {
            if (resolve(cells_[i]).is_variable()) continue;
            positions |= shallow(i);
            std::uint64_t ignored = 0;
            int budget = deep_nodes;
            if ((wanted & deep(i)) != 0 && hash(cells_[i], budget, ignored)) positions |= deep(i);
        }
        return positions & wanted;
    }

    /// A hash of the positions, or zero if one of them is open.
    [[nodiscard]] std::uint64_t key(std::uint32_t positions) const {
        std::uint64_t key = 0;
        for (std::uint32_t rest = positions & (deep(0) - 1); rest != 0; rest &= rest - 1) {
            const auto i = static_cast<std::uint32_t>(std::countr_zero(rest));
            int budget = (positions & deep(i)) != 0 ? deep_nodes : 1;
            if (const Cell cell = resolve(cells_[i]); !cell.is_pointer()) {
                key = mix(key, cell.bits);
            } else if (!hash(cells_[i], budget, key)) {
                return 0;
            }
        }
        return key | 1;
    }

private:
    [[nodiscard]] Cell resolve(Cell cell) const {
        if (base_ == 0) return cell.deref();
        return cell.is_pointer() ? Cell(cell.bits + base_) : cell;
    }

    /// Hashes the first `budget` subterms, which also bounds the recursion. False if one is a variable.
    [[gnu::noinline]] bool hash(Cell cell, int& budget, std::uint64_t& key) const {
        cell = resolve(cell);
        if (cell.is_variable()) return false;
        --budget;
        key = mix(key, cell.is_box() ? hash_of_box(cell.address()) : selection_key(cell).bits);
        for (std::uint32_t i = 0; cell.is_compound() && i < cell.arity() && budget > 0; ++i) {
            if (!hash(cell.arguments()[i], budget, key)) return false;
        }
        return true;
    }

    std::span<const Cell> cells_;
    std::uint64_t base_ = 0;
};

auto editor_of(Links& links) {
    return [&links](Place place) -> Link& { return links.edit(place); };
}

auto editor_of(Seats& seats) {
    return [&seats](Place place) -> Link& { return seats.edit(place).link; };
}

}  // namespace

[[gnu::always_inline]] inline void ClauseList::Chain::insert(Place place, bool at_front, auto link_at) {
    const Place next = at_front ? first : nowhere;
    Link& link = link_at(place);
    Place& back = next != nowhere ? link_at(next).previous : last;
    if (back != nowhere) link_at(back).next = place;
    link = {next, std::exchange(back, place)};
    if (first == next) first = place;
}

[[gnu::always_inline]] inline void ClauseList::Chain::remove(Place place, auto link_at) {
    Link& link = link_at(place);
    Place& back = link.next != nowhere ? link_at(link.next).previous : last;
    if (link.previous != nowhere) link_at(link.previous).next = link.next;
    back = link.previous;
    if (first == place) first = link.next;
    link = {};
}

void ClauseList::Index::enter(Place place, std::uint64_t key, bool at_front) {
    links.resize(std::size_t{place} + 1);
    Chain* const known = key == 0 ? &open : keyed.find(key);
    (known != nullptr ? *known : keyed.add(key, {})).insert(place, at_front, editor_of(links));
}

void ClauseList::Index::remove(Place place, std::uint64_t key) {
    Chain& left = chain(key);
    left.remove(place, editor_of(links));
    if (key != 0 && left.last == nowhere) keyed.erase(key);
}

[[gnu::always_inline]] inline const Clause* ClauseList::make_clause(const Clause& header, std::span<const Cell> image) {
    auto* const clause = new (account().allocate_shared(sizeof(Clause) + image.size_bytes())) Clause(header);
    clause->size = static_cast<std::uint32_t>(image.size());
    std::copy(image.begin(), image.end(), reinterpret_cast<Cell*>(clause + 1));
    return clause;
}

Place ClauseList::add(const Clause& header, std::span<const Cell> image, std::uint32_t arity, bool has_addresses) {
    if (!books_) books_ = make_owned<Books>(account(), account());
    Books& books = *books_;
    const bool is_reused = books.vacant != nowhere;
    const Place place = is_reused ? books.vacant : books.first_unused;
    if (place == Link::outside) resource_error("clauses");
    seats_.resize(std::size_t{place} + 1);
    Seat& seat = seats_.edit(place);
    const Clause* const clause = make_clause(header, image);
    books.vacant = is_reused ? seat.note : nowhere;
    books.first_unused += is_reused ? 0 : 1;
    seat = {.clause = clause, .born = header.serial, .link = {}};
    ++linked_;
    ++size_;
    try {
        all_.insert(place, header.at_front, editor_of(seats_));
        const bool is_left_to_builder = books.unindexed != nowhere && !header.at_front;
        for (const auto& index : std::span(books.indexes).first(books.indexes.size() - (is_left_to_builder ? 1 : 0))) {
            // A large table outlasts the query, and in one step could take all the reserve.
            if (const std::size_t growth = index->keyed.bytes_to_grow(); growth > Slabs::largest_block)
                account().memory.require(growth, Memory::Line::lasting);
            index->enter(place, Arguments(*clause, arity).key(index->positions), header.at_front);
        }
    } catch (...) {
        doom(place, header.serial);
        throw;
    }
    if (books.until_review > 0) --books.until_review;
    books.has_had_rules = books.has_had_rules || !header.is_fact;
    books.has_had_addresses = books.has_had_addresses || has_addresses;
    return place;
}

void ClauseList::rewrite(Place place, std::span<const Cell> image) {
    Seat& seat = seats_.edit(place);
    const Seat old = seat;
    seat.clause = make_clause(*old.clause, image);
    account().refund_shared(old.clause);
    old.let_go(account().memory);
}

void ClauseList::set_death(Place place, Generation died, std::uint32_t arity) {
    Seat& seat = seats_.edit(place);
    CORNET_ASSERT(!seat.is_doomed && seat.is_erased() == (died == never));
    size_ = died == never ? size_ + 1 : size_ - 1;
    if (is_skipped(place)) {
        if (comes_before(place, all_.first, nullptr)) all_.first = place;
        for (const auto& index : books_->indexes) {
            if (!index->has(place)) continue;
            const std::uint64_t key = Arguments(*seat.clause, arity).key(index->positions);
            const Place first = (key == 0 ? index->open : *index->keyed.look_up(key)).first;
            if (comes_before(place, first, &index->links)) index->chain(key).first = place;
        }
    }
    seat.died = died;
}

/// Whether scans have moved the start of a chain past a clause. Only skipped ones can be before it, or in between.
bool ClauseList::comes_before(Place place, Place first, const Links* links) const {
    const auto link = [&](Place at) { return links != nullptr ? (*links)[at] : seats_[at].link; };
    if (place == first || (link(place).previous != nowhere && !is_skipped(link(place).previous))) return false;
    for (; place != first && is_skipped(place); place = link(place).next) account().memory.fuel().owe(1);
    return place == first;
}

void ClauseList::touch(Place place, std::uint32_t arity) {
    const Clause& clause = *seats_.edit(place).clause;
    for (const auto& index : books_->indexes) {
        if (index->has(place)) index->chain(Arguments(clause, arity).key(index->positions));
    }
}

void ClauseList::remove_first_doomed(std::uint32_t arity) {
    Books& books = *books_;
    const Place place = books.doomed;
    Seat& seat = seats_.edit(place);
    for (const auto& index : books.indexes) {
        if (index->has(place)) index->remove(place, Arguments(*seat.clause, arity).key(index->positions));
    }
    if (books.unindexed == place) books.unindexed = seat.link.next;
    if (seat.link.is_linked()) all_.remove(place, editor_of(seats_));
    move_first(books.doomed, books.vacant);
    account().refund_shared(seat.clause);
    seat.let_go(account().memory);
    seat.clause = nullptr;
    if (--linked_ == 0) drop_indexes();
}

void ClauseList::drop_indexes() {
    books_->indexes.clear();
    books_->unindexed = nowhere;
    books_->until_review = 0;
    forget_plans();
}

bool ClauseList::compact() {
    if (has_erased() || !account().memory.has_room(2 * (size_ + 1) * sizeof(Seat), Memory::Line::lasting)) return false;
    Seats packed(&account());
    try {
        packed.resize(size_);
    } catch (const Fault&) {
        return false;
    }
    Place count = 0;
    for_each_place([&](Place place) {
        Seat& seat = packed.edit(count) = seats_[place];
        seat.hold();
        seat.link = {count + 1 < size_ ? count + 1 : nowhere, count > 0 ? count - 1 : nowhere};
        ++count;
    });
    account().memory.fuel().owe(seats_.size());
    seats_.swap(packed);
    all_ = count > 0 ? Chain{0, count - 1} : Chain{};
    books_->vacant = nowhere;
    books_->first_unused = count;
    drop_indexes();
    return true;
}

void ClauseList::share(const ClauseList& other) {
    if (!other.books_) return;
    books_ = make_owned<Books>(account(), account());
    static_cast<Tallies&>(*books_) = *other.books_;
    for (const auto& original : other.books_->indexes) {
        Index& index = *books_->indexes.emplace_back(make_owned<Index>(account(), account(), original->positions));
        index.keyed.share(original->keyed);
        index.open = original->open;
        index.links.share(original->links);
    }
    seats_.share(other.seats_);
    all_ = other.all_;
    linked_ = other.linked_;
    size_ = other.size_;
}

[[gnu::noinline]] Place ClauseList::skip_erased(Index& index, std::uint64_t key) {
    Place& first = index.chain(key).first;
    while (is_skipped(first)) first = index.links[first].next;
    return first;
}

void ClauseList::prepare_for(Fuel& fuel, std::uint32_t arguments, std::uint32_t arity) {
    if (linked_ < few_clauses) return;
    review(arity);
    const Positions bound = (arguments | arguments << indexed_arguments) & books_->useful;
    if (bound == 0) return;
    plan(fuel, bound, arity);
    const bool is_served = !books_->plans.empty() || books_->indexes.size() == most_indexes;
    if (!is_served) out_of_memory(index_bytes());
}

[[gnu::noinline, gnu::flatten]] auto ClauseList::choose_index(Fuel& fuel, std::span<const Cell> arguments)
    -> std::pair<Index*, std::uint64_t> {
    const Arguments call(arguments);
    const Positions bound = call.bound(books_->useful);
    if (bound == 0) return {};
    const auto known = std::ranges::find(books_->plans, bound, &Plan::bound);
    Index* const index =
        known != books_->plans.end() ? known->index : plan(fuel, bound, static_cast<std::uint32_t>(arguments.size()));
    return {index, index != nullptr ? call.key(index->positions) : 0};
}

void ClauseList::forget_plans() {
    books_->plans.clear();
    books_->decisive = nullptr;
}

[[gnu::noinline]] void ClauseList::review(std::uint32_t arity) {
    std::array<std::size_t, 2 * std::size_t{indexed_arguments}> counts{};
    Positions compound = 0;
    std::size_t sampled = 0;
    const auto sample = [&](const Seat& seat) {
        if (seat.is_erased()) return;
        const Clause& clause = *seat.clause;
        ++sampled;
        for (Positions rest = Arguments(clause, arity).bound(~0U); rest != 0; rest &= rest - 1) {
            ++counts[static_cast<std::size_t>(std::countr_zero(rest))];
        }
        for (std::uint32_t i = 0; i < std::min(arity, indexed_arguments); ++i) {
            if (clause.image()[i].is_compound()) compound |= deep(i);
        }
    };
    Place early = all_.first;
    for (std::size_t left = reviewed_clauses; left > 0 && early != nowhere; --left, early = seats_[early].link.next)
        sample(seats_[early]);
    Place late = early != nowhere ? all_.last : nowhere;
    for (std::size_t left = reviewed_clauses; left > 0 && late != early; --left, late = seats_[late].link.previous)
        sample(seats_[late]);
    const Positions before = std::exchange(books_->useful, 0);
    for (std::uint32_t i = 0; i < indexed_arguments; ++i) {
        if (2 * counts[i] < sampled) continue;
        books_->useful |= shallow(i);
        // Looking deeper must not send many more clauses to the open chain.
        if (8 * counts[i + indexed_arguments] >= 7 * counts[i]) books_->useful |= deep(i) & compound;
    }
    forget_plans();
    // A queue or a store keeps its shape, and need not be looked at so often.
    books_->until_review = std::max(linked_, 4 * few_clauses) * (books_->useful == before ? 4 : 1);
}

/// An index is only a short cut. Where there is no memory for one, the call tries more clauses.
[[gnu::noinline]] ClauseList::Index* ClauseList::plan(Fuel& fuel, Positions bound, std::uint32_t arity) {
    if (books_->unindexed != nowhere && has_room_for_index()) finish_index(fuel, arity);
    const bool is_finished = books_->unindexed == nowhere;
    Index* best = nullptr;
    for (const auto& index : std::span(books_->indexes).first(books_->indexes.size() - (is_finished ? 0 : 1))) {
        if ((index->positions & ~bound) != 0) continue;
        if (best == nullptr || index->positions == bound || index->keyed.size() > best->keyed.size())
            best = index.get();
        if (index->positions == bound) break;
    }
    const bool good_enough = best != nullptr && (best->positions == bound || 2 * best->keyed.size() >= size());
    if (!good_enough && books_->indexes.size() < most_indexes) {
        if (!is_finished || !has_room_for_index()) return best;
        best = books_->indexes.emplace_back(make_owned<Index>(account(), account(), bound)).get();
        // From the very first, since a transaction may bring back those that scans skip.
        Place& start = books_->unindexed = all_.first != nowhere ? all_.first : all_.last;
        for (; seats_[start].link.previous != nowhere; fuel.owe(1)) start = seats_[start].link.previous;
        finish_index(fuel, arity);
    }
    if (best == nullptr) return nullptr;
    books_->plans.push_back({bound, best});
    const bool is_single = std::has_single_bit(best->positions & (deep(0) - 1));
    if (is_single && 2 * best->keyed.size() >= size()) books_->decisive = best;
    return best;
}

std::size_t ClauseList::index_bytes() const {
    constexpr std::size_t table_per_clause = 80;  // while it doubles
    return size() * table_per_clause + seats_.size() * sizeof(Link);
}

bool ClauseList::has_room_for_index() const { return account().memory.has_room(index_bytes(), Memory::Line::lasting); }

void ClauseList::finish_index(Fuel& fuel, std::uint32_t arity) {
    constexpr std::size_t cost_per_clause = 16;  // it waits for memory
    Index& index = *books_->indexes.back();
    for (Place& next = books_->unindexed; next != nowhere; next = seats_[next].link.next) {
        fuel.burn(cost_per_clause);
        if (seats_[next].is_doomed || index.has(next)) continue;  // one added at the front meanwhile may lie ahead
        index.enter(next, Arguments((*this)[next], arity).key(index.positions), false);
    }
}

}  // namespace cornet::detail
