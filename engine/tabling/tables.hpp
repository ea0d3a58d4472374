// tabling/ is SLG resolution with local scheduling.
//
// The first call of each variant is a generator: it runs the clauses and puts their answers in a table. A call that
// meets a table which is not complete is a consumer: its continuation is saved, and resumed with each answer. Tables
// that depend on each other form a component, found by the path-based method, and complete together once no consumer
// has news. A table outside any cycle, as in plain dynamic programming, never saves a continuation. A call without
// variables can have one answer only, so its first proof ends all work on its behalf.
//
// Complete tables belong to the program, and incomplete ones to the fiber that is filling them. A fiber never waits for
// another: if both need the same table, each fills its own.
//
// Complete tables are a cache, and any charge to the memory budget may drop some. So code that takes memory while it
// has a pointer to one must Pin it.
#pragma once

#include "tabling/dependencies.hpp"

namespace cornet::detail {

class Tables final : public TableSpace {
public:
    explicit Tables(Machine& m);
    ~Tables() override;
    Tables(const Tables&) = delete;
    Tables& operator=(const Tables&) = delete;

    class Pin {
    public:
        Pin(Tables& tables, const Subgoal& subgoal)
            : tables_(tables), earlier_(std::exchange(tables.pinned_, &subgoal)) {}
        ~Pin() { tables_.pinned_ = earlier_; }
        Pin(const Pin&) = delete;
        Pin& operator=(const Pin&) = delete;

    private:
        Tables& tables_;
        const Subgoal* earlier_;
    };

    // Finding and making tables: tables.cpp.

    /// The subgoal that a handle names. Null if it is gone, or is another fiber's.
    Subgoal* find(Cell handle) {
        const std::uint32_t slot = slot_of(handle);
        Subgoal* const found = slot < subgoals_.size() ? subgoals_[slot].get() : nullptr;
        return found != nullptr && found->handle == handle && is_visible(*found) ? found : nullptr;
    }

    /// Takes the call that the next two are about, without its aggregated arguments, and gives its variables.
    std::span<const Cell> set_call(const Predicate& predicate, std::span<const Cell> arguments);

    /// The subgoal for its variant, or null. It is fresh if any is.
    Subgoal* find_call(const Predicate& predicate);

    /// Makes a subgoal for it. The caller must open its scope before anything can fail.
    Subgoal& generate(Predicate& predicate, std::uint32_t key_width);

    [[nodiscard]] std::span<const Owned<Subgoal>> subgoals() const { return subgoals_; }

    // Filling them: evaluation.cpp.

    void add_answer(Subgoal& subgoal, std::span<const Cell> answer);

    /// One that `is_negative` is resumed at most once, and with no answer.
    static void add_consumer(Subgoal& subgoal, Image continuation, bool is_negative);

    /// A consumer to resume in the component that `generator` leads. Null once there is none, or if it does not lead.
    std::pair<Subgoal*, std::size_t> next_consumer(const Subgoal& generator);

    /// Ends the newest generator's turn and its scope, and completes its component if it leads one.
    void finish(Subgoal& generator);

    /// To be called before taking the answers of a table that is complete or proved, and pinned.
    void note_use(Subgoal& subgoal);

    // Dropping them: dropping.cpp. One that is abolished while a goal reads it lives on for that goal.

    void abolish_all() override;
    void abolish(const Predicate& predicate);
    /// Those whose calls unify with the given arguments, which leave out the aggregated ones.
    void abolish(const Predicate& predicate, std::span<const Cell> arguments);

    /// Sets the flag table_space, and drops what does not fit.
    void set_space(std::size_t bytes);

    void for_each_image(const std::function<void(std::span<const Cell>)>& visit) override;
    void abandon(Fiber& fiber, const Scope& generator) noexcept override;
    void note_lookup(const Predicate& predicate, std::span<const Cell> arguments) override;
    [[nodiscard]] const Predicate& predicate_of(const Fiber& fiber, const Scope& generator) const override;

    [[nodiscard]] std::int64_t count_ever() const override { return serial_; }

    [[nodiscard]] const Dependencies& dependencies() const { return dependencies_; }

    Stub retry_read, retry_feed, after_generating;

private:
    /// A family is the tables of one predicate whose calls have the same pattern. In most calls each argument is either
    /// ground or a variable that occurs nowhere else, and the pattern then has a bit for each variable. All others are
    /// irregular.
    using Pattern = std::uint64_t;
    using Family = Chain<Subgoal, &Subgoal::in_family>;
    static constexpr Pattern irregular = ~Pattern{0};

    static std::uint32_t slot_of(Cell handle) { return static_cast<std::uint32_t>(handle.as_integer()); }
    static void move_to(Family& family, Subgoal& subgoal) {
        subgoal.in_family.unlink();
        family.push_front(subgoal);
    }
    static Pattern pattern_of(const Image& call, std::size_t arity);

    [[nodiscard]] bool is_visible(const Subgoal& subgoal) const {
        return subgoal.owner == nullptr || subgoal.owner == m_.fiber->evaluation.get();
    }
    bool save_flat_call(std::span<const Cell> arguments);
    template <class Matches>
    Subgoal* find_variant(const Predicate& predicate, const Image& call, std::uint64_t hash, Matches matches) {
        Subgoal** const found = by_call_.find(hash, [&](Subgoal* each) {
            return each->predicate == &predicate && each->call == call &&
                   each->aggregated_arguments == predicate.aggregated_arguments && matches(*each);
        });
        return found != nullptr ? *found : nullptr;
    }

    /// The running fiber's evaluation, if the table that it is working for is incremental.
    [[nodiscard]] Evaluation* follower() const {
        Evaluation* const own = evaluation_of(*m_.fiber);
        return own != nullptr && !own->turns.empty() && own->turns.back().beneficiary->following ? own : nullptr;
    }
    bool takes_turn(Evaluation& own, const Table::Consumer& consumer);
    std::pair<Subgoal*, std::size_t> next_negation(const Subgoal& generator);
    void complete(Evaluation& own, std::span<Subgoal* const> component);
    void replace_outdated(Subgoal& fresh);
    void end_turn(Evaluation& own);

    /// Does work that takes memory, but during which no table may be dropped. If memory runs out, some are dropped in
    /// between, and the work is done again.
    template <class Work>
    void without_dropping(Work work) {
        for (;;) {
            try {
                may_drop_ = false;
                work();
                may_drop_ = true;
                return;
            } catch (const Fault& fault) {
                may_drop_ = true;
                if (fault.kind != Fault::Kind::memory || !drop_some()) throw;
            } catch (...) {
                may_drop_ = true;
                throw;
            }
        }
    }

    template <class Doomed>
    void abolish_among(Family& family, Doomed doomed);
    void abolish(Subgoal& subgoal);
    void enter_cache(Subgoal& subgoal);
    void retire(Subgoal& subgoal);
    void tidy();
    bool drop_some();
    void drop_oldest(const std::function<bool()>& is_enough);
    void find_readers();
    void unlist(Subgoal& subgoal);
    void free(Subgoal& subgoal);

    Machine& m_;
    Vector<Owned<Subgoal>> subgoals_;
    Vector<std::uint32_t> free_slots_;  ///< has room for them all, so that freeing cannot fail
    WordMap<Subgoal*> by_call_;
    Families<Family> families_;
    Family passing_;    ///< complete tables of not_exists/1, which last until the outermost generator ends
    Family relied_on_;  ///< those that have outlasted that
    Family retired_;    ///< complete and abolished, but perhaps still being read
    Cache cache_;
    Dependencies dependencies_;
    const Subgoal* pinned_ = nullptr;
    bool may_drop_ = true;
    std::uint32_t searches_ = 0;   ///< for readers
    std::ptrdiff_t patience_ = 0;  ///< how many more cells there must be to gain before the next
    Image call_;                   ///< these three are from set_call
    Vector<Cell> variables_;
    std::uint64_t call_hash_ = 0;
    std::int64_t serial_ = 0;
};

inline Tables& tables_of(Machine& m) { return static_cast<Tables&>(*m.tables); }

/// The control of every tabled predicate.
bool call_tabled(Machine& m, Predicate& local);

/// The builtins that declare, list and abolish tables.
std::span<const Builtin> table_builtins();

/// Gives a machine tabling: its builtins, and the control that tabled predicates are called through.
void install_tabling(Machine& m);

}  // namespace cornet::detail
