#include "tabling/well_founded.hpp"

#include <algorithm>

#include "tabling/ground_program.hpp"
#include "term/error.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

using Standing = Doubts::Standing;
using Truth = GroundProgram::Truth;

constexpr int row_bits = 31;
constexpr std::size_t no_row = (std::size_t{1} << row_bits) - 1;  // more than a table can have

std::size_t as_size(Cell number) { return static_cast<std::size_t>(number.as_integer()); }

/// The ground program of a component. Each row that has a standing is an atom.
class Residue {
public:
    Residue(Machine& m, std::span<Subgoal* const> component)
        : component_(component),
          first_atoms_(number_atoms(m, component)),
          program_(m.account, m.fuel, first_atoms_.back()),
          body_(&m.account) {
        for (std::size_t i = 0; i < component.size(); ++i) {
            if (component[i]->doubts) add_rules(*component[i]->doubts, first_atoms_[i]);
        }
        program_.solve();
    }

    [[nodiscard]] Truth truth(std::size_t member, std::size_t row) const {
        return component_[member]->is_certain(row) ? Truth::yes : program_.truth(first_atoms_[member] + row);
    }

private:
    static Vector<std::size_t> number_atoms(Machine& m, std::span<Subgoal* const> component) {
        Vector<std::size_t> firsts(component.size() + 1, &m.account);
        for (std::size_t i = 0; i < component.size(); ++i) {
            firsts[i + 1] = firsts[i] + (component[i]->doubts ? component[i]->doubts->standings.size() : 0);
        }
        return firsts;
    }

    void add_rules(const Doubts& doubts, std::size_t first_atom) {
        for (std::size_t row = 0; row < doubts.standings.size(); ++row) {
            if (doubts.standings[row] == Standing::possible) program_.add_rule(first_atom + row, {}, true);
        }
        for (std::span rest(doubts.rules); !rest.empty(); rest = rest.subspan(2 + as_size(rest[1]))) {
            add_rule(first_atom + as_size(rest[0]), rest.subspan(2, as_size(rest[1])));
        }
    }

    /// A delay may have been decided since it was made.
    void add_rule(std::size_t head, std::span<const Cell> delays) {
        body_.clear();
        bool is_doubtful = false;
        for (const Cell delay : delays) {
            // After shift/1 a delay can be carried out of its component, and then nothing more is known of it.
            const auto position = static_cast<std::size_t>(delay.as_integer() >> row_bits);
            const std::size_t member = delay == nil ? no_row : position - component_[0]->position;
            if (member >= component_.size()) {
                is_doubtful = true;
                continue;
            }
            const bool is_negative = (as_size(delay) & no_row) == no_row;
            const std::size_t row = is_negative ? 0 : as_size(delay) & no_row;
            if (!component_[member]->is_certain(row)) {
                body_.push_back({first_atoms_[member] + row, is_negative});
            } else if (is_negative && component_[member]->table.size() > 0) {
                return;
            }
        }
        program_.add_rule(head, body_, is_doubtful);
    }

    std::span<Subgoal* const> component_;
    Vector<std::size_t> first_atoms_;
    GroundProgram program_;
    Vector<GroundProgram::Literal> body_;
};

bool has_doubts(const Subgoal* subgoal) { return subgoal->doubts != nullptr; }

}  // namespace

Cell delay_on_row(const Subgoal& subgoal, std::size_t row) {
    return Cell::of_integer(static_cast<std::int64_t>(std::uint64_t{subgoal.position} << row_bits | row));
}

Cell delay_on_absence(const Subgoal& subgoal) { return delay_on_row(subgoal, no_row); }

bool add_with_delays(Machine& m, Subgoal& subgoal, std::span<const Cell> answer, Cell delays) {
    if (subgoal.table.aggregation() != Aggregation::none) {
        m.callee = nullptr;
        throw_now(permission_error(m, "aggregate", "undefined_answer", m.database.indicator(*subgoal.predicate),
                                   "a table with modes takes only answers that are true"));
    }
    if (!subgoal.doubts) subgoal.doubts = make_owned<Doubts>(m.memory.tables, m.memory.tables);
    auto& [standings, rules] = *subgoal.doubts;
    subgoal.table.flush(m);
    standings.resize(subgoal.table.size(), Standing::certain);
    const std::size_t row = subgoal.table.row_for(m, answer);
    const bool is_new = row == standings.size();
    if (is_new) standings.push_back(Standing::conditional);
    if (standings[row] == Standing::certain) return false;
    const List list(m, delays);
    bool is_open = false;
    for (const Cell delay : list) is_open = is_open || delay.is_small_integer();
    if (is_open) {
        rules.insert(rules.end(), {m.integer(row), m.integer(list.size())});
        for (const Cell delay : list) rules.push_back(delay.is_small_integer() ? delay : nil);
    } else {
        standings[row] = delays == nil ? Standing::certain : Standing::possible;
    }
    return is_new;
}

void settle_doubts(Machine& m, std::span<Subgoal* const> component) {
    if (std::ranges::none_of(component, has_doubts)) return;
    const Residue residue(m, component);
    for (std::size_t member = 0; member < component.size(); ++member) {
        Subgoal& subgoal = *component[member];
        if (!subgoal.doubts) continue;
        Vector<Standing>& standings = subgoal.doubts->standings;
        standings.resize(subgoal.table.size(), Standing::certain);
        std::size_t kept = 0;
        const auto stays = [&](std::size_t row) {
            const Truth truth = residue.truth(member, row);
            if (truth != Truth::no) standings[kept++] = truth == Truth::yes ? Standing::certain : Standing::possible;
            return truth != Truth::no;
        };
        subgoal.table.keep_rows(std::cref(stays));
        standings.resize(kept);
        release(subgoal.doubts->rules);
        if (std::ranges::find(standings, Standing::possible) == standings.end()) subgoal.doubts.reset();
    }
}

}  // namespace cornet::detail
