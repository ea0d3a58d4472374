// A predicate's clauses, with hash indexes that are made when calls first need them.
//
// An index covers a set of positions: for each of the first 16 arguments, its principal functor, or its whole value
// down to a bounded depth. Clauses that leave one of those positions open wait in a separate chain, and a scan merges
// that chain with the one for the call's key.
#pragma once

#include <deque>

#include "base/word_map.hpp"
#include "database/cursor.hpp"

namespace cornet::detail {

class ClauseList {
public:
    explicit ClauseList(Account& account) : account_(account) {}
    ~ClauseList();
    ClauseList(const ClauseList&) = delete;
    ClauseList& operator=(const ClauseList&) = delete;

    /// The clauses that are not erased.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Adds a copy of `header` with an image. Changes nothing if it throws.
    Clause& add(const Clause& header, std::span<const Cell> image, std::uint32_t arity);

    /// Hides a clause from later generations. It stays in place for the scans that are under way.
    void erase(Clause& clause, Generation generation);

    /// Frees the erased clauses, after showing each to `farewell`. Those born up to `still_seen`, the generation of the
    /// newest scan that is under way, are held back. Such a clause might as well have died just after that scan began,
    /// and saying so tells when to look at it again. The last to be held are thereby the first to be due.
    template <class Farewell>
    void purge(std::uint32_t arity, Generation still_seen, Farewell farewell) {
        while (books_->held != nullptr && books_->held->died > still_seen + 1) {
            Clause* const due = std::exchange(books_->held, books_->held->next_erased);
            due->next_erased = std::exchange(books_->erased, due);
        }
        while (Clause* const clause = books_->erased) {
            books_->erased = clause->next_erased;
            if (clause->born <= still_seen) {
                clause->died = std::min(clause->died, still_seen + 1);
                clause->next_erased = std::exchange(books_->held, clause);
            } else {
                farewell(*clause);
                remove(*clause, arity);
            }
        }
    }
    [[nodiscard]] bool has_erased() const { return linked_ > size_; }

    /// Starts a scan for the clauses whose heads may unify with the arguments.
    [[gnu::always_inline]] Cursor scan(Fuel& fuel, std::span<const Cell> arguments, Generation generation) {
        Link* const first = all_.start();  // by every call, so that asserta/1 adds behind the erased clauses
        const auto [index, key] = index_for(fuel, arguments);
        Chain* const chain = index != nullptr ? index->keyed.find(key) : nullptr;
        Link* const keyed = chain != nullptr ? first_match(fuel, chain->start(), arguments, generation) : nullptr;
        return {keyed, first_match(fuel, index != nullptr ? index->open.start() : first, arguments, generation),
                generation};
    }

    /// The last clause that is not erased, if there is any.
    [[nodiscard]] Clause* last(Fuel& fuel) const {
        const Link* link = all_.last;
        for (; link != nullptr && link->clause->is_erased(); link = link->previous) fuel.burn();
        return link != nullptr ? link->clause : nullptr;
    }

    /// Calls `visit` on each clause that is not erased, in order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Link* link = all_.first; link != nullptr; link = link->next) {
            if (!link->clause->is_erased()) visit(*link->clause);
        }
    }

    /// The same for all that have not been freed, in no order.
    template <class Visit>
    void for_each_kept(Visit visit) const {
        for (const Link* link = all_.last; link != nullptr; link = link->previous) visit(*link->clause);
    }

private:
    using Positions = std::uint32_t;

    static constexpr std::size_t few_clauses = 8;  ///< fewer than this are simply tried in turn

    struct Chain {
        Link* first = nullptr;  ///< only erased clauses come before it
        Link* last = nullptr;

        void insert(Link& link, bool at_front);
        void remove(Link& link);
        Link* start() {
            while (first != nullptr && first->clause->is_erased()) first = first->next;
            return first;
        }
    };

    struct Index {
        Index(Account& account, Positions covered) : positions(covered), keyed(&account), links(&account) {}

        Positions positions;
        WordMap<Chain> keyed;
        Chain open;
        std::pmr::deque<Link> links;  ///< far smaller than a block for each
        Link* unused = nullptr;

        /// Makes sure that the next `enter` cannot fail.
        void reserve_one();
        void enter(Clause& clause, std::uint32_t arity, bool at_front);
    };

    /// Which index serves the calls that bind some positions.
    struct Plan {
        Positions bound;
        Index* index;
    };

    /// Made with the first clause. Most of a new engine's predicates have none.
    struct Books {
        explicit Books(Account& account) : indexes(&account), plans(&account) {}

        Clause* erased = nullptr;
        Clause* held = nullptr;
        /// A budget may end while an index is being built. The last one then lacks the clauses from here on, and the
        /// next call that wants an index goes on with it.
        Link* unindexed = nullptr;
        Vector<Owned<Index>> indexes;
        Vector<Plan> plans;
        /// One that covers a single argument and tells most clauses apart. A call with a constant there needs no plan.
        Index* decisive = nullptr;
        Positions useful = 0;          ///< those that most clauses bind
        std::size_t until_review = 0;  ///< additions before that is worked out again
    };

    /// The index for a call, if there is one, and the call's key in it.
    [[gnu::always_inline]] std::pair<Index*, std::uint64_t> index_for(Fuel& fuel, std::span<const Cell> arguments) {
        if (linked_ < few_clauses) return {};
        if (books_->until_review == 0) review(static_cast<std::uint32_t>(arguments.size()));
        if (Index* const index = books_->decisive) {
            const Cell constant = arguments[static_cast<std::size_t>(std::countr_zero(index->positions))].deref();
            if (!constant.is_pointer()) return {index, mix(0, constant.bits) | 1};
        }
        return choose_index(fuel, arguments);
    }

    void remove(Clause& clause, std::uint32_t arity);
    void free(Clause& clause);
    void review(std::uint32_t arity);
    void forget_plans();
    std::pair<Index*, std::uint64_t> choose_index(Fuel& fuel, std::span<const Cell> arguments);
    Index* plan(Fuel& fuel, Positions bound, std::uint32_t arity);
    [[nodiscard]] bool has_room_for_index() const;
    void finish_index(Fuel& fuel, std::uint32_t arity);

    Account& account_;
    Chain all_;
    std::size_t linked_ = 0;
    std::size_t size_ = 0;
    Owned<Books> books_;
};

}  // namespace cornet::detail
