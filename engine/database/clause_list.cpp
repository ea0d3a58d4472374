#include "database/clause_list.hpp"

#include <algorithm>
#include <array>

namespace cornet::detail {
namespace {

constexpr std::uint32_t indexed_arguments = 16;
constexpr int deep_nodes = 48;          // a deep position hashes this many subterms
constexpr std::size_t few_clauses = 8;  // fewer than this are simply tried in turn
constexpr std::size_t most_indexes = 8;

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
        key = mix(key,
                  cell.is_box() ? hash_cells({cell.address(), 1 + cell.payload().size()}) : selection_key(cell).bits);
        for (std::uint32_t i = 0; cell.is_compound() && i < cell.arity() && budget > 0; ++i) {
            if (!hash(cell.arguments()[i], budget, key)) return false;
        }
        return true;
    }

    std::span<const Cell> cells_;
    std::uint64_t base_ = 0;
};

/// A quick test on principal functors.
bool may_match(const Clause& clause, std::span<const Cell> arguments) {
    const Cell* image = clause.image().data();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Cell wanted = arguments[i].deref();
        const Cell stored = image[i];
        if (wanted.is_variable() || stored.is_variable()) continue;
        if (wanted.is_pointer() ? wanted.tag() != stored.tag() : wanted != stored) return false;
        if (wanted.is_structure() && *wanted.address() != *image_target(image, stored)) return false;
    }
    return true;
}

Link* first_match(Link* link, std::span<const Cell> arguments, Generation generation) {
    while (link != nullptr && !(link->clause->is_visible(generation) && may_match(*link->clause, arguments))) {
        link = link->next;
    }
    return link;
}

}  // namespace

Clause& Cursor::take(std::span<const Cell> arguments) {
    Link*& earlier =
        open == nullptr || (keyed != nullptr && keyed->clause->rank() < open->clause->rank()) ? keyed : open;
    Clause& clause = *earlier->clause;
    earlier = first_match(earlier->next, arguments, generation);
    return clause;
}

void ClauseList::Chain::insert(Link& link) {
    link.next = link.clause->at_front ? first : nullptr;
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

Link* ClauseList::Chain::start() {
    while (first != nullptr && first->clause->is_erased()) first = first->next;
    return first;
}

Link* ClauseList::Index::new_link(Clause& clause) {
    Link* const link = unused != nullptr ? std::exchange(unused, unused->next) : &links.emplace_back();
    *link = {.clause = &clause};
    return link;
}

ClauseList::~ClauseList() {
    for (Link* link = all_.last; link != nullptr;) free(*std::exchange(link, link->previous)->clause);
}

Clause& ClauseList::add(const Clause& header, std::span<const Cell> image, std::uint32_t arity) {
    if (!books_) books_ = make_owned<Books>(account_, account_);
    for (const auto& index : books_->indexes) index->keyed.reserve_one();
    auto* clause = new (account_.allocate(sizeof(Clause) + image.size_bytes())) Clause(header);
    clause->size = static_cast<std::uint32_t>(image.size());
    std::copy(image.begin(), image.end(), reinterpret_cast<Cell*>(clause + 1));

    const Account::Overdraft links_are_small(account_);
    Link* link = &clause->link;
    link->clause = clause;
    all_.insert(*link);
    for (const auto& index : books_->indexes) {
        link = link->sibling = index->new_link(*clause);
        enter(*index, *link, arity);
    }
    ++linked_;
    if (books_->until_review > 0) --books_->until_review;
    return *clause;
}

void ClauseList::enter(Index& index, Link& link, std::uint32_t arity) {
    const std::uint64_t key = Arguments(*link.clause, arity).key(index.positions);
    Chain* chain = key == 0 ? &index.open : index.keyed.find(key);
    (chain != nullptr ? *chain : index.keyed.add(key, {})).insert(link);
}

void ClauseList::erase(Clause& clause, Generation generation) {
    const Account::Overdraft erasing_frees_memory(account_);
    books_->graveyard.push_back(&clause);
    clause.died = generation;
    ++erased_;
}

void ClauseList::remove(Clause& clause, std::uint32_t arity) {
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
    books_->plans.clear();
    books_->until_review = 0;
}

void ClauseList::free(Clause& clause) { account_.deallocate(&clause, sizeof(Clause) + clause.image().size_bytes()); }

[[gnu::flatten]] Cursor ClauseList::scan(std::span<const Cell> arguments, Generation generation) {
    Link* keyed = nullptr;
    Link* open = all_.start();
    if (linked_ >= few_clauses) {
        const auto arity = static_cast<std::uint32_t>(arguments.size());
        if (books_->until_review == 0) review(arity);
        const Arguments call(arguments);
        if (Index* index = index_for(call.bound(books_->useful), arity)) {
            Chain* chain = index->keyed.find(call.key(index->positions));
            keyed = chain != nullptr ? chain->start() : nullptr;
            open = index->open.start();
        }
    }
    return {first_match(keyed, arguments, generation), first_match(open, arguments, generation), generation};
}

[[gnu::noinline]] void ClauseList::review(std::uint32_t arity) {
    std::array<std::size_t, 2 * std::size_t{indexed_arguments}> counts{};
    Positions compound = 0;
    for_each([&](const Clause& clause) {
        for (Positions rest = Arguments(clause, arity).bound(~0U); rest != 0; rest &= rest - 1) {
            ++counts[static_cast<std::size_t>(std::countr_zero(rest))];
        }
        for (std::uint32_t i = 0; i < std::min(arity, indexed_arguments); ++i) {
            if (clause.image()[i].is_compound()) compound |= deep(i);
        }
    });
    books_->useful = 0;
    for (std::uint32_t i = 0; i < indexed_arguments; ++i) {
        if (2 * counts[i] < size()) continue;
        books_->useful |= shallow(i);
        // Looking deeper must not send many more clauses to the open chain.
        if (8 * counts[i + indexed_arguments] >= 7 * counts[i]) books_->useful |= deep(i) & compound;
    }
    books_->plans.clear();
    books_->until_review = std::max(linked_, 4 * few_clauses);
}

ClauseList::Index* ClauseList::index_for(Positions bound, std::uint32_t arity) {
    if (bound == 0) return nullptr;
    if (const auto plan = std::ranges::find(books_->plans, bound, &Plan::bound); plan != books_->plans.end()) {
        return plan->index;
    }
    Index* best = nullptr;
    for (const auto& index : books_->indexes) {
        if ((index->positions & ~bound) != 0) continue;
        if (best == nullptr || index->positions == bound || index->keyed.size() > best->keyed.size())
            best = index.get();
        if (index->positions == bound) break;
    }
    const bool good_enough = best != nullptr && (best->positions == bound || 2 * best->keyed.size() >= size());
    if (!good_enough && books_->indexes.size() < most_indexes) {
        add_index(bound, arity);
        best = books_->indexes.back().get();
    }
    if (best != nullptr) books_->plans.push_back({bound, best});
    return best;
}

[[gnu::noinline]] void ClauseList::add_index(Positions positions, std::uint32_t arity) {
    account_.require(size() * 4 * sizeof(Link));
    const Account::Overdraft checked_above(account_);
    Index& index = *books_->indexes.emplace_back(make_owned<Index>(account_, account_, positions));
    const auto add_link = [&](Clause& clause) {
        Link* link = &clause.link;
        while (link->sibling != nullptr) link = link->sibling;
        link->sibling = index.new_link(clause);
        enter(index, *link->sibling, arity);
    };
    // In the order that they were added, so that each goes to its own end of its chain.
    for (Link* link = all_.last; link != nullptr; link = link->previous) {
        if (link->clause->at_front && !link->clause->is_erased()) add_link(*link->clause);
    }
    for_each([&](Clause& clause) {
        if (!clause.at_front) add_link(clause);
    });
}

}  // namespace cornet::detail
