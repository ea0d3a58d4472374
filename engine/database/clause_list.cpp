#include "database/clause_list.hpp"

#include <algorithm>
#include <array>

namespace cornet::detail {
namespace {

constexpr std::uint32_t indexed_arguments = 16;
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

}  // namespace

void ClauseList::Chain::insert(Link& link, bool at_front) {
    link.next = at_front ? first : nullptr;
    link.previous = link.next != nullptr ? link.next->previous : last;
    if (link.previous != nullptr) link.previous->next = &link;
    (link.next != nullptr ? link.next->previous : last) = &link;
    if (first == link.next) first = &link;
}

void ClauseList::Chain::remove(Link& link) {
    if (link.previous != nullptr) link.previous->next = link.next;
    (link.next != nullptr ? link.next->previous : last) = link.previous;
    if (first == &link) first = link.next;
}

void ClauseList::Index::reserve_one() {
    keyed.reserve_one();
    if (unused == nullptr) unused = &links.emplace_back();
}

void ClauseList::Index::enter(Clause& clause, std::uint32_t arity, bool at_front) {
    Link* last = &clause.link;
    while (last->sibling != nullptr) last = last->sibling;
    Link& link = *(last->sibling = std::exchange(unused, unused->next));
    link = {.clause = &clause};
    const std::uint64_t key = Arguments(clause, arity).key(positions);
    Chain* chain = key == 0 ? &open : keyed.find(key);
    (chain != nullptr ? *chain : keyed.add(key, {})).insert(link, at_front);
}

ClauseList::~ClauseList() {
    for (Link* link = all_.last; link != nullptr;) free(*std::exchange(link, link->previous)->clause);
}

Clause& ClauseList::add(const Clause& header, std::span<const Cell> image, std::uint32_t arity) {
    if (!books_) books_ = make_owned<Books>(account_, account_);
    for (const auto& index : books_->indexes) index->reserve_one();
    auto* clause = new (account_.allocate(sizeof(Clause) + image.size_bytes())) Clause(header);
    clause->size = static_cast<std::uint32_t>(image.size());
    std::copy(image.begin(), image.end(), reinterpret_cast<Cell*>(clause + 1));

    clause->link.clause = clause;
    all_.insert(clause->link, clause->at_front);
    const bool is_left_to_builder = books_->unindexed != nullptr && !clause->at_front;
    for (const auto& index : std::span(books_->indexes).first(books_->indexes.size() - (is_left_to_builder ? 1 : 0))) {
        index->enter(*clause, arity, clause->at_front);
    }
    ++linked_;
    ++size_;
    if (books_->until_review > 0) --books_->until_review;
    return *clause;
}

void ClauseList::erase(Clause& clause, Generation generation) {
    clause.next_erased = std::exchange(books_->erased, &clause);
    clause.died = generation;
    --size_;
}

void ClauseList::remove(Clause& clause, std::uint32_t arity) {
    if (books_->unindexed == &clause.link) books_->unindexed = clause.link.next;
    all_.remove(clause.link);
    Link* link = &clause.link;
    for (auto each = books_->indexes.begin(); (link = link->sibling) != nullptr; ++each) {
        Index& index = **each;
        const std::uint64_t key = Arguments(clause, arity).key(index.positions);
        Chain& chain = key == 0 ? index.open : *index.keyed.find(key);
        chain.remove(*link);
        if (key != 0 && chain.last == nullptr) index.keyed.erase(key);
        link->next = std::exchange(index.unused, link);
    }
    free(clause);
    if (--linked_ > 0) return;
    books_->indexes.clear();
    forget_plans();
    books_->until_review = 0;
}

void ClauseList::free(Clause& clause) { account_.deallocate(&clause, sizeof(Clause) + clause.image().size_bytes()); }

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
    const auto sample = [&](const Clause& clause) {
        if (clause.is_erased()) return;
        ++sampled;
        for (Positions rest = Arguments(clause, arity).bound(~0U); rest != 0; rest &= rest - 1) {
            ++counts[static_cast<std::size_t>(std::countr_zero(rest))];
        }
        for (std::uint32_t i = 0; i < std::min(arity, indexed_arguments); ++i) {
            if (clause.image()[i].is_compound()) compound |= deep(i);
        }
    };
    const Link* link = all_.first;
    for (std::size_t left = reviewed_clauses; left > 0 && link != nullptr; --left, link = link->next)
        sample(*link->clause);
    const Link* late = link != nullptr ? all_.last : nullptr;
    for (std::size_t left = reviewed_clauses; left > 0 && late != link; --left, late = late->previous)
        sample(*late->clause);
    books_->useful = 0;
    for (std::uint32_t i = 0; i < indexed_arguments; ++i) {
        if (2 * counts[i] < sampled) continue;
        books_->useful |= shallow(i);
        // Looking deeper must not send many more clauses to the open chain.
        if (8 * counts[i + indexed_arguments] >= 7 * counts[i]) books_->useful |= deep(i) & compound;
    }
    forget_plans();
    books_->until_review = std::max(linked_, 4 * few_clauses);
}

/// An index is only a short cut. Where there is no memory for one, the call tries more clauses.
[[gnu::noinline]] ClauseList::Index* ClauseList::plan(Fuel& fuel, Positions bound, std::uint32_t arity) {
    if (books_->unindexed != nullptr && has_room_for_index()) finish_index(fuel, arity);
    const bool is_finished = books_->unindexed == nullptr;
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
        best = books_->indexes.emplace_back(make_owned<Index>(account_, account_, bound)).get();
        books_->unindexed = all_.first;
        finish_index(fuel, arity);
    }
    if (best == nullptr) return nullptr;
    books_->plans.push_back({bound, best});
    const bool is_single = std::has_single_bit(best->positions & (deep(0) - 1));
    if (is_single && 2 * best->keyed.size() >= size()) books_->decisive = best;
    return best;
}

bool ClauseList::has_room_for_index() const {
    constexpr std::size_t most_per_clause = 5 * sizeof(Link);  // a link, and a share of the table while that doubles
    return account_.memory.has_room(size() * most_per_clause, Memory::Line::lasting);
}

void ClauseList::finish_index(Fuel& fuel, std::uint32_t arity) {
    constexpr std::size_t cost_per_clause = 16;  // it waits for memory
    Index& index = *books_->indexes.back();
    for (Link*& next = books_->unindexed; next != nullptr; next = next->next) {
        fuel.burn(cost_per_clause);
        std::size_t entered = 0;  // one that was added at the front meanwhile may lie ahead
        for (const Link* link = next->sibling; link != nullptr; link = link->sibling) ++entered;
        if (next->clause->is_erased() || entered == books_->indexes.size()) continue;
        index.reserve_one();
        index.enter(*next->clause, arity, false);
    }
}

}  // namespace cornet::detail
