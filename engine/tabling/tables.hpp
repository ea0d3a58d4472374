// tabling/ is SLG resolution with local scheduling.
//
// The first call of each variant is a generator: it runs the clauses and puts their answers in a table. A call that
// meets a table which is not complete is a consumer: its continuation is saved, and resumed with each answer. Tables
// that depend on each other form a component, found by the path-based method, and complete together once no consumer
// has news. A table outside any cycle, as in plain dynamic programming, never saves a continuation.
#pragma once

#include "machine/machine.hpp"
#include "tabling/table.hpp"

namespace cornet::detail {

/// A table, the call that it answers, and its part in the evaluation.
struct Subgoal {
    Table table;
    Image call;  ///< of the arguments that are not aggregated
    Predicate* predicate;
    Cell handle;
    std::size_t position = 0;       ///< on the stack of incomplete tables
    std::size_t next_consumer = 0;  ///< how far the scheduler has looked for one with news
    bool has_changed = false;       ///< since the scheduler last started on its consumers
    bool is_queued = false;
    bool is_abolished = false;
};

class Tables final : public Extension {
public:
    explicit Tables(Machine& m);

    /// The subgoal that a handle names, or null if it is gone.
    Subgoal* find(Cell handle) {
        const auto slot = static_cast<std::uint32_t>(handle.as_integer());
        return slot < subgoals_.size() && subgoals_[slot] && subgoals_[slot]->handle == handle ? subgoals_[slot].get()
                                                                                               : nullptr;
    }

    /// The subgoal for a call's variant, or null.
    Subgoal* find(const Predicate& predicate, std::span<const Cell> arguments);

    /// Makes the subgoal that `find` has just missed, as the newest generator.
    Subgoal& generate(Predicate& predicate, std::uint32_t key_width);

    void add_answer(Subgoal& subgoal, std::span<const Cell> answer);
    void add_consumer(Subgoal& subgoal, Image continuation);

    /// A consumer with news in the component that `generator` leads. Null once there is none, or if it does not lead.
    std::pair<Subgoal*, std::size_t> next_consumer(const Subgoal& generator);

    /// Ends the newest generator's turn, and completes its component if it leads one.
    void finish(Subgoal& generator);

    /// Drops the complete tables for which `doomed` is true. Those being read live on until a later call.
    void abolish(const std::function<bool(const Subgoal&)>& doomed, const Word* reading);

    [[nodiscard]] std::span<const Owned<Subgoal>> subgoals() const { return subgoals_; }

    void for_each_image(const std::function<void(std::span<const Cell>)>& visit) override;
    void unwind(const Choice* survivor) override;
    [[nodiscard]] const Predicate* running() const override;

    Stub retry_read, retry_feed;

private:
    struct Generator {
        const Choice* choice;  ///< the newest when it began
        std::size_t position;
    };

    void queue(Subgoal& subgoal);
    void unlist(Subgoal& subgoal);
    void free(const Subgoal& subgoal);

    Machine& m_;
    Vector<Owned<Subgoal>> subgoals_;
    Vector<std::uint32_t> free_slots_;
    WordMap<Subgoal*> by_call_;
    Image call_;  ///< the latest that was looked for
    std::int64_t serial_ = 0;
    Vector<Subgoal*> incomplete_;
    Vector<std::size_t> leaders_;  ///< where each component starts in `incomplete_`
    Vector<Generator> generators_;
    Vector<Subgoal*> agenda_;  ///< tables whose consumers may have news
};

/// Gives a machine tabling: its builtins, and the control that tabled predicates are called through.
void install_tabling(Machine& m);

}  // namespace cornet::detail
