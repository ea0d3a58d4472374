// A propagator, seen through its term:  '$fd_propagator'(State, Kind, Goal, Argument...)
//
// The Solver owns State. Goal is what an answer shows for the propagator, and posting it again has the same meaning.
// It is `true` for one that only helps another, and [] for a linear one, whose goal is built when it is wanted.
// Each kind's arguments are listed above the function that runs it.
#pragma once

#include "fd/variable.hpp"

namespace cornet::detail::fd {

enum class Kind {
    differ,
    all_different,
    linear,
    large_linear,
    part,
    has_value,
    member,
    order,
    function,
    all_distinct,
    element,
    table,
    circuit,
    cumulative,
};

/// An enumerator or a count, as an argument.
template <class T>
Cell as_cell(T value) {
    return Cell::of_integer(static_cast<std::int64_t>(value));
}

class Propagator {
    enum Field { state_field = 1, kind_field, goal_field, first_argument };

public:
    Propagator(Solver& solver, Cell term) : solver_(&solver), fields_(term.address(Tag::structure)) {}

    /// Makes a propagator that nothing schedules yet.
    static Propagator make(Solver& solver, Kind kind, Cost cost, Cell goal, std::span<const Cell> arguments);

    /// Makes a propagator that watches the records among its arguments for `event`, and schedules it.
    static Propagator post(Solver& solver, Kind kind, Cost cost, Event event, Cell goal,
                           std::span<const Cell> arguments);
    static Propagator post(Solver& solver, Kind kind, Cost cost, Event event, Cell goal,
                           std::initializer_list<Cell> arguments) {
        return post(solver, kind, cost, event, goal, std::span(arguments));
    }

    [[nodiscard]] Solver& solver() const { return *solver_; }
    [[nodiscard]] Store& store() const { return solver_->store; }
    [[nodiscard]] Cell term() const { return {Tag::structure, fields_}; }
    [[nodiscard]] Kind kind() const { return static_cast<Kind>(fields_[kind_field].as_integer()); }
    [[nodiscard]] Cell goal() const { return fields_[goal_field]; }
    [[nodiscard]] bool is_retired() const { return fields_[state_field] == Solver::retired; }

    /// The number of arguments.
    [[nodiscard]] std::size_t size() const { return fields_->as_functor().arity + 1 - first_argument; }
    [[nodiscard]] Cell operator[](std::size_t i) const { return fields_[first_argument + i]; }
    [[nodiscard]] Var var(std::size_t i) const { return {*solver_, (*this)[i]}; }
    [[nodiscard]] Int integer(std::size_t i) const { return {store(), (*this)[i]}; }

    // These last until backtracking.
    void set(std::size_t i, Cell value) const { store().assign(fields_ + first_argument + i, value); }
    void become(Kind kind) const { store().assign(fields_ + kind_field, as_cell(kind)); }
    void retire() const { store().assign(fields_ + state_field, Solver::retired); }

private:
    Solver* solver_;
    Cell* fields_;
};

/// The number of propagators that still constrain a variable.
std::size_t degree(Var x);

/// Whether it would take much longer to post the constraints of x again than those of y.
bool is_much_busier(Var x, Var y);

/// Retires the propagators that still constrain a variable, and gives the list of their goals, oldest first.
Cell retire_watchers(Var x);

}  // namespace cornet::detail::fd
