// tabling/ is SLG resolution with local scheduling.
//
// The first call of each variant is a generator: it runs the clauses and puts their answers in a table. A call that
// meets a table which is not complete is a consumer: its continuation is saved, and resumed with each answer. Tables
// that depend on each other form a component, found by the path-based method, and complete together once no consumer
// has news. A table outside any cycle, as in plain dynamic programming, never saves a continuation.
//
// Complete tables belong to the program, and incomplete ones to the fiber that is filling them. A fiber never waits for
// another: if both need the same table, each fills its own.
#pragma once

#include <map>

#include "machine/machine.hpp"
#include "tabling/table.hpp"

namespace cornet::detail {

struct Evaluation;

/// A table, the call that it answers, and its part in the evaluation.
struct Subgoal {
    Table table;
    Image call;  ///< of the arguments that are not aggregated
    Predicate* predicate;
    std::uint64_t aggregated_arguments;  ///< the predicate's, which a later declaration may change
    Cell handle;
    Evaluation* owner;              ///< null once it is complete
    std::size_t position = 0;       ///< on the stack of incomplete tables
    std::size_t next_consumer = 0;  ///< how far the scheduler has looked for one with news
    bool has_changed = false;       ///< since the scheduler last started on its consumers
    bool is_queued = false;
    bool is_abolished = false;  ///< an incomplete one still serves its own evaluation, and then goes with its component
    Subgoal* next = nullptr;    ///< in its family, or among those that wait to be freed
    Subgoal** link = nullptr;   ///< what points to it there
};

/// The tables that one fiber is filling. Each of its generators that is still running has a Scope.
struct Evaluation final : Attachment {
    explicit Evaluation(Account& account) : incomplete(&account), leaders(&account), agenda(&account) {}

    Vector<Subgoal*> incomplete;
    Vector<std::size_t> leaders;  ///< where each component starts in `incomplete`
    Vector<Subgoal*> agenda;      ///< tables whose consumers may have news
};

class Tables final : public TableSpace {
public:
    explicit Tables(Machine& m);

    /// The subgoal that a handle names. Null if it is gone, or is another fiber's.
    Subgoal* find(Cell handle) {
        const auto slot = static_cast<std::uint32_t>(handle.as_integer());
        Subgoal* const found = slot < subgoals_.size() ? subgoals_[slot].get() : nullptr;
        return found != nullptr && found->handle == handle && is_visible(*found) ? found : nullptr;
    }

    /// The subgoal for a call's variant, or null.
    Subgoal* find(const Predicate& predicate, std::span<const Cell> arguments);

    /// Makes the subgoal that `find` has just missed. The caller must open its scope before anything can fail.
    Subgoal& generate(Predicate& predicate, std::uint32_t key_width);

    void add_answer(Subgoal& subgoal, std::span<const Cell> answer);
    static void add_consumer(Subgoal& subgoal, Image continuation);

    /// A consumer with news in the component that `generator` leads. Null once there is none, or if it does not lead.
    std::pair<Subgoal*, std::size_t> next_consumer(const Subgoal& generator);

    /// Ends the newest generator's turn and its scope, and completes its component if it leads one.
    void finish(Subgoal& generator);

    // A table that is abolished while a goal reads it lives on until a later call of one of these.

    void abolish_all();
    void abolish(const Predicate& predicate);
    /// Those whose calls unify with the given arguments, which leave out the aggregated ones.
    void abolish(const Predicate& predicate, std::span<const Cell> arguments);

    [[nodiscard]] std::span<const Owned<Subgoal>> subgoals() const { return subgoals_; }

    void for_each_image(const std::function<void(std::span<const Cell>)>& visit) override;
    void abandon(Fiber& fiber, const Scope& generator) noexcept override;
    [[nodiscard]] const Predicate& predicate_of(const Fiber& fiber, const Scope& generator) const override;

    Stub retry_read, retry_feed, after_generating;

private:
    /// The tables of one predicate whose calls have the same pattern. In most calls each argument is either ground or
    /// a variable that occurs nowhere else, and the pattern then has a bit for each variable. All others are irregular.
    using Pattern = std::uint64_t;
    using Family = std::pair<const Predicate*, Pattern>;
    static constexpr Pattern irregular = ~Pattern{0};

    static Pattern pattern_of(const Image& call, std::size_t arity);
    template <class Matches>
    Subgoal* find_variant(const Predicate& predicate, std::span<const Cell> arguments, Matches matches);
    template <class Visit>
    void for_each_family(const Predicate& predicate, Visit visit);
    template <class Doomed>
    void abolish_among(Subgoal* first, Doomed doomed);
    void abolish(Subgoal& subgoal);
    void retire(Subgoal& subgoal);
    void free_retired();

    [[nodiscard]] bool is_visible(const Subgoal& subgoal) const {
        return subgoal.owner == nullptr || subgoal.owner == m_.fiber->evaluation.get();
    }
    static void queue(Subgoal& subgoal);
    void unlist(Subgoal& subgoal);
    void free(Subgoal& subgoal);

    Machine& m_;
    Vector<Owned<Subgoal>> subgoals_;
    Vector<std::uint32_t> free_slots_;  ///< has room for them all, so that freeing cannot fail
    WordMap<Subgoal*> by_call_;
    std::pmr::map<Family, Subgoal*> families_;  ///< the first of each, or null
    Subgoal* retired_ = nullptr;                ///< complete and abolished, but perhaps still being read
    std::ptrdiff_t patience_ = 0;               ///< how much more may be retired before looking for readers again
    Image call_;                                ///< the latest that was looked for
    std::int64_t serial_ = 0;
};

/// Gives a machine tabling: its builtins, and the control that tabled predicates are called through.
void install_tabling(Machine& m);

}  // namespace cornet::detail
