// A predicate's clauses, with hash indexes that are made when calls first need them.
//
// An index covers a set of positions: for each of the first 16 arguments, its principal functor, or its whole value
// down to a bounded depth. Clauses that leave one of those positions open wait in a separate chain, and a scan merges
// that chain with the one for the call's key.
//
// All that grows with the number of clauses is in shared arrays, so a clone takes a list over with its indexes.
#pragma once

#include "base/word_map.hpp"
#include "database/cursor.hpp"

namespace cornet::detail {

class ClauseList {
public:
    /// A bit for the functor of each indexed argument, and then one for its whole value.
    using Positions = std::uint32_t;
    static constexpr std::uint32_t indexed_arguments = 16;

    explicit ClauseList(Account& account) : seats_(&account) {}

    /// The clauses that are not erased.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool has_erased() const { return linked_ > size_; }

    /// Whether it has ever had a clause with a body, or with a continuation.
    [[nodiscard]] bool has_had_rules() const { return books_ && books_->has_had_rules; }
    [[nodiscard]] bool has_had_addresses() const { return books_ && books_->has_had_addresses; }

    [[nodiscard]] const Seats& seats() const { return seats_; }
    [[nodiscard]] Seat& edit(Place place) { return seats_.edit(place); }
    const Clause& operator[](Place place) const { return *seats_[place].clause; }

    /// Adds a copy of `header` with an image. If it throws, no call will ever see the clause.
    Place add(const Clause& header, std::span<const Cell> image, std::uint32_t arity, bool has_addresses);

    /// Gives a clause another image, with the same keys.
    void rewrite(Place place, std::span<const Cell> image);

    /// Says from which generation on a clause is hidden: 0 for all, and `never` to bring it back.
    /// It cannot fail if the clause has been edited since the list was last shared, by this or by `touch`.
    void set_death(Place place, Generation died, std::uint32_t arity);

    /// Makes its own the pages that `set_death` may write.
    void touch(Place place, std::uint32_t arity);

    /// Erases a clause for good. It stays in place for the scans that are under way.
    void doom(Place place, Generation died) {
        Seat& seat = seats_.edit(place);
        size_ -= seat.is_erased() ? 0 : 1;
        seat.born = seat.died == 0 ? never : seat.born;
        seat.died = died;
        seat.is_doomed = true;
        seat.note = std::exchange(books_->doomed, place);
    }

    /// Frees the doomed clauses, after showing each seat to `farewell`. Those added up to `still_seen`, the generation
    /// of the newest scan that is under way, are held back. Such a clause might as well have died just after that scan
    /// began, and saying so tells when to look at it again. The last to be held are thereby the first to be due.
    template <class Farewell>
    void purge(std::uint32_t arity, Generation still_seen, Farewell farewell) {
        while (books_->held != nowhere && seats_[books_->held].died > still_seen + 1)
            move_first(books_->held, books_->doomed);
        while (books_->doomed != nowhere) {
            Seat& seat = seats_.edit(books_->doomed);
            if (seat.clause->serial <= still_seen) {
                seat.died = std::min(seat.died, still_seen + 1);
                move_first(books_->doomed, books_->held);
            } else {
                farewell(seat);
                remove_first_doomed(arity);
            }
        }
    }

    /// Whether so many seats are free that `compact` is worth its time.
    [[nodiscard]] bool is_sparse() const { return seats_.size() > Seats::page_items && linked_ < seats_.size() / 8; }

    /// Moves the clauses to new places, if none is erased and there is memory for it. No scan may be under way.
    bool compact();

    /// Starts a scan for the clauses whose heads may unify with the arguments.
    [[gnu::always_inline]] Cursor scan(Fuel& fuel, std::span<const Cell> arguments, Generation generation) {
        // By every call, so that asserta/1 adds behind the erased clauses.
        while (has_erased() && is_skipped(all_.first)) all_.first = seats_[all_.first].link.next;
        const auto [index, key] = index_for(fuel, arguments);
        Cursor cursor{nowhere, all_.first, nullptr, generation};
        if (index != nullptr) {
            const Chain* const chain = index->keyed.look_up(key);
            cursor.links = &index->links;
            cursor.open = start(*index, 0, index->open.first);
            if (chain != nullptr)
                cursor.keyed = cursor.first_match(fuel, seats_, start(*index, key, chain->first), arguments);
        }
        cursor.open = cursor.first_match(fuel, seats_, cursor.open, arguments);
        return cursor;
    }

    /// Makes the index that calls will want if they bind these arguments, a bit for each, to ground terms.
    void prepare_for(Fuel& fuel, std::uint32_t arguments, std::uint32_t arity);

    /// The last clause that is not erased, if there is any.
    [[nodiscard]] Place last(Fuel& fuel) const {
        Place place = all_.last;
        for (; place != nowhere && seats_[place].is_erased(); place = seats_[place].link.previous) fuel.burn();
        return place;
    }

    /// Calls `visit` on the place of each clause that is not erased, in order.
    template <class Visit>
    void for_each_place(Visit visit) const {
        for (Place place = all_.first; place != nowhere; place = seats_[place].link.next) {
            if (!seats_[place].is_erased()) visit(place);
        }
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_place([&](Place place) { visit((*this)[place]); });
    }

    /// Calls `visit` on all that have not been freed, in no order.
    template <class Visit>
    void for_each_kept(Visit visit) const {
        for (Place place = all_.last; place != nowhere; place = seats_[place].link.previous) visit((*this)[place]);
    }

    /// Makes an empty list a copy of one in another engine.
    void share(const ClauseList& other);

private:
    static constexpr std::size_t few_clauses = 8;  ///< fewer than this are simply tried in turn

    /// `link_at` gives the link at a place, to be changed. If that throws, nothing has been.
    struct Chain {
        Place first = nowhere;  ///< only clauses that scans skip come before it
        Place last = nowhere;

        void insert(Place place, bool at_front, auto link_at);
        void remove(Place place, auto link_at);
    };

    struct Index {
        Index(Account& account, Positions covered) : positions(covered), keyed(&account), links(&account) {}

        Positions positions;
        WordMap<Chain, SharedArray> keyed;
        Chain open;  ///< its key is 0
        Links links;

        [[nodiscard]] bool has(Place place) const { return place < links.size() && links[place].is_linked(); }
        Chain& chain(std::uint64_t key) { return key == 0 ? open : *keyed.find(key); }
        void enter(Place place, std::uint64_t key, bool at_front);
        void remove(Place place, std::uint64_t key);
    };

    /// Which index serves the calls that bind some positions.
    struct Plan {
        Positions bound;
        Index* index;
    };

    /// The part of the books that a clone simply copies.
    struct Tallies {
        // Lists through Seat::note.
        Place doomed = nowhere;
        Place held = nowhere;
        Place vacant = nowhere;
        Place first_unused = 0;
        /// A budget may end while an index is being built. The last one then lacks the clauses from here on, and the
        /// next call that wants an index goes on with it.
        Place unindexed = nowhere;
        Positions useful = 0;          ///< those that most clauses bind
        std::size_t until_review = 0;  ///< additions before that is worked out again
        bool has_had_rules = false;
        bool has_had_addresses = false;
    };

    /// Made with the first clause. Most of a new engine's predicates have none.
    struct Books : Tallies {
        explicit Books(Account& account) : indexes(&account), plans(&account) {}

        Vector<Owned<Index>> indexes;
        Vector<Plan> plans;
        /// One that covers a single argument and tells most clauses apart. A call with a constant there needs no plan.
        Index* decisive = nullptr;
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

    /// Where the chain for a key, which began at `first`, begins now.
    [[gnu::always_inline]] Place start(Index& index, std::uint64_t key, Place first) {
        return has_erased() && is_skipped(first) ? skip_erased(index, key) : first;
    }
    Place skip_erased(Index& index, std::uint64_t key);

    /// One that is hidden from every generation is not, since it keeps its place in the order for when it is shown.
    [[nodiscard, gnu::always_inline]] bool is_skipped(Place place) const {
        return place != nowhere && seats_[place].is_erased() && seats_[place].died != 0;
    }
    [[nodiscard]] bool comes_before(Place place, Place first, const Links* links) const;

    void move_first(Place& from, Place& to) {
        std::uint32_t& next = seats_.edit(from).note;
        from = std::exchange(next, std::exchange(to, from));
    }

    [[nodiscard]] Account& account() const { return *seats_.get_allocator(); }
    const Clause* make_clause(const Clause& header, std::span<const Cell> image);
    void remove_first_doomed(std::uint32_t arity);
    void drop_indexes();
    void review(std::uint32_t arity);
    void forget_plans();
    std::pair<Index*, std::uint64_t> choose_index(Fuel& fuel, std::span<const Cell> arguments);
    Index* plan(Fuel& fuel, Positions bound, std::uint32_t arity);
    [[nodiscard]] std::size_t index_bytes() const;
    [[nodiscard]] bool has_room_for_index() const;
    void finish_index(Fuel& fuel, std::uint32_t arity);

    Seats seats_;
    Chain all_;
    std::size_t linked_ = 0;
    std::size_t size_ = 0;
    Owned<Books> books_;
};

}  // namespace cornet::detail
