// A tabled call with all that is known of it, and the state of one fiber's evaluation.
#pragma once

#include <forward_list>
#include <map>

#include "base/chain.hpp"
#include "machine/machine.hpp"
#include "tabling/table.hpp"

namespace cornet::detail {

/// Chains of calls, by their predicate and by where they have variables.
template <class Family>
using Families = std::pmr::map<std::pair<const Predicate*, std::uint64_t>, Family>;

/// Calls `visit(pattern, family)` for each of a predicate's families, and erases those that it leaves empty.
template <class Family, class Visit>
void for_each_family(Families<Family>& families, const Predicate& predicate, Fuel& fuel, Visit visit) {
    auto family = families.lower_bound({&predicate, 0});
    while (family != families.end() && family->first.first == &predicate) {
        fuel.owe(1);
        visit(family->first.second, family->second);
        family = family->second.empty() ? families.erase(family) : std::next(family);
    }
}

struct Evaluation;
struct Lookup;
struct Subgoal;

/// What is known of answers that were derived with delays: see well_founded.hpp.
struct Doubts {
    explicit Doubts(Account& account) : standings(&account), rules(&account) {}

    enum class Standing : std::uint8_t {
        certain,
        possible,     ///< undefined, unless its table is incomplete and it turns out true
        conditional,  ///< may also turn out false
    };
    Vector<Standing> standings;  ///< by row. Later rows are certain
    Vector<Cell> rules;          ///< while it is incomplete: a row, a count, and that many delays, for each derivation
};

/// That a table was worked out from another, or from the clauses that a lookup found: see dependencies.hpp.
struct Dependency {
    Subgoal* table = nullptr;  ///< these two are null once the source has changed
    Lookup* lookup = nullptr;
    Subgoal* reader = nullptr;  ///< null until that is complete
    Cell generator = nil;       ///< the handle of the one that was running
    Hook among_readers = {};
};
using Readers = Chain<Dependency, &Dependency::among_readers>;
using Reads = std::pmr::forward_list<Dependency>;

/// An incremental table's place among the dependencies.
struct Following {
    explicit Following(Account& account) : reads(&account) {}

    Reads reads;  ///< in the order that they were made
    Readers readers;
    Subgoal* next_outdated = nullptr;
    bool is_represented = false;  ///< its only read is of the table that has the reads of its whole component
};

enum class Freshness : std::uint8_t {
    fresh,
    suspect,  ///< a table that it read is not fresh
    changed,  ///< something that it read is not what it was
};

/// A table, the call that it answers, and its part in the evaluation.
struct Subgoal {
    Subgoal(Account& account, Predicate& called, const Image& arguments, std::uint32_t key_width)
        : table(account, key_width, Aggregation{called.aggregation}),
          call(arguments, &account),
          predicate(&called),
          aggregated_arguments(called.aggregated_arguments) {}

    [[nodiscard]] bool is_certain(std::size_t row) const {
        return !doubts || row >= doubts->standings.size() || doubts->standings[row] == Doubts::Standing::certain;
    }

    /// Whether it has a proof and can have no other answer. Its component may still be incomplete.
    [[nodiscard]] bool is_proved() const { return table.width() == 0 && table.size() > 0 && is_certain(0); }

    /// Whether it belongs to not_exists/1, and only says whether its goal has an answer.
    [[nodiscard]] bool is_existential() const { return predicate->is_system(); }

    Table table;
    Image call;  ///< of the arguments that are not aggregated
    Predicate* predicate;
    std::uint64_t aggregated_arguments;  ///< the predicate's, which a later declaration may change
    Cell handle = nil;
    Evaluation* owner = nullptr;      ///< null once it is complete
    std::uint32_t position = 0;       ///< on the stack of incomplete tables
    std::uint32_t next_consumer = 0;  ///< how far the scheduler has looked for one with news
    bool has_changed = false;         ///< since the scheduler last started on its consumers
    bool is_queued = false;
    bool is_abolished = false;  ///< an incomplete one still serves its own evaluation, and then goes with its component
    Freshness freshness = Freshness::fresh;
    std::uint32_t seen_read = 0;  ///< the number of the latest search for readers that found one
    Owned<Doubts> doubts;         ///< null unless some answer has had delays
    Owned<Following> following;   ///< null unless it is incremental, or may turn out to be
    Hook in_family;               ///< or in one of the other lists of Tables
    Hook in_cache;
};

/// Complete tables, the least recently used first. One that others depend on may be left out, until they have gone.
using Cache = Chain<Subgoal, &Subgoal::in_cache>;

/// The tables that one fiber is filling.
struct Evaluation final : Attachment {
    explicit Evaluation(Memory& memory)
        : incomplete(&memory.work),
          leaders(&memory.work),
          turns(&memory.work),
          agenda(&memory.work),
          negations(&memory.work),
          reads(&memory.tables) {}

    /// A generator that is still running. Each has a Scope.
    struct Turn {
        Subgoal* generator;
        Subgoal* beneficiary;           ///< the generator, or the one whose consumer it has resumed
        Reads::iterator earlier_reads;  ///< the newest of those from before it began
        std::size_t earlier_agenda;     ///< how many were queued then. They stay there for as long as it runs
    };

    /// A consumer that waits to hear that its table has no answer.
    struct Negation {
        Cell table;
        std::size_t consumer;
    };

    /// Makes one component of an incomplete table and all that are newer.
    void depend_on(const Subgoal& subgoal) {
        while (leaders.back() > subgoal.position) leaders.pop_back();
    }

    Vector<Subgoal*> incomplete;
    Vector<std::uint32_t> leaders;  ///< where each component starts in `incomplete`
    Vector<Turn> turns;
    Vector<Subgoal*> agenda;  ///< tables whose consumers may have news
    Vector<Negation> negations;
    Reads reads;  ///< by the incomplete tables that are incremental, newest first
};

inline bool is_aggregated(std::uint64_t aggregated_arguments, std::size_t i) {
    return i < 64 && (aggregated_arguments >> i & 1) != 0;
}

/// The arguments that tell one table of a predicate from another.
std::span<const Cell> call_key(Machine& m, const Predicate& predicate, std::span<const Cell> arguments);

/// The hash of a call, or of its outline. Never zero.
inline std::uint64_t hash_call(const Predicate& predicate, std::span<const Cell> cells) {
    return mix(hash_cells(cells), reinterpret_cast<std::uintptr_t>(&predicate)) | 1;
}

/// A subgoal's call, as Module:Goal with its aggregated arguments open.
Cell goal_of(Machine& m, const Subgoal& subgoal);

inline Evaluation* evaluation_of(const Fiber& fiber) { return static_cast<Evaluation*>(fiber.evaluation.get()); }

}  // namespace cornet::detail
