// Choosing among a predicate's clauses. The code is a decision tree: each node switches on an argument, or on a part
// of one, that tells the remaining clauses apart; each leaf tries those that are left, and runs their guards before it
// makes a choice point. A clause is compiled anew in each leaf, without the matching that the tree has done.
//
// A guard may run ahead of the rest of its head only on values that cannot change. Otherwise control leaves the tree
// for the plain chain of all the clauses, at the same clause.
#include <algorithm>
#include <numeric>

#include "compiler/clause_compiler.hpp"
#include "compiler/compiler.hpp"

namespace cornet::detail {
namespace {

constexpr std::size_t most_clauses = 64;
constexpr int deepest_tree = 12;

/// A part of a head that has yet to be unified.
struct Obligation {
    Slot slot;
    Cell pattern;
};

struct Candidate {
    ClauseCompiler* clause;
    std::size_t weight;  ///< a measure of its code
    Label in_chain;
    Vector<Obligation> obligations;

    /// The key that its head demands of a slot, if any.
    [[nodiscard]] Cell key_at(Slot slot) const {
        const auto found = std::ranges::find(obligations, slot, &Obligation::slot);
        if (found == obligations.end()) return Cell::none();
        const Cell pattern = found->pattern;
        return !pattern.is_pointer() || (pattern.is_compound() && is_small(pattern)) ? selection_key(pattern)
                                                                                     : Cell::none();
    }

    [[nodiscard]] Candidate copy() const {
        return {clause, weight, in_chain, {obligations, obligations.get_allocator()}};
    }
};

using Candidates = Vector<Candidate>;

std::size_t weight_of(const Candidates& candidates) {
    return std::transform_reduce(candidates.begin(), candidates.end(), std::size_t{0}, std::plus(),
                                 [](const Candidate& candidate) { return candidate.weight; });
}

/// A guard that compares slots of the head and constants.
struct Guard {
    CodeWord orders;
    Operand left;
    Operand right;

    [[nodiscard]] Guard mirrored() const {
        const CodeWord swapped =
            ((orders & less) != 0 ? CodeWord{greater} : 0) | ((orders & greater) != 0 ? CodeWord{less} : 0);
        return {(orders & (equal | unordered)) | swapped, right, left};
    }

    [[nodiscard]] bool excludes(Guard other) const {
        if (other.left != left) other = other.mirrored();
        return other.left == left && other.right == right && (other.orders & orders) == 0;
    }
};

/// The goal as such a guard, if it is one.
std::optional<Guard> as_guard(const Candidate& candidate, Cell goal) {
    const auto operand = [&](Cell term) -> std::optional<Operand> {
        if (term.is_number() && !term.is_box()) return Operand::of(term);
        const auto found = std::ranges::find(candidate.obligations, term, &Obligation::pattern);
        if (!term.is_variable() || found == candidate.obligations.end()) return std::nullopt;
        return Operand::in(found->slot);
    };
    const std::optional<Comparison> comparison = as_comparison(goal);
    const std::optional<Operand> left = comparison ? operand(comparison->left) : std::nullopt;
    const std::optional<Operand> right = left ? operand(comparison->right) : std::nullopt;
    if (!right) return std::nullopt;
    return Guard{comparison->orders, *left, *right};
}

std::optional<Guard> first_guard(const Candidate& candidate) {
    const std::span goals = candidate.clause->goals();
    return goals.empty() ? std::nullopt : as_guard(candidate, goals.front());
}

/// Whether a clause's first goal fails when a slot holds the constant `key`.
bool rejects(const Candidate& candidate, Slot slot, Cell key) {
    std::optional<Guard> guard = first_guard(candidate);
    if (guard && guard->left != Operand::in(slot)) guard = guard->mirrored();
    if (!guard || guard->left != Operand::in(slot)) return false;
    const Cell bound = guard->right.constant;
    if (!key.is_small_integer() || !bound.is_small_integer()) return false;
    return (guard->orders & (key == bound ? equal : key.as_integer() < bound.as_integer() ? less : greater)) == 0;
}

class Selector {
public:
    Selector(Store& store, Assembler& out, std::span<const Cell> sample)
        : store_(store), out_(out), sample_(sample), examined_(&store.account) {}

    /// `budget` limits the weight of the clauses in all the leaves below.
    void node(const Candidates& candidates, Slot first_free, std::size_t budget) {
        const std::size_t examined = examined_.size();
        bool switched = false;
        while (!switched && candidates.size() > 1 && examined_.size() < deepest_tree) {
            const Slot slot = best_slot(candidates);
            if (slot == 0) break;
            examined_.push_back(slot);
            switched = select(candidates, slot, first_free, budget);
        }
        examined_.resize(examined);
        if (!switched) leaf(candidates, first_free, true);
    }

    void leaf(const Candidates& candidates, Slot first_free, bool in_tree) {
        for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
            if (!in_tree) out_.place(candidate->in_chain);
            if (!out_.reachable()) continue;
            store_.fuel.burn(candidate->obligations.size());
            const std::span later(candidate + 1, candidates.end());
            const Label next = later.empty() ? Assembler::failure() : out_.label();
            attempt(*candidate, later, next, first_free, in_tree);
            if (!later.empty()) out_.place(next);
        }
    }

private:
    /// The first slot worth a switch, or 0.
    Slot best_slot(const Candidates& candidates) {
        Slot best = 0;
        for (const Candidate& candidate : candidates) {
            for (const auto& [slot, pattern] : candidate.obligations) {
                store_.fuel.burn(candidate.obligations.size());
                const Cell key = candidate.key_at(slot);
                if (!key || (best != 0 && slot >= best) || std::ranges::count(examined_, slot) > 0) continue;
                if (is_worth_it(candidates, slot, key)) best = slot;
            }
        }
        return best;
    }

    [[nodiscard]] bool is_worth_it(const Candidates& candidates, Slot slot, Cell key) const {
        const auto has_a_key = [&](const Candidate& other) { return static_cast<bool>(other.key_at(slot)); };
        const auto differs = [&](const Candidate& other) { return has_a_key(other) && other.key_at(slot) != key; };
        if (slot == slot_at(0) || std::ranges::any_of(candidates, differs)) return true;
        if (std::ranges::all_of(candidates, has_a_key)) return key.is_functor();
        // Only some clauses care, so a switch pays only if the slot is an input, and spares the first a choice point.
        const std::size_t argument = (slot - slot_at(0)) / slot_size;
        return has_a_key(candidates.front()) &&
               (argument >= sample_.size() || !sample_[argument].deref().is_variable());
    }

    /// The candidates that remain if the slot has the key, or if it has no clause's key. The arguments of a structure
    /// are unpacked into the slots from `parts` up.
    Candidates remaining(const Candidates& candidates, Slot slot, Cell key, Slot parts) {
        Candidates kept(&store_.account);
        for (const Candidate& candidate : candidates) {
            const Cell demanded = candidate.key_at(slot);
            if (demanded ? demanded != key : rejects(candidate, slot, key)) continue;
            Vector<Obligation>& obligations = kept.emplace_back(candidate.copy()).obligations;
            if (!demanded) continue;
            const auto met = std::ranges::find(obligations, slot, &Obligation::slot);
            const Cell pattern = met->pattern;
            auto place = obligations.erase(met);
            for (CodeWord i = 0; pattern.is_compound() && i < pattern.arity(); ++i) {
                place = obligations.insert(place, {parts + i * slot_size, pattern[i]}) + 1;
            }
        }
        return kept;
    }

    /// Emits a switch and all that is below it, unless that would pass the budget.
    bool select(const Candidates& candidates, Slot slot, Slot parts, std::size_t budget) {
        const Cell list_key("."_atom / 2);
        Vector<Case> cases(&store_.account);
        CodeWord most_parts = 0;
        for (const Candidate& candidate : candidates) {
            const Cell key = candidate.key_at(slot);
            if (!key || std::ranges::count(cases, key, &Case::key) > 0) continue;
            cases.insert(key == list_key ? cases.begin() : cases.end(), {key, out_.label()});
            if (key.is_functor()) most_parts = std::max(most_parts, key.as_functor().arity);
        }
        Vector<Candidates> groups(&store_.account);
        for (const Case& entry : cases) groups.push_back(remaining(candidates, slot, entry.key, parts));
        const Candidates others = remaining(candidates, slot, Cell::none(), parts);
        std::size_t weight = weight_of(candidates) + weight_of(others);
        for (const Candidates& group : groups) weight += weight_of(group);
        if (weight > budget) return false;

        const Label unbound = out_.label();
        const Label no_match = others.empty() ? Assembler::failure() : out_.label();
        if (cases[0].key == list_key && (cases.size() == 1 || (cases.size() == 2 && cases[1].key == nil))) {
            out_.emit(Op::select_list, slot, parts, most_parts, unbound, no_match,
                      cases.size() == 2 ? cases[1].label : no_match);
        } else {
            Vector<Case> sorted(cases, &store_.account);
            std::ranges::sort(sorted, {}, [](const Case& entry) { return entry.key.bits; });
            out_.emit(Op::select, slot, parts, most_parts, unbound, no_match, sorted);
        }
        const auto subtree = [&](Label label, const Candidates& group, CodeWord unpacked) {
            out_.place(label);
            node(group, parts + unpacked * slot_size, budget * weight_of(group) / weight);
        };
        for (std::size_t i = 0; i < cases.size(); ++i) {
            subtree(cases[i].label, groups[i], cases[i].key.is_functor() ? cases[i].key.as_functor().arity : 0);
        }
        if (!others.empty()) subtree(no_match, others, 0);
        subtree(unbound, candidates, 0);
        return true;
    }

    /// Whether a goal may run before the head is wholly unified: a test whose verdict on a value cannot change.
    static bool can_run_early(const Candidate& candidate, Cell goal) {
        const CodeWord types = accepted_types(goal);
        if (types != 0) return (types & variable_type) == 0;
        return as_guard(candidate, goal).has_value();
    }

    void attempt(const Candidate& candidate, std::span<const Candidate> later, Label next, Slot first_free,
                 bool in_tree) {
        ClauseCompiler& clause = *candidate.clause;
        clause.start(first_free);
        Vector<Obligation> unmet(&store_.account);
        for (const Obligation& obligation : candidate.obligations) {
            if (!clause.adopt(obligation.slot, obligation.pattern)) unmet.push_back(obligation);
        }

        std::span goals = clause.goals();
        bool has_rival = !later.empty();
        for (; has_rival && !goals.empty() && clause.is_test(goals.front()); goals = goals.subspan(1)) {
            const Cell goal = goals.front();
            const bool cut_follows = goals.size() > 1 && goals[1] == "!"_atom;
            if (is_control_pair(goal) && !cut_follows) break;  // a disjunction may succeed twice
            if (!unmet.empty() && !(in_tree && can_run_early(candidate, goal))) break;
            clause.test(goal, next, unmet.empty() ? Label() : candidate.in_chain);
            const std::optional<Guard> passed = as_guard(candidate, goal);
            has_rival = !passed || !std::ranges::all_of(later, [&](const Candidate& other) {
                const std::optional<Guard> guard = first_guard(other);
                return guard && passed->excludes(*guard);
            });
        }

        const auto unify_head = [&] {
            for (const auto& [slot, pattern] : unmet) clause.match(slot, pattern);
        };
        // Even alone, a clause that binds a frozen variable may have the woken goal's choice points to cut.
        const bool commits = !goals.empty() && goals.front() == "!"_atom;
        if (commits && unmet.empty()) goals = goals.subspan(1);
        const bool needs_choice = has_rival && !(commits && unmet.empty());
        const bool cuts = std::ranges::any_of(goals, [&](Cell goal) { return has_cut(store_, goal); });
        const Slot barrier = needs_choice || cuts ? clause.new_slot() : 0;
        const auto begin = [&] {
            if (needs_choice) out_.emit(Op::try_else, barrier, FrameSize(), next);
            if (!needs_choice && cuts) out_.emit(Op::mark, barrier);
        };

        if (commits && unmet.size() == 1 && unmet[0].pattern.is_pointer()) {
            // The one unification before the cut cannot fail if it is with an unbound variable: a usual output.
            const bool cuts_again =
                std::ranges::any_of(goals.subspan(1), [&](Cell goal) { return has_cut(store_, goal); });
            const Label output = out_.label();
            const Label committed = out_.label();
            const ClauseCompiler::State before = clause.state();
            out_.emit(Op::if_unbound, unmet[0].slot, output);
            begin();
            unify_head();
            out_.emit(Op::cut, barrier);
            out_.emit(Op::jump, committed);
            clause.restore(before);
            out_.place(output);
            if (cuts_again) out_.emit(Op::mark, barrier);
            unify_head();
            out_.place(committed);
            goals = goals.subspan(1);
        } else {
            begin();
            unify_head();
        }
        clause.body(goals, barrier);
        clause.finish();
    }

    Store& store_;
    Assembler& out_;
    std::span<const Cell> sample_;
    Vector<Slot> examined_;  ///< the slots that the nodes above have considered
};

/// Takes the compiler's copies of clauses off the heap again.
class HeapScope {
public:
    explicit HeapScope(Store& store) : store_(store), top_(store.top) {}
    ~HeapScope() { store_.top = top_; }
    HeapScope(const HeapScope&) = delete;
    HeapScope& operator=(const HeapScope&) = delete;

private:
    Store& store_;
    Cell* top_;
};

}  // namespace

bool is_compiled_whole(const Predicate& predicate) {
    return !predicate.dynamic && predicate.clauses.size() > 0 && predicate.clauses.size() <= most_clauses;
}

Owned<Code> compile_predicate(Store& store, Database& database, Predicate& predicate, std::span<const Cell> sample) {
    const HeapScope scope(store);
    Assembler out(store);
    Vector<Owned<ClauseCompiler>> clauses(&store.account);
    Candidates candidates(&store.account);
    predicate.clauses.for_each([&](const Clause& clause) {
        ClauseCompiler& compiler =
            *clauses.emplace_back(make_owned<ClauseCompiler>(store.account, store, database, out, predicate, clause));
        Vector<Obligation> obligations(&store.account);
        for (const Cell argument : compiler.head())
            obligations.push_back({slot_at(obligations.size()), argument.deref()});
        candidates.push_back({&compiler, 4 + std::size_t{clause.size}, out.label(), std::move(obligations)});
    });
    constexpr std::size_t growth = 4;        // the tree may be this many times the size of the plain chain,
    constexpr std::size_t allowance = 6000;  // and this much more, which lets a small predicate be wholly indexed
    const Slot first_free = slot_at(predicate.functor.arity);
    Selector selector(store, out, sample);
    selector.node(candidates, first_free, growth * weight_of(candidates) + allowance);
    selector.leaf(candidates, first_free, false);
    return out.finish();
}

Owned<Code> compile_rule(Store& store, Database& database, Predicate& predicate, const Clause& clause) {
    const HeapScope scope(store);
    Assembler out(store);
    ClauseCompiler compiler(store, database, out, predicate, clause);
    const std::uint32_t arity = predicate.functor.arity;
    compiler.start(slot_at(arity + scan_slots));
    for (std::uint32_t i = 0; i < arity; ++i) {
        const Cell pattern = compiler.head()[i].deref();
        if (!compiler.adopt(slot_at(i), pattern)) compiler.match(slot_at(i), pattern);
    }
    compiler.body(compiler.goals(), slot_at(arity));
    compiler.finish();
    return out.finish();
}

}  // namespace cornet::detail
