// A constrained variable, seen through its record:
//
//     '$fd_variable'(Min, Max, Holes, Base, OnValue, OnBounds, OnDomain, Variable, Link)
//
// The domain is the part of Min..Max that Holes allows, and both ends belong to it. Holes has one of three forms:
//
//     []                         there are none
//     an integer                 bit I says whether Base + I is a member
//     a structure                the tree of its Gaps
//
// What Holes says outside Min..Max means nothing, so moving a bound changes one cell. A domain of one value binds the
// variable, and the record lives on for its propagators. An integer that is given to a constraint gets a record too.
#pragma once

#include <optional>

#include "fd/gaps.hpp"
#include "fd/solver.hpp"

namespace cornet::detail::fd {

/// What a propagator may wait for. Each event implies those after it.
enum class Event { value, bounds, domain };

/// Members of a domain, counted from some first value.
using Bits = std::uint64_t;

class Var {
    enum Field { min_field = 1, max_field, holes_field, base_field, watchers_field, variable_field = 8, link_field };

public:
    static constexpr Functor functor = "$fd_variable"_atom / link_field;
    /// The most values that Bits stand for: as many as fit a cell.
    static constexpr std::int64_t window = 60;

    Var(Solver& solver, Cell record) : solver_(&solver), fields_(record.address(Tag::structure)) {}

    /// For a variable or an integer. Any other term is a type error.
    static Var of(Solver& solver, Cell term);
    /// For a variable that is constrained already.
    static std::optional<Var> find(Solver& solver, Cell term);
    static Var constant(Solver& solver, Int value) { return make(solver, value.cell(), {value, value}); }
    static Var fresh(Solver& solver, Interval bounds = Interval::everything());
    static Var with_link(Solver& solver, Cell* link) { return {solver, Cell(Tag::structure, link - link_field)}; }

    friend bool operator==(Var a, Var b) { return a.fields_ == b.fields_; }

    [[nodiscard]] Solver& solver() const { return *solver_; }
    [[nodiscard]] Cell record() const { return {Tag::structure, fields_}; }
    /// The Prolog variable, or its value.
    [[nodiscard]] Cell term() const { return fields_[variable_field].deref(); }
    /// A cell that any algorithm may scribble an integer in while the variable is open.
    [[nodiscard]] Cell& link() const { return fields_[link_field]; }

    // Reading the domain.

    [[nodiscard]] Int min() const { return {store(), fields_[min_field]}; }
    [[nodiscard]] Int max() const { return {store(), fields_[max_field]}; }
    [[nodiscard]] Interval bounds() const { return {min(), max()}; }
    [[nodiscard]] bool is_fixed() const { return min() == max(); }
    [[nodiscard]] Int value() const { return min(); }
    [[nodiscard]] bool is_finite() const { return min().is_finite() && max().is_finite(); }
    [[nodiscard]] bool may_have_holes() const { return holes() != nil; }
    [[nodiscard]] Int size() const;
    [[nodiscard]] Domain domain(Scratch& scratch) const;

    [[nodiscard, gnu::always_inline]] bool contains(Int value) const {
        if (value < min() || value > max()) return false;
        if (holes().is_small_integer()) return (bits_from(value.small()) & 1) != 0;
        return holes() == nil || member_from(value) == value;
    }

    /// The nearest member at or above, and at or below, a value within the bounds.
    [[nodiscard]] Int member_from(Int value) const;
    [[nodiscard]] Int member_up_to(Int value) const;

    /// Whether the whole domain fits Bits.
    [[nodiscard]] bool is_narrow() const {
        return min().is_small() && max().is_small() && max().small() - min().small() < window;
    }
    /// The members of a narrow domain, counted from its minimum.
    [[nodiscard]] Bits bits() const {
        const Bits all = (Bits{2} << (max().small() - min().small())) - 1;
        if (holes().is_small_integer()) return all & bits_from(min().small());
        return holes() == nil ? all : all & ~gap_bits();
    }

    // Narrowing it. Each is false, and may leave the domain as it was, if no value would be left.

    [[nodiscard]] bool at_least(Int low) const { return low <= min() || raise_min(low); }
    [[nodiscard]] bool at_most(Int high) const { return high >= max() || lower_max(high); }
    [[nodiscard]] bool within(Interval allowed) const { return at_least(allowed.low) && at_most(allowed.high); }
    [[nodiscard]] bool within(const Domain& allowed) const;
    [[nodiscard]] bool fix(Int value) const;
    [[nodiscard, gnu::always_inline]] bool remove(Int value) const { return !contains(value) || remove_member(value); }
    [[nodiscard]] bool remove(Interval values) const;
    /// Keeps those of `bits()` that are allowed.
    [[nodiscard]] bool keep(Bits allowed) const;

    // Watchers, as a chain '$fd'(Propagator, More) that ends in []. Rules could change a list.

    [[nodiscard]] Cell& watchers(Event event) const { return fields_[watchers_field + static_cast<int>(event)]; }
    void add_watcher(Event event, Cell propagator) const;

    /// Makes this the record of a variable that has none.
    void attach(Cell variable) const;
    /// Makes this the record of a variable, in place of its own.
    void replace(Var own, Cell variable) const;

private:
    static Var make(Solver& solver, Cell term, Interval bounds);

    [[nodiscard]] Store& store() const { return solver_->store; }
    [[nodiscard]] Cell holes() const { return fields_[holes_field]; }
    [[nodiscard]] std::int64_t base() const { return fields_[base_field].as_integer(); }
    [[nodiscard]] Bits bits_from(std::int64_t first) const {
        return static_cast<Bits>(holes().as_integer()) >> (first - base());
    }
    [[nodiscard]] Gaps gaps() const { return {store(), holes()}; }
    [[nodiscard]] Bits gap_bits() const;

    [[nodiscard]] bool raise_min(Int low) const;
    [[nodiscard]] bool lower_max(Int high) const;
    [[nodiscard]] bool remove_member(Int value) const;
    [[nodiscard]] bool move_bounds(Int low, Int high) const;
    [[nodiscard]] bool bind() const;
    void set(Field field, Cell value) const { store().assign(fields_ + field, value); }
    void notify(Event event, bool gains_a_bound = false) const;

    Solver* solver_;
    Cell* fields_;
};

/// The members of an interval that are within the window from `first`.
Bits bits_of(Interval interval, Int first);

}  // namespace cornet::detail::fd
