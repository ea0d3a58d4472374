// The well-founded model of a program without variables, whose atoms are numbers.
//
// Two steps alternate until neither decides anything. Propagation makes an atom true when all of one rule's body is,
// and false when each of its rules has a false literal. Then atoms that have no support but one another, an unfounded
// set, are made false. What is left undecided is undefined. Propagation is linear in all, and each search for an
// unfounded set is linear again.
#pragma once

#include <span>

#include "base/memory.hpp"

namespace cornet::detail {

class GroundProgram {
public:
    enum class Truth : std::uint8_t { undefined, yes, no };

    struct Literal {
        std::size_t atom;
        bool is_negative;
    };

    GroundProgram(Account& account, Fuel& fuel, std::size_t atoms);

    /// A rule that `is_doubtful` has one more literal, which is known to be undefined.
    void add_rule(std::size_t head, std::span<const Literal> body, bool is_doubtful);

    void solve();

    [[nodiscard]] Truth truth(std::size_t atom) const { return atoms_[atom].truth; }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    struct Proposition {
        std::size_t live_rules = 0;
        std::size_t first_use = none;
        Truth truth = Truth::undefined;
        bool is_supported = false;
    };

    struct Rule {
        std::size_t head;
        std::size_t open;             ///< literals that are not yet true
        std::size_t open_positive;    ///< the positive ones among those
        std::size_t unsupported = 0;  ///< and among those, the ones that have yet to find support
        bool is_live = true;          ///< none of its literals is false
    };

    /// An atom's place in a body.
    struct Occurrence {
        std::size_t rule;
        std::size_t next;
        bool is_negative;
    };

    void decide(std::size_t atom, Truth truth);
    template <class Visit>
    void drain(Visit visit);
    void propagate();
    bool refute_unfounded();

    Fuel& fuel_;
    Vector<Proposition> atoms_;
    Vector<Rule> rules_;
    Vector<Occurrence> uses_;
    Vector<std::size_t> queue_;  ///< atoms whose uses have yet to be told
};

}  // namespace cornet::detail
