#include "tabling/ground_program.hpp"

namespace cornet::detail {

GroundProgram::GroundProgram(Account& account, Fuel& fuel, std::size_t atoms)
    : fuel_(fuel), atoms_(atoms, &account), rules_(&account), uses_(&account), queue_(&account) {
    rules_.reserve(atoms);
    uses_.reserve(atoms);
    queue_.reserve(atoms);
}

void GroundProgram::add_rule(std::size_t head, std::span<const Literal> body, bool is_doubtful) {
    fuel_.burn(1 + body.size());
    std::size_t positive = 0;
    for (const auto [atom, is_negative] : body) {
        uses_.push_back({rules_.size(), atoms_[atom].first_use, is_negative});
        atoms_[atom].first_use = uses_.size() - 1;
        positive += is_negative ? 0 : 1;
    }
    rules_.push_back({head, body.size() + (is_doubtful ? 1 : 0), positive});
    ++atoms_[head].live_rules;
}

void GroundProgram::solve() {
    for (const Rule& rule : rules_) {
        if (rule.open == 0) decide(rule.head, Truth::yes);
    }
    propagate();
    while (refute_unfounded()) propagate();
}

void GroundProgram::decide(std::size_t atom, Truth truth) {
    if (atoms_[atom].truth != Truth::undefined) return;
    atoms_[atom].truth = truth;
    queue_.push_back(atom);
}

/// Calls `visit(atom, rule, is_negative)` for each use that a live rule makes of a queued atom.
template <class Visit>
void GroundProgram::drain(Visit visit) {
    while (!queue_.empty()) {
        const Proposition& atom = atoms_[queue_.back()];
        queue_.pop_back();
        for (std::size_t at = atom.first_use; at != none; at = uses_[at].next) {
            fuel_.burn();
            if (Rule& rule = rules_[uses_[at].rule]; rule.is_live) visit(atom, rule, uses_[at].is_negative);
        }
    }
}

void GroundProgram::propagate() {
    drain([&](const Proposition& atom, Rule& rule, bool is_negative) {
        if ((atom.truth == Truth::yes) == is_negative) {
            rule.is_live = false;
            if (--atoms_[rule.head].live_rules == 0) decide(rule.head, Truth::no);
        } else {
            rule.open_positive -= is_negative ? 0 : 1;
            if (--rule.open == 0) decide(rule.head, Truth::yes);
        }
    });
}

/// An atom has support if it would follow were every undecided negation true. Tells whether any had none.
bool GroundProgram::refute_unfounded() {
    const auto support = [&](std::size_t atom) {
        if (atoms_[atom].truth == Truth::undefined && !std::exchange(atoms_[atom].is_supported, true))
            queue_.push_back(atom);
    };
    fuel_.burn(atoms_.size() + rules_.size());
    for (Rule& rule : rules_) {
        rule.unsupported = rule.open_positive;
        if (rule.is_live && rule.unsupported == 0) support(rule.head);
    }
    drain([&](const Proposition& /*atom*/, Rule& rule, bool is_negative) {
        if (!is_negative && --rule.unsupported == 0) support(rule.head);
    });
    for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
        if (!std::exchange(atoms_[atom].is_supported, false)) decide(atom, Truth::no);
    }
    return !queue_.empty();
}

}  // namespace cornet::detail
