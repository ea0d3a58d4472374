// What each incremental table was worked out from: lookups of dynamic predicates, and other incremental tables.
//
// A change only marks. The tables that made a lookup which the clause may match are `changed`, and all that lie
// downstream are `suspect`. The work comes with the next call. A changed table is evaluated again. A suspect one first
// has the tables that it read brought up to date, in the order that it read them, since an earlier answer may be why it
// made a later call. If they all come out as they were, it is fresh again and the wave stops there.
//
// Tables that complete together depend on each other. The oldest takes the reads of them all, and the others depend on
// it alone. So the dependencies have no cycles, and a loop cannot vouch for itself.
#pragma once

#include "tabling/outline.hpp"
#include "tabling/subgoal.hpp"

namespace cornet::detail {

/// All the calls of a dynamic predicate that had the same outline. It lasts for as long as it has readers.
struct Lookup {
    Lookup(Account& account, const Predicate& called, std::span<const Cell> outline)
        : predicate(&called), symbols(outline.begin(), outline.end(), &account) {}

    const Predicate* predicate;
    Image symbols;
    Readers readers;
    Hook in_family;
};

class Dependencies {
public:
    /// A table that loses its last reader goes back in `cache`.
    Dependencies(Machine& m, Cache& cache);

    // While tables are being filled.

    void note(Evaluation& own, Subgoal& table);
    void note(Evaluation& own, const Predicate& predicate, std::span<const Cell> arguments);

    /// Makes the incremental members of a component depend on the oldest of them, which it returns.
    static Subgoal& represent(std::span<Subgoal* const> component);

    /// Gives a table the reads that were made during the newest turn, and the freshness that they leave it.
    static void adopt(Evaluation& own, Subgoal& table);

    // None of the rest takes memory or throws.

    /// A predicate has gained or lost a clause, or with null has gone.
    void note_change(const Predicate& predicate, const Clause* clause);

    /// The table whose reads decide whether this one is fresh.
    static Subgoal& representative(Subgoal& table);

    /// Makes a suspect table fresh if all that it read is, and otherwise changed.
    void confirm(Subgoal& table) const;

    /// Moves an outdated table's readers to a fresh one that has the same answers.
    static void pass_on(Subgoal& outdated, Subgoal& fresh);

    /// Takes a table out: those that read it are changed.
    void remove(Subgoal& table);
    void forget(Reads& reads);

    void for_each_image(const std::function<void(std::span<const Cell>)>& visit);

private:
    using Family = Chain<Lookup, &Lookup::in_family>;

    Lookup* find(const Predicate& predicate, std::span<const Cell> symbols);
    void invalidate(Lookup& lookup);
    void free(Lookup& lookup);
    void cut_off(Readers& readers) const;
    void outdate(Subgoal& table) const;

    Machine& m_;
    Cache& cache_;
    WordMap<Owned<Lookup>> lookups_;
    Families<Family> families_;
};

}  // namespace cornet::detail
